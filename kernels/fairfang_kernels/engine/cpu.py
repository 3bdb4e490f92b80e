"""Where games are played and counted. This has the processor, and `gpu` has the other kind."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from .. import native
from ..play.playout import Kernel
from ..play.reduce_rows import Counts, Played, Totals, count
from ..primitives.records import Column, column
from .match import Match

Buffer = Any  # an array in a device's memory
COUNT_TAKES = Played, Totals, Counts, int, int


class Device(Protocol):
    first_job: int  # games
    most_bytes: int  # in one cell's rows, at a time

    def play(self, match: Match, seed: int, numbers: range) -> Buffer:
        """The rows."""

    def count(self, played: Played, totals: Totals, counts: Counts) -> None: ...

    def zeros(self, length: int) -> Buffer: ...

    def column(self, item: Any, buffer: Buffer) -> Column[int]: ...

    def fetch(self, buffer: Buffer) -> NDArray[Any]: ...


class Processor:
    first_job, most_bytes = 16, 2**22

    def __init__(self, kernel: Kernel) -> None:
        self.kernel, self._count = kernel, _compiled_count()

    def play(self, match: Match, seed: int, numbers: range) -> Buffer:
        return match.play(self.kernel, seed, numbers)

    def count(self, played: Played, totals: Totals, counts: Counts) -> None:
        self._count(played, totals, counts, 0, 1)

    def zeros(self, length: int) -> Buffer:
        return np.zeros(length, np.int64)

    def column(self, item: Any, buffer: Buffer) -> Column[int]:
        return column(item, buffer)

    def fetch(self, buffer: Buffer) -> NDArray[Any]:
        return np.asarray(buffer)


@cache
def _compiled_count() -> Callable[..., None]:
    return native.load(count, COUNT_TAKES)
