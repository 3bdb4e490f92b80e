"""A game in words, and on its board, for replays."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from ..parts.bag import Bag
from ..parts.drawing import Drawing, drawing_of
from ..parts.piles import Pile
from ..primitives.records import PerSeat, Record, Row, public_fields
from .table import Table, blank

SHORT_PILE = 8  # cards; a pile of up to so many is shown whole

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
    functions of those names have done, and must not change the state.
    """

    def __init__(self, settings: Any, rules: Any, move_names: Sequence[str] = ()) -> None:
        self.settings = settings
        self.rules = rules
        self.move_names = move_names

    def seat(self, seat: int) -> str:
        """The name of a seat, which counts from 0. By default, seat 0 is "seat 1"."""
        return f"seat {seat + 1}"

    def setup(self, state: Any) -> list[str]:
        """Sentences on how the game starts, given the state after the game's `setup`."""
        return self._changes(blank(type(state), state.players), state)

    def begin_turn(self, before: Any, after: Any) -> list[str]:
        """Sentences on what the game's `begin_turn` did, given the state before and after."""
        return self._changes(before, after)

    def option(self, state: Any, move: int) -> str:
        """The name of a move that is open in this state. By default, from `move_names`.

        A move whose name is "" is told as "pass", or not at all if it is the only one.
        """
        return self.move_names[move] if move < len(self.move_names) else f"move {move}"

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

    def _changes(self, before: Any, after: Any) -> list[str]:
        """A line for each of the game's own fields that changed, and each seat knocked out."""
        changed = [part for part in differences(before, after) if not _is_table_field(part[0])]
        seats = range(after.players)
        out = [seat for seat in seats if after.is_out(seat) and not before.is_out(seat)]
        return [
            *(f"{name}: {self._moved(name, a, b) or _change(a, b)}" for name, a, b in changed),
            *(f"Knocked out: {self.seat(seat)}." for seat in out),
        ]

    def _moved(self, field: str, *squares: Any) -> str:
        """A change of `square`, by the names on the board; "" for any other change."""
        names = self._square_names if field.partition(" ")[0] == "square" else {}
        return (
            " -> ".join(names[square] for square in squares)
            if names and all(type(s) is int and s in names for s in squares)
            else ""
        )

    @cached_property
    def _square_names(self) -> dict[Any, str]:
        board = drawing_of(self.settings)
        return dict(enumerate(board.names if board else ()))


def _change(before: Any, after: Any) -> str:
    """One value's change in words. A long pile is told by what it loses and gains."""
    if not isinstance(before, Pile) or max(len(before), len(after)) <= SHORT_PILE:
        return f"{before!r} -> {after!r}"
    was, now = Counter(before), Counter(after)
    moved = {"loses": list((was - now).elements()), "gains": list((now - was).elements())}
    phrases = [
        f"{verb} {cards if len(cards) <= SHORT_PILE else f'{len(cards)} cards'}"
        for verb, cards in moved.items()
        if cards
    ]
    return f"{', '.join(phrases) or 'changes order'}; it holds {len(after)}"


def _is_table_field(name: str) -> bool:
    return name.split()[0] in public_fields(Table)


def differences(one: Any, other: Any, name: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each part in which two records differ, by name, with both of its values."""
    if isinstance(one, PerSeat):
        for seat, pair in enumerate(zip(one, other, strict=False), 1):
            yield from differences(*pair, f"{name} (seat {seat})")
    elif isinstance(one, Row) and not isinstance(one, Record):
        for place, pair in enumerate(zip(one, other, strict=True)):
            yield from differences(*pair, f"{name}[{place}]")
    elif isinstance(one, Record) and not isinstance(one, Row | Bag):
        for field in public_fields(type(one)):
            inner = f"{name}.{field}".lstrip(".")
            yield from differences(getattr(one, field), getattr(other, field), inner)
    elif repr(one) != repr(other):
        yield name, one, other
