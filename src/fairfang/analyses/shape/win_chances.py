"""Each seat's chance of winning from a position, by playing it out many times."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fairfang_kernels.engine.inspector import NO_OPTION, Inspector
from fairfang_kernels.engine.match import Match
from fairfang_kernels.play.game_row import SIDES, TIED
from fairfang_kernels.primitives.records import Numbers

from ...stats.tally import won_by_seat

FEWEST = 50  # playouts
ERRORS = 2.5  # standard errors from a limit, within which a chance is in doubt


@dataclass(frozen=True)
class Watched:
    """One real game. It can go to a party: a seat, a side, or a table with no rivals."""

    onlooker: Inspector
    match: Match
    seed: int
    number: int

    @property
    def parties(self) -> int:
        sides = len(self.match.game.sides)
        return sides or (self.match.players if self.match.has_rivals else 1)

    def trace(self, turns: Sequence[int] = (), probed: int = 0) -> tuple[Any, Any]:
        return self.onlooker.trace(self.match, self.seed, self.number, turns, probed)

    def winners(
        self, positions: Any, starts: Sequence[tuple[int, int, int]], playouts: range
    ) -> Numbers:
        own = self.match, self.seed, self.number
        return self.onlooker.play_out(*own, positions, starts, playouts)

    def outcomes(self, positions: Any, places: Sequence[int], playouts: range) -> Numbers:
        """`shares`, by position and playout."""
        starts = [(place, NO_OPTION, positions[place].turns) for place in places]
        return self.shares(self.winners(positions, starts, playouts))

    def shares(self, winners: Numbers) -> Numbers:
        """Along a further axis: each party's share of the win, and last, whether nobody won."""
        bits = winners // SIDES if self.match.game.sides else winners % TIED
        won = won_by_seat(bits.ravel(), self.parties)
        split = won.sum(axis=1, keepdims=True)
        shares: Numbers = np.hstack([won / np.maximum(split, 1), split == 0])
        return shares.reshape(*winners.shape, -1)

    def worth(self, winners: Numbers, seat: int) -> Numbers:
        """A seat's share of each win. A draw is an even share."""
        won = won_by_seat(winners.ravel(), self.match.players)
        split = np.maximum(won.sum(axis=1), 1) if self.match.has_rivals else 1
        shares = (won[:, seat] / split).reshape(winners.shape)
        return np.where(winners & TIED, 1 / max(self.parties, 2), shares)


def rounds(most: int) -> list[range]:
    """Lots of playouts that double the number so far, up to `most` in all."""
    ends = sorted(most >> times for times in range(most.bit_length()) if most >> times >= FEWEST)
    return list(map(range, [0, *ends], ends))
