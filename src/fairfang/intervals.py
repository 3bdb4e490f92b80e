"""Intervals, from tallies. docs/statistics.md gives the reasoning."""

import math
from bisect import bisect_left
from collections import Counter
from itertools import accumulate, permutations
from statistics import NormalDist
from typing import Any

import numpy as np

from .result import Estimate, Verdict
from .tally import Numbers, Sums

RISK = 0.05


def critical(statements: int = 1) -> float:
    """The z at which this many two-sided intervals all hold, 95 times in 100 (Bonferroni)."""
    return -NormalDist().inv_cdf(RISK / 2 / statements)


def score(mean: Any, variance: Any, games: int, least: float, most: float, z: float) -> Any:
    """Wilson's interval, for any figure between two bounds. Works on arrays too.

    To test a higher mean, it moves just enough of the games to the upper bound to give that mean,
    and uses the variance that results; likewise for a lower one. On yes-or-no data that is exactly
    Wilson's interval, and it keeps its width when every game came out the same.
    """

    def reach(room: Any) -> Any:
        spread = np.maximum(variance, 0)
        a, b = games + z * z, z * z * (room - spread / np.maximum(room, 1e-12))
        root = np.sqrt(b * b + 4 * a * z * z * spread)
        return np.where(room > 0, np.minimum((b + root) / (2 * a), room), 0)

    return mean - reach(mean - least), mean + reach(most - mean)


def estimate(mean: Any, low: Any, high: Any) -> Estimate:
    return Estimate(mean=float(mean), low=float(low), high=float(high))


def rate(count: int, games: int, comparisons: int = 1) -> Estimate:
    mean = count / games
    return estimate(mean, *score(mean, mean * (1 - mean), games, 0, 1, critical(comparisons)))


def likely_bounds(sums: Sums) -> tuple[float, float]:
    """For a figure with no natural bounds: what was seen, with more room when games are few."""
    margin = max(1, 4 * max(-sums.least, sums.most) / sums.games)
    return max(sums.least - margin, 0 if sums.least >= 0 else -math.inf), sums.most + margin


def average(sums: Sums, bounds: tuple[float, float], comparisons: int = 1) -> Estimate:
    """A total over a count. One game is one observation, however many seats it adds."""
    count, total = sums.count, sums.total
    # The sum of (game's total - mean * game's count)**2, times count**2 to keep it whole.
    residuals = (
        sums.total_squares * count**2
        - 2 * sums.products * total * count
        + sums.count_squares * total**2
    )
    mean, variance = total / count, residuals * sums.games / count**4
    return estimate(mean, *score(mean, variance, sums.games, *bounds, critical(comparisons)))


def percentile(lengths: Counter[int], percent: int, cap: int) -> Estimate:
    """Between the two games whose ranks enclose it; `cap` stands in when games are too few."""
    values = sorted(lengths)
    ranks = list(accumulate(lengths[value] for value in values))
    games, share = ranks[-1], percent / 100
    spread = critical() * math.sqrt(games * share * (1 - share)) + 0.5

    def at(rank: int) -> int:
        return 0 if rank < 1 else cap if rank > games else values[bisect_left(ranks, rank)]

    low, high = math.floor(games * share - spread), math.ceil(games * share + spread) + 1
    return estimate(at(-(-games * percent // 100)), at(low), at(high))


class Wins:
    """Each seat's share of each outcome, in a cell and in the same games of its baseline."""

    def __init__(self, outcomes: Counter[tuple[int, int]], players: int) -> None:
        kinds = sorted(outcomes)
        self.counts = np.array([outcomes[kind] for kind in kinds])
        self.games = int(self.counts.sum())
        won = np.array(kinds).T[:, None, :] >> np.arange(players)[:, None] & 1
        self.own, self.baseline = won / np.maximum(won.sum(axis=1, keepdims=True), 1)
        self.pairs = list(permutations(range(players), 2))

    def rates(self) -> list[Estimate]:
        return list(map(estimate, *self._score(self.own, 0, 1, 1)))

    def rate_changes(self, comparisons: int = 1) -> list[Estimate]:
        return list(map(estimate, *self._score(self.own - self.baseline, -1, 1, comparisons)))

    def gap(self) -> Estimate:
        """The largest lead of one seat over another, from intervals that hold for all pairs."""
        mean, low, high = self._score(self._leads(self.own), -1, 1, len(self.pairs) // 2)
        return estimate(mean.max(), max(low.max(), 0), high.max())

    def gap_change(self, comparisons: int = 1) -> Estimate:
        """The largest lead here minus the largest there: a max over pairs of a min over pairs.

        Each end rests on one row or column of that table, so only those count as statements.
        """
        here, there = self._leads(self.own), self._leads(self.baseline)
        rows = [self._score(lead - there, -2, 2, len(self.pairs) * comparisons) for lead in here]
        _, low, high = np.array(rows).min(axis=2).max(axis=0)
        change = self._mean(here).max() - self._mean(there).max()
        return estimate(change, max(low, -1), min(high, 1))

    def verdict(self, tolerance: float, unfinished: int) -> Verdict:
        """It must stand whoever would have won the unfinished games."""
        leads, share = self._leads(self.own), unfinished / self.games
        means, squares = self._mean(leads), self._mean(leads**2) + share
        z = critical(len(self.pairs) // 2)
        least, most = means - share, means + share
        if score(most, squares - most**2, self.games, -1, 1, z)[1].max() < tolerance:
            return "fair"
        if score(least, squares - least**2, self.games, -1, 1, z)[0].max() > tolerance:
            return "unfair"
        return "undecided"

    def best_seat(self) -> int | None:
        """The seat that is clearly ahead of every other, if one is."""
        _, low, _ = self._score(self._leads(self.own), -1, 1, len(self.pairs) // 2)
        ahead = Counter(seat for (seat, _), lead in zip(self.pairs, low, strict=True) if lead > 0)
        return next((seat for seat, n in ahead.items() if n == len(self.own) - 1), None)

    def _leads(self, shares: Numbers) -> Numbers:
        return np.array([shares[ahead] - shares[behind] for ahead, behind in self.pairs])

    def _mean(self, values: Numbers) -> Any:
        return (values * self.counts).sum(axis=-1) / self.games

    def _score(self, values: Numbers, least: float, most: float, statements: int) -> Any:
        mean = self._mean(values)
        variance = self._mean((values - mean[:, None]) ** 2)
        return mean, *score(mean, variance, self.games, least, most, critical(statements))
