"""Rows in compiled code: `[]`, `len` and `for`."""

import ctypes
import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from ...primitives.moves import MoveSet
from ...primitives.records import EDITED, MAX_ITEMS, Column, SizedRow
from .heap import BYTE, WORD, load
from .records import TRUE, Reference, fail_if, field_pointer, read, write


class RowReference(Reference, types.IterableType):
    """Numba's type for a row, such as an Array, a Column or a Pile."""

    @property
    def item_type(self) -> Any:
        """The Numba type of its items."""
        return self.type_of_part(self.ctype._type_)

    @property
    def iterator_type(self) -> "RowIterator":
        """The Numba type of a loop over it."""
        return RowIterator(self)


class RowIterator(types.SimpleIteratorType):
    """Numba's type for a loop over a row: the row, and the index that it has come to."""

    def __init__(self, row: RowReference) -> None:
        super().__init__(f"cursor({row})", row.item_type)
        self.row = row


@register_model(RowIterator)
class _RowIteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: RowIterator) -> None:
        members = [("row", kind.row), ("place", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


@infer_global(operator.getitem)
@infer_global(operator.setitem)
class _ItemTypes(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        """The signature of `row[index]` or `row[index] = value`. Moves cannot be written to."""
        row, index, *value = args
        whole = types.Integer | types.Boolean | types.IntEnumMember
        if not isinstance(row, RowReference) or not isinstance(index, whole):
            return None
        if value and issubclass(row.ctype, MoveSet):
            return None
        return (
            types.none(row, types.int64, row.item_type)
            if value
            else row.item_type(row, types.int64)
        )


@infer_global(len)
class _LengthType(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        """The signature of `len(row)`."""
        return types.int64(*args) if isinstance(args[0], RowReference) else None


@lower_builtin(len, RowReference)
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return extent(builder, signature.args[0], args[0])[1]


@lower_builtin(operator.getitem, RowReference, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = signature.args[0]
    return read(builder, row.ctype._type_, item_pointer(context, builder, row, *args))


@lower_builtin(operator.setitem, RowReference, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = signature.args[0]
    write(
        context, builder, row.ctype._type_, item_pointer(context, builder, row, *args[:2]), args[2]
    )
    note_edit(context, builder, row, args[0])
    return context.get_dummy_value()


def note_edit(context: Any, builder: Any, row: RowReference, pointer: Any) -> None:
    """Emit the setting of a row's `EDITED` field, if it has one."""
    if hasattr(row.ctype, EDITED):
        flag = field_pointer(builder, row, pointer, EDITED)
        write(context, builder, ctypes.c_bool, flag, TRUE, EDITED)


@lower_builtin("getiter", RowReference)
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cursor = context.make_helper(builder, signature.return_type)
    cursor.row, cursor.place = args[0], cgutils.alloca_once_value(builder, WORD(0))
    return cursor._getvalue()


@lower_builtin("iternext", RowIterator)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    row, cursor = signature.args[0].row, context.make_helper(builder, signature.args[0], args[0])
    place = builder.load(cursor.place)
    more = builder.icmp_unsigned("<", place, extent(builder, row, cursor.row)[1])
    result.set_valid(more)
    with builder.if_then(more):
        pointer = item_pointer(context, builder, row, cursor.row, place)
        result.yield_(read(builder, row.ctype._type_, pointer))
        builder.store(builder.add(place, WORD(1)), cursor.place)


@intrinsic
def lend(typing_context: Any, moves: Any, items: Any, first: Any) -> Any:
    """The compiled `lend`: it points a set of moves at `items`, from the index `first` on."""

    def point(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = _offset(builder, items, extent(builder, items, args[1])[0], args[2])
        lent = field_pointer(builder, moves, args[0], "_lent")
        write(context, builder, ctypes.c_int64, lent, builder.ptrtoint(start, WORD), "_lent")
        return TRUE

    return types.boolean(moves, items, types.int64), point


def _slot_copier(is_keeping: bool) -> Any:
    def copy(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        record, words, _ = signature.args
        size = ctypes.sizeof(record.ctype)
        first = builder.mul(args[2], WORD(size // 8))
        item_pointer(context, builder, words, args[1], builder.add(first, WORD(size // 8 - 1)))
        ends = item_pointer(context, builder, words, args[1], first), args[0]
        cgutils.raw_memmove(builder, *(ends if is_keeping else reversed(ends)), WORD(size), 1)
        return context.get_dummy_value()

    return intrinsic(lambda _, record, words, slot: (types.none(record, words, types.int64), copy))


keep, restore = _slot_copier(is_keeping=True), _slot_copier(is_keeping=False)


def extent(builder: Any, row: RowReference, pointer: Any) -> tuple[Any, Any]:
    """Emit the address of a row's first item, and its length."""
    if issubclass(row.ctype, SizedRow):
        size = load(builder, field_pointer(builder, row, pointer, "_size"), WORD, "_size")
        start = field_pointer(builder, row, pointer, "_items")
        if issubclass(row.ctype, MoveSet):
            lent = load(builder, field_pointer(builder, row, pointer, "_lent"), WORD, "_lent")
            is_lent = builder.icmp_unsigned("!=", lent, WORD(0))
            start = builder.select(is_lent, builder.inttoptr(lent, start.type), start)
        return start, size
    if issubclass(row.ctype, Column):
        length = load(builder, field_pointer(builder, row, pointer, "length"), WORD, "length")
        length.set_metadata("range", builder.module.add_metadata([WORD(0), WORD(MAX_ITEMS + 1)]))
        return load(builder, pointer, BYTE.as_pointer(), "start"), length
    return pointer, WORD(row.ctype._length_)


def item_pointer(context: Any, builder: Any, row: RowReference, pointer: Any, index: Any) -> Any:
    """Emit the address of a row's item, which fails if the index is out of range."""
    start, length = extent(builder, row, pointer)
    fail_if(context, builder, builder.icmp_unsigned(">=", index, length))  # catches -1 too
    return _offset(builder, row, start, index)


def _offset(builder: Any, row: RowReference, start: Any, index: Any) -> Any:
    offset = builder.mul(index, WORD(ctypes.sizeof(row.ctype._type_)), flags=["nuw", "nsw"])
    return builder.gep(start, [offset], inbounds=True)
