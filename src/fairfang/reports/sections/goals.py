"""Each goal, marked as met, missed or undecided."""

from collections.abc import Iterator, Sequence

from ...results.base import BASELINE
from ...results.run import Judgement, Result, overall
from ...text import capital, counted
from ...utils import grouped
from ..charts.variants import goals as goal_pictures
from ..document.blocks import Block, Heading, Judged, Paragraph, TableBlock, TableRow
from ..document.wording import NO_VERDICT, briefly_where, listed, measured

MOST_VARIANTS = 12  # in the table, without --full


def sentences(result: Result) -> Iterator[str]:
    """The opening sentences on goals: how the baseline does, and which variants meet them all."""
    variants = grouped(result.goals, lambda judgement: judgement.variant)
    if not variants:
        return
    yield f"The {'baseline' if result.ranking else 'game'} {outcome(variants.pop(BASELINE))}."
    if meeting := [name for name, judged in variants.items() if overall(judged) == "met"]:
        yield f"Variants that meet every goal: {listed(meeting)}."
    elif variants:
        yield "No variant is shown to meet every goal."


def outcome(judgements: Sequence[Judgement]) -> str:
    """A phrase on how one variant does against its goals, such as "meets every goal"."""
    if overall(judgements) == "met":
        return "meets every goal"
    by_status = grouped(judgements, lambda judgement: str(judgement.status))
    parts = [f"meets {counted(len(by_status['met']), 'goal')}"] if "met" in by_status else []
    for status, verb in ("missed", "misses"), ("undecided", "is undecided on"):
        if judged := by_status.get(status):
            quoted = [f'"{judgement.goal.text}"' for judgement in judged]
            parts.append(f"{verb} {listed(quoted, most=3)}")
    return ", and ".join(parts)


def table(result: Result, order: Sequence[str], full: bool) -> Iterator[Block]:
    """The section on goals: under each, the variants named in `order`, at their worst cases."""
    shown = order if full else dict.fromkeys([*order[:MOST_VARIANTS], BASELINE])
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
    yield TableBlock(["Variant", "At its worst", "Where"], rows)
    if len(shown) < len(order):
        yield Paragraph(f"Add --full for all {len(order):,}.")
