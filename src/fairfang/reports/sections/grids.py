"""One figure over many cells: by variant and player count, or along the sweep."""

from collections.abc import Callable, Iterator
from string import ascii_lowercase

from ...results.base import BASELINE
from ...results.run import Cell, Result
from ...text import bare, counted
from ...utils import grouped
from ..document.blocks import Block, Curve, Judged, Paragraph, Row, TableBlock
from ..document.wording import MOST_ROWS, MOST_SERIES, conditions, listed, scale, swept

COLUMNS = 3  # that fit side by side in 80 characters

Entry = Callable[[Cell], str | Judged]


def columns(counts: int) -> int:
    """Four squeeze in, so that no count is left on its own."""
    return COLUMNS + (counts % COLUMNS == 1 or counts > 2 * COLUMNS)


def by_count(rows: list[list[Cell]], entry: Entry) -> Iterator[TableBlock]:
    """Variants down, player counts across, under a title for each point of the sweep."""
    counts = list(dict.fromkeys(cell.players for row in rows for cell in row))
    for start in range(0, len(counts), columns(len(counts))):
        across = counts[start : start + columns(len(counts))]
        lines: list[Row] = []
        only_baseline = all(row[0].variant == BASELINE for row in rows)
        for row in rows:
            label, point = row[0].variant, conditions(row[0].sweep)
            if point and only_baseline:
                label = ", ".join(map(bare, row[0].sweep.values()))
            elif point and label == BASELINE:
                lines.append([point])
            entries = {cell.players: entry(cell) for cell in row}
            lines.append([label, *(entries.get(count, "") for count in across)])
        corner = ", ".join(rows[0][0].sweep) * only_baseline or "Variant"
        yield TableBlock([corner, *(counted(count, "player") for count in across)], lines)


def _series(result: Result) -> dict[str, list[Cell]]:
    """One for each player count; or, to compare variants, each at the count with its worst gap."""
    if not result.ranking:
        return grouped(result.cells, lambda cell: counted(cell.players, "player"))
    variants = grouped(result.cells, lambda cell: cell.variant)
    order = dict.fromkeys([BASELINE, *(standing.variant for standing in result.ranking)])
    return {
        name: [
            max(cells, key=lambda cell: gap.mean if (gap := cell.figure(result.headline)) else 0)
            for cells in grouped(variants[name], lambda cell: repr(cell.sweep)).values()
        ]
        for name in order
    }


def curve(result: Result, name: str) -> Iterator[Block]:
    """For a sweep over one setting."""
    ((key, labels),) = swept(result).items()
    factor, lines, legend = scale(result.figures[name]), {}, []
    for letter, (title, cells) in zip(
        ascii_lowercase[:MOST_SERIES], _series(result).items(), strict=False
    ):
        values = {bare(c.sweep[key]): v.mean * factor for c in cells if (v := c.figure(name))}
        if values:
            mark = letter if result.ranking else str(cells[0].players)
            lines[mark] = [values.get(label) for label in labels]
            legend.append(f"{mark} is {title}")
    if lines:
        worst = " Each is at its worst player count." * bool(result.ranking)
        yield Curve(f"By {key}", labels, lines, f"{listed(legend, most=9)}; * is several.{worst}")


def grid(result: Result, entry: Entry, full: bool) -> Iterator[Block]:
    """For a sweep over two settings: the one with more values runs down."""
    (down, downs), (across, values) = sorted(swept(result).items(), key=lambda each: -len(each[1]))
    series = list(_series(result).items())
    room = len(series) * len(downs) if full else MOST_ROWS
    shown = series[: max(room // len(downs), 2)]  # so that the best variant follows the baseline
    for start in range(0, len(values) if full else min(len(values), 3 * COLUMNS), COLUMNS):
        some, rows = values[start : start + COLUMNS], list[Row]()
        for title, cells in shown:
            entries = {(bare(c.sweep[down]), bare(c.sweep[across])): entry(c) for c in cells}
            rows.append([title])
            rows += [[row, *(entries.get((row, c), "") for c in some)] for row in downs[:room]]
        yield TableBlock([down, *(f"{across} = {value}" for value in some)], rows)
    if not full and (len(series) * len(downs) > room or len(values) > 3 * COLUMNS):
        yield Paragraph("This is part of the grid; add --full for the rest.")
