"""How often each card or action is taken, and how its takers fare."""

from collections.abc import Iterator

from ...results.run import Cell, Result, Use
from ...text import capital, counted
from ..document.blocks import Block, Heading, Paragraph, TableBlock, TableRow
from ..document.wording import MOST_ROWS, first_of, interval, listed, percent, where

FEW_UNTAKEN = 3


def tables(result: Result, full: bool) -> Iterator[Block]:
    """The tables of usage for the first cell, or if `full` for every one, and how to read them."""
    cells = result.cells
    if not cells[0].usage:
        return
    for cell in cells if full else cells[:1]:
        variant = f"{cell.variant}, " if result.ranking else ""
        yield Heading(f"Usage: {variant}{where(cell)}")
        labels = [result.names.strategy(label) for label in cell.strategy_labels()]
        apart = [each for each in result.seat_usage if each.cell == cell.number]
        for each in apart:
            games = counted(each.games, "game")
            yield Paragraph(f"By {labels[each.seat - 1]}, in seat {each.seat}, over {games}:")
            yield from _tables(result, cell, each.usage, full)
        if len(set(labels)) > 1 and not apart:
            yield Paragraph(f"By {listed(dict.fromkeys(labels))}, all together:")
        if not apart:
            yield from _tables(result, cell, cell.usage, full)
    yield Paragraph(
        "Usage shows association, not cause: a player may take something because it is already "
        "winning. To learn what a thing does, change it in a variant. A taker counts once for each "
        "time."
    )


def _tables(
    result: Result, cell: Cell, usage: dict[str, dict[str, Use]], full: bool
) -> Iterator[Block]:
    for title, uses in usage.items():
        has_gains = any(use.gain for use in uses.values())
        header = [capital(title), "Times a player", "Players, %", f"{takers_title(cell)}, %"]
        rows = [_row(name, use, has_gains) for name, use in worth_listing(uses).items()]
        if has_gains:
            header.append(", ".join(filter(None, ["Gain", result.gain_units.get(title)])))
        shown = rows if full else rows[:MOST_ROWS]
        left_out = f" The other {len(uses) - len(rows):,} were never taken."
        note = first_of(len(shown), len(rows)) + (left_out if len(rows) < len(uses) else "")
        yield (
            TableBlock(header, shown, note.strip())
            if rows
            else Paragraph(f"{capital(title)}: nothing was ever taken.")
        )


def worth_listing(uses: dict[str, Use]) -> dict[str, Use]:
    """A table of usage; without what is never taken, if that is most of a long one."""
    taken = {name: use for name, use in uses.items() if use.win_rate}
    return taken if len(uses) - len(taken) > max(len(taken), FEW_UNTAKEN) else uses


def takers_title(cell: Cell) -> str:
    """The heading for how a thing's takers fare, which says so if each win is usually split."""
    return "Takers' share of the wins" if cell.whole_win_rate else "Takers win"


def _row(name: str, use: Use, has_gains: bool) -> TableRow:
    if not use.win_rate:
        return [name, "never", "", "", ""] if has_gains else [name, "never", "", ""]
    gain = [interval(use.gain)] if use.gain else []
    return [name, interval(use.times), percent(use.takers), percent(use.win_rate), *gain]
