"""A result's figures as CSV, for a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from ...results.compare import Changes
from ...results.learning import Learning
from ...results.run import Result, overall
from ...results.saved import AnyResult
from ...results.sensitivity import Sensitivity
from ...results.skill import Ladder, Tournament
from ...results.tune import Tuning
from ...results.worth import Worth
from ...text import excel_mark, for_spreadsheet
from ...utils import grouped

# Fields that hold settings. Each setting gets one column, even if it is a list or a table.
SETTINGS_FIELDS = "sweep", "settings", "changes", "guessed"

Values = dict[str, Any]


def render(result: AnyResult, full: bool, attach: object) -> str:
    """A result as CSV, with a row for each cell, or each duel, rung, move, option or change."""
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
                outcome = {"rank": ranks.get(cell.variant), "goals": status}
                yield (
                    cell.model_dump(exclude={"lengths": {"histogram"}, "unfolding": True})
                    | run
                    | outcome
                )
        case Tuning(result=Result() as measured):
            changes = {finalist.name: finalist.changes for finalist in result.finalists}
            yield from (row | {"changes": changes[row["variant"]]} for row in _rows(measured))
        case Sensitivity():
            cells = grouped(result.ranges, lambda r: (r.variant, r.players, repr(r.sweep))).values()
            for place, guesses in enumerate(result.sets):
                for ranges in cells:
                    figures = {r.figure: asdict(v) for r in ranges if (v := r.by_set[place])}
                    cell_keys = ranges[0].model_dump(include={"variant", "players", "sweep"})
                    yield {"set": guesses.number, "guessed": guesses.values, **cell_keys, **figures}
        case Tournament():
            for contest in result.contests:
                case = contest.model_dump(include={"variant", "players", "sweep", "role", "games"})
                yield from (case | duel.model_dump() for duel in contest.duels)
        case Learning():
            for play in result.cases:
                case = play.model_dump(include={"variant", "players", "sweep", "role"})
                case |= play.strength.model_dump(include={"against", "own"})
                yield from (case | habit.model_dump() for habit in play.habits)
        case Worth():
            yield from (option.model_dump() for option in result.options)
        case Changes():
            for figure in result.figures:
                yield figure.model_dump(exclude={"shown_as"})
        case Ladder():
            for role, rung in ((climb.role, r) for climb in result.climbs for r in climb.rungs):
                table = rung.table.model_dump(exclude={"lengths": {"histogram"}})
                yield {"role": role} | rung.model_dump(exclude={"table", "unfinished"}) | table


def _row(values: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        if key in SETTINGS_FIELDS:
            yield from ((f"{key}.{name}", for_spreadsheet(item)) for name, item in value.items())
        else:
            yield from _columns(value, key)


def _columns(value: Any, name: str) -> Iterator[tuple[str, object]]:
    """Nested values as columns with dotted names. Lists go by seat, from 1."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _columns(item, f"{name}.{key}")
    elif value is not None:
        yield name, for_spreadsheet(value)
