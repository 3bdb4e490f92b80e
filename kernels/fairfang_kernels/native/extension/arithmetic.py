"""Arithmetic that Numba lacks, or leaves to the C library, which a GPU lacks."""

from typing import Any

from numba import types
from numba.extending import intrinsic, overload_method


@intrinsic
def _ones(typing_context: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, own, args: builder.ctpop(args[0])


@overload_method(
    types.Integer, "bit_count", jit_options={"_nrt": False, "forceinline": True}, strict=False
)
def _bit_count(number: Any) -> Any:
    return lambda number: _ones(abs(number))


def is_bad_power(base: int, exponent: int) -> bool:
    """Whether `base ** exponent` is a fraction, or too large for 64 bits."""
    size = 1.0
    for _ in range(min(exponent, 64)):
        size *= abs(float(base))
    return exponent < 0 or size >= 2.0**63


def whole_power(base: int, exponent: int) -> int:
    """`base ** exponent`, for numbers that `is_bad_power` has passed."""
    power = 1
    for _ in range(min(exponent, 64 + exponent % 2)):  # only -1, 0 and 1 get this far
        power *= base
    return power


def is_under(builder: Any, fraction: Any, size: float) -> Any:
    """Emit a test that a float lies between -size and size. NaN does not."""
    below = builder.fcmp_ordered("<", fraction, fraction.type(size))
    return builder.and_(below, builder.fcmp_ordered(">", fraction, fraction.type(-size)))
