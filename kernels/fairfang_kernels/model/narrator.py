"""A game in words, and on its board, for replays."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from ..parts.bag import Bag
from ..parts.drawing import Drawing, drawing_of
from ..parts.piles import Pile
from ..primitives.records import PerSeat, Record, Row, public
from .table import Table, blank

SHORT_PILE = 8  # is shown whole

# A seat, or else a name; and the square that it is on, or the two that it lies between
Piece = tuple[int | str, int | tuple[int, int]]


class Narrator:
    """Plain Python. `setup`, `begin_turn` and `apply` return sentences.

    This one tells which fields of the state change.
    """

    def __init__(self, settings: Any, rules: Any, move_names: Sequence[str] = ()) -> None:
        self.settings, self.rules, self.move_names = settings, rules, move_names

    def seat(self, seat: int) -> str:
        return f"seat {seat + 1}"

    def setup(self, state: Any) -> list[str]:
        return self._changes(blank(type(state), state.players), state)

    def begin_turn(self, before: Any, after: Any) -> list[str]:
        return self._changes(before, after)

    def option(self, state: Any, move: int) -> str:
        return self.move_names[move] if move < len(self.move_names) else f"move {move}"

    def apply(self, before: Any, after: Any) -> list[str]:
        return self._changes(before, after)

    def board(self, state: Any) -> Drawing | None:
        """It is asked once, after `setup`."""
        return drawing_of(self.settings)

    def pieces(self, state: Any) -> Iterable[Piece]:
        """Any whose square is not on the board is left out."""
        squares = getattr(state, "square", None)
        if not isinstance(squares, Row):
            return []
        seats = range(min(state.players, len(squares)))
        return [(s, squares[s]) for s in seats if type(squares[s]) is int and not state.is_out(s)]

    def _changes(self, before: Any, after: Any) -> list[str]:
        found = [each for each in differences(before, after) if not _is_the_tables(each[0])]
        seats = range(after.players)
        out = [seat for seat in seats if after.is_out(seat) and not before.is_out(seat)]
        return [
            *(f"{name}: {self._moved(name, a, b) or _change(a, b)}" for name, a, b in found),
            *(f"Knocked out: {self.seat(seat)}." for seat in out),
        ]

    def _moved(self, field: str, *squares: Any) -> str:
        """By the names on the board, if these are squares."""
        names = self._square_names if field.partition(" ")[0] == "square" else {}
        return (
            " -> ".join(names[each] for each in squares)
            if names and all(type(s) is int and s in names for s in squares)
            else ""
        )

    @cached_property
    def _square_names(self) -> dict[Any, str]:
        board = drawing_of(self.settings)
        return dict(enumerate(board.names if board else ()))


def _change(before: Any, after: Any) -> str:
    if not isinstance(before, Pile) or max(len(before), len(after)) <= SHORT_PILE:
        return f"{before!r} -> {after!r}"
    was, now = Counter(before), Counter(after)
    moved = {"loses": list((was - now).elements()), "gains": list((now - was).elements())}
    told = [
        f"{verb} {cards if len(cards) <= SHORT_PILE else f'{len(cards)} cards'}"
        for verb, cards in moved.items()
        if cards
    ]
    return f"{', '.join(told) or 'changes order'}; it holds {len(after)}"


def _is_the_tables(name: str) -> bool:
    return name.split()[0] in public(Table)


def differences(one: Any, other: Any, name: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each part in which two records differ, by name, with both of its values."""
    if isinstance(one, PerSeat):
        for seat, pair in enumerate(zip(one, other, strict=False), 1):
            yield from differences(*pair, f"{name} (seat {seat})")
    elif isinstance(one, Row) and not isinstance(one, Record):
        for place, pair in enumerate(zip(one, other, strict=True)):
            yield from differences(*pair, f"{name}[{place}]")
    elif isinstance(one, Record) and not isinstance(one, Row | Bag):
        for field in public(type(one)):
            inner = f"{name}.{field}".lstrip(".")
            yield from differences(getattr(one, field), getattr(other, field), inner)
    elif repr(one) != repr(other):
        yield name, one, other
