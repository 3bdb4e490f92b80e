"""The details of a run: its grids, its cells, and what it all rests on."""

from collections.abc import Iterator

from ...results.figures import GAPS, TABLE_WINS, TURNS
from ...results.run import Cell, Result
from ...utils import grouped
from ..charts import cells as cell_plots
from ..charts import variants
from ..document.blocks import Block, Bullets, Heading, Judged, OnPage, Paragraph
from ..document.wording import MOST_ROWS, NO_VERDICT, percent, row_name, swept_values, titled
from ..sections import goals, grids, more_findings, ranking, shape, unfolding, usage
from ..sections.assumptions import rests_on, terms_explained
from ..sections.details import details, figure_entry, mean_length, optional_tables
from ..sections.grids import Entry, counts_per_table

DETAILED_CELLS = 8  # past this, a report is a summary unless it is asked for in full


def sections(result: Result, full: bool) -> Iterator[Block]:
    """The sections on a run. Past `DETAILED_CELLS` they sum it up, unless `full` is true."""
    if not result.cells:
        return
    rows = rows_of(result)
    is_detailed = full or len(result.cells) <= DETAILED_CELLS
    baselines = [row for row in rows if row[0].variant == result.baseline]
    win_rates = cell_plots.WinRates(result, rows if is_detailed else baselines)
    yield Paragraph(terms_explained(result))
    yield from more_findings.section(result)
    yield OnPage(Heading("Who wins"))
    yield from win_rates.pictures(baselines)
    for name in result.side_rates:
        yield from overview(result, name, figure_entry(result, name), full)
    if result.ranking:
        yield from ranking.ranking(result, full)
    if result.goals:
        yield from goals.table(
            result, [s.variant for s in result.ranking] or [result.baseline], full
        )
    if result.ranking:
        yield from ranking.leading_effects(result, full)
    if result.headline == TABLE_WINS:
        yield from overview(result, TABLE_WINS, figure_entry(result, TABLE_WINS), full)
    for gap in reversed(GAPS):
        if any(cell.figure(gap) for cell in result.cells):
            yield from overview(result, gap, _gap_entry(gap), full)
    yield from shape.section(result, rows, full)
    yield from unfolding.section(result, full)
    if result.maps:
        yield OnPage(Heading("On the board"))
        yield from cell_plots.maps(result)
    if is_detailed:
        yield from _details(result, rows, win_rates, full)
    else:
        yield from _summary(result, rows)
    yield from usage.tables(result, full)
    yield Heading("What this rests on")
    yield Bullets(rests_on(result, full))


def _gap_entry(name: str) -> Entry:
    def entry(cell: Cell) -> str | Judged:
        gap = cell.figure(name)
        return Judged(percent(gap), cell.verdict_on(name) or NO_VERDICT) if gap else "no rivals"

    return entry


def rows_of(result: Result) -> list[list[Cell]]:
    """The cells in rows, within each of which they differ only in their number of players."""
    return list(grouped(result.cells, lambda cell: (repr(cell.sweep), cell.variant)).values())


def overview(result: Result, name: str, entry: Entry, full: bool = False) -> Iterator[Block]:
    """A section on one figure over all cells, whose tables show each cell's `entry`.

    Along a sweep, variants are shown at their worst player count, which only a gap has.
    """
    rows = rows_of(result)
    heading = "Mean length, turns" if name == TURNS else titled(result.figures[name])
    is_headline_gap = name == result.headline and name != TABLE_WINS
    swept_keys = len(swept_values(result)) if is_headline_gap or not result.ranking else 0
    if swept_keys == 2 and result.ranking:
        several_counts = len(rows) < len(result.cells)
        which = ", at each variant's worst player count" if several_counts else ""
        yield Heading(heading + which)
        is_only_table = not several_counts or (len(rows) > MOST_ROWS and not full)
        if is_only_table:
            yield from (*variants.curves(result, name), *variants.grid(result, name, False))
        yield from grids.grid(result, entry, full)
        if is_only_table:
            return
    yield Heading(heading)
    yield from variants.curves(result, name)
    yield from variants.grid(
        result, name, has_table=not (name == TURNS and any(c.unfinished for c in result.cells))
    )
    if swept_keys == 1:
        yield from grids.curve(result, name)
    if swept_keys == 2 and not result.ranking:
        yield from grids.grid(result, entry, full)
    else:
        yield from grids.by_count(rows if full else rows[:MOST_ROWS], entry)
        if len(rows) > MOST_ROWS and not full:
            yield Paragraph(f"This shows {MOST_ROWS} of {len(rows):,} rows.")


def _details(
    result: Result, rows: list[list[Cell]], win_rates: cell_plots.WinRates, full: bool
) -> Iterator[Block]:
    for row in rows:
        yield Heading(f"Details: {row_name(row[0])}" if len(rows) > 1 else "Details")
        if row[0].variant != result.baseline or len(rows) > DETAILED_CELLS:
            yield from win_rates.pictures([row])
        for cells in _side_by_side(row):
            yield from details(result, cells, full)
    if any(cell.versus_baseline for cell in result.cells):
        yield Paragraph("* marks a change that stands after allowing for all the comparisons made.")


def _side_by_side(row: list[Cell]) -> Iterator[list[Cell]]:
    """A row of cells, cut into as many as fit across one table."""
    across = counts_per_table(len(row))
    return (row[start : start + across] for start in range(0, len(row), across))


def _summary(result: Result, rows: list[list[Cell]]) -> Iterator[Block]:
    tables = [b for cells in _side_by_side(rows[0]) for b in optional_tables(result, cells, False)]
    if tables:
        yield Heading(f"Details: {row_name(rows[0][0])}")
        yield from tables
    if len(rows) <= MOST_ROWS or not result.ranking:  # or the effects have said it better
        for name in result.watch:
            yield from overview(result, name, figure_entry(result, name))
        yield from overview(result, TURNS, mean_length)
    yield OnPage(Heading(f"Lengths: {row_name(rows[0][0])}"))
    yield from cell_plots.lengths(rows[0])
