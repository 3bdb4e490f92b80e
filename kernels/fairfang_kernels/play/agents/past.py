"""The latest decisions of the real game, for an agent to think again from one that was sealed."""

from typing import Annotated, Any

from ...model.game import Game
from ...primitives.in_numpy import room
from ...primitives.records import Array, Column, Record
from ...primitives.words import keep
from ..script import words_in

KEPT = 32  # decisions; of a longer run of sealed ones, the earliest are left to `redeal`
PRESENT = KEPT  # the slot for the state that the agent is deciding in


class Past(Record):
    """The state, the seat and the move of each of a game's latest decisions, in a ring."""

    count: int  # of the game's decisions so far
    seats: Annotated[Array[int], KEPT]
    moves: Annotated[Array[int], KEPT]
    states: Column[int]  # as words; empty if no agent plays

    def forget(self) -> None:
        """Start afresh, for a new game."""
        self.count = 0

    def add(self, state: Any, move: int) -> None:
        """Note a decision, with the state in which it was made."""
        if len(self.states):
            self.count += 1
            self.seats[self.slot(1)], self.moves[self.slot(1)] = state.seat, move
            keep(state, self.states, self.slot(1))

    def slot(self, back: int) -> int:
        """Where a decision lies that was made so many back; 1 is the latest."""
        return (self.count - back) % KEPT


def may_seal(game: Game) -> bool:
    """Whether a game may have sealed moves. One with `turn` has `choose_at_once` in their place."""
    return game.has_secrets and not game.turn


def past_for(game: Game) -> Past:
    """A past with room for a game's states; with none, unless it `may_seal`."""
    return Past(states=room(int, (KEPT + 1) * words_in(game) if may_seal(game) else 0))
