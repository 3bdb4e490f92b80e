"""Operators on numbers, and `abs`, `int`, `float`, `round` and `divmod`."""

import math
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload_method

from ..errors import INEXACT, TOO_BIG
from ..extension.heap import WORD
from .emitter import DOUBLE, EXACT, Emitter, Value
from .kinds import INTEGER, NUMBER, Kind
from .operations import Operation, allow, is_kind

CHECKED = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}  # LLVM's names
ON_FLOATS = {operator.add: "fadd", operator.sub: "fsub", operator.mul: "fmul"}
BITWISE = {operator.and_: "and_", operator.or_: "or_", operator.xor: "xor"}
LEAST = -(2**63)
MOST_DIGITS = 22  # a float holds the powers of ten up to this one exactly
TWO_INTEGERS, TWO_NUMBERS = (INTEGER, INTEGER), (NUMBER, NUMBER)


def as_whole(code: Any) -> Value:
    """LLVM's value, as a whole number."""
    return Value(types.int64, code)


def as_float(code: Any) -> Value:
    """LLVM's value, as a fraction."""
    return Value(types.float64, code, True)


@allow(*CHECKED, takes=TWO_INTEGERS, gives=types.int64)
def checked(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    """Emit a sum, a difference or a product of whole numbers, which must fit 64 bits."""
    pair = getattr(out.builder, f"{CHECKED[function]}_with_overflow")(
        out.whole(left), out.whole(right)
    )
    out.refuse_if(out.builder.extract_value(pair, 1), TOO_BIG)
    return out.builder.extract_value(pair, 0)


@allow(operator.floordiv, operator.mod, takes=TWO_INTEGERS, gives=types.int64)
def _whole_division(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    top, bottom, is_equal = out.whole(left), out.whole(right), out.builder.icmp_signed
    if function is operator.floordiv:
        ends = [is_equal("==", top, WORD(LEAST)), is_equal("==", bottom, WORD(-1))]
        out.refuse_if(out.all_of(ends), TOO_BIG)
    return out.numbas(function, as_whole(top), as_whole(bottom))


@allow(operator.pow, takes=TWO_INTEGERS, gives=types.int64)
def _whole_power(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    numbers = as_whole(out.whole(left)), as_whole(out.whole(right))
    out.refuse_if(out.call(_is_bad_power, types.boolean, *numbers), TOO_BIG)
    return out.call(_power, types.int64, *numbers)


def _is_bad_power(base: int, exponent: int) -> bool:
    """Whether `base ** exponent` is a fraction, or too large for 64 bits."""
    size = 1.0
    for _ in range(min(exponent, 64)):
        size *= abs(float(base))
    return exponent < 0 or size >= 2.0**63


def _power(base: int, exponent: int) -> int:
    power = 1
    for _ in range(min(exponent, 64 + exponent % 2)):  # only -1, 0 and 1 get this far
        power *= base
    return power


@allow(*BITWISE, takes=(Kind.FLAG, Kind.FLAG), gives=types.boolean)
def _logic(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    flags = out.cast(left, types.boolean), out.cast(right, types.boolean)
    return getattr(out.builder, BITWISE[function])(*flags)


@allow(*BITWISE, takes=TWO_INTEGERS, gives=types.int64)
def _bitwise(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    return getattr(out.builder, BITWISE[function])(out.whole(left), out.whole(right))


@allow(operator.lshift, operator.rshift, takes=TWO_INTEGERS, gives=types.int64)
def _shift(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    builder, number, places = out.builder, out.whole(left), out.whole(right)
    out.refuse_if(builder.icmp_unsigned(">=", places, WORD(64)), TOO_BIG)
    if function is operator.rshift:
        return builder.ashr(number, places)
    shifted = builder.shl(number, places)
    out.refuse_if(builder.icmp_signed("!=", builder.ashr(shifted, places), number), TOO_BIG)
    return shifted


@allow(operator.invert, takes=(INTEGER,), gives=types.int64)
def _inverted(out: Emitter, function: Any, number: Value) -> Any:
    return out.builder.not_(out.whole(number))


@allow(operator.neg, abs, takes=(INTEGER,), gives=types.int64)
def _negated(out: Emitter, function: Any, number: Value) -> Any:
    builder, own = out.builder, out.whole(number)
    out.refuse_if(builder.icmp_signed("==", own, WORD(LEAST)), TOO_BIG)
    if function is operator.neg:
        return builder.neg(own)
    return builder.select(builder.icmp_signed("<", own, WORD(0)), builder.neg(own), own)


@allow(
    operator.pos, int, round, math.floor, math.ceil, math.trunc, takes=(INTEGER,), gives=types.int64
)
def _same_whole(out: Emitter, function: Any, number: Value) -> Any:
    return out.whole(number)


def _operands(out: Emitter, *numbers: Value) -> list[Any]:
    """Emit numbers as floats. Unless one is sure to be a float in Python, each must stay exact."""
    if any(each.is_float for each in numbers):
        return [out.fraction(each) for each in numbers]
    return [out.cast(each, types.float64) for each in numbers]


def keep_exact(out: Emitter, result: Any, *numbers: Value) -> Any:
    """Refuse a result that has grown too large for a float, if Python may have an exact int."""
    if not any(each.is_float for each in numbers):
        with out.builder.if_then(out.builder.not_(out.is_under(result, EXACT)), likely=False):
            given = [out.fraction(each) for each in numbers]
            whole = [out.builder.fcmp_ordered("==", n, out.on_float("floor", n)) for n in given]
            out.refuse_if(out.all_of([*whole, *(out.is_under(n, EXACT) for n in given)]), INEXACT)
    return result


@allow(*ON_FLOATS, takes=TWO_NUMBERS, gives=types.float64)
def on_floats(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    """Emit a sum, a difference or a product of fractions."""
    result = getattr(out.builder, ON_FLOATS[function])(*_operands(out, left, right))
    return keep_exact(out, result, left, right)


@allow(operator.truediv, operator.floordiv, operator.mod, takes=TWO_NUMBERS, gives=types.float64)
def _division(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    return out.numbas(function, *map(as_float, _operands(out, left, right)))


def c_power(out: Emitter, base: Any, exponent: Any) -> Any:
    """Emit C's `pow`, as Python calls it. LLVM's shortcuts, such as x * x, round otherwise."""
    kind = ir.FunctionType(DOUBLE, [DOUBLE, DOUBLE])
    function = cgutils.get_or_insert_function(out.builder.module, kind, "pow")
    function.attributes.add("nobuiltin")
    return out.builder.call(function, [base, exponent])


@allow(operator.pow, takes=TWO_NUMBERS, gives=types.float64)
def _float_power(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    builder, given = out.builder, _operands(out, left, right)
    result, finite = c_power(out, *given), out.all_of([out.is_under(n, math.inf) for n in given])
    out.refuse_if(builder.and_(finite, out.is_nan(result)), TOO_BIG)  # Python's is complex
    keep_exact(out, result, left, right)
    out.fail_if(builder.and_(finite, builder.not_(out.is_under(result, math.inf))))
    return result


@allow(operator.neg, operator.pos, abs, takes=(Kind.FRACTION,), gives=types.float64)
def _signed(out: Emitter, function: Any, number: Value) -> Any:
    if function is abs:
        return out.on_float("fabs", number.code)
    return out.builder.fneg(number.code) if function is operator.neg else number.code


@allow(float, takes=(NUMBER,), gives=types.float64)
def _float(out: Emitter, function: Any, number: Value) -> Any:
    return out.fraction(number)


ROUNDINGS = {int: "trunc", round: "rint", math.floor: "floor", math.ceil: "ceil"}


@allow(*ROUNDINGS, math.trunc, takes=(Kind.FRACTION,), gives=types.int64)
def _to_whole(out: Emitter, function: Any, number: Value) -> Any:
    out.fail_if(out.builder.not_(out.is_under(number.code, math.inf)))
    out.refuse_if(out.builder.not_(out.is_under(number.code, 2.0**63)), TOO_BIG)
    rounded = out.on_float(ROUNDINGS.get(function, "trunc"), number.code)
    return out.builder.fptosi(rounded, WORD)


@allow(round, takes=(Kind.FRACTION, INTEGER), gives=types.float64)
@allow(round, takes=TWO_INTEGERS, gives=types.int64)
def _round_to_digits(out: Emitter, function: Any, number: Value, digits: Value) -> Any:
    given = as_float(out.cast(number, types.float64)), as_whole(out.whole(digits))
    out.refuse_if(out.call(_is_hard_to_round, types.boolean, *given), INEXACT)
    rounded = out.call(_rounded, types.float64, *given)
    return out.builder.fptosi(rounded, WORD) if is_kind(number, INTEGER) else rounded


def _is_hard_to_round(number: float, digits: int) -> bool:
    """Whether a float would have too few bits for `_rounded` to be exact."""
    if not -MOST_DIGITS <= digits <= MOST_DIGITS:
        return True
    size = abs(number)
    for _ in range(digits):
        size *= 10
    return size >= EXACT / 4 and abs(number) < math.inf


def _rounded(number: float, digits: int) -> float:
    """Round as Python does: by the float's exact value, so that 0.15 goes down to 0.1."""
    if not abs(number) < math.inf:
        return number
    scale = 1.0
    for _ in range(abs(digits)):
        scale *= 10
    scaled = number * scale if digits >= 0 else number / scale
    if digits >= 0:  # Dekker's product, which finds what the multiplication rounded away
        one, other = number * (2**27 + 1), scale * (2**27 + 1)
        one, other = one - (one - number), other - (other - scale)
        rest, others_rest = number - one, scale - other
        lost = one * other - scaled + one * others_rest + rest * other + rest * others_rest
    else:
        lost = number - scaled * scale
    nearest = float(round(scaled))
    if abs(scaled - nearest) == 0.5 and lost:
        nearest = scaled + math.copysign(0.5, lost)
    return math.copysign(nearest / scale if digits >= 0 else nearest * scale, number)


@allow(divmod, takes=TWO_NUMBERS, gives=types.UniTuple(types.float64, 2))
@allow(divmod, takes=TWO_INTEGERS, gives=types.UniTuple(types.int64, 2))
def _divmod(out: Emitter, function: Any, *numbers: Value) -> Any:
    both = [Operation(each).emit(out, numbers) for each in (operator.floordiv, operator.mod)]
    return cgutils.pack_array(out.builder, [each.code for each in both])


@intrinsic
def _ones(typing_context: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, own, args: builder.ctpop(args[0])


@overload_method(
    types.Integer, "bit_count", jit_options={"_nrt": False, "forceinline": True}, strict=False
)
def _bit_count(number: Any) -> Any:
    return lambda number: _ones(abs(number))
