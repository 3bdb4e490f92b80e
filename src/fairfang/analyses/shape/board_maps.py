"""Counting, square by square, what a game marks on its board."""

import math
from dataclasses import dataclass

import numpy as np

from fairfang_kernels.engine.inspector import Inspector, board_to_map
from fairfang_kernels.engine.learners import games_by_learner
from fairfang_kernels.engine.match import Match
from fairfang_kernels.parts.drawing import boards_in
from fairfang_kernels.primitives.records import Numbers

from ...execution.jobs import GroupProgress
from ...execution.runner import Runner
from ...execution.tasks import Inspecting
from ...planning.cells import PlannedCell
from ...planning.plan import Plan
from ...results.base import Estimate, Z
from ...results.run import BoardMap
from ...stats.intervals import likely_bounds
from ...stats.shape import Ratio
from ...stats.training_luck import over_learners
from ...utils import grouped

MOST_BOARDS = 4
# A map is counted on a sample: one in ten of a cell's games, within these limits.
ONE_IN, FEWEST_GAMES, MOST_GAMES = 10, 20, 10_000


@dataclass(frozen=True)
class MapCounter(Inspecting):
    """The task that counts, in each game, where the events of each map happen."""

    squares: int

    def play(self, device: Inspector, match: Match, seed: int, numbers: range) -> Numbers:
        """The counts, by game, map and square."""
        return device.count(match, seed, numbers, self.squares)


def draw_maps(plan: Plan, runner: Runner) -> list[BoardMap]:
    """Count the game's maps on each board, in the first cell that has the most players there.

    These games add nothing to the run's count of games or of time.
    """
    cells_by_board = grouped(plan.cells, _board_sources).values()
    mapped = [max(cells, key=lambda cell: cell.players) for cells in cells_by_board][:MOST_BOARDS]
    sample_size = plan.sample_size(ONE_IN, FEWEST_GAMES, MOST_GAMES)
    groups = [
        GroupProgress(
            (cell,), MapCounter(len(board_to_map(cell.match).names)), sample_size, weight=0
        )
        for cell in mapped
    ]
    runner.play_aside(groups, plan.scenario.file.seed)
    return [_board_map(counted.group[0], counted.tallies[0].values) for counted in groups]


def _board_sources(cell: PlannedCell) -> tuple[str, ...]:
    return tuple(board.source for board in boards_in(cell.match.settings).values())


def _board_map(cell: PlannedCell, counts: Numbers) -> BoardMap:
    learners_games = games_by_learner(range(1, len(counts) + 1)) if cell.match.efforts else {}

    def per_game(by_game: Numbers) -> Estimate:
        bounds = likely_bounds(0, float(by_game.max()), len(by_game))
        found = Ratio(by_game, np.ones(len(by_game))).interval(bounds, Z)
        by_learner = (float(by_game[own].mean()) for own in learners_games.values())
        return over_learners(found, by_learner, Z, (0, math.inf))

    by_map = zip(cell.match.game.maps, counts.transpose(1, 2, 0), strict=True)
    return BoardMap(
        cell=cell.number,
        games=len(counts),
        board=board_to_map(cell.match),
        counts={title: list(map(per_game, squares)) for title, squares in by_map},
    )
