"""How the lead changes in a game, and when its result is settled.

Both are read from each party's chance of winning at a few evenly spaced turns, called looks.
Playouts give a chance only roughly. So each figure is read three ways: as the playouts have it, and
with every point that they leave in doubt counted against it, and then for it.
"""

from typing import Any

import numpy as np

from fairfang_kernels.primitives.records import Numbers

from ...results.figures import LEAD, LOOKS, SURE
from .win_chances import DOUBT_ERRORS, InspectedGame, doubling_batches, final_shares

BIASES = 0, -1, 1  # doubt is ignored, counted against a figure, or for it: the order of a reading
SLACK = 1e-9  # so that rounding does not decide a chance that lies right at a limit


def turns_to_look_at(turns: int) -> list[int]:
    """The turns after which the chances are looked at, in a game of this length."""
    return sorted({turns * look // LOOKS for look in range(LOOKS)}) if turns else []


class GameChances:
    """Each party's chance of winning at each look of one game, from playouts."""

    def __init__(self, game: InspectedGame, positions: Any, result: Numbers, most: int) -> None:
        """Play out each position, up to `most` times for as long as its look is in doubt."""
        self.contenders = max(game.match.parties.count, 2)  # a lone table's rival is the game
        self.sums = np.zeros((len(positions), len(result)))  # of shares, by look and party
        self.playouts = np.ones((len(positions), 1))
        self.same_result = np.zeros(len(positions))  # playouts that ended just as the real game did
        doubted = np.arange(len(positions))
        for batch in doubling_batches(most):
            if len(doubted):
                shares = game.shares_from(positions, doubted.tolist(), batch)
                self.sums[doubted] += shares.sum(axis=1)
                self.same_result[doubted] += (shares == result).all(axis=2).sum(axis=1)
                self.playouts[doubted] = batch.stop
                lead_in_doubt = (self.leads(-1) != self.leads(1)).any(axis=1)
                doubted = np.flatnonzero(lead_in_doubt | (self.is_open(-1) != self.is_open(1)))

    def leads(self, bias: int) -> Numbers:
        """Whether each contender leads, by look. With a `bias` of 1, doubt counts as a lead."""
        chance = (self.sums / self.playouts)[:, : self.contenders]
        second, first = np.sort(chance)[:, -2:].T[..., None]
        rival = np.where(chance == first, second, first)
        error = np.sqrt(np.maximum(chance + rival, LEAD) / self.playouts)
        found: Numbers = chance - rival + bias * DOUBT_ERRORS * error >= LEAD - SLACK
        return found

    def is_open(self, bias: int) -> Numbers:
        """Whether the result is not yet sure, by look. With a `bias` of 1, doubt counts as open."""
        chance = self.same_result / self.playouts[:, 0]
        error = np.sqrt(SURE * (1 - SURE) / self.playouts[:, 0])
        found: Numbers = chance - bias * DOUBT_ERRORS * error < SURE - SLACK
        return found


def lead_readings(
    game: InspectedGame, positions: Any, end: Any, playouts: int
) -> list[tuple[float, ...]]:
    """One game's readings of its lead changes, of any comeback, and of when it was settled.

    `positions` has its state at each look, and `end` is its last state.
    """
    turns = turns_to_look_at(end.turns)
    result = final_shares(game.match, end)
    chances = GameChances(game, positions, result, playouts)
    won = result[: chances.contenders] > 0
    has_winner = not result[-1]

    def read(bias: int) -> tuple[float, float, float]:
        leads = chances.leads(bias)
        still_open = np.flatnonzero(chances.is_open(bias))
        was_behind = bool(turns) and (leads[turns.index(end.turns // 2)] & ~won).any()
        settled = [*turns, end.turns][still_open[-1] + 1] / end.turns if len(still_open) else 0
        sole_winner = won & (won.sum() == 1)  # who leads in the end
        return _most_lead_changes([*leads, sole_winner]), has_winner and was_behind, settled

    counts = 1, has_winner, 1  # a game that nobody won does not count for comebacks
    return list(zip(counts, *map(read, BIASES), strict=True))


def _most_lead_changes(leads: list[Numbers]) -> int:
    """The most times that the lead can pass on, if at most one of those marked leads at a look."""
    spells: dict[int, int] = {}  # the most spells in the lead so far, by who had the latest
    for marked in leads:
        earlier = dict(spells)
        for leader in np.flatnonzero(marked).tolist():
            takeovers = (count + 1 for other, count in earlier.items() if other != leader)
            spells[leader] = max(1, earlier.get(leader, 0), *takeovers)
    return max(spells.values(), default=1) - 1
