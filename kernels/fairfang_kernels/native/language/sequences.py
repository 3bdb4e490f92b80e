"""Rows, tuples, lists and the like: `[]`, `for`, `len`, `sum`, `min` and their kin."""

import math
import operator
import sys
from collections.abc import Sequence
from typing import Any

from numba import types
from numba.core.registry import cpu_target
from numba.extending import overload_method

from ...support.chance import NO_ORDER
from ..errors import NEGATIVE, TOO_BIG
from ..extension.records import WORD, read
from ..extension.rows import item_pointer
from .arithmetic import as_float, as_whole, checked, on_floats
from .comparisons import can_test, compared, item_types, truth
from .emitter import BIT, DOUBLE, Emitter, Value, method_signature, numbas_signature
from .kinds import ANY, INTEGER, NUMBER, ORDERED, SIZED, Kind, kind_of
from .operations import RefusedCode, allow, explain, is_kind

LOOPABLE = ORDERED | Kind.ITERATOR
LOOPS = iter, enumerate, zip, sum, min, max, any, all
FURTHEST = 2**62  # of a `range` or an `enumerate` from zero, so that their own sums cannot overflow
# The versions of Python whose `sum` makes up for what it rounds away, from floats and from ints
COMPENSATES = {Kind.FRACTION: sys.version_info >= (3, 12), INTEGER: sys.version_info >= (3, 14)}

for _loop in LOOPS:
    explain(_loop, takes=(Kind.TEXT_SET, ...), why=NO_ORDER)
    explain(_loop, takes=(Kind.DICT, ...), why="loop over this dict's .keys() or .values()")


def _uniform_type(items: Any) -> Any:
    """The type of a tuple once its items are all of one type, as a loop or an index needs."""
    if not isinstance(items, types.BaseTuple):
        return items
    unliteral = list(map(types.unliteral, items))
    if not (item := unliteral and cpu_target.typing_context.unify_types(*unliteral)):
        raise RefusedCode("this needs items of one kind, and inner lists of one length")
    return types.UniTuple(item, len(items))


def _uniform(out: Emitter, items: Value) -> Value:
    if not isinstance(items.type, types.BaseTuple):
        return items
    own = _uniform_type(items.type)
    parts = [out.cast(each, own.dtype) for each in out.parts(items)]
    return Value(own, out.context.make_tuple(out.builder, own, parts))


def _numbas_type(function: Any) -> Any:
    """What gives the type of Numba's own form of a function, once tuples are uniform."""
    return lambda *given: numbas_signature(function, *map(_uniform_type, given)).return_type


@allow(len, takes=(SIZED,), gives=types.int64)
def _length(out: Emitter, function: Any, items: Value) -> Any:
    return out.numbas(len, out.method(items, "keys") if is_kind(items, Kind.DICT) else items)


@allow(operator.getitem, takes=(Kind.ROW, INTEGER), gives=lambda row, index: row.item_type)
def _from_row(out: Emitter, function: Any, row: Value, index: Value) -> Any:
    pointer = item_pointer(out.context, out.builder, row.type, row.code, out.whole(index))
    return read(out.builder, row.type.ctype._type_, pointer)


def _value_type(entries: Any, key: Any) -> Any:
    return method_signature(entries, "at", key)[1].return_type


@allow(operator.getitem, takes=(Kind.DICT, ANY), gives=_value_type)
def _from_dict(out: Emitter, function: Any, entries: Value, key: Value) -> Any:
    return out.method(entries, "at", key).code


def _fixed_place(items: Any, index: Any) -> int | None:
    """The place in a tuple that an index picks, if the index is a constant."""
    is_fixed = isinstance(items, types.BaseTuple) and isinstance(index, types.IntegerLiteral)
    return (
        index.literal_value
        if is_fixed and -len(items) <= index.literal_value < len(items)
        else None
    )


def _item_type(items: Any, index: Any) -> Any:
    place = _fixed_place(items, index)
    return _numbas_type(operator.getitem)(items, types.int64) if place is None else items[place]


@allow(operator.getitem, takes=(Kind.TUPLE | Kind.LIST, INTEGER), gives=_item_type)
def _from_tuple(out: Emitter, function: Any, items: Value, index: Value) -> Any:
    if (place := _fixed_place(items.type, index.type)) is not None:
        return out.parts(items)[place].code
    if not isinstance(index.type, types.IntegerLiteral):  # one that is written as [-1] is meant
        out.refuse_if(out.builder.icmp_signed("<", out.whole(index), WORD(0)), NEGATIVE)
    return out.numbas(function, _uniform(out, items), as_whole(out.whole(index)))


explain(
    operator.getitem,
    takes=(ORDERED, Kind.FRACTION),
    why="an index must be a whole number; use // or `int`",
)
explain(
    operator.getitem,
    takes=(ORDERED, Kind.TUPLE),
    why="give each index its own brackets, as in grid[row][column]",
)
explain(operator.getitem, takes=(ANY, ANY), why="{0} cannot take {1} in brackets")


@allow(
    operator.add,
    takes=(Kind.TUPLE, Kind.TUPLE),
    gives=lambda one, other: types.Tuple([*one, *other]),
)
def _joined(out: Emitter, function: Any, one: Value, other: Value) -> Any:
    parts = [*out.parts(one), *out.parts(other)]
    own = types.Tuple([each.type for each in parts])
    return out.context.make_tuple(out.builder, own, [each.code for each in parts])


@overload_method(types.NamedUniTuple, "index", jit_options={"_nrt": False}, strict=False)
def _index(items: Any, wanted: Any) -> Any:
    def place_of(items: Any, wanted: Any) -> int:
        for place in range(len(items)):
            if items[place] == wanted:
                return place
        raise ValueError

    return place_of


@allow(iter, takes=(LOOPABLE,), gives=lambda items: _uniform_type(items).iterator_type)
def _iterator(out: Emitter, function: Any, items: Value) -> Any:
    return out.numbas("getiter", _uniform(out, items))


explain(iter, takes=(ANY,), why="`for` cannot loop over {0}")


def _near_zero(out: Emitter, number: Value) -> Value:
    whole = out.whole(number)
    shifted = out.builder.add(whole, WORD(FURTHEST))
    out.refuse_if(out.builder.icmp_signed("<=", shifted, WORD(0)), TOO_BIG)
    return as_whole(whole)


@allow(range, takes=(INTEGER, INTEGER, INTEGER), gives=types.range_state64_type)
@allow(range, takes=(INTEGER, INTEGER), gives=types.range_state64_type)
@allow(range, takes=(INTEGER,), gives=types.range_state64_type)
def _range(out: Emitter, function: Any, *numbers: Value) -> Any:
    if len(numbers) == 1:
        return out.numbas(range, as_whole(out.whole(*numbers)))
    ends = [_near_zero(out, each) for each in numbers]
    for step in ends[2:]:
        out.fail_if(out.builder.icmp_signed("==", step.code, WORD(0)))
    return out.numbas(range, *ends)


explain(range, takes=(NUMBER, ...), why="`range` takes whole numbers; use //, `round` or `int`")


@allow(enumerate, takes=(LOOPABLE, INTEGER), gives=lambda items, _: _numbas_type(enumerate)(items))
@allow(enumerate, takes=(LOOPABLE,), gives=_numbas_type(enumerate))
def _enumerate(out: Emitter, function: Any, items: Value, *start: Value) -> Any:
    return out.numbas(function, _uniform(out, items), *(_near_zero(out, each) for each in start))


@allow(zip, takes=(LOOPABLE, ...), gives=_numbas_type(zip))
def _zip(out: Emitter, function: Any, *rows: Value) -> Any:
    return out.numbas(function, *(_uniform(out, each) for each in rows))


def _number_type(numbers: Sequence[Any]) -> Any:
    """The type that holds any of these numbers; None if they are not all numbers."""
    if any(kind_of(each) not in NUMBER or isinstance(each, types.Optional) for each in numbers):
        return None
    return types.float64 if Kind.FRACTION in map(kind_of, numbers) else types.int64


def _sum_type(items: Any, *start: Any) -> Any:
    return _number_type([*item_types(items), *start])


@allow(sum, takes=(LOOPABLE, NUMBER), gives=_sum_type)
@allow(sum, takes=(LOOPABLE,), gives=_sum_type)
def _sum(out: Emitter, function: Any, items: Value, *start: Value) -> Any:
    builder, first = out.builder, start[0] if start else as_whole(WORD(0))
    if _sum_type(items.type, first.type) == types.int64:

        def add_whole(item: Value, total: Any) -> list[Any]:
            return [checked(out, operator.add, as_whole(total), item)]

        return out.fold(items, add_whole, out.whole(first))[0]

    def add(item: Value, total: Any, lost: Any, is_noted: Any) -> list[Any]:
        is_float = is_kind(items, Kind.ROW) and is_kind(item, Kind.FRACTION)
        more = as_float(item.code) if is_float else item
        new = on_floats(out, operator.add, Value(types.float64, total), more)
        parts = Value(types.boolean, is_noted), as_float(total), item, as_float(new)
        lost = builder.fadd(lost, _noted_loss(out, function, *parts))
        return [new, lost, BIT(1) if is_kind(item, Kind.FRACTION) else is_noted]

    carried = out.cast(first, types.float64), DOUBLE(0), BIT(is_kind(first, Kind.FRACTION))
    total, lost, _ = out.fold(items, add, *carried)
    return _made_up(out, function, Value(types.float64, total), Value(types.float64, lost))


def is_fraction() -> None:
    """The name of the operation that tells whether a number's type is that of a fraction."""


def rounded_away() -> None:
    """The name of the operation that gives what `sum` notes of one addition's rounding."""


def made_up() -> None:
    """The name of the operation that adds all that to a sum at its end."""


@allow(is_fraction, takes=(NUMBER,), gives=types.boolean)
def _is_fraction(out: Emitter, function: Any, number: Value) -> Any:
    return BIT(is_kind(number, Kind.FRACTION))


explain(is_fraction, takes=(ANY,), why="`sum` cannot start from {0}")


@allow(rounded_away, takes=(Kind.FLAG, NUMBER, NUMBER, NUMBER), gives=types.float64)
def _noted_loss(
    out: Emitter, function: Any, is_noted: Value, total: Value, item: Value, new: Value
) -> Any:
    own = Kind.FRACTION if is_kind(item, Kind.FRACTION) else INTEGER
    if not is_kind(new, Kind.FRACTION) or not COMPENSATES[own]:
        return DOUBLE(0)
    one = total.code if is_kind(total, Kind.FRACTION) else out.fraction(total)
    away = _rounded_away(out, one, out.fraction(item), new.code)
    # Python adds the first fraction to the whole numbers before it as `+` would.
    return out.builder.select(out.cast(is_noted, types.boolean), away, DOUBLE(0))


@allow(made_up, takes=(NUMBER, Kind.FRACTION), gives=lambda total, _: _number_type([total]))
def _made_up(out: Emitter, function: Any, total: Value, lost: Value) -> Any:
    if not is_kind(total, Kind.FRACTION):
        return out.whole(total)
    builder = out.builder
    is_lost = builder.fcmp_ordered("!=", lost.code, DOUBLE(0))
    is_lost = builder.and_(is_lost, out.is_under(lost.code, math.inf))
    return builder.select(is_lost, builder.fadd(total.code, lost.code), total.code)


def _rounded_away(out: Emitter, one: Any, other: Any, total: Any) -> Any:
    """Emit what the sum of two floats lost by rounding, as Neumaier finds it."""
    builder = out.builder
    is_larger = builder.fcmp_ordered(">=", out.on_float("fabs", one), out.on_float("fabs", other))
    larger, smaller = builder.select(is_larger, one, other), builder.select(is_larger, other, one)
    return builder.fadd(builder.fsub(larger, total), smaller)


def _extreme_type(*numbers: Any) -> Any:
    are_flags = numbers and all(types.unliteral(each) == types.boolean for each in numbers)
    return types.boolean if are_flags else _number_type(numbers)


def _further(out: Emitter, function: Any, one: Value, other: Value) -> Any:
    return compared(out, operator.lt if function is min else operator.gt, one, other)


@allow(min, max, takes=(NUMBER, NUMBER, ...), gives=_extreme_type)
def _extreme(out: Emitter, function: Any, *numbers: Value) -> Any:
    own = _extreme_type(*(each.type for each in numbers))
    best, *others = (Value(own, out.cast(each, own)) for each in numbers)
    for other in others:
        chosen = out.builder.select(_further(out, function, other, best), other.code, best.code)
        best = Value(own, chosen)
    return best.code


@allow(min, max, takes=(LOOPABLE,), gives=lambda items: _extreme_type(*item_types(items)))
def _extreme_item(out: Emitter, function: Any, items: Value) -> Any:
    builder, own = out.builder, _extreme_type(*item_types(items.type))

    def step(item: Value, best: Any, is_first: Any) -> list[Any]:
        code = out.cast(item, own)
        is_best = builder.or_(is_first, _further(out, function, Value(own, code), Value(own, best)))
        return [builder.select(is_best, code, best), BIT(0)]

    best, is_empty = out.fold(items, step, out.context.get_constant_null(own), BIT(1))
    out.fail_if(is_empty)
    return best


def _testing_type(items: Any) -> Any:
    return types.boolean if all(can_test(t) == types.boolean for t in item_types(items)) else None


@allow(any, all, takes=(LOOPABLE,), gives=_testing_type)
def _any_or_all(out: Emitter, function: Any, items: Value) -> Any:
    def step(item: Value, is_found: Any) -> list[Any]:
        return [
            out.builder.or_(is_found, truth(out, bool if function is any else operator.not_, item))
        ]

    (is_found,) = out.fold(items, step, BIT(0), is_done=lambda is_found: is_found)
    return is_found if function is any else out.builder.not_(is_found)
