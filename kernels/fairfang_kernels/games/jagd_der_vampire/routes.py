"""Distances on the board, for every way in which the bridges can lie."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from fairfang_kernels import NO_ROUTE, Column, Int16, Int32, Record, column

from .board import JagdBoard


class BridgeRoutes(Record):
    """The distances between spaces, for every way in which the bridges can lie.

    A set of gaps is a bit for each: the roads' first, and then the yard's.
    """

    spaces: Int16  # which is also the yard's number
    roads: Int16
    gaps: Int16
    doors: Column[Int16]
    homeward: Column[Int16]  # the next space towards the first one, with no bridge
    _layouts: Column[Int32]  # by the roads bridged: where its rows begin in the tables below
    _to_any_door: Column[Int16]  # [layout][from]
    _steps: Column[Int16]  # [layout][from][to]
    _nearest: Column[Int16]  # [layout][from]: the other coloured spaces in order, and then the rest

    def row(self, bridged: int, space: int) -> int:
        """Where a space's distances begin, for `steps` and `nearest`, under these bridges."""
        return (self._layout(bridged) + space) * self.spaces

    def _layout(self, bridged: int) -> int:
        return self._layouts[bridged & (1 << self.roads) - 1]

    def steps(self, row: int, goal: int) -> int:
        """The fewest steps from a row's space to the goal."""
        return self._steps[row + goal]

    def nearest(self, row: int, place: int) -> int:
        """The space that is at this place, when they are put in order of distance from a row's."""
        return self._nearest[row + place]

    def to_yard(self, bridged: int, space: int) -> int:
        """The steps into the yard, over a bridge that is there; or else more than NO_ROUTE."""
        row, fewest = self.row(bridged, space), NO_ROUTE
        if doors := bridged >> self.roads:
            for door in range(len(self.doors)):
                steps = self._steps[row + self.doors[door]]
                fewest = min(fewest, steps if doors >> door & 1 else NO_ROUTE)
        return fewest + 1

    def to_any_door(self, bridged: int, space: int) -> int:
        """The steps into the yard, as if every gap into it had a bridge."""
        return self._to_any_door[self._layout(bridged) + space]


@lru_cache(maxsize=8)
def routes_of(board: JagdBoard, bridges: int) -> BridgeRoutes:
    """Work out the distances on a board, with up to so many bridges on its roads."""
    spaces, roads = board.yard, range(len(board.roads))
    unbridged = [board.steps_between_spaces(space) for space in range(spaces)]
    tables = {0: np.array(unbridged, np.int16)}
    for count in range(1, bridges + 1):
        for *earlier, last in combinations(roads, count):
            laid = sum(1 << road for road in earlier)
            steps, (one, other) = tables[laid], board.roads[last]
            there = steps[:, [one]] + 1 + steps[[other], :]
            back = steps[:, [other]] + 1 + steps[[one], :]
            tables[laid | 1 << last] = np.minimum(steps, np.minimum(there, back))
    layouts = np.zeros(2 ** len(roads), np.int32)
    layouts[list(tables)] = np.arange(len(tables)) * spaces
    steps = np.array(list(tables.values()))
    steps[:, :, board.start] = NO_ROUTE
    order = np.where(steps == 0, NO_ROUTE + 1, steps).argsort(kind="stable")
    home = unbridged[board.duel_free]
    return BridgeRoutes(
        spaces=spaces,
        roads=len(roads),
        gaps=len(roads) + len(board.doors),
        doors=board.doors,
        homeward=[
            min((other for other in near if other != board.start), key=home.__getitem__)
            for near in board.neighbours[:spaces]
        ],
        _layouts=column(Int32, layouts),
        _to_any_door=column(Int16, steps[:, :, board.doors].min(axis=2) + 1),
        _steps=column(Int16, steps),
        _nearest=column(Int16, order),
    )
