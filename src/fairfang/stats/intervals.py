"""Intervals, from tallies. docs/statistics.md gives the reasoning."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np

from fairfang_kernels.primitives.records import Numbers

from ..results.base import Estimate, Z
from .tally import Products, Sums

Bounds = tuple[float, float]
Critical = Callable[[int], float]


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


def score_table(means: Numbers, variances: Numbers, games: int, bounds: Bounds, z: float) -> Any:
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


def likely_bounds(least: float, most: float, games: int) -> Bounds:
    """Bounds for a figure with no natural ones: what was seen, with more room if games are few."""
    margin = max(1, 4 * max(-least, most) / games)
    return max(least - margin, 0 if least >= 0 else -math.inf), most + margin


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
