"""Lists of moves that `prepare` makes in advance, for `legal` to offer in one go."""

import operator
from collections.abc import Iterable
from typing import Any

from .in_numpy import column
from .records import Column, Int16, Record

MAX_MOVES = 2**14  # every move is a whole number below this
MENU_ROOM = 255  # moves in one menu
MOST_LISTED = 2**23  # moves in all, so that a menu's number fits an Int32


class Menus(Record):
    """Lists of moves that were worked out in advance, to keep in a field of the rules.

    Make it with a `MenuMaker`. In `legal`, `moves.add_menu(rules.menus, number)` then adds all the
    moves of one menu. It is only for speed: `moves.add` does the same, a move at a time.
    """

    _moves: Column[Int16]  # for each menu: its size, inverted so that it is no move; its moves

    def span(self, menu: int) -> tuple[int, int]:
        """Where a menu's moves begin and end in the list of all. Its number holds both."""
        first, size = menu >> 8, menu & MENU_ROOM
        if not 0 <= first - 1 < len(self._moves) or self._moves[first - 1] != ~size:
            raise IndexError(f"{menu} is no menu's number; use the one that `maker.add` gave")
        return first, first + size


class MenuMaker:
    """Collects lists of moves in `prepare`, to make the `Menus` that `legal` reads.

        maker = MenuMaker()
        numbers = [maker.add([square + 1, square + 2]) for square in range(40)]
        return from_settings(Tables, settings, menus=maker.menus(), menu_at=numbers)

    Keep the number that `add` gives for each menu: they do not run 0, 1, 2.
    """

    def __init__(self) -> None:
        self._moves: list[int] = []
        self._numbers: dict[tuple[int, ...], int] = {}

    def add(self, moves: Iterable[int]) -> int:
        """Add a menu of up to 255 moves, and give the number that `moves.add_menu` takes for it.

        A move that is listed twice counts once, and equal menus get the same number.
        """
        own = tuple(dict.fromkeys(map(operator.index, moves)))
        if own not in self._numbers:
            if len(own) > MENU_ROOM:
                raise ValueError(f"a menu holds at most {MENU_ROOM} moves, not {len(own):,}")
            if len(self._moves) + 1 >= MOST_LISTED:
                raise ValueError(f"the menus hold at most {MOST_LISTED:,} moves in all")
            if own and not 0 <= min(own) <= max(own) < MAX_MOVES:
                raise ValueError(f"a move is a whole number from 0 to {MAX_MOVES - 1}")
            self._numbers[own] = len(self._moves) + 1 << 8 | len(own)
            self._moves += ~len(own), *own
        return self._numbers[own]

    def menus(self) -> Menus:
        """All the menus added so far, for a field of the rules."""
        return Menus(_moves=column(Int16, self._moves))


def lend(moves: Any, items: Column[int], first: int) -> bool:
    """Point `moves` at the items from `first` on, with no copy, and tell whether it did.

    Only compiled code can. In Python it declines, and the caller copies the items.
    """
    return False
