"""A game in words, and on its board, for replays."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import Enum
from itertools import islice
from typing import Any

from ..parts.bag import Bag
from ..parts.drawing import Drawing
from ..parts.piles import Pile
from ..primitives.moves import PASS
from ..primitives.records import PerSeat, Record, Row, public_fields
from .glossary import Glossary, name_in
from .settings import drawing_of
from .table import Table, blank

SHORT_PILE = 8  # cards; a pile of up to so many is shown whole
UNSEEN = -(2**15)  # in place of a card, in a state as one seat sees it
MOST_STANDINGS = 6  # fields, in the table on a replay's page

# Something on the board: a seat or a name, and its square or the two that it lies between
Piece = tuple[int | str, int | tuple[int, int]]


class Narrator:
    """Puts a game into words for replays. By default it lists the fields that change.

    For your own words, build a class on this one with any of the methods below, and give it to the
    Game as its `narrator`:

        class PigNarrator(Narrator):
            def apply(self, before, after):
                return [f"The pot holds {after.pot}."]

    It is not compiled, so it may use any Python. It has `self.settings`, and `self.rules` as the
    game's functions get them. Its `setup`, `begin_turn` and `apply` only describe what the game's
    functions of those names have done, and must not change the state. With `turn`, `begin_turn`
    tells what happens before the first question, and `apply` what follows each answer.
    """

    _glossary: Glossary | None = None  # a replay gives it one
    _short_pile = SHORT_PILE
    _told: frozenset[str] = frozenset()  # the parts of the state that have had a line

    def __init__(self, settings: Any, rules: Any, move_names: Sequence[str] = ()) -> None:
        self.settings = settings
        self.rules = rules
        self.move_names = move_names

    def seat(self, seat: int) -> str:
        """The name of a seat, which counts from 0. By default, seat 0 is "seat 1"."""
        return f"seat {seat + 1}"

    def setup(self, state: Any) -> list[str]:
        """Sentences on how the game starts, given the state after the game's `setup`."""
        return self._changes(blank(type(state), state.players), state, is_start=True)

    def begin_turn(self, before: Any, after: Any) -> list[str]:
        """Sentences on what the game's `begin_turn` did, given the state before and after."""
        return self._changes(before, after)

    def option(self, state: Any, move: int) -> str:
        """The name of a move that is open in this state.

        By default it is from `questions` or `move_names`; or else it is the card, square or
        constant that `legal` offers. A move whose name is "" is told as "pass", or not at all if
        it is the only one.
        """
        if move == PASS:
            return "pass"
        if question := state._question_asked():
            names = self._glossary.options(question) if self._glossary else {}
            return names.get(move) or name_in(self.move_names, move) or str(move)
        if move < len(self.move_names):
            return self.move_names[move]
        return (self._glossary.moves(state) if self._glossary else {}).get(move, f"move {move}")

    def apply(self, before: Any, after: Any) -> list[str]:
        """Sentences on what a move did, given the state before and after."""
        return self._changes(before, after)

    def board(self, state: Any) -> Drawing | None:
        """The board to draw on a replay's page, or None. It is asked for once, after `setup`.

        By default it is the Board among the game's settings. `Drawing.of` makes any other.
        """
        return drawing_of(self.settings)

    def pieces(self, state: Any) -> Iterable[Piece]:
        """What stands where on the board, as pairs such as (0, 12) or ("dragon", (3, 4)).

        Each pairs a seat or a name with the number of its square, or of the two that it lies
        between. Any whose square is not on the board is left out. By default, each seat that is
        still in stands at its `state.square`, if the state has such a field.
        """
        squares = getattr(state, "square", None)
        if not isinstance(squares, Row):
            return []
        seats = range(min(state.players, len(squares)))
        return [(s, squares[s]) for s in seats if type(squares[s]) is int and not state.is_out(s)]

    def __standing__(self, state: Any) -> dict[str, list[Any]]:
        """How the seats stand, for a replay's page: under each heading, a value for each seat.

        By default it has the first fields that hold a number, a flag or a pile for each seat.
        """
        standing = {}
        for field in public_fields(type(state)):
            row = getattr(state, field)
            if isinstance(row, PerSeat) and not _is_table_field(field):
                values = [len(own) if isinstance(own, Pile) else own for own in row]
                names = () if isinstance(row[0], Pile) else self._names_for(field)[0]
                if all(isinstance(value, int) for value in values):
                    standing[field.replace("_", " ")] = [
                        v.name if isinstance(v, Enum) else name_in(names, v) or v for v in values
                    ]
        return dict(islice(standing.items(), MOST_STANDINGS))

    def _changes(
        self, before: Any, after: Any, is_start: bool = False, secrets: Collection[str] = ()
    ) -> list[str]:
        """A line for each own field that changed, but for `secrets`, and each seat knocked out."""
        parts = list(differences(before, after))
        if is_start:  # a 0 may be the first card of a list, where others of its field are cards
            dealt = {_field_of(path) for path, _, _ in parts}
            parts = self._with_first_cards(before, after, dealt.__contains__)
        return self._lines(before, after, parts, is_start, secrets)

    def _view(self, empty: Any, state: Any, secrets: Collection[str]) -> list[str]:
        """A line for all that a person should see of a state, given an empty one."""
        parts = self._with_first_cards(empty, state, lambda field: True)
        return self._lines(empty, state, parts, True, secrets)

    def _with_first_cards(self, empty: Any, state: Any, counts: Callable[[str], bool]) -> list[Any]:
        """The parts that differ from an empty state's, and each card 0 in fields that count."""

        def is_named(path: str, value: Any) -> bool:
            field = _field_of(path)
            return type(value) is int and counts(field) and bool(self._names_for(field)[0])

        parts = _parts(empty, state)
        return [(n, a, b) for n, a, b in parts if repr(a) != repr(b) or is_named(n, b)]

    def _lines(
        self, before: Any, after: Any, parts: list[Any], is_start: bool, secrets: Collection[str]
    ) -> list[str]:
        changed = [
            part for part in parts if not _is_table_field(part[0]) and part[0] not in secrets
        ]
        seats = range(after.players)
        out = [seat for seat in seats if after.is_out(seat) and not before.is_out(seat)]
        return [
            *(self._line(path, old, new, is_start) for path, old, new in changed),
            *(f"Knocked out: {self.seat(seat)}." for seat in out),
        ]

    def _line(self, path: str, before: Any, after: Any, is_start: bool) -> str:
        """One change, with its squares and cards by name. At the start, it gives only the value."""
        field = _field_of(path)
        held, entries = self._names_for(field)
        if (index := re.search(r"(?<!\])\[(\d+)\]$", path)) and (
            name := name_in(entries, int(index[1]))
        ):
            path = f"{path[: index.start()]} ({name})"
        if isinstance(after, Pile | Bag):
            change = _cards_moved(
                before, after, held or entries if isinstance(after, Bag) else held, self._short_pile
            )
        else:
            # A field's first zero is no card, and seldom a square.
            is_unset = bool(held) and before == 0 and path not in self._told and field != "square"
            self._told |= {path}
            values = [after] if is_start or is_unset else [before, after]
            change = " -> ".join(_shown(value, held) for value in values)
        head, bracket, rest = path.partition("(")
        return f"{head.replace('_', ' ')}{bracket}{rest}: {change}"

    def _names_for(self, field: str) -> tuple[Sequence[str], Sequence[str]]:
        """The names of the numbers that a field holds, and those of its entries."""
        glossary = self._glossary
        return (glossary.held_by(field), glossary.index_of(field)) if glossary else ((), ())


def _field_of(path: str) -> str:
    """The name of the field in which a part lies, given the part's own name."""
    fields: list[str] = re.findall(r"(?:^|\.)(\w+)", path)
    return fields[-2] if fields[1:] and fields[-1] in ("pile", "discards") else fields[-1]


def _shown(value: Any, names: Sequence[str]) -> str:
    """A field's value, with members of enums and any numbers that have `names` by name."""
    if isinstance(value, Row):
        return f"[{', '.join(_shown(each, names) for each in value)}]"
    return value.name if isinstance(value, Enum) else name_in(names, value) or repr(value)


def _cards_moved(before: Pile | Bag, after: Pile | Bag, names: Sequence[str], short: int) -> str:
    """What a pile or a bag loses and gains, and what it then holds."""

    def counts(cards: Pile | Bag) -> Counter[int]:
        return Counter(dict(enumerate(cards._counts)) if isinstance(cards, Bag) else cards)

    def listed(cards: Counter[int]) -> str:
        if len(cards := +cards) > short:
            return f"{cards.total()} cards"
        named = {c: "unseen" if c == UNSEEN else name_in(names, c) or f"#{c}" for c in cards}
        each = (named[c] + (f" x{n}" if n > 1 else "") for c, n in cards.items())
        return ", ".join(each) or "nothing"

    was, now = counts(before), counts(after)
    if not +was:
        return f"holds {listed(now)}"
    moved = {"loses": was - now, "gains": now - was}
    phrases = [f"{verb} {listed(cards)}" for verb, cards in moved.items() if cards]
    is_hand = isinstance(after, Pile) and len(after) <= short
    held = listed(now) if is_hand else f"{now.total()} in all"
    return f"{'; '.join(phrases) or 'ends with the same cards'}; holds {held}"


def _is_table_field(name: str) -> bool:
    return name.split()[0] in public_fields(Table)


def differences(one: Any, other: Any) -> Iterator[tuple[str, Any, Any]]:
    """Each part in which two records differ, by name, with both of its values."""
    return (part for part in _parts(one, other) if repr(part[1]) != repr(part[2]))


def _parts(one: Any, other: Any, name: str = "") -> Iterator[tuple[str, Any, Any]]:
    if isinstance(one, PerSeat):
        for seat, pair in enumerate(zip(one, other, strict=False), 1):
            yield from _parts(*pair, f"{name} (seat {seat})")
    elif isinstance(one, Row) and not isinstance(one, Record):
        for place, pair in enumerate(zip(one, other, strict=True)):
            yield from _parts(*pair, f"{name}[{place}]")
    elif isinstance(one, Record) and not isinstance(one, Row | Bag):
        for field in public_fields(type(one)):
            inner = f"{name}.{field}".lstrip(".")
            yield from _parts(getattr(one, field), getattr(other, field), inner)
    else:
        yield name, one, other
