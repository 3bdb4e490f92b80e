"""The few operations on which lists, sets and dicts are built. The rest is written in Python."""

import ctypes
import operator
from collections.abc import Collection, ItemsView, KeysView, ValuesView
from typing import Any

from numba import types
from numba.core import cgutils

from ...primitives.moves import MoveSet
from ...primitives.records import EDITED, Column, SizedRow, fields
from ..extension.containers import COUNTS, KEYS, SLOTS, VALUES, Container, known, new_container
from ..extension.heap import WORD, moved
from ..extension.records import Reference, field_pointer, new_space, write
from ..extension.rows import extent, note_edit
from ..extension.unifying import make_room_for, unify
from .calls import new_type
from .emitter import BIT, Emitter, Value
from .iterators import LOOPABLE
from .kinds import ANY, INTEGER, ROW, SETS, Kind, described, kind_of
from .operations import RefusedCode, allow, is_kind, primitive

NO_GLOBALS = "a variable outside any function cannot change; make it a field of the state"
READ_ONLY = (
    "this changes what may only be read: the rules and constants never change, and "
    "`legal` and strategies leave the state as it is (they may change a `copy` of it)"
)
LISTS = Kind.LIST | Kind.DEQUE
TABLES = SETS | Kind.DICT
ITEMS = LOOPABLE | Kind.TEXT_SET  # what has items, whether or not in a fixed order


def check_writable(items: Any) -> Any:
    """Refuse a change to a constant, or to a row that may only be read. Gives the type of None."""
    if items.frozen or issubclass(getattr(items, "ctype", object), MoveSet | Column):
        raise RefusedCode(NO_GLOBALS if isinstance(items, Container) else READ_ONLY)
    return types.none


def _storing_type(items: Container, *given: Any) -> Any:
    """The type of None, once a list has room in its type for the last argument."""
    check_writable(items)
    if not make_room_for(items.parts[0], given[-1]):
        held, new = described(items.item_type), described(given[-1])
        raise RefusedCode(f"what holds {held} cannot take {new} as well")
    return types.none


@primitive
def list_of(*items: Any) -> Any:
    """A new list of these items, as `[one, other]` makes."""


def _display_type(*items: Any) -> Container:
    made = new_type(list)
    for item in items:
        _storing_type(made, item)
    return made


@allow(list, takes=(), gives=_display_type)
@allow(list_of, takes=(ANY, ...), gives=_display_type)
def _display(out: Emitter, function: Any, *items: Value) -> Any:
    own = new_type(list)
    made = Value(own, new_container(out.context, out.builder, own, len(items)))
    for place, item in enumerate(items):
        out.list_in(made).put(WORD(place), out.cast(item, own.item_type))
    return made.code


@allow("append", takes=(LISTS, ANY), gives=_storing_type)
def _append(out: Emitter, function: Any, items: Value, item: Value) -> None:
    own = out.list_in(items)
    place = own.size()
    own.resize(out.builder.add(place, WORD(1)))
    own.put(place, out.cast(item, own.item))


@allow(operator.setitem, takes=(LISTS, INTEGER, ANY), gives=_storing_type)
def _put(out: Emitter, function: Any, items: Value, index: Value, item: Value) -> None:
    own = out.list_in(items)
    own.put(own.checked_place(out.whole(index)), out.cast(item, own.item))


@primitive
def resize(items: Any, length: int) -> None:
    """Give a list or a row so many items. New ones must be filled before they are read."""


@primitive
def wipe(row: Any, length: int) -> None:
    """Make all of a row zero, ready to be filled with so many items."""


@allow(resize, takes=(LISTS, INTEGER), gives=lambda items, length: check_writable(items))
def _resize_list(out: Emitter, function: Any, items: Value, length: Value) -> None:
    out.list_in(items).resize(out.whole(length))


@allow(resize, wipe, takes=(ROW, INTEGER), gives=lambda row, length: check_writable(row))
def _resize_row(out: Emitter, function: Any, row: Value, length: Value) -> None:
    builder, ctype, new = out.builder, row.type.ctype, out.whole(length)
    start, old = extent(builder, row.type, row.code)
    if function is resize and not is_kind(row, Kind.GROWING_ROW):
        return out.fail_if(builder.icmp_signed("!=", new, old))
    is_sized = issubclass(ctype, SizedRow)
    room = (fields(ctype)["_items"] if is_sized else ctype)._length_
    out.fail_if(builder.icmp_unsigned(">", new, WORD(room)))
    kept, stride = WORD(0) if function is wipe else new, WORD(ctypes.sizeof(ctype._type_))
    with builder.if_then(builder.icmp_signed("<", kept, old)):
        first = moved(builder, start, builder.mul(kept, stride))
        cgutils.memset(builder, first, builder.mul(builder.sub(old, kept), stride), 0)
    if function is wipe and hasattr(ctype, EDITED):  # as in Python, where a new row is copied in
        cgutils.memset(builder, row.code, WORD(ctypes.sizeof(ctype)), 0)
    note_edit(out.context, builder, row.type, row.code)
    if is_sized:
        size = field_pointer(builder, row.type, row.code, "_size")
        write(out.context, builder, ctypes.c_int64, size, new, "_size")
    return None


@primitive
def detached(items: Any, item: Any) -> Any:
    """An item that stays as it is when its place in `items` is written over."""


def _detached_type(items: Any, item: Any) -> Any:
    is_part = kind_of(items) in ROW and isinstance(item, Reference)
    return item.type_of(item.ctype, False) if is_part else item


@allow(detached, takes=(ANY, ANY), gives=_detached_type)
def _detached(out: Emitter, function: Any, items: Value, item: Value) -> Any:
    if not is_kind(items, ROW) or not isinstance(item.type, Reference):
        return item.code
    space = new_space(out.context, out.builder, item.type, is_kept=True)
    write(out.context, out.builder, item.type.ctype, space, item.code)
    return space


@primitive
def expect(items: Any, item: Any) -> None:
    """Take it that a list whose type is open will hold such items, unless they are numbers."""


def _expecting_type(items: Container, item: Any) -> Any:
    if known(items.parts[0]) is None and unify(types.int64, item) is None:
        make_room_for(items.parts[0], item)
    return types.none


allow(expect, takes=(LISTS, ANY), gives=_expecting_type)(lambda *given: None)


@primitive
def keys_of(table: Any) -> Any:
    """The list of a set's or a dict's keys; or a tuple's or a deque's items, as a list."""


@primitive
def values_of(table: Any) -> Any:
    """The list of a dict's values, in the order of its keys."""


@primitive
def slots_of(table: Any) -> Any:
    """A set's or a dict's hash table: each slot has a key's place plus 1, or else is free."""


@primitive
def counts_of(table: Any) -> Any:
    """A set's counts, as a list."""


def _allow_inner_list(function: Any, which: int) -> None:
    takes = (TABLES | LISTS | Kind.LONG_TUPLE,)
    allow(function, takes=takes, gives=lambda table: table.inner_list(which))(
        lambda out, _, table: out.list_in(table, which).header
    )


for _which, _function in {
    KEYS: keys_of,
    VALUES: values_of,
    SLOTS: slots_of,
    COUNTS: counts_of,
}.items():
    _allow_inner_list(_function, _which)


@primitive
def in_any_order(items: Any) -> Any:
    """Something that a loop can go through, even for a set of text. The order must not matter."""


def _allow_view(function: Any, takes: Kind, flavour: type) -> None:
    allow(function, takes=(takes,), gives=lambda own: Container(flavour, own.parts, own.frozen))(
        lambda out, _, table: table.code
    )


_allow_view("keys", Kind.DICT, KeysView)
_allow_view("values", Kind.DICT, ValuesView)
_allow_view("items", Kind.DICT, ItemsView)
_allow_view(in_any_order, SETS, Collection)
allow(in_any_order, takes=(ANY,), gives=lambda items: items)(lambda out, _, items: items.code)


@primitive
def is_same(one: Any, other: Any) -> Any:
    """Whether two values of any kind are one and the same container."""


@allow(is_same, takes=(ANY, ANY), gives=types.boolean)
def _is_same(out: Emitter, function: Any, one: Value, other: Value) -> Any:
    are_alike = kind_of(one.type) is kind_of(other.type) and isinstance(one.type, Container)
    return out.builder.icmp_unsigned("==", one.code, other.code) if are_alike else BIT(0)


@primitive
def blank_for(items: Any) -> Any:
    """A zero, or a new empty container, of the type that a list holds."""


@allow(blank_for, takes=(LISTS,), gives=lambda items: items.item_type)
def _blank(out: Emitter, function: Any, items: Value) -> Any:
    own = items.type.item_type
    if isinstance(own, Container):
        return new_container(out.context, out.builder, own)
    return out.context.get_constant_null(own)
