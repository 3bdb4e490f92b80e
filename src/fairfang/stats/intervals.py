"""Confidence intervals, worked out from tallies. docs/statistics.md gives the reasoning."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate

from ..results.base import Estimate, Z
from .tally import Products, Sums

Bounds = tuple[float, float]  # the least and the most that a value could be
Critical = Callable[[int], float]  # gives the z at which so many intervals all hold at once


def score(mean: float, variance: float, games: float, bounds: Bounds, z: float) -> Estimate:
    """Wilson's score interval, corrected for continuity, for any figure between two bounds.

    To test a higher mean, it moves just enough of the games to the upper bound to give that mean,
    and uses the variance that results; likewise for a lower one. So it keeps its width when every
    game came out the same.
    """
    variance = max(variance, 0)
    down = _reach(mean - bounds[0], variance, games, bounds, z)
    up = _reach(bounds[1] - mean, variance, games, bounds, z)
    return Estimate(mean, mean - down, mean + up)


def _reach(room: float, variance: float, games: float, bounds: Bounds, z: float) -> float:
    """How far an interval reaches towards a bound that is `room` away."""
    # Games come whole, so a mean moves in steps. Half of the largest step is forgiven.
    half_step = (bounds[1] - bounds[0]) / 2 / games if z else 0
    if room <= half_step:
        return max(room, 0)
    # The larger root of: games * (reach - half_step)**2 = z**2 * (the variance after the move)
    a = games + z * z
    b = 2 * games * half_step + z * z * (room - variance / room)
    c = z * z * variance - games * half_step**2
    return min((b + math.sqrt(max(b * b + 4 * a * c, 0))) / (2 * a), room)


def rate(count: int, games: int, z: float = Z) -> Estimate:
    """The share of games in which something happened, with its `score` interval."""
    mean = count / games
    return score(mean, mean * (1 - mean), games, (0, 1), z)


def rate_change(gained: int, lost: int, games: int, z: float = Z) -> Estimate:
    """A rate's change, from the games where it happened only here, and only in the baseline."""
    mean = (gained - lost) / games
    return score(mean, (gained + lost) / games - mean**2, games, (-1, 1), z)


def likely_bounds(least: float, most: float, games: int) -> Bounds:
    """Bounds for a figure with no natural ones: what was seen, with more room if games are few."""
    margin = max(1, 4 * max(-least, most) / games)
    return max(least - margin, 0 if least >= 0 else -math.inf), most + margin


def average(sums: Sums, bounds: Bounds, z: float = Z) -> Estimate:
    """A mean, as a total over a count. One game is one observation, however many seats it adds."""
    variance = _residuals(sums) * sums.games / sums.count**4
    return score(sums.total / sums.count, variance, sums.games, bounds, z)


def average_change(
    here: Sums, base: Sums, products: Products, bounds: Bounds, z: float = Z
) -> Estimate:
    """A variant's average less the baseline's, paired over the same games."""
    together = (
        products.totals * here.count * base.count
        - products.total_by_count * here.count * base.total
        - products.count_by_total * here.total * base.count
        + products.counts * here.total * base.total
    )
    apart = _residuals(here) * base.count**4 + _residuals(base) * here.count**4
    both = here.count * base.count
    games = min(here.games, base.games)
    mean = (here.total * base.count - base.total * here.count) / both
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
    """A percentile of the values seen, with an interval between two ranks that enclose it.

    If games are too few to have such a rank, one of the `bounds` stands in.
    """
    values = sorted(seen)
    ranks = list(accumulate(map(seen.__getitem__, values)))
    games, share = ranks[-1], percent / 100
    spread = z * math.sqrt(games * share * (1 - share)) + 0.5

    def at(rank: int) -> float:
        if rank < 1:
            return float(bounds[0])
        return float(values[bisect_left(ranks, rank)] if rank <= games else bounds[1])

    low, high = math.floor(games * share - spread), math.ceil(games * share + spread) + 1
    return Estimate(at(-(-games * percent // 100)), at(low), at(high))


def gap_among(leads: list[Estimate]) -> Estimate:
    """The largest lead of one seat over another, from intervals that hold for all pairs."""
    largest = extreme(max, leads)
    return replace(largest, low=max(largest.low, 0.0))


def margin(estimates: Iterable[Estimate]) -> float:
    """How far the widest of the intervals reaches from its mean."""
    return max(max(e.high - e.mean, e.mean - e.low) for e in estimates)


def extreme(pick: Callable[[list[float]], float], among: list[Estimate]) -> Estimate:
    """Apply `pick`, such as `max`, to the means, the lows and the highs of some estimates.

    With `max` or `min`, their intervals must all hold at once.
    """
    means, lows, highs = [e.mean for e in among], [e.low for e in among], [e.high for e in among]
    return Estimate(pick(means), pick(lows), pick(highs))
