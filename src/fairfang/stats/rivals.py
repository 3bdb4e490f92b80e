"""Win rates that are compared with each other: those of seats, of sides, or of factions."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import permutations
from typing import Self

import numpy as np

from fairfang_kernels.model.parties import WHOLE_WIN, who_won, win_shares
from fairfang_kernels.primitives.records import Numbers

from ..results.base import Estimate, Verdict, critical
from .intervals import Bounds, Critical, extreme, gap_among, score
from .training_luck import over_learners

MANY_WINNERS = 1.5  # in a won game, on average
Pair = tuple[int, int]  # one rate's place, and that of the rate to take from it


def has_many_winners(whole_wins: float, split_wins: float) -> bool:
    """Whether sharing a win is the usual way to win, and no tie. Gaps then count each win whole.

    The arguments are the total of all rivals' wins, counted each way.
    """
    return bool(whole_wins >= MANY_WINNERS * split_wins > 0)


class Rivals(ABC):
    """The win rates of those who compete in one cell. Each rival goes by its place, from 0.

    Each interval is wide enough for `comparisons` like it to all hold at once.
    """

    def __init__(
        self, rates: Numbers, covariance: Numbers, games: float, doubt: float, z: Critical
    ) -> None:
        """`rates` has four rows: split wins here and in the baseline, and then whole wins likewise.

        `covariance` is that of the rates in one game, row after row. `doubt` is the most that the
        unfinished games could add to one rate.
        """
        self.games, self.doubt, self.z = games, doubt, z
        self.count = count = rates.shape[1]
        totals = rates.sum(axis=1)
        self.has_many_winners = has_many_winners(totals[2], totals[0])
        self._rates: list[float] = rates.ravel().tolist()
        self._covariance: list[list[float]] = covariance.tolist()

        def pairs_in(row: int) -> list[Pair]:
            first = count * (row + 2 * has_many_winners(totals[row + 2], totals[row]))
            return list(permutations(range(first, first + count), 2)) or [(first, first)]

        self._pairs, self._baseline_pairs = pairs_in(0), pairs_in(1)
        self.learners: Sequence[Self] = ()  # the same, over each learner's own games
        self._is_learned = False, False  # whether `learned` plays here, and in the baseline
        self._leads = cache(self._all_leads)  # a report asks for them many times

    def allow_for(self, learners: Sequence[Self], here: bool, in_baseline: bool) -> None:
        """Have intervals allow for how these learners differ, where `learned` plays."""
        self.learners, self._is_learned = learners, (here, in_baseline)

    @abstractmethod
    def rate(self, place: int, comparisons: int = 1) -> Estimate | None:
        """One rival's win rate; None if it never played."""

    def rate_change(self, place: int, comparisons: int = 1) -> Estimate | None:
        """One rival's win rate, less its rate in the same games of the baseline."""
        return self._lead((place, self.count + place), self.z(comparisons))

    def whole_rate(self, place: int) -> Estimate:
        """How often one rival wins, alone or not."""
        return self._rate(2 * self.count + place, self.z(1))

    def gap(self, comparisons: int = 1) -> Estimate:
        """The best win rate less the worst: the largest lead of one rival over another."""
        return gap_among(self._leads(comparisons))

    def gap_change(self, comparisons: int = 1) -> Estimate:
        """The gap, less the gap in the same games of the baseline.

        It is at most the true top lead here less any lead there. So each lead is set against the
        same pair's, and against the top one seen there, with half of the risk each. The lower end
        is the mirror of that.
        """
        ours, theirs = self._pairs, self._baseline_pairs
        our_top, their_top = (max(pairs, key=self._mean) for pairs in (ours, theirs))
        z, z_picked = self.z(2 * comparisons), self.z(2 * len(ours) * comparisons)
        lows, highs = [], []
        for here, there in zip(ours, theirs, strict=True):
            same_pair = self._lead_change(here, there, z)
            lows.append(max(same_pair.low, self._lead_change(our_top, there, z_picked).low))
            highs.append(min(same_pair.high, self._lead_change(here, their_top, z_picked).high))
        mean = self._mean(our_top) - self._mean(their_top)
        return Estimate(mean, max(min(lows), -1.0), min(max(highs), 1.0))

    def verdict(self, tolerance: float) -> Verdict:
        """Whether the gap is within the tolerance, whoever would have won unfinished games."""

        def gap_with(gain: float) -> Estimate:
            return extreme(max, self._all_leads(1, gain) if gain else self._leads(1))

        if gap_with(self.doubt).high < tolerance:
            return "fair"
        return "unfair" if gap_with(-self.doubt).low > tolerance else "undecided"

    def leader(self) -> int | None:
        """The rival that is clearly ahead of every other, if one is."""
        return self._apart_from_all(0)

    def straggler(self) -> int | None:
        """The rival that is clearly behind every other, if one is."""
        return self._apart_from_all(1)

    def _apart_from_all(self, end: int) -> int | None:
        """The rival that is at this end of its pair in a clear lead, with each of the others."""
        leads = zip(self._pairs, self._leads(1), strict=True)
        clear = Counter(pair[end] % self.count for pair, lead in leads if lead.low > 0)
        return next((place for place, times in clear.items() if times == self.count - 1), None)

    def _all_leads(self, comparisons: int, gain: float = 0) -> list[Estimate]:
        z = self.z(max(len(self._pairs) // 2, 1) * comparisons)
        return [self._lead(pair, z, gain) for pair in self._pairs]

    def _rate(self, place: int, z: float) -> Estimate:
        found = score(self._rates[place], self._covariance[place][place], self.games, (0, 1), z)
        return self._widened(found, lambda own: own._rates[place], [place], z, (0, 1))

    def _lead(self, pair: Pair, z: float, gain: float = 0) -> Estimate:
        """One rate less another, with a share of the games, `gain`, given to one or the other."""
        mean = self._mean(pair)
        variance = self._together(pair, pair) + abs(gain) - gain * (2 * mean + gain)
        found = score(mean + gain, variance, self.games, (-1, 1), z)
        return self._widened(found, lambda own: own._mean(pair), pair, z, (-1, 1))

    def _lead_change(self, here: Pair, there: Pair, z: float) -> Estimate:
        apart = self._together(here, here) + self._together(there, there)
        variance = apart - 2 * self._together(here, there)

        def change(rivals: Self) -> float:
            return rivals._mean(here) - rivals._mean(there)

        found = score(change(self), variance, self.games, (-2, 2), z)
        return self._widened(found, change, here + there, z, (-2, 2))

    def _widened(
        self,
        found: Estimate,
        value: Callable[[Self], float],
        places: Sequence[int],
        z: float,
        bounds: Bounds,
    ) -> Estimate:
        """An interval that allows for training, if `learned` is behind any of these rates."""
        if self.learners and any(self._is_learned[place // self.count % 2] for place in places):
            return over_learners(found, map(value, self.learners), z, bounds)
        return found

    def _mean(self, pair: Pair) -> float:
        return self._rates[pair[0]] - self._rates[pair[1]]

    def _together(self, one: Pair, other: Pair) -> float:
        """The covariance of two leads."""
        ahead, behind = self._covariance[one[0]], self._covariance[one[1]]
        return (ahead[other[0]] - ahead[other[1]]) - (behind[other[0]] - behind[other[1]])


class Wins(Rivals):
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

        Unless a win `is_split`, these are partners, whose gap means nothing.
        """
        kinds = sorted(outcomes)
        times, games = np.array([outcomes[kind] for kind in kinds]), outcomes.total()
        winners = np.array(kinds).T
        counted = win_shares(winners, count, is_split) / WHOLE_WIN, who_won(winners, count)
        # A row for each rate, and a column for each kind of game
        wins = np.concatenate(counted).swapaxes(1, 2).reshape(4 * count, -1)
        rates = (wins * times).sum(axis=1) / games
        errors = wins - rates[:, None]
        covariance = errors * times @ errors.T / games
        super().__init__(rates.reshape(4, count), covariance, games, unfinished / games, z)

    def rate(self, place: int, comparisons: int = 1) -> Estimate:
        """The win rate of one seat or side."""
        return self._rate(place, self.z(comparisons))
