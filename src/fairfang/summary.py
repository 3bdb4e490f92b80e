"""From tallies to a Result."""

import json
import math
from collections import Counter, defaultdict
from itertools import combinations, pairwise
from typing import Any, get_args, get_type_hints

from fairfang_kernels.game import Game
from fairfang_kernels.playout import UNFINISHED

from .intervals import Wins, average, likely_bounds, percentile, rate
from .plan import Plan, PlannedCell
from .result import (
    BASELINE,
    Cell,
    Comparison,
    Differs,
    Estimate,
    Example,
    Figure,
    Histogram,
    Lengths,
    Result,
    Timing,
    Trend,
)
from .tally import LENGTH, LENGTH_CHANGE, Sums, Tally

PERCENTILES = 5, 25, 50, 75, 95
BARS = 60

Played = list[tuple[PlannedCell, Tally, Tally]]  # a cell, its tally and its baseline's


def summarize(plan: Plan, tallies: list[list[Tally]], seconds: float) -> Result:
    """`tallies` follows the plan's groups; a group that was never played has none."""
    file, figures = plan.scenario.file, _figures(plan.game)
    played = [
        (cell, tally, own[0])
        for group, own in zip(plan.groups, tallies, strict=True)
        for cell, tally in zip(group, own, strict=False)
    ]
    # Each variant is compared on every seat's win rate, the seat gap and the length.
    comparisons = sum(cell.players + 2 for cell, _, _ in played if cell.variant != BASELINE)
    return Result(
        game=file.game,
        title=plan.game.title,
        question=file.question,
        scenario=plan.scenario.name,
        overrides=plan.scenario.overrides.as_typed(),
        seed=file.seed,
        tolerance=file.tolerance,
        games_per_cell=file.games,
        partial=sum(tally.games for _, tally, _ in played) < file.games * len(plan.cells),
        defaults=plan.game.settings().model_dump(mode="json"),
        notices=list(
            dict.fromkeys(n for cell in plan.cells for n in cell.match.settings.notices())
        ),
        rulings=list(plan.game.rulings),
        figures=figures,
        watch=plan.watch,
        trends=_trends(plan, played, figures),
        timing=Timing(play_seconds=seconds),
        cells=[_cell(*each, file.tolerance, comparisons, figures) for each in played],
    )


def _figures(game: Game) -> dict[str, Figure]:
    hints = get_type_hints(game.state)
    return {
        **{name: Figure(label=label, is_rate=True) for name, label in game.endings.items()},
        **{
            metric.name: Figure(label=metric.label, is_rate=get_args(hints[metric.name]) == (bool,))
            for metric in game.metrics
        },
    }


def _cell(
    cell: PlannedCell,
    tally: Tally,
    baseline: Tally,
    tolerance: float,
    comparisons: int,
    figures: dict[str, Figure],
) -> Cell:
    game, settings, seats = cell.match.game, cell.match.settings, range(cell.players)
    wins, rivals = Wins(tally.outcomes, cell.players), cell.players > 1
    winners = [(bits, games) for (bits, _), games in tally.outcomes.items()]
    unfinished = tally.endings[UNFINISHED]
    draws = sum(games for bits, games in winners if not bits) - unfinished
    endings = {name: tally.endings[index] for index, name in enumerate(game.endings)}
    percentiles = {str(p): percentile(tally.lengths, p, settings.max_turns) for p in PERCENTILES}
    best = wins.best_seat() if rivals else None
    names = [metric.name for metric in game.metrics]
    overall = {name: _metric(tally.sums.get((name, None)), figures[name]) for name in names}
    return Cell(
        number=cell.number,
        variant=cell.variant,
        players=cell.players,
        sweep=_plain(cell.sweep),
        settings=settings.model_dump(mode="json"),
        strategies=[choice.label for choice in cell.match.lineup],
        guesses={**settings.guesses()},
        games=tally.games,
        wins=[sum(games for bits, games in winners if bits >> seat & 1) for seat in seats],
        shared=sum(games for bits, games in winners if bits.bit_count() > 1),
        draws=draws,
        unfinished=unfinished,
        endings=endings,
        win_rate=wins.rates(),
        seat_gap=wins.gap() if rivals else None,
        verdict=wins.verdict(tolerance, unfinished) if rivals else None,
        best_seat=None if best is None else best + 1,
        turns=average(tally.sums[LENGTH], likely_bounds(tally.sums[LENGTH])),
        lengths=Lengths(
            percentiles=percentiles,
            histogram=_histogram(tally.lengths),
            lower_bounds=unfinished > 0,
        ),
        ending_rate={name: rate(games, tally.games) for name, games in endings.items()},
        draw_rate=rate(draws, tally.games),
        unfinished_rate=rate(unfinished, tally.games),
        metrics={name: value for name, value in overall.items() if value},
        metrics_by_seat={
            name: [_metric(tally.sums.get((name, seat)), figures[name]) for seat in seats]
            for name in names
        },
        examples=_examples(tally, percentiles["50"].mean),
        versus_baseline=None if tally is baseline else _versus(wins, tally, baseline, comparisons),
    )


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    """As JSON holds them: a scenario given from Python may have paths and tuples."""
    plain: dict[str, Any] = json.loads(json.dumps(values, default=str))
    return plain


def _metric(sums: Sums | None, figure: Figure, comparisons: int = 1) -> Estimate | None:
    if sums is None:
        return None
    return average(sums, (0, 1) if figure.is_rate else likely_bounds(sums), comparisons)


def _versus(wins: Wins, tally: Tally, baseline: Tally, comparisons: int) -> Comparison:
    least, most = likely_bounds(tally.sums[LENGTH])
    base_least, base_most = likely_bounds(baseline.sums[LENGTH])
    change, bounds = tally.sums[LENGTH_CHANGE], (least - base_most, most - base_least)

    def stands(difference: Estimate) -> bool:
        return not difference.low <= 0 <= difference.high

    gap = wins.gap_change() if wins.pairs else None
    return Comparison(
        win_rate=wins.rate_changes(),
        seat_gap=gap,
        turns=average(change, bounds),
        differs=Differs(
            win_rate=list(map(stands, wins.rate_changes(comparisons))),
            # The stricter interval is costly, and wider: it can stand only if the plain one does.
            seat_gap=gap is not None and stands(gap) and stands(wins.gap_change(comparisons)),
            turns=stands(average(change, bounds, comparisons)),
        ),
    )


def _histogram(lengths: Counter[int]) -> Histogram:
    """The longest half percent of games are kept out, or they would squeeze the rest."""
    first, total, seen, last = min(lengths), lengths.total(), 0, 0
    for last in sorted(lengths):
        seen += lengths[last]
        if seen >= 0.995 * total:
            break
    width = math.ceil((last - first + 1) / BARS)
    bars = [0] * ((last - first) // width + 1)
    for length, games in lengths.items():
        if (bar := (length - first) // width) < len(bars):
            bars[bar] += games
    return Histogram(first=first, width=width, games=bars, longer=total - sum(bars))


def _examples(tally: Tally, median: float) -> dict[str, Example]:
    kinds = {}
    if finished := sorted(tally.examples.keys() - {UNFINISHED}):
        typical = min(finished, key=lambda length: abs(length - median))
        kinds = {"typical": typical, "shortest": finished[0], "longest": finished[-1]}
    if UNFINISHED in tally.examples:
        kinds["unfinished"] = UNFINISHED
    found = {name: tally.examples[kind] for name, kind in kinds.items()}
    return {name: Example(game=game, turns=turns) for name, (game, turns) in found.items()}


def _trends(plan: Plan, played: Played, figures: dict[str, Figure]) -> list[Trend]:
    rows: dict[tuple[str, str], list[tuple[PlannedCell, Tally]]] = defaultdict(list)
    for cell, tally, _ in sorted(played, key=lambda each: each[0].players):
        rows[cell.variant, repr(cell.sweep)].append((cell, tally))
    endings, comparisons = list(plan.game.endings), len(played) * len(plan.watch)

    def measure(name: str, tally: Tally) -> Estimate | None:
        if name in endings:
            return rate(tally.endings[endings.index(name)], tally.games, comparisons)
        return _metric(tally.sums.get((name, None)), figures[name], comparisons)

    return [
        Trend(
            figure=name,
            variant=row[0][0].variant,
            sweep=_plain(row[0][0].sweep),
            direction=_direction([measure(name, tally) for _, tally in row]),
        )
        for name in plan.watch
        for row in rows.values()
        if len(row) > 1
    ]


def _direction(estimates: list[Estimate | None]) -> Any:
    known = [value for value in estimates if value]
    if len(known) == len(estimates):
        if all(fewer.high < more.low for fewer, more in pairwise(known)):
            return "rises"
        if all(fewer.low > more.high for fewer, more in pairwise(known)):
            return "falls"
    apart = any(a.high < b.low or b.high < a.low for a, b in combinations(known, 2))
    return "varies" if apart else "unclear"
