"""How factions fare: over all seats, in each seat, and against each other."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ...results.base import Estimate
from ...results.run import Cell, Factions
from ...text import counted
from ..charts.cells import MOST_IN_MATRIX, matchups
from ..document.blocks import Block, Paragraph, TableBlock, TableRow
from ..document.wording import count_of, listed, percent

COLUMNS = 5  # that fit side by side in 80 characters


def leaders(cells: list[Cell]) -> str:
    """Sentences on the clearly strongest and weakest factions, in the cases that are unfair."""
    unfair = [
        cell.factions for cell in cells if cell.factions and cell.factions.verdict == "unfair"
    ]
    ends = {
        "strongest": Counter(case.strongest for case in unfair if case.strongest),
        "weakest": Counter(case.weakest for case in unfair if case.weakest),
    }

    def how_often(count: int) -> str:
        return f" in {count_of(count, len(unfair), 'unfair case')}" if count < len(unfair) else ""

    return " ".join(
        f"Clearly the {end}: {listed(name + how_often(n) for name, n in names.most_common())}."
        for end, names in ends.items()
        if names
    )


def _ranked(factions: Factions) -> list[tuple[str, Estimate]]:
    rates = [(name, rate) for name, faction in factions.each.items() if (rate := faction.win_rate)]
    return sorted(rates, key=lambda pair: -pair[1].mean)


def tables(cell: Cell, full: bool) -> Iterator[Block]:
    """A cell's factions, strongest first: their win rates by seat, and their matchups."""
    if not (factions := cell.factions):
        return
    order = [name for name, _ in _ranked(factions)]
    played = "Every one of the" if factions.every_line_up else "A balanced sample of the"
    yield Paragraph(
        f"Factions with {counted(cell.players, 'player')}, strongest first. {played} "
        f"{factions.line_ups:,} line-ups was played, counting each seat order. So seat order is "
        "no part of a faction's win rate, and faction strength is no part of a seat's."
    )
    seats = ["Any seat", *(f"Seat {seat + 1}" for seat in range(cell.players))]
    by_seat = {name: [factions.each[name].win_rate, *factions.each[name].by_seat] for name in order}
    yield from rate_tables(
        "Share of the wins, %" if cell.whole_win_rate else "Win rate, %",
        seats[: 1 if cell.players == 1 else None],
        by_seat,
    )
    if len(order) > MOST_IN_MATRIX and not full:
        yield Paragraph("There are too many factions to show their matchups here.")
    elif cell.players > 1:
        against = {name: [factions.each[name].against[other] for other in order] for name in order}
        word = "with" if cell.table_win_rate else "v"
        yield from matchups(cell, order)
        yield from rate_tables("Matchups, % won", [f"{word} {name}" for name in order], against)


def rate_tables(
    corner: str, columns: Sequence[str], rows: Mapping[str, Sequence[Estimate | None]]
) -> Iterator[TableBlock]:
    """A matrix of rates in percent, as several tables if it is too wide for one."""
    for start in range(0, len(columns), COLUMNS):
        part = slice(start, min(start + COLUMNS, len(columns)))
        lines: list[TableRow] = [
            [name, *(percent(value) if value else "" for value in values[part])]
            for name, values in rows.items()
        ]
        yield TableBlock([corner, *columns[part]], lines)
