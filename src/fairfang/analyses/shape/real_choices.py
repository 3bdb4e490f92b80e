"""Whether a turn offers a real choice: one whose options differ in their player's chances."""

import math
from typing import Any

import numpy as np

from fairfang_kernels.primitives.records import Numbers

from ...results.figures import STAKE
from .win_chances import ERRORS, Watched, rounds

DEPTH = 2  # times a position's playouts, for each option
BUDGET = 6  # options at that depth, for a whole turn
STREAMS = 2**40  # of decisions, clear of those of positions


class Decision:
    """Its options all meet the same luck. One that cannot be far from any other drops out."""

    def __init__(self, game: Watched, trace: Any, place: int) -> None:
        self.game, self.posed, self.place = game, trace.posed, place
        self.options = np.arange(trace.options[place])
        self.worths = np.zeros((len(self.options), 0))  # by option and playout
        # Among many pairs, some would stand out by luck.
        pairs = math.comb(len(self.options), 2) * trace.decisions
        self.errors, self.is_real = math.sqrt(ERRORS**2 + 2 * math.log(pairs)), False

    def play(self, lot: range) -> None:
        starts = [(self.place, option, STREAMS + self.place) for option in self.options.tolist()]
        winners = self.game.winners(self.posed, starts, lot)
        worths = np.hstack([self.worths, self.game.worth(winners, self.posed[self.place].seat)])
        means = worths.mean(axis=1)
        ends = [self._against(worths, end) for end in (means.argmax(), means.argmin())]
        self.is_real = any((gap - doubt >= STAKE).any() for gap, doubt in ends)
        may_be_far = np.any([gap + doubt >= STAKE for gap, doubt in ends], axis=0)
        may_be_far[[means.argmax(), means.argmin()]] = may_be_far.any()
        self.options, self.worths = self.options[may_be_far], worths[may_be_far]

    def _against(self, worths: Numbers, option: Any) -> tuple[Numbers, Numbers]:
        """Each one's gap, and its doubt, which has room for a rare event that has not turned up."""
        gaps, playouts = worths - worths[option], worths.shape[1]
        variance = gaps.var(axis=1) + self.errors**2 / playouts / 4
        return abs(gaps.mean(axis=1)), self.errors * np.sqrt(variance / playouts)

    def seems_real(self) -> bool:
        """Each half of the playouts measures the best and the worst of the other half."""
        halves = self.worths[:, ::2].mean(axis=1), self.worths[:, 1::2].mean(axis=1)
        gaps = [own[other.argmax()] - own[other.argmin()] for own, other in (halves, halves[::-1])]
        return bool(sum(gaps) / 2 >= STAKE)


def is_real(game: Watched, trace: Any, playouts: int) -> tuple[bool, bool, bool]:
    """As the playouts have it; whether it surely is; and whether it may be."""
    posed = min(trace.decisions, len(trace.options))
    doubted, budget = [Decision(game, trace, n) for n in range(posed)], BUDGET * DEPTH * playouts
    lots, affordable = rounds(DEPTH * playouts), budget // sum(trace.options)
    for lot in lots if affordable >= len(lots[0]) else [range(max(affordable, 2))]:
        budget -= len(lot) * sum(len(each.options) for each in doubted)
        if budget < 0 and lot.start:
            break
        for decision in doubted:
            decision.play(lot)
            if decision.is_real:
                return True, True, True
        doubted = [each for each in doubted if len(each.options)]
    return any(map(Decision.seems_real, doubted)), False, bool(doubted) or posed < trace.decisions
