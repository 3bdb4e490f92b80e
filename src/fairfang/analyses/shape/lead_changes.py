"""From a game's chances: how the lead changes, and when the result is settled.

Playouts give a chance only roughly. So each figure is read three ways: as the playouts have it, and
with every point that they leave in doubt counted against it, and then for it.
"""

from typing import Any

import numpy as np

from fairfang_kernels.primitives.records import Numbers

from ...results.figures import LEAD, LOOKS, SURE
from .win_chances import ERRORS, Watched, final_shares, rounds

WAYS = 0, -1, 1  # in the order of a reading
SLACK = 1e-9  # so that rounding does not decide a chance that lies right at a limit


def looks(turns: int) -> list[int]:
    return sorted({turns * look // LOOKS for look in range(LOOKS * bool(turns))})


class Chances:
    """At each look of one game, for each party."""

    def __init__(self, game: Watched, kept: Any, result: Numbers, most: int) -> None:
        """Only a look that is in doubt gets further playouts."""
        self.runners = max(game.match.parties.count, 2)  # a table runs against the game
        self.sums, self.playouts = np.zeros((len(kept), len(result))), np.ones((len(kept), 1))
        self.alike, doubted = np.zeros(len(kept)), np.arange(len(kept))  # with the very same result
        for lot in rounds(most):
            if len(doubted):
                shares = game.outcomes(kept, doubted.tolist(), lot)
                self.sums[doubted] += shares.sum(axis=1)
                self.alike[doubted] += (shares == result).all(axis=2).sum(axis=1)
                self.playouts[doubted] = lot.stop
                leads = (self.leads(-1) != self.leads(1)).any(axis=1)
                doubted = np.flatnonzero(leads | (self.is_open(-1) != self.is_open(1)))

    def leads(self, way: int) -> Numbers:
        """By look and runner: whether it leads, with the noise taken this way."""
        own = (self.sums / self.playouts)[:, : self.runners]
        second, first = np.sort(own)[:, -2:].T[..., None]
        rival = np.where(own == first, second, first)
        error = np.sqrt(np.maximum(own + rival, LEAD) / self.playouts)
        found: Numbers = own - rival + way * ERRORS * error >= LEAD - SLACK
        return found

    def is_open(self, way: int) -> Numbers:
        """By look: whether the result is not yet sure."""
        chance = self.alike / self.playouts[:, 0]
        error = np.sqrt(SURE * (1 - SURE) / self.playouts[:, 0])
        found: Numbers = chance - way * ERRORS * error < SURE - SLACK
        return found


def drama(game: Watched, kept: Any, end: Any, playouts: int) -> list[tuple[float, ...]]:
    """The readings of lead changes, comebacks and being settled. `kept` has the `looks`."""
    turns, result = looks(end.turns), final_shares(game.match, end)
    chances = Chances(game, kept, result, playouts)
    won, has_winner = result[: chances.runners] > 0, not result[-1]

    def read(way: int) -> tuple[float, float, float]:
        leads, still_open = chances.leads(way), np.flatnonzero(chances.is_open(way))
        was_behind = bool(turns) and (leads[turns.index(end.turns // 2)] & ~won).any()
        settled = [*turns, end.turns][still_open[-1] + 1] / end.turns if len(still_open) else 0
        return _changes([*leads, won & (won.sum() == 1)]), has_winner and was_behind, settled

    return list(zip((1, has_winner, 1), *map(read, WAYS), strict=True))


def _changes(leads: list[Numbers]) -> int:
    """The most that there can be, with at most one of those marked leading at each look."""
    spells = dict[int, int]()  # in the lead, by who has had the latest
    for marked in leads:
        spells |= {
            own: max(1, spells.get(own, 0), *(n + 1 for other, n in spells.items() if other != own))
            for own in np.flatnonzero(marked).tolist()
        }
    return max(spells.values(), default=1) - 1
