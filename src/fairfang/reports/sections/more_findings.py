"""What else a run shows, beside its answer."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from ...results.base import Estimate
from ...results.figures import DRAWS, GAPS, LOSSES, win_rate_of
from ...results.run import Cell, Result, Trend
from ...text import capital
from ...utils import grouped
from ..document.blocks import Block, Bullets, Heading
from ..document.wording import (
    by_case,
    conditions,
    count_of,
    in_words,
    listed,
    measured,
    percent,
    percentile,
    where,
)
from . import factions, no_verdict, shape

NOTABLE_RATE = 0.05  # of draws, or of games lost by all, at which they are mentioned
DIRECTIONS = {
    "rises": "rises with more players",
    "falls": "falls with more players",
    "varies": "differs between player counts",
    "unclear": "shows no clear difference between player counts",
}


def section(result: Result) -> Iterator[Block]:
    """The section with a sentence on each further finding; nothing if there is none."""
    if found := list(filter(None, sentences(result))):
        yield from (Heading("More findings"), Bullets(found))


def sentences(result: Result) -> Iterator[str]:
    """Sentences on the baseline's figures, and on variants that change nothing. Some are empty."""
    baseline = result.baseline_cells
    yield from side_sentences(result, baseline)
    if no_rivals := [cell for cell in baseline if cell.table_win_rate]:
        yield from cooperative_sentences(no_rivals, bool(result.ranking))
    yield from (_verdicts(result, baseline, gap) for gap in reversed(GAPS))
    yield factions.leaders(baseline)
    yield from no_verdict.comparisons(result)
    if any(cell.whole_win_rate for cell in result.cells):
        yield "Where games usually have several winners, a gap counts each win in full."
    yield _no_winner(baseline)
    yield from (_trend(result, name, baseline) for name in result.watch)
    yield shape.sentence(baseline)
    if same := [standing.variant for standing in result.ranking if standing.unchanged]:
        yield f"The same as the baseline in every case played: {listed(same)}."


def _verdicts(result: Result, cells: list[Cell], gap: str) -> str:
    """A sentence on how many cases have each verdict on a gap; "" unless there are several."""
    if not (cells := [cell for cell in cells if cell.verdict_on(gap)])[1:]:
        return ""
    *others, (last, fewest) = Counter(cell.verdict_on(gap) for cell in cells).most_common()
    parts = [f"{verdict} in {count:,}" for verdict, count in others]
    subject = ("under the baseline rules, " if result.ranking else "") + result.subject(gap)
    return f"{capital(subject)} {listed([*parts, f'{last} in {count_of(fewest, len(cells))}'])}."


def _no_winner(cells: list[Cell]) -> str:
    ways = {"drawn": DRAWS, "lost by all": LOSSES}
    rates = [(c.figure(name), way, c) for c in cells if c.verdict for way, name in ways.items()]
    often = [(rate, way, cell) for rate, way, cell in rates if rate and rate.mean >= NOTABLE_RATE]
    if not often:
        return ""
    rate, way, cell = max(often, key=lambda found: found[0].mean)
    share_of_games = f"{percent(rate, '%')} are {way} with {where(cell)}"
    return f"Nobody wins some games, which narrows every gap: {share_of_games}."


def _trend(result: Result, name: str, baseline: list[Cell]) -> str:
    """A sentence on how a watched figure moves with the number of players."""
    figure = result.figures[name]
    trends = [t for t in result.trends if t.figure == name and t.variant == result.baseline]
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
        f"{subject} {DIRECTIONS['varies']} at {count_of(differing, len(trends), 'point')} of "
        f"the sweep, most for {conditions(widest.sweep)}: {values}."
    )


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
    if not all(cell.is_played_for_score for cell in cells):
        yield from (f"{opening} wins {rates}.", _losses(cells))
    if medians := by_case(cells, lambda cell: cell.score_percentiles.get("50"), percentile):
        yield f"The median score is {medians}."


def _losses(cells: list[Cell]) -> str:
    if not (lost := [cell for cell in cells if cell.losses]):
        return "No game was lost."
    ways = list(dict.fromkeys(name for cell in lost for name in cell.lost_by))
    if len(ways) == 1:
        return "" if len(cells[0].endings) == 1 else f'Every loss ends as "{in_words(ways[0])}".'
    if first := next((w for w in ways if all(_is_commonest(w, c.lost_by) for c in lost)), None):
        rates = by_case(lost, lambda cell: cell.lost_by[first], lambda rate: percent(rate, "%"))
        return f'The commonest loss is "{in_words(first)}": of all games, {rates}.'
    quoted = [f'"{in_words(way)}"' for way in ways]
    return f"Games are lost as {listed(quoted, 'or')}, and no one of these is always the commonest."


def _is_commonest(way: str, ways: dict[str, Estimate]) -> bool:
    return way in ways and all(ways[way].low > ways[other].high for other in ways if other != way)
