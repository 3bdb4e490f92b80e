"""The few sentences that a report opens with."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..result import BASELINE, Cell, Result, Trend
from .wording import (
    PERCENT,
    conditions,
    counted,
    interval,
    listed,
    measured,
    percent,
    points,
    where,
)

MOST_VARIANTS = 2  # to get a sentence each

MOST_NOTICES = 5
DIRECTIONS = {
    "rises": "rises with more players",
    "falls": "falls with more players",
    "varies": "differs between player counts",
    "unclear": "shows no clear difference between player counts",
}

T = TypeVar("T")


def answer(result: Result) -> list[str]:
    variants = grouped(result.cells, lambda cell: cell.variant)
    baseline = variants.pop(BASELINE)
    sentences = [
        _unfinished(result.cells),
        _seats(baseline, result.tolerance, bool(variants)),
        _gaps(baseline, bool(variants)),
        *(_trend(result, name, baseline) for name in result.watch),
    ]
    if len(variants) <= MOST_VARIANTS:
        sentences += [_variant(name, cells, baseline) for name, cells in variants.items()]
    else:
        sentences.append(_many_variants(variants))
    return list(filter(None, [*sentences, *_doubts(result.cells), *result.notices[:MOST_NOTICES]]))


def grouped(cells: Iterable[Cell], key: Callable[[Cell], T]) -> dict[T, list[Cell]]:
    groups: dict[T, list[Cell]] = {}
    for cell in cells:
        groups.setdefault(key(cell), []).append(cell)
    return groups


def _unfinished(cells: list[Cell]) -> str:
    if not (unfinished := sum(cell.unfinished for cell in cells)):
        return ""
    return (
        f"Unfinished at max_turns: {unfinished:,} of {sum(cell.games for cell in cells):,} games. "
        "Nobody wins those, and every figure counts only the turns that they got. Lengths marked "
        ">= are lower bounds. Raise max_turns to let them finish."
    )


def _seats(cells: list[Cell], tolerance: float, has_variants: bool) -> str:
    if not (cells := [cell for cell in cells if cell.verdict]):
        return ""
    subject = "Under the baseline rules, seat order" if has_variants else "Seat order"
    limit = f"fair means win rates within {points(tolerance)}"
    finding = f"{subject} is {_verdicts(cells)} ({limit})."
    unfair = [cell for cell in cells if cell.verdict == "unfair"]
    leaders = Counter(cell.best_seat for cell in unfair if cell.best_seat)
    if len(leaders) == 1 and leaders.total() == len(unfair):
        return (
            f"{finding} Seat {unfair[0].best_seat} wins most{' where unfair' * (unfair != cells)}."
        )
    if not leaders:
        return finding
    (first, count), *others = leaders.most_common()
    led = [f"Seat {first} clearly wins most in {_share(count, len(unfair), 'unfair case')}"]
    led += [f"seat {seat} in {counted(count, 'case')}" for seat, count in others]
    return f"{finding} {listed(led)}."


def _verdicts(cells: list[Cell]) -> str:
    verdicts = grouped(cells, lambda cell: str(cell.verdict))
    if not cells[0].sweep:
        return ", and ".join(
            f"{verdict} with {listed(cell.players for cell in own)} players"
            for verdict, own in verdicts.items()
        )
    *others, (last, own) = sorted(verdicts.items(), key=lambda each: -len(each[1]))
    parts = [f"{verdict} in {len(some):,}" for verdict, some in others]
    return listed([*parts, f"{last} in {_share(len(own), len(cells))}"])


def _gaps(cells: list[Cell], has_variants: bool) -> str:
    gaps = sorted(((c.seat_gap, c) for c in cells if c.seat_gap), key=lambda each: each[0].mean)
    if not gaps:
        return ""
    (least, narrowest), (most, widest) = gaps[0], gaps[-1]
    opening = f"The {'baseline ' * has_variants}gap between the best and the worst seat"
    if percent(least) == percent(most):
        return f"{opening} is {percent(most)} points."
    return (
        f"{opening} runs from {percent(least)} points with {where(narrowest)}, "
        f"to {percent(most)} with {where(widest)}."
    )


def _trend(result: Result, name: str, baseline: list[Cell]) -> str:
    figure = result.figures[name]
    trends = [t for t in result.trends if t.figure == name and t.variant == BASELINE]
    if not trends:
        return ""
    rows = grouped(baseline, lambda cell: repr(cell.sweep))

    def spread(trend: Trend) -> tuple[bool, float]:
        means = [value.mean for cell in rows[repr(trend.sweep)] if (value := cell.figure(name))]
        return trend.direction != "unclear", max(means, default=0) - min(means, default=0)

    widest = max(trends, key=spread)
    values = listed(
        f"{measured(cell.figure(name), figure, '%')} with {cell.players}"
        for cell in rows[repr(widest.sweep)]
    )
    subject = f"The share of {figure.label}" if figure.is_rate else f"The average of {figure.label}"
    if len(trends) == 1:
        return f"{subject} {DIRECTIONS[widest.direction]}: {values}."
    differing = sum(trend.direction != "unclear" for trend in trends)
    if not differing:
        return f"{subject} {DIRECTIONS['unclear']}."
    return (
        f"{subject} {DIRECTIONS['varies']} in {_share(differing, len(trends), 'condition')}, "
        f"most for {conditions(widest.sweep)}: {values}."
    )


def _variant(name: str, cells: list[Cell], baseline: list[Cell]) -> str:
    if [(c.settings, c.strategies) for c in cells] == [
        (c.settings, c.strategies) for c in baseline
    ]:
        return f"Variant {name} is the same as the baseline in every case played."
    changes = [cell.versus_baseline for cell in cells if cell.versus_baseline]
    gaps = [change.seat_gap for change in changes if change.seat_gap and change.differs.seat_gap]
    if not any(cell.verdict for cell in cells):
        return ""
    if len(cells) == 1:
        effect = "does not clearly move the gap"
        if gaps:
            effect = f"moves the gap by {interval(gaps[0], PERCENT, '+')} points"
        return f"Variant {name} is {cells[0].verdict}, and {effect}."
    narrower = sum(change.mean < 0 for change in gaps)
    ways = {"narrows": narrower, "widens": len(gaps) - narrower}
    effects = listed(f"{way} the gap in {_share(n, len(cells))}" for way, n in ways.items() if n)
    return f"Variant {name} is {_verdicts(cells)}; it {effects or 'does not clearly move the gap'}."


def _many_variants(variants: dict[str, list[Cell]]) -> str:
    fair = Counter(name for name, cells in variants.items() for c in cells if c.verdict == "fair")
    cases = len(next(iter(variants.values())))
    if everywhere := [name for name, count in fair.items() if count == cases]:
        return f"Of the {len(variants):,} variants, fair in every case: {listed(everywhere)}."
    finding = f"None of the {len(variants):,} variants is shown to be fair in every case."
    if not fair:
        return finding
    most = max(fair.values())
    nearest = listed(name for name, count in fair.items() if count == most)
    return f"{finding} Nearest: {nearest}, fair in {_share(most, cases)}."


def _doubts(cells: list[Cell]) -> Iterator[str]:
    if mixed := dict.fromkeys(cell.variant for cell in cells if len(set(cell.strategies)) > 1):
        yield (
            f"In {listed(mixed)}, seats play different strategies, so gaps and verdicts there mix "
            "skill with seat order."
        )
    if any(cell.verdict == "undecided" and not cell.unfinished for cell in cells):
        yield "Undecided means too close to the limit to call on this many games."


def _share(some: int, cases: int, noun: str = "case") -> str:
    if some < cases:
        return f"{some:,} of {cases:,} {noun}s"
    return {1: f"the only {noun}", 2: f"both {noun}s"}.get(cases, f"all {cases:,} {noun}s")
