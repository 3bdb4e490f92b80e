"""The moves open to a seat, and the ways to choose among them that any game can use."""

import ctypes
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from .dice import Dice
from .intrinsics import seldom
from .menus import MAX_MOVES, Menus, lend
from .records import Array, Int16, Room, SizedRow, UInt64, unchecked

PASS = -3 * MAX_MOVES // 2  # the option to choose nothing, which no other option can equal
FEW = 1024  # the moves that `FewMoves` has room for


@unchecked
class MoveSet(SizedRow[int]):
    """A set of moves, in the order they were added: the base of `Moves` and `FewMoves`.

    Each is a whole number from 0 to MAX_MOVES - 1.
    """

    _type_ = ctypes.c_int16

    _size: int
    _lent: int  # the address of a menu that stands in for the items, or 0
    _merged: int  # the items, OR-ed together
    _picked: int  # a move that is known to be in the set, and so needs no check
    _bits: Annotated[Room[UInt64], MAX_MOVES // 64]  # for each possible move: is it in the set?
    if TYPE_CHECKING:
        _ties: Array[int]  # scratch for `cheapest`

    def _put(self, index: int, value: int) -> None:
        raise TypeError("moves cannot be changed, only added")

    def clear(self) -> None:
        """Remove all the moves. `legal` need not call it: it is handed an empty set."""
        if seldom(self._merged >= 64):
            for word in range((self._merged >> 6) + 1):
                self._bits[word] = 0
        self._bits[0] = self._size = self._lent = self._merged = 0

    def has(self, move: int) -> bool:
        """Whether this is one of the moves. It is the same as `move in moves`."""
        if self._lent or move < 0:
            for own in self:  # noqa: SIM110 (the core is compiled as it is written)
                if own == move:
                    return True
            return False
        return move < MAX_MOVES and self._bits[move >> 6] >> (move & 63) & 1 == 1

    def place_of(self, move: int) -> int:
        """The index of a move, which must be among them."""
        found = -1
        for place, own in enumerate(self):
            found = place if own == move else found
        if found < 0:
            raise ValueError(f"move {move} is not legal")
        return found

    def add(self, move: int) -> None:
        """Offer a move: a whole number from 0 to 16,383. Adding it again changes nothing."""
        if not 0 <= move < MAX_MOVES:
            raise ValueError(f"a move is a whole number from 0 to {MAX_MOVES - 1}, not {move}")
        if seldom(self._lent):
            for place, own in enumerate(self):
                self._keep(place, own)
            self._lent = 0
        if not self._bits[move >> 6] >> (move & 63) & 1:
            self._keep(self._size, move)
            self._size += 1

    def _offer(self, option: int) -> None:
        """Add one of a question's options, which may be negative, unless it is there already."""
        if 0 <= option < MAX_MOVES:
            if not self._bits[option >> 6] >> (option & 63) & 1:
                self._keep(self._size, option)
                self._size += 1
        elif option != PASS and not -MAX_MOVES < option < 0:
            raise ValueError(f"an option is a whole number within ±{MAX_MOVES - 1}, not {option}")
        elif not self.has(option):
            self._items[self._size] = option
            self._size += 1

    def _keep(self, place: int, move: int) -> None:
        self._items[place] = move
        self._bits[move >> 6] |= 1 << (move & 63)
        self._merged |= move

    def add_menu(self, menus: Menus, menu: int) -> None:
        """Offer all the moves of a menu, given by the number that `MenuMaker.add` gave for it.

        An empty set takes them at no cost, by reading them where they lie.
        """
        first, last = menus.span(menu)
        if not self._size and lend(self, menus._moves, first):
            self._size = last - first
        else:
            for place in range(first, last):
                self.add(menus._moves[place])


class Moves(MoveSet):
    """The moves that are open to the seat whose choice it is, in the order they were added.

    They are the options that `turn` gave to `state.choose`, with `PASS` last if it may pass; or
    what `legal` gave to `moves.add`: whole numbers from 0 to 16,383. A strategy reads them with
    `len`, `[]`, `for` and `in`, and returns one of them: the move, not its index.
    """

    _items: Annotated[Room[Int16], MAX_MOVES]
    _ties: Annotated[Room[Int16], MAX_MOVES]


class FewMoves(MoveSet):
    """A set of moves with less room, for a GPU, where thousands of threads each have one."""

    _items: Annotated[Room[Int16], FEW]
    _ties: Annotated[Room[Int16], FEW]


def cheapest(moves: Moves, dice: Dice, cost: Callable[..., float], *context: Any) -> int:
    """The move with the lowest cost, for a strategy to return. Ties are broken at random.

    `cost` is your own function. It is called with all that follows it here, and then a move:

        def distance(rules, state, move):
            return abs(rules.goal - move)

        def greedy(rules, state, moves, dice):
            return cheapest(moves, dice, distance, rules, state)

    For the highest score, have `cost` return minus the score.
    """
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
