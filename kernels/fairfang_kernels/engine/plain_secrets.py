"""Finding a field that looks like a secret, in a game that does not say what is.

No program can know what the players see. But a field is suspect if the rules go by it, `legal`
never reads it, and it holds either a seat's move as it was made, or something dealt in `setup`
that no strategy reads. A few games are played in Python to see which fields do.
"""

import ctypes
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..model.game import Game
from ..model.table import Table
from ..native import functions_reached, names_in
from ..parts.secrets import places_in
from ..play.playout import game_starter
from ..play.seats import GameContext
from ..play.stepping import stepper
from ..play.turn_loop import PAUSE
from ..primitives.dice import Dice
from ..primitives.in_numpy import column
from ..primitives.moves import Moves
from ..primitives.records import Array, Int32, Numbers, Record, copy, fields
from ..support.faults import Line
from .match import Match

GAMES = 6
DECISIONS = 12  # that are looked at in each game, and that a field then gets to make a difference
DEALT = "is dealt at random, and neither `legal` nor any strategy reads it"
SEALED = "keeps one seat's move while another chooses, and `legal` never reads it"


@lru_cache(maxsize=8)
def undeclared_cards(game: Game) -> str | None:
    """Words for any cards that may be face down, in a game that does not say so; or else None."""
    if game.redeal or not game.has_cards:
        return None
    if not game.has_secrets and not game.turn:
        return "every card"
    places = places_in(game.state)
    for pile, discards in pairwise(places):
        if discards.steps[-1] == "discards" and pile.steps[-1] == "pile" and not pile.secret:
            return f"the cards in the `{pile.name}`"
    own = (each for each in functions_reached(game.rule_functions) if Line.of(each).is_authors)
    shuffles = any("shuffle" in names_in(each.__code__) for each in own)
    return "every card" if shuffles and not game.has_secrets else None


def likely_secret(match: Match) -> tuple[str, str] | None:
    """The name of a field that looks like a secret, with the reason; or else None."""
    if match.game.has_secrets or match.game.turn or not _unread(match.game, by_strategies=False):
        return None
    with suppress(Exception):  # a fault in the rules is for the run to find, and to explain
        return next(_Probe(match).suspects(), None)
    return None


class NamedField(NamedTuple):
    """All that goes by one name in a state, such as `boats.bid`, in every row that it lies in."""

    name: str
    places: Numbers  # a row for each of its numbers, with the places of that number's bytes

    def values(self, state: Any) -> list[int]:
        """Its numbers in a state. A fraction or a text is given by its bits."""
        return [int.from_bytes(row, "little", signed=True) for row in _bytes(state)[self.places]]

    def differs(self, one: Any, other: Any) -> bool:
        """Whether it differs between two states."""
        return bool((_bytes(one) != _bytes(other))[self.places].any())

    def alone_differs(self, one: Any, other: Any) -> bool:
        """Whether two states are alike in all else."""
        return bool(np.array_equal(_bytes(self.copied(one, other)), _bytes(other)))

    def copied(self, state: Any, source: Any) -> Any:
        """A copy of a state, with this field as it is in `source`."""
        twin = copy(state)
        _bytes(twin)[self.places] = _bytes(source)[self.places]
        return twin


def _bytes(state: Any) -> Numbers:
    return np.frombuffer(state, np.uint8)


def _fields_in(kind: Any, name: str, starts: Numbers) -> Iterator[NamedField]:
    """The innermost fields of a ctype that lies at each of these places."""
    if issubclass(kind, Array):
        items = starts[:, None] + ctypes.sizeof(kind._type_) * np.arange(kind._length_)
        yield from _fields_in(kind._type_, name, items.ravel())
    elif issubclass(kind, Record):
        for own, inner in fields(kind).items():
            is_authors = own[0] != "_" and not (issubclass(kind, Table) and own in fields(Table))
            if is_authors or own == "_items":
                path = f"{name}.{own}".lstrip(".") if is_authors else name
                yield from _fields_in(inner, path, starts + getattr(kind, own).offset)
    else:
        yield NamedField(name, starts[:, None] + np.arange(ctypes.sizeof(kind)))


@lru_cache(maxsize=8)
def _unread(game: Game, by_strategies: bool) -> list[NamedField]:
    """The author's fields that `legal` never names; nor any strategy, if those count."""
    readers = functions_reached(game.legal, game.strategies if by_strategies else ())
    own = [each for each in readers if Line.of(each).is_authors]
    methods = functions_reached(game.state)
    for function in own:  # the state's methods are called by name
        called = (each for each in methods if each.__name__ in names_in(function.__code__))
        own += [each for each in called if each not in own]
    read = {name for each in own for name in names_in(each.__code__)}
    every = _fields_in(game.state, "", np.zeros(1, int))
    return [f for f in every if f.name.rpartition(".")[2] not in read and f.name != game.score]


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
            for field in _unread(self.game, by_strategies=True):
                if field.differs(state, other) and self._matters(state, other, field):
                    yield field.name, DEALT
            state = self._after(state, PAUSE)
            for _ in range(DECISIONS):
                if not (options := list(self.moves)):
                    break
                move = self.dice.pick(self.moves)
                for name in self._sealed(state, move, options[options.index(move) - 1]):
                    yield name, SEALED
                state = self._after(state, move)

    def _set_up(self, number: int) -> Any:
        """The first position with a choice, in the game of this number."""
        match, numbers = self.match, range(number, number + 1)
        state, batch = match.blank()[0], match.batch(0, 1, numbers, column(Int32, []))
        self._begin(match.rules, state, GameContext(), batch, 0)
        return self._after(state, PAUSE)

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
        for field in _unread(self.game, by_strategies=False):
            pairs = zip(field.values(one), field.values(other), strict=True)
            changes = [a - b for a, b in pairs if a != b]
            is_all = len(changes) == 1 and field.alone_differs(one, other)
            again = (self._after(field.copied(state, other), move, seed) for seed in range(2, 6))
            if (
                (is_all or move - other_move in changes)
                and not any(field.differs(one, each) for each in again)
                and self._matters(one, other, field)
            ):
                yield field.name

    def _matters(self, state: Any, source: Any, field: NamedField) -> bool:
        """Whether another value in this field changes who wins, or any other field, in time."""
        twin, own = self._after(field.copied(state, source), PAUSE), self._after(state, PAUSE)
        for _ in range(DECISIONS):
            if not self.moves or not field.alone_differs(twin, own) or not field.differs(twin, own):
                break
            move = self.dice.pick(self.moves)
            twin, own = self._after(twin, move), self._after(own, move)
        return not field.alone_differs(twin, own)
