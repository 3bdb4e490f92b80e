"""The compiled forms of the operations in `primitives/vectors.py`, as LLVM's vector code."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ...primitives.vectors import WIDTH
from .heap import WORD
from .records import NUMBERS

SHORT, LONG, REAL = ir.IntType(16), ir.IntType(32), ir.FloatType()


def _vector_of(item: Any) -> Any:
    return ir.VectorType(item, WIDTH)


def _load(builder: Any, vector: Any, pointer: Any) -> Any:
    kind = _vector_of(NUMBERS[vector.ctype._type_][1])
    return builder.load(builder.bitcast(pointer, kind.as_pointer()), align=2)


def _store(context: Any, builder: Any, value: Any, pointer: Any) -> Any:
    builder.store(value, builder.bitcast(pointer, value.type.as_pointer()), align=2)
    return context.get_dummy_value()


def _repeated(builder: Any, value: Any) -> Any:
    """A vector with this value in every place."""
    blank = _vector_of(value.type)(None)
    first = builder.insert_element(blank, value, LONG(0))
    return builder.shuffle_vector(first, blank, _vector_of(LONG)(None))


def _call(builder: Any, name: str, gives: Any, *values: Any) -> Any:
    """Emit a call to one of LLVM's own functions on vectors of whole numbers."""
    kind = ir.FunctionType(gives, [value.type for value in values])
    full_name = f"llvm.{name}.v{WIDTH}{values[0].type.element}"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, full_name), values)


@intrinsic
def add_vector(typing_context: Any, total: Any, row: Any) -> Any:
    """Add a vector to another. A sum that would not fit stops at the most that does."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        both = _load(builder, total, args[0]), _load(builder, row, args[1])
        return _store(context, builder, _call(builder, "sadd.sat", both[0].type, *both), args[0])

    return types.none(total, row), emit


@intrinsic
def clamp_vector(typing_context: Any, vector: Any, most: Any) -> Any:
    """Bring each of a vector's numbers to between 0 and `most`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = _load(builder, vector, args[0])
        values = _call(builder, "smax", values.type, values, values.type(None))
        ceiling = _repeated(builder, builder.trunc(args[1], SHORT))
        values = _call(builder, "smin", values.type, values, ceiling)
        return _store(context, builder, values, args[0])

    return types.none(vector, types.int64), emit


@intrinsic
def dot(typing_context: Any, one: Any, other: Any) -> Any:
    """The sum of the products of two vectors' numbers."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = (builder.sext(_load(builder, one, each), _vector_of(LONG)) for each in args)
        return builder.sext(_call(builder, "vector.reduce.add", LONG, builder.mul(*wide)), WORD)

    return types.int64(one, other), emit


@intrinsic
def blend(typing_context: Any, total: Any, kept: Any, row: Any, factor: Any) -> Any:
    """Make `total` into `kept * total + factor * row`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def term(vector: Any, pointer: Any, weight: Any) -> Any:
            values = _load(builder, vector, pointer)
            if values.type.element == SHORT:
                values = builder.sitofp(values, _vector_of(REAL))
            return builder.fmul(values, _repeated(builder, builder.fptrunc(weight, REAL)))

        summed = builder.fadd(term(total, *args[:2]), term(row, *args[2:]))
        return _store(context, builder, summed, args[0])

    return types.none(total, types.float64, row, types.float64), emit
