"""Variants against their baseline: cell by cell, and ranked over all cases."""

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
from .extremes import Reading, highest, lowest, read
from .goals import distance
from .intervals import extreme

FAMILIES = 2  # changes in cells, and changes in worst gaps, take half of the risk each


def comparisons_made(samples: Sequence[CellStats]) -> int:
    rivals = [sample for sample in samples if sample.baseline is not sample]
    return FAMILIES * sum(len(_compared_on(sample)) for sample in rivals)


def _compared_on(sample: CellStats) -> list[str]:
    return list(dict.fromkeys([*sample.figures, *map(win_rate_of, sample.contenders)]))


def compare(sample: CellStats, comparisons: int) -> Comparison:
    names = [*_compared_on(sample), SHARED]
    changes = {name: change for name in names if (change := sample.change(name))}
    # The stricter interval is wider, so it can stand only if the plain one does.
    differs = {
        name: _stands(change) and _stands(sample.change(name, comparisons) or NOTHING)
        for name, change in changes.items()
    }
    return Comparison(**_laid_out(changes, sample), differs=Compared(**_laid_out(differs, sample)))


def _laid_out(values: Mapping[str, object], sample: CellStats) -> dict[str, Any]:
    game = sample.cell.match.game
    metrics = [metric.name for metric in game.metrics]

    def win_rates(names: Iterable[str]) -> dict[str, object]:
        return {name: values[win_rate_of(name)] for name in names if win_rate_of(name) in values}

    return {
        WIN_RATE: [values[win_rate_of(seat + 1)] for seat in range(sample.players)],
        "side_rate": win_rates(game.sides),
        "metrics": {name: values[name] for name in metrics if name in values},
        "ending_rate": {name: values[name] for name in sample.endings},
        "factions": win_rates(game.factions),
        SHAPE: {FigureName.parse(n).part: values[n] for n in SHAPE_FIGURES if n in values},
        **{name: None if name in metrics else values.get(name) for name in SINGLE},
    }


def _stands(change: Estimate) -> bool:
    return not change.low <= 0 <= change.high


def rank(
    played: Sequence[tuple[CellStats, Cell]], judgements: Sequence[Judgement], gap: str
) -> list[Standing]:
    """By the worst of a gap; if `gap` is no gap, by the goals."""
    variants = grouped(played, lambda each: each[1].variant)
    if len(variants) < 2:
        return []
    goals = grouped(judgements, lambda judgement: judgement.variant)
    wishes = _wishes([judgement.goal for judgement in goals.get(BASELINE, [])])
    order, standings = {}, []
    for name, own in variants.items():
        rivals = [sample for sample, cell in own if gap in GAPS and cell.figure(gap)]
        gaps = _readings(rivals, gap)
        effects = (
            {} if name == BASELINE else {f: _effect(f, own, wishes) for f in own[0][0].figures}
        )
        changed = bool(rivals) and name != BASELINE
        standings.append(
            Standing(
                variant=name,
                unchanged=name != BASELINE and all(sample.is_unchanged for sample, _ in own),
                worst_gap=highest(gaps) if gaps else None,
                worst_gap_change=_gap_verdict(rivals, gap, len(variants) - 1) if changed else None,
                fair=sum(cell.verdict_on(gap) == "fair" for _, cell in own),
                effects={figure: effect for figure, effect in effects.items() if effect},
            )
        )
        # Any seat might have won an unfinished game, so a variant cannot lead by not ending.
        seen = zip(gaps, rivals, strict=True)
        possible = [each.alone.mean + sample.unfinished / sample.games for each, sample in seen]
        order[name] = max(possible, default=0), distance(goals.get(name, []))
    return sorted(standings, key=lambda standing: order[standing.variant])


def _wishes(goals: list[Goal]) -> dict[str, int]:
    """The way that is better, for the figures whose goals bound them on one side only."""
    ways = {}
    for name, own in grouped(goals, lambda goal: goal.figure).items():
        bounded = [goal for goal in own if goal.measure == "value"]
        ways[name] = any(g.min is not None for g in bounded) - any(
            g.max is not None for g in bounded
        )
    return ways | dict.fromkeys([*GAPS, UNFINISHED], -1)


def _readings(
    samples: Sequence[CellStats],
    figure: str,
    measure: Callable[[CellStats, str, int], Estimate | None] = CellStats.measure,
) -> list[Reading]:
    return [own for sample in samples if (own := read(sample, figure, len(samples), measure))]


def _effect(
    figure: str, own: list[tuple[CellStats, Cell]], wishes: dict[str, int]
) -> Effect | None:
    samples = [sample for sample, _ in own]
    if not (found := _readings(samples, figure, CellStats.change)):
        return None
    versus = [cell.versus_baseline for _, cell in own if cell.versus_baseline]
    standing = [change for v in versus if v.differs.figure(figure) and (change := v.figure(figure))]
    up = sum(change.mean > 0 for change in standing)
    down, ends = len(standing) - up, (highest(found), lowest(found))
    # The mean of the ends holds however the cases, which share their dice, are related.
    average = extreme(fmean, [reading.alone for reading in found])
    return Effect(
        value=average,
        verdict=_way(up, down, wishes.get(figure, 0)),
        within=max(ends[0].value.high, -ends[1].value.low, 0.0),
        largest=max(ends, key=_size),
        up=up,
        down=down,
    )


def _size(end: Extreme) -> float:
    return abs(end.value.mean)


def _way(up: int, down: int, wish: int) -> Way:
    if bool(up) == bool(down):
        return "mixed" if up else "no difference"
    if not wish:
        return "higher" if up else "lower"
    return "better" if bool(up) == (wish > 0) else "worse"


def _gap_verdict(samples: Sequence[CellStats], gap: str, variants: int) -> Change:
    change = worst_gap_change(samples, gap, 1)
    strict = worst_gap_change(samples, gap, FAMILIES * variants, CellStats.finished)
    verdict = _way(strict.low > 0, strict.high < 0, -1)
    in_doubt = any(sample.unfinished or sample.baseline.unfinished for sample in samples)
    possible = worst_gap_change(samples, gap, 1, CellStats.finished) if in_doubt else change
    return Change(value=change, verdict=verdict, within=min(max(possible.high, -possible.low), 1))


def worst_gap_change(
    samples: Sequence[CellStats],
    gap: str,
    comparisons: int,
    widen: Callable[[CellStats, str, Estimate], Estimate] = lambda sample, figure, seen: seen,
) -> Estimate:
    """The worst gap here less the worst in the baseline.

    It is at most the change in the case that is truly worst here, and at least the change in the
    one that is truly worst there. Each such change is bounded twice: game by game, and against the
    other side's worst gap. So each end rests on three statements.
    """
    if all(sample.is_unchanged for sample in samples):
        return NOTHING

    def measure(figure: str, sample: CellStats, statements: int) -> Estimate:
        return widen(sample, figure, sample.measure(figure, statements * comparisons) or NOTHING)

    if len(samples) == 1:
        return measure(change_in(gap), samples[0], 1)
    changes = [measure(change_in(gap), sample, 3) for sample in samples]
    ours, theirs = (
        _readings(side, gap, lambda sample, figure, cases: measure(figure, sample, 3 * cases))
        for side in (samples, [sample.baseline for sample in samples])
    )
    here, there = highest(ours).value, highest(theirs).value
    return Estimate(
        here.mean - there.mean,
        min(max(c.low, here.low - own.alone.high) for c, own in zip(changes, theirs, strict=True)),
        max(min(c.high, own.alone.high - there.low) for c, own in zip(changes, ours, strict=True)),
    )
