"""Pictures over many cells: grids, sweeps, rule changes and goals."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ...results.base import Estimate
from ...results.figures import (
    GAPS,
    TURNS,
    FigureName,
)
from ...results.run import Cell, Goal, Judgement, Result
from ...text import bare, counted
from ...utils import grouped
from ..document.pictures import ChartMark, Limits, Lines, Matrix, Picture, Ranges, Scatter
from ..document.wording import (
    MOST_ROWS,
    MOST_SERIES,
    conditions,
    first_of,
    in_words,
    ranked_name,
    scale,
    swept_values,
    titled,
)
from .marks import (
    INTERVALS_NOTE,
    MOST_MARKS,
    MOST_PANELS,
    UPRIGHT_INTERVALS_NOTE,
    change_mark,
    mark,
)


def _mark(result: Result, name: str, cell: Cell, label: str) -> ChartMark | None:
    value, verdict = cell.figure(name), cell.verdict_on(name) if name in GAPS else None
    return mark(label, value, result.figures[name], verdict) if value else None


def grid(result: Result, name: str, has_table: bool) -> Iterator[Picture]:
    """Matrices of a figure, with variants down and player counts across.

    There is one for each point of the sweep, but a large sweep gives way to its worst case or its
    first points. With no variants, the points run down. `has_table` says that a table follows
    with just the same figures.
    """
    counts = list(dict.fromkeys(cell.players for cell in result.cells))
    points = list(grouped(result.cells, lambda cell: repr(cell.sweep)).values())
    variants = len({cell.variant for cell in result.cells})
    if len(points) * variants < 2:
        return
    is_large = len(points) * variants > MOST_ROWS or len(points) > 2 * MOST_PANELS
    worst_note = first_note = ""
    if is_large and variants > 1 and len(points) > 1:
        if name in GAPS:  # only a gap has a worst
            worst_note = "Each is the worst over the sweep, which luck lifts a little. "
            points = [_worst_last(result, name, points[0])]
        else:
            first_note = first_of(MOST_PANELS, len(points))
            points = points[:MOST_PANELS]
        has_table = False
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
            (label, {c.players: _mark(result, name, c, counted(c.players, "player")) for c in row})
            for label, row in islice(rows.items(), MOST_ROWS)
        ]
        down = "variant" if variants > 1 else ", ".join(map(in_words, cells[0].sweep))
        title = f"{titled(result.figures[name])}, by players and {down}"
        if variants > 1 and cells[0].sweep and not worst_note:
            title += f": {conditions(cells[0].sweep)}"
        yield Matrix(
            title,
            f"{worst_note}Darker is higher.{first_of(len(marks), len(rows))}{first_note}",
            [counted(count, "player") for count in counts],
            [(label, list(map(by_count.get, counts))) for label, by_count in marks],
            reach=means,
            has_table=has_table and len(marks) == len(rows),
        )


def _worst_last(result: Result, name: str, first_point: list[Cell]) -> list[Cell]:
    """All cells by variant and then by a gap. Of those for one tile, a grid shows the last."""
    order = {cell.variant: place for place, cell in enumerate(first_point)}
    return sorted(
        result.cells, key=lambda c: (order[c.variant], gap.mean if (gap := c.figure(name)) else 0)
    )


def curves(result: Result, name: str) -> Iterator[Picture]:
    """Line charts of a figure along the swept key; of several, the number with most values."""
    keys, first = swept_values(result), result.cells[0].sweep
    axes = [key for key in keys if len(keys) == 1 or type(first[key]) in (int, float)]
    if not axes:
        return
    key = max(axes, key=lambda axis: len(keys[axis]))
    has_variants = bool(result.ranking)
    leading = [
        result.baseline,
        *(s.variant for s in result.ranking if s.variant != result.baseline),
    ]

    def panel(cell: Cell) -> str:
        others = conditions({other: cell.sweep[other] for other in keys if other != key})
        players = counted(cell.players, "player") if has_variants else ""
        return ", ".join(filter(None, [players, others]))

    panels = grouped(result.cells, panel)
    for title, cells in islice(panels.items(), MOST_PANELS):
        lines = grouped(
            cells, lambda c: c.variant if has_variants else counted(c.players, "player")
        )
        series = {
            line: [m for c in lines[line] if (m := _mark(result, name, c, bare(c.sweep[key])))]
            for line in (leading[:MOST_SERIES] if has_variants else lines)
        }
        if any(series.values()):
            caption = UPRIGHT_INTERVALS_NOTE
            if len(series) < len(lines):
                caption += " It has the baseline and the best variants."
            if len(panels) > MOST_PANELS:
                caption += f" Only {MOST_PANELS} of {len(panels):,} such charts are drawn."
            yield Lines(
                f"{titled(result.figures[name])}, by {in_words(key)}"
                + (f": {title}" if title else ""),
                caption,
                in_words(key),
                titled(result.figures[name]),
                series,
            )


def forest_plot(result: Result) -> Iterator[Picture]:
    """What each variant does to the headline figure, as an interval on each row."""
    figure = result.figures[result.headline]
    is_gap = result.headline in GAPS
    marks = [
        change_mark(
            ranked_name(rival), change.value, figure, change.verdict.replace("no difference", "")
        )
        for rival in result.ranking
        if (change := rival.worst_gap_change if is_gap else rival.effects.get(result.headline))
    ]
    if marks:
        yield Ranges(
            f"What each variant does to the {'worst' if is_gap else 'average'} {figure.label}",
            ("Further left is fairer. " if is_gap else "")
            + f"{INTERVALS_NOTE} A word marks a change that stands."
            + first_of(MOST_MARKS, len(marks)),
            "Change against the baseline, points",
            marks[:MOST_MARKS],
            origin=0,
        )


def _allowed(goal: Goal) -> Limits:
    """The values that meet a goal, in the units that are shown."""
    least, most = (
        None if end is None else end * scale(goal.shown_as) for end in (goal.min, goal.max)
    )
    is_never_negative = goal.shown_as.is_rate and not FigureName.parse(goal.figure).is_change
    return 0 if least is None and is_never_negative else least, most


def _worst(judgements: Sequence[Judgement]) -> dict[str, ChartMark]:
    """A mark for each variant, at its worst case for one goal."""
    return {
        judged.variant: mark(
            judged.variant, judged.worst.value, judged.goal.shown_as, judged.status
        )
        for judged in judgements
        if judged.worst
    }


def goals(result: Result, order: Sequence[str]) -> Iterator[Picture]:
    """For each goal, a chart of the variants named in `order`, each at its worst case."""
    for goal in dict.fromkeys(judgement.goal for judgement in result.goals):
        yield from goal_chart(result, goal, order, f"Goal: {goal.text}", MOST_MARKS)


def goal_chart(
    result: Result, goal: Goal, order: Sequence[str], title: str, most: int
) -> Iterator[Picture]:
    """A chart of the first variants named in `order`, each at its worst case for one goal."""
    marks = _worst([judgement for judgement in result.goals if judgement.goal == goal])
    if rows := [marks[name] for name in order if name in marks]:
        yield Ranges(
            title,
            f"Each at its worst. The shaded part meets the goal. {INTERVALS_NOTE}"
            + first_of(most, len(rows)),
            titled(goal.shown_as) if goal.measure == "value" else _spread_axis(goal),
            rows[:most],
            allowed=_allowed(goal),
        )


def _spread_axis(goal: Goal) -> str:
    unit = ", points" if goal.shown_as.in_points else ""
    unit = ", as % of the highest" if goal.measure == "relative_spread" else unit
    return f"Difference between numbers of players{unit}"


def trade_offs(result: Result) -> Iterator[Picture]:
    """Scatter charts of variants: the first goal against each other, or else against length."""
    axes = [
        (titled(goal.shown_as), _allowed(goal), _worst(judged))
        for goal, judged in grouped(result.goals, lambda judgement: judgement.goal).items()
    ]
    if len(axes) == 1:
        effects = {standing.variant: standing.effects.get(TURNS) for standing in result.ranking}
        no_change = Estimate(0, 0, 0)
        longer = {
            name: change_mark(name, effect.value if effect else no_change, result.figures[TURNS])
            for name, effect in effects.items()
        }
        axes.append(("Change in mean length, turns", (None, None), longer))
    (across, wanted, firsts), *others = axes
    for up, allowed, seconds in others[:MOST_PANELS]:
        if len(points := [(firsts[name], seconds[name]) for name in firsts if name in seconds]) > 1:
            yield Scatter(
                "Trade-offs among the finalists",
                f"Goals are at their worst case, and the shaded part meets them. {INTERVALS_NOTE}",
                across,
                up,
                points,
                (wanted, allowed),
            )
