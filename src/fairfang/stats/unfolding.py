"""How a game unfolds: the spread of each number at the end, and its course for winners and others.

One player is followed in each game of a sample, so that every reading is independent of the rest.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from fairfang_kernels.primitives.records import Numbers

from ..results.base import Estimate, Z
from . import intervals

HAS_WON, COUNTS, VALUES = range(3)  # columns; the last begins one for each round, and the end


@dataclass(frozen=True, eq=False)
class Followed:
    """What was read of one player in each game of a sample."""

    names: list[str]
    rounds: list[int]  # after which it was read
    readings: Numbers  # by game, name and column

    def finals(self, name: str) -> Counter[int]:
        """How many of the players ended with each value."""
        return Counter(self._counted(name)[:, -1].tolist())

    def percentile(self, name: str, percent: int, z: float = Z) -> Estimate | None:
        """A percentile of the values at the end; None if the name counts for nobody."""
        if not (seen := self.finals(name)):
            return None
        bounds = intervals.likely_bounds(min(seen), max(seen), seen.total())
        return intervals.percentile(seen, percent, bounds, z)

    def course(self, name: str, of_winners: bool) -> list[Estimate]:
        """The mean after each of the `rounds`, and at the end; empty if there is no such player."""
        own = self._counted(name)
        values = own[own[:, HAS_WON] == of_winners, VALUES:].astype(float)
        return [_mean(column) for column in values.T] if len(values) else []

    def _counted(self, name: str) -> Numbers:
        own = self.readings[:, self.names.index(name)]
        counted: Numbers = own[own[:, COUNTS] != 0]
        return counted


def _mean(values: Numbers) -> Estimate:
    bounds = intervals.likely_bounds(float(values.min()), float(values.max()), len(values))
    return intervals.score(float(values.mean()), float(np.var(values)), len(values), bounds, Z)
