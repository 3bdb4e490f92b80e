"""The few sentences that a report opens with."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from ...results.base import BASELINE, Estimate
from ...results.figures import (
    DRAWS,
    FACTION_GAP,
    GAPS,
    LOSSES,
    SEAT_GAP,
    FigureName,
    win_rate_of,
)
from ...results.run import Cell, Result, Trend
from ...text import capital, counted
from ...utils import grouped
from ..document.wording import (
    by_case,
    conditions,
    count_of,
    listed,
    measured,
    percent,
    percentile,
    points,
    where,
)
from . import factions, goals, no_verdict, ranking, shape

MOST_NOTICES = 5
NOTABLE_RATE = 0.05  # of draws, or of games lost by all, at which the answer mentions them
DIRECTIONS = {
    "rises": "rises with more players",
    "falls": "falls with more players",
    "varies": "differs between player counts",
    "unclear": "shows no clear difference between player counts",
}


def answer(result: Result) -> list[str]:
    """The sentences that open the report on a run, in the order that a reader needs them."""
    baseline = [cell for cell in result.cells if cell.variant == BASELINE]
    has_variants = bool(result.ranking)
    no_rivals = [cell for cell in baseline if cell.table_win_rate]
    leading = [*cooperative_sentences(no_rivals, has_variants)] if no_rivals == baseline else []
    sentences = [
        *no_verdict.sentences(result),
        *side_sentences(result, baseline),
        unfinished(result),
        *leading,
        *ranking.sentences(result),
        *goals.sentences(result),
        *_factions(result, baseline),
        _seats(result, baseline),
        _gaps(result, baseline, SEAT_GAP),
        _many_winners(result),
        _no_winner(baseline),
        *(cooperative_sentences(no_rivals, has_variants) if no_rivals and not leading else ()),
        *(_trend(result, name, baseline) for name in result.watch),
        shape.sentence(baseline),
        *cautions(result),
        *result.caveats,
    ]
    return list(filter(None, sentences))


def unfinished(result: Result) -> str:
    """A warning on the games that were stopped at a limit; or "" if there were none."""
    if not (stopped := sum(cell.unfinished for cell in result.cells)):
        return ""
    limits = listed(result.limits, "or")
    games = sum(cell.games for cell in result.cells)
    return (
        f"Unfinished at {limits}: {stopped:,} of {games:,} games. "
        "Nobody wins those, and every figure counts only the turns that they got. Lengths marked "
        f">= are lower bounds. Raise {limits} to let them finish."
    )


def _factions(result: Result, cells: list[Cell]) -> Iterator[str]:
    if cells := [cell for cell in cells if cell.verdict_on(FACTION_GAP)]:
        yield f"{_fairness(result, cells, FACTION_GAP)} {factions.leaders(cells)}".strip()
        yield _gaps(result, cells, FACTION_GAP)
        yield factions.widest(cells)


def _fairness(result: Result, cells: list[Cell], gap: str) -> str:
    subject = capital(
        ("under the baseline rules, " if result.ranking else "") + result.subject(gap)
    )
    limit = f"fair means win rates within {points(result.tolerance)}"
    return f"{subject} {_verdicts(cells, gap)} ({limit})."


def _seats(result: Result, cells: list[Cell]) -> str:
    if not (cells := [cell for cell in cells if cell.verdict]):
        return ""
    fairness = _fairness(result, cells, SEAT_GAP)
    unfair = [cell for cell in cells if cell.verdict == "unfair"]
    leaders = Counter(cell.best_seat for cell in unfair if cell.best_seat)
    if len(leaders) == 1 and leaders.total() == len(unfair):
        which = "" if unfair == cells else " where unfair"
        return f"{fairness} Seat {unfair[0].best_seat} wins most{which}."
    if not leaders:
        return fairness
    (first, count), *others = leaders.most_common()
    led = [f"Seat {first} clearly wins most in {count_of(count, len(unfair), 'unfair case')}"]
    led += [f"seat {seat} in {counted(count, 'case')}" for seat, count in others]
    return f"{fairness} {listed(led)}."


def _many_winners(result: Result) -> str:
    """A sentence on how wins are counted, if games usually have several winners in some cell."""
    if not (cell := next((cell for cell in result.cells if cell.whole_win_rate), None)):
        return ""
    rivalry = cell.rivalry(result.headline) or next(iter(cell.rivalries().values()))
    best, worst = (
        f"{rivalry.label(name)} wins {percent(rivalry.rates[name], '%')}"
        for name in (
            pick(rivalry.rates, key=lambda n: rivalry.rates[n].mean) for pick in (max, min)
        )
    )
    return (
        "Where games usually have several winners, a gap counts each win in full. With "
        f"{where(cell)}, {best} of games and {worst}."
    )


def _no_winner(cells: list[Cell]) -> str:
    ways = {"drawn": DRAWS, "lost by all": LOSSES}
    rates = [(c.figure(name), way, c) for c in cells if c.verdict for way, name in ways.items()]
    often = [(rate, way, cell) for rate, way, cell in rates if rate and rate.mean >= NOTABLE_RATE]
    if not often:
        return ""
    rate, way, cell = max(often, key=lambda found: found[0].mean)
    share_of_games = f"{percent(rate, '%')} are {way} with {where(cell)}"
    return f"Nobody wins some games, which narrows every gap: {share_of_games}."


def _verdicts(cells: list[Cell], gap: str) -> str:
    """A phrase on where a gap is fair: by player count, or over a sweep by number of cases."""
    verdicts = grouped(cells, lambda cell: str(cell.verdict_on(gap)))
    if not cells[0].sweep:
        return ", and ".join(
            f"{verdict} with {listed(cell.players for cell in some)} player"
            + ("s" if some[-1].players > 1 else "")
            for verdict, some in verdicts.items()
        )
    *others, (last, fewest) = sorted(verdicts.items(), key=lambda item: -len(item[1]))
    parts = [f"{verdict} in {len(some):,}" for verdict, some in others]
    return listed([*parts, f"{last} in {count_of(len(fewest), len(cells))}"])


def _gaps(result: Result, cells: list[Cell], name: str) -> str:
    """A sentence on the size of a gap, from its narrowest case to its widest."""
    gaps = sorted(
        ((gap, c) for c in cells if c.verdict_on(name) and (gap := c.figure(name))),
        key=lambda pair: pair[0].mean,
    )
    if not gaps:
        return ""
    (least, narrowest), (most, widest) = gaps[0], gaps[-1]
    rival = result.figures[name].label.removesuffix(" gap")
    between = "the sides" if len(result.sides) == 2 else f"the best and the worst {rival}"
    opening = f"The {'baseline ' if result.ranking else ''}gap between {between}"
    if percent(least) == percent(most):
        return f"{opening} is {percent(most)} points."
    return (
        f"{opening} runs from {percent(least)} points with {where(narrowest)}, "
        f"to {percent(most)} with {where(widest)}."
    )


def _trend(result: Result, name: str, baseline: list[Cell]) -> str:
    """A sentence on how a watched figure moves with the number of players."""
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
        f"{subject} {DIRECTIONS['varies']} in {count_of(differing, len(trends), 'condition')}, "
        f"most for {conditions(widest.sweep)}: {values}."
    )


def cautions(result: Result, on_seats: bool = True) -> Iterator[str]:
    """Sentences on what limits or muddies the answer, and any notices of slips in the input.

    Without `on_seats`, a gap that is undecided gets no advice, though such a goal does.
    """
    cells = result.cells
    if result.capped and result.precision:
        yield (
            f"The precision of {points(result.precision)} was not reached in "
            f"{count_of(len(result.capped), len(cells), 'cell')}: play stopped at max_games, "
            f"{result.games_per_cell:,}."
        )
    uneven = [cell for cell in cells if len(set(cell.strategy_labels())) > 1]
    by_role = [c for c in uneven if isinstance(c.strategies, dict) and c.verdict_on(FACTION_GAP)]
    if mixed := dict.fromkeys(
        c.variant for c in uneven if c.verdict and not c.sides and isinstance(c.strategies, list)
    ):
        yield (
            f"In {listed(mixed)}, each role has a strategy of its own, so the verdict is on that "
            "line-up as it plays."
        )
    if mixed := dict.fromkeys(cell.variant for cell in by_role):
        yield (
            f"In {listed(mixed)}, factions play different strategies, so the faction gap there "
            "mixes skill with strength."
        )
    if any(cell.verdict and len(set(cell.roles or ())) > 1 for cell in cells):
        yield (
            "Roles are fixed by seat, so the seat gap mixes their strength with seat order. "
            'roles = "all" tells the two apart.'
        )
    verdicts = (c.verdict_on(gap) for c in cells if not c.unfinished for gap in GAPS)
    close = on_seats and "undecided" in verdicts
    stuck = {cell.variant for cell in cells if cell.unfinished}
    open_goals = [
        j for j in result.goals if j.status == "undecided" and j.worst and not j.same_game
    ]
    of_shape = [j for j in open_goals if FigureName.parse(j.goal.figure).is_shape]
    if of_shape:
        yield "To decide a goal on the shape, raise games and playouts under [shape]."
    if close or any(j.variant not in stuck and j not in of_shape for j in open_goals):
        yield "Undecided means too close to the limit to call; four times the games halve each ±."
    yield from result.notices[:MOST_NOTICES]


def side_sentences(result: Result, cells: list[Cell]) -> Iterator[str]:
    """Sentences on how often each side wins in the baseline's `cells`, and which is ahead."""
    for place, side in enumerate(result.sides):
        opening = "Under the baseline rules, games" if result.ranking and not place else "Games"
        rate = partial(Cell.figure, name=win_rate_of(side))
        yield f"{opening} won by {side}: {by_case(cells, rate, partial(percent, unit='%'))}."
    if len(cells) > 1 and (leaders := Counter(c.best_side for c in cells if c.best_side)):
        ahead = [
            f"{side} in {count_of(count, len(cells))}" for side, count in leaders.most_common()
        ]
        yield f"Clearly ahead: {listed(ahead, most=8)}."


def cooperative_sentences(cells: list[Cell], has_variants: bool) -> Iterator[str]:
    """Sentences on the wins, losses and scores of the baseline's `cells` that have no rivals."""
    subject = "the player" if all(cell.players == 1 for cell in cells) else "the table"
    opening = f"Under the baseline rules, {subject}" if has_variants else subject.capitalize()
    rates = by_case(cells, lambda cell: cell.table_win_rate, lambda rate: percent(rate, "%"))
    yield f"{opening} wins {rates}."
    yield _losses(cells)
    if medians := by_case(cells, lambda cell: cell.score_percentiles.get("50"), percentile):
        yield f"The median score is {medians}."


def _losses(cells: list[Cell]) -> str:
    if not (lost := [cell for cell in cells if cell.losses]):
        return "No game was lost."
    ways = list(dict.fromkeys(name for cell in lost for name in cell.lost_by))
    if len(ways) == 1:
        return "" if len(cells[0].endings) == 1 else f'Every loss ends as "{ways[0]}".'
    if first := next((w for w in ways if all(_is_commonest(w, c.lost_by) for c in lost)), None):
        rates = by_case(lost, lambda cell: cell.lost_by[first], lambda rate: percent(rate, "%"))
        return f'The commonest loss is "{first}": of all games, {rates}.'
    quoted = [f'"{way}"' for way in ways]
    return f"Games are lost as {listed(quoted, 'or')}, and no one of these is always the commonest."


def _is_commonest(way: str, ways: dict[str, Estimate]) -> bool:
    return way in ways and all(ways[way].low > ways[other].high for other in ways if other != way)
