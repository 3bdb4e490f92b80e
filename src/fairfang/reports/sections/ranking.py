"""Variants in order, and what each does to every figure."""

from collections.abc import Container, Iterator, Sequence

from ...results.base import Figure
from ...results.figures import (
    DRAWS,
    LOSSES,
    SHARED,
    UNFINISHED,
    win_rate_of,
)
from ...results.run import Change, Effect, Result, Standing
from ...text import counted
from ..charts.variants import forest_plot
from ..document.blocks import Block, Heading, Judged, Paragraph, TableBlock, TableRow
from ..document.wording import (
    NO_VERDICT,
    changed,
    first_of,
    listed,
    percent,
    ranked_name,
    rounded_up,
    scale,
    titled,
)

MOST_RANKED = 40  # variants in the ranking, without --full
MOST_EXPLAINED = 5  # variants whose effects are listed, without --full
NEGLIGIBLE = 0.01  # as a change, in the units shown
RARE = SHARED, DRAWS, LOSSES, UNFINISHED  # shown only where they change


def _too_close(result: Result) -> Iterator[Block]:
    """A paragraph on the variants that cannot be told from the best one, if there are any."""
    best, *others = (s for s in result.ranking if s.variant != result.baseline)
    if close := [other.variant for other in others if _is_close(best, other)]:
        yield Paragraph(f"Too close to {best.variant} to call: {listed(close)}.")


def _is_close(best: Standing, rival: Standing) -> bool:
    """Whether a rival is too close to call: neither worst gaps nor their changes part the two."""
    pairs = (best.worst_gap, rival.worst_gap), (best.worst_gap_change, rival.worst_gap_change)
    overlap = all(a and b and b.value.low <= a.value.high for a, b in pairs)
    return overlap and not rival.effects[UNFINISHED].up


def _cases(result: Result) -> int:
    """In how many cases the baseline has a verdict on the headline gap; 0 if that is no gap."""
    return sum(bool(cell.verdict_on(result.headline)) for cell in result.baseline_cells)


def _verdict(change: Change, figure: Figure) -> str | Judged:
    if change.verdict != "no difference":
        return Judged("", change.verdict)
    if change.within * scale(figure) < NEGLIGIBLE:
        return "none"
    if figure.is_rate and change.within >= 1:
        return "unknown"
    return f"unclear; {rounded_up(change.within * scale(figure))} at most"


def _counted_verdict(effect: Effect, figure: Figure) -> str | Judged:
    if effect.up and effect.down:
        return f"{effect.up:,} higher, {effect.down:,} lower"
    cases = effect.up + effect.down
    return Judged(f"{cases:,}", effect.verdict) if cases else _verdict(effect, figure)


def ranking(result: Result, full: bool) -> Iterator[Block]:
    """The section that ranks variants by their worst gap. With no gap, it is only a picture."""
    figure = result.figures[result.headline]
    cases = _cases(result)
    if not cases:
        yield from forest_plot(result)
        return
    rows: list[TableRow] = []
    for place, standing in enumerate(result.ranking, 1):
        if standing.worst_gap and (
            full or place <= MOST_RANKED or standing.variant == result.baseline
        ):
            change = standing.worst_gap_change
            against = (
                [changed(change.value, figure), _verdict(change, figure)] if change else ["", ""]
            )
            fair = f"{standing.fair:,} of {cases:,}"
            gap = percent(standing.worst_gap.value)
            rows.append([f"{place}. {ranked_name(standing)}", gap, *against, fair])
        elif not standing.worst_gap and (full or place <= MOST_RANKED):
            rows.append([ranked_name(standing), "", "", NO_VERDICT, ""])
    yield Heading(f"Ranking, by the worst {figure.label} in {counted(cases, 'case')}, points")
    yield from forest_plot(result)
    yield TableBlock(
        ["Variant", "Worst gap", "Change", "Difference", "Fair in"],
        rows,
        first_of(len(rows), len(result.ranking)).strip(),
    )
    yield from _too_close(result)
    unproven = [
        c.value
        for s in result.ranking
        if (c := s.worst_gap_change) and c.verdict == "no difference"
    ]
    if any(change.low > 0 or change.high < 0 for change in unproven):
        yield Paragraph(
            "A verdict allows for all comparisons made, so is stricter than an interval."
        )


def effects(
    result: Result, standings: Sequence[Standing], figures: Container[str]
) -> Iterator[Block]:
    """A table of what each of these variants does to each of these figures."""
    several = len(result.baseline_cells) > 1
    rows: list[TableRow] = []
    for standing in standings:
        if standing.unchanged or standing.variant == result.baseline:
            continue
        rows.append([ranked_name(standing)])
        for name, effect in standing.effects.items():
            figure, largest = result.figures[name], effect.largest.value
            if name in figures and (largest.mean or name not in RARE):
                sizes = [changed(effect.value, figure)]
                if several:
                    sizes.append(changed(largest, figure))
                verdict = _counted_verdict(effect, figure) if several else _verdict(effect, figure)
                rows.append([titled(figure, as_change=True), *sizes, verdict])
    if rows:
        yield Heading("What each changes, against the baseline")
        header = (
            ["Average", "Largest", "Cases that differ"] if several else ["Change", "Difference"]
        )
        yield TableBlock(["Figure", *header], rows)


def leading_effects(result: Result, full: bool) -> Iterator[Block]:
    """The table of effects for the best variants and the main figures; or if `full`, for all."""
    rivals = [standing for standing in result.ranking if standing.variant != result.baseline]
    endings = result.cells[0].endings.keys() - set(result.watch)
    mirrored = {win_rate_of(side) for side in result.sides} - set(result.side_rates)
    if full:
        yield from effects(result, rivals, result.figures)
        return
    yield from effects(result, rivals[:MOST_EXPLAINED], result.figures.keys() - endings - mirrored)
    if len(rivals) > MOST_EXPLAINED:
        yield Paragraph(first_of(MOST_EXPLAINED, len(rivals)).strip())
