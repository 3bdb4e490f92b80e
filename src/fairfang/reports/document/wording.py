"""Figures and names as a reader sees them."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...results.base import Conditions, Estimate, Figure
from ...results.run import Cell, Extreme, Result, Rivalry
from ...results.sensitivity import FigureRange
from ...text import bare, capital, counted

PERCENT = 100
LOPSIDED = 1.25  # one side of an interval against the other
LOPSIDED_CHANGE = 2  # more, since a range with signs takes much room


def decimals(value: Estimate, scale: float = 1) -> int:
    """Down to the first digit of the margin of error, or its second if the first is a 1."""
    margin = (value.high - value.low) / 2 * scale
    return min(max(-math.floor(math.log10(margin / 1.9)), 0), 6) if margin > 0 else 0


def interval(value: Estimate, scale: float = 1, sign: str = "", unit: str = "") -> str:
    """Such as "5.1 ±0.5", or "0.3 (0.0–0.7)" when it is lopsided. The ends round outwards."""
    places = decimals(value, scale)

    def outwards(number: float, rounding: Callable[[float], int]) -> float:
        return rounding(round(number * scale * 10**places, 6)) / float(10**places)

    mean = f"{value.mean * scale:{sign}z.{places}f}{unit}"
    narrow, wide = sorted((value.mean - value.low, value.high - value.mean))
    if wide <= (LOPSIDED_CHANGE if sign else LOPSIDED) * narrow:
        return f"{mean} ±{outwards(wide, math.ceil):.{places}f}"
    low, high = outwards(value.low, math.floor), outwards(value.high, math.ceil)
    between = " to " if sign or low < 0 else "–"
    return f"{mean} ({low:{sign}z.{places}f}{between}{high:{sign}z.{places}f})"


def percent(value: Estimate, unit: str = "") -> str:
    return interval(value, PERCENT, unit=unit)


def percentile(value: Estimate) -> str:
    between = " to " if value.low < 0 else "–"
    span = "±0" if value.low == value.high else f"({value.low:.0f}{between}{value.high:.0f})"
    return f"{value.mean:.0f} {span}"


def scale(figure: Figure) -> int:
    return PERCENT if figure.is_rate else 1


def measured(value: Estimate | None, figure: Figure, unit: str = "") -> str:
    return interval(value, scale(figure), unit=unit * figure.is_rate) if value else "none"


def changed(value: Estimate, figure: Figure) -> str:
    return interval(value, scale(figure), "+") if value.low < value.high else "0"


def rounded_up(size: float) -> str:
    """To two digits."""
    places = max(1 - math.floor(math.log10(size)), 0) if size else 0
    return f"{math.ceil(size * 10**places) / 10**places:.{places}f}"


def titled(figure: Figure, as_change: bool = False) -> str:
    unit = ", points" if figure.in_points or as_change else ", %"
    return capital(figure.label) + unit * figure.is_rate


def spelt(name: str) -> str:
    return capital(name.replace("_", " "))


def rival_title(rivalry: Rivalry, name: str) -> str:
    """A rival at the head of a row, such as "Seat 2". A faction is spelt as its game spells it."""
    return name if rivalry.kind == "faction" else capital(rivalry.label(name))


def points(fraction: float) -> str:
    return f"{fraction * PERCENT:g} point{'s' * (fraction != 0.01)}"


def listed(items: Iterable[object], last: str = "and", most: int = 6) -> str:
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts[most - 1 :] = [f"{len(texts) - most + 1:,} more"]
    return f" {last} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def refusals(count: int, noun: str, first: str) -> str:
    return f"The game refused {counted(count, noun)} (the first with: {first})."


def conditions(sweep: Mapping[str, Any]) -> str:
    return ", ".join(f"{key} = {bare(value)}" for key, value in sweep.items())


def row_name(cell: Cell) -> str:
    """Of the cells that differ from it only in their number of players."""
    return ", ".join(filter(None, [cell.variant, conditions(cell.sweep)]))


def where(case: Conditions | Extreme | FigureRange) -> str:
    """Such as "3 players, board = lanes"."""
    players = counted(case.players, "player") if case.players else ""
    return ", ".join(filter(None, [players, conditions(case.sweep)]))


def by_case(
    cells: list[Cell], figure: Callable[[Cell], Estimate | None], say: Callable[[Estimate], str]
) -> str:
    """A figure at each player count; or over a sweep, its two ends."""
    found = [(value, cell) for cell in cells if (value := figure(cell))]
    if len(found) > 1 and cells[0].sweep:
        found.sort(key=lambda each: each[0].mean)
        least, most = (f"{say(value)} with {where(cell)}" for value, cell in (found[0], found[-1]))
        return f"from {least}, to {most}"
    counts = [counted(cell.players, "player") for _, cell in found[:1]]
    counts += [str(cell.players) for _, cell in found[1:]]
    return listed((f"{say(v)} with {n}" for (v, _), n in zip(found, counts, strict=True)), most=8)


def briefly_where(case: Extreme | FigureRange) -> str:
    """Such as "3 players, lanes". A number would mean nothing without its key."""
    players = [counted(case.players, "player")] if case.players else []
    values = [v if isinstance(v, str) else conditions({key: v}) for key, v in case.sweep.items()]
    return ", ".join(players + values)


def share(some: int, cases: int, noun: str = "case") -> str:
    if some < cases:
        return f"{some:,} of {cases:,} {noun}s"
    return {1: f"the only {noun}", 2: f"both {noun}s"}.get(cases, f"all {cases:,} {noun}s")


MOST_ROWS = 40
MOST_SERIES = 8


def swept(result: Result) -> dict[str, list[str]]:
    """The values of each key that has several."""
    keys = result.cells[0].sweep
    values = {key: list(dict.fromkeys(bare(c.sweep[key]) for c in result.cells)) for key in keys}
    return {key: each for key, each in values.items() if len(each) > 1}
