"""Intervals, from tallies. docs/statistics.md gives the reasoning."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate, permutations
from statistics import NormalDist
from typing import Any

import numpy as np

from fairfang_kernels.primitives.records import Numbers

from ..results.base import Estimate, Verdict
from .tally import Products, Sums

RISK = 0.05

Bounds = tuple[float, float]
Critical = Callable[[int], float]


@cache
def critical(statements: int = 1) -> float:
    """The z at which this many two-sided intervals all hold, 95 times in 100 (Bonferroni)."""
    return -NormalDist().inv_cdf(RISK / 2 / statements)


Z = critical()


def score(mean: float, variance: float, games: float, bounds: Bounds, z: float) -> Estimate:
    """Wilson's interval, for any figure between two bounds.

    To test a higher mean, it moves just enough of the games to the upper bound to give that mean,
    and uses the variance that results; likewise for a lower one. On yes-or-no data that is exactly
    Wilson's interval, and it keeps its width when every game came out the same.
    """
    spread, below, above = max(variance, 0), mean - bounds[0], bounds[1] - mean
    down = min(_root(below, spread, games, z), below) if below > 0 else 0
    up = min(_root(above, spread, games, z), above) if above > 0 else 0
    return Estimate(mean, mean - down, mean + up)


def _score_table(means: Numbers, variances: Numbers, games: int, bounds: Bounds, z: float) -> Any:
    """`score` for many figures at once: their means, lows and highs."""
    rooms = np.array([means - bounds[0], bounds[1] - means])
    roots = _root(np.where(rooms > 0, rooms, 1), np.maximum(variances, 0), games, z, np.sqrt)
    down, up = np.minimum(roots, np.maximum(rooms, 0))
    return np.array([means, means - down, means + up])


def _root(room: Any, spread: Any, games: float, z: float, sqrt: Any = math.sqrt) -> Any:
    a, b = games + z * z, z * z * (room - spread / room)
    return (b + sqrt(b * b + 4 * a * z * z * spread)) / (2 * a)


def rate(count: int, games: int, z: float = Z) -> Estimate:
    mean = count / games
    return score(mean, mean * (1 - mean), games, (0, 1), z)


def rate_change(gained: int, lost: int, games: int, z: float = Z) -> Estimate:
    """From the games in which it happened only here, and only in the baseline."""
    mean = (gained - lost) / games
    return score(mean, (gained + lost) / games - mean**2, games, (-1, 1), z)


def likely_bounds(sums: Sums) -> Bounds:
    """For a figure with no natural bounds: what was seen, with more room when games are few."""
    margin = max(1, 4 * max(-sums.least, sums.most) / sums.games)
    return max(sums.least - margin, 0 if sums.least >= 0 else -math.inf), sums.most + margin


def average(sums: Sums, bounds: Bounds, z: float = Z) -> Estimate:
    """A total over a count. One game is one observation, however many seats it adds."""
    variance = _residuals(sums) * sums.games / sums.count**4
    return score(sums.total / sums.count, variance, sums.games, bounds, z)


def average_change(
    own: Sums, base: Sums, products: Products, bounds: Bounds, z: float = Z
) -> Estimate:
    """One average less another, over the same games."""
    together = (
        products.totals * own.count * base.count
        - products.total_by_count * own.count * base.total
        - products.count_by_total * own.total * base.count
        + products.counts * own.total * base.total
    )
    apart = _residuals(own) * base.count**4 + _residuals(base) * own.count**4
    both, games = own.count * base.count, min(own.games, base.games)
    mean = (own.total * base.count - base.total * own.count) / both
    variance = (apart - 2 * together * both**2) * games / both**4
    return score(mean, variance, games, bounds, z)


def _residuals(sums: Sums) -> int:
    """The sum of (game's total - mean * game's count)**2, times count**2 to keep it whole."""
    return (
        sums.total_squares * sums.count**2
        - 2 * sums.products * sums.total * sums.count
        + sums.count_squares * sums.total**2
    )


def percentile(seen: Counter[int], percent: int, bounds: Bounds, z: float = Z) -> Estimate:
    """Between the two games whose ranks enclose it; `bounds` stand in when games are too few."""
    values = sorted(seen)
    ranks = list(accumulate(map(seen.__getitem__, values)))
    games, share = ranks[-1], percent / 100
    spread = z * math.sqrt(games * share * (1 - share)) + 0.5

    def at(rank: int) -> float:
        return float(values[bisect_left(ranks, rank)] if 1 <= rank <= games else bounds[rank > 0])

    low, high = math.floor(games * share - spread), math.ceil(games * share + spread) + 1
    return Estimate(at(-(-games * percent // 100)), at(low), at(high))


class Wins:
    """Each seat's share of each outcome, in a cell and in the same games of its baseline."""

    def __init__(
        self,
        outcomes: Counter[tuple[int, int]],
        players: int,
        rivals: bool = True,
        z: Critical = critical,
    ) -> None:
        self.z, kinds = z, sorted(outcomes)
        self.counts = np.array([outcomes[kind] for kind in kinds])
        self.games = int(self.counts.sum())
        won = np.array(kinds).T[:, None, :] >> np.arange(players)[:, None] & 1
        self.own, self.baseline = won / np.maximum(won.sum(axis=1, keepdims=True) * rivals, 1)
        self.pairs = list(permutations(range(players * rivals), 2))
        ahead, behind = [pair[0] for pair in self.pairs], [pair[1] for pair in self.pairs]
        self.leads = self.own[ahead] - self.own[behind]
        self.baseline_leads = self.baseline[ahead] - self.baseline[behind]
        self._known: dict[object, list[Estimate]] = {}  # a report asks for each many times

    def rates(self, comparisons: int = 1) -> list[Estimate]:
        return self._scores("rates", self.own, (0, 1), comparisons)

    def rate_changes(self, comparisons: int = 1) -> list[Estimate]:
        return self._scores("changes", self.own - self.baseline, (-1, 1), comparisons)

    def gap(self, comparisons: int = 1) -> Estimate:
        return gap_among(self._lead_scores(comparisons))

    def gap_change(self, comparisons: int = 1) -> Estimate:
        """The largest lead here minus the largest there: a max over pairs of a min over pairs.

        Each end rests on one row or column of that table, so only those count as statements.
        """
        z = self.z(len(self.pairs) * comparisons)
        table = _score_table(*self._lead_changes, self.games, (-2, 2), z)
        mean, low, high = table.min(axis=2).max(axis=1).tolist()
        return Estimate(mean, max(low, -1.0), min(high, 1.0))

    @cached_property
    def _lead_changes(self) -> tuple[Numbers, Numbers]:
        """The mean and variance of each lead here, less each lead there."""
        rows = (own - self.baseline_leads for own in self.leads)  # all at once could be very large
        moments = np.array([(self._means(row), self._means(row**2)) for row in rows])
        return moments[:, 0], moments[:, 1] - moments[:, 0] ** 2

    def verdict(self, tolerance: float, unfinished: int) -> Verdict:
        """It must stand whoever would have won the unfinished games."""
        share, z = unfinished / self.games, self.z(len(self.pairs) // 2)
        moments = list(zip(self._means(self.leads), self._means(self.leads**2), strict=True))

        def leads(gain: float) -> Estimate:
            shifted = [(mean + gain, square + share) for mean, square in moments]
            return extreme(max, [score(m, s - m * m, self.games, (-1, 1), z) for m, s in shifted])

        if leads(share).high < tolerance:
            return "fair"
        if leads(-share).low > tolerance:
            return "unfair"
        return "undecided"

    def best_seat(self) -> int | None:
        """The seat that is clearly ahead of every other, if one is."""
        leads = zip(self.pairs, self._lead_scores(1), strict=True)
        ahead = Counter(seat for (seat, _), lead in leads if lead.low > 0)
        return next((seat for seat, n in ahead.items() if n == len(self.own) - 1), None)

    def _lead_scores(self, comparisons: int) -> list[Estimate]:
        return self._scores("leads", self.leads, (-1, 1), len(self.pairs) // 2 * comparisons)

    def _means(self, values: Numbers) -> list[float]:
        """Of each row of `values`, which has a column for each outcome."""
        means: list[float] = ((values * self.counts).sum(axis=1) / self.games).tolist()
        return means

    def _scores(
        self, name: str, values: Numbers, bounds: Bounds, statements: int
    ) -> list[Estimate]:
        if (key := (name, statements)) not in self._known:
            moments = zip(self._means(values), self._means(values**2), strict=True)
            z = self.z(statements)
            self._known[key] = [score(m, s - m**2, self.games, bounds, z) for m, s in moments]
        return self._known[key]


def gap_among(leads: list[Estimate]) -> Estimate:
    """The largest lead of one seat over another, from intervals that hold for all pairs."""
    largest = extreme(max, leads)
    return replace(largest, low=max(largest.low, 0.0))


def margin(estimates: Iterable[Estimate]) -> float:
    """How far the widest of the intervals reaches from its mean."""
    return max(max(each.high - each.mean, each.mean - each.low) for each in estimates)


def extreme(pick: Callable[[list[float]], float], among: list[Estimate]) -> Estimate:
    """Of figures whose intervals all hold at once."""
    means, lows, highs = [e.mean for e in among], [e.low for e in among], [e.high for e in among]
    return Estimate(pick(means), pick(lows), pick(highs))
