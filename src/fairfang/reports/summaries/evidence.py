"""The small tables that bear out a run's answer."""

from collections.abc import Iterator, Mapping, Sequence

from ...results.base import Estimate
from ...results.figures import GAPS, SCORE, TURNS, FigureName
from ...results.run import Cell, Result, Standing
from ...text import capital, counted
from ...utils import grouped
from ..document.blocks import Bar, Evidence, Judged, TableBlock, TableRow, TextHistogram
from ..document.wording import (
    NO_VERDICT,
    POINTS,
    brief_conditions,
    briefly_where,
    number,
    plainly,
    points,
    ranked_name,
    rival_title,
    scale,
    situation,
)
from ..sections.shape import shape_figure, shape_figures
from ..sections.usage import takers_title, worth_listing
from .findings import (
    BY_CASE,
    FIGURE,
    VARIANTS,
    WIN_RATES,
    Finding,
    figure_label,
    is_played_for_score,
)
from .phrases import STATUS_OF, WORST_FIRST, ends_of, share, within

SPELT_COUNTS = 4  # past so many columns, a number of players stands alone
GOAL_ROW = ""  # in place of a variant's name, for the row that gives each goal
ENOUGH_GAMES = 100  # to say where most lengths lie
MOST_GOALS = 2  # columns, in the table of variants


def bars(key: str, title: str, rates: Mapping[str, Estimate]) -> Evidence:
    """A table of rates, each with a bar. The longest bar is the highest rate's."""
    top = max(rate.mean for rate in rates.values()) or 1
    rows: list[TableRow] = [
        [label, share(rate), Bar(rate.mean / top)] for label, rate in rates.items()
    ]
    return Evidence(key, title + within(rates.values()), TableBlock([], rows))


def win_rates(result: Result, cell: Cell, gap: str) -> Iterator[Evidence]:
    """The win rates of the rivals that a gap is between, in one cell."""
    if (rivalry := cell.rivalry(gap)) and rivalry.rates:
        rates = {rival_title(rivalry, name): rate for name, rate in rivalry.rates.items()}
        if rivalry.kind == "faction":
            rates = dict(sorted(rates.items(), key=lambda item: -item[1].mean))
        elif cell.no_verdict == "different strategies" and isinstance(cell.strategies, list):
            labels = map(result.names.strategy, cell.strategies)
            rates = {
                f"{s}, {own}": rate for (s, rate), own in zip(rates.items(), labels, strict=False)
            }
        whose = " by each faction when it plays," if rivalry.kind == "faction" else ""
        yield bars(WIN_RATES, f"Games won{whose} with {situation(cell)}", rates)


def badness(cell: Cell, gap: str) -> tuple[int, float]:
    """A key that puts unfair cells first, then undecided ones, and the wider gaps first in each."""
    size = cell.figure(gap)
    return WORST_FIRST.index(STATUS_OF.get(cell.verdict_on(gap), "met")), -size.mean if size else 0


def gap_entries(cell: Cell, gap: str) -> TableRow:
    """For a table: who wins most in a cell, who wins least, and the gap with its verdict."""
    rivalry, size = cell.rivalry(gap), cell.figure(gap)
    if not (rivalry and rivalry.rates and size):
        return ["", "", "no rivals"]
    best, worst = ends_of(rivalry)
    leader = f"{rivalry.label(best)}: {share(rivalry.rates[best])}"
    return [
        leader,
        rivalry.label(worst),
        Judged(plainly(size, POINTS), rivalry.verdict or NO_VERDICT),
    ]


def gaps(result: Result, gap: str, key: str = BY_CASE) -> Iterator[Evidence]:
    """The baseline's gap at each number of players; or in a sweep, each point's worst."""
    cells = [cell for cell in result.baseline_cells if cell.figure(gap)]
    if cells and cells[0].sweep:
        rows = grouped(cells, lambda cell: repr(cell.sweep)).values()
        cells = [min(row, key=lambda cell: badness(cell, gap)) for row in rows]
        cells.sort(key=lambda cell: badness(cell, gap))
    if sizes := [size for cell in cells if (size := cell.figure(gap))]:
        which = "At worst" if len(cells) < len(result.baseline_cells) and cells[0].sweep else ""
        label = capital(result.figures[gap].label)
        title = f"{label}: fair is under {points(result.tolerance)}{within(sizes)}"
        table = [[briefly_where(cell), *gap_entries(cell, gap)] for cell in cells]
        yield Evidence(key, title, TableBlock([which, "Wins most", "Least", "Gap"], table))


def by_players(result: Result, name: str, first: Cell, key: str = FIGURE) -> Iterator[Evidence]:
    """One figure of the baseline: across the numbers of players, and down the sweep.

    The row of the `first` cell leads, if there are too many to show in their order.
    """
    figure = result.figures.get(name)
    found = [(cell, value) for cell in result.baseline_cells if (value := cell.figure(name))]
    if not (figure and found):
        return
    title = (
        "Games won"
        if name == result.headline
        else "Length in turns"
        if name == TURNS
        else capital(figure.label)
    )
    rows = list(grouped(found, lambda pair: repr(pair[0].sweep)).values())
    counts = list(dict.fromkeys(cell.players for cell, _ in found))
    if figure.is_rate and 1 in (len(rows), len(counts)):
        yield bars(key, title, {briefly_where(cell): value for cell, value in found})
        return
    if len(rows) > SPELT_COUNTS:
        rows.sort(key=lambda row: row[0][0].sweep != first.sweep)
    table: list[TableRow] = []
    for row in rows:
        entries = {cell.players: plainly(value, figure) for cell, value in row}
        table.append([brief_conditions(row[0][0].sweep), *(entries.get(n, "") for n in counts)])
    title += within((value for _, value in found), scale(figure))
    yield Evidence(key, title, TableBlock(_across(counts), table))


def _across(counts: Sequence[int]) -> list[str]:
    """The header of a table with a column for each number of players."""
    if len(counts) > SPELT_COUNTS:
        return ["Players", *map(str, counts)]
    return ["", *(counted(count, "player") for count in counts)]


def shape(result: Result, first: Cell) -> Iterator[Evidence]:
    """The baseline's shape at each number of players, at the sweep's point that `first` is at."""
    cells = [c for c in result.baseline_cells if c.sweep == first.sweep and c.shape_games]
    rows: list[TableRow] = []
    for name, figure in shape_figures(result, cells).items():
        values = [shape_figure(cell, name) for cell in cells]
        margin = within(filter(None, values), scale(figure))
        entries = (plainly(value, figure) if value else "none" for value in values)
        rows.append([capital(figure.label) + margin, *entries])
    if cells:
        place = f" ({brief_conditions(first.sweep)})" if first.sweep else ""
        table = TableBlock(_across([cell.players for cell in cells]), rows)
        yield Evidence("shape", f"The shape of the game{place}", table)


def usage(cell: Cell) -> Iterator[Evidence]:
    """What a cell's players take most, from the first table that they use, if all play alike."""
    if cell.usage and len(set(cell.strategy_labels())) == 1:
        title, uses = max(cell.usage.items(), key=lambda item: bool(worth_listing(item[1])))
        uses = worth_listing(uses)
        rows = [
            [name, number(use.times), share(use.win_rate)] if use.win_rate else [name, "never", ""]
            for name, use in sorted(uses.items(), key=lambda item: -item[1].times.mean)
        ]
        header = ["", "Times a player", takers_title(cell)]
        if cell.is_played_for_score:  # so every taker wins, or none does
            header, rows = header[:2], [row[:2] for row in rows]
        if rows:
            yield Evidence(
                "usage", f"{capital(title)} with {situation(cell)}", TableBlock(header, rows)
            )


def variants(result: Result, finding: Finding, tried: Sequence[Standing]) -> Iterator[Evidence]:
    """The baseline and the variants `tried`: each at its worst on the goals, and on the gap."""
    if not tried:
        return
    standings = [next(s for s in result.ranking if s.variant == result.baseline), *tried]
    columns: dict[str, dict[str, str | Judged]] = {}  # each has an entry by variant
    by_goal = grouped(result.goals, lambda judgement: judgement.goal)
    leading = finding.judgement and finding.judgement.goal
    for goal in sorted(by_goal, key=lambda goal: goal != leading)[:MOST_GOALS]:
        figure, sign = goal.shown_as, "+" if FigureName.parse(goal.figure).is_change else ""
        values = [judgement.worst.value for judgement in by_goal[goal] if judgement.worst]
        label = figure.label if goal.measure == "value" else f"difference in {figure_label(goal)}"
        label += f", {goal.players} players" if goal.players else ""
        columns[capital(label) + within(values, scale(figure))] = {
            j.variant: Judged(plainly(j.worst.value, figure, sign) if j.worst else "", j.status)
            for j in by_goal[goal]
        } | {GOAL_ROW: goal.text.removeprefix(f"{figure.label} ").partition(" with ")[0]}
        if sign:
            standings = list(tried)
    if result.headline not in {goal.figure for goal in by_goal} and len(columns) < MOST_GOALS:
        columns |= _headline_column(result)
    if columns:
        rows = [
            [ranked_name(s), *(own.get(s.variant, "") for own in columns.values())]
            for s in standings
        ]
        if by_goal:
            rows.insert(0, ["(the goal)", *(own.get(GOAL_ROW, "") for own in columns.values())])
        is_worst = result.baseline_cells[1:] and (by_goal or result.headline in GAPS)
        title = "The changes tried" + (", each at its worst" if is_worst else "")
        yield Evidence(VARIANTS, title, TableBlock(["", *columns], rows))


def _headline_column(result: Result) -> dict[str, dict[str, str | Judged]]:
    """A column for the table of variants: the worst gap; or with no rivals, the average change."""
    name = SCORE if is_played_for_score(result.baseline_cells) else result.headline
    figure, entries = result.figures[name], dict[str, str | Judged]()
    values = []
    for standing in result.ranking:
        change = standing.worst_gap_change if name in GAPS else standing.effects.get(name)
        way = change.verdict.replace("no difference", "") if change else ""
        if name in GAPS and standing.worst_gap:
            values.append(standing.worst_gap.value)
            moved = f" ({plainly(change.value, figure, '+')})" if change and way else ""
            entries[standing.variant] = Judged(plainly(values[-1], figure) + moved, way)
        elif name not in GAPS and change:
            values.append(change.value)
            entries[standing.variant] = Judged(number(change.value, scale(figure), "+"), way)
    label = figure.label if name in GAPS else f"change in {figure.label}"
    label += ", points" if figure.is_rate else ""
    return {capital(label) + within(values, scale(figure)): entries} if values else {}


def histogram(cell: Cell) -> TextHistogram:
    """A small histogram of a cell's lengths; or of its scores, if it is played for those."""
    by_score = cell.score_histogram if cell.is_played_for_score else None
    percentiles = cell.score_percentiles if by_score else cell.lengths.percentiles
    least, median, most = (f"{percentiles[percent].mean:,.0f}" for percent in ("5", "50", "95"))
    floor = "at least " if cell.lengths.lower_bounds and not by_score else ""
    usual = f"{floor or 'about '}{median}" + (
        f", mostly {least} to {most}" if least != most and cell.games >= ENOUGH_GAMES else ""
    )
    title = f"{'Score' if by_score else 'Turns'} with {situation(cell)}: {usual}"
    return TextHistogram(title, by_score or cell.lengths.histogram)
