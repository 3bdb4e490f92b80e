"""How far each figure ranges over the sets of guesses, and which guess moves it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean, pvariance

from ...planning.plan import Plan
from ...results.base import Estimate, Figure, critical
from ...results.sensitivity import FigureRange
from ...stats.cell_stats import CellStats
from ...stats.extremes import Reading, highest, lowest, read
from ...stats.intervals import margin, score

SetReadings = dict[tuple[int, str], Reading]  # by a cell's place in the plan, and figure


@dataclass(frozen=True)
class PlayedSet:
    """The figures of one set of guesses, and those of its twin for each guess."""

    readings: SetReadings
    twins: dict[str, SetReadings]


def read_all(cells: Sequence[CellStats], figures: dict[str, Figure], sets: int) -> SetReadings:
    """Read every figure of every cell of one set. `sets` is how many there are in all."""
    return {
        (place, name): reading
        for place, cell in enumerate(cells)
        for name in figures
        if (reading := read(cell, name, sets))
    }


def ranges(
    plan: Plan, figures: dict[str, Figure], played: Sequence[PlayedSet]
) -> Iterator[FigureRange]:
    """Each figure's range over the sets, cell by cell, with how far each guess moves it.

    `plan` is any one set's. Figures that were always zero are left out.
    """
    guesses = dict.fromkeys(key for one_set in played for key in one_set.twins)
    for (place, cell), name in product(enumerate(plan.cells), figures):
        key = place, name
        by_set = [one_set.readings.get(key) for one_set in played]
        seen = [reading for reading in by_set if reading]
        if not any(reading.alone.mean for reading in seen):
            continue
        moves = {
            guess: move(pairs, figures[name].is_rate)
            for guess in guesses
            if (pairs := _pairs(played, guess, key))
        }
        moves = dict(sorted(moves.items(), key=lambda item: -item[1].mean))
        first = next(iter(moves), None)
        yield FigureRange(
            figure=name,
            shown_as=figures[name],
            variant=cell.variant,
            players=cell.players,
            sweep=seen[0].sweep,
            lowest=lowest(seen).value,
            highest=highest(seen).value,
            moved_by=moves,
            moved_most_by=first if first and moves[first].low > 0 else None,
            by_set=[reading.alone if reading else None for reading in by_set],
        )


def _pairs(
    played: Sequence[PlayedSet], guess: str, key: tuple[int, str]
) -> list[tuple[Estimate, Estimate]]:
    """A figure in each set, and in that set's twin for this guess, where both have it."""
    both = [
        (one_set.readings.get(key), one_set.twins.get(guess, {}).get(key)) for one_set in played
    ]
    return [(original.among_all, twin.among_all) for original, twin in both if original and twin]


def move(pairs: Sequence[tuple[Estimate, Estimate]], is_rate: bool) -> Estimate:
    """How far a guess moves a figure: the average distance within a pair of a set and its twin.

    Each pair is one observation. The luck of the dice only adds to a distance, on average. So the
    lower end counts just the part of each that luck cannot explain.
    """
    distances = [abs(a.mean - b.mean) for a, b in pairs]
    luck = [math.hypot(margin([a]), margin([b])) for a, b in pairs]
    certain = [max(d - doubt, 0) for d, doubt in zip(distances, luck, strict=True)]
    most = min((max(distances) + max(luck)) * (1 + 4 / len(pairs)), 1 if is_rate else math.inf)
    seen, least = (
        score(fmean(values), pvariance(values), len(values), (0, most), critical())
        for values in (distances, certain)
    )
    return Estimate(seen.mean, least.low, seen.high)
