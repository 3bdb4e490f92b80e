"""The shape of a game: its lead changes, comebacks, choices and waiting."""

from collections.abc import Iterator, Sequence

from ...results.figures import SHAPE_FIGURES
from ...results.run import Cell, Result
from ...text import capital, counted
from ..charts.marks import WHISKERS, mark
from ..document.blocks import Block, Bullets, Heading, Paragraph, Row, TableBlock
from ..document.pictures import ChartMark, Ranges
from ..document.wording import PERCENT, interval, measured, row_name, titled, where
from .assumptions import has_agents, playouts
from .grids import columns

MOST_ROWS = 8


def sentence(cells: Sequence[Cell]) -> str:
    """Of the baseline's first cell with the most players."""
    cell = max(cells, key=lambda each: each.players)
    ways = {
        "lead_changes": (1, "the lead changes {} times a game"),
        "comebacks": (PERCENT, "{} of winners come from behind"),
        "settled": (PERCENT, "the result is settled after {} of the turns"),
        "real_choices": (PERCENT, "{} of turns offer a real choice"),
    }
    said = [
        words.format(interval(cell.shape[name], scale, unit="%" * (scale > 1)))
        for name, (scale, words) in ways.items()
        if name in cell.shape
    ]
    caveat = " Those chances are of weaker play: an agent's rollouts." * has_agents(
        cell.strategy_labels()
    )
    return f"The shape with {where(cell)}: {'; '.join(said)}.{caveat}" * bool(said)


def section(result: Result, rows: Sequence[Sequence[Cell]], full: bool) -> Iterator[Block]:
    sampled = [cell for cell in result.cells if cell.shape_games]
    if not sampled:
        return
    figures = {name: own for name, own in result.figures.items() if name in SHAPE_FIGURES}
    if not any(cell.figure("shape.sitting_out") for cell in sampled):  # nobody is knocked out
        figures = {name: own for name, own in figures.items() if not name.endswith("_out")}
    shown = rows if full else rows[:MOST_ROWS]
    yield Heading("The shape of the game")
    for row in shown:
        marks: list[ChartMark | str] = []
        for name, figure in figures.items():
            values = [(c.players, v) for c in row if figure.is_rate and (v := c.figure(name))]
            if len(row) == 1:
                marks += [mark(capital(figure.label), value) for _, value in values]
            elif values:
                marks += [
                    capital(figure.label),
                    *(mark(counted(n, "player"), v) for n, v in values),
                ]
        if marks:
            title = "The shape, %" + f": {row_name(row[0])}" * (len(rows) > 1)
            yield Ranges(title, WHISKERS, "%", marks, origin=0, has_bars=True, reach=[PERCENT])
    counts = list(dict.fromkeys(cell.players for cell in result.cells))
    for start in range(0, len(counts), columns(len(counts))):
        across, lines = counts[start : start + columns(len(counts))], list[Row]()
        for row in shown:
            lines += [[row_name(row[0])]] * (len(rows) > 1)
            for name, figure in figures.items():
                entries = {cell.players: measured(cell.figure(name), figure) for cell in row}
                lines.append([titled(figure), *(entries.get(count, "") for count in across)])
        yield TableBlock(["Figure", *(counted(count, "player") for count in across)], lines)
    if len(shown) < len(rows):
        yield Paragraph(f"This shows {len(shown)} of {len(rows):,} rows; --full shows all.")
    yield Bullets([f"{capital(own.label)}: {own.definition}." for own in figures.values()])
    labels = (label for cell in sampled for label in cell.strategy_labels())
    yield Paragraph(
        f"From {counted(min(cell.shape_games for cell in sampled), 'game')} a cell. A chance is "
        f"the share of up to {result.shape_playouts:,} playouts from that point, and each interval "
        f"allows for their noise. {playouts(result, labels)}"
    )
