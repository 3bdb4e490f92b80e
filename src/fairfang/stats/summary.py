"""From tallies to a Result."""

import gc
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, pairwise
from typing import Any

from fairfang_kernels.engine.notices import notices
from fairfang_kernels.model.metrics import HAS_LEADER, ScoreMetric
from fairfang_kernels.play import game_row

from ..planning.cells import PlannedCell
from ..planning.plan import Plan
from ..results.base import Estimate, Timing
from ..results.figures import (
    DRAWS,
    FACTION_GAP,
    LOSSES,
    SCORE,
    SEAT_GAP,
    SHAPE_FIGURES,
    SHARED,
    TABLE_WINS,
    TURNS,
    UNFINISHED,
    FigureName,
    part_of,
    percentile_of,
    win_rate_of,
)
from ..results.run import (
    Cell,
    Example,
    Faction,
    Factions,
    Histogram,
    Judgement,
    Lengths,
    Result,
    Trend,
)
from ..text import plain
from ..utils import grouped
from .cell_stats import CellStats
from .goals import judge
from .tally import Tally
from .variants import compare, comparisons_made, rank

PERCENTILES = 5, 25, 50, 75, 95
BARS = 60
FEW_GAMES = 20  # under which an event that never happens means nothing


def cell_stats_of(plan: Plan, tallies: Sequence[Sequence[Tally]]) -> list[CellStats]:
    """`tallies` follows the plan's groups; a group that was never played has none."""
    figures, samples = plan.figures, []
    for group, own in zip(plan.groups, tallies, strict=True):
        baseline = None
        for cell, tally in zip(group, own, strict=False):
            samples.append(CellStats(cell, tally, figures, baseline))
            baseline = baseline or samples[-1]
    return samples


def judge_all(plan: Plan, samples: Sequence[CellStats]) -> list[Judgement]:
    variants = grouped(samples, lambda sample: sample.cell.variant)
    whole = len(samples) == len(plan.cells)
    return [judge(goal, own, whole) for own in variants.values() for goal in plan.goals]


@contextmanager
def _uncollected() -> Iterator[None]:
    """Of a million figures that all live on, the garbage collector would only go through them."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_uncollected()
def summarize(plan: Plan, samples: Sequence[CellStats], seconds: float, partial: bool) -> Result:
    file, comparisons = plan.scenario.file, comparisons_made(samples)
    cells = [summarize_cell(sample, file.tolerance, comparisons) for sample in samples]
    judgements = judge_all(plan, samples)
    at_cap = [each for each in samples if file.precision and each.games == plan.scenario.most_games]
    return Result(
        **plan.scenario.about(),
        scenario=plan.scenario.name,
        overrides=plan.scenario.overrides.as_typed(),
        tolerance=file.tolerance,
        games_per_cell=plan.scenario.most_games,
        cells_planned=len(plan.cells),
        precision=file.precision,
        capped=[s.cell.number for s in at_cap if s.widest_win_rate() > (file.precision or 1)],
        partial=partial,
        notices=notices(plan.game, [cell.match.settings for cell in plan.cells])
        + _idle_stages(plan, cells),
        figures=plan.figures,
        standings=[m.name for m in plan.game.metrics if isinstance(m, ScoreMetric)],
        gain_units={usage.title: usage.unit for usage in plan.game.usage if usage.unit},
        headline=plan.headline,
        watch=plan.watch,
        trends=_trends(plan.watch, samples),
        goals=judgements,
        ranking=rank(list(zip(samples, cells, strict=True)), judgements, plan.headline),
        shape_playouts=plan.shape_request.playouts if plan.shape_request else 0,
        timing=Timing(play_seconds=seconds),
        cells=cells,
    )


def _idle_stages(plan: Plan, cells: list[Cell]) -> list[str]:
    return [
        f"No game had a leader after {name}. Either state.end_stage() never gets that far, or the "
        "scores are always level there."
        for place, name in enumerate(plan.game.stages, 1)
        if sum(cell.games for cell in cells) >= FEW_GAMES
        and not any(cell.metrics[f"{HAS_LEADER}{place}"].mean for cell in cells)
    ]


def conditions_of(cell: PlannedCell) -> dict[str, Any]:
    """The fields of a `Conditions`."""
    return {
        "variant": cell.variant,
        "players": cell.players,
        "sweep": plain(cell.sweep),
        "settings": cell.match.settings.model_dump(mode="json"),
        "guesses": cell.match.settings.guesses(),
    }


def summarize_cell(sample: CellStats, tolerance: float, comparisons: int) -> Cell:
    cell, tally, game = sample.cell, sample.tally, sample.cell.match.game
    seats, rivals, sides = range(cell.players), sample.rivals.get(SEAT_GAP), list(game.sides)
    metrics = [metric.name for metric in game.metrics]

    def always(figure: str) -> Estimate:
        found = sample.measure(figure)
        assert found
        return found

    percentiles = {str(percent): always(percentile_of(TURNS, percent)) for percent in PERCENTILES}
    winners = [(own.winning_seats, games) for (own, _), games in tally.outcomes.items()]
    scored = PERCENTILES if tally.scores else ()
    roles, casting = game.roles, cell.match.line_ups
    labels = [choice.label for choice in cell.match.strategies]
    best = rivals.leader() if rivals else None
    by_party = [
        (sample.parties.winners(own.result), games) for (own, _), games in tally.outcomes.items()
    ]
    return Cell(
        **conditions_of(cell),
        number=cell.number,
        strategies=dict(zip(roles, labels, strict=True)) if cell.match.by_role else labels,
        roles=[roles[each] for each in casting.fixed] if casting and casting.fixed else None,
        games=tally.games,
        wins=[_won(winners, seat) for seat in seats],
        sides={side: _won(by_party, place) for place, side in enumerate(sides)},
        shared=sample.count(SHARED),
        draws=sample.count(DRAWS),
        losses=sample.count(LOSSES),
        unfinished=sample.unfinished,
        endings={name: sample.count(name) for name in sample.endings},
        win_rate=sample.seats.rates(),
        side_rate={side: always(win_rate_of(side)) for side in sides},
        seat_gap=sample.measure(SEAT_GAP),
        verdict=rivals.verdict(tolerance) if rivals else None,
        best_seat=None if best is None or sides else best + 1,
        best_side=None if best is None or not sides else sides[best],
        faction_gap=sample.measure(FACTION_GAP),
        factions=_factions(sample, tolerance),
        table_win_rate=sample.measure(TABLE_WINS),
        lost_by=sample.lost_by(),
        score=always(SCORE) if scored else None,
        score_percentiles={
            str(percent): always(percentile_of(SCORE, percent)) for percent in scored
        },
        turns=always(TURNS),
        lengths=Lengths(
            percentiles=percentiles,
            histogram=_histogram(tally.lengths),
            lower_bounds=sample.unfinished > 0,
        ),
        ending_rate={name: always(name) for name in sample.endings},
        shared_rate=always(SHARED),
        draw_rate=always(DRAWS),
        loss_rate=always(LOSSES),
        unfinished_rate=always(UNFINISHED),
        metrics={name: value for name in metrics if (value := sample.measure(name))},
        metrics_by_seat={
            name: [sample.measure(part_of(name, seat + 1)) for seat in seats] for name in metrics
        },
        usage=sample.usage(),
        shape={FigureName.parse(n).part: v for n in SHAPE_FIGURES if (v := sample.measure(n))},
        shape_games=tally.shape.games if tally.shape else 0,
        examples=_examples(tally, percentiles["50"].mean),
        versus_baseline=None if sample.baseline is sample else compare(sample, comparisons),
    )


def _won(winners: list[tuple[int, int]], place: int) -> int:
    return sum(games for bits, games in winners if bits >> place & 1)


def _factions(sample: CellStats, tolerance: float) -> Factions | None:
    found, casting, names = (
        sample.factions,
        sample.cell.match.line_ups,
        sample.cell.match.game.factions,
    )
    if not found or not casting:
        return None
    ends = found.leader(), found.straggler()
    strongest, weakest = (None if role is None else names[role] for role in ends)
    return Factions(
        line_ups=casting.count,
        every_line_up=casting.plays_all(sample.games),
        verdict=found.verdict(tolerance),
        strongest=strongest,
        weakest=weakest,
        each={
            name: Faction(
                win_rate=found.rate(role),
                by_seat=[found.in_seat(role, seat) for seat in range(sample.players)],
                against={other: found.against(role, place) for place, other in enumerate(names)},
            )
            for role, name in enumerate(names)
        },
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
    if finished := sorted(tally.examples.keys() - {game_row.UNFINISHED}):
        typical = min(finished, key=lambda length: abs(length - median))
        kinds = {"typical": typical, "shortest": finished[0], "longest": finished[-1]}
    if game_row.UNFINISHED in tally.examples:
        kinds["unfinished"] = game_row.UNFINISHED
    found = {name: tally.examples[kind] for name, kind in kinds.items()}
    return {name: Example(game=game, turns=turns) for name, (game, turns) in found.items()}


def _trends(watch: list[str], samples: Sequence[CellStats]) -> list[Trend]:
    by_count, comparisons = sorted(samples, key=lambda s: s.players), len(samples) * len(watch)
    rows = grouped(by_count, lambda sample: (sample.cell.variant, repr(sample.sweep)))
    return [
        Trend(
            figure=name,
            variant=row[0].cell.variant,
            sweep=row[0].sweep,
            direction=_direction([sample.measure(name, comparisons) for sample in row]),
        )
        for name in watch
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
