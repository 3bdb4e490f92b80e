"""`raw_games`: every game played, as arrays, for questions no report answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fairfang_kernels.primitives.records import Numbers
from fairfang_kernels.support.inputs import InputError

from ..execution.jobs import GroupProgress
from ..execution.precision import play_enough
from ..execution.progress import Progress
from ..execution.rows import GameColumns
from ..execution.tasks import Tallying
from ..planning.cells import Group, PlannedCell
from ..planning.plan import Plan, make_plan
from ..planning.scenario import Players, Source
from .session import open_session

MAX_IN_MEMORY = 20_000_000  # games, over all cells


@dataclass(frozen=True)
class RawGames:
    """Every game of one cell, as NumPy arrays. `raw_games` gives one of these for each cell.

    `cell` is the cell's number, and `variant`, `players` and `sweep` say what it played. Each array
    has a row for each game. Those by seat also have a column for each seat, counted from 0:

        game      the game's number, for `replay`; it has the same dice in every variant
        won       by seat: whether it won, alone or not
        ending    the ending's name, or "unfinished"
        drawn     whether it was a draw
        turns     its length
        score     its score; None if the game has none
        roles     by seat: the role's name; None if the game has none
        metrics   for each metric's name, an array by seat; NaN where the metric does not apply

    So `turns[won[:, 0]].mean()` is the average length of the games that seat 1 won.
    """

    cell: int
    variant: str
    players: int
    sweep: dict[str, Any]
    game: Numbers
    won: Numbers
    ending: Numbers
    drawn: Numbers
    turns: Numbers
    score: Numbers | None
    roles: Numbers | None
    metrics: dict[str, Numbers]


def raw_games(
    scenario: Source,
    *,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    threads: int | None = None,
    device: str = "cpu",
    cluster: Any = None,
    interpreted: bool = False,
    progress: Progress | None = None,
) -> list[RawGames]:
    """Play a scenario, and give every game as arrays, for questions that no report answers.

    These are the very games that `run` would measure, and the options are those of `run`. It gives
    a `RawGames` for each cell:

        for cell in fairfang.raw_games("vampire-rulebook", games=10_000):
            print(cell.players, cell.won[cell.turns < 40].mean(axis=0))  # who wins short games

    It holds up to 20,000,000 games in memory. For more, give `run` a file as `games_out`.
    """
    loaded, runner = open_session(scenario, locals())
    plan = make_plan(loaded)
    if (total := expected_games(plan)) > MAX_IN_MEMORY:
        raise InputError(
            f"games: {total:,} are over the limit of {MAX_IN_MEMORY:,} held in memory; "
            "play fewer, or give `run` a file as games_out"
        )
    batches: dict[int, list[RawGames]] = {cell.number: [] for cell in plan.cells}

    def keep(group: Group, played: Sequence[GameColumns]) -> None:
        for cell, cell_games in zip(group, played, strict=True):
            batches[cell.number].append(_as_raw_games(cell, cell_games))

    with runner.running(plan, keeps_games=True):
        play_enough(
            runner, [GroupProgress(group, Tallying.of(group)) for group in plan.groups], plan, keep
        )
    return [_joined(batches.pop(cell.number)) for cell in plan.cells]


def expected_games(plan: Plan) -> int:
    """About how many games a plan has, over all its cells."""
    return plan.scenario.usual_games * len(plan.cells)


def columns_of(games: GameColumns) -> dict[str, Any]:
    """The fields of `RawGames` that are arrays, in the order of the CSV file's columns."""
    game = games.match.game
    return {
        "game": games.first + np.arange(len(games.turns)),
        "ending": np.array([*game.endings, "unfinished"])[games.endings],  # -1 is unfinished
        "drawn": games.tied,
        "turns": games.turns,
        "score": games.scores,
        "roles": None if games.roles is None else np.array(game.roles)[games.roles],
        "won": games.won().astype(bool),
    }


def _as_raw_games(cell: PlannedCell, games: GameColumns) -> RawGames:
    return RawGames(
        cell=cell.number,
        variant=cell.variant,
        players=cell.players,
        sweep=cell.sweep,
        **columns_of(games),
        metrics={
            name: (values if counted is None else np.where(counted, values, np.nan)).T
            for name, (values, counted) in games.metrics.items()
        },
    )


def _joined(batches: list[RawGames]) -> RawGames:
    first = batches[0]
    arrays: dict[str, Any] = {
        name: np.concatenate([vars(batch)[name] for batch in batches])
        for name, value in vars(first).items()
        if isinstance(value, np.ndarray)
    }
    metrics = {
        name: np.concatenate([batch.metrics[name] for batch in batches]) for name in first.metrics
    }
    return replace(first, **arrays, metrics=metrics)
