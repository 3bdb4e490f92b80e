"""One row for each cell, for a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from ...results.compare import Changes
from ...results.run import Result, overall
from ...results.saved import AnyResult
from ...results.sensitivity import Sensitivity
from ...results.skill import Ladder, Tournament
from ...results.tune import Tuning
from ...text import excel_mark, for_spreadsheet
from ...utils import grouped

AS_WRITTEN = "sweep", "settings", "changes", "guessed"  # their values stay whole, a column each

Values = dict[str, Any]


def render(result: AnyResult, full: bool, attach: object) -> str:
    rows = [dict(_row(values)) for values in _rows(result)]
    # The fullest rows set the order, so that each seat's columns stay beside the others'.
    header = dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row)
    text = io.StringIO()
    writer = csv.DictWriter(text, header)
    writer.writeheader()
    writer.writerows(rows)
    return excel_mark(text.getvalue()) + text.getvalue()


def _rows(result: AnyResult) -> Iterator[Values]:
    match result:
        case Result():
            goals = grouped(result.goals, lambda judgement: judgement.variant)
            ranks = {standing.variant: rank for rank, standing in enumerate(result.ranking, 1)}
            for cell in result.cells:
                status = overall(goals[cell.variant]) if goals else None
                run = {"game": result.game, "seed": result.seed}
                own = {"rank": ranks.get(cell.variant), "goals": status}
                yield cell.model_dump(exclude={"lengths": {"histogram"}}) | run | own
        case Tuning(result=Result() as measured):
            changes = {finalist.name: finalist.changes for finalist in result.finalists}
            yield from (row | {"changes": changes[row["variant"]]} for row in _rows(measured))
        case Sensitivity():
            cells = grouped(result.ranges, lambda r: (r.variant, r.players, repr(r.sweep))).values()
            for place, each in enumerate(result.sets):
                for own_ranges in cells:
                    figures = {r.figure: asdict(v) for r in own_ranges if (v := r.by_set[place])}
                    cell_keys = own_ranges[0].model_dump(include={"variant", "players", "sweep"})
                    yield {"set": each.number, "guessed": each.values, **cell_keys, **figures}
        case Tournament():
            for contest in result.contests:
                case = contest.model_dump(include={"variant", "players", "sweep", "role", "games"})
                yield from (case | duel.model_dump() for duel in contest.duels)
        case Changes():
            for figure in result.figures:
                yield figure.model_dump(exclude={"shown_as"})
        case Ladder():
            for role, rung in ((each.role, r) for each in result.climbs for r in each.rungs):
                table = rung.table.model_dump(exclude={"lengths": {"histogram"}})
                yield {"role": role} | rung.model_dump(exclude={"table", "unfinished"}) | table


def _row(values: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        if key in AS_WRITTEN:
            yield from ((f"{key}.{name}", for_spreadsheet(item)) for name, item in value.items())
        else:
            yield from _columns(value, key)


def _columns(value: Any, name: str) -> Iterator[tuple[str, object]]:
    """Nested values under dotted names. Lists go by seat, from 1."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _columns(item, f"{name}.{key}")
    elif value is not None:
        yield name, for_spreadsheet(value)
