"""Finding a field that looks like a secret, in a game that has no `redeal` to say what is.

No program can know what the players see. But a field is suspect if the rules go by it, `legal`
never reads it, and it holds either a seat's move as it was made, or something dealt in `setup`
that no strategy reads. A few games are played in Python to see which fields do.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ..model.game import Game
from ..model.narrator import differences
from ..model.table import Table
from ..native import functions_reached, names_in
from ..play.playout import game_starter
from ..play.stepping import stepper
from ..play.turn_loop import PAUSE, GameContext
from ..primitives.dice import Dice
from ..primitives.moves import Moves
from ..primitives.records import Int32, column, copy, fields, public_fields
from ..support.faults import Line
from .match import Match

GAMES = 6
DECISIONS = 12  # that are looked at in each game, and that a field then gets to make a difference


def likely_secret(match: Match) -> tuple[str, str] | None:
    """The name of a field that looks like a secret, with the reason; or else None."""
    if match.game.redeal or not _unread(match.game, by_strategies=False):
        return None
    with suppress(Exception):  # a fault in the rules is for the run to find, and to explain
        return next(_Probe(match).suspects(), None)
    return None


@lru_cache(maxsize=8)
def _unread(game: Game, by_strategies: bool) -> list[str]:
    """The author's fields that `legal` never names; nor any strategy, if those count."""
    readers = functions_reached(game.legal, game.strategies if by_strategies else ())
    own = [each for each in readers if Line.of(each).is_authors]
    methods = functions_reached(game.state)
    for function in own:  # the state's methods are called by name
        called = (each for each in methods if each.__name__ in names_in(function.__code__))
        own += [each for each in called if each not in own]
    read = {name for each in own for name in names_in(each.__code__)}
    declared = [name for name in public_fields(game.state) if name not in fields(Table)]
    return [name for name in declared if name not in read and name != game.score]


class _Probe:
    """Plays twins of a game's positions, which differ in one field."""

    def __init__(self, match: Match) -> None:
        self.match, self.game = match, match.game
        self.moves, self.dice = Moves(), Dice()
        self._step, self._begin = stepper(self.game), game_starter(self.game)

    def suspects(self) -> Iterator[tuple[str, str]]:
        """Each field that looks like a secret, with the reason."""
        for number in range(1, GAMES + 1):
            state, other = self._set_up(number), self._set_up(number + GAMES)
            for name in _differing(state, other, _unread(self.game, by_strategies=True)):
                if self._matters(state, other, name):
                    yield name, "is dealt at random, and neither `legal` nor any strategy reads it"
            state = self._after(state, PAUSE)
            for _ in range(DECISIONS):
                if not (options := list(self.moves)):
                    break
                move = self.dice.pick(self.moves)
                for name in self._sealed(state, move, options[options.index(move) - 1]):
                    yield (
                        name,
                        "keeps one seat's move while another chooses, and `legal` never reads it",
                    )
                state = self._after(state, move)

    def _set_up(self, number: int) -> Any:
        match, numbers = self.match, range(number, number + 1)
        state, batch = match.blank()[0], match.batch(0, 1, numbers, column(Int32, []))
        self._begin(match.rules, state, GameContext(), batch, 0)
        state.turns, state._mid_turn = 1, True
        self.game.begin_turn(match.rules, state, copy(self.dice))
        return state

    def _after(self, state: Any, move: int, seed: int = 1) -> Any:
        """The next position with a choice. Its options are in `self.moves`, if there is one."""
        after, dice = copy(state), Dice()
        dice.start(seed, state.turns, 0)  # so that twins meet the same luck
        if not self._step(self.match.rules, after, move, self.moves, dice, state.turns + DECISIONS):
            self.moves.clear()
        return after

    def _sealed(self, state: Any, move: int, other_move: int) -> Iterator[str]:
        """The fields that a move is written into, whatever they held, for another seat to meet.

        Either the field holds the move's own number, or the move changes nothing else.
        """
        other, one = self._after(state, other_move), self._after(state, move)
        if not self.moves or one.seat == state.seat:
            return
        changes = list(differences(one, other))
        for name in _differing(one, other, _unread(self.game, by_strategies=False)):
            own = [(a, b) for path, a, b in changes if re.match(rf"{name}\b", path)]
            is_number = any(type(a) is int and a - b == move - other_move for a, b in own)
            again = (self._after(_with_field(state, other, name), move, s) for s in range(2, 6))
            if (
                (is_number or len(changes) == 1)
                and not any(_differing(one, each, [name]) for each in again)
                and self._matters(one, other, name)
            ):
                yield name

    def _matters(self, state: Any, source: Any, name: str) -> bool:
        """Whether another value in this field changes who wins, or any other field, in time."""
        twin, own = self._after(_with_field(state, source, name), PAUSE), self._after(state, PAUSE)
        others = [each for each in fields(self.game.state) if each != name]
        for _ in range(DECISIONS):
            if not self.moves or _differing(twin, own, others) or not _differing(twin, own, [name]):
                break
            move = self.dice.pick(self.moves)
            twin, own = self._after(twin, move), self._after(own, move)
        return bool(_differing(twin, own, others))


def _differing(one: Any, other: Any, names: list[str]) -> list[str]:
    return [name for name in names if repr(getattr(one, name)) != repr(getattr(other, name))]


def _with_field(state: Any, source: Any, name: str) -> Any:
    twin = copy(state)
    setattr(twin, name, getattr(source, name))
    return twin
