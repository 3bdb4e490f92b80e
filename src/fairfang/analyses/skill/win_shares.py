"""Figures that span several line-ups, such as a strategy's win rate over all seats.

Game number i has the same dice in every line-up, so all those games are one observation: a deal.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import add
from typing import Any, NamedTuple

import numpy as np

from fairfang_kernels.engine.cpu import Device
from fairfang_kernels.model.parties import WHOLE_WIN, Parties, who_won, win_shares
from fairfang_kernels.play.game_row import ENDING, RESULT, UNFINISHED
from fairfang_kernels.primitives.records import Numbers

from ...execution.tasks import PlayedCells, WholeGames

LineUp = tuple[str, ...]  # each seat's strategy; in a game with sides, each role's


class PartyShare(NamedTuple):
    """A party's share of the win in one line-up; or its edge over the others."""

    line_up: LineUp
    party: int  # its place among the cell's parties
    is_edge: bool = False


@dataclass(frozen=True)
class Share:
    """A weighted sum of parts."""

    terms: tuple[tuple[PartyShare, Fraction], ...]

    @classmethod
    def of(cls, part: PartyShare) -> "Share":
        return cls(((part, Fraction(1)),))

    def __sub__(self, other: "Share") -> "Share":
        return _sum([(self, Fraction(1)), (other, Fraction(-1))])

    @property
    def divisor(self) -> int:
        """That makes each weight whole."""
        return math.lcm(*(weight.denominator for _, weight in self.terms))

    @property
    def least(self) -> float:
        weights = [(part, float(weight)) for part, weight in self.terms]
        return sum(w * (1 - len(p.line_up)) if p.is_edge else min(w, 0.0) for p, w in weights)


def mean(shares: Iterable[Share]) -> Share:
    listed = list(shares)
    return _sum((share, Fraction(1, len(listed))) for share in listed)


def _sum(weighted: Iterable[tuple[Share, Fraction]]) -> Share:
    total: Any = Counter()
    for share, factor in weighted:
        for part, weight in share.terms:
            total[part] += weight * factor
    return Share(tuple((part, weight) for part, weight in total.items() if weight))


def edges_of(winners: Numbers, players: int) -> Numbers:
    """By game and seat: a whole win for each winner, which the losers pay for between them.

    So a seat that always wins has 1, in a team of any size, and one that wins by lot has 0.
    """
    won = who_won(winners, players)
    side = won.sum(axis=1, keepdims=True)
    loss = WHOLE_WIN * side // np.maximum(players - side, 1)
    edges: Numbers = np.where(won, WHOLE_WIN * (side < players), -loss)
    return edges


@dataclass(frozen=True)
class Moments:
    games: int  # deals
    sums: list[int]  # for each share, in whole numbers
    squares: list[int]
    unfinished: list[int]  # for each line-up

    def then(self, later: "Moments") -> "Moments":
        return Moments(
            self.games + later.games,
            list(map(add, self.sums, later.sums)),
            list(map(add, self.squares, later.squares)),
            list(map(add, self.unfinished, later.unfinished)),
        )


class Scorer(WholeGames[Moments]):
    """The task that sums up some shares, deal by deal. A job's cells are their line-ups."""

    def __init__(self, shares: Sequence[Share], parties: Parties) -> None:
        self.shares, self.parties = list(shares), parties
        winners = np.arange(2**parties.count)
        values = win_shares(winners, parties.count), edges_of(winners, parties.count)
        # What each set of winners adds to each share that a line-up is part of
        self.points: dict[LineUp, dict[int, Any]] = {}
        for place, share in enumerate(shares):
            divisor = share.divisor
            for (line_up, party, is_edge), weight in share.terms:
                own = self.points.setdefault(line_up, {})
                own[place] = own.get(place, 0) + values[is_edge][:, party] * int(weight * divisor)

    def __repr__(self) -> str:
        """A checkpoint knows it by this."""
        return f"Scorer{self.shares, self.parties}"

    def reduce(
        self, device: Device, seed: int, numbers: range, played: PlayedCells
    ) -> list[Moments]:
        """One `Moments` for the whole job."""
        totals, unfinished = np.zeros((len(self.shares), len(numbers)), np.int64), []
        for points, (_, buffer) in zip(self.points.values(), played, strict=True):
            rows = device.fetch(buffer)
            winners = self.parties.winners(rows[:, RESULT])
            for place, by_winners in points.items():
                totals[place] += by_winners[winners]
            unfinished.append(int((rows[:, ENDING] == UNFINISHED).sum()))
        sums, squares = totals.sum(axis=1).tolist(), (totals**2).sum(axis=1).tolist()
        return [Moments(len(numbers), sums, squares, unfinished)]


def whole(share: Share) -> int:
    """What `Moments` counts for a share of 1."""
    return WHOLE_WIN * share.divisor
