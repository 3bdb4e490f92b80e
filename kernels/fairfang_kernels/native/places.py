"""Records, arrays and columns in compiled code: a pointer, and checked reads and writes."""

import ctypes
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
)

from ..records import Array, Column, Record, fields

BYTE, WORD = ir.IntType(8), ir.IntType(64)
# Narrow integers widen as they are read, so that arithmetic agrees with Python's.
NUMBERS = {
    ctypes.c_bool: (types.boolean, BYTE),
    ctypes.c_double: (types.float64, ir.DoubleType()),
    ctypes.c_uint64: (types.uint64, WORD),
    ctypes.c_int64: (types.int64, WORD),
    ctypes.c_int32: (types.int64, ir.IntType(32)),
    ctypes.c_int16: (types.int64, ir.IntType(16)),
    ctypes.c_int8: (types.int64, BYTE),
}


class Place(types.Type):
    """A pointer to a ctype. `type_of` gives the Numba type of the ctypes inside it."""

    def __init__(self, name: str, ctype: Any, type_of: Any) -> None:
        super().__init__(name)
        self.ctype, self.type_of = ctype, type_of


def constructor(place: Place) -> Any:
    """What `SomeRecord()` does in a kernel: zeroed space, until the kernel returns."""
    size = ctypes.sizeof(place.ctype)

    def make(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        with builder.goto_entry_block():
            space = builder.alloca(ir.ArrayType(WORD, -(-size // 8)))
        pointer = builder.bitcast(space, BYTE.as_pointer())
        cgutils.memset(builder, pointer, WORD(size), 0)
        return pointer

    return intrinsic(lambda typing_context: (place(), make))


@infer_getattr
class Fields(AttributeTemplate):
    key = Place

    def generic_resolve(self, place: Place, name: str) -> Any:
        if issubclass(place.ctype, Record) and name in fields(place.ctype):
            return place.type_of(fields(place.ctype)[name])
        return None


@infer_global(operator.getitem)
@infer_global(operator.setitem)
class Items(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        place, index, *value = args
        if not isinstance(place, Place) or not issubclass(place.ctype, Array | Column):
            return None
        if not isinstance(index, types.Integer | types.Boolean | types.IntEnumMember):
            return None
        item = place.type_of(place.ctype._type_)
        if not value:
            return item(place, types.int64)
        return None if loses_fraction(value[0], item) else types.none(place, types.int64, item)


def loses_fraction(value: Any, field: Any) -> bool:
    return isinstance(value, types.Float) and isinstance(field, types.Integer)


@lower_getattr_generic(Place)
def _get_field(context: Any, builder: Any, place: Place, pointer: Any, name: str) -> Any:
    return _read(builder, *_field(builder, place, pointer, name))


@lower_setattr_generic(Place)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    _write(context, builder, *_field(builder, signature.args[0], args[0], name), args[1])


@lower_builtin(operator.getitem, Place, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _read(builder, *_item(context, builder, signature.args[0], args[0], args[1]))


@lower_builtin(operator.setitem, Place, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    _write(context, builder, *_item(context, builder, signature.args[0], *args[:2]), args[2])
    return context.get_dummy_value()


def _field(builder: Any, place: Place, pointer: Any, name: str) -> tuple[Any, Any]:
    offset = WORD(getattr(place.ctype, name).offset)
    return fields(place.ctype)[name], builder.gep(pointer, [offset], inbounds=True)


def _item(context: Any, builder: Any, place: Place, pointer: Any, index: Any) -> tuple[Any, Any]:
    ctype = place.ctype
    if hasattr(ctype, "_length_"):
        length = WORD(ctype._length_)
    else:
        length = _load(builder, builder.gep(pointer, [WORD(ctype.length.offset)]), WORD)
        pointer = _load(builder, pointer, BYTE.as_pointer())
    _fail_if(context, builder, builder.icmp_unsigned(">=", index, length))  # catches -1 too
    offset = builder.mul(index, WORD(ctypes.sizeof(ctype._type_)), flags=["nuw", "nsw"])
    return ctype._type_, builder.gep(pointer, [offset], inbounds=True)


def _load(builder: Any, pointer: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(pointer, kind.as_pointer()))


def _read(builder: Any, ctype: Any, pointer: Any) -> Any:
    if ctype not in NUMBERS:
        return pointer
    wide, stored = NUMBERS[ctype]
    value = _load(builder, pointer, stored)
    if wide == types.boolean:
        return builder.icmp_unsigned("!=", value, BYTE(0))
    return builder.sext(value, WORD) if wide == types.int64 else value


def _write(context: Any, builder: Any, ctype: Any, pointer: Any, value: Any) -> None:
    if ctype not in NUMBERS:
        cgutils.raw_memmove(builder, pointer, value, WORD(ctypes.sizeof(ctype)), 1)
        return
    wide, stored = NUMBERS[ctype]
    if wide == types.boolean:
        value = builder.zext(value, BYTE)
    elif wide == types.int64 and stored != WORD:
        whole, value = value, builder.trunc(value, stored)
        _fail_if(context, builder, builder.icmp_signed("!=", builder.sext(value, WORD), whole))
    builder.store(value, builder.bitcast(pointer, stored.as_pointer()))


def _fail_if(context: Any, builder: Any, condition: Any) -> None:
    with builder.if_then(condition, likely=False):
        context.call_conv.return_exc(builder)
