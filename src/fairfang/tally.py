"""Rows of games reduced to whole numbers, which add up the same in any order or grouping."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fairfang_kernels.engine import Rows
from fairfang_kernels.game import Game
from fairfang_kernels.playout import ENDING, METRICS, TURNS, UNFINISHED, WINNERS

MAX_ROWS = 2**13  # at a time; with values under LARGE, their sums of squares fit 64 bits
LARGE = 2**20

Numbers = NDArray[Any]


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


Key = tuple[str, int | None]  # a figure, and a seat or None for all
LENGTH: Key = ("turns in a game", None)
LENGTH_CHANGE: Key = ("turns more than the baseline", None)


@dataclass(frozen=True)
class Tally:
    games: int
    outcomes: Counter[tuple[int, int]]  # the winners here and in the baseline, as bits
    endings: Counter[int]
    lengths: Counter[int]
    sums: dict[Key, Sums]
    # The first game of each kind: finished ones by their length, and UNFINISHED. With its length.
    examples: dict[int, tuple[int, int]]

    @classmethod
    def of(cls, game: Game, players: int, rows: Rows, baseline: Rows, first: int) -> Self:
        """`baseline` holds the same games under the baseline's rules; `first` is their number."""
        columns = rows.T.astype(np.int64, order="C")
        winners, endings, turns = columns[WINNERS], columns[ENDING], columns[TURNS]
        outcomes = _count(winners << players | baseline[:, WINNERS])
        sums = {
            LENGTH: Sums.of(turns[None]),
            LENGTH_CHANGE: Sums.of((turns - baseline[:, TURNS])[None]),
            **_metric_sums(game, columns[METRICS:].reshape(-1, players, len(rows))),
        }
        return cls(
            games=len(rows),
            outcomes=Counter({divmod(both, 1 << players): n for both, n in outcomes.items()}),
            endings=_count(endings),
            lengths=_count(turns),
            sums={key: value for key, value in sums.items() if value},
            examples=_examples(np.where(endings == UNFINISHED, UNFINISHED, turns), turns, first),
        )

    def then(self, later: "Tally") -> "Tally":
        both = {key: self.sums[key] + later.sums[key] for key in self.sums.keys() & later.sums}
        return Tally(
            self.games + later.games,
            self.outcomes + later.outcomes,
            self.endings + later.endings,
            self.lengths + later.lengths,
            self.sums | later.sums | both,
            later.examples | self.examples,
        )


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


def _metric_sums(game: Game, blocks: Numbers) -> dict[Key, Sums | None]:
    by_name = {metric.name: block for metric, block in zip(game.metrics, blocks, strict=True)}
    sums: dict[Key, Sums | None] = {}
    for metric in game.metrics:
        values = by_name[metric.name]
        counted = by_name[metric.among] != 0 if metric.among else None
        sums[metric.name, None] = Sums.of(values, counted)
        for seat, own in enumerate(values[:, None]):
            sums[metric.name, seat] = Sums.of(own, None if counted is None else counted[None, seat])
    return sums
