"""`Device`, where games are played and counted, and the processor as one. `gpu` has the other."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from .. import native
from ..play.playout import Kernel
from ..play.reduce_rows import LONGEST_STRETCH, Counts, Played, Totals, count
from ..primitives.in_numpy import column
from ..primitives.records import Column
from .match import Match

Buffer = Any  # an array in a device's memory
COUNT_TAKES = Played, Totals, Counts, int, int  # the types of the arguments of `count`


class Device(Protocol):
    """Somewhere to play games and add up their rows, with memory of its own: a CPU or a GPU."""

    first_job: int  # games in a job, until their pace is known
    most_bytes: int  # of one cell's rows, in one call of `play`
    stretch: int  # games in one task of `count`

    def play(self, match: Match, seed: int, numbers: range) -> Buffer:
        """Play the games with these numbers, and give a row for each in the device's memory."""

    def count(self, played: Played, totals: Totals, counts: Counts) -> None:
        """Add the rows of `played` into `totals` and `counts`, with `reduce_rows.count`."""

    def zeros(self, length: int) -> Buffer:
        """A new buffer of so many 64-bit zeros."""

    def column(self, item: Any, buffer: Buffer) -> Column[int]:
        """A buffer as a Column of such items, for a record that a kernel on the device takes."""

    def fetch(self, buffer: Buffer) -> NDArray[Any]:
        """A buffer's contents, as a NumPy array that Python can read."""


class Processor:
    """The CPU as a `Device`. It plays on the thread that calls it, into NumPy arrays."""

    first_job = 16
    most_bytes = 2**23
    stretch = LONGEST_STRETCH

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self._count = _compiled_count()

    def play(self, match: Match, seed: int, numbers: range) -> Buffer:
        """Play the games with these numbers, and give a row for each."""
        return match.play(self.kernel, seed, numbers)

    def count(self, played: Played, totals: Totals, counts: Counts) -> None:
        """Add the rows of `played` into `totals` and `counts`, all in one lane."""
        self._count(played, totals, counts, 0, 1)

    def zeros(self, length: int) -> Buffer:
        """A new array of so many 64-bit zeros."""
        return np.zeros(length, np.int64)

    def column(self, item: Any, buffer: Buffer) -> Column[int]:
        """An array as a Column of such items, which shares its memory."""
        return column(item, buffer)

    def fetch(self, buffer: Buffer) -> NDArray[Any]:
        """The array itself, which Python can read as it is."""
        return np.asarray(buffer)


def begin_on_count() -> None:
    """Have a spare core compile the kernel that counts, while this one compiles a first game."""
    native.begin_elsewhere(count, COUNT_TAKES)


@cache
def _compiled_count() -> Callable[..., None]:
    return native.load(count, COUNT_TAKES)
