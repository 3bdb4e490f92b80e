"""Figures and names as a reader sees them."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from fairfang_kernels.model.strategies import Search, strategy_name

from ...results.base import BASELINE, About, Conditions, Estimate, Figure, Strength
from ...results.learning import LearnedPlay
from ...results.run import Cell, Extreme, Result, Rivalry, Standing
from ...results.sensitivity import FigureRange
from ...results.skill import Rung, SkillConditions
from ...text import bare, capital, counted
from .naming import PlainName

PERCENT = 100
LOPSIDED = 1.25  # the ratio of an interval's two sides, past which its ends are shown, not a ±
LOPSIDED_CHANGE = 2  # the same for a change; higher, since a range with signs takes much room
SLIGHT = 0.05  # the width of an interval that tells a reader nothing, in the units shown
MOST_ROWS = 40  # in a table, without --full
MOST_SERIES = 8  # in a chart
NO_VERDICT = "no verdict"  # in a table, in place of one
# How to show a figure that has no `Figure` of its own
RATE, SCORE_FIGURE = Figure(label="rate", is_rate=True), Figure(label="score", is_rate=False)
POINTS = Figure(label="", is_rate=True, in_points=True)


def decimals(value: Estimate, scale: float = 1) -> int:
    """How many decimal places to show.

    That is to the margin's first digit, or its second after a 1; but to three digits in all at
    most, or two for a figure under 1 or a rate under 10%.
    """
    margin = (value.high - value.low) / 2 * scale
    if margin <= 0:  # an exact figure, which needs no trailing zeros
        return len(f"{value.mean * scale:.2f}".rstrip("0").partition(".")[2])
    size = max(abs(value.mean) * scale, margin)
    digits = 3 if size >= (10 if scale == PERCENT else 1) else 2
    needed = digits - 1 - math.floor(math.log10(size))
    return max(min(-math.floor(math.log10(margin / 1.9)), needed, 6), 0)


def is_constant(value: Estimate, scale: float = 1) -> bool:
    """Whether a figure is exact; or is a whole number, with too small a margin to be of use."""
    is_whole = float(value.mean).is_integer()
    return value.low == value.high or (is_whole and (value.high - value.low) * scale < SLIGHT)


def number(value: Estimate, scale: float = 1, sign: str = "") -> str:
    """An estimate without its interval, such as "5.1". A `sign` of "+" always shows its sign."""
    places = 0 if is_constant(value, scale) and value.low < value.high else decimals(value, scale)
    return f"{value.mean * scale:{sign if value.mean or places else ''}z,.{places}f}"


def interval(value: Estimate, scale: float = 1, sign: str = "", unit: str = "") -> str:
    """An estimate as "5.1 ±0.5", or as "0.3 (0.0–0.7)" if it is lopsided. A constant stands alone.

    The ends round outwards. Give "+" as `sign` for a change, so that its sign always shows.
    """
    if is_constant(value, scale):
        return number(value, scale, sign) + unit
    places = decimals(value, scale)

    def outwards(end: float, rounding: Callable[[float], int]) -> float:
        return rounding(round(end * scale * 10**places, 6)) / float(10**places)

    mean = number(value, scale, sign) + unit
    narrow, wide = sorted((value.mean - value.low, value.high - value.mean))
    # A ± is the wider side, so it could reach across a zero that the interval leaves out.
    hides_a_change = (
        sign
        and value.low * value.high > 0
        and outwards(wide, math.ceil) >= round(abs(value.mean) * scale, places)
    )
    if wide <= (LOPSIDED_CHANGE if sign else LOPSIDED) * narrow and not hides_a_change:
        return f"{mean} ±{outwards(wide, math.ceil):.{places}f}"
    low, high = outwards(value.low, math.floor), outwards(value.high, math.ceil)
    between = " to " if sign or low < 0 else "–"
    return f"{mean} ({low:{sign}z.{places}f}{between}{high:{sign}z.{places}f})"


def percent(value: Estimate, unit: str = "") -> str:
    """A rate and its interval in percent. Give "%" as `unit` for the sign to show."""
    return interval(value, PERCENT, unit=unit)


def percentile(value: Estimate) -> str:
    """A percentile and its interval in whole numbers, such as "31 (30–33)", or "31" if sure."""
    between = " to " if value.low < 0 else "–"
    span = "" if value.low == value.high else f" ({value.low:.0f}{between}{value.high:.0f})"
    return f"{value.mean:.0f}{span}"


def scale(figure: Figure) -> int:
    """What to multiply a figure by to show it: 100 for a rate, or else 1."""
    return PERCENT if figure.is_rate else 1


def measured(value: Estimate | None, figure: Figure, unit: str = "") -> str:
    """A figure's value and interval, or "none". Only a rate takes the `unit`."""
    return interval(value, scale(figure), unit=unit if figure.is_rate else "") if value else "none"


def changed(value: Estimate, figure: Figure) -> str:
    """A change in a figure, such as "+1.2 ±0.4"."""
    return interval(value, scale(figure), "+")


def plainly(value: Estimate, figure: Figure, sign: str = "") -> str:
    """A figure with no interval, such as "5.1"; or "41%" for a rate that is no difference."""
    return number(value, scale(figure), sign) + (
        "%" if figure.is_rate and not figure.in_points else ""
    )


def figure_of(strength: Strength) -> Figure:
    """What a learned player's strength is measured in: wins, or else the score."""
    return SCORE_FIGURE if strength.by_score else RATE


def rounded_up(size: float) -> str:
    """A size rounded up to two digits, but to two decimal places at most."""
    places = min(max(1 - math.floor(math.log10(size)), 0), 2) if size else 0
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


def first_of(shown: int, whole: int) -> str:
    """A sentence to add if only the first of some things are shown; or else ""."""
    return f" These are the first {shown:,} of {whole:,}." if shown < whole else ""


def refusals(count: int, noun: str, first: str) -> str:
    """A sentence on how many candidates or sets the game refused, with its first reason."""
    return f"The game refused {counted(count, noun)} (the first with: {first})."


def conditions(sweep: Mapping[str, Any]) -> str:
    """A point of a sweep, such as "board = lanes, goal = 50"."""
    return ", ".join(
        value if isinstance(value, PlainName) else f"{key} = {bare(value)}"
        for key, value in sweep.items()
    )


def brief_conditions(sweep: Mapping[str, Any]) -> str:
    """A point of a sweep in short, such as "lanes, goal 50". Text needs no key to explain it."""
    return ", ".join(
        value if isinstance(value, str) else f"{in_words(key)} {unquoted(value)}"
        for key, value in sweep.items()
    )


def situation(case: Conditions | Extreme | FigureRange | Strength) -> str:
    """A case for a sentence, such as "3 players (board lanes, hasty play)"."""
    values = ", ".join(_in_a_sentence(key, value) for key, value in case.sweep.items())
    if not case.players:
        return values
    return counted(case.players, "player") + (f" ({values})" if values else "")


def _in_a_sentence(key: str, value: Any) -> str:
    if isinstance(value, PlainName):
        return value
    head, _, role = key.partition(".")
    if head == "strategies":
        return f"{unquoted(value)} as {role}" if role else f"strategy {unquoted(value)}"
    return f"{in_words(key)} {unquoted(value)}"


def in_words(key: str) -> str:
    """A key from a scenario as words: "cards.Jab.hit_points" becomes "cards Jab hit points"."""
    return key.replace("_", " ").replace(".", " ")


def unquoted(value: Any) -> str:
    """A setting's value with no quotes anywhere in it, such as "{2 = d8, 3 = d6}"."""
    return bare(value).replace('"', "")


def row_name(cell: Cell) -> str:
    """The name of a row: the cells that differ from this one only in their number of players."""
    return ", ".join(filter(None, [cell.variant, conditions(cell.sweep)]))


def ranked_name(standing: Standing, in_sentence: bool = False) -> str:
    """A variant's name, with anything that it changes and nobody then takes."""
    untaken = f" (nobody took {listed(standing.untaken, 'or', 3)})" if standing.untaken else ""
    return (quoted(standing.variant) if in_sentence else standing.variant) + untaken


def quoted(variant: str) -> str:
    """A variant's name for a sentence: in quotes, unless it was written for a reader."""
    return variant if isinstance(variant, PlainName) else f'"{variant}"'


def where(case: Conditions | Extreme | FigureRange) -> str:
    """A case by its players and its point of the sweep, such as "3 players, board = lanes"."""
    players = counted(case.players, "player") if case.players else ""
    return ", ".join(filter(None, [players, conditions(case.sweep)]))


def case_name(result: About, case: SkillConditions | LearnedPlay) -> str:
    """Where strategies met: the players and the sweep, and then any variant and role."""
    name = situation(case)
    if not _is_baseline(result, case):
        name += f", {case.variant}"
    return f"{name}, as {case.role}" if case.role else name


def shared_training(result: About, play: LearnedPlay) -> str:
    """For a variant, a sentence that says how much of its learning curve is the baseline's."""
    if _is_baseline(result, play):
        return ""
    return "Up to 75%, it trained and was measured under the baseline's rules."


def _is_baseline(result: About, case: Conditions) -> bool:
    return case.variant == result.names.variants.get(BASELINE, BASELINE)


def rung_name(result: About, rung: Rung) -> str:
    """A ladder's strategy for a reader. A search goes by the games that it imagines for a move."""
    name = result.names.strategy(rung.strategy)
    if name != rung.strategy or strategy_name(name) != "search":
        return name
    iterations = re.search(r"iterations=(\d+)", name)
    trials = int(iterations[1]) if iterations else Search().iterations
    return f"search ({counted(trials, 'trial')} a move)"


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


def briefly_where(case: Conditions | Extreme | FigureRange) -> str:
    """A case in short, such as "3 players, lanes"."""
    players = [counted(case.players, "player")] if case.players else []
    return ", ".join(filter(None, [*players, brief_conditions(case.sweep)]))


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
