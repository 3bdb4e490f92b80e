"""The highest and the lowest of a figure over several cases."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..results.base import Estimate
from ..results.run import Extreme
from .cell_stats import CellStats

# Like `CellStats.measure`: from a cell, a figure's name and the comparisons, to its estimate
Measurer = Callable[[CellStats, str, int], Estimate | None]


@dataclass(frozen=True)
class Reading:
    """A figure in one case, with its interval both alone and as one of many."""

    alone: Estimate
    among_all: Estimate  # wide enough to hold in all the cases at once
    players: int | None
    sweep: dict[str, Any]


def read(
    cell: CellStats, figure: str, cases: int, measure: Measurer = CellStats.measure
) -> Reading | None:
    """Measure a figure in a cell that is one of so many `cases`; None where it does not apply."""
    if not (alone := measure(cell, figure, 1)):
        return None
    return Reading(alone, measure(cell, figure, cases) or alone, cell.players, cell.sweep)


def highest(readings: Sequence[Reading]) -> Extreme:
    """The highest of the readings, with an interval that allows for its being picked.

    Luck could lift any case to the top, so only the lower end must allow for them all.
    """
    top = max(readings, key=lambda reading: reading.alone.mean)
    low, high = max(r.among_all.low for r in readings), max(r.alone.high for r in readings)
    return Extreme(value=Estimate(top.alone.mean, low, high), players=top.players, sweep=top.sweep)


def lowest(readings: Sequence[Reading]) -> Extreme:
    """The lowest of the readings. As a mirror of `highest`, its upper end allows for them all."""
    end = min(readings, key=lambda reading: reading.alone.mean)
    low, high = min(r.alone.low for r in readings), min(r.among_all.high for r in readings)
    return Extreme(value=Estimate(end.alone.mean, low, high), players=end.players, sweep=end.sweep)


def spread(values: Sequence[Estimate], gap: Callable[[float, float], float]) -> Estimate:
    """The largest `gap` between any two of the values, whose intervals must all hold at once."""
    pairs = [(a, b) for i, a in enumerate(values) for j, b in enumerate(values) if i != j]

    def largest(ends: Iterable[tuple[float, float]]) -> float:
        return max((gap(higher, lower) for higher, lower in ends if higher > lower), default=0.0)

    return Estimate(
        largest((a.mean, b.mean) for a, b in pairs),
        largest((a.low, b.high) for a, b in pairs),
        largest((a.high, b.low) for a, b in pairs),
    )
