"""Records and their fields in compiled code: a pointer, and checked reads and writes."""

import ctypes
from dataclasses import dataclass
from functools import reduce
from typing import Any, ClassVar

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

from ...primitives.coded import CodedField, EnumField, OptionalField, numbered
from ...primitives.records import Record, fields
from ...primitives.text import code
from .heap import BYTE, WORD, allocate, load, store

TRUE = ir.IntType(1)(1)
ITEM = "[]"  # takes the place of a field's name, for any item of a row
# For each ctype of number: its Numba type once it is read, and its LLVM type as it is stored.
# Narrow integers widen as they are read, so that arithmetic agrees with Python's.
NUMBERS = {
    ctypes.c_bool: (types.boolean, BYTE),
    ctypes.c_double: (types.float64, ir.DoubleType()),
    ctypes.c_float: (types.float64, ir.FloatType()),
    ctypes.c_uint64: (types.uint64, WORD),
    ctypes.c_int64: (types.int64, WORD),
    ctypes.c_int32: (types.int64, ir.IntType(32)),
    ctypes.c_int16: (types.int64, ir.IntType(16)),
    ctypes.c_int8: (types.int64, BYTE),
}


class Reference(types.Type):
    """Numba's type for a record or a row: a pointer to a ctype.

    Nothing may be written through a frozen one, nor to its parts. Each ctype gets a subclass of its
    own from `type_of`, which is `Build.type_of`.
    """

    def __init__(self, name: str, ctype: Any, frozen: bool, type_of: Any) -> None:
        super().__init__(f"{name}_frozen" if frozen else name)
        self.ctype, self.frozen, self.type_of = ctype, frozen, type_of

    functions: ClassVar[dict[str, Any]] = {}  # its methods and properties, ready to compile

    def type_of_part(self, ctype: Any) -> Any:
        """The Numba type of a field or an item of this ctype. It is frozen if the whole is."""
        return self.type_of(ctype, self.frozen)

    def can_convert_to(self, context: Any, other: Any) -> Any:
        """Let Numba convert between the frozen and the writable reference to one ctype."""
        return Conversion.safe if type(other) is type(self) else None

    def unify(self, context: Any, other: Any) -> Any:
        """The type of a variable that holds either reference: the frozen one."""
        return self.type_of(self.ctype, True) if type(other) is type(self) else None


@dataclass(frozen=True)
class ConstantRecord:
    """What the compiler sees in place of a record that was made outside any kernel."""

    reference: Reference
    data: bytes


@typeof_impl.register(ConstantRecord)
def _type_of(value: ConstantRecord, context: Any) -> Reference:
    return value.reference


@lower_constant(Reference)
def _constant(context: Any, builder: Any, reference: Reference, value: ConstantRecord) -> Any:
    return constant_at(builder.module, cgutils.make_bytearray(value.data))


def constant_at(module: Any, constant: Any) -> Any:
    """Put one of LLVM's constants in a module's memory, and give its address."""
    data = cgutils.global_constant(module, "fixed", constant)
    data.align = 8
    return data.bitcast(BYTE.as_pointer())


@lower_cast(types.Integer, types.IntEnumMember)
def _as_member(context: Any, builder: Any, source: Any, target: Any, number: Any) -> Any:
    """Only for a field, which checks the number as it is written."""
    return number


@lower_cast(Reference, Reference)
def _cast(context: Any, builder: Any, source: Reference, target: Reference, pointer: Any) -> Any:
    return pointer


def constructor(reference: Reference) -> Any:
    """What `SomeRecord()` calls in a kernel. It gives zeroed space."""

    def make(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = new_space(context, builder, reference)
        cgutils.memset(builder, pointer, WORD(ctypes.sizeof(reference.ctype)), 0)
        _mark_aligned(builder, 1, 8)
        return pointer

    made = intrinsic(lambda typing_context: (reference(), make))
    made.makes_a_record = True
    return made


@intrinsic
def copy(typing_context: Any, record: Any) -> Any:
    """The compiled `copy`: a writable copy of a record."""

    def make(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = new_space(context, builder, record)
        write(context, builder, record.ctype, pointer, args[0])
        return pointer

    if not isinstance(record, Reference):
        return None
    return record.type_of(record.ctype, False)(record), make


copy.makes_a_record = True


@intrinsic
def read_only(typing_context: Any, record: Any) -> Any:
    """The compiled `read_only`: the same pointer, with a frozen type."""
    return record.type_of(record.ctype, True)(record), lambda c, builder, signature, args: args[0]


@intrinsic
def word_at(typing_context: Any, record: Any, index: Any) -> Any:
    """The compiled `word_at`: a record's 64-bit word at this index, which is not checked."""

    def read_word(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = builder.bitcast(args[0], WORD.as_pointer())
        return builder.load(builder.gep(words, [args[1]], inbounds=True))

    return types.int64(record, types.int64), read_word


@intrinsic
def set_word(typing_context: Any, record: Any, index: Any, word: Any) -> Any:
    """The compiled `set_word`, whose index is not checked."""

    def write_word(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = builder.bitcast(args[0], WORD.as_pointer())
        builder.store(args[2], builder.gep(words, [args[1]], inbounds=True))
        return context.get_dummy_value()

    return types.none(record, types.int64, types.int64), write_word


def new_space(context: Any, builder: Any, reference: Reference, is_kept: bool = False) -> Any:
    """Emit the space for a new record: on the stack, unless it may outlast its place there."""
    words = -(-ctypes.sizeof(reference.ctype) // 8)
    if is_kept or context.may_outlast_the_stack():
        return allocate(context, builder, WORD(8 * words))
    with builder.goto_entry_block():
        space = builder.alloca(ir.ArrayType(WORD, words))
        space.align = 16
    return builder.bitcast(space, BYTE.as_pointer())


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:
        """The Numba type of a record's field, or None if it has no such field."""
        if issubclass(reference.ctype, Record) and name in fields(reference.ctype):
            return reference.type_of_part(fields(reference.ctype)[name])
        return None


@lower_getattr_generic(Reference)
def _get_field(context: Any, builder: Any, reference: Reference, pointer: Any, name: str) -> Any:
    ctype = fields(reference.ctype)[name]
    return read(builder, ctype, field_pointer(builder, reference, pointer, name), name)


@lower_setattr_generic(Reference)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    reference = signature.args[0]
    pointer = field_pointer(builder, reference, args[0], name)
    write(context, builder, fields(reference.ctype)[name], pointer, args[1], name)


def field_pointer(builder: Any, reference: Reference, pointer: Any, name: str) -> Any:
    """Emit the address of a record's field."""
    return builder.gep(pointer, [WORD(getattr(reference.ctype, name).offset)], inbounds=True)


def read(builder: Any, ctype: Any, pointer: Any, name: str = ITEM) -> Any:
    """Emit a read of a field or an item. It gives a plain value, or a pointer to anything else."""
    if issubclass(ctype, CodedField):
        return _decoded(builder, ctype, load(builder, pointer, WORD, name))
    if ctype not in NUMBERS:
        return pointer
    wide, stored = NUMBERS[ctype]
    value = load(builder, pointer, stored, name)
    if wide == types.boolean:
        return builder.icmp_unsigned("!=", value, BYTE(0))
    if ctype is ctypes.c_float:
        return builder.fpext(value, ir.DoubleType())
    return builder.sext(value, WORD) if wide == types.int64 else value


def _decoded(builder: Any, ctype: Any, word: Any) -> Any:
    if not issubclass(ctype, OptionalField):
        return builder.xor(word, WORD(ctype.zero())) if issubclass(ctype, CodedField) else word
    inner = builder.sub(word, builder.zext(builder.icmp_signed(">", word, WORD(0)), WORD))
    pair = ir.LiteralStructType([WORD, TRUE.type])(None)
    pair = builder.insert_value(pair, _decoded(builder, ctype.inner, inner), 0)
    return builder.insert_value(pair, builder.icmp_signed("!=", word, WORD(0)), 1)


def _coded(context: Any, builder: Any, ctype: Any, value: Any, is_present: Any = TRUE) -> Any:
    """Emit the word that a `CodedField` stores for a value, which fails if it cannot hold it."""
    if issubclass(ctype, OptionalField):
        inner, is_present = (builder.extract_value(value, place) for place in (0, 1))
        word = _coded(
            context, builder, ctype.inner, builder.select(is_present, inner, WORD(0)), is_present
        )
        fail_if(context, builder, builder.icmp_signed("==", word, WORD(2**63 - 1)))
        word = builder.add(word, builder.zext(builder.icmp_signed(">=", word, WORD(0)), WORD))
        return builder.select(is_present, word, WORD(0))
    if not issubclass(ctype, CodedField):
        return value
    is_enum = issubclass(ctype, EnumField)
    if (
        choices := [each.value for each in numbered(ctype.enum)]
        if is_enum
        else list(map(code, ctype.choices))
    ):
        mismatches = (builder.icmp_signed("!=", value, WORD(each)) for each in choices)
        fail_if(context, builder, reduce(builder.and_, mismatches, is_present))
    return builder.xor(value, WORD(ctype.zero()))


def write(
    context: Any, builder: Any, ctype: Any, pointer: Any, value: Any, name: str = ITEM
) -> None:
    """Emit a write to a field or an item, which fails if the value does not fit there."""
    if issubclass(ctype, CodedField):
        ctype, value = ctypes.c_int64, _coded(context, builder, ctype, value)
    if ctype not in NUMBERS:
        copy_bytes(builder, pointer, value, ctype)
        return
    wide, stored = NUMBERS[ctype]
    if wide == types.boolean:
        value = builder.zext(value, BYTE)
    elif ctype is ctypes.c_float:
        value = builder.fptrunc(value, stored)
    elif wide == types.int64 and stored != WORD:
        whole, value = value, builder.trunc(value, stored)
        fail_if(context, builder, builder.icmp_signed("!=", builder.sext(value, WORD), whole))
    store(builder, pointer, value, name)


def copy_bytes(builder: Any, target: Any, source: Any, ctype: Any) -> None:
    """Emit the copying of a record or a row. Unless told its alignment, a GPU goes by bytes."""
    cgutils.raw_memmove(builder, target, source, WORD(ctypes.sizeof(ctype)), 1)
    _mark_aligned(builder, 2, ctypes.alignment(ctype))


def _mark_aligned(builder: Any, arguments: int, alignment: int) -> None:
    """Say that so many first arguments of the call just emitted are addresses of this alignment."""
    for place in range(arguments):
        builder.block.instructions[-1].arg_attributes[place] = aligned = ir.ArgumentAttributes()
        aligned.align = alignment


def fail_if(context: Any, builder: Any, condition: Any) -> None:
    """Emit a check: if the condition holds, the function returns a failure with no details."""
    with builder.if_then(condition, likely=False):
        context.call_conv.return_exc(builder)
