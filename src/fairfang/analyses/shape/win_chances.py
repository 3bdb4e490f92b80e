"""Each seat's chance of winning from a position, by playing it out many times."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.match import Match
from fairfang_kernels.model.parties import TIED, WHOLE_WIN, Parties, draw_share
from fairfang_kernels.play.game_row import result_reader
from fairfang_kernels.play.position_playouts import NO_OPTION
from fairfang_kernels.primitives.records import Numbers

FEWEST = 50  # playouts
ERRORS = 2.5  # standard errors from a limit, within which a chance is in doubt


@dataclass(frozen=True)
class Watched:
    """One real game, to be traced and to have its positions played out."""

    inspector: Inspector
    match: Match
    seed: int
    number: int

    def trace(self, turns: Sequence[int] = (), probed: int = 0) -> tuple[Any, Any]:
        return self.inspector.trace(self.match, self.seed, self.number, turns, probed)

    def winners(
        self, positions: Any, starts: Sequence[tuple[int, int, int]], playouts: range
    ) -> Numbers:
        own = self.match, self.seed, self.number
        return self.inspector.play_out(*own, positions, starts, playouts)

    def outcomes(self, positions: Any, places: Sequence[int], playouts: range) -> Numbers:
        """`shares`, by position and playout."""
        starts = [(place, NO_OPTION, positions[place].turns) for place in places]
        return party_shares(self.match.parties, self.winners(positions, starts, playouts))

    def worth(self, results: Numbers, seat: int) -> Numbers:
        """A seat's share of each win. A draw is an even share."""
        shares = self.match.parties.seat_shares(results)[..., seat] / WHOLE_WIN
        return np.where(results & TIED, draw_share(self.match.parties.count), shares)


def party_shares(parties: Parties, results: Numbers) -> Numbers:
    """Each party's share of each win, along a further axis; and last there, whether nobody won."""
    shares = parties.shares(results) / WHOLE_WIN
    return np.concatenate([shares, ~shares.any(axis=-1, keepdims=True)], axis=-1)


def final_shares(match: Match, end: Any) -> Numbers:
    """The `party_shares` of a game that has stopped in this state."""
    return party_shares(match.parties, np.array(result_reader(match.game)(end)))


def rounds(most: int) -> list[range]:
    """Lots of playouts that double the number so far, up to `most` in all."""
    ends = sorted(most >> times for times in range(most.bit_length()) if most >> times >= FEWEST)
    return list(map(range, [0, *ends], ends))
