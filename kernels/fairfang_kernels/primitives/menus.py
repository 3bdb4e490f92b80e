"""Lists of moves that `prepare` makes in advance, for `legal` to offer in one go."""

import operator
from collections.abc import Iterable
from typing import Any

from .records import Column, Int16, Record, column

MAX_MOVES = 2**14
MENU_ROOM = 255
MOST_LISTED = 2**23  # moves in all, so that a menu's number fits an Int32


class Menus(Record):
    """Part of the rules. A menu's number holds where its moves begin, and how many they are."""

    _moves: Column[Int16]  # each menu's follow its size, inverted, which no move can be

    def span(self, menu: int) -> tuple[int, int]:
        first, size = menu >> 8, menu & MENU_ROOM
        if not 0 <= first - 1 < len(self._moves) or self._moves[first - 1] != ~size:
            raise IndexError(f"{menu} is no menu's number; use the one that `maker.add` gave")
        return first, first + size


class MenuMaker:
    def __init__(self) -> None:
        self._moves: list[int] = []
        self._numbers: dict[tuple[int, ...], int] = {}

    def add(self, moves: Iterable[int]) -> int:
        """The number of the menu with these moves."""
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
        return Menus(_moves=column(Int16, self._moves))


def lend(moves: Any, items: Column[int], first: int) -> bool:
    """Compiled, it points the moves at the items from `first` on. Python declines, and copies."""
    return False
