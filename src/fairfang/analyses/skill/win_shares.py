"""Figures that span several line-ups, such as a strategy's win rate over all seats.

Game number i has the same dice in every line-up, so all those games are one observation: a deal.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from operator import add
from typing import Any, Literal, NamedTuple

import numpy as np

from fairfang_kernels.engine.cpu import Device
from fairfang_kernels.engine.learners import games_by_learner
from fairfang_kernels.engine.match import Match, Rows
from fairfang_kernels.model.parties import WHOLE_WIN, Parties, who_won, win_shares
from fairfang_kernels.play.game_row import (
    ENDING,
    RESULT,
    SCORE,
    UNFINISHED,
    standings_start,
)
from fairfang_kernels.primitives.records import Numbers

from ...execution.tasks import PlayedCells, WholeGames
from ...stats.tally import merged
from ...utils import added_up

LineUp = tuple[str, ...]  # each seat's strategy; in a game with sides, each role's
Counted = Literal["share", "whole", "edge", "score"]
SQUARES_FIT = 2**24  # the squares of a batch's totals add up within 64 bits, if all are under this


class PartyShare(NamedTuple):
    """What one party gets in one line-up.

    That is its "share" of the win, a "whole" win even if shared, its "edge" over the others, or its
    "score".
    """

    line_up: LineUp
    party: int  # its place among the cell's parties
    counted: Counted = "share"


@dataclass(frozen=True)
class CombinedShare:
    """A figure to measure, as a weighted sum of `PartyShare`s: a win rate over all seats, say."""

    terms: tuple[tuple[PartyShare, Fraction], ...]  # each part, with its weight

    @classmethod
    def of(cls, part: PartyShare) -> "CombinedShare":
        """The sum that has just this one part."""
        return cls(((part, Fraction(1)),))

    def __sub__(self, other: "CombinedShare") -> "CombinedShare":
        return _sum([(self, Fraction(1)), (other, Fraction(-1))])

    def __neg__(self) -> "CombinedShare":
        return _sum([(self, Fraction(-1))])

    def counted_as(self, counted: Counted) -> "CombinedShare":
        """The same sum, with each of its parts counted in another way."""
        return CombinedShare(tuple((part._replace(counted=counted), w) for part, w in self.terms))

    @property
    def is_score(self) -> bool:
        """Whether it adds up scores, and not wins."""
        return any(part.counted == "score" for part, _ in self.terms)

    @property
    def divisor(self) -> int:
        """The least number by which to multiply the weights so that each is whole."""
        return math.lcm(*(weight.denominator for _, weight in self.terms))

    @property
    def least(self) -> float:
        """A lower bound on its value in one deal, for its interval. A score has none."""
        weights = [(part, float(weight)) for part, weight in self.terms]
        return added_up(
            w * (1 - len(p.line_up)) if p.counted == "edge" else min(w, 0.0) for p, w in weights
        )


def mean(shares: Iterable[CombinedShare]) -> CombinedShare:
    """The average of some shares, as one share."""
    listed = list(shares)
    return _sum((share, Fraction(1, len(listed))) for share in listed)


def _sum(weighted: Iterable[tuple[CombinedShare, Fraction]]) -> CombinedShare:
    total: Any = Counter()
    for share, factor in weighted:
        for part, weight in share.terms:
            total[part] += weight * factor
    return CombinedShare(tuple((part, weight) for part, weight in total.items() if weight))


def edges_of(winners: Numbers, players: int) -> Numbers:
    """Each seat's edge in each game: a whole win for each winner, which the losers pay for.

    So a seat that always wins has 1, in a team of any size, and one that wins by lot has 0.
    """
    won = who_won(winners, players)
    count = won.sum(axis=1, keepdims=True)
    gain = np.where(count < players, WHOLE_WIN, 0)  # if all win, nobody has an edge
    loss = WHOLE_WIN * count // np.maximum(players - count, 1)
    edges: Numbers = np.where(won, gain, -loss)
    return edges


@dataclass(frozen=True)
class ShareTally:
    """Exact sums over some deals, from which each share's mean and variance follow."""

    games: int  # deals
    sums: list[int]  # for each share, counted as `units_in` says
    squares: list[int]  # for each share, the sum of its squares
    least: list[int]  # for each share, in any one deal
    most: list[int]
    unfinished: list[int]  # games, for each line-up
    # Where `learned` plays: for each learner, its deals, and then its part of each of the `sums`
    by_learner: dict[int, list[int]] = field(default_factory=dict)

    def then(self, later: "ShareTally") -> "ShareTally":
        """The same for these deals and the ones that follow them."""
        return ShareTally(
            self.games + later.games,
            list(map(add, self.sums, later.sums)),
            list(map(add, self.squares, later.squares)),
            list(map(min, self.least, later.least)),
            list(map(max, self.most, later.most)),
            list(map(add, self.unfinished, later.unfinished)),
            merged(self.by_learner, later.by_learner, lambda *both: list(map(add, *both))),
        )


class ShareTallying(WholeGames[ShareTally]):
    """The task that sums up some shares, deal by deal. A job's cells are their line-ups."""

    def __init__(self, shares: Sequence[CombinedShare], parties: Parties) -> None:
        self.shares, self.parties = list(shares), parties
        winners = np.arange(2**parties.count)
        gains = {
            "share": win_shares(winners, parties.count),
            "whole": win_shares(winners, parties.count, is_split=False),
            "edge": edges_of(winners, parties.count),
        }
        # What each set of winners adds to each share that a line-up is part of
        self.points: dict[LineUp, dict[int, Any]] = {}
        # And the weight of each party's score there, in each share of scores
        self.weights: dict[LineUp, list[tuple[int, int, int]]] = {}
        for place, share in enumerate(shares):
            divisor = share.divisor
            for (line_up, party, counted), weight in share.terms:
                by_share, whole = self.points.setdefault(line_up, {}), int(weight * divisor)
                if counted == "score":
                    self.weights.setdefault(line_up, []).append((place, party, whole))
                else:
                    added = gains[counted][:, party] * whole
                    by_share[place] = by_share.get(place, 0) + added

    def __repr__(self) -> str:
        """What tells this task from any other, to a checkpoint."""
        return f"ShareTallying{self.shares, self.parties}"

    def reduce(
        self, device: Device, seed: int, numbers: range, played: PlayedCells
    ) -> list[ShareTally]:
        """One `ShareTally` for the whole job, not one for each of its cells."""
        totals = np.zeros((len(self.shares), len(numbers)), np.int64)
        unfinished, has_learners = [], False
        for (line_up, points), (match, buffer) in zip(self.points.items(), played, strict=True):
            rows, has_learners = device.fetch(buffer), has_learners or bool(match.efforts)
            winners = self.parties.winners(rows[:, RESULT])
            for place, by_winners in points.items():
                totals[place] += by_winners[winners]
            if weights := self.weights.get(line_up):
                scores = _scores_in(rows, match)
                for place, party, weight in weights:
                    totals[place] += scores[party] * weight
            unfinished.append(int((rows[:, ENDING] == UNFINISHED).sum()))
        least, most = totals.min(axis=1).tolist(), totals.max(axis=1).tolist()
        exact = totals if max(*most, -min(least)) < SQUARES_FIT else totals.astype(object)
        sums, squares = exact.sum(axis=1).tolist(), (exact**2).sum(axis=1).tolist()
        by_learner = {
            learner: [len(own), *exact[:, own].sum(axis=1).tolist()]
            for learner, own in (games_by_learner(numbers) if has_learners else {}).items()
        }
        return [ShareTally(len(numbers), sums, squares, least, most, unfinished, by_learner)]


def _scores_in(rows: Rows, match: Match) -> Numbers:
    """The scores of some games, by party and game: each seat's, or else the table's."""
    first = standings_start(match.game, match.players) if match.parties.are_seats else SCORE
    return rows[:, first : first + match.parties.count].T.astype(np.int64, order="C")


def units_in(share: CombinedShare) -> int:
    """The whole number that a `ShareTally` counts when this share comes to 1."""
    return share.divisor if share.is_score else WHOLE_WIN * share.divisor
