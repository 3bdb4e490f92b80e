"""Whether a variant meets a goal, in all its cases."""

from collections.abc import Callable, Sequence
from operator import sub

from ..results.base import Estimate, Status
from ..results.figures import (
    WIN_RATE,
    FigureName,
    part_of,
)
from ..results.run import Extreme, Goal, Judgement
from ..utils import grouped
from .cell_stats import CellStats
from .extremes import Reading, highest, lowest, read, spread

Gauge = Callable[[CellStats, str, int], Estimate | None]


def judge(goal: Goal, samples: Sequence[CellStats], whole: bool) -> Judgement:
    """`samples` are one variant's. Unless they are the `whole` plan's, they can meet no goal."""
    cases = [sample for sample in samples if goal.players in (None, sample.players)]
    name, seen = FigureName.parse(goal.figure), _readings(goal, cases, CellStats.measure)
    resting_on = cases + [sample.baseline for sample in cases if name.is_change]
    unfinished = max((sample.unfinished / sample.games for sample in resting_on), default=0)
    possible = _readings(goal, cases, _if_finished) if unfinished else seen
    shortfall, worst = _worst(goal, seen) if seen else (1, None)
    return Judgement(
        goal=goal,
        variant=samples[0].cell.variant,
        status=_status(goal, possible, whole) if seen else "undecided",
        worst=worst,
        # Games that do not end can flatter any figure, so they count against it.
        shortfall=shortfall + unfinished / max(1 - unfinished, 0.01),
    )


def distance(judgements: Sequence[Judgement]) -> float:
    """The shortfalls added up; if there are none, the least that is to spare, as a negative."""
    shortfalls = [judgement.shortfall for judgement in judgements]
    return sum(max(each, 0) for each in shortfalls) or max(shortfalls, default=0)


def _readings(goal: Goal, cases: Sequence[CellStats], measure: Gauge) -> list[Reading]:
    if goal.measure != "value":
        return _spreads(goal, cases, measure)
    by_seat = FigureName.parse(goal.figure).plain == WIN_RATE
    asked = [
        (sample, part_of(goal.figure, seat + 1) if by_seat else goal.figure)
        for sample in cases
        for seat in range(sample.players if by_seat else 1)
    ]
    return [own for sample, name in asked if (own := read(sample, name, len(asked), measure))]


def _spreads(goal: Goal, cases: Sequence[CellStats], measure: Gauge) -> list[Reading]:
    gap, found = sub if goal.measure == "spread" else _relative_gap, []
    for row in grouped(cases, lambda sample: repr(sample.sweep)).values():
        alone, among_all = (
            [value for sample in row if (value := measure(sample, goal.figure, comparisons))]
            for comparisons in (len(row), len(cases))
        )
        if len(alone) > 1:
            found.append(Reading(spread(alone, gap), spread(among_all, gap), None, row[0].sweep))
    return found


def _relative_gap(higher: float, lower: float) -> float:
    if higher >= 0 >= lower:
        return 1.0
    return 1 - (lower / higher if lower > 0 else higher / lower)


def _if_finished(sample: CellStats, figure: str, comparisons: int) -> Estimate | None:
    seen = sample.measure(figure, comparisons)
    return seen and sample.finished(figure, seen)


def _status(goal: Goal, found: list[Reading], whole: bool) -> Status:
    least, most = lowest(found).value, highest(found).value
    if not goal.allows(least.high, most.low):
        return "missed"
    return "met" if whole and goal.allows(least.low, most.high) else "undecided"


def _worst(goal: Goal, found: list[Reading]) -> tuple[float, Extreme]:
    least, most, ends = lowest(found), highest(found), []
    if goal.min is not None:
        ends.append(((goal.min - least.value.mean) / (abs(goal.min) or 1), least))
    if goal.max is not None:
        ends.append(((most.value.mean - goal.max) / (abs(goal.max) or 1), most))
    return max(ends, key=lambda end: end[0])
