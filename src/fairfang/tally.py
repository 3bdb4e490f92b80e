"""Games reduced to whole numbers, which add up the same in any order or grouping."""

import math
from collections import Counter
from dataclasses import dataclass
from operator import add
from typing import Any, NamedTuple

from .role_tally import RoleTally


@dataclass(frozen=True)
class Sums:
    """Of a figure whose mean is a total over a count. Each game adds to both."""

    games: int  # those whose count is above zero
    count: int
    total: int
    count_squares: int
    total_squares: int
    products: int
    least: int  # of any one value counted
    most: int

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.games + other.games,
            self.count + other.count,
            self.total + other.total,
            self.count_squares + other.count_squares,
            self.total_squares + other.total_squares,
            self.products + other.products,
            min(self.least, other.least),
            max(self.most, other.most),
        )


@dataclass(frozen=True)
class Products:
    """Each game's total and count, times the same game's in the baseline, summed."""

    totals: int
    counts: int
    total_by_count: int  # the count is the baseline's
    count_by_total: int

    def __add__(self, other: "Products") -> "Products":
        return Products(*map(add, vars(self).values(), vars(other).values()))


class Outcome(NamedTuple):
    winners: int  # one bit for each seat
    ending: int
    tied: bool
    sides: int = 0  # one bit for each that won


@dataclass(frozen=True)
class Tally:
    games: int
    outcomes: Counter[tuple[Outcome, Outcome]]  # here, and in the baseline
    lengths: Counter[int]
    scores: Counter[int]  # each rounded down by `score_step`
    roles: RoleTally | None  # if they change seats
    sums: dict[tuple[str, int | None], Sums]  # by figure, and by seat or None for all
    products: dict[str, Products]  # none in a baseline's own
    # The first game of each kind: finished ones by their length, and UNFINISHED. With its length.
    examples: dict[int, tuple[int, int]]
    cut_short: float = math.inf  # the length of the shortest unfinished game
    shape: Any = None  # the `Readings` of its sample, once all its games are played

    def winners(self, by_side: bool = False) -> Counter[tuple[int, int]]:
        """Here, and in the baseline."""
        winners = Counter[tuple[int, int]]()
        for (own, baseline), games in self.outcomes.items():
            key = (own.sides, baseline.sides) if by_side else (own.winners, baseline.winners)
            winners[key] += games
        return winners

    def then(self, later: "Tally") -> "Tally":
        both = {key: self.sums[key] + later.sums[key] for key in self.sums.keys() & later.sums}
        return Tally(
            self.games + later.games,
            self.outcomes + later.outcomes,
            self.lengths + later.lengths,
            self.scores + later.scores,
            self.roles and later.roles and self.roles + later.roles,
            self.sums | later.sums | both,
            {name: own + later.products[name] for name, own in self.products.items()},
            later.examples | self.examples,
            min(self.cut_short, later.cut_short),
        )
