"""Tallies: exact sums over a cell's games, which are the same however the games were split up."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import add
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from fairfang_kernels.model.parties import TIED, WHOLE_WIN
from fairfang_kernels.play.game_row import UNFINISHED
from fairfang_kernels.primitives.records import Numbers

K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True, eq=False)
class RoleTally:
    """How each faction fared, in a cell where they change seats.

    Each game gives each role a count of seats, and a total of their shares in the win. The five
    moments are the sums of: count, total, count squared, total squared, and total times count.
    """

    # Of each role's total, here and in the baseline; the same with wins counted whole; its count
    sums: Numbers
    products: Numbers  # the sum of the product of each pair of those
    by_seat: Numbers  # [moment, role, seat]
    matchups: Numbers  # [moment, role, opponent]; a game counts once for each such pair of seats

    @classmethod
    def of(
        cls,
        roles: int,
        seat_roles: Numbers,
        shares: Numbers,
        baseline_shares: Numbers,
        times: Numbers,
    ) -> Self:
        """Tally games from each seat's role, and its share of the win here and in the baseline.

        The arrays have a row for each kind of game, which came so many `times`, and a column for
        each seat. The sums are of floats, for speed, and exact since each is under 2**53.
        """
        kinds, players = seat_roles.shape
        weights = times[:, None]

        def by_role(values: Numbers) -> Numbers:
            places = (np.arange(kinds)[:, None] * roles + seat_roles).ravel()
            return np.bincount(places, values.ravel(), kinds * roles).reshape(kinds, roles)

        def by_seat(values: Numbers) -> Numbers:
            places = (seat_roles * players + np.arange(players)).ravel()
            weighted = (values * weights).ravel()
            return np.bincount(places, weighted, roles * players).reshape(roles, players)

        total, count = by_role(shares), by_role(np.ones(seat_roles.shape))
        wholes = [by_role(WHOLE_WIN * (each > 0)) for each in (shares, baseline_shares)]
        every = np.hstack([total, by_role(baseline_shares), *wholes, count])
        seated, won = by_seat(np.ones(seat_roles.shape)), by_seat(shares)
        pairs = [(count, count), (total, count), (count**2, count**2)]
        pairs += [(total**2, count**2), (total * count, count**2)]
        parts = (
            times @ every,
            every.T @ (every * weights),
            np.array([seated, won, seated, by_seat(shares**2), won]),
            np.array([one.T @ (other * weights) for one, other in pairs]),
        )
        return cls(*(part.astype(np.int64).astype(object) for part in parts))

    def __eq__(self, other: object) -> bool:
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))

    def __add__(self, other: Self) -> Self:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*(ours + theirs for ours, theirs in pairs))


@dataclass(slots=True, unsafe_hash=True)  # never changed; to freeze it would slow its making
class Sums:
    """The sums over games that give a figure's mean and its variance.

    The mean is a total over a count, such as bites over seats, and each game adds to both.
    """

    games: int  # those whose count is above zero
    count: int
    total: int
    count_squares: int
    total_squares: int
    products: int  # of each game's total and its count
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


@dataclass(slots=True)
class Products:
    """Each game's total and count, times the same game's in the baseline, summed."""

    totals: int
    counts: int
    total_by_count: int  # the count is the baseline's
    count_by_total: int

    def __add__(self, other: "Products") -> "Products":
        return Products(
            self.totals + other.totals,
            self.counts + other.counts,
            self.total_by_count + other.total_by_count,
            self.count_by_total + other.count_by_total,
        )


class GameOutcome(NamedTuple):
    """How a game came out, as its row has it."""

    result: int  # see `model.parties`
    ending: int  # its place among the game's endings, or UNFINISHED

    @property
    def winning_seats(self) -> int:
        """One bit for each seat that won."""
        return self.result % TIED

    @property
    def is_draw(self) -> bool:
        """Whether the game was drawn."""
        return bool(self.result & TIED)

    @property
    def is_unfinished(self) -> bool:
        """Whether it stopped at `max_turns`, or at a limit of its own."""
        return self.ending == UNFINISHED

    @property
    def is_loss(self) -> bool:
        """Whether the game beat everybody."""
        return not self.result and not self.is_unfinished


@dataclass(frozen=True)
class Tally:
    """All that is kept of one cell's games, from which every figure can be worked out."""

    games: int
    outcomes: Counter[tuple[GameOutcome, GameOutcome]]  # here, and in the baseline
    lengths: Counter[int]
    scores: Counter[int]  # each rounded down by `score_step`
    roles: RoleTally | None  # None unless roles change seats
    sums: dict[tuple[str, int | None], Sums]  # by figure, and by seat or None for all
    products: dict[str, Products]  # by figure; empty in a baseline's tally
    first_finished: dict[int, int]  # the number of the first finished game of each length
    first_unfinished: dict[int, int]  # likewise
    shape: Any = None  # the `Readings` of the shape's sample, once all its games are played
    unfolding: Any = None  # likewise, a `Followed`
    is_one_game: bool = False  # whether all its games were the same, once they are played
    # The same for each learner's own games, where `learned` plays in this cell or its group
    by_learner: dict[int, "Tally"] = field(default_factory=dict)

    @property
    def never_varies(self) -> bool:
        """Whether it has several games, and they agree in all that it keeps of them."""
        return (
            len(self.lengths) == 1 < self.games
            and len({here for here, _ in self.outcomes}) == 1
            and all(
                sums.least == sums.most for (_, seat), sums in self.sums.items() if seat is not None
            )
            and len(self.scores) <= 1
        )

    def winners(self, bits: Callable[[GameOutcome], int]) -> Counter[tuple[int, int]]:
        """Count games by their winners, here and in the baseline, as `bits` reads them."""
        winners = Counter[tuple[int, int]]()
        for (here, baseline), games in self.outcomes.items():
            winners[bits(here), bits(baseline)] += games
        return winners

    def then(self, later: "Tally") -> "Tally":
        """The tally of these games and the ones that follow them."""
        return Tally(
            self.games + later.games,
            self.outcomes + later.outcomes,
            self.lengths + later.lengths,
            self.scores + later.scores,
            self.roles and later.roles and self.roles + later.roles,
            merged(self.sums, later.sums, add),
            {name: ours + later.products[name] for name, ours in self.products.items()},
            later.first_finished | self.first_finished,
            later.first_unfinished | self.first_unfinished,
            by_learner=merged(self.by_learner, later.by_learner, Tally.then),
        )


def merged(one: dict[K, V], other: dict[K, V], join: Callable[[V, V], V]) -> dict[K, V]:
    """The entries of both dicts. Where both have a key, its two values are joined."""
    return one | other | {key: join(one[key], other[key]) for key in one.keys() & other}
