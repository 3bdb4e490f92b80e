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
    """What was read from each game of a sample, kept game by game and not summed."""

    values: Numbers  # by game

    @property
    def games(self) -> int:
        """How many games were read."""
        return len(self.values)

    def then(self, later: "Readings") -> "Readings":
        """These readings, followed by those of the next games."""
        return Readings(np.concatenate([self.values, later.values]))


class Ratio:
    """A mean that is a total over a count, where each game adds to both."""

    def __init__(self, totals: Numbers, counts: Numbers) -> None:
        self.games = int(np.count_nonzero(counts))
        count = math.fsum(counts)
        self.mean = math.fsum(totals) / count
        self.errors = (totals - self.mean * counts) / count

    def interval(self, bounds: Bounds, z: float, less: "Ratio | None" = None) -> Estimate:
        """The mean with its interval; or its change from `less`, a ratio over the same games."""
        mean, errors, games = self.mean, self.errors, self.games
        if less:
            mean, errors, games = mean - less.mean, errors - less.errors, min(games, less.games)
        mean = min(max(mean, bounds[0]), bounds[1])
        return score(mean, math.fsum(errors**2) * games, games, bounds, z)


def estimate(
    readings: Numbers, is_rate: bool, z: float, less: Numbers | None = None
) -> Estimate | None:
    """One of the shape's figures, from its readings by game; None if it counts in no game.

    Given the same games' readings in the baseline as `less`, it is the change from those. The
    interval allows for the playouts' noise, as well as for the luck of the games.
    """
    if not readings[:, COUNT].any() or (less is not None and not less[:, COUNT].any()):
        return None

    def most(side: Numbers) -> float:
        seen = float(side[:, SEEN].max())
        games = int(np.count_nonzero(side[:, COUNT]))
        return 1 if is_rate else likely_bounds(0, seen, games)[1]

    bounds = (0 if less is None else -most(less)), most(readings)
    seen, least, greatest = (
        Ratio(readings[:, ours], readings[:, COUNT]).interval(
            bounds, z, None if less is None else Ratio(less[:, theirs], less[:, COUNT])
        )
        for ours, theirs in ((SEEN, SEEN), (LEAST, MOST), (MOST, LEAST))
    )
    return Estimate(seen.mean, min(least.low, seen.low), max(greatest.high, seen.high))
