"""Pictures of a few cells: who wins, how long games run, and maps of the board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from statistics import fmean

from ...results.figures import FACTION_GAP, SEAT_GAP
from ...results.run import Cell, Result
from ...text import counted
from ..document.pictures import Bars, ChartMark, Map, Matrix, Picture, Ranges
from ..document.wording import PERCENT, interval, listed, percent, rival_title, row_name
from .marks import WHISKERS, first_of, mark, scaled

MOST_ROWS, MOST_IN_MATRIX = 8, 12
BUSIEST = 3  # squares, that a map's caption names


class WinRates:
    """A picture for each row of cells, all on one scale."""

    def __init__(self, result: Result, rows: Sequence[Sequence[Cell]]) -> None:
        """`rows` are all that will be drawn."""
        self.result = result
        self.reach = dict.fromkeys([FACTION_GAP, SEAT_GAP], result.tolerance * PERCENT)
        for gap, cell in product(self.reach, chain(*rows)):
            values = [own.value for own in _shares(cell, gap) if isinstance(own, ChartMark)]
            self.reach[gap] = max([self.reach[gap], *(max(-v.low, v.high) for v in values)])

    def pictures(self, every: Sequence[Sequence[Cell]]) -> Iterator[Picture]:
        rows = every[:MOST_ROWS]
        whiskers = WHISKERS + first_of(len(rows), len(every))
        names = [f": {row_name(r[0])}" * bool(self.result.ranking or r[0].sweep) for r in rows]
        for gap, (name, row) in product(self.reach, zip(names, rows, strict=True)):
            if lines := [line for cell in row for line in _shares(cell, gap)]:
                kind = next(own.kind for cell in row if (own := cell.rivalry(gap)))
                yield Ranges(
                    f"Win rate by {kind}, %{name}",
                    f"The fair share is an even split of the wins. {whiskers}",
                    "Points under or over the fair share",
                    lines,
                    origin=0,
                    has_bars=True,
                    reach=[-self.reach[gap], self.reach[gap]],
                )
        for name, row in zip(names, rows, strict=True):
            if alone := [
                mark(counted(c.players, "player"), v) for c in row if (v := c.table_win_rate)
            ]:
                title = f"The table's win rate, %{name}"
                yield Ranges(title, whiskers, "Games won, %", alone, 0, True, reach=[PERCENT])


def _shares(cell: Cell, gap: str) -> Iterator[ChartMark | str]:
    if (rivalry := cell.rivalry(gap)) and rivalry.rates:
        fair = fmean(rate.mean for rate in rivalry.rates.values())
        yield f"{counted(cell.players, 'player')}: the fair share is {fair * PERCENT:.3g}%"
        for name, rate in rivalry.rates.items():
            yield ChartMark(rival_title(rivalry, name), scaled(rate, less=fair), percent(rate))


def matchups(cell: Cell, order: Sequence[str]) -> Iterator[Picture]:
    if cell.factions and cell.players > 1 and len(order) <= MOST_IN_MATRIX:
        against = {name: cell.factions.each[name].against for name in order}
        yield Matrix(
            f"Matchups with {counted(cell.players, 'player')}, % won",
            "The win rate of the row's faction when the column's is at the table.",
            order,
            [(n, [mark(o, v) if (v := against[n][o]) else None for o in order]) for n in order],
            centre=fmean(rate.mean for rate in cell.rivalries()[FACTION_GAP].rates.values())
            * PERCENT,
            has_table=True,
        )


def lengths(cells: Sequence[Cell]) -> Iterator[Picture]:
    every = [cell.lengths.histogram for cell in cells]
    reach = [
        end for bars in every for end in (bars.first, bars.first + len(bars.games) * bars.width)
    ]
    for cell, bars in zip(cells, every, strict=True):
        median = cell.lengths.percentiles["50"].mean
        yield Bars(
            f"Length with {counted(cell.players, 'player')}",
            f"The dashed line is the median, {median:,.0f}."
            + f" Not shown: {counted(bars.longer, 'longer game')}." * bool(bars.longer)
            + " Unfinished games count as far as they got." * cell.lengths.lower_bounds,
            bars,
            median,
            reach,
        )


def maps(result: Result) -> Iterator[Picture]:
    cells = {cell.number: cell for cell in result.cells}
    for own in result.maps:
        cell = cells[own.cell]
        played = listed(dict.fromkeys(cell.strategy_labels()))
        is_guess = any(cell.settings[key] == own.board.title for key in cell.guesses)
        for title, counts in own.counts.items():
            marks = [
                ChartMark(n, v, interval(v)) for n, v in zip(own.board.names, counts, strict=True)
            ]
            top = sorted(marks, key=lambda each: -each.value.mean)[:BUSIEST]
            most = "; ".join(f"{each.label}, {each.text}" for each in top if each.value.mean)
            yield Map(
                f"{title}: {own.board.title}" + ", a guessed board" * is_guess,
                f"Times a game, over {counted(own.games, 'game')} of {cell.variant} with "
                f"{counted(cell.players, 'player')}, played by {played}."
                + f" The most: {most}."
                * bool(most),
                replace(own.board, links={}),
                marks,
            )
