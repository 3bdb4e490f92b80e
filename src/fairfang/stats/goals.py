"""Whether a variant meets a goal, in all its cases."""

from collections.abc import Sequence
from operator import sub

from ..results.base import Estimate, Status
from ..results.figures import WIN_RATE, FigureName, part_of
from ..results.run import Extreme, Goal, Judgement, overall
from ..utils import added_up, grouped
from .cell_stats import CellStats
from .extremes import Measurer, Reading, highest, lowest, read, spread


def judge(goal: Goal, cells: Sequence[CellStats], whole: bool) -> Judgement:
    """Judge one variant's cells against a goal, by its worst case.

    Unless the `whole` plan was played, they can miss the goal but never meet it. A case whose games
    were all the same can do neither. One where the goal's gap lies between different strategies is
    left out.
    """
    name = FigureName.parse(goal.figure)
    is_change = name.is_change
    cases = [
        cell
        for cell in cells
        if goal.players in (None, cell.players)
        if name.plain != cell.cell.gap_of_strategies
        if not (is_change and name.plain == cell.baseline.cell.gap_of_strategies)
    ]
    seen = _readings(goal, cases, CellStats.measure)
    varied = [
        cell
        for cell in cases
        if not (cell.tally.is_one_game or (is_change and cell.baseline.tally.is_one_game))
    ]
    same_game = len(varied) < len(cases)
    resting_on = cases + [cell.baseline for cell in cases] if is_change else cases
    unfinished = max((cell.unfinished / cell.games for cell in resting_on), default=0)
    possible = _readings(goal, varied, _if_finished) if unfinished or same_game else seen
    shortfall, worst = _worst(goal, seen) if seen else (1, None)
    return Judgement(
        goal=goal,
        variant=cells[0].cell.variant,
        status=_status(goal, possible, whole and not same_game) if possible else "undecided",
        worst=worst,
        # Games that do not end can flatter any figure, so they count against it.
        shortfall=shortfall + unfinished / max(1 - unfinished, 0.01),
        same_game=same_game,
    )


def outlook(judgements: Sequence[Judgement]) -> Status:
    """The status of many goals for a search: missed too, if no more games could ever meet them."""
    return "missed" if any(judged.same_game for judged in judgements) else overall(judgements)


def distance(judgements: Sequence[Judgement]) -> float:
    """How far a variant is from its goals, for ordering: lower is better.

    It is the sum of the shortfalls; if there are none, the least that is to spare, as a negative.
    """
    shortfalls = [judgement.shortfall for judgement in judgements]
    return added_up(max(shortfall, 0) for shortfall in shortfalls) or max(shortfalls, default=0)


def _readings(goal: Goal, cases: Sequence[CellStats], measure: Measurer) -> list[Reading]:
    """Every value that a goal bounds: one for each case or seat, or else each spread."""
    if goal.measure != "value":
        return _spreads(goal, cases, measure)
    by_seat = FigureName.parse(goal.figure).plain == WIN_RATE
    asked = [
        (cell, part_of(goal.figure, seat + 1) if by_seat else goal.figure)
        for cell in cases
        for seat in range(cell.players if by_seat else 1)
    ]
    return [found for cell, name in asked if (found := read(cell, name, len(asked), measure))]


def _spreads(goal: Goal, cases: Sequence[CellStats], measure: Measurer) -> list[Reading]:
    """A figure's spread over player counts, at each point of the sweep."""
    gap = sub if goal.measure == "spread" else _relative_gap
    found = []
    for row in grouped(cases, lambda cell: repr(cell.sweep)).values():
        alone, among_all = (
            [value for cell in row if (value := measure(cell, goal.figure, comparisons))]
            for comparisons in (len(row), len(cases))
        )
        if len(alone) > 1:
            found.append(Reading(spread(alone, gap), spread(among_all, gap), None, row[0].sweep))
    return found


def _relative_gap(higher: float, lower: float) -> float:
    """A gap as a share of whichever value is further from zero; 1 if zero lies between them."""
    if higher >= 0 >= lower:
        return 1.0
    return 1 - (lower / higher if lower > 0 else higher / lower)


def _if_finished(cell: CellStats, figure: str, comparisons: int) -> Estimate | None:
    """Measure a figure, allowing for all that the unfinished games could do to it."""
    seen = cell.measure(figure, comparisons)
    return seen and cell.allowing_for_unfinished(figure, seen)


def _status(goal: Goal, found: list[Reading], whole: bool) -> Status:
    least, most = lowest(found).value, highest(found).value
    if not goal.allows(least.high, most.low):
        return "missed"
    return "met" if whole and goal.allows(least.low, most.high) else "undecided"


def _worst(goal: Goal, found: list[Reading]) -> tuple[float, Extreme]:
    """The shortfall, and the extreme that is furthest past its bound or else nearest to it."""
    least, most = lowest(found), highest(found)
    ends = []
    if goal.min is not None:
        ends.append(((goal.min - least.value.mean) / (abs(goal.min) or 1), least))
    if goal.max is not None:
        ends.append(((most.value.mean - goal.max) / (abs(goal.max) or 1), most))
    return max(ends, key=lambda end: end[0])
