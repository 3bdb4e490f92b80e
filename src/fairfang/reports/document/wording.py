"""Figures and names as a reader sees them."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...results.base import Conditions, Estimate, Figure
from ...results.run import Cell, Extreme, Result, Rivalry, Standing
from ...results.sensitivity import FigureRange
from ...text import bare, capital, counted

PERCENT = 100
LOPSIDED = 1.25  # the ratio of an interval's two sides, past which its ends are shown, not a ±
LOPSIDED_CHANGE = 2  # the same for a change; higher, since a range with signs takes much room
MOST_ROWS = 40  # in a table, without --full
MOST_SERIES = 8  # in a chart
NO_VERDICT = "no verdict"  # in a table, in place of one


def decimals(value: Estimate, scale: float = 1) -> int:
    """How many decimal places to show: to the margin's first digit, or its second after a 1."""
    margin = (value.high - value.low) / 2 * scale
    if margin <= 0:  # an exact figure, which needs no trailing zeros
        return len(f"{value.mean * scale:.3f}".rstrip("0").partition(".")[2])
    return min(max(-math.floor(math.log10(margin / 1.9)), 0), 6)


def interval(value: Estimate, scale: float = 1, sign: str = "", unit: str = "") -> str:
    """An estimate as "5.1 ±0.5", or as "0.3 (0.0–0.7)" if it is lopsided.

    The ends round outwards. Give "+" as `sign` for a change, so that its sign always shows.
    """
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
    """A rate and its interval in percent. Give "%" as `unit` for the sign to show."""
    return interval(value, PERCENT, unit=unit)


def percentile(value: Estimate) -> str:
    """A percentile and its interval in whole numbers, such as "31 (30–33)" or "31 ±0"."""
    between = " to " if value.low < 0 else "–"
    span = "±0" if value.low == value.high else f"({value.low:.0f}{between}{value.high:.0f})"
    return f"{value.mean:.0f} {span}"


def scale(figure: Figure) -> int:
    """What to multiply a figure by to show it: 100 for a rate, or else 1."""
    return PERCENT if figure.is_rate else 1


def measured(value: Estimate | None, figure: Figure, unit: str = "") -> str:
    """A figure's value and interval, or "none". Only a rate takes the `unit`."""
    return interval(value, scale(figure), unit=unit if figure.is_rate else "") if value else "none"


def changed(value: Estimate, figure: Figure) -> str:
    """A change in a figure, such as "+1.2 ±0.4"; or "0" if there is exactly none."""
    return interval(value, scale(figure), "+") if value.low or value.high else "0"


def rounded_up(size: float) -> str:
    """A size rounded up to two significant digits, or to a whole number if it has more."""
    places = max(1 - math.floor(math.log10(size)), 0) if size else 0
    return f"{math.ceil(size * 10**places) / 10**places:.{places}f}"


def titled(figure: Figure, as_change: bool = False) -> str:
    """A figure's label as a title, with its unit if it is a rate: "Seat gap, points"."""
    if not figure.is_rate:
        return capital(figure.label)
    return capital(figure.label) + (", points" if figure.in_points or as_change else ", %")


def spelt(name: str) -> str:
    """A name from a game's code as words: "last_alive" becomes "Last alive"."""
    return capital(name.replace("_", " "))


def rival_title(rivalry: Rivalry, name: str) -> str:
    """A rival at the head of a row, such as "Seat 2". A faction is spelt as its game spells it."""
    return name if rivalry.kind == "faction" else capital(rivalry.label(name))


def points(fraction: float) -> str:
    """A difference between rates in words: 0.02 is "2 points"."""
    return f"{fraction * PERCENT:g} point{'' if fraction == 0.01 else 's'}"


def listed(items: Iterable[object], last: str = "and", most: int = 6) -> str:
    """Items as "a, b and c". If there are more than `most`, the list ends as "and 3 more"."""
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts[most - 1 :] = [f"{len(texts) - most + 1:,} more"]
    return f" {last} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def refusals(count: int, noun: str, first: str) -> str:
    """A sentence on how many candidates or sets the game refused, with its first reason."""
    return f"The game refused {counted(count, noun)} (the first with: {first})."


def conditions(sweep: Mapping[str, Any]) -> str:
    """A point of a sweep, such as "board = lanes, goal = 50"."""
    return ", ".join(f"{key} = {bare(value)}" for key, value in sweep.items())


def row_name(cell: Cell) -> str:
    """The name of a row: the cells that differ from this one only in their number of players."""
    return ", ".join(filter(None, [cell.variant, conditions(cell.sweep)]))


def ranked_name(standing: Standing) -> str:
    """A variant's name, with anything that it changes and nobody then takes."""
    untaken = f" (nobody took {listed(standing.untaken, 'or', 3)})" if standing.untaken else ""
    return standing.variant + untaken


def where(case: Conditions | Extreme | FigureRange) -> str:
    """A case by its players and its point of the sweep, such as "3 players, board = lanes"."""
    players = counted(case.players, "player") if case.players else ""
    return ", ".join(filter(None, [players, conditions(case.sweep)]))


def by_case(
    cells: list[Cell], figure: Callable[[Cell], Estimate | None], as_text: Callable[[Estimate], str]
) -> str:
    """A phrase with a figure at each player count; or over a sweep, its lowest and highest."""
    found = [(value, cell) for cell in cells if (value := figure(cell))]
    if len(found) > 1 and cells[0].sweep:
        found.sort(key=lambda pair: pair[0].mean)
        least, most = (
            f"{as_text(value)} with {where(cell)}" for value, cell in (found[0], found[-1])
        )
        return f"from {least}, to {most}"
    counts = [counted(cell.players, "player") for _, cell in found[:1]]
    counts += [str(cell.players) for _, cell in found[1:]]
    return listed(
        (f"{as_text(v)} with {n}" for (v, _), n in zip(found, counts, strict=True)), most=8
    )


def briefly_where(case: Extreme | FigureRange) -> str:
    """A case in short, such as "3 players, lanes". A number keeps its key, which explains it."""
    players = [counted(case.players, "player")] if case.players else []
    values = [v if isinstance(v, str) else conditions({key: v}) for key, v in case.sweep.items()]
    return ", ".join(players + values)


def count_of(some: int, cases: int, noun: str = "case") -> str:
    """A count out of a total, such as "2 of 5 cases", "both cases" or "the only case"."""
    if some < cases:
        return f"{some:,} of {cases:,} {noun}s"
    return {1: f"the only {noun}", 2: f"both {noun}s"}.get(cases, f"all {cases:,} {noun}s")


def swept_values(result: Result) -> dict[str, list[str]]:
    """The values of each swept key that has several, as text."""
    keys = result.cells[0].sweep
    values = {key: list(dict.fromkeys(bare(c.sweep[key]) for c in result.cells)) for key in keys}
    return {key: texts for key, texts in values.items() if len(texts) > 1}
