"""Pictures of tournaments, ladders and sets of guesses."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from ...results.base import Estimate
from ...results.figures import SEAT_GAP
from ...results.sensitivity import FigureRange
from ...results.skill import Climb, Contest, Ladder
from ..document.pictures import ChartMark, Matrix, Picture, Ranges
from ..document.wording import PERCENT, briefly_where, measured, scale, titled
from .marks import MOST_MARKS, WHISKERS, first_of, mark, scaled

MOST_MOVERS = 10


def contest(own: Contest, case: str) -> Iterator[Picture]:
    par = PERCENT * fmean(rate.mean for rate in own.seat_win_rate) if own.has_rivals else None
    yield Ranges(
        f"Win rate of each strategy, %: {case}",
        "Over all seats and opponents; the upright line is par. " * own.has_rivals + WHISKERS,
        "Games won, %",
        [mark(each.strategy, each.win_rate) for each in own.standings],
        origin=par or 0,
        has_bars=True,
    )
    if own.has_rivals:
        order = [each.strategy for each in own.standings]
        marks = {
            (d.strategy, d.against): mark(d.against, d.win_rate, verdict="better" * d.beats)
            for d in own.duels
        }
        yield Matrix(
            f"Head to head, % won: {case}",
            f"One player of the row's strategy, at a table of the column's. Par is {par:.3g}.",
            order,
            [(name, [marks.get((name, other)) for other in order]) for name in order],
            centre=par,
        )


def climb(ladder: Ladder, own: Climb, names: Sequence[str], case: str) -> Iterator[Picture]:
    rungs = list(zip(names, own.rungs, strict=True))[::-1]
    yield Ranges(
        f"The skill ladder: {case}",
        "One such player among random ones. " * own.has_rivals + WHISKERS,
        "Games won, %",
        [mark(name, rung.versus_random) for name, rung in rungs],
        origin=0,
        has_bars=True,
    )
    steps = [mark(n, v, verdict=r.verdict_on_below) for n, r in rungs if (v := r.versus_below)]
    if steps and own.has_rivals:
        yield Ranges(
            f"Each rung against the one below: {case}",
            f"One such player at a table of the rung below. The upright line is an even share, "
            f"before any draws. {WHISKERS}",
            "Games won, %",
            steps,
            origin=PERCENT / own.players,
        )
    figure = ladder.figures.get(SEAT_GAP)
    if figure and all(rung.table.seat_gap for rung in own.rungs):
        yield Ranges(
            f"{titled(figure)}, as play gets better: {case}",
            f"The shaded part is fair. {WHISKERS}",
            titled(figure),
            [mark(n, gap, figure, r.table.verdict) for n, r in rungs if (gap := r.table.seat_gap)],
            allowed=(0, ladder.tolerance * PERCENT),
        )


def ranges(cells: Sequence[FigureRange]) -> Iterator[Picture]:
    """Of one figure."""
    figure = cells[0].shown_as

    def span(each: FigureRange) -> ChartMark:
        ends = Estimate(each.lowest.mean, each.lowest.low, each.highest.high)
        text = f"{measured(each.lowest, figure)} to {measured(each.highest, figure)}"
        dots = [value.mean * scale(figure) for value in each.by_set if value]
        return ChartMark(briefly_where(each), scaled(ends, scale(figure)), text, dots=dots)

    yield Ranges(
        f"{titled(figure)}, over the sets of guesses",
        "Under the baseline rules. Each dot is a set, and the line takes in the intervals of the "
        f"lowest and the highest.{first_of(MOST_MARKS, len(cells))}",
        titled(figure),
        list(map(span, cells[:MOST_MARKS])),
    )
    widest = max(cells, key=lambda each: each.highest.mean - each.lowest.mean)
    if movers := list(widest.moved_by.items()):
        yield Ranges(
            f"{titled(figure)}: what moves it",
            f"With {briefly_where(widest)}, where it ranges most. {WHISKERS}"
            + first_of(MOST_MOVERS, len(movers)),
            "Average move when one guess alone changes",
            [mark(guess, move, figure) for guess, move in movers[:MOST_MOVERS]],
            origin=0,
            has_bars=True,
        )
