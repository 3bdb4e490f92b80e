"""Rows and lookups in compiled code, with the Python that a list or a dict would take."""

import ctypes
import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, overload, register_model

from ...primitives.lookup import Lookup
from ...primitives.moves import MoveSet
from ...primitives.records import MAX_ITEMS, Column, Rack, methods
from .records import BYTE, WORD, Place, fail_if, field, load, read, write


class RowPlace(Place, types.IterableType):
    @property
    def item(self) -> Any:
        return self.part(self.ctype._type_)

    @property
    def iterator_type(self) -> "Cursor":
        return Cursor(self)


class Cursor(types.SimpleIteratorType):
    def __init__(self, row: RowPlace) -> None:
        super().__init__(f"cursor({row})", row.item)
        self.row = row


@register_model(Cursor)
class _CursorModel(models.StructModel):
    def __init__(self, manager: Any, kind: Cursor) -> None:
        members = [("row", kind.row), ("place", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


@infer_global(operator.getitem)
@infer_global(operator.setitem)
class _Items(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        row, index, *value = args
        whole = types.Integer | types.Boolean | types.IntEnumMember
        if not isinstance(row, RowPlace) or not isinstance(index, whole):
            return None
        if value and issubclass(row.ctype, MoveSet):
            return None
        return types.none(row, types.int64, row.item) if value else row.item(row, types.int64)


@infer_global(len)
class _Length(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        return types.int64(*args) if isinstance(args[0], RowPlace) else None


@lower_builtin(len, RowPlace)
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _extent(builder, signature.args[0], args[0])[1]


@lower_builtin(operator.getitem, RowPlace, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = signature.args[0]
    return read(builder, row.ctype._type_, item(context, builder, row, *args))


@lower_builtin(operator.setitem, RowPlace, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = signature.args[0]
    write(context, builder, row.ctype._type_, item(context, builder, row, *args[:2]), args[2])
    return context.get_dummy_value()


@lower_builtin("getiter", RowPlace)
def _cursor(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cursor = context.make_helper(builder, signature.return_type)
    cursor.row, cursor.place = args[0], cgutils.alloca_once_value(builder, WORD(0))
    return cursor._getvalue()


@lower_builtin("iternext", Cursor)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    row, cursor = signature.args[0].row, context.make_helper(builder, signature.args[0], args[0])
    place = builder.load(cursor.place)
    more = builder.icmp_unsigned("<", place, _extent(builder, row, cursor.row)[1])
    result.set_valid(more)
    with builder.if_then(more):
        pointer = item(context, builder, row, cursor.row, place)
        result.yield_(read(builder, row.ctype._type_, pointer))
        builder.store(builder.add(place, WORD(1)), cursor.place)


@intrinsic
def lend(typing_context: Any, moves: Any, items: Any, first: Any) -> Any:
    def point(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = _offset(builder, items, _extent(builder, items, args[1])[0], args[2])
        lent = field(builder, moves, args[0], "_lent")
        write(context, builder, ctypes.c_int64, lent, builder.ptrtoint(start, WORD), "_lent")
        return cgutils.true_bit

    return types.boolean(moves, items, types.int64), point


def _extent(builder: Any, row: RowPlace, pointer: Any) -> tuple[Any, Any]:
    """Where the items start, and how many there are."""
    if issubclass(row.ctype, Rack):
        size = load(builder, field(builder, row, pointer, "_size"), WORD, "_size")
        start = field(builder, row, pointer, "_items")
        if issubclass(row.ctype, MoveSet):
            lent = load(builder, field(builder, row, pointer, "_lent"), WORD, "_lent")
            is_lent = builder.icmp_unsigned("!=", lent, WORD(0))
            start = builder.select(is_lent, builder.inttoptr(lent, start.type), start)
        return start, size
    if issubclass(row.ctype, Column):
        length = load(builder, field(builder, row, pointer, "length"), WORD, "length")
        length.set_metadata("range", builder.module.add_metadata([WORD(0), WORD(MAX_ITEMS + 1)]))
        return load(builder, pointer, BYTE.as_pointer(), "start"), length
    return pointer, WORD(row.ctype._length_)


def item(context: Any, builder: Any, row: RowPlace, pointer: Any, index: Any) -> Any:
    start, length = _extent(builder, row, pointer)
    fail_if(context, builder, builder.icmp_unsigned(">=", index, length))  # catches -1 too
    return _offset(builder, row, start, index)


def _offset(builder: Any, row: RowPlace, start: Any, index: Any) -> Any:
    offset = builder.mul(index, WORD(ctypes.sizeof(row.ctype._type_)), flags=["nuw", "nsw"])
    return builder.gep(start, [offset], inbounds=True)


def _offer(function: Any, applies: Any, implementation: Any) -> None:
    options = {"_nrt": False, "forceinline": True}
    overload(function, jit_options=options, strict=False)(
        lambda *args: implementation if applies(args[0]) else None
    )


def _is_row(kind: Any) -> bool:
    return isinstance(kind, RowPlace)


def _is_lookup(kind: Any) -> bool:
    return isinstance(kind, Place) and issubclass(kind.ctype, Lookup)


def _knows_its_members(kind: Any) -> bool:
    return isinstance(kind, Place) and "has" in methods(kind.ctype)


def _contains(row: Any, wanted: Any) -> bool:
    for each in row:  # noqa: SIM110 (generators do not compile)
        if each == wanted:
            return True
    return False


def _sum(row: Any) -> Any:
    total = 0
    for each in row:
        total += each
    return total


def _any(row: Any) -> bool:
    for each in row:  # noqa: SIM110
        if each:
            return True
    return False


def _all(row: Any) -> bool:
    for each in row:  # noqa: SIM110
        if not each:
            return False
    return True


_offer(operator.contains, lambda k: _is_row(k) and not _knows_its_members(k), _contains)
_offer(operator.contains, _knows_its_members, lambda row, wanted: row.has(wanted))
_offer(operator.getitem, _is_lookup, lambda lookup, key: lookup.at(key))
_offer(len, _is_lookup, lambda lookup: len(lookup._keys))
_offer(bool, lambda kind: _is_row(kind) or _is_lookup(kind), lambda row: len(row) > 0)
_offer(operator.not_, lambda kind: _is_row(kind) or _is_lookup(kind), lambda row: len(row) == 0)
_offer(sum, _is_row, _sum)
_offer(any, _is_row, _any)
_offer(all, _is_row, _all)
