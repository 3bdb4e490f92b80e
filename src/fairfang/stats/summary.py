"""Assembling a `Result` from the tallies of a plan's cells."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import Any

from fairfang_kernels.engine.notices import notices
from fairfang_kernels.model.metrics import HAS_LEADER, ScoreMetric
from fairfang_kernels.model.settings import guesses_in
from fairfang_kernels.support.garbage import few_collections

from ..planning.cells import PlannedCell
from ..planning.game_figures import followed_in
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
    Unfolding,
)
from ..text import as_json_value
from ..utils import grouped
from .cell_stats import CellStats
from .goals import judge
from .strength import strengths
from .tally import Tally
from .untaken import changed_but_untaken
from .variants import compare, comparisons_made, rank

PERCENTILES = 5, 25, 50, 75, 95
BARS = 60  # the most in a histogram of lengths
FEW_GAMES = 20  # in fewer than this, it means nothing that an event never happened


@few_collections()
def cell_stats_of(plan: Plan, tallies: Sequence[Sequence[Tally]]) -> list[CellStats]:
    """The statistics of every cell that was played, each tied to its case's baseline.

    `tallies` has a list for each of the plan's groups, which is empty if it was never played.
    """
    figures, all_stats = plan.figures, []
    for group, group_tallies in zip(plan.groups, tallies, strict=True):
        baseline = None
        for cell, tally in zip(group, group_tallies, strict=False):
            all_stats.append(CellStats(cell, tally, figures, baseline))
            baseline = baseline or all_stats[-1]
    return all_stats


def judge_all(plan: Plan, all_stats: Sequence[CellStats]) -> list[Judgement]:
    """Judge every variant against every goal of the plan."""
    variants = grouped(all_stats, lambda stats: stats.cell.variant)
    whole = len(all_stats) == len(plan.cells)
    return [judge(goal, cells, whole) for cells in variants.values() for goal in plan.goals]


@few_collections()  # a large run makes a million figures, which all live on
def summarize(plan: Plan, all_stats: Sequence[CellStats], seconds: float, partial: bool) -> Result:
    """Work out a run's whole result. `seconds` is its play time, and `partial` marks Ctrl-C."""
    file = plan.scenario.file
    comparisons = comparisons_made(all_stats)
    cells = [summarize_cell(stats, file.tolerance, comparisons) for stats in all_stats]
    judgements = judge_all(plan, all_stats)
    at_cap = [
        stats for stats in all_stats if file.precision and stats.games == plan.scenario.most_games
    ]
    return Result(
        **plan.scenario.about(),
        scenario=plan.scenario.name,
        overrides=plan.scenario.overrides.as_typed(),
        tolerance=file.tolerance,
        games_per_cell=plan.scenario.most_games,
        cells_planned=len(plan.cells),
        precision=file.precision,
        capped=[
            stats.cell.number for stats in at_cap if stats.widest_win_rate() > (file.precision or 1)
        ],
        partial=partial,
        notices=notices(plan.game, [cell.match.settings for cell in plan.cells])
        + _idle_stages(plan, cells),
        strengths=strengths(plan.cells),
        figures=plan.figures,
        standings=[m.name for m in plan.game.metrics if isinstance(m, ScoreMetric)],
        gain_units={usage.title: usage.unit for usage in plan.game.usage if usage.unit},
        headline=plan.headline,
        watch=plan.watch,
        trends=_trends(plan.watch, all_stats),
        goals=judgements,
        ranking=rank(list(zip(all_stats, cells, strict=True)), judgements, plan.headline),
        shape_playouts=plan.shape_request.playouts if plan.shape_request else 0,
        timing=Timing(play_seconds=seconds),
        cells=cells,
    )


def _idle_stages(plan: Plan, cells: list[Cell]) -> list[str]:
    """A notice for each of the game's stages after which no game had a leader."""
    return [
        f"No game had a leader after {name}. Either state.end_stage() never gets that far, or the "
        "scores are always level there."
        for place, name in enumerate(plan.game.stages, 1)
        if sum(cell.games for cell in cells) >= FEW_GAMES
        and not any(cell.metrics[f"{HAS_LEADER}{place}"].mean for cell in cells)
    ]


def conditions_of(cell: PlannedCell) -> dict[str, Any]:
    """The fields of a `Conditions` that say what a cell plays."""
    return {
        "variant": cell.variant,
        "players": cell.players,
        "sweep": as_json_value(cell.sweep),
        "settings": cell.match.settings.model_dump(mode="json"),
        "guesses": guesses_in(cell.match.settings),
    }


def summarize_cell(stats: CellStats, tolerance: float, comparisons: int) -> Cell:
    """Work out every figure of one cell. `comparisons` is from `comparisons_made`."""
    cell, tally, game = stats.cell, stats.tally, stats.cell.match.game
    seats, sides = range(cell.players), list(game.sides)
    rivals = stats.rivals[SEAT_GAP] if stats.is_judged(SEAT_GAP) else None
    metrics = [metric.name for metric in game.metrics]

    def always(figure: str) -> Estimate:
        found = stats.measure(figure)
        assert found
        return found

    percentiles = {str(percent): always(percentile_of(TURNS, percent)) for percent in PERCENTILES}
    outcomes = [(outcome, games) for (outcome, _), games in tally.outcomes.items()]
    by_seat = [(outcome.winning_seats, games) for outcome, games in outcomes]
    by_party = [(stats.parties.winners(outcome.result), games) for outcome, games in outcomes]
    score_percents = PERCENTILES if tally.scores else ()
    roles, line_ups = game.roles, cell.match.line_ups
    labels = [choice.label for choice in cell.match.strategies]
    best = rivals.leader() if rivals else None
    usage = stats.usage()
    return Cell(
        **conditions_of(cell),
        number=cell.number,
        strategies=dict(zip(roles, labels, strict=True)) if cell.match.by_role else labels,
        roles=[roles[role] for role in line_ups.fixed] if line_ups and line_ups.fixed else None,
        games=tally.games,
        wins=[_won(by_seat, seat) for seat in seats],
        sides={side: _won(by_party, place) for place, side in enumerate(sides)},
        shared=stats.count(SHARED),
        draws=stats.count(DRAWS),
        losses=stats.count(LOSSES),
        unfinished=stats.unfinished,
        endings={name: stats.count(name) for name in stats.endings},
        win_rate=[always(win_rate_of(seat + 1)) for seat in seats],
        side_rate={side: always(win_rate_of(side)) for side in sides},
        seat_gap=stats.measure(SEAT_GAP),
        verdict=rivals.verdict(tolerance) if rivals else None,
        no_verdict=stats.no_verdict,
        whole_win_rate={
            name: among.whole_rate(place)
            for name, (among, place) in stats.contenders.items()
            if among in stats.rivals.values() and among.has_many_winners and among.rate(place)
        },
        best_seat=None if best is None or sides else best + 1,
        best_side=None if best is None or not sides else sides[best],
        faction_gap=stats.measure(FACTION_GAP),
        factions=_factions(stats, tolerance),
        table_win_rate=stats.measure(TABLE_WINS),
        lost_by=stats.lost_by(),
        score=always(SCORE) if score_percents else None,
        score_percentiles={
            str(percent): always(percentile_of(SCORE, percent)) for percent in score_percents
        },
        score_histogram=_histogram(tally.scores) if tally.scores else None,
        turns=always(TURNS),
        lengths=Lengths(
            percentiles=percentiles,
            histogram=_histogram(tally.lengths),
            lower_bounds=stats.unfinished > 0,
        ),
        ending_rate={name: always(name) for name in stats.endings},
        shared_rate=always(SHARED),
        draw_rate=always(DRAWS),
        loss_rate=always(LOSSES),
        unfinished_rate=always(UNFINISHED),
        metrics={name: value for name in metrics if (value := stats.measure(name))},
        metrics_by_seat={
            name: [stats.measure(part_of(name, seat + 1)) for seat in seats] for name in metrics
        },
        usage=usage,
        untaken=changed_but_untaken(usage, cell.match.settings, stats.baseline.cell.match.settings),
        shape={FigureName.parse(n).part: v for n in SHAPE_FIGURES if (v := stats.measure(n))},
        shape_games=tally.shape.games if tally.shape else 0,
        unfolding=_unfolding(stats),
        examples=_examples(tally, percentiles["50"].mean),
        versus_baseline=None if stats.baseline is stats else compare(stats, comparisons),
    )


def _won(winners: list[tuple[int, int]], place: int) -> int:
    """The games won by one seat or side, from pairs of winners' bits and a number of games."""
    return sum(games for bits, games in winners if bits >> place & 1)


def _factions(stats: CellStats, tolerance: float) -> Factions | None:
    wins, line_ups = stats.factions, stats.cell.match.line_ups
    if not wins or not line_ups:
        return None
    names = stats.cell.match.game.factions
    is_judged = stats.is_judged(FACTION_GAP)
    ends = (wins.leader(), wins.straggler()) if is_judged else (None, None)
    strongest, weakest = (None if role is None else names[role] for role in ends)
    return Factions(
        line_ups=line_ups.count,
        every_line_up=line_ups.plays_all(stats.games),
        verdict=wins.verdict(tolerance) if is_judged else None,
        strongest=strongest,
        weakest=weakest,
        each={
            name: Faction(
                win_rate=wins.rate(role),
                by_seat=[wins.in_seat(role, seat) for seat in range(stats.players)],
                against={other: wins.against(role, place) for place, other in enumerate(names)},
            )
            for role, name in enumerate(names)
        },
    )


def _unfolding(stats: CellStats) -> dict[str, Unfolding]:
    sample = stats.tally.unfolding
    return {
        name: Unfolding(
            label=metric.label or name.replace("_", " "),
            games=finals.total(),
            percentiles={str(percent): sample.percentile(name, percent) for percent in PERCENTILES},
            histogram=_histogram(finals),
            rounds=sample.rounds,
            winners=sample.course(name, of_winners=True),
            others=sample.course(name, of_winners=False),
        )
        for name, metric in (followed_in(stats.cell.match.game) if sample else {}).items()
        if (finals := sample.finals(name))
    }


def _histogram(lengths: Counter[int]) -> Histogram:
    """Put lengths into bars, but for the longest half percent, which would squeeze the rest."""
    first = min(lengths)
    total = lengths.total()
    seen = last = 0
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
    found, firsts = {}, tally.first_finished
    if finished := sorted(firsts):
        typical = min(finished, key=lambda length: abs(length - median))
        kinds = {"typical": typical, "shortest": finished[0], "longest": finished[-1]}
        found = {name: Example(game=firsts[turns], turns=turns) for name, turns in kinds.items()}
    if tally.first_unfinished:
        game, turns = min((game, turns) for turns, game in tally.first_unfinished.items())
        found["unfinished"] = Example(game=game, turns=turns)
    return found


def _trends(watch: list[str], all_stats: Sequence[CellStats]) -> list[Trend]:
    """How each watched figure moves with the players, for each variant and point of the sweep."""
    comparisons = len(all_stats) * len(watch)
    by_count = sorted(all_stats, key=lambda stats: stats.players)
    rows = grouped(by_count, lambda stats: (stats.cell.variant, repr(stats.sweep)))
    return [
        Trend(
            figure=name,
            variant=row[0].cell.variant,
            sweep=row[0].sweep,
            direction=_direction([stats.measure(name, comparisons) for stats in row]),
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
