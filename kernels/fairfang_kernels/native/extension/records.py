"""Records and their fields in compiled code: a pointer, and checked reads and writes."""

import ctypes
from dataclasses import dataclass
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_cast,
    lower_getattr_generic,
    lower_setattr_generic,
    typeof_impl,
)

from ...primitives.records import Record, fields
from ...primitives.text import Word, code

BYTE, WORD = ir.IntType(8), ir.IntType(64)
ITEM = "[]"  # as the name of a field: any item of a row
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
    """A pointer to a ctype. Nothing may be written through a frozen one, nor to its parts."""

    def __init__(self, name: str, ctype: Any, frozen: bool, type_of: Any) -> None:
        super().__init__(name + "_frozen" * frozen)
        self.ctype, self.frozen, self.type_of = ctype, frozen, type_of

    def part(self, ctype: Any) -> Any:
        return self.type_of(ctype, self.frozen)

    def can_convert_to(self, context: Any, other: Any) -> Any:
        return Conversion.safe if type(other) is type(self) else None

    def unify(self, context: Any, other: Any) -> Any:
        return self.type_of(self.ctype, True) if type(other) is type(self) else None


@dataclass(frozen=True)
class Fixed:
    """What the compiler sees in place of a record that was made outside any kernel."""

    place: Place
    data: bytes


@typeof_impl.register(Fixed)
def _type_of(value: Fixed, context: Any) -> Place:
    return value.place


@lower_constant(Place)
def _constant(context: Any, builder: Any, place: Place, value: Fixed) -> Any:
    data = cgutils.global_constant(builder, "fixed", cgutils.make_bytearray(value.data))
    data.align = 8
    return builder.bitcast(data, BYTE.as_pointer())


@lower_cast(Place, Place)
def _cast(context: Any, builder: Any, source: Place, target: Place, pointer: Any) -> Any:
    return pointer


def constructor(place: Place) -> Any:
    """What `SomeRecord()` does in a kernel: zeroed space, until the kernel returns."""

    def make(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _space(builder, place)
        cgutils.memset(builder, pointer, WORD(ctypes.sizeof(place.ctype)), 0)
        return pointer

    made = intrinsic(lambda typing_context: (place(), make))
    made.makes_a_record = True
    return made


@intrinsic
def copy(typing_context: Any, record: Any) -> Any:
    def make(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _space(builder, record)
        write(context, builder, record.ctype, pointer, args[0])
        return pointer

    return (
        (record.type_of(record.ctype, False)(record), make) if isinstance(record, Place) else None
    )


copy.makes_a_record = True


@intrinsic
def read_only(typing_context: Any, record: Any) -> Any:
    return record.type_of(record.ctype, True)(record), lambda c, builder, signature, args: args[0]


@intrinsic
def word_at(typing_context: Any, record: Any, place: Any) -> Any:
    def read_word(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = builder.bitcast(args[0], WORD.as_pointer())
        return builder.load(builder.gep(words, [args[1]], inbounds=True))

    return types.int64(record, types.int64), read_word


def _space(builder: Any, place: Place) -> Any:
    with builder.goto_entry_block():
        space = builder.alloca(ir.ArrayType(WORD, -(-ctypes.sizeof(place.ctype) // 8)))
        space.align = 16
    return builder.bitcast(space, BYTE.as_pointer())


@infer_getattr
class Fields(AttributeTemplate):
    key = Place

    def generic_resolve(self, place: Place, name: str) -> Any:
        if issubclass(place.ctype, Record) and name in fields(place.ctype):
            return place.part(fields(place.ctype)[name])
        return None


@lower_getattr_generic(Place)
def _get_field(context: Any, builder: Any, place: Place, pointer: Any, name: str) -> Any:
    return read(builder, fields(place.ctype)[name], field(builder, place, pointer, name), name)


@lower_setattr_generic(Place)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    place = signature.args[0]
    write(
        context,
        builder,
        fields(place.ctype)[name],
        field(builder, place, args[0], name),
        args[1],
        name,
    )


def field(builder: Any, place: Place, pointer: Any, name: str) -> Any:
    return builder.gep(pointer, [WORD(getattr(place.ctype, name).offset)], inbounds=True)


def load(builder: Any, pointer: Any, kind: Any, name: str) -> Any:
    return _named(builder.load(builder.bitcast(pointer, kind.as_pointer())), kind, name)


def _named(access: Any, kind: Any, name: str) -> Any:
    """Tell LLVM that fields of other names or sizes lie elsewhere, and so may stay in registers."""
    node = access.module.add_metadata
    own = node([f"{name} {kind}", node(["fields"]), WORD(0)])
    access.set_metadata("tbaa", node([own, own, WORD(0)]))
    return access


def read(builder: Any, ctype: Any, pointer: Any, name: str = ITEM) -> Any:
    if issubclass(ctype, Word):
        return builder.xor(load(builder, pointer, WORD, name), WORD(ctype.zero()))
    if ctype not in NUMBERS:
        return pointer
    wide, stored = NUMBERS[ctype]
    value = load(builder, pointer, stored, name)
    if wide == types.boolean:
        return builder.icmp_unsigned("!=", value, BYTE(0))
    return builder.sext(value, WORD) if wide == types.int64 else value


def write(
    context: Any, builder: Any, ctype: Any, pointer: Any, value: Any, name: str = ITEM
) -> None:
    if issubclass(ctype, Word):
        if strange := [builder.icmp_signed("!=", value, WORD(code(c))) for c in ctype.choices]:
            fail_if(context, builder, reduce(builder.and_, strange))
        ctype, value = ctypes.c_int64, builder.xor(value, WORD(ctype.zero()))
    if ctype not in NUMBERS:
        cgutils.raw_memmove(builder, pointer, value, WORD(ctypes.sizeof(ctype)), 1)
        return
    wide, stored = NUMBERS[ctype]
    if wide == types.boolean:
        value = builder.zext(value, BYTE)
    elif wide == types.int64 and stored != WORD:
        whole, value = value, builder.trunc(value, stored)
        fail_if(context, builder, builder.icmp_signed("!=", builder.sext(value, WORD), whole))
    _named(builder.store(value, builder.bitcast(pointer, stored.as_pointer())), stored, name)


def fail_if(context: Any, builder: Any, condition: Any) -> None:
    with builder.if_then(condition, likely=False):
        context.call_conv.return_exc(builder)
