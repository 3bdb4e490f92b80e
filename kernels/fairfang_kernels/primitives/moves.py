"""The moves open to a seat, and the ways to choose among them that any game can use."""

import ctypes
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from .dice import Dice
from .intrinsics import seldom
from .menus import MAX_MOVES, Menus, lend
from .records import Array, Int16, Rack, UInt64

FEW = 1024


class MoveSet(Rack[int]):
    """A set of moves, each a whole number from 0 to MAX_MOVES - 1, in the order they were added."""

    _type_ = ctypes.c_int16

    _size: int
    _lent: int  # the address of a menu that stands in for the items, or 0
    _merged: int  # the items, OR-ed together
    _picked: int  # one that is known to be in the set
    _bits: Annotated[Array[UInt64], MAX_MOVES // 64]  # one for each item
    if TYPE_CHECKING:
        _ties: Array[int]  # scratch for `cheapest`

    def __setitem__(self, index: int, value: int) -> None:
        raise TypeError("moves cannot be changed, only added")

    def clear(self) -> None:
        if seldom(self._merged >= 64):
            for word in range((self._merged >> 6) + 1):
                self._bits[word] = 0
        self._bits[0] = self._size = self._lent = self._merged = 0

    def has(self, move: int) -> bool:
        if self._lent:
            for own in self:  # noqa: SIM110 (generators do not compile)
                if own == move:
                    return True
            return False
        return 0 <= move < MAX_MOVES and self._bits[move >> 6] >> (move & 63) & 1 == 1

    def place_of(self, move: int) -> int:
        found = -1
        for place, own in enumerate(self):
            found = place if own == move else found
        if found < 0:
            raise ValueError(f"move {move} is not legal")
        return found

    def add(self, move: int) -> None:
        if not 0 <= move < MAX_MOVES:
            raise ValueError(f"a move is a whole number from 0 to {MAX_MOVES - 1}, not {move}")
        if seldom(self._lent):
            for place, own in enumerate(self):
                self._keep(place, own)
            self._lent = 0
        if not self._bits[move >> 6] >> (move & 63) & 1:
            self._keep(self._size, move)
            self._size += 1

    def _keep(self, place: int, move: int) -> None:
        self._items[place] = move
        self._bits[move >> 6] |= 1 << (move & 63)
        self._merged |= move

    def add_menu(self, menus: Menus, menu: int) -> None:
        """An empty set takes them at no cost, by reading them where they lie."""
        first, last = menus.span(menu)
        if not self._size and lend(self, menus._moves, first):
            self._size = last - first
        else:
            for place in range(first, last):
                self.add(menus._moves[place])


class Moves(MoveSet):
    _items: Annotated[Array[Int16], MAX_MOVES]
    _ties: Annotated[Array[Int16], MAX_MOVES]


class FewMoves(MoveSet):
    """For a GPU, where each of many thousand threads has its own."""

    _items: Annotated[Array[Int16], FEW]
    _ties: Annotated[Array[Int16], FEW]


def cheapest(moves: Moves, dice: Dice, cost: Callable[..., float], *context: Any) -> int:
    """The move with the lowest `cost(*context, move)`; ties are broken uniformly."""
    lowest = cost(*context, moves[0])
    moves._ties[0] = moves[0]
    tied = 1
    for place in range(1, len(moves)):
        move = moves[place]
        price = cost(*context, move)
        # Arithmetic, because a processor cannot predict branches on these comparisons.
        tied *= price >= lowest
        moves._ties[tied] = move
        tied += price <= lowest
        lowest = min(lowest, price)
    moves._picked = moves._ties[dice.below(tied)]
    return moves._picked


def random(rules: Any, state: Any, moves: Moves, dice: Dice) -> int:
    """Picks uniformly among the options."""
    if (len(moves) == 2) & (moves._lent == 0):  # a yes or no, which can then stay in registers
        yes, no = moves[0], moves[1]
        moves._picked = no if dice.below(2) else yes
    else:
        moves._picked = dice.pick(moves)
    return moves._picked
