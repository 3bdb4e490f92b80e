"""Playing an imagined game that has `legal` and `apply`, one decision at a time."""

from collections.abc import Callable
from typing import Any

from ..model.game import Game
from ..primitives.dice import Dice
from ..primitives.intrinsics import out_of_line
from ..primitives.moves import Moves
from ..primitives.records import Record
from .seats import GameContext, Seat
from .turn_loop import PAUSE, Imagining, turn_loop

# (rules, state, move, moves, dice, max_turns) -> whether there is another decision
Step = Callable[[Any, Any, int, Moves, Dice, int], bool]


class NextMove(Record):
    """What a step's seat is to play."""

    move: int
    has_paused: bool


def stepper(game: Game) -> Step:
    """A function that makes a legal move, and plays on until some seat has a choice again.

    It leaves that seat's options in `moves`. With PAUSE for the move, it only plays on.
    """

    def play_then_pause(rules: Any, state: Any, moves: Moves, seat: Seat, own: NextMove) -> int:
        move, own.move = own.move, PAUSE
        own.has_paused = move == PAUSE
        return move

    play_on = turn_loop(game, play_then_pause, Imagining(), pauses=True)

    @out_of_line
    def step(rules: Any, state: Any, move: int, moves: Moves, dice: Dice, max_turns: int) -> bool:
        context, own = GameContext(), NextMove()
        context.dice.branch(dice)
        context.seats._size, own.move = state.players, move
        play_on(rules, state, moves, context, own, max_turns)
        return own.has_paused

    return step
