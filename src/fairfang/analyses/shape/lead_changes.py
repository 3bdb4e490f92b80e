"""How the lead changes in a game, and when its result is settled.

Both are read from each party's chance of winning at a few evenly spaced turns, called looks.
Playouts give a chance only roughly. So each figure is read three ways: as the playouts have it, and
with every point that they leave in doubt counted against it, and then for it.
"""

import math
from itertools import compress, count, groupby
from typing import Any

import numpy as np

from fairfang_kernels.primitives.records import Numbers

from ...results.figures import LEAD, LOOKS, SURE
from .win_chances import (
    DOUBT_ERRORS,
    InspectedGame,
    doubling_batches,
    final_winners,
    shares_by_winners,
)

IGNORED, AGAINST, FOR = range(3)  # the biases: how a doubt is counted towards a figure
BIASES = np.array([0, -1, 1]).reshape(3, 1, 1)  # the sign of each
SLACK = 1e-9  # so that rounding does not decide a chance that lies right at a limit


def turns_to_look_at(turns: int) -> list[int]:
    """The turns after which the chances are looked at, in a game of this length."""
    return sorted({turns * look // LOOKS for look in range(LOOKS)}) if turns else []


class GameChances:
    """Each party's chance of winning at each look of one game, from playouts.

    `leads` says whether a contender leads, by bias, look and contender; and `is_open` whether the
    result is not yet sure, by bias and look.
    """

    def __init__(self, game: InspectedGame, positions: Any, end: Any, most: int) -> None:
        """Play out each position, up to `most` times, while a doubt there could sway a figure."""
        parties, turns = game.match.parties.count, turns_to_look_at(end.turns)
        self.winners = final_winners(game.match, end)
        self.shares = shares_by_winners(parties)[:, : max(parties, 2)]  # a table's rival: the game
        self.won = self.shares[self.winners] > 0
        self.halfway = [turns.index(end.turns // 2)] if turns and self.winners else []
        counts = np.zeros((len(turns), len(self.shares)))  # of playouts, by look and winners
        self._judge(counts)
        doubted = set(range(len(turns)))
        for batch in doubling_batches(most):
            if looks := sorted(doubted):
                counts[looks] += game.winners_from(positions, looks, batch)
                self._judge(counts)
                doubted &= self._doubts_that_matter()

    def _judge(self, counts: Numbers) -> None:
        playouts = np.maximum(counts.sum(axis=1, keepdims=True), 1)
        chance, doubts = counts @ self.shares / playouts, DOUBT_ERRORS * BIASES / np.sqrt(playouts)
        second, first = np.sort(chance)[:, -2:].T[..., None]
        rival = np.where(chance == first, second, first)
        spread = np.sqrt(np.maximum(chance + rival, LEAD))
        self.leads = chance - rival + doubts * spread >= LEAD - SLACK
        as_it_ended = counts[:, [self.winners]] / playouts
        self.is_open = (as_it_ended - doubts * math.sqrt(SURE * (1 - SURE)) < SURE - SLACK)[..., 0]

    def leaders(self, bias: int) -> list[set[int]]:
        """Who leads at each look, and then in the end: a sole winner."""
        marks = [*self.leads[bias].tolist(), (self.won & (self.won.sum() == 1)).tolist()]
        return [set(compress(count(), own)) for own in marks]

    def settled_from(self, bias: int) -> int:
        """The look after the last at which the result is open."""
        return max(compress(count(1), self.is_open[bias]), default=0)

    def was_behind(self, bias: int) -> bool:
        """Whether the game was won, and another led at halfway."""
        return bool((self.leads[bias, self.halfway] & ~self.won).any())

    def _doubts_that_matter(self) -> set[int]:
        """The looks at which more playouts could bring a figure's least and most closer."""
        late = range(self.settled_from(AGAINST), self.settled_from(FOR))
        looks = {look for look in late if self.is_open[FOR, look]}
        if self.was_behind(FOR) and not self.was_behind(AGAINST):
            looks.update(self.halfway)
        sure, possible = self.leaders(AGAINST), self.leaders(FOR)
        # One sure lead makes a spell in the lead, however many more looks it may last.
        for leaders, own in groupby(compress(count(), possible), possible.__getitem__):
            spell = list(own)
            if len(leaders) > 1 or not any(sure[look] for look in spell):
                looks.update(spell)
        return looks


def lead_readings(
    game: InspectedGame, positions: Any, end: Any, playouts: int
) -> list[tuple[float, ...]]:
    """One game's readings of its lead changes, of any comeback, and of when it was settled.

    `positions` has its state at each look, and `end` is its last state.
    """
    chances = GameChances(game, positions, end, playouts)
    turns = [*turns_to_look_at(end.turns), end.turns]

    def read(bias: int) -> tuple[float, float, float]:
        settled = turns[chances.settled_from(bias)] / max(end.turns, 1)
        return _most_lead_changes(chances.leaders(bias)), chances.was_behind(bias), settled

    counts = 1, chances.winners > 0, 1  # a game that nobody won does not count for comebacks
    return list(zip(counts, *map(read, (IGNORED, AGAINST, FOR)), strict=True))


def _most_lead_changes(leads: list[set[int]]) -> int:
    """The most times that the lead can pass on, if at most one of those marked leads at a look."""
    spells: dict[int, int] = {}  # the most spells in the lead so far, by who had the latest
    for marked in leads:
        earlier = dict(spells)
        for leader in marked:
            takeovers = (number + 1 for other, number in earlier.items() if other != leader)
            spells[leader] = max(1, earlier.get(leader, 0), *takeovers)
    return max(spells.values(), default=1) - 1
