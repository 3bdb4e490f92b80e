"""Reading rows, tuples and lists: `len`, `[]`, `index`, `count`, and comparing them."""

import operator
from typing import Any

from numba import types

from ..errors import NEGATIVE
from ..extension.heap import WORD
from ..extension.records import read
from ..extension.rows import item_pointer
from .arithmetic import as_whole
from .calls import written
from .emitter import Emitter, Value
from .iterators import uniform, uniform_type
from .kinds import (
    ANY,
    INTEGER,
    LISTLIKE,
    ORDERED,
    ROW,
    SEQUENCE,
    SETS,
    SIZED,
    TUPLES,
    Kind,
    kind_of,
)
from .members import emit_method, method_type
from .operations import allow, explain, is_kind, primitive

FIXED_LENGTH = Kind.TUPLE | Kind.MIXED_LIST
ON_THE_HEAP = Kind.LIST | Kind.DEQUE | Kind.LONG_TUPLE


@allow(len, takes=(SIZED,), gives=types.int64)
def _length(out: Emitter, function: Any, items: Value) -> Any:
    return out.numbas(
        len, emit_method(out, items, "keys") if is_kind(items, Kind.LOOKUP) else items
    )


@allow(operator.getitem, takes=(ROW, INTEGER), gives=lambda row, index: row.item_type)
def _from_row(out: Emitter, function: Any, row: Value, index: Value) -> Any:
    pointer = item_pointer(out.context, out.builder, row.type, row.code, out.whole(index))
    return read(out.builder, row.type.ctype._type_, pointer)


@primitive
def from_the_end(items: Any, index: int) -> Any:
    """What a negative index that is written out stands for. A row or a constant takes no other."""


@allow(from_the_end, takes=(ROW | ON_THE_HEAP, INTEGER), gives=types.int64)
def _place_from_the_end(out: Emitter, function: Any, items: Value, index: Value) -> Any:
    place = out.builder.add(out.numbas(len, items), out.whole(index))
    out.fail_if(out.builder.icmp_signed("<", place, WORD(0)))
    return place


@allow(from_the_end, takes=(ANY & ~Kind.EITHER, INTEGER), gives=lambda items, index: index)
def _same_index(out: Emitter, function: Any, items: Value, index: Value) -> Any:
    return index.code


@allow(operator.getitem, takes=(ON_THE_HEAP, INTEGER), gives=lambda items, index: items.item_type)
def _from_list(out: Emitter, function: Any, items: Value, index: Value) -> Any:
    if items.type.frozen:
        out.refuse_if(out.builder.icmp_signed("<", out.whole(index), WORD(0)), NEGATIVE)
    return out.numbas(function, items, as_whole(out.whole(index)))


@allow(
    operator.getitem, takes=(Kind.LOOKUP, ANY), gives=lambda own, key: method_type(own, "at", key)
)
def _from_lookup(out: Emitter, function: Any, entries: Value, key: Value) -> Any:
    return emit_method(out, entries, "at", key).code


def _fixed_place(items: Any, index: Any) -> int | None:
    """The place in a tuple that an index picks, if the index is a constant."""
    is_fixed = isinstance(index, types.IntegerLiteral)
    return (
        index.literal_value
        if is_fixed and -len(items) <= index.literal_value < len(items)
        else None
    )


def _item_type(items: Any, index: Any) -> Any:
    place = _fixed_place(items, index)
    return uniform_type(items).dtype if place is None else items[place]


@allow(operator.getitem, takes=(FIXED_LENGTH, INTEGER), gives=_item_type)
def _from_tuple(out: Emitter, function: Any, items: Value, index: Value) -> Any:
    if (place := _fixed_place(items.type, index.type)) is not None:
        return out.parts(items)[place].code
    place = out.whole(index)
    if not isinstance(index.type, types.IntegerLiteral):
        out.refuse_if(out.builder.icmp_signed("<", place, WORD(0)), NEGATIVE)
    out.fail_if(out.builder.icmp_unsigned(">=", place, WORD(len(items.type))))
    return out.numbas(function, uniform(out, items), as_whole(place))


@written(operator.getitem, takes=(Kind.RANGE, INTEGER))
def _from_range(numbers: Any, index: int) -> Any:
    place = index + len(numbers) if index < 0 else index
    if not 0 <= place < len(numbers):
        raise IndexError
    return next(each for n, each in enumerate(numbers) if n == place)


explain(
    operator.getitem,
    takes=(ORDERED & ~Kind.DICT, Kind.FRACTION),
    why="an index must be a whole number; use // or `int`",
)
explain(
    operator.getitem,
    takes=(ORDERED & ~Kind.DICT, Kind.TUPLE),
    why="give each index its own brackets, as in grid[row][column]",
)
explain(operator.getitem, takes=(SETS | Kind.VIEW, ANY), why="{0} has no places; make a list of it")


@allow(operator.add, takes=(Kind.TUPLE, Kind.TUPLE), gives=lambda a, b: types.Tuple([*a, *b]))
def _joined(out: Emitter, function: Any, one: Value, other: Value) -> Any:
    return out.tuple_of([*out.parts(one), *out.parts(other)]).code


@written("index", takes=(SEQUENCE | Kind.RANGE, ANY))
def index(items: Any, wanted: Any) -> int:
    """The place of the first item that equals this one."""
    for place, each in enumerate(items):
        if (each,) == (wanted,):
            return place
    raise ValueError


@written("count", takes=(SEQUENCE | Kind.RANGE, ANY))
def _count(items: Any, wanted: Any) -> int:
    found = 0
    for each in items:
        found += (each,) == (wanted,)
    return found


@written("find", takes=(ROW, Kind.TEXT))
def _find(cards: Any, name: str) -> int:
    for place, card in enumerate(cards):
        if card.name == name:
            return place
    raise LookupError


def _are_alike(one: Any, other: Any) -> bool:
    """Whether Python compares two sequences by their items. Two plain tuples are left out."""
    kinds = kind_of(one) | kind_of(other)
    return kinds is not Kind.TUPLE and (kinds in LISTLIKE or kinds in TUPLES or kinds is Kind.DEQUE)


@written(operator.eq, takes=(SEQUENCE, SEQUENCE), when=_are_alike)
def _are_equal(one: Any, other: Any) -> bool:
    return len(one) == len(other) and _common_start(one, other) == len(one)


@written(operator.lt, takes=(Kind.LIST | TUPLES,) * 2, when=_are_alike)
def _is_less(one: Any, other: Any) -> bool:
    place = _common_start(one, other)
    return bool(place < len(other) and (place == len(one) or one[place] < other[place]))


@written(operator.le, takes=(Kind.LIST | TUPLES,) * 2, when=_are_alike)
def _is_no_more(one: Any, other: Any) -> bool:
    return bool(one < other or one == other)


@written(operator.gt, takes=(Kind.LIST | TUPLES,) * 2, when=_are_alike)
def _is_more(one: Any, other: Any) -> bool:
    return bool(other < one)


@written(operator.ge, takes=(Kind.LIST | TUPLES,) * 2, when=_are_alike)
def _is_no_less(one: Any, other: Any) -> bool:
    return bool(other <= one)


def _common_start(one: Any, other: Any) -> int:
    """How many items two sequences have in common, from the first on."""
    place = 0
    while place < min(len(one), len(other)) and (one[place],) == (other[place],):
        place += 1
    return place
