"""Pictures of tournaments, ladders and sets of guesses."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from ...results.base import Estimate, Figure
from ...results.figures import SEAT_GAP
from ...results.sensitivity import FigureRange
from ...results.skill import Climb, Contest, Ladder
from ..document.pictures import ChartMark, Matrix, Picture, Ranges
from ..document.wording import PERCENT, briefly_where, measured, scale, titled
from .marks import INTERVALS_NOTE, MOST_MARKS, first_of, mark, scaled

MOST_MOVERS = 10  # guesses, in the picture of what moves a figure
SCORE_FIGURE = Figure(label="score", is_rate=False)


def contest_pictures(contest: Contest, case: str) -> Iterator[Picture]:
    """For one case of a tournament: each strategy's win rate, and a matrix of the duels."""
    par = (
        PERCENT * fmean(rate.mean for rate in contest.seat_win_rate) if contest.has_rivals else None
    )
    yield Ranges(
        f"Win rate of each strategy, %: {case}",
        ("Over all seats and opponents; the upright line is par. " if contest.has_rivals else "")
        + INTERVALS_NOTE,
        "Games won, %",
        [mark(entrant.strategy, entrant.win_rate) for entrant in contest.standings],
        origin=par or 0,
        has_bars=True,
    )
    if any(duel.by_score for duel in contest.duels):
        scores = [mark(e.strategy, e.score, SCORE_FIGURE) for e in contest.standings if e.score]
        yield Ranges(f"Score of each strategy: {case}", INTERVALS_NOTE, "Mean score", scores)
    if contest.has_rivals:
        order = [entrant.strategy for entrant in contest.standings]
        marks = {
            (d.strategy, d.against): mark(
                d.against, d.win_rate, verdict="better" if d.beats else ""
            )
            for d in contest.duels
        }
        yield Matrix(
            f"Head to head, % won: {case}",
            f"One player of the row's strategy, at a table of the column's. Par is {par:.3g}.",
            order,
            [(name, [marks.get((name, other)) for other in order]) for name in order],
            centre=par,
        )


def climb_pictures(
    ladder: Ladder, climb: Climb, names: Sequence[str], case: str
) -> Iterator[Picture]:
    """For one case of a ladder: each rung against random and the rung below, and its seat gap.

    `names` are those of the rungs, from the bottom.
    """
    rungs = list(zip(names, climb.rungs, strict=True))[::-1]
    yield Ranges(
        f"The skill ladder: {case}",
        ("One such player among random ones. " if climb.has_rivals else "") + INTERVALS_NOTE,
        "Games won, %",
        [mark(name, rung.versus_random) for name, rung in rungs],
        origin=0,
        has_bars=True,
    )
    steps = [mark(n, v, verdict=r.verdict_on_below) for n, r in rungs if (v := r.versus_below)]
    if steps and climb.has_rivals:
        yield Ranges(
            f"Each rung against the one below: {case}",
            f"One such player at a table of the rung below. The upright line is an even share, "
            f"before any draws. {INTERVALS_NOTE}",
            "Games won, %",
            steps,
            origin=PERCENT / climb.players,
        )
    figure = ladder.figures.get(SEAT_GAP)
    if figure and all(rung.table.seat_gap for rung in climb.rungs):
        yield Ranges(
            f"{titled(figure)}, as play gets better: {case}",
            f"The shaded part is fair. {INTERVALS_NOTE}",
            titled(figure),
            [mark(n, gap, figure, r.table.verdict) for n, r in rungs if (gap := r.table.seat_gap)],
            allowed=(0, ladder.tolerance * PERCENT),
        )


def range_pictures(cells: Sequence[FigureRange]) -> Iterator[Picture]:
    """One figure's range in each cell over the sets of guesses, and the guesses that move it."""
    figure = cells[0].shown_as

    def span(cell: FigureRange) -> ChartMark:
        ends = Estimate(cell.lowest.mean, cell.lowest.low, cell.highest.high)
        text = f"{measured(cell.lowest, figure)} to {measured(cell.highest, figure)}"
        dots = [value.mean * scale(figure) for value in cell.by_set if value]
        return ChartMark(briefly_where(cell), scaled(ends, scale(figure)), text, dots=dots)

    yield Ranges(
        f"{titled(figure)}, over the sets of guesses",
        "Under the baseline rules. Each dot is a set, and the line takes in the intervals of the "
        f"lowest and the highest.{first_of(MOST_MARKS, len(cells))}",
        titled(figure),
        list(map(span, cells[:MOST_MARKS])),
    )
    widest = max(cells, key=lambda cell: cell.highest.mean - cell.lowest.mean)
    if movers := list(widest.moved_by.items()):
        yield Ranges(
            f"{titled(figure)}: what moves it",
            f"With {briefly_where(widest)}, where it ranges most. {INTERVALS_NOTE}"
            + first_of(MOST_MOVERS, len(movers)),
            "Average move when one guess alone changes",
            [mark(guess, move, figure) for guess, move in movers[:MOST_MOVERS]],
            origin=0,
            has_bars=True,
        )
