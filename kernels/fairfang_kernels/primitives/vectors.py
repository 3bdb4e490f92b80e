"""Short rows of numbers that are worked on whole, for a learned player's network.

These are the Python forms. Compiled, each is a few of the processor's vector instructions. Those on
whole numbers are exact, so a network plays the same on every machine.
"""

import ctypes
from typing import Annotated, Any

import numpy as np

from .records import Array, Int16, Numbers

WIDTH = 64  # the numbers in a vector

Wholes = Annotated[Array[Int16], WIDTH]
Reals = Annotated[Array[Annotated[float, ctypes.c_float]], WIDTH]


def _numbers(vector: Any) -> Numbers:
    return np.frombuffer(vector, vector._type_)


def add_vector(total: Wholes, row: Wholes) -> None:
    """Add a vector to another. A sum that would not fit stops at the most that does."""
    _numbers(total)[:] = (_numbers(total) + _numbers(row).astype(int)).clip(-(2**15), 2**15 - 1)


def clamp_vector(vector: Wholes, most: int) -> None:
    """Bring each of a vector's numbers to between 0 and `most`."""
    _numbers(vector)[:] = _numbers(vector).clip(0, most)


def dot(one: Wholes, other: Wholes) -> int:
    """The sum of the products of two vectors' numbers. It must fit 32 bits."""
    return int(_numbers(one).astype(int) @ _numbers(other))


def blend(total: Reals, kept: float, row: Reals | Wholes, factor: float) -> None:
    """Make `total` into `kept * total + factor * row`."""
    _numbers(total)[:] = np.float32(kept) * _numbers(total) + np.float32(factor) * _numbers(row)
