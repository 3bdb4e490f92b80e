"""The moves open to a seat, and the ways to choose among them that any game can use."""

from collections.abc import Callable
from typing import Annotated, Any

from .dice import Dice
from .records import Array, Int16, Record

MAX_MOVES = 2**14
MoveList = Annotated[Array[Int16], MAX_MOVES]


class Moves(Record):
    """A set of moves, each a whole number from 0 to MAX_MOVES - 1, in the order they were added."""

    count: int
    listed: MoveList
    ties: MoveList  # scratch for `cheapest`
    # A move is in the set when its stamp is ahead of the set's, so clearing touches no array.
    stamp: int
    stamps: Annotated[Array[int], MAX_MOVES]

    def clear(self) -> None:
        self.count = 0
        self.stamp += 1

    def has(self, move: int) -> bool:
        return self.stamps[move] > self.stamp

    def add(self, move: int) -> None:
        if not self.has(move):
            self.stamps[move] = self.stamp + 1
            self.listed[self.count] = move
            self.count += 1


def cheapest(moves: Moves, dice: Dice, cost: Callable[..., float], *context: Any) -> int:
    """The move with the lowest `cost(*context, move)`; ties are broken uniformly."""
    lowest = cost(*context, moves.listed[0])
    moves.ties[0] = moves.listed[0]
    tied = 1
    for place in range(1, moves.count):
        move = moves.listed[place]
        price = cost(*context, move)
        # Arithmetic, because a processor cannot predict branches on these comparisons.
        tied *= price >= lowest
        moves.ties[tied] = move
        tied += price <= lowest
        lowest = min(lowest, price)
    return moves.ties[dice.below(tied)]


def random(rules: Any, state: Any, moves: Moves, dice: Dice) -> int:
    """Picks uniformly among the options."""
    return moves.listed[dice.below(moves.count)]
