"""Each goal, marked as met, missed or undecided."""

from collections.abc import Iterator, Sequence

from ...results.run import Result
from ...text import capital
from ...utils import grouped
from ..charts.variants import goals as goal_pictures
from ..document.blocks import Block, Heading, Judged, TableBlock, TableRow
from ..document.wording import NO_VERDICT, briefly_where, first_of, measured

MOST_VARIANTS = 12  # in the table, without --full


def table(result: Result, order: Sequence[str], full: bool) -> Iterator[Block]:
    """The section on goals: under each, the variants named in `order`, at their worst cases."""
    shown = order if full else dict.fromkeys([*order[:MOST_VARIANTS], result.baseline])
    mixed = {cell.variant for cell in result.cells if cell.no_verdict}
    unseen = {name: f"{NO_VERDICT}:" if name in mixed else "not seen:" for name in shown}
    rows: list[TableRow] = []
    for goal, judgements in grouped(result.goals, lambda judgement: judgement.goal).items():
        rows.append([capital(goal.text)])
        by_variant = {judgement.variant: judgement for judgement in judgements}
        for name in shown:
            worst, status = by_variant[name].worst, by_variant[name].status
            unit = "" if goal.shown_as.in_points else "%"
            value = measured(worst.value, goal.shown_as, unit) if worst else unseen[name]
            rows.append([name, Judged(value, status), briefly_where(worst) if worst else ""])
    yield Heading("Goals")
    yield from goal_pictures(result, list(shown))
    note = first_of(len(shown), len(order)).strip()
    yield TableBlock(["Variant", "At its worst", "Where"], rows, note)
