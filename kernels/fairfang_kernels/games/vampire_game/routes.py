"""The stepping rule, worked out in advance for a board.

A *step* is one seat's move along one link. It knows the steps that may follow it, so it is all that
a walk must remember. An *opening* lists where a roll can take a piece. On a board so full of forks
that the list would be too long, it holds the first steps of the roll, and the rules walk the rest.
"""

from functools import lru_cache
from typing import Any

from fairfang_kernels import Column, Int8, Int16, Int32, Menus, Record, column

from .board import SEATS, VampireBoard
from .forecasts import MOST_OPTIONS, NONE, Forecast, ForecastMaker, Landing, marks_of
from .move_codes import option

WALKS_PER_SEAT = 100_000
FORECAST_WALKS_PER_SEAT = 25_000  # with MOST_OPTIONS, this keeps the menus within their limit


class WalkStep(Record):
    """One seat's move along one link, with the steps that may follow it."""

    square: Int16  # the one entered
    space: Int8  # its garlic space, from 1; 0 for none
    first: Int32  # onward[first:last] may follow it
    last: Int32


class Walk(Record):
    """A walk so far: where it has got to, and the garlic spaces that it has entered."""

    step: Int32  # the last one taken
    square: Int16
    passed: Int32  # the garlic spaces entered, 4 bits each, the first lowest


class Opening(Record):
    """The walks that one roll can make from one square, but for their last `steps_left` steps."""

    first: Int32  # walks[first:last]
    last: Int32
    steps_left: Int32


class WalkRoutes(Record):
    """All that is worked out in advance about walking on a board."""

    squares: Int16
    longest_roll: Int16
    steps: Column[WalkStep]
    onward: Column[Int32]
    walks: Column[Walk]
    openings: Column[Opening]  # [seat][square][roll - 1]
    forecasts: Column[Forecast]  # likewise
    detours: Column[Forecast]
    menus: Menus
    marks: Column[int]  # by square
    goal_distances: Column[Int16]  # [seat][carrying][square]
    garlic_distances: Column[Int16]  # [space - 1][square]

    def throw(self, seat: int, square: int, roll: int) -> int:
        """The place of this seat's roll from this square, among the openings and the forecasts."""
        return (seat * self.squares + square) * self.longest_roll + roll - 1

    def to_goal(self, seat: int, carrying: bool, square: int) -> int:
        """The steps from a square to the castle or, when carrying, to the seat's home."""
        return self.goal_distances[(seat * 2 + carrying) * self.squares + square]

    def to_garlic(self, space: int, square: int) -> int:
        """The steps needed to enter a garlic space; from the space itself, off it and back."""
        return self.garlic_distances[(space - 1) * self.squares + square]


@lru_cache(maxsize=256)
def plan_routes(
    board: VampireBoard, longest_roll: int, exact_home: bool, may_turn_back: bool, may_stay: bool
) -> WalkRoutes:
    """Work out every walk on this board, under these rules."""
    forecaster = ForecastMaker(board, may_stay)
    planner = RoutePlanner(board, longest_roll, exact_home, may_turn_back, forecaster)
    for home in board.homes:
        planner.add_seat(home)
    goals = [goal for home in board.homes for goal in (board.castle, home)]
    to_garlic = [[steps or 2 for steps in board.distances(space)] for space in board.garlic]
    return WalkRoutes(
        squares=len(board.names),
        longest_roll=longest_roll,
        steps=column(WalkStep, planner.steps),
        onward=column(Int32, planner.onward),
        walks=column(Walk, planner.walks),
        openings=column(Opening, planner.openings),
        forecasts=column(Forecast, planner.forecasts),
        detours=column(Forecast, forecaster.detours),
        menus=forecaster.menus.menus(),
        marks=column(int, marks_of(board)),
        goal_distances=column(Int16, [board.distances(goal) for goal in goals]),
        garlic_distances=column(Int16, to_garlic),
    )


class RoutePlanner:
    """Collects the rows of `WalkRoutes`, each as a tuple of its record's fields."""

    def __init__(
        self,
        board: VampireBoard,
        longest_roll: int,
        exact_home: bool,
        may_turn_back: bool,
        forecaster: ForecastMaker,
    ) -> None:
        self.board, self.longest_roll, self.forecaster = board, longest_roll, forecaster
        self.exact_home, self.may_turn_back = exact_home, may_turn_back
        self.spaces = {square: space for space, square in enumerate(board.garlic, 1)}
        self.steps: list[tuple[int, int, int, int]] = []
        self.forecasts: list[Any] = []
        self.onward: list[int] = []
        self.walks: list[tuple[int, int, int]] = []
        self.openings: list[tuple[int, ...]] = []

    def add_seat(self, home: int) -> None:
        """Add the steps and the openings of the seat with this home."""
        barred = set(self.board.homes) - {home}
        ways = [[to for to in others if to not in barred] for others in self.board.neighbours]
        links = [(here, there) for here, others in enumerate(ways) for there in others]
        number = {link: step for step, link in enumerate(links, len(self.steps))}
        for came, here in links:
            if here == home and self.exact_home:
                onward = []
            elif here in (home, self.board.castle):
                onward = [number[came, here]]  # the walk ends: it marks time
            else:
                ahead = [to for to in ways[here] if to != came or self.may_turn_back]
                onward = [number[here, to] for to in ahead or ways[here]]  # or a dead end
            first = len(self.onward)
            self.onward += onward
            self.steps.append((here, self.spaces.get(here, 0), first, len(self.onward)))
        for square, others in enumerate(ways):
            self._add_openings(square, [number[square, to] for to in others])

    def _add_openings(self, here: int, first_steps: list[int]) -> None:
        """Add a square's openings. It has a share of the room, which short rolls take first."""
        squares = len(self.board.names)
        ahead: Any = [(step, 0) for step in first_steps]
        first = last = walked = listed = 0
        for roll in range(1, self.longest_roll + 1):
            forecast = NONE
            if listed + len(ahead) <= WALKS_PER_SEAT // squares:
                walks = dict.fromkeys((step, self._enter(step, passed)) for step, passed in ahead)
                listed += len(ahead)
                first, last, walked = len(self.walks), len(self.walks) + len(walks), roll
                self.walks += [(step, self.steps[step][0], passed) for step, passed in walks]
                ahead = [(on, passed) for step, passed in walks for on in self._onward(step)]
                if listed <= FORECAST_WALKS_PER_SEAT // squares and len(walks) <= MOST_OPTIONS:
                    landings = tuple(self._landing(step, passed & 15) for step, passed in walks)
                    forecast = self.forecaster.forecast(here, landings)
            self.openings.append((first, last, roll - walked))
            self.forecasts.append(forecast)

    def _landing(self, step: int, space: int) -> Landing:
        ahead = (self.steps[on] for on in self._onward(step))
        slides = tuple(option(square, space or found) for square, found, _, _ in ahead)
        return option(self.steps[step][0], space), slides

    def _onward(self, step: int) -> list[int]:
        _, _, first, last = self.steps[step]
        return self.onward[first:last]

    def _enter(self, step: int, passed: int) -> int:
        """The garlic spaces `passed`, with any that this step enters.

        The rivals can empty only three spaces between them, so the first four are enough.
        """
        space = self.steps[step][1]
        for shift in range(0, 4 * SEATS if space else 0, 4):
            if passed >> shift & 15 in (0, space):
                return passed | space << shift
        return passed
