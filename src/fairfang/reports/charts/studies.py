"""Pictures of tournaments, ladders, learning, sets of guesses and changes between results."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from statistics import fmean

from fairfang_kernels.model.strategies import LEARNED, RANDOM

from ...results.base import Estimate
from ...results.compare import Changes, Difference
from ...results.figures import SEAT_GAP
from ...results.learning import LearnedPlay, Learning
from ...results.sensitivity import FigureRange
from ...results.skill import Climb, Contest, Ladder, Tournament
from ...text import bare
from ...utils import grouped
from ..document.pictures import ChartMark, Lines, Matrix, Picture, Ranges
from ..document.wording import (
    MOST_SERIES,
    PERCENT,
    RATE,
    SCORE_FIGURE,
    briefly_where,
    case_name,
    figure_of,
    first_of,
    in_words,
    measured,
    rung_name,
    scale,
    shared_training,
    titled,
)
from .marks import (
    INTERVALS_NOTE,
    MOST_MARKS,
    MOST_PANELS,
    UPRIGHT_INTERVALS_NOTE,
    change_mark,
    mark,
    scaled,
)

MOST_MOVERS = 10  # guesses, in the picture of what moves a figure


def contest_pictures(tournament: Tournament, contest: Contest) -> Iterator[Picture]:
    """For one case of a tournament: each strategy's win rate, and a matrix of the duels.

    Its scores come first, if they decided a duel.
    """
    name, case = tournament.names.strategy, case_name(tournament, contest)
    if any(duel.by_score for duel in contest.duels):
        scores = [
            mark(name(e.strategy), e.score, SCORE_FIGURE) for e in contest.standings if e.score
        ]
        yield Ranges(f"Score of each strategy: {case}", INTERVALS_NOTE, "Mean score", scores)
    yield Ranges(
        f"Win rate of each strategy, %: {case}",
        ("Over all seats and opponents. " if contest.has_rivals else "") + INTERVALS_NOTE,
        "Games won, %",
        [mark(name(entrant.strategy), entrant.games_won) for entrant in contest.standings],
        origin=0,
        has_bars=True,
    )
    if contest.has_rivals:
        is_split = bool(contest.standings[0].whole_win_rate)
        par = PERCENT * fmean(rate.mean for rate in contest.seat_win_rate)
        order = [name(entrant.strategy) for entrant in contest.standings]
        marks = {
            (name(d.strategy), name(d.against)): mark(
                name(d.against), d.win_rate, verdict="better" if d.beats else ""
            )
            for d in contest.duels
        }
        yield Matrix(
            f"Head to head, % {'of the wins' if is_split else 'won'}: {case}",
            "One player of the row's strategy, at a table of the column's. An even share is "
            f"{par:.3g}.",
            order,
            [(one, [marks.get((one, other)) for other in order]) for one in order],
            centre=par,
        )


def contest_curves(tournament: Tournament) -> Iterator[Picture]:
    """Line charts of each strategy's win rate along a swept key: the one with most values."""
    contests = tournament.contests
    values = {
        key: {bare(c.sweep.get(key)) for c in contests if key in c.sweep}
        for key in contests[0].sweep
    }
    key = max(values, key=lambda key: len(values[key]), default="")
    if len(values.get(key, ())) < 2:
        return

    def panel(contest: Contest) -> str:
        others = {other: value for other, value in contest.sweep.items() if other != key}
        return case_name(tournament, contest.model_copy(update={"sweep": others}))

    panels = grouped([contest for contest in contests if key in contest.sweep], panel)
    for title, own in islice(panels.items(), MOST_PANELS):
        leading = [entrant.strategy for entrant in own[0].standings][:MOST_SERIES]
        series = {
            tournament.names.strategy(strategy): [
                mark(bare(contest.sweep[key]), entrant.games_won)
                for contest in own
                for entrant in contest.standings
                if entrant.strategy == strategy
            ]
            for strategy in leading
        }
        caption = f"Over all seats and opponents. {UPRIGHT_INTERVALS_NOTE}"
        yield Lines(
            f"Win rate by {in_words(key)}: {title}", caption, in_words(key), "Games won, %", series
        )


def climb_pictures(ladder: Ladder, climb: Climb, gap: str = SEAT_GAP) -> Iterator[Picture]:
    """For one case of a ladder: each strategy against random and the one below; and last, a gap."""
    case = case_name(ladder, climb)
    rungs = [(rung_name(ladder, rung), rung) for rung in reversed(climb.rungs)]
    if RANDOM in climb.rungs[-1].by_score:
        leads = [change_mark(name, rung.score_lead[RANDOM], SCORE_FIGURE) for name, rung in rungs]
        axis = "Score, less that of random play"
        yield Ranges(
            f"The skill ladder, by score: {case}",
            INTERVALS_NOTE,
            axis,
            leads,
            origin=0,
            has_bars=True,
        )
    yield Ranges(
        f"The skill ladder: {case}",
        ("One such player among random ones. " if climb.has_rivals else "") + INTERVALS_NOTE,
        "Games won, %",
        [mark(name, rung.games_won) for name, rung in rungs],
        origin=0,
        has_bars=True,
    )
    steps = [
        # Where the score decided, its verdict would contradict the wins that are drawn here.
        change_mark(
            name,
            rung.skill[below.strategy],
            RATE,
            "" if below.strategy in rung.by_score else rung.verdict_on_below or "",
        )
        for (name, rung), (_, below) in pairwise(rungs)
    ]
    if steps and climb.has_rivals:
        yield Ranges(
            f"Each strategy against the one below: {case}",
            f"One such player, at a table of the next weaker strategy. {INTERVALS_NOTE}",
            "How much more often it wins than they do, points",
            steps,
            origin=0,
        )
    figure = ladder.figures.get(gap)
    if figure and all(rung.table.figure(gap) for rung in climb.rungs):
        yield Ranges(
            f"{titled(figure)}, as play gets better: {case}",
            f"The strongest play is at the top. The shaded part is fair. {INTERVALS_NOTE}",
            titled(figure),
            [
                mark(n, v, figure, r.table.verdict_on(gap))
                for n, r in rungs
                if (v := r.table.figure(gap))
            ],
            allowed=(0, ladder.tolerance * PERCENT),
        )


def learning_curve(learning: Learning, play: LearnedPlay) -> Picture:
    """A learned player's results as it trained, beside those of the strategy that it must beat."""
    strength, name = play.strength, learning.names.strategy
    figure, places = figure_of(strength), [f"{each.trained * PERCENT:.0f}" for each in play.curve]
    own = [mark(x, each.value, figure) for x, each in zip(places, play.curve, strict=True)]
    level = [mark(x, strength.rival, figure) for x in (places[0], places[-1])]
    return Lines(
        f"The learning curve: {case_name(learning, play)}",
        f"Each point is from a few games. The flat line is how {name(strength.against)} does at "
        f"the end. {UPRIGHT_INTERVALS_NOTE} {shared_training(learning, play)}".strip(),
        "Training done, %",
        "Mean score" if strength.by_score else "Games won, %",
        {LEARNED: own, name(strength.against): level},
    )


def change_pictures(changes: Changes, standing: Sequence[Difference]) -> Iterator[Picture]:
    """For the first figures that changed between two results, a chart of that change by case."""
    by_figure = grouped(changes.figures, lambda difference: difference.figure)
    for name in list(dict.fromkeys(difference.figure for difference in standing))[:MOST_PANELS]:
        cases = by_figure[name]
        yield Ranges(
            titled(cases[0].shown_as, as_change=True),
            f"{INTERVALS_NOTE} A word marks a change that stands."
            + first_of(MOST_MARKS, len(cases)),
            "After, less before",
            [change_mark(d.case, d.change, d.shown_as, d.direction) for d in cases[:MOST_MARKS]],
            origin=0,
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
            [mark(in_words(guess), move, figure) for guess, move in movers[:MOST_MOVERS]],
            origin=0,
            has_bars=True,
        )
