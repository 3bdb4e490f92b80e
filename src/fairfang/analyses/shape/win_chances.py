"""Each seat's chance of winning from a position, by playing it out many times."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.match import Match
from fairfang_kernels.model.parties import TIED, WHOLE_WIN, draw_share, win_shares
from fairfang_kernels.play.game_row import result_reader
from fairfang_kernels.play.position_playouts import NO_OPTION
from fairfang_kernels.primitives.records import Numbers

FEWEST_PLAYOUTS = 50  # in a first batch
DOUBT_ERRORS = 2.5  # a chance within so many standard errors of a limit is in doubt


@dataclass(frozen=True)
class InspectedGame:
    """One real game, to be traced and to have its positions played out."""

    inspector: Inspector
    match: Match
    seed: int
    number: int

    def trace(self, turns: Sequence[int] = (), probed: int = 0) -> tuple[Any, Any]:
        """Play the game, and give its `Trace` and its last state.

        The trace keeps the state after each of `turns`. It also keeps each decision of one turn:
        the one numbered `probed`, counting from 1 among the turns that offer a choice.
        """
        return self.inspector.trace(self.match, self.seed, self.number, turns, probed)

    def play_out(
        self,
        positions: Any,
        starts: Sequence[tuple[int, int, int]],
        playouts: range,
        script: Any = None,
    ) -> Numbers:
        """Play on to the end many times, and give the results by start and playout.

        A start is a place in `positions`, the option to take there, and a stream for the dice.
        """
        return self.inspector.play_out(
            self.match, self.seed, self.number, positions, starts, playouts, script
        )

    def winners_from(self, positions: Any, places: Sequence[int], playouts: range) -> Numbers:
        """Play out the positions at these places, and count the playouts by position and winners.

        The winners have one bit for each party.
        """
        starts = [(place, NO_OPTION, positions[place].turns) for place in places]
        parties = self.match.parties
        winners = parties.winners(self.play_out(positions, starts, playouts))
        return np.array([np.bincount(own, minlength=2**parties.count) for own in winners])

    def worth(self, results: Numbers, seat: int) -> Numbers:
        """What each result is worth to a seat: its share of the win, or an even share of a draw."""
        return np.take(self._worths[seat], results & 2 * TIED - 1)

    @cached_property
    def _worths(self) -> Numbers:
        """By seat, and by the bits of a result that say which seats won and if it was a draw."""
        results, parties = np.arange(2 * TIED), self.match.parties
        shares = parties.seat_shares(results).T / WHOLE_WIN
        return np.where(results & TIED, draw_share(parties.count), shares)


@cache
def shares_by_winners(parties: int) -> Numbers:
    """Each party's share of the win, by the winners; and in a last column, whether nobody won."""
    shares = win_shares(np.arange(2**parties), parties) / WHOLE_WIN
    return np.column_stack([shares, ~shares.any(axis=1)])


def final_winners(match: Match, end: Any) -> int:
    """One bit for each party that has won a game that has stopped in this state."""
    return match.parties.winners(result_reader(match.game)(end))


def doubling_batches(most: int) -> list[range]:
    """Batches of playouts, each of which doubles the number so far, up to `most` in all."""
    ends = sorted(most >> n for n in range(most.bit_length()) if most >> n >= FEWEST_PLAYOUTS)
    return list(map(range, [0, *ends], ends))
