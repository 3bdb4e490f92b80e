"""How often each card or action is taken, and how its takers fare."""

from collections.abc import Iterator

from ...results.run import Result, Use
from ...text import capital
from ..document.blocks import Block, Heading, Paragraph, TableBlock, TableRow
from ..document.wording import MOST_ROWS, interval, percent, where


def tables(result: Result, full: bool) -> Iterator[Block]:
    """The tables of usage for the first cell, or if `full` for every one, and how to read them."""
    cells = result.cells
    if not cells[0].usage:
        return
    for cell in cells if full else cells[:1]:
        yield Heading(f"Usage: {cell.variant}, {where(cell)}")
        for title, uses in cell.usage.items():
            has_gains = any(use.gain for use in uses.values())
            header = [capital(title), "Times a player", "Players, %", "Takers win, %"]
            rows = [_row(name, use, has_gains) for name, use in uses.items()]
            if has_gains:
                header.append(", ".join(filter(None, ["Gain", result.gain_units.get(title)])))
            yield TableBlock(header, rows if full else rows[:MOST_ROWS])
            if len(rows) > MOST_ROWS and not full:
                yield Paragraph(f"This shows {MOST_ROWS} of {len(rows):,} rows; --full shows all.")
    yield Paragraph(
        "Usage shows association, not cause: a player may take something because it is already "
        "winning. To learn what a thing does, change it in a variant. A taker counts once for each "
        "time." + (" --full gives every cell's usage." if len(cells) > 1 and not full else "")
    )


def _row(name: str, use: Use, has_gains: bool) -> TableRow:
    if not use.win_rate:
        return [name, "never", "", "", ""] if has_gains else [name, "never", "", ""]
    gain = [interval(use.gain)] if use.gain else []
    return [name, interval(use.times), percent(use.takers), percent(use.win_rate), *gain]
