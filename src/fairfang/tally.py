"""Rows of games reduced to whole numbers, which add up the same in any order or grouping."""

from collections import Counter
from dataclasses import dataclass
from operator import add
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fairfang_kernels.engine import Match, Rows
from fairfang_kernels.playout import ENDING, METRICS, SCORE, TIED, TURNS, UNFINISHED, WINNERS

from . import result
from .role_tally import WHOLE_WIN, RoleTally

MAX_ROWS = 2**13  # at a time; with values under LARGE, their sums of squares fit 64 bits
LARGE = 2**20
SCORE_DIGITS = 4  # for percentiles, so that a tally stays small

Numbers = NDArray[Any]
Figure = tuple[Numbers, Numbers | None]  # values, and which of them count; see `Sums.of`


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

    @classmethod
    def of(cls, values: Numbers, counted: Numbers | None = None) -> Self | None:
        """`values` and `counted` have a row for each seat and a column for each game."""
        kept = values if counted is None else values[counted]
        if not kept.size:
            return None
        least, most = int(kept.min()), int(kept.max())
        if max(-least, most) > LARGE:
            values = values.astype(object)
        if counted is None:
            seats, games = values.shape
            totals = values.sum(axis=0) if seats > 1 else values[0]
            total, count = int(totals.sum()), seats * games
            squares = int(totals @ totals)
            return cls(games, count, total, seats * count, squares, seats * total, least, most)
        counts, totals = counted.sum(axis=0), (values * counted).sum(axis=0)
        sums = counts.sum(), totals.sum(), counts @ counts, totals @ totals, counts @ totals
        count, total, count_squares, squares, products = map(int, sums)
        games = int(np.count_nonzero(counts))
        return cls(games, count, total, count_squares, squares, products, least, most)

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

    @classmethod
    def of(cls, own: Figure, baseline: Figure) -> Self:
        (totals, counts), (base_totals, base_counts) = _by_game(*own), _by_game(*baseline)
        pairs = [(totals, base_totals), (counts, base_counts)]
        pairs += [(totals, base_counts), (counts, base_totals)]
        return cls(*(int(ours @ theirs) for ours, theirs in pairs))

    def __add__(self, other: "Products") -> "Products":
        return Products(*map(add, vars(self).values(), vars(other).values()))


def _by_game(values: Numbers, counted: Numbers | None) -> tuple[Numbers, Numbers]:
    if max(-values.min(), values.max()) > LARGE:
        values = values.astype(object)
    if counted is None:
        return values.sum(axis=0), np.full(values.shape[1], len(values))
    return (values * counted).sum(axis=0), counted.sum(axis=0)


class Outcome(NamedTuple):
    winners: int  # one bit for each seat
    ending: int
    tied: bool


class Games:
    """Consecutive games of one cell, by column."""

    def __init__(self, match: Match, rows: Rows, seed: int, numbers: range) -> None:
        game, columns = match.game, rows.T.astype(np.int64, order="C")
        self.match, self.first = match, numbers.start
        self.winners, self.tied = columns[WINNERS] % TIED, columns[WINNERS] >= TIED
        self.endings, self.turns = columns[ENDING], columns[TURNS]
        self.scores = columns[SCORE] if game.score else None
        self.roles = match.casting.deal(seed, numbers) if match.casting else None
        blocks = columns[METRICS:].reshape(-1, match.players, len(rows))
        by_name = {metric.name: block for metric, block in zip(game.metrics, blocks, strict=True)}
        self.metrics: dict[str, Figure] = {
            metric.name: (
                by_name[metric.name],
                by_name[metric.among] != 0 if metric.among else None,
            )
            for metric in game.metrics
        }
        scored = {} if self.scores is None else {result.SCORE: (self.scores[None], None)}
        self.figures = {result.TURNS: (self.turns[None], None), **scored, **self.metrics}
        self.outcomes = (self.endings - UNFINISHED) * 2 * TIED + columns[WINNERS]

    def won(self) -> Numbers:
        """By game and seat, 1 or 0."""
        won: Numbers = self.winners[:, None] >> np.arange(self.match.players) & 1
        return won

    def shares(self) -> Numbers:
        won = self.won()
        rivals = np.maximum(won.sum(axis=1, keepdims=True), 1) if self.match.has_rivals else 1
        shares: Numbers = won * (WHOLE_WIN // rivals)
        return shares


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

    @classmethod
    def of(cls, games: Games, baseline: Games) -> Self:
        sums: dict[tuple[str, int | None], Sums | None] = {
            (name, None): Sums.of(*figure) for name, figure in games.figures.items()
        }
        for name, (values, counted) in games.metrics.items():
            for seat, own in enumerate(values[:, None]):
                sums[name, seat] = Sums.of(own, None if counted is None else counted[None, seat])
        paired = {} if games is baseline else games.figures
        kinds = np.where(games.endings == UNFINISHED, UNFINISHED, games.turns)
        return cls(
            games=len(games.turns),
            outcomes=_outcomes(games.outcomes, baseline.outcomes),
            lengths=_count(games.turns),
            scores=Counter() if games.scores is None else _scores(games.scores),
            roles=_roles(games, baseline),
            sums={key: value for key, value in sums.items() if value},
            products={
                name: Products.of(own, baseline.figures[name]) for name, own in paired.items()
            },
            examples=_examples(kinds, games.turns, games.first),
        )

    def winners(self) -> Counter[tuple[int, int]]:
        """Here, and in the baseline."""
        winners = Counter[tuple[int, int]]()
        for (own, baseline), games in self.outcomes.items():
            winners[own.winners, baseline.winners] += games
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
        )


def _outcomes(own: Numbers, baseline: Numbers) -> Counter[tuple[Outcome, Outcome]]:
    def outcome(code: int) -> Outcome:
        return Outcome(code % TIED, code // (2 * TIED) + UNFINISHED, bool(code & TIED))

    pairs, counts = np.unique(own << 32 | baseline, return_counts=True)
    seen = zip(pairs.tolist(), counts.tolist(), strict=True)
    return Counter({(outcome(pair >> 32), outcome(pair % 2**32)): games for pair, games in seen})


def _roles(games: Games, baseline: Games) -> RoleTally | None:
    if games.roles is None or not games.match.rotates:
        return None
    return RoleTally.of(len(games.match.game.roles), games.roles, games.shares(), baseline.shares())


def score_step(score: Any) -> Any:
    """How finely scores of this size are told apart."""
    digits = np.log10(np.maximum(abs(score), 1)).astype(int) + 1
    return 10 ** np.maximum(digits - SCORE_DIGITS, 0)


def _scores(scores: Numbers) -> Counter[int]:
    values, counts = np.unique(scores - scores % score_step(scores), return_counts=True)
    return Counter(dict(zip(values.tolist(), counts.tolist(), strict=True)))


def _count(values: Numbers) -> Counter[int]:
    least = int(values.min())
    counts = np.bincount(values - least)
    (seen,) = counts.nonzero()
    return Counter(dict(zip((seen + least).tolist(), counts[seen].tolist(), strict=True)))


def _examples(kinds: Numbers, turns: Numbers, first: int) -> dict[int, tuple[int, int]]:
    places = np.full(kinds.max() - kinds.min() + 1, len(kinds))
    np.minimum.at(places, kinds - kinds.min(), np.arange(len(kinds)))
    places = places[places < len(kinds)]
    found = zip((places + first).tolist(), turns[places].tolist(), strict=True)
    return dict(zip(kinds[places].tolist(), found, strict=True))
