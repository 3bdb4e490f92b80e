"""One figure over many cells: by variant and player count, or along the sweep."""

from collections.abc import Callable, Iterator
from string import ascii_lowercase

from ...results.run import Cell, Result
from ...text import bare, counted
from ...utils import grouped
from ..document.blocks import Block, Judged, Paragraph, TableBlock, TableRow, TextCurve
from ..document.wording import MOST_ROWS, MOST_SERIES, conditions, listed, scale, swept_values

COLUMNS = 3  # that fit side by side in 80 characters

Entry = Callable[[Cell], str | Judged]  # what a table shows for a cell


def counts_per_table(counts: int) -> int:
    """How many player counts go across one table.

    One more squeezes in if there are many, or if a count would be left on its own.
    """
    return COLUMNS + 1 if counts % COLUMNS == 1 or counts > 2 * COLUMNS else COLUMNS


def by_count(rows: list[list[Cell]], entry: Entry) -> Iterator[TableBlock]:
    """Tables with variants down and player counts across, titled at each point of the sweep."""
    counts = list(dict.fromkeys(cell.players for row in rows for cell in row))
    for start in range(0, len(counts), counts_per_table(len(counts))):
        across = counts[start : start + counts_per_table(len(counts))]
        lines: list[TableRow] = []
        only_baseline = not any(row[0].versus_baseline for row in rows)
        for row in rows:
            label = row[0].variant
            point = conditions(row[0].sweep)
            if point and only_baseline:
                label = ", ".join(map(bare, row[0].sweep.values()))
            elif point and not row[0].versus_baseline:
                lines.append([point])
            entries = {cell.players: entry(cell) for cell in row}
            lines.append([label, *(entries.get(count, "") for count in across)])
        keys = ", ".join(rows[0][0].sweep)
        corner = keys if keys and only_baseline else "Variant"
        yield TableBlock([corner, *(counted(count, "player") for count in across)], lines)


def _series(result: Result) -> dict[str, list[Cell]]:
    """The cells along the sweep for each player count; or for each variant, at its worst count."""
    if not result.ranking:
        return grouped(result.cells, lambda cell: counted(cell.players, "player"))
    variants = grouped(result.cells, lambda cell: cell.variant)
    order = dict.fromkeys([result.baseline, *(standing.variant for standing in result.ranking)])
    return {
        name: [
            max(cells, key=lambda cell: gap.mean if (gap := cell.figure(result.headline)) else 0)
            for cells in grouped(variants[name], lambda cell: repr(cell.sweep)).values()
        ]
        for name in order
    }


def curve(result: Result, name: str) -> Iterator[Block]:
    """A chart in characters of a figure along a sweep over one setting."""
    ((key, labels),) = swept_values(result).items()
    factor = scale(result.figures[name])
    lines, legend = {}, []
    for letter, (title, cells) in zip(
        ascii_lowercase[:MOST_SERIES], _series(result).items(), strict=False
    ):
        values = {bare(c.sweep[key]): v.mean * factor for c in cells if (v := c.figure(name))}
        if values:
            mark = letter if result.ranking else str(cells[0].players)
            lines[mark] = [values.get(label) for label in labels]
            legend.append(f"{mark} is {title}")
    if lines:
        worst = " Each is at its worst player count." if result.ranking else ""
        yield TextCurve(
            f"By {key}", labels, lines, f"{listed(legend, most=9)}; * is several.{worst}"
        )


def grid(result: Result, entry: Entry, full: bool) -> Iterator[Block]:
    """Tables for a sweep over two settings. The one with more values runs down."""
    longest_first = sorted(swept_values(result).items(), key=lambda item: -len(item[1]))
    (down, downs), (across, values) = longest_first
    series = list(_series(result).items())
    room = len(series) * len(downs) if full else MOST_ROWS
    shown = series[: max(room // len(downs), 2)]  # so that the best variant follows the baseline
    for start in range(0, len(values) if full else min(len(values), 3 * COLUMNS), COLUMNS):
        some = values[start : start + COLUMNS]
        rows: list[TableRow] = []
        for title, cells in shown:
            entries = {(bare(c.sweep[down]), bare(c.sweep[across])): entry(c) for c in cells}
            rows.append([title])
            rows += [[row, *(entries.get((row, c), "") for c in some)] for row in downs[:room]]
        yield TableBlock([down, *(f"{across} = {value}" for value in some)], rows)
    if not full and (len(series) * len(downs) > room or len(values) > 3 * COLUMNS):
        yield Paragraph("This is only part of the grid.")
