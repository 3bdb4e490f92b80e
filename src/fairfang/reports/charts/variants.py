"""Pictures over many cells: grids, sweeps, rule changes and goals."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ...results.base import BASELINE, Estimate
from ...results.figures import (
    GAPS,
    TURNS,
    FigureName,
)
from ...results.run import Cell, Goal, Judgement, Result
from ...text import bare, counted
from ...utils import grouped
from ..document.pictures import ChartMark, Limits, Lines, Matrix, Picture, Ranges, Scatter
from ..document.wording import MOST_ROWS, MOST_SERIES, conditions, scale, swept, titled
from .marks import MOST_MARKS, WHISKERS, change_mark, first_of, mark

MOST_PANELS = 4


def _mark(result: Result, name: str, cell: Cell, label: str) -> ChartMark | None:
    value, verdict = cell.figure(name), cell.verdict_on(name) if name in GAPS else None
    return mark(label, value, result.figures[name], verdict) if value else None


def grid(result: Result, name: str, has_table: bool) -> Iterator[Picture]:
    """Variants down, and player counts across. A large sweep gives way to its worst case."""
    counts = list(dict.fromkeys(cell.players for cell in result.cells))
    points = list(grouped(result.cells, lambda cell: repr(cell.sweep)).values())
    variants = len({cell.variant for cell in result.cells})
    if len(points) * variants < 2:
        return
    note, more, is_large = (
        "",
        "",
        len(points) * variants > MOST_ROWS or len(points) > 2 * MOST_PANELS,
    )
    if is_large and variants > 1 and len(points) > 1:
        note = "Each is the worst over the sweep, which luck lifts a little. " * (name in GAPS)
        more = first_of(MOST_PANELS, len(points)) * (name not in GAPS)
        points, has_table = _worst_or_first(result, name, points), False
    elif variants == 1:
        points = [result.cells]
    means = [
        v.mean * scale(result.figures[name]) for p in points for c in p if (v := c.figure(name))
    ]
    for cells in points:
        rows = grouped(
            cells, lambda c: c.variant if variants > 1 else ", ".join(map(bare, c.sweep.values()))
        )
        marks = [
            (label, {c.players: _mark(result, name, c, counted(c.players, "player")) for c in own})
            for label, own in islice(rows.items(), MOST_ROWS)
        ]
        down = "variant" if variants > 1 else ", ".join(cells[0].sweep)
        point = conditions(cells[0].sweep) * (variants > 1 and not note)
        yield Matrix(
            f"{titled(result.figures[name])}, by players and {down}" + f": {point}" * bool(point),
            f"{note}Darker is higher.{first_of(len(marks), len(rows))}{more}",
            [counted(count, "player") for count in counts],
            [(label, list(map(own.get, counts))) for label, own in marks],
            reach=means,
            has_table=has_table and len(marks) == len(rows),
        )


def _worst_or_first(result: Result, name: str, points: list[list[Cell]]) -> list[list[Cell]]:
    """Only a gap has a worst. Of two cells for one place in a grid, the later is shown."""
    if name not in GAPS:
        return points[:MOST_PANELS]
    order = {cell.variant: place for place, cell in enumerate(points[0])}
    return [
        sorted(
            result.cells,
            key=lambda c: (order[c.variant], gap.mean if (gap := c.figure(name)) else 0),
        )
    ]


def curves(result: Result, name: str) -> Iterator[Picture]:
    """Along the one swept key; or of several, along the longest that is a number."""
    keys, first = swept(result), result.cells[0].sweep
    axes = [key for key in keys if len(keys) == 1 or type(first[key]) in (int, float)]
    if not axes:
        return
    key, has_variants = max(axes, key=lambda each: len(keys[each])), bool(result.ranking)
    leading = [BASELINE, *(each.variant for each in result.ranking if each.variant != BASELINE)]

    def panel(cell: Cell) -> str:
        others = conditions({other: cell.sweep[other] for other in keys if other != key})
        return ", ".join(filter(None, [counted(cell.players, "player") * has_variants, others]))

    panels = grouped(result.cells, panel)
    for title, cells in islice(panels.items(), MOST_PANELS):
        lines = grouped(
            cells, lambda c: c.variant if has_variants else counted(c.players, "player")
        )
        series = {
            line: [own for c in lines[line] if (own := _mark(result, name, c, bare(c.sweep[key])))]
            for line in (leading[:MOST_SERIES] if has_variants else lines)
        }
        if any(series.values()):
            yield Lines(
                f"{titled(result.figures[name])}, by {key}" + f": {title}" * bool(title),
                "Each upright line is a 95% interval."
                + " It has the baseline and the best variants." * (len(series) < len(lines))
                + f" Only {MOST_PANELS} of {len(panels):,} such charts are drawn."
                * (len(panels) > MOST_PANELS),
                key,
                titled(result.figures[name]),
                series,
            )


def forest(result: Result) -> Iterator[Picture]:
    figure, is_gap = result.figures[result.headline], result.headline in GAPS
    marks = [
        change_mark(each.variant, own.value, figure, own.verdict.replace("no difference", ""))
        for each in result.ranking
        if (own := each.worst_gap_change if is_gap else each.effects.get(result.headline))
    ]
    if marks:
        yield Ranges(
            f"What each variant does to the {'worst' if is_gap else 'average'} {figure.label}",
            f"{'Further left is fairer. ' * is_gap}{WHISKERS} A word marks a change that stands."
            + first_of(MOST_MARKS, len(marks)),
            "Change against the baseline, points",
            marks[:MOST_MARKS],
            origin=0,
        )


def _allowed(goal: Goal) -> Limits:
    least, most = (
        None if end is None else end * scale(goal.shown_as) for end in (goal.min, goal.max)
    )
    is_never_negative = goal.shown_as.is_rate and not FigureName.parse(goal.figure).is_change
    return 0 if least is None and is_never_negative else least, most


def _worst(judgements: Sequence[Judgement]) -> dict[str, ChartMark]:
    return {
        each.variant: mark(each.variant, each.worst.value, each.goal.shown_as, each.status)
        for each in judgements
        if each.worst
    }


def goals(result: Result, order: Sequence[str]) -> Iterator[Picture]:
    by_goal = grouped(result.goals, lambda judgement: judgement.goal)
    for goal, judgements in by_goal.items():
        marks = _worst(judgements)
        if rows := [marks[name] for name in order if name in marks]:
            yield Ranges(
                f"Goal: {goal.text}",
                f"Each at its worst case. The shaded part meets the goal. {WHISKERS}"
                + first_of(MOST_MARKS, len(rows)),
                titled(goal.shown_as),
                rows[:MOST_MARKS],
                allowed=_allowed(goal),
            )


def trade_offs(result: Result) -> Iterator[Picture]:
    """The first goal against each other one; or if it is alone, against the game's length."""
    axes = [
        (titled(goal.shown_as), _allowed(goal), _worst(own))
        for goal, own in grouped(result.goals, lambda judgement: judgement.goal).items()
    ]
    if len(axes) == 1:
        changes = {each.variant: each.effects.get(TURNS) for each in result.ranking}
        longer = {
            name: change_mark(name, own.value if own else Estimate(0, 0, 0), result.figures[TURNS])
            for name, own in changes.items()
        }
        axes.append(("Change in mean length, turns", (None, None), longer))
    (across, wanted, firsts), *others = axes
    for up, allowed, seconds in others[:MOST_PANELS]:
        if len(points := [(firsts[name], seconds[name]) for name in firsts if name in seconds]) > 1:
            yield Scatter(
                "Trade-offs among the finalists",
                f"Goals are at their worst case, and the shaded part meets them. {WHISKERS}",
                across,
                up,
                points,
                (wanted, allowed),
            )
