"""Flights and options worked out in advance, for the many turns on which little is in the way.

A set of squares is one number, with a *mark* for each. On a large board squares share marks, so
sets with no mark in common are apart, but those with one in common need a closer look.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from typing import Annotated, Any

from fairfang_kernels import Array, Column, Int16, Int32, MenuMaker, Record, column

from .board import VampireBoard
from .move_codes import end_of, option, space_of

MARKS = 63
MOST_OPTIONS = 16  # of one forecast

# A walk's option, and those of a slide from there by one square. Each takes any garlic it can.
Landing = tuple[int, tuple[int, ...]]


class Flight(Record):
    """Where a flight of the Vampire goes, if it meets nobody."""

    over: int  # the marks of the squares entered
    ends: int  # and of the first square and the last
    bat: Int16  # where it lands
    square: Int16


class Forecast(Record):
    """A roll's options: with nothing in the way, or as a *detour* round one square."""

    free: int  # the marks of the squares that it takes to be free
    stocked: Int16  # and one bit for each garlic space that it takes to be stocked
    square: Int16  # of a detour
    detours: Int32  # where they begin: one for each of those marks, in their order
    menus: Annotated[Array[Int32], 4]  # [the Vampire is leaving the square][garlic is wanted]


NONE = -1, 0, 0, 0, [0] * 4  # it never holds, and nor do its detours


@lru_cache(maxsize=256)
def marks_of(board: VampireBoard) -> list[int]:
    """The mark of each square. Nothing blocks a home or the castle, so theirs is 0."""
    safe, bits = {board.castle, *board.homes}, cycle(range(MARKS))
    return [0 if square in safe else 1 << next(bits) for square in range(len(board.names))]


@lru_cache(maxsize=256)
def plan_flights(board: VampireBoard, longest: int) -> Column[Flight]:
    """Every flight, by its length from -longest, and then by the bat that it starts from.

    A negative length is against the circuit's order.
    """
    marks, bats = [marks_of(board)[square] for square in board.circuit], len(board.circuit)
    flights = {}
    for first in range(bats):
        for way in 1, -1:
            over = 0
            for flown in range(longest + 1):
                last = (first + way * flown) % bats
                over |= marks[last] if flown else 0
                ends = marks[first] | marks[last]
                flights[way * flown, first] = over, ends, last, board.circuit[last]
    return column(Flight, [flights[key] for key in sorted(flights)])


class ForecastMaker:
    """Makes forecasts, as tuples of their fields. Seats share those that are the same."""

    def __init__(self, board: VampireBoard, may_stay: bool) -> None:
        self.marks, self.may_stay = marks_of(board), may_stay
        self.detours: list[Any] = [NONE] * (MARKS + 1)
        self.menus = MenuMaker()
        self._made: dict[object, Any] = {}

    def forecast(self, here: int, landings: tuple[Landing, ...]) -> Any:
        """The forecast for a piece on `here` whose walks end so. It also notes the detours."""
        if (here, landings) not in self._made:
            self._made[here, landings] = self._forecast(here, landings, -1)
            ends = {self.marks[end_of(own)]: end_of(own) for own, _ in landings}
            self.detours += [self._forecast(here, landings, ends[m]) for m in sorted(ends) if m]
        return self._made[here, landings]

    def _forecast(self, here: int, landings: Sequence[Landing], square: int) -> Any:
        """The forecast with `square` in the way, or with nothing in the way if that is -1.

        A piece slides on from a taken square, and may from one that the Vampire is leaving.
        """
        taken, left = list[int](), list[int]()
        for own, slides in landings:
            if end_of(own) == square:
                taken += slides
                left += slides
            else:
                taken.append(own)
            left.append(own)
        if square == here or len(left) > MOST_OPTIONS:
            return NONE
        free = sum({self.marks[end_of(move)] for move in taken})
        stocked = sum({1 << space_of(move) for move in left}) & ~1
        menus = [*self._menus(here, taken), *self._menus(here, left)]
        return free, stocked, square, len(self.detours), menus

    def _menus(self, here: int, moves: list[int]) -> list[int]:
        if self.may_stay or not moves:
            moves.append(option(here, 0))
        menu = self.menus.add(moves)
        if not any(map(space_of, moves)):
            return [menu, menu]
        return [self.menus.add(option(end_of(move), 0) for move in moves), menu]
