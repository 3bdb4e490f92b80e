"""Every game played, as arrays or as a CSV file, for questions that no report answers."""

import csv
import io
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import numpy as np

from fairfang_kernels.primitives.records import Numbers
from fairfang_kernels.support.files import check_writable, replacing
from fairfang_kernels.support.inputs import InputError, within

from ..execution.jobs import GroupProgress
from ..execution.precision import play_enough
from ..execution.progress import Progress
from ..execution.rows import Games
from ..execution.runner import Keep
from ..execution.tasks import Tallying
from ..planning.cells import Group, PlannedCell
from ..planning.plan import Plan, make_plan
from ..planning.scenario import Players, Source
from ..text import excel_mark, for_spreadsheet
from .session import open_session

MAX_IN_MEMORY = 20_000_000  # games


@dataclass(frozen=True)
class RawGames:
    """One cell's games. Each array has a row for each game, and by seat a column for each seat."""

    cell: int
    variant: str
    players: int
    sweep: dict[str, Any]
    game: Numbers  # its number, for `replay`
    won: Numbers  # by seat, true or false
    ending: Numbers  # its name, or "unfinished"
    drawn: Numbers  # true or false
    turns: Numbers
    score: Numbers | None  # if the game has one
    roles: Numbers | None  # by seat, their names
    metrics: dict[str, Numbers]  # by seat; NaN where a metric does not apply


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
    """The games that `run` would measure, cell by cell."""
    written, runner = open_session(scenario, locals())
    plan = make_plan(written)
    if (total := _expected(plan)) > MAX_IN_MEMORY:
        raise InputError(
            f"games: {total:,} are over the limit of {MAX_IN_MEMORY:,} held in memory; "
            "play fewer, or give `run` a file as games_out"
        )
    lots: dict[int, list[RawGames]] = {cell.number: [] for cell in plan.cells}

    def keep(group: Group, played: Sequence[Games]) -> None:
        for cell, own in zip(group, played, strict=True):
            lots[cell.number].append(_arrays(cell, own))

    with runner.running(plan, keeps_games=True):
        play_enough(runner, [GroupProgress(group, Tallying()) for group in plan.groups], plan, keep)
    return [_joined(lots.pop(cell.number)) for cell in plan.cells]


def _expected(plan: Plan) -> int:
    return plan.scenario.usual_games * len(plan.cells)


def _columns(games: Games) -> dict[str, Any]:
    """Those of `RawGames` that are arrays, but the metrics."""
    game = games.match.game
    return {
        "game": games.first + np.arange(len(games.turns)),
        "ending": np.array([*game.endings, "unfinished"])[games.endings],  # which is ending -1
        "drawn": games.tied,
        "turns": games.turns,
        "score": games.scores,
        "roles": None if games.roles is None else np.array(game.roles)[games.roles],
        "won": games.won().astype(bool),
    }


def _arrays(cell: PlannedCell, games: Games) -> RawGames:
    return RawGames(
        cell=cell.number,
        variant=cell.variant,
        players=cell.players,
        sweep=cell.sweep,
        **_columns(games),
        metrics={
            name: (values if counted is None else np.where(counted, values, np.nan)).T
            for name, (values, counted) in games.metrics.items()
        },
    )


def _joined(lots: list[RawGames]) -> RawGames:
    first = lots[0]
    whole: dict[str, Any] = {
        name: np.concatenate([vars(lot)[name] for lot in lots])
        for name, value in vars(first).items()
        if isinstance(value, np.ndarray)
    }
    metrics = {name: np.concatenate([lot.metrics[name] for lot in lots]) for name in first.metrics}
    return replace(first, **whole, metrics=metrics)


@contextmanager
def games_file(path: Path, plan: Plan) -> Iterator[Keep]:
    """The file takes its name only once every game is in it."""
    seats, names = max(case.players for case in plan.cases), [m.name for m in plan.game.metrics]
    kinds = [*["role"] * bool(plan.game.roles), "won", *names]
    by_seat = [f"{name}.{seat + 1}" for name in kinds for seat in range(seats)]
    swept = [f"sweep.{key}" for key in plan.cases[0].sweep]
    single = ["game", "ending", "drawn", "turns", *["score"] * bool(plan.game.score)]
    header = ["cell", "variant", "players", *swept, *single, *by_seat]
    labels = _text([header, *map(_labels, plan.cells), plan.game.endings, plan.game.roles])
    with within(f"--games-out {path}"):
        _check(path, least_bytes=_expected(plan) * (len(header) + 20))
    try:
        with replacing(path) as file:
            file.write((excel_mark(labels) + _text([header])).encode())

            def keep(group: Group, played: Sequence[Games]) -> None:
                cells = [_rows(cell, own, seats) for cell, own in zip(group, played, strict=True)]
                file.write(_text(chain.from_iterable(zip(*cells, strict=True))).encode())

            yield keep
    except OSError as error:
        raise InputError(f"--games-out {path}: cannot be written ({error.strerror})") from None


def _check(path: Path, least_bytes: int) -> None:
    if path.suffix.lower() != ".csv":
        raise InputError("should end in .csv")
    check_writable(path)
    if least_bytes > (free := shutil.disk_usage(path.resolve().parent).free):
        raise InputError(
            f"needs over {least_bytes / 1e9:,.1f} GB, and {free / 1e9:,.1f} are free; "
            "play fewer games"
        )


def _labels(cell: PlannedCell) -> list[object]:
    values = cell.number, cell.variant, cell.players, *cell.sweep.values()
    return list(map(for_spreadsheet, values))


def _rows(cell: PlannedCell, games: Games, seats: int) -> Iterator[tuple[object, ...]]:
    *single, roles, won = _columns(games).values()
    columns: list[Iterable[object]] = [repeat(label) for label in _labels(cell)]
    columns += [(e.astype(int) if e.dtype == bool else e).tolist() for e in single if e is not None]
    cast = [] if roles is None else [(roles.T, None)]
    for values, counted in *cast, (won.T.astype(int), None), *games.metrics.values():
        columns += (values if counted is None else np.ma.array(values, mask=~counted)).tolist()
        columns += [repeat(None)] * (seats - cell.players)
    return zip(*columns, strict=False)


def _text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
