"""How to get back to a question in mid-turn: play the turn again, with the answers so far.

Nothing is ever suspended. The turn's variables come back by themselves.
"""

import ctypes
from typing import Any

from ..model.game import Game
from ..primitives.dice import Dice
from ..primitives.in_numpy import room
from ..primitives.records import Column, Int16, Record

MAX_DECISIONS = 10_000  # in one turn


class Script(Record):
    """The present turn of a real game, so far. Where nothing will be imagined, it has no room."""

    start: Column[int]  # the state as the turn began, as words
    dice: Dice  # likewise
    answers: Column[Int16]


class Rewind(Record):
    """Where an imagined game is to leave the `Script`."""

    is_replaying: bool
    answers: int  # how many to take from it
    is_at_once: bool
    seat: int
    question: str
    dice: Dice  # to go on with


def words_in(game: Game) -> int:
    """The size of a game's state, in words of 8 bytes."""
    state: Any = game.state
    return ctypes.sizeof(state) // 8


def words_in_view(game: Game) -> int:
    """How many of a state's words a seat may see, but for the secrets: all but its `Asking`."""
    state: Any = game.state
    return int(state._asking.offset) // 8 if game.turn else words_in(game)


def script_for(game: Game) -> Script:
    """A script with room for any turn of a game; with none, if it is not written with `turn`."""
    if not game.turn:
        return Script()
    return Script(start=room(int, words_in(game)), answers=room(Int16, MAX_DECISIONS))
