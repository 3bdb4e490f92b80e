"""Win rates that are compared with each other: those of seats, of sides, or of factions."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import permutations
from typing import Protocol

import numpy as np

from fairfang_kernels.model.parties import WHOLE_WIN, win_shares
from fairfang_kernels.primitives.records import Numbers

from ..results.base import Estimate, Verdict, critical
from .intervals import Bounds, Critical, extreme, gap_among, score, score_table


class Rivals(Protocol):
    """The win rates of those who compete in one cell. Each rival goes by its place, from 0.

    Each interval is wide enough for `comparisons` like it to all hold at once.
    """

    @property
    def doubt(self) -> float:
        """The most that the unfinished games could add to one win rate."""

    def rate(self, place: int, comparisons: int = 1) -> Estimate | None:
        """One rival's win rate; None if it never played."""

    def rate_change(self, place: int, comparisons: int = 1) -> Estimate | None:
        """One rival's win rate, less its rate in the same games of the baseline."""

    def gap(self, comparisons: int = 1) -> Estimate:
        """The best win rate, less the worst."""

    def gap_change(self, comparisons: int = 1) -> Estimate:
        """The gap, less the gap in the same games of the baseline."""

    def verdict(self, tolerance: float) -> Verdict:
        """Whether the gap is within the tolerance, whoever would have won unfinished games."""

    def leader(self) -> int | None:
        """The rival that is clearly ahead of every other, if one is."""


def ahead_of_all(leads: Mapping[tuple[int, int], Estimate], rivals: int) -> int | None:
    """The rival whose lead over each other is clear, if any. `leads` has every ordered pair."""
    clear = Counter(one for (one, _), lead in leads.items() if lead.low > 0)
    return next((one for one, count in clear.items() if count == rivals - 1), None)


class Wins:
    """The `Rivals` that are in every game: seats, or sides."""

    def __init__(
        self,
        outcomes: Counter[tuple[int, int]],
        count: int,
        is_split: bool = True,
        z: Critical = critical,
        unfinished: int = 0,
    ) -> None:
        """`outcomes` counts games by their winners' bits, here and in the baseline.

        Unless a win `is_split`, these are partners, who have win rates but no gap.
        """
        self.z = z
        kinds = sorted(outcomes)
        self.counts = np.array([outcomes[kind] for kind in kinds])
        self.games = int(self.counts.sum())
        self.doubt = unfinished / self.games
        shares = win_shares(np.array(kinds).T, count, is_split) / WHOLE_WIN
        # Both have a row for each rival, and a column for each kind of game.
        self.shares, self.baseline_shares = np.ascontiguousarray(shares.swapaxes(1, 2))
        self.pairs = list(permutations(range(count), 2)) if is_split else []
        ahead, behind = [pair[0] for pair in self.pairs], [pair[1] for pair in self.pairs]
        self.leads = self.shares[ahead] - self.shares[behind]
        self.baseline_leads = self.baseline_shares[ahead] - self.baseline_shares[behind]
        self._known: dict[object, list[Estimate]] = {}  # a report asks for each many times

    def rates(self, comparisons: int = 1) -> list[Estimate]:
        """Every win rate, in order."""
        return self._scores("rates", self.shares, (0, 1), comparisons)

    def rate_changes(self, comparisons: int = 1) -> list[Estimate]:
        """Every win rate less the baseline's, in order."""
        return self._scores("changes", self.shares - self.baseline_shares, (-1, 1), comparisons)

    def rate(self, place: int, comparisons: int = 1) -> Estimate:
        """The win rate of one seat or side."""
        return self.rates(comparisons)[place]

    def rate_change(self, place: int, comparisons: int = 1) -> Estimate:
        """The win rate of one seat or side, less the baseline's."""
        return self.rate_changes(comparisons)[place]

    def gap(self, comparisons: int = 1) -> Estimate:
        """The best win rate less the worst: the largest lead of one rival over another."""
        return gap_among(self._lead_scores(comparisons))

    def gap_change(self, comparisons: int = 1) -> Estimate:
        """The gap less the baseline's, allowing for a different pair to lead in each.

        In a table of each lead here less each lead in the baseline, that is a max of mins. Each end
        rests on one row or column, so only those count as statements.
        """
        z = self.z(len(self.pairs) * comparisons)
        table = score_table(*self._lead_changes, self.games, (-2, 2), z)
        mean, low, high = table.min(axis=2).max(axis=1).tolist()
        return Estimate(mean, max(low, -1.0), min(high, 1.0))

    @cached_property
    def _lead_changes(self) -> tuple[Numbers, Numbers]:
        """The mean and variance of each lead here, less each lead in the baseline."""
        # One row at a time, since the whole table could be very large.
        rows = (lead - self.baseline_leads for lead in self.leads)
        moments = np.array([(self._means(row), self._means(row**2)) for row in rows])
        return moments[:, 0], moments[:, 1] - moments[:, 0] ** 2

    def verdict(self, tolerance: float) -> Verdict:
        """Whether the gap is within the tolerance, whoever would have won unfinished games."""
        doubt = self.doubt
        z = self.z(len(self.pairs) // 2)
        moments = list(zip(self._means(self.leads), self._means(self.leads**2), strict=True))

        def leads(gain: float) -> Estimate:
            shifted = [(mean + gain, square + doubt) for mean, square in moments]
            return extreme(max, [score(m, s - m * m, self.games, (-1, 1), z) for m, s in shifted])

        if leads(doubt).high < tolerance:
            return "fair"
        if leads(-doubt).low > tolerance:
            return "unfair"
        return "undecided"

    def leader(self) -> int | None:
        """The seat or side that is clearly ahead of every other, if one is."""
        leads = dict(zip(self.pairs, self._lead_scores(1), strict=True))
        return ahead_of_all(leads, len(self.shares))

    def _lead_scores(self, comparisons: int) -> list[Estimate]:
        return self._scores("leads", self.leads, (-1, 1), len(self.pairs) // 2 * comparisons)

    def _means(self, values: Numbers) -> list[float]:
        """The mean of each row of `values`, which has a column for each kind of game."""
        means: list[float] = ((values * self.counts).sum(axis=1) / self.games).tolist()
        return means

    def _scores(
        self, name: str, values: Numbers, bounds: Bounds, statements: int
    ) -> list[Estimate]:
        """A score interval for each row of `values`, remembered under `name`."""
        if (key := (name, statements)) not in self._known:
            moments = zip(self._means(values), self._means(values**2), strict=True)
            z = self.z(statements)
            self._known[key] = [score(m, s - m**2, self.games, bounds, z) for m, s in moments]
        return self._known[key]
