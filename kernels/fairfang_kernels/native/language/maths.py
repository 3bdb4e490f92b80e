"""The functions of `math`, but for those that round to a whole number."""

import math
from typing import Any

from numba import types

from ..errors import INEXACT, TOO_BIG
from ..extension.heap import WORD
from .arithmetic import LEAST, TWO_INTEGERS, TWO_NUMBERS, as_float, as_whole, c_power
from .emitter import DOUBLE, EXACT, Emitter, Value
from .kinds import NUMBER, Kind
from .operations import allow, explain, is_kind

# Python and Numba both leave these to the C library.
FROM_C = (
    *(math.sqrt, math.exp, math.expm1, math.log, math.log2, math.log10, math.log1p, math.fabs),
    *(math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.erf, math.erfc),
    *(math.sinh, math.cosh, math.tanh, math.asinh, math.acosh, math.atanh, math.exp2),
)
FACTORS = {math.radians: math.pi / 180, math.degrees: 180 / math.pi}


def _in_domain(out: Emitter, result: Any, *given: Any) -> Any:
    """Fail where Python raises: if numbers gave NaN, or finite ones gave infinity."""
    builder = out.builder
    with builder.if_then(builder.not_(out.is_under(result, math.inf)), likely=False):
        are_numbers = [builder.not_(out.is_nan(each)) for each in given]
        out.fail_if(out.all_of([out.is_nan(result), *are_numbers]))
        out.fail_if(out.all_of([out.is_under(each, math.inf) for each in given]))
    return result


@allow(*FROM_C, takes=(NUMBER,), gives=types.float64)
def _from_c(out: Emitter, function: Any, number: Value) -> Any:
    given = out.fraction(number)
    return _in_domain(out, out.numbas(function, as_float(given)), given)


@allow(math.log, takes=TWO_NUMBERS, gives=types.float64)
def _log_to_base(out: Emitter, function: Any, number: Value, base: Value) -> Any:
    top, bottom = _from_c(out, function, number), _from_c(out, function, base)
    out.fail_if(out.builder.fcmp_ordered("==", bottom, DOUBLE(0)))
    return out.builder.fdiv(top, bottom)


@allow(math.pow, takes=TWO_NUMBERS, gives=types.float64)
def _power(out: Emitter, function: Any, *numbers: Value) -> Any:
    given = [out.fraction(each) for each in numbers]
    return _in_domain(out, c_power(out, *given), *given)


@allow(math.copysign, math.atan2, takes=TWO_NUMBERS, gives=types.float64)
def _by_sign(out: Emitter, function: Any, *numbers: Value) -> Any:
    for each in numbers:
        if is_kind(each, Kind.FRACTION) and not each.is_float:  # as an int, -0 would be 0
            bits = out.builder.bitcast(each.code, WORD)
            out.refuse_if(out.builder.icmp_signed("==", bits, WORD(LEAST)), INEXACT)
    return out.numbas(function, *(as_float(out.fraction(each)) for each in numbers))


@allow(*FACTORS, takes=(NUMBER,), gives=types.float64)
def _scaled(out: Emitter, function: Any, number: Value) -> Any:
    return out.builder.fmul(out.fraction(number), DOUBLE(FACTORS[function]))


@allow(math.isnan, math.isinf, math.isfinite, takes=(NUMBER,), gives=types.boolean)
def _classified(out: Emitter, function: Any, number: Value) -> Any:
    return out.numbas(function, as_float(out.fraction(number)))


@allow(math.gcd, takes=TWO_INTEGERS, gives=types.int64)
def _gcd(out: Emitter, function: Any, *numbers: Value) -> Any:
    given = [out.whole(each) for each in numbers]
    for each in given:
        out.refuse_if(out.builder.icmp_signed("==", each, WORD(LEAST)), TOO_BIG)
    return out.numbas(function, *map(as_whole, given))


@allow(math.hypot, takes=TWO_INTEGERS, gives=types.float64)
def _hypot(out: Emitter, function: Any, *numbers: Value) -> Any:
    squares = out.builder.fadd(*(out.builder.fmul(n, n) for n in map(out.fraction, numbers)))
    out.refuse_if(out.builder.not_(out.is_under(squares, EXACT)), INEXACT)
    return out.on_float("sqrt", squares)


explain(
    math.hypot,
    takes=TWO_NUMBERS,
    why="on fractions, write math.sqrt(x * x + y * y): Python rounds `hypot` in a way of its own",
)
