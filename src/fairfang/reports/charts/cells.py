"""Pictures of a few cells: who wins, how long games run, and maps of the board."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from statistics import fmean

from ...results.figures import FACTION_GAP, SEAT_GAP
from ...results.run import Cell, Histogram, Result
from ...text import counted
from ..document.pictures import Bars, ChartMark, Map, Matrix, Picture, Ranges
from ..document.wording import (
    PERCENT,
    first_of,
    interval,
    listed,
    percent,
    rival_title,
    row_name,
    situation,
)
from .marks import INTERVALS_NOTE, mark, scaled

MOST_ROWS = 8  # of cells, that get a picture of their win rates
MOST_IN_MATRIX = 12  # factions, in a picture of matchups
MOST_LEADING = 12  # rivals, in the picture that leads a page
SQUARES_NAMED = 3  # the busiest ones, in a map's caption


class WinRates:
    """Makes the pictures of win rates for rows of cells, all on one scale.

    A row is the cells that differ only in their number of players.
    """

    def __init__(self, result: Result, rows: Sequence[Sequence[Cell]]) -> None:
        """Fit the scale of each gap to `rows`, which are all that will be drawn."""
        self.result = result
        self.reach = dict.fromkeys([FACTION_GAP, SEAT_GAP], result.tolerance * PERCENT)
        for gap, cell in product(self.reach, chain(*rows)):
            lines = _against_fair_share(cell, gap)
            values = [line.value for line in lines if isinstance(line, ChartMark)]
            self.reach[gap] = max([self.reach[gap], *(max(-v.low, v.high) for v in values)])

    def pictures(self, rows: Sequence[Sequence[Cell]]) -> Iterator[Picture]:
        """For each of the first rows: the win rates of its factions, seats or sides, or table."""
        shown = rows[:MOST_ROWS]
        note = INTERVALS_NOTE + first_of(len(shown), len(rows))
        names = [f": {row_name(r[0])}" if self.result.ranking or r[0].sweep else "" for r in shown]
        for gap, (name, row) in product(self.reach, zip(names, shown, strict=True)):
            if lines := [line for cell in row for line in _against_fair_share(cell, gap)]:
                kind = next(rivalry.kind for cell in row if (rivalry := cell.rivalry(gap)))
                yield Ranges(
                    f"Win rate by {kind}, %{name}",
                    f"The fair share is an even split of the wins. {note}",
                    "Points under or over the fair share",
                    lines,
                    origin=0,
                    has_bars=True,
                    reach=[-self.reach[gap], self.reach[gap]],
                )
        for name, row in zip(names, shown, strict=True):
            marks = [mark(counted(c.players, "player"), v) for c in row if (v := c.table_win_rate)]
            if marks:
                title = f"The table's win rate, %{name}"
                yield Ranges(
                    title, note, "Games won, %", marks, origin=0, has_bars=True, reach=[PERCENT]
                )


def _against_fair_share(cell: Cell, gap: str) -> Iterator[ChartMark | str]:
    """A title that gives the fair share, and a mark for how far each rival is from it."""
    if (rivalry := cell.rivalry(gap)) and rivalry.rates:
        fair = fmean(rate.mean for rate in rivalry.rates.values())
        yield f"{counted(cell.players, 'player')}: the fair share is {fair * PERCENT:.3g}%"
        for name, rate in rivalry.rates.items():
            yield ChartMark(rival_title(rivalry, name), scaled(rate, less=fair), percent(rate))


def matchups(cell: Cell, order: Sequence[str]) -> Iterator[Picture]:
    """A matrix of each faction's win rate with each other at the table, unless it is too large."""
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


def shares_of_wins(cell: Cell, gap: str) -> Iterator[Picture]:
    """How often each of the rivals that a gap is between wins in one cell, if it has that gap."""
    if (rivalry := cell.rivalry(gap)) and rivalry.rates:
        marks = [mark(rival_title(rivalry, name), rate) for name, rate in rivalry.rates.items()]
        if rivalry.kind == "faction":
            marks.sort(key=lambda each: -each.value.mean)
        yield Ranges(
            f"Games won with {situation(cell)}",
            f"The upright line is an even share. {INTERVALS_NOTE}"
            + first_of(MOST_LEADING, len(marks)),
            "Games won, %",
            marks[:MOST_LEADING],
            origin=0,
            has_bars=True,
            line=fmean(each.value.mean for each in marks),
        )


def lengths(cells: Sequence[Cell]) -> Iterator[Picture]:
    """A histogram of each cell's game lengths, all on one scale."""
    reach = _reach(cell.lengths.histogram for cell in cells)
    for cell in cells:
        histogram, median = cell.lengths.histogram, cell.lengths.percentiles["50"].mean
        caption = _about_bars(histogram, median, "longer game")
        if cell.lengths.lower_bounds:
            caption += " Unfinished games count as far as they got."
        title = f"Length with {counted(cell.players, 'player')}"
        yield Bars(title, caption, "Turns", histogram, median, reach)


def scores(cells: Sequence[Cell]) -> Iterator[Picture]:
    """A histogram of each cell's scores, all on one scale."""
    found = [(cell, histogram) for cell in cells if (histogram := cell.score_histogram)]
    reach = _reach(histogram for _, histogram in found)
    for cell, histogram in found:
        axis, median = "Top score" if cell.seat_gap else "Score", cell.score_percentiles["50"].mean
        caption = _about_bars(histogram, median, "higher score")
        title = f"{axis} with {counted(cell.players, 'player')}"
        yield Bars(title, caption, axis, histogram, median, reach)


def _reach(histograms: Iterable[Histogram]) -> list[int]:
    return [end for h in histograms for end in (h.first, h.first + len(h.games) * h.width)]


def _about_bars(histogram: Histogram, median: float, beyond: str) -> str:
    """A histogram's caption. `beyond` is what to call a game that lies past its last bar."""
    unseen = f" Not shown: {counted(histogram.longer, beyond)}." if histogram.longer else ""
    return f"The dashed line is the median, {median:,.0f}.{unseen}"


def maps(result: Result) -> Iterator[Picture]:
    """Each board, once for each thing that was counted on its squares."""
    cells = {cell.number: cell for cell in result.cells}
    for mapped in result.maps:
        cell, board = cells[mapped.cell], mapped.board
        strategies = listed(dict.fromkeys(map(result.names.strategy, cell.strategy_labels())))
        is_guess = any(cell.settings[key] == board.title for key in cell.guesses)
        for title, counts in mapped.counts.items():
            marks = [ChartMark(n, v, interval(v)) for n, v in zip(board.names, counts, strict=True)]
            busiest = sorted(marks, key=lambda square: -square.value.mean)[:SQUARES_NAMED]
            most = "; ".join(f"{m.label}, {m.text}" for m in busiest if m.value.mean)
            yield Map(
                f"{title}: {board.title}" + (", a guessed board" if is_guess else ""),
                f"Times a game, over {counted(mapped.games, 'game')} of {cell.variant} with "
                f"{counted(cell.players, 'player')}, played by {strategies}."
                + (f" The most: {most}." if most else ""),
                replace(board, links={}),
                marks,
            )
