"""Every game played, as arrays or as a CSV file, for questions that no report answers."""

import csv
import io
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import numpy as np

from fairfang_kernels.files import check_writable, replacing
from fairfang_kernels.inputs import InputError, within

from .plan import Group, Plan, PlannedCell, make_plan
from .precision import play_enough, usual_games
from .runner import Keep, Progress, Runner, Track
from .scenario import Players, Source, load_scenario
from .tally import Games, Numbers
from .text import excel_mark, for_spreadsheet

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
    turns: Numbers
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
    progress: Progress | None = None,
) -> list[RawGames]:
    """The games that `run` would measure, cell by cell."""
    runner = Runner(threads, progress)
    plan = make_plan(
        load_scenario(
            scenario, games=games, precision=precision, seed=seed, players=players, rules=rules
        )
    )
    if (total := _expected(plan)) > MAX_IN_MEMORY:
        raise InputError(
            f"games: {total:,} are over the limit of {MAX_IN_MEMORY:,} held in memory; "
            "play fewer, or give `run` a file as games_out"
        )
    lots: dict[int, list[RawGames]] = {cell.number: [] for cell in plan.cells}

    def keep(group: Group, played: Sequence[Games]) -> None:
        for cell, own in zip(group, played, strict=True):
            lots[cell.number].append(_arrays(cell, own))

    play_enough(runner, [Track(group) for group in plan.groups], plan.scenario, keep)
    return [_joined(lots.pop(cell.number)) for cell in plan.cells]


def _expected(plan: Plan) -> int:
    return usual_games(plan.scenario) * len(plan.cells)


def _outcomes(cell: PlannedCell, games: Games) -> tuple[Numbers, Numbers, Numbers]:
    """Each game's number, its ending's name, and 1 for each seat that won."""
    endings = np.array([*cell.match.game.endings, "unfinished"])  # which is ending -1
    won = games.winners[:, None] >> np.arange(cell.players) & 1
    return games.first + np.arange(len(games.turns)), endings[games.endings], won


def _arrays(cell: PlannedCell, games: Games) -> RawGames:
    numbers, endings, won = _outcomes(cell, games)
    return RawGames(
        cell=cell.number,
        variant=cell.variant,
        players=cell.players,
        sweep=cell.sweep,
        game=numbers,
        won=won.astype(bool),
        ending=endings,
        turns=games.turns,
        metrics={
            name: (values if counted is None else np.where(counted, values, np.nan)).T
            for name, (values, counted) in games.metrics.items()
        },
    )


def _joined(lots: list[RawGames]) -> RawGames:
    def whole(part: Callable[[RawGames], Numbers]) -> Numbers:
        return np.concatenate(list(map(part, lots)))

    return replace(
        lots[0],
        game=whole(lambda lot: lot.game),
        won=whole(lambda lot: lot.won),
        ending=whole(lambda lot: lot.ending),
        turns=whole(lambda lot: lot.turns),
        metrics={
            name: np.concatenate([lot.metrics[name] for lot in lots]) for name in lots[0].metrics
        },
    )


@contextmanager
def games_file(path: Path, plan: Plan) -> Iterator[Keep]:
    """The file takes its name only once every game is in it."""
    seats, names = max(case.players for case in plan.cases), [m.name for m in plan.game.metrics]
    by_seat = [f"{name}.{seat + 1}" for name in ("won", *names) for seat in range(seats)]
    swept = [f"sweep.{key}" for key in plan.cases[0].sweep]
    header = ["cell", "variant", "players", *swept, "game", "ending", "turns", *by_seat]
    labels = _text([header, *map(_labels, plan.cells), list(plan.game.endings)])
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
    numbers, endings, won = _outcomes(cell, games)
    columns: list[Iterable[object]] = [repeat(label) for label in _labels(cell)]
    columns += [each.tolist() for each in (numbers, endings, games.turns)]
    for values, counted in (won.T, None), *games.metrics.values():
        columns += (values if counted is None else np.ma.array(values, mask=~counted)).tolist()
        columns += [repeat(None)] * (seats - cell.players)
    return zip(*columns, strict=False)


def _text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
