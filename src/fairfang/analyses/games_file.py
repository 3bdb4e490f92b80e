"""`--games-out`: every game played, as a CSV file."""

import csv
import io
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from fairfang_kernels.primitives.records import Numbers
from fairfang_kernels.support.files import check_writable, replacing
from fairfang_kernels.support.inputs import InputError, errors_in

from ..execution.rows import GameColumns
from ..execution.runner import Keep
from ..planning.cells import Group, PlannedCell
from ..planning.plan import Plan
from ..text import excel_mark, for_spreadsheet
from .raw_games import columns_of, expected_games

PADDING = b"\xff"  # a byte that UTF-8 never has


@contextmanager
def games_file(path: Path, plan: Plan) -> Iterator[Keep]:
    """Open the CSV file of `--games-out`, and yield the function that writes games to it.

    The file takes its name only once every game is in it.
    """
    seats = max(case.players for case in plan.cases)
    metrics = [metric.name for metric in plan.game.metrics]
    kinds = ["role", "won", *metrics] if plan.game.roles else ["won", *metrics]
    by_seat = [f"{name}.{seat + 1}" for name in kinds for seat in range(seats)]
    swept = [f"sweep.{key}" for key in plan.cases[0].sweep]
    by_game = ["game", "ending", "drawn", "turns"]
    if plan.game.score:
        by_game.append("score")
    header = ["cell", "variant", "players", *swept, *by_game, *by_seat]
    labels = _as_csv([header, *map(_cell_labels, plan.cells), plan.game.endings, plan.game.roles])
    with errors_in(f"--games-out {path}"):
        _check_file(path, least_bytes=expected_games(plan) * (len(header) + 20))
    try:
        with replacing(path) as file:
            file.write((excel_mark(labels) + _as_csv([header])).encode())

            def keep(group: Group, played: Sequence[GameColumns]) -> None:
                pairs = zip(group, played, strict=True)
                texts = [own for cell, games in pairs for own in _texts(cell, games, seats)]
                file.write(np.hstack(texts).tobytes().translate(None, PADDING))

            yield keep
    except OSError as error:
        raise InputError(f"--games-out {path}: cannot be written ({error.strerror})") from None


def _check_file(path: Path, least_bytes: int) -> None:
    if path.suffix.lower() != ".csv":
        raise InputError("should end in .csv")
    check_writable(path)
    if least_bytes > (free := shutil.disk_usage(path.resolve().parent).free):
        raise InputError(
            f"needs over {least_bytes / 1e9:,.1f} GB, and {free / 1e9:,.1f} are free; "
            "play fewer games"
        )


def _cell_labels(cell: PlannedCell) -> list[object]:
    values = cell.number, cell.variant, cell.players, *cell.sweep.values()
    return list(map(for_spreadsheet, values))


def _texts(cell: PlannedCell, games: GameColumns, seats: int) -> Iterator[Numbers]:
    """The parts of a line for each game, as padded bytes by game.

    Each figure by seat gets `seats` columns, with blanks to fill up.
    """

    def same(text: str) -> Numbers:
        return np.tile(np.frombuffer(text.encode(), np.uint8), (len(games.turns), 1))

    *by_game, roles, won = columns_of(games).values()
    yield same(_part_of_a_line(_cell_labels(cell)))
    yield from (_fields(values) for values in by_game if values is not None)
    any_roles = [] if roles is None else [(roles.T, None)]
    for values, counted in *any_roles, (won.T, None), *games.metrics.values():
        for seat, own in enumerate(values):
            fields = _fields(own)
            if counted is not None:
                fields[~counted[seat], 1:] = ord(PADDING)
            yield fields
        yield same("," * (seats - cell.players))
    yield same(csv.excel.lineterminator)


def _fields(values: Numbers) -> Numbers:
    """Each value behind a comma, as a row of padded bytes."""
    if values.dtype.kind == "U":
        names, places = np.unique(values, return_inverse=True)
        texts = [_part_of_a_line(["", name]).encode() for name in names]
        padded = b"".join(text.ljust(max(map(len, texts)), PADDING) for text in texts)
        return np.frombuffer(padded, np.uint8).reshape(len(texts), -1)[places]
    rest = abs(values.astype(np.int64))
    fields = np.empty((len(values), len(str(rest.max())) + 2), np.uint8)
    fields[:, 0], fields[:, 1] = ord(","), np.where(values < 0, ord("-"), ord(PADDING))
    fields[:, -1] = rest % 10 + ord("0")
    for place in range(fields.shape[1] - 2, 1, -1):
        rest //= 10
        fields[:, place] = np.where(rest, rest % 10 + ord("0"), ord(PADDING))
    return fields


def _part_of_a_line(values: Iterable[object]) -> str:
    return _as_csv([values]).removesuffix(csv.excel.lineterminator)


def _as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
