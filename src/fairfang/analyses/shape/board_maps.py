"""Counting, square by square, what a game marks on its board."""

from dataclasses import dataclass

import numpy as np

from fairfang_kernels.engine.inspector import Inspector, board_to_map
from fairfang_kernels.engine.match import Match
from fairfang_kernels.parts.drawing import boards_in
from fairfang_kernels.primitives.records import Numbers

from ...execution.jobs import GroupProgress
from ...execution.runner import Runner
from ...planning.cells import PlannedCell, neediest
from ...planning.plan import Plan
from ...results.base import Estimate
from ...results.run import BoardMap
from ...stats.intervals import Z
from ...stats.shape import Ratio, likely_most
from ...utils import grouped

MOST_BOARDS = 4
ONE_IN, FEWEST_GAMES, MOST_GAMES = 10, 20, 10_000  # of a cell's games


@dataclass(frozen=True)
class Mapper:
    squares: int
    foresees: bool = False

    def __call__(self, onlooker: Inspector, match: Match, seed: int, numbers: range) -> Numbers:
        return onlooker.count(match, seed, numbers, self.squares)


def draw_maps(plan: Plan, runner: Runner) -> list[BoardMap]:
    """For each board, of its first cell with the most players. They count as no play."""
    boards = grouped(plan.cells, _sources).values()
    cells = [max(own, key=lambda cell: cell.players) for own in boards][:MOST_BOARDS]
    games = plan.scenario.usual_games
    sample = min(max(games // ONE_IN, FEWEST_GAMES), MOST_GAMES, games)
    mappers = [Mapper(len(board_to_map(cell.match).names)) for cell in cells]
    tracks = [
        GroupProgress((c,), sample, reader=m, worth=0) for c, m in zip(cells, mappers, strict=True)
    ]
    runner.look_into(neediest(cells), traces=True, foresees=False)
    counted = runner.games, runner.seconds
    runner.play(tracks, plan.scenario.file.seed)
    runner.games, runner.seconds = counted
    return [_map(track.group[0], track.tallies[0].values) for track in tracks]


def _sources(cell: PlannedCell) -> tuple[str, ...]:
    return tuple(board.source for board in boards_in(cell.match.settings).values())


def _map(cell: PlannedCell, counts: Numbers) -> BoardMap:
    def per_game(own: Numbers) -> Estimate:
        return Ratio(own, np.ones(len(own))).interval((0, likely_most(own, len(own))), Z)

    by_map = zip(cell.match.game.maps, counts.transpose(1, 2, 0), strict=True)
    return BoardMap(
        cell=cell.number,
        games=len(counts),
        board=board_to_map(cell.match),
        counts={title: list(map(per_game, squares)) for title, squares in by_map},
    )
