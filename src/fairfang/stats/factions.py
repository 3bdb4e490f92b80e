"""Intervals on how factions fare, from games that seat each one everywhere equally often."""

from collections.abc import Callable

import numpy as np

from fairfang_kernels.model.parties import WHOLE_WIN
from fairfang_kernels.primitives.records import Numbers

from ..results.base import Estimate, Verdict
from .intervals import Critical, average
from .rivals import Rivals
from .tally import RoleTally, Sums
from .training_luck import widened


class FactionWins(Rivals):
    """The `Rivals` that change seats from game to game: the factions.

    Roles go by their place in the game's list. One that never played has no figures.
    """

    def __init__(self, tally: RoleTally, unfinished_seats: int, z: Critical) -> None:
        """`unfinished_seats` is the most seats that one faction could hold in unfinished games."""
        self.tally, roles = tally, len(tally.by_seat[0])
        totals, counts = np.split(tally.sums.astype(float), [4 * roles])
        products, played = tally.products.astype(float), counts > 0
        self.all_played = bool(played.all())
        # Fewer than its seats, if some games held a role several times over
        games = min(counts[played] ** 2 / products.diagonal()[4 * roles :][played])
        counts = np.tile(np.maximum(counts, 1), 4)
        # A rate is a total over a count, so its error is that of (total - rate * count) / count,
        # game by game.
        rates = totals / counts / WHOLE_WIN
        slopes = np.vstack([np.eye(4 * roles) / WHOLE_WIN, -np.tile(np.eye(roles), 4) * rates])
        covariance = slopes.T @ products @ slopes / np.outer(counts, counts) * games
        doubt = min(unfinished_seats / counts.min(), 1.0)
        super().__init__(rates.reshape(4, roles), covariance, float(games), float(doubt), z)

    def rate(self, role: int, comparisons: int = 1) -> Estimate | None:
        """A faction's win rate over all seats and opponents; None if it never played."""
        total, count = role, 4 * self.count + role  # their places in the tally's sums

        def moments(tally: RoleTally) -> Numbers:
            sums, products = tally.sums, tally.products
            squares = products[count, count], products[total, total], products[total, count]
            return np.array([sums[count], sums[total], *squares], object)

        return self._measure(moments, self.z(comparisons))

    def in_seat(self, role: int, seat: int) -> Estimate | None:
        """A faction's win rate in one seat, from 0; None if it never sat there."""
        return self._measure(lambda tally: tally.by_seat[:, role, seat], self.z(1))

    def against(self, role: int, opponent: int) -> Estimate | None:
        """A faction's win rate with another at the table; None for itself, or if they never met."""
        if role == opponent:
            return None
        return self._measure(lambda tally: tally.matchups[:, role, opponent], self.z(1))

    def _measure(self, moments: Callable[[RoleTally], Numbers], z: float) -> Estimate | None:
        """The win rate whose `moments` are picked from a tally."""
        each = (_ratio(moments(own.tally), 0) for own in self.learners if self._is_learned[0])
        return widened(_ratio(moments(self.tally), z), each, z, (0, 1))

    def rate_change(self, role: int, comparisons: int = 1) -> Estimate | None:
        """A faction's win rate, less its rate in the same games of the baseline."""
        return self.rate(role) and super().rate_change(role, comparisons)

    def gap(self, comparisons: int = 1) -> Estimate:
        """The best faction's win rate less the worst's; from 0 to 1 until all have played."""
        return super().gap(comparisons) if self.all_played else Estimate(0.0, 0.0, 1.0)

    def gap_change(self, comparisons: int = 1) -> Estimate:
        """The gap less the baseline's; from -1 to 1 until all have played."""
        return super().gap_change(comparisons) if self.all_played else Estimate(0.0, -1.0, 1.0)

    def verdict(self, tolerance: float) -> Verdict:
        """Whether the gap is within the tolerance; undecided until all have played."""
        return super().verdict(tolerance) if self.all_played else "undecided"

    def _apart_from_all(self, end: int) -> int | None:
        return super()._apart_from_all(end) if self.all_played else None


def _ratio(moments: Numbers, z: float) -> Estimate | None:
    """A win rate from the five moments that `RoleTally` keeps; None if nothing was counted."""
    count, total, count_squares, total_squares, products = map(int, moments)
    if not count:
        return None
    games = count**2 // count_squares  # fewer, if some held the role several times over
    sums = Sums(games, count, total, count_squares, total_squares, products, 0, WHOLE_WIN)
    found = average(sums, (0, WHOLE_WIN), z)
    return Estimate(found.mean / WHOLE_WIN, found.low / WHOLE_WIN, found.high / WHOLE_WIN)
