"""Variants against their baseline: cell by cell, and ranked over all cases."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from ..results.base import BASELINE, Estimate, Way
from ..results.figures import (
    GAPS,
    SHAPE,
    SHAPE_FIGURES,
    SHARED,
    SINGLE,
    UNFINISHED,
    WIN_RATE,
    FigureName,
    change_in,
    win_rate_of,
)
from ..results.run import (
    Cell,
    Change,
    Compared,
    Comparison,
    Effect,
    Extreme,
    Goal,
    Judgement,
    Standing,
)
from ..utils import grouped
from .cell_stats import NOTHING, CellStats
from .extremes import Measurer, Reading, highest, lowest, read
from .goals import distance
from .intervals import extreme

FAMILIES = 2  # changes in cells, and changes in worst gaps, take half of the risk each


def comparisons_made(cells: Sequence[CellStats]) -> int:
    """How many comparisons a change must allow for to stand, in a run with these cells."""
    variants = [stats for stats in cells if stats.baseline is not stats]
    return FAMILIES * sum(len(_compared_on(stats)) for stats in variants)


def _compared_on(stats: CellStats) -> list[str]:
    """The names of the figures on which a cell is compared with its baseline."""
    return list(dict.fromkeys([*stats.figures, *map(win_rate_of, stats.contenders)]))


def compare(stats: CellStats, comparisons: int) -> Comparison:
    """Every figure's change against the baseline in one cell, and whether each stands."""
    names = [*_compared_on(stats), SHARED]
    changes = {name: change for name in names if (change := stats.change(name))}
    # The stricter interval is wider, so it can stand only if the plain one does.
    differs = {
        name: _stands(change) and _stands(stats.change(name, comparisons) or NOTHING)
        for name, change in changes.items()
    }
    return Comparison(**_laid_out(changes, stats), differs=Compared(**_laid_out(differs, stats)))


def _laid_out(values: Mapping[str, object], stats: CellStats) -> dict[str, Any]:
    """Arrange values that go by a figure's name as the fields of a `Compared`."""
    game = stats.cell.match.game
    metrics = [metric.name for metric in game.metrics]

    def win_rates(names: Iterable[str]) -> dict[str, object]:
        return {name: values[win_rate_of(name)] for name in names if win_rate_of(name) in values}

    return {
        WIN_RATE: [values[win_rate_of(seat + 1)] for seat in range(stats.players)],
        "side_rate": win_rates(game.sides),
        "metrics": {name: values[name] for name in metrics if name in values},
        "ending_rate": {name: values[name] for name in stats.endings},
        "factions": win_rates(game.factions),
        SHAPE: {FigureName.parse(n).part: values[n] for n in SHAPE_FIGURES if n in values},
        **{name: None if name in metrics else values.get(name) for name in SINGLE},
    }


def _stands(change: Estimate) -> bool:
    """Whether a change's interval leaves out zero."""
    return not change.low <= 0 <= change.high


def rank(
    played: Sequence[tuple[CellStats, Cell]], judgements: Sequence[Judgement], gap: str
) -> list[Standing]:
    """Order the variants, best first, by their worst gap and then by their goals.

    `gap` is the headline figure. If that is no gap, the goals alone decide. A run with only a
    baseline has no ranking. Only the cases in which the baseline's gap is judged count, and a
    variant with no verdict in one of those has no worst gap, and goes last.
    """
    variants = grouped(played, lambda pair: pair[1].variant)
    if len(variants) < 2:
        return []
    goals = grouped(judgements, lambda judgement: judgement.variant)
    better_ways = _better_ways([judgement.goal for judgement in goals.get(BASELINE, [])])
    order, standings = {}, []
    for name, cells in variants.items():
        judged = [(stats, cell) for stats, cell in cells if stats.baseline.is_judged(gap)]
        is_ranked = all(stats.is_judged(gap) for stats, _ in judged)
        with_gap = [stats for stats, _ in judged if is_ranked]
        gaps = _readings(with_gap, gap)
        is_variant = name != BASELINE
        figures = cells[0][0].figures if is_variant else {}
        effects = {figure: _effect(figure, cells, better_ways) for figure in figures}
        gap_change = None
        if is_variant and with_gap:
            gap_change = _gap_verdict(with_gap, gap, len(variants) - 1)
        standings.append(
            Standing(
                variant=name,
                unchanged=is_variant and all(stats.is_unchanged for stats, _ in cells),
                worst_gap=highest(gaps) if gaps else None,
                worst_gap_change=gap_change,
                fair=sum(cell.verdict_on(gap) == "fair" for _, cell in judged),
                effects={figure: effect for figure, effect in effects.items() if effect},
                untaken=list(dict.fromkeys(name for _, cell in cells for name in cell.untaken)),
            )
        )
        # Any seat might have won an unfinished game, so a variant cannot lead by not ending.
        seen = zip(gaps, with_gap, strict=True)
        possible = [reading.alone.mean + stats.unfinished / stats.games for reading, stats in seen]
        order[name] = (
            max(possible, default=0 if is_ranked else math.inf),
            distance(goals.get(name, [])),
        )
    return sorted(standings, key=lambda standing: order[standing.variant])


def _better_ways(goals: list[Goal]) -> dict[str, int]:
    """By figure, 1 if higher is better and -1 if lower is. One with no better way is left out.

    Gaps and unfinished games are better lower. Other figures need goals on one side only.
    """
    ways = {}
    for name, its_goals in grouped(goals, lambda goal: goal.figure).items():
        bounded = [goal for goal in its_goals if goal.measure == "value"]
        has_min = any(goal.min is not None for goal in bounded)
        has_max = any(goal.max is not None for goal in bounded)
        if has_min != has_max:
            ways[name] = 1 if has_min else -1
    return ways | dict.fromkeys([*GAPS, UNFINISHED], -1)


def _readings(
    cases: Sequence[CellStats], figure: str, measure: Measurer = CellStats.measure
) -> list[Reading]:
    return [found for stats in cases if (found := read(stats, figure, len(cases), measure))]


def _effect(
    figure: str, cells: list[tuple[CellStats, Cell]], better_ways: dict[str, int]
) -> Effect | None:
    """What one variant does to a figure over its cases; None if the figure applies in none."""
    cases = [stats for stats, _ in cells]
    if not (found := _readings(cases, figure, CellStats.change)):
        return None
    versus = [cell.versus_baseline for _, cell in cells if cell.versus_baseline]
    clear = [change for v in versus if v.differs.figure(figure) and (change := v.figure(figure))]
    up = len([change for change in clear if change.mean > 0])
    down = len(clear) - up
    ends = highest(found), lowest(found)
    # The mean of the ends holds however the cases, which share their dice, are related.
    average = extreme(fmean, [reading.alone for reading in found])
    is_judged = not any(
        side.tally.is_one_game or side.cell.gap_of_strategies == figure
        for stats in cases
        for side in (stats, stats.baseline)
    )
    return Effect(
        value=average,
        verdict=_way(up > 0, down > 0, better_ways.get(figure, 0) if is_judged else 0),
        within=max(ends[0].value.high, -ends[1].value.low, 0.0),
        largest=max(ends, key=_size),
        up=up,
        down=down,
    )


def _size(end: Extreme) -> float:
    return abs(end.value.mean)


def _way(rises: bool, falls: bool, better_way: int) -> Way:
    """The word for a change, from whether a rise stands anywhere and whether a fall does."""
    if rises == falls:
        return "mixed" if rises else "no difference"
    if not better_way:
        return "higher" if rises else "lower"
    return "better" if rises == (better_way > 0) else "worse"


def _gap_verdict(cases: Sequence[CellStats], gap: str, variants: int) -> Change:
    """The change in one variant's worst gap, judged as one of so many `variants`."""
    change = worst_gap_change(cases, gap, 1)
    strict = worst_gap_change(cases, gap, FAMILIES * variants, CellStats.allowing_for_unfinished)
    verdict = _way(strict.low > 0, strict.high < 0, -1)
    in_doubt = any(stats.unfinished or stats.baseline.unfinished for stats in cases)
    possible = (
        worst_gap_change(cases, gap, 1, CellStats.allowing_for_unfinished) if in_doubt else change
    )
    return Change(value=change, verdict=verdict, within=min(max(possible.high, -possible.low), 1))


def worst_gap_change(
    cases: Sequence[CellStats],
    gap: str,
    comparisons: int,
    widen: Callable[[CellStats, str, Estimate], Estimate] = lambda stats, figure, seen: seen,
) -> Estimate:
    """A variant's worst gap over its cases, less the baseline's worst.

    It is at most the change in the case that is truly worst here, and at least the change in the
    one that is truly worst there. Each such change is bounded twice: game by game, and against the
    other side's worst gap. So each end rests on three statements.

    `widen` is applied to every interval used, to allow for unfinished games if need be.
    """
    if all(stats.is_unchanged for stats in cases):
        return NOTHING

    def measure(figure: str, stats: CellStats, statements: int) -> Estimate:
        return widen(stats, figure, stats.measure(figure, statements * comparisons) or NOTHING)

    if len(cases) == 1:
        return measure(change_in(gap), cases[0], 1)
    changes = [measure(change_in(gap), stats, 3) for stats in cases]
    ours, theirs = (
        _readings(side, gap, lambda stats, figure, count: measure(figure, stats, 3 * count))
        for side in (cases, [stats.baseline for stats in cases])
    )
    here, there = highest(ours).value, highest(theirs).value
    return Estimate(
        here.mean - there.mean,
        min(max(c.low, here.low - r.alone.high) for c, r in zip(changes, theirs, strict=True)),
        max(min(c.high, r.alone.high - there.low) for c, r in zip(changes, ours, strict=True)),
    )
