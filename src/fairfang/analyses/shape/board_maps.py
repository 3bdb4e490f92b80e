"""Counting, square by square, what a game marks on its board."""

from dataclasses import dataclass

import numpy as np

from fairfang_kernels.engine.inspector import Inspector, board_to_map
from fairfang_kernels.engine.match import Match
from fairfang_kernels.parts.drawing import boards_in
from fairfang_kernels.primitives.records import Numbers

from ...execution.devices import Devices
from ...execution.jobs import GroupProgress
from ...execution.runner import Runner
from ...execution.tasks import Inspecting
from ...planning.cells import PlannedCell
from ...planning.plan import Plan
from ...results.base import Estimate, Z
from ...results.run import BoardMap
from ...stats.intervals import likely_bounds
from ...stats.shape import Ratio
from ...utils import grouped

MOST_BOARDS = 4
ONE_IN, FEWEST_GAMES, MOST_GAMES = 10, 20, 10_000  # of a cell's games


@dataclass(frozen=True)
class Mapper(Inspecting):
    """The task that counts, in each game, where the events of each map happen."""

    squares: int

    def device(self, devices: Devices, match: Match) -> Inspector:
        """An inspector that traces games."""
        return devices.inspector(match, traces=True, plays_out=False)

    def play(self, device: Inspector, match: Match, seed: int, numbers: range) -> Numbers:
        """The counts, by game, map and square."""
        return device.count(match, seed, numbers, self.squares)


def draw_maps(plan: Plan, runner: Runner) -> list[BoardMap]:
    """For each board, of its first cell with the most players. They count as no play."""
    boards = grouped(plan.cells, _sources).values()
    cells = [max(own, key=lambda cell: cell.players) for own in boards][:MOST_BOARDS]
    games = plan.scenario.usual_games
    sample = min(max(games // ONE_IN, FEWEST_GAMES), MOST_GAMES, games)
    groups = [
        GroupProgress((cell,), Mapper(len(board_to_map(cell.match).names)), sample, weight=0)
        for cell in cells
    ]
    runner.play_aside(groups, plan.scenario.file.seed)
    return [_map(each.group[0], each.tallies[0].values) for each in groups]


def _sources(cell: PlannedCell) -> tuple[str, ...]:
    return tuple(board.source for board in boards_in(cell.match.settings).values())


def _map(cell: PlannedCell, counts: Numbers) -> BoardMap:
    def per_game(own: Numbers) -> Estimate:
        return Ratio(own, np.ones(len(own))).interval(
            likely_bounds(0, float(own.max()), len(own)), Z
        )

    by_map = zip(cell.match.game.maps, counts.transpose(1, 2, 0), strict=True)
    return BoardMap(
        cell=cell.number,
        games=len(counts),
        board=board_to_map(cell.match),
        counts={title: list(map(per_game, squares)) for title, squares in by_map},
    )
