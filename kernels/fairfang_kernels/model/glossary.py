"""The names that a game already has for its squares, cards and moves, for a replay to use."""

import inspect
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import Enum
from functools import cached_property
from typing import Any

from ..parts.cards import Cards
from ..parts.drawing import boards_in
from .meanings import Meaning, Meanings
from .questions import name_of, option_names


class Glossary:
    """Finds the name for a number in a game's state or among its moves, where it has one."""

    def __init__(self, game: Any, settings: Any, rules: Any) -> None:
        self.game, self.rules = game, rules
        self.boards = {key: board.drawing().names for key, board in boards_in(settings).items()}
        self.cards = {key: [c.name for c in own] for key, own in settings if isinstance(own, Cards)}
        self.counted = {
            field: usage.names_in(settings)
            for usage in game.usage
            for field in filter(None, [usage.field, usage.gains])
        }
        self.named = {q: option_names(names, settings) for q, names in game.questions.items()}
        # Names that no card list or board gives stand as one of their own, for the fields' sake.
        known = {tuple(names): key for key, names in (self.boards | self.cards).items()}
        self.keys = {q: known.setdefault(tuple(names), f"?{q}") for q, names in self.named.items()}
        self.cards |= {key: self.named[q] for q, key in self.keys.items() if key[0] == "?"}
        self.heard: dict[str, dict[int, str]] = {}  # options that are flags or members of an enum

    def hear(self, question: str, options: Iterable[Any]) -> None:
        """Learn the names of any of a question's options that have their own."""
        names = self.heard.setdefault(question, {})
        for option in options:
            number: int = option
            if isinstance(option, Enum):
                names[number] = name_of(option)
            elif isinstance(option, bool):
                names[number] = "yes" if option else "no"

    def options(self, question: str) -> dict[int, str]:
        """The names of a question's options, by number."""
        named = enumerate(self.named.get(question, ()))
        return self.heard.get(question, {}) | {number: name for number, name in named if name}

    @cached_property
    def _meanings(self) -> Meanings:
        return Meanings(
            filter(inspect.isfunction, self.game.rule_functions),
            self.boards,
            self.cards,
            self.keys,
        )

    def _names(self, setting: str | None) -> Sequence[str]:
        return (self.boards | self.cards).get(setting or "", ())

    def held_by(self, field: str) -> Sequence[str]:
        """The names of the numbers that a field holds; empty if they are only numbers."""
        return self._names(self._meanings.held_by(field))

    def index_of(self, field: str) -> Sequence[str]:
        """The names of a field's entries, or of the kinds in a bag; empty if they have none."""
        return self.counted.get(field) or self._names(self._meanings.index_of(field))

    def moves(self, state: Any) -> dict[int, str]:
        """The names of the moves that are legal in a state, by the lines that offer them."""
        offers = _Offers()
        with suppress(AttributeError, TypeError):  # `legal` does more with its moves than add them
            self.game.legal(self.rules, state, offers)
        found: dict[int, set[str]] = {}
        for move, file, line in offers.lines:
            match self._meanings.offered_at(file, line):
                case Meaning(setting, offset):
                    name = name_in(self._names(setting), move - offset)
                case other:
                    name = other or ""
            found.setdefault(move, set()).add(name)
        return {move: own.pop() for move, own in found.items() if len(own) == 1 and "" not in own}


class _Offers:
    """Stands in for `Moves`, and notes the file and line at which each move is added."""

    def __init__(self) -> None:
        self.lines: list[tuple[int, str, int]] = []

    def add(self, move: int) -> None:
        frame = inspect.currentframe()
        assert frame and frame.f_back
        self.lines.append((move, frame.f_back.f_code.co_filename, frame.f_back.f_lineno))


def name_in(names: Sequence[str], number: Any) -> str:
    """The name that a number has among these; "" if it has none."""
    return names[number] if type(number) is int and 0 <= number < len(names) else ""
