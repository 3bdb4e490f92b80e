"""The shape of a game: its lead changes, comebacks, choices and waiting."""

from collections.abc import Iterator, Sequence

from ...results.base import Estimate, Figure
from ...results.figures import FROM_PLAYOUTS, SHAPE_FIGURES
from ...results.run import Cell, Result
from ...text import capital, counted
from ..charts.marks import INTERVALS_NOTE, mark
from ..document.blocks import Block, Bullets, Heading, Paragraph, TableBlock, TableRow
from ..document.pictures import ChartMark, Ranges
from ..document.wording import PERCENT, interval, measured, row_name, titled, where
from .assumptions import has_agents, playouts_note
from .grids import counts_per_table

MOST_ROWS = 8  # of cells, without --full
NO_CHANCES = (
    "Where an agent plays, the shape leaves out lead changes, comebacks, when the game is settled "
    "and real choices. They need thousands of playouts from each position: an agent is too slow "
    "for those, and a faster stand-in would describe other play."
)


def shape_figure(cell: Cell, name: str) -> Estimate | None:
    """One of the shape's figures; None if it needs playouts and an agent plays."""
    is_left_out = name in FROM_PLAYOUTS and has_agents(cell.strategy_labels())
    return None if is_left_out else cell.figure(name)


def shape_figures(result: Result, cells: Sequence[Cell]) -> dict[str, Figure]:
    """Those of the shape's figures that mean something in at least one of these cells."""
    figures = {name: figure for name, figure in result.figures.items() if name in SHAPE_FIGURES}
    if not any(cell.figure("shape.sitting_out") for cell in cells):  # nobody is knocked out
        figures = {name: figure for name, figure in figures.items() if not name.endswith("_out")}
    if all(has_agents(cell.strategy_labels()) for cell in cells):
        figures = {name: figure for name, figure in figures.items() if name not in FROM_PLAYOUTS}
    return figures


def sentence(cells: Sequence[Cell]) -> str:
    """A sentence on the shape in the first of the cells with the most players; "" if unmeasured."""
    cell = max(cells, key=lambda c: c.players)
    if cell.shape_games and has_agents(cell.strategy_labels()):
        return NO_CHANCES
    wordings = {
        "lead_changes": (1, "the lead changes {} times a game"),
        "comebacks": (PERCENT, "{} of winners come from behind"),
        "settled": (PERCENT, "the result is settled after {} of the turns"),
        "real_choices": (PERCENT, "{} of turns offer a real choice"),
    }
    phrases = [
        words.format(interval(cell.shape[name], scale, unit="%" if scale == PERCENT else ""))
        for name, (scale, words) in wordings.items()
        if name in cell.shape
    ]
    return f"The shape with {where(cell)}: {'; '.join(phrases)}." if phrases else ""


def section(result: Result, rows: Sequence[Sequence[Cell]], full: bool) -> Iterator[Block]:
    """The section on the shape, if it was measured: pictures, tables, definitions and method."""
    measured_cells = [cell for cell in result.cells if cell.shape_games]
    if not measured_cells:
        return
    figures = shape_figures(result, measured_cells)
    under_agents = [has_agents(cell.strategy_labels()) for cell in measured_cells]
    shown = rows if full else rows[:MOST_ROWS]
    yield Heading("The shape of the game")
    for row in shown:
        marks: list[ChartMark | str] = []
        for name, figure in figures.items():
            values = [
                (c.players, v) for c in row if figure.is_rate and (v := shape_figure(c, name))
            ]
            if len(row) == 1:
                marks += [mark(capital(figure.label), value) for _, value in values]
            elif values:
                marks += [
                    capital(figure.label),
                    *(mark(counted(n, "player"), v) for n, v in values),
                ]
        if marks:
            title = "The shape, %" + (f": {row_name(row[0])}" if len(rows) > 1 else "")
            yield Ranges(
                title, INTERVALS_NOTE, "%", marks, origin=0, has_bars=True, reach=[PERCENT]
            )
    counts = list(dict.fromkeys(cell.players for cell in result.cells))
    for start in range(0, len(counts), counts_per_table(len(counts))):
        across = counts[start : start + counts_per_table(len(counts))]
        lines: list[TableRow] = []
        for row in shown:
            if len(rows) > 1:
                lines.append([row_name(row[0])])
            for name, figure in figures.items():
                entries = {cell.players: measured(shape_figure(cell, name), figure) for cell in row}
                lines.append([titled(figure), *(entries.get(count, "") for count in across)])
        yield TableBlock(["Figure", *(counted(count, "player") for count in across)], lines)
    if len(shown) < len(rows):
        yield Paragraph(f"This shows {len(shown)} of {len(rows):,} rows.")
    yield Bullets([f"{capital(figure.label)}: {figure.definition}." for figure in figures.values()])
    method = [
        f"From {counted(min(cell.shape_games for cell in measured_cells), 'game')} for each figure."
    ]
    if not all(under_agents):
        method.append(
            f"A chance is the share of up to {result.shape_playouts:,} playouts from that point, "
            f"and each interval allows for their noise. {playouts_note(result)}"
        )
    if any(under_agents):
        method.append(NO_CHANCES)
    yield Paragraph(" ".join(method))
