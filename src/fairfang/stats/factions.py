"""Intervals on how factions fare, from games that seat each one everywhere equally often."""

from functools import cache
from itertools import permutations

import numpy as np

from fairfang_kernels.model.parties import WHOLE_WIN
from fairfang_kernels.primitives.records import Numbers

from ..results.base import Estimate, Verdict
from .intervals import Critical, average, extreme, score
from .rivals import ahead_of_all
from .tally import RoleTally, Sums


class FactionWins:
    """The `Rivals` that change seats from game to game: the factions.

    Roles go by their place in the game's list. One that never played has no figures.
    """

    def __init__(self, tally: RoleTally, unfinished_seats: int, z: Critical) -> None:
        """`unfinished_seats` is the most seats that one faction could hold in unfinished games."""
        self.tally, self.z = tally, z
        self.roles = range(len(tally.by_seat[0]))
        size = len(self.roles)
        totals, counts = tally.sums[: 2 * size].astype(float), tally.sums[2 * size :].astype(float)
        self.all_played = bool(counts.all())
        counts = np.tile(np.maximum(counts, 1), 2)
        # Each role's rate here, and then in the baseline. A rate is a total over a count, so its
        # error is that of (total - rate * count) / count, game by game.
        self.rates = totals / counts / WHOLE_WIN
        slopes = np.vstack([np.eye(2 * size) / WHOLE_WIN, -np.tile(np.eye(size), 2) * self.rates])
        products = tally.products.astype(float)
        self.covariance = slopes.T @ products @ slopes / np.outer(counts, counts)
        self.games = counts**2 / np.tile(np.maximum(products.diagonal()[2 * size :], 1), 2)
        self.doubt = min(unfinished_seats / counts.min(), 1.0)  # what they could add to a rate
        self._leads = cache(self._all_leads)

    def rate(self, role: int, comparisons: int = 1) -> Estimate | None:
        """A faction's win rate over all seats and opponents; None if it never played."""
        total, count = role, 2 * len(self.roles) + role  # their places in the tally's sums
        sums, products = self.tally.sums, self.tally.products
        squares = products[count, count], products[total, total], products[total, count]
        return _ratio(np.array([sums[count], sums[total], *squares], object), self.z(comparisons))

    def in_seat(self, role: int, seat: int) -> Estimate | None:
        """A faction's win rate in one seat, from 0; None if it never sat there."""
        return _ratio(self.tally.by_seat[:, role, seat], self.z(1))

    def against(self, role: int, opponent: int) -> Estimate | None:
        """A faction's win rate with another at the table; None for itself, or if they never met."""
        if role == opponent:
            return None
        return _ratio(self.tally.matchups[:, role, opponent], self.z(1))

    def rate_change(self, role: int, comparisons: int = 1) -> Estimate | None:
        """A faction's win rate, less its rate in the same games of the baseline."""
        return self.rate(role) and self._lead(role, len(self.roles) + role, comparisons)

    def gap(self, comparisons: int = 1) -> Estimate:
        """The best faction's win rate less the worst's; from 0 to 1 until all have played."""
        if not self.all_played:
            return Estimate(0.0, 0.0, 1.0)
        largest = extreme(max, [Estimate(0.0, 0.0, 0.0), *self._leads(comparisons).values()])
        return Estimate(largest.mean, largest.low, min(largest.high, 1.0))

    def gap_change(self, comparisons: int = 1) -> Estimate:
        """The gap less the baseline's: how far the top rate moved, less how far the bottom did.

        In a table of each rate here less each rate in the baseline, that is a max of mins less a
        min of maxes. Each end of either rests on one row or column, so only those count as
        statements.
        """
        if not self.all_played:
            return Estimate(0.0, -1.0, 1.0)
        size = len(self.roles)
        rows = [
            [self._lead(role, size + other, 2 * size * comparisons) for other in self.roles]
            for role in self.roles
        ]
        top = extreme(max, [extreme(min, row) for row in rows])
        bottom = extreme(min, [extreme(max, row) for row in rows])
        low, high = max(top.low - bottom.high, -1.0), min(top.high - bottom.low, 1.0)
        return Estimate(top.mean - bottom.mean, low, high)

    def verdict(self, tolerance: float) -> Verdict:
        """Whether the gap is within the tolerance, whoever would have won unfinished games."""
        gap = self.gap()
        if gap.high + self.doubt < tolerance:
            return "fair"
        return "unfair" if gap.low - self.doubt > tolerance else "undecided"

    def leader(self) -> int | None:
        """The faction that is clearly ahead of every other, if one is."""
        return ahead_of_all(self._leads(1), len(self.roles)) if self.all_played else None

    def straggler(self) -> int | None:
        """The faction that is clearly behind every other, if one is."""
        lags = {(behind, ahead): lead for (ahead, behind), lead in self._leads(1).items()}
        return ahead_of_all(lags, len(self.roles)) if self.all_played else None

    def _all_leads(self, comparisons: int) -> dict[tuple[int, int], Estimate]:
        pairs = list(permutations(self.roles, 2))
        return {pair: self._lead(*pair, len(pairs) // 2 * comparisons) for pair in pairs}

    def _lead(self, one: int, other: int, statements: int) -> Estimate:
        """One of `rates` less another. The baseline's rates follow this cell's in that array."""
        cov = self.covariance
        variance = float(cov[one, one] + cov[other, other] - 2 * cov[one, other])
        games = float(min(self.games[one], self.games[other]))
        lead = float(self.rates[one] - self.rates[other])
        return score(lead, variance * games, games, (-1, 1), self.z(statements))


def _ratio(moments: Numbers, z: float) -> Estimate | None:
    """A win rate from the five moments that `RoleTally` keeps; None if nothing was counted."""
    count, total, count_squares, total_squares, products = map(int, moments)
    if not count:
        return None
    games = count**2 // count_squares  # fewer, if some held the role several times over
    sums = Sums(games, count, total, count_squares, total_squares, products, 0, WHOLE_WIN)
    found = average(sums, (0, WHOLE_WIN), z)
    return Estimate(found.mean / WHOLE_WIN, found.low / WHOLE_WIN, found.high / WHOLE_WIN)
