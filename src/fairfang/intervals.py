"""Intervals, from tallies. docs/statistics.md gives the reasoning."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate, permutations
from statistics import NormalDist

import numpy as np

from .result import Estimate, Verdict
from .tally import Numbers, Sums

RISK = 0.05

Bounds = tuple[float, float]


@cache
def critical(statements: int = 1) -> float:
    """The z at which this many two-sided intervals all hold, 95 times in 100 (Bonferroni)."""
    return -NormalDist().inv_cdf(RISK / 2 / statements)


def score(mean: float, variance: float, games: int, bounds: Bounds, z: float) -> Estimate:
    """Wilson's interval, for any figure between two bounds.

    To test a higher mean, it moves just enough of the games to the upper bound to give that mean,
    and uses the variance that results; likewise for a lower one. On yes-or-no data that is exactly
    Wilson's interval, and it keeps its width when every game came out the same.
    """
    spread = max(variance, 0)

    def reach(room: float) -> float:
        if room <= 0:
            return 0
        a, b = games + z * z, z * z * (room - spread / room)
        return min((b + math.sqrt(b * b + 4 * a * z * z * spread)) / (2 * a), room)

    return Estimate(mean, mean - reach(mean - bounds[0]), mean + reach(bounds[1] - mean))


def rate(count: int, games: int, comparisons: int = 1) -> Estimate:
    mean = count / games
    return score(mean, mean * (1 - mean), games, (0, 1), critical(comparisons))


def likely_bounds(sums: Sums) -> Bounds:
    """For a figure with no natural bounds: what was seen, with more room when games are few."""
    margin = max(1, 4 * max(-sums.least, sums.most) / sums.games)
    return max(sums.least - margin, 0 if sums.least >= 0 else -math.inf), sums.most + margin


def average(sums: Sums, bounds: Bounds, comparisons: int = 1) -> Estimate:
    """A total over a count. One game is one observation, however many seats it adds."""
    count, total = sums.count, sums.total
    # The sum of (game's total - mean * game's count)**2, times count**2 to keep it whole.
    residuals = (
        sums.total_squares * count**2
        - 2 * sums.products * total * count
        + sums.count_squares * total**2
    )
    mean, variance = total / count, residuals * sums.games / count**4
    return score(mean, variance, sums.games, bounds, critical(comparisons))


def percentile(lengths: Counter[int], percent: int, cap: int) -> Estimate:
    """Between the two games whose ranks enclose it; `cap` stands in when games are too few."""
    values = sorted(lengths)
    ranks = list(accumulate(lengths[value] for value in values))
    games, share = ranks[-1], percent / 100
    spread = critical() * math.sqrt(games * share * (1 - share)) + 0.5

    def at(rank: int) -> float:
        return float(0 if rank < 1 else cap if rank > games else values[bisect_left(ranks, rank)])

    low, high = math.floor(games * share - spread), math.ceil(games * share + spread) + 1
    return Estimate(at(-(-games * percent // 100)), at(low), at(high))


class Wins:
    """Each seat's share of each outcome, in a cell and in the same games of its baseline."""

    def __init__(self, outcomes: Counter[tuple[int, int]], players: int) -> None:
        kinds = sorted(outcomes)
        self.counts = np.array([outcomes[kind] for kind in kinds])
        self.games = int(self.counts.sum())
        won = np.array(kinds).T[:, None, :] >> np.arange(players)[:, None] & 1
        self.own, self.baseline = won / np.maximum(won.sum(axis=1, keepdims=True), 1)
        self.pairs = list(permutations(range(players), 2))
        ahead, behind = [pair[0] for pair in self.pairs], [pair[1] for pair in self.pairs]
        self.leads = self.own[ahead] - self.own[behind]
        self.baseline_leads = self.baseline[ahead] - self.baseline[behind]

    def rates(self) -> list[Estimate]:
        return self._scores(self.own, (0, 1), 1)

    def rate_changes(self, comparisons: int = 1) -> list[Estimate]:
        return self._scores(self.own - self.baseline, (-1, 1), comparisons)

    def gap(self) -> Estimate:
        """The largest lead of one seat over another, from intervals that hold for all pairs."""
        largest = _extreme(max, self._lead_scores)
        return replace(largest, low=max(largest.low, 0.0))

    def gap_change(self, comparisons: int = 1) -> Estimate:
        """The largest lead here minus the largest there: a max over pairs of a min over pairs.

        Each end rests on one row or column of that table, so only those count as statements.
        """
        statements = len(self.pairs) * comparisons
        rows = [self._scores(own - self.baseline_leads, (-2, 2), statements) for own in self.leads]
        change = _extreme(max, [_extreme(min, row) for row in rows])
        return Estimate(change.mean, max(change.low, -1.0), min(change.high, 1.0))

    def verdict(self, tolerance: float, unfinished: int) -> Verdict:
        """It must stand whoever would have won the unfinished games."""
        share, z = unfinished / self.games, critical(len(self.pairs) // 2)
        moments = list(zip(self._means(self.leads), self._means(self.leads**2), strict=True))

        def leads(gain: float) -> Estimate:
            shifted = [(mean + gain, square + share) for mean, square in moments]
            return _extreme(max, [score(m, s - m * m, self.games, (-1, 1), z) for m, s in shifted])

        if leads(share).high < tolerance:
            return "fair"
        if leads(-share).low > tolerance:
            return "unfair"
        return "undecided"

    def best_seat(self) -> int | None:
        """The seat that is clearly ahead of every other, if one is."""
        leads = zip(self.pairs, self._lead_scores, strict=True)
        ahead = Counter(seat for (seat, _), lead in leads if lead.low > 0)
        return next((seat for seat, n in ahead.items() if n == len(self.own) - 1), None)

    @cached_property
    def _lead_scores(self) -> list[Estimate]:
        return self._scores(self.leads, (-1, 1), len(self.pairs) // 2)

    def _means(self, values: Numbers) -> list[float]:
        """Of each row of `values`, which has a column for each outcome."""
        means: list[float] = ((values * self.counts).sum(axis=1) / self.games).tolist()
        return means

    def _scores(self, values: Numbers, bounds: Bounds, statements: int) -> list[Estimate]:
        moments = zip(self._means(values), self._means(values**2), strict=True)
        z = critical(statements)
        return [score(mean, square - mean**2, self.games, bounds, z) for mean, square in moments]


def _extreme(pick: Callable[[list[float]], float], among: list[Estimate]) -> Estimate:
    means, lows, highs = [e.mean for e in among], [e.low for e in among], [e.high for e in among]
    return Estimate(pick(means), pick(lows), pick(highs))
