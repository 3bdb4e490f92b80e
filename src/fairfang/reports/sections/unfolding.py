"""How a game unfolds: each number's spread at the end, and its course for winners and the rest."""

from collections.abc import Iterator

from ...results.base import Estimate, Figure
from ...results.run import Cell, Result, Unfolding
from ...text import capital, counted
from ..charts.marks import UPRIGHT_INTERVALS_NOTE, mark
from ..document.blocks import Block, Evidence, Heading, Paragraph, TableBlock, TableRow
from ..document.pictures import Bars, Lines
from ..document.wording import first_of, interval, where

MOST_CELLS = 4  # unless the report is in full
BRIEF_ROUNDS = 5  # that a screen has room for
PLAIN = Figure(label="", is_rate=False)


def section(result: Result, full: bool) -> Iterator[Block]:
    """A section for each of the first cells in which games were followed."""
    cells = [cell for cell in result.cells if cell.unfolding]
    shown = cells if full else cells[:MOST_CELLS]
    for cell in shown:
        yield Heading(
            f"How it unfolds: {f'{cell.variant}, ' if result.ranking else ''}{where(cell)}"
        )
        yield _percentiles(cell)
        for own in cell.unfolding.values():
            label, median = capital(own.label), own.percentiles["50"].mean
            caption = f"The dashed line is the median, {median:,.0f}."
            yield Bars(f"{label}, at the end", caption, label, own.histogram, median)
            series = {
                who: [
                    mark(str(n), value, PLAIN) for n, value in zip(own.rounds, course, strict=False)
                ]
                for who, course in _courses(own).items()
            }
            caption = UPRIGHT_INTERVALS_NOTE
            yield Lines(f"{label}, by round", caption, "Round", label, series)
            yield _by_round(own, 1)
    if shown:
        yield Paragraph(
            "A round is as many turns as there are players, and a game that is over keeps its last "
            "values. One player is followed in each game of a sample."
            + first_of(len(shown), len(cells))
        )


def evidence(cell: Cell) -> Iterator[Evidence]:
    """For a summary: the course of a cell's first number, at a few rounds."""
    for own in list(cell.unfolding.values())[:1]:
        low, high = (f"{own.percentiles[percent].mean:,.0f}" for percent in ("5", "95"))
        title = (
            f"{capital(own.label)} by round, with {where(cell)}; it mostly ends at {low} to {high}"
        )
        yield Evidence("unfolding", title, _by_round(own, -(-len(own.rounds) // BRIEF_ROUNDS)))


def _courses(own: Unfolding) -> dict[str, list[Estimate]]:
    return {
        who: course
        for who, course in (("winners", own.winners), ("the rest", own.others))
        if course
    }


def _by_round(own: Unfolding, step: int) -> TableBlock:
    courses, names = (
        _courses(own),
        [*(f"after round {n}" if n else "at the start" for n in own.rounds), "at the end"],
    )
    places = [*range(0, len(own.rounds), step), -1]
    rows: list[TableRow] = [[names[n], *(interval(c[n]) for c in courses.values())] for n in places]
    return TableBlock([capital(own.label), *map(capital, courses)], rows)


def _percentiles(cell: Cell) -> TableBlock:
    first = next(iter(cell.unfolding.values()))
    rows: list[TableRow] = [
        [capital(own.label), *(f"{value.mean:,.0f}" for value in own.percentiles.values())]
        for own in cell.unfolding.values()
    ]
    header = ["Percentile at the end", *first.percentiles]
    return TableBlock(header, rows, f"From {counted(first.games, 'game')}.")
