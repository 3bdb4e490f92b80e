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


def is_no_power(base: int, exponent: int) -> bool:
    size = 1.0
    for _ in range(min(exponent, 64)):
        size *= abs(float(base))
    return exponent < 0 or size >= 2.0**63


def whole_power(base: int, exponent: int) -> int:
    power = 1
    for _ in range(min(exponent, 64 + exponent % 2)):  # only -1, 0 and 1 get this far
        power *= base
    return power


def is_under(builder: Any, fraction: Any, size: float) -> Any:
    """On either side of 0. NaN is not."""
    below = builder.fcmp_ordered("<", fraction, fraction.type(size))
    return builder.and_(below, builder.fcmp_ordered(">", fraction, fraction.type(-size)))
