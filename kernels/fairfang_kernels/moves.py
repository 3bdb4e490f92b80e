"""The moves open to a seat, and the ways to choose among them that any game can use."""

import ctypes
from collections.abc import Callable
from typing import Annotated, Any

from .dice import Dice
from .records import Array, Int16, Rack

MAX_MOVES = 2**14
MoveList = Annotated[Array[Int16], MAX_MOVES]


class Moves(Rack[int]):
    """A set of moves, each a whole number from 0 to MAX_MOVES - 1, in the order they were added."""

    _type_ = ctypes.c_int16

    _size: int
    _items: MoveList
    _ties: MoveList  # scratch for `cheapest`
    # A move is in the set when its stamp is ahead of the set's, so clearing touches no array.
    _stamp: int
    _stamps: Annotated[Array[int], MAX_MOVES]

    def clear(self) -> None:
        self._size = 0
        self._stamp += 1

    def has(self, move: int) -> bool:
        return 0 <= move < MAX_MOVES and self._stamps[move] > self._stamp

    def add(self, move: int) -> None:
        if not 0 <= move < MAX_MOVES:
            raise ValueError(f"a move is a whole number from 0 to {MAX_MOVES - 1}, not {move}")
        if self._stamps[move] <= self._stamp:
            self._stamps[move] = self._stamp + 1
            self._items[self._size] = move
            self._size += 1


def cheapest(moves: Moves, dice: Dice, cost: Callable[..., float], *context: Any) -> int:
    """The move with the lowest `cost(*context, move)`; ties are broken uniformly."""
    lowest = cost(*context, moves._items[0])
    moves._ties[0] = moves._items[0]
    tied = 1
    for place in range(1, len(moves)):
        move = moves._items[place]
        price = cost(*context, move)
        # Arithmetic, because a processor cannot predict branches on these comparisons.
        tied *= price >= lowest
        moves._ties[tied] = move
        tied += price <= lowest
        lowest = min(lowest, price)
    return moves._ties[dice.below(tied)]


def random(rules: Any, state: Any, moves: Moves, dice: Dice) -> int:
    """Picks uniformly among the options."""
    return dice.pick(moves)
