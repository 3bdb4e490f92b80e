"""Whether a turn offers a real choice: one whose options differ in their player's chances."""

import math
from typing import Any

import numpy as np

from fairfang_kernels.primitives.records import Numbers

from ...results.figures import STAKE
from .win_chances import DOUBT_ERRORS, InspectedGame, doubling_batches

DEPTH = 2  # an option gets up to this many times the playouts of a position
BUDGET = 6  # a whole turn gets as many playouts as this many options at that depth
FIRST_STREAM = 2**40  # of the dice for decisions, which is clear of the streams for positions


class ProbedDecision:
    """One decision of a game, whose options are played out to see whether they differ.

    They all meet the same luck. One that cannot be far from any other drops out.
    """

    def __init__(self, game: InspectedGame, trace: Any, place: int) -> None:
        self.game, self.choice_states, self.place = game, trace.choice_states, place
        self.script = trace.probed_script
        self.options = np.arange(trace.options[place])
        self.worths = np.zeros((len(self.options), 0))  # by option and playout
        # Among many pairs, some would stand out by luck.
        pairs = math.comb(len(self.options), 2) * trace.decisions
        self.errors = math.sqrt(DOUBT_ERRORS**2 + 2 * math.log(pairs))
        self.is_real = False  # until two options are surely far apart

    def play(self, batch: range) -> None:
        """Give each option that is left these further playouts, and drop any that they rule out."""
        starts = [
            (self.place, option, FIRST_STREAM + self.place) for option in self.options.tolist()
        ]
        results = self.game.play_out(self.choice_states, starts, batch, self.script)
        worths = np.hstack(
            [self.worths, self.game.worth(results, self.choice_states[self.place].seat)]
        )
        means = worths.mean(axis=1)
        ends = [self._gaps_from(worths, end) for end in (means.argmax(), means.argmin())]
        self.is_real = any((gap - doubt >= STAKE).any() for gap, doubt in ends)
        may_be_far = np.any([gap + doubt >= STAKE for gap, doubt in ends], axis=0)
        may_be_far[[means.argmax(), means.argmin()]] = may_be_far.any()
        self.options, self.worths = self.options[may_be_far], worths[may_be_far]

    def _gaps_from(self, worths: Numbers, option: Any) -> tuple[Numbers, Numbers]:
        """Each option's gap from this one, and the doubt about that gap.

        The doubt has room for a rare event that has not turned up.
        """
        gaps, playouts = worths - worths[option], worths.shape[1]
        variance = gaps.var(axis=1) + self.errors**2 / playouts / 4
        return abs(gaps.mean(axis=1)), self.errors * np.sqrt(variance / playouts)

    def seems_real(self) -> bool:
        """The best guess at whether the choice is real, where the playouts leave that in doubt.

        Each half of them measures the best and the worst option of the other half.
        """
        halves = self.worths[:, ::2].mean(axis=1), self.worths[:, 1::2].mean(axis=1)
        gaps = [
            half[other.argmax()] - half[other.argmin()] for half, other in (halves, halves[::-1])
        ]
        return bool(sum(gaps) / 2 >= STAKE)


def has_real_choice(game: InspectedGame, trace: Any, playouts: int) -> tuple[bool, bool, bool]:
    """Whether the probed turn has a real choice: as the playouts have it; surely; and possibly."""
    kept = min(trace.decisions, len(trace.options))
    doubted = [ProbedDecision(game, trace, place) for place in range(kept)]
    budget = BUDGET * DEPTH * playouts
    batches = doubling_batches(DEPTH * playouts)
    if (affordable := budget // sum(trace.options)) < len(batches[0]):
        batches = [range(max(affordable, 2))]
    for batch in batches:
        budget -= len(batch) * sum(len(decision.options) for decision in doubted)
        if budget < 0 and batch.start:
            break
        for decision in doubted:
            decision.play(batch)
            if decision.is_real:
                return True, True, True
        doubted = [decision for decision in doubted if len(decision.options)]
    may_be_real = bool(doubted) or kept < trace.decisions
    return any(decision.seems_real() for decision in doubted), False, may_be_real
