"""Figures from a sample of games that is small enough to keep, and their intervals."""

import math
from dataclasses import dataclass

import numpy as np

from fairfang_kernels.primitives.records import Numbers

from ..results.base import Estimate
from .intervals import Bounds, likely_bounds, score

# A reading of the shape, for one figure in one game: how many times it counts; its total as the
# playouts gave it; and the least and the most that their noise leaves possible.
COUNT, SEEN, LEAST, MOST = range(4)


@dataclass(frozen=True, eq=False)
class Readings:
    """A tally that keeps something of every game."""

    values: Numbers  # by game

    @property
    def games(self) -> int:
        return len(self.values)

    def then(self, later: "Readings") -> "Readings":
        return Readings(np.concatenate([self.values, later.values]))


class Ratio:
    """A total over a count, where each game adds to both."""

    def __init__(self, totals: Numbers, counts: Numbers) -> None:
        self.games, count = int(np.count_nonzero(counts)), math.fsum(counts)
        self.mean = math.fsum(totals) / count
        self.errors = (totals - self.mean * counts) / count

    def interval(self, bounds: Bounds, z: float, less: "Ratio | None" = None) -> Estimate:
        mean, errors, games = self.mean, self.errors, self.games
        if less:
            mean, errors, games = mean - less.mean, errors - less.errors, min(games, less.games)
        mean = min(max(mean, bounds[0]), bounds[1])
        return score(mean, math.fsum(errors**2) * games, games, bounds, z)


def estimate(own: Numbers, is_rate: bool, z: float, less: Numbers | None = None) -> Estimate | None:
    """From one figure's readings, by game; or its change from the same games' in `less`."""
    if not own[:, COUNT].any() or (less is not None and not less[:, COUNT].any()):
        return None

    def most(readings: Numbers) -> float:
        seen, games = float(readings[:, SEEN].max()), int(np.count_nonzero(readings[:, COUNT]))
        return 1 if is_rate else likely_bounds(0, seen, games)[1]

    bounds = 0 if less is None else -most(less), most(own)
    seen, least, greatest = (
        Ratio(own[:, ours], own[:, COUNT]).interval(
            bounds, z, None if less is None else Ratio(less[:, theirs], less[:, COUNT])
        )
        for ours, theirs in ((SEEN, SEEN), (LEAST, MOST), (MOST, LEAST))
    )
    return Estimate(seen.mean, min(least.low, seen.low), max(greatest.high, seen.high))
