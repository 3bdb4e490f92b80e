"""Each goal, marked as met, missed or undecided."""

from collections.abc import Iterator, Sequence

from ...results.base import BASELINE
from ...results.run import Judgement, Result, overall
from ...text import capital, counted
from ...utils import grouped
from ..charts.variants import goals as goal_pictures
from ..document.blocks import Block, Heading, Judged, Paragraph, Row, TableBlock
from ..document.wording import briefly_where, listed, measured

MOST_VARIANTS = 12


def sentences(result: Result) -> Iterator[str]:
    variants = grouped(result.goals, lambda judgement: judgement.variant)
    if not variants:
        return
    yield f"The {'baseline' if result.ranking else 'game'} {record(variants.pop(BASELINE))}."
    if meeting := [name for name, own in variants.items() if overall(own) == "met"]:
        yield f"Variants that meet every goal: {listed(meeting)}."
    elif variants:
        yield "No variant is shown to meet every goal."


def record(judgements: Sequence[Judgement]) -> str:
    """Such as "meets 1 goal, and misses seat gap at most 2 points"."""
    if overall(judgements) == "met":
        return "meets every goal"
    by_status = grouped(judgements, lambda judgement: str(judgement.status))
    parts = [f"meets {counted(len(by_status['met']), 'goal')}"] if "met" in by_status else []
    for status, verb in ("missed", "misses"), ("undecided", "is undecided on"):
        if own := by_status.get(status):
            quoted = [f'"{each.goal.text}"' for each in own]
            parts.append(f"{verb} {listed(quoted, most=3)}")
    return ", and ".join(parts)


def table(result: Result, order: Sequence[str], full: bool) -> Iterator[Block]:
    """`order` names the variants."""
    shown = order if full else dict.fromkeys([*order[:MOST_VARIANTS], BASELINE])
    rows: list[Row] = []
    for goal, judgements in grouped(result.goals, lambda judgement: judgement.goal).items():
        rows.append([capital(goal.text)])
        by_variant = {judgement.variant: judgement for judgement in judgements}
        for name in shown:
            worst, status = by_variant[name].worst, by_variant[name].status
            unit = "%" * (not goal.shown_as.in_points)
            value = measured(worst.value, goal.shown_as, unit) if worst else "not seen:"
            rows.append([name, Judged(value, status), briefly_where(worst) if worst else ""])
    yield Heading("Goals")
    yield from goal_pictures(result, list(shown))
    yield TableBlock(["Variant", "At its worst", "Where"], rows)
    if len(shown) < len(order):
        yield Paragraph(f"Add --full for all {len(order):,}.")
