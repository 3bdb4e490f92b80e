"""Figures and names as a reader sees them."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from fairfang_kernels.inputs import toml

from ..result import Cell, Estimate, Figure

PERCENT = 100
LOPSIDED = 1.25  # one side of an interval against the other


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
    if wide <= LOPSIDED * narrow:
        return f"{mean} ±{outwards(wide, math.ceil):.{places}f}"
    low, high = outwards(value.low, math.floor), outwards(value.high, math.ceil)
    between = " to " if sign or low < 0 else "–"
    return f"{mean} ({low:{sign}z.{places}f}{between}{high:{sign}z.{places}f})"


def percent(value: Estimate, unit: str = "") -> str:
    return interval(value, PERCENT, unit=unit)


def measured(value: Estimate | None, figure: Figure, unit: str = "") -> str:
    if value is None:
        return "none"
    return percent(value, unit) if figure.is_rate else interval(value)


def titled(figure: Figure) -> str:
    return figure.label[:1].upper() + figure.label[1:] + ", %" * figure.is_rate


def points(fraction: float) -> str:
    return f"{fraction * PERCENT:g} point{'s' * (fraction != 0.01)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(items: Iterable[object], last: str = "and", most: int = 6) -> str:
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts[most - 1 :] = [f"{len(texts) - most + 1:,} more"]
    return f" {last} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def bare(value: Any) -> str:
    return value if isinstance(value, str) else toml(value)


def conditions(sweep: Mapping[str, Any]) -> str:
    return ", ".join(f"{key} = {bare(value)}" for key, value in sweep.items())


def where(cell: Cell) -> str:
    """Such as "3 players, board = lanes"."""
    return ", ".join(filter(None, [counted(cell.players, "player"), conditions(cell.sweep)]))
