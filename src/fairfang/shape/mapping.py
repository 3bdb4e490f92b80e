"""Counting, square by square, what a game marks on its board."""

from collections.abc import Sequence

import numpy as np

from fairfang_kernels.engine import Match
from fairfang_kernels.faults import GameError, Line
from fairfang_kernels.parts.drawing import Drawing, boards_in, drawing_of
from fairfang_kernels.records import Numbers

from ..cells import PlannedCell, neediest
from ..intervals import Z
from ..jobs import Track
from ..plan import Plan
from ..readings import Ratio, likely_most
from ..result import BoardMap, Estimate, grouped
from ..runner import Runner
from .gauging import keep_all

MOST_BOARDS = 4
ONE_IN, FEWEST_GAMES, MOST_GAMES = 10, 20, 10_000  # of a cell's games


class Charting:
    """For each board, of its first cell with the most players."""

    def __init__(self, plan: Plan, runner: Runner) -> None:
        boards = grouped(plan.cells, _sources).values()
        self.cells = [max(own, key=lambda cell: cell.players) for own in boards][:MOST_BOARDS]
        self.squares = {id(c.match): len(board_to_map(c.match).names) for c in self.cells}
        self.runner, self.seed = runner, plan.scenario.file.seed
        self.onlooker = runner.onlooker(neediest(self.cells), traces=True, foresees=False)

    def maps(self, played: Sequence[Track]) -> list[BoardMap]:
        games = {cell.number: _sample(track.games) for track in played for cell in track.group}
        tracks = [Track((c,), games[c.number], count=keep_all, worth=0) for c in self.cells]
        self.runner.look(tracks, self.seed, self)
        return [_map(track.group[0], track.tallies[0].values) for track in tracks]

    def play(self, match: Match, seed: int, numbers: range) -> Numbers:
        """As a device does, but with counts in place of rows."""
        return self.onlooker.count(match, seed, numbers, self.squares[id(match)])


def _sources(cell: PlannedCell) -> tuple[str, ...]:
    return tuple(board.source for board in boards_in(cell.match.settings).values())


def _sample(games: int) -> int:
    return min(max(games // ONE_IN, FEWEST_GAMES), MOST_GAMES, games)


def board_to_map(match: Match) -> Drawing:
    if not (drawing := drawing_of(match.settings)):
        first = next(iter(match.game.maps.values()))
        raise GameError("`maps` need a board among the game's settings", Line.of(first))
    return drawing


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
