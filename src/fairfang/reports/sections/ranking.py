"""Variants in order, and what each does to every figure."""

from collections.abc import Container, Iterator, Sequence

from ...results.base import BASELINE, Figure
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
    count_of,
    listed,
    percent,
    ranked_name,
    rounded_up,
    scale,
    titled,
    where,
)

MOST_RANKED = 40  # variants in the ranking, without --full
MOST_EXPLAINED = 5  # variants whose effects are listed, without --full
RARE = SHARED, DRAWS, LOSSES, UNFINISHED  # shown only where they change


def sentences(result: Result) -> Iterator[str]:
    """The opening sentences on variants: the best one, the fair ones and any unchanged ones."""
    rivals = [standing for standing in result.ranking if standing.variant != BASELINE]
    if rivals and rivals[0].worst_gap:
        yield _best(result, rivals)
        yield _fair(result, rivals)
    yield from untaken(result)
    if same := [standing.variant for standing in rivals if standing.unchanged]:
        yield f"The same as the baseline in every case played: {listed(same)}."


def untaken(result: Result) -> Iterator[str]:
    """A sentence for each of the first variants that change something which nobody then takes."""
    standings = [standing for standing in result.ranking if standing.untaken]
    for standing in standings[:MOST_EXPLAINED]:
        cells = [cell for cell in result.cells if cell.variant == standing.variant]
        cases = sum(bool(cell.untaken) for cell in cells)
        place = f" in {count_of(cases, len(cells))}" if len(cells) > 1 else ""
        yield (
            f"Variant {standing.variant} changes {listed(standing.untaken)}, which nobody took"
            f"{place}. So its figures may show the game without that, and not what the change "
            "does: try a strategy that takes it."
        )
    if rest := [standing.variant for standing in standings[MOST_EXPLAINED:]]:
        yield f"Also changing something that nobody took: {listed(rest)}."


def _best(result: Result, rivals: list[Standing]) -> str:
    best = rivals[0]
    figure = result.figures[result.headline]
    assert best.worst_gap and best.worst_gap_change
    gap, change = best.worst_gap.value, best.worst_gap_change
    subject = f"Variant {ranked_name(best)}"
    if len(rivals) > 1:
        subject = f"The best of the {len(rivals):,} variants, {ranked_name(best)},"
    moves = f"{changed(change.value, figure)} points"
    if not change.within:
        finding = f"leaves the worst {figure.label} as it is"
    elif change.verdict != "no difference":
        finding = (
            f"is {change.verdict} than the baseline: it moves the worst {figure.label} by {moves}"
        )
    elif change.within < result.tolerance:
        size = rounded_up(change.within * scale(figure))
        finding = f"makes no difference larger than {size} points to the worst {figure.label}"
    else:
        finding = f"may move the worst {figure.label} by {moves}, but these games cannot tell"
    close = [rival.variant for rival in rivals[1:] if _is_close(best, rival)]
    return (
        f"{subject} {finding}. Its worst gap is {percent(gap)}, with {where(best.worst_gap)}."
        + (f" Too close to it to call: {listed(close)}." if close else "")
    )


def _is_close(best: Standing, rival: Standing) -> bool:
    """Whether a rival is too close to call: neither worst gaps nor their changes part the two."""
    pairs = (best.worst_gap, rival.worst_gap), (best.worst_gap_change, rival.worst_gap_change)
    overlap = all(a and b and b.value.low <= a.value.high for a, b in pairs)
    return overlap and not rival.effects[UNFINISHED].up


def _fair(result: Result, rivals: list[Standing]) -> str:
    cases = _cases(result)
    if everywhere := [rival.variant for rival in rivals if rival.fair == cases]:
        return f"Fair in {count_of(cases, cases)}: {listed(everywhere)}."
    return f"No variant is shown to be fair in {count_of(cases, cases)}."


def _cases(result: Result) -> int:
    """In how many cases the baseline has a verdict on the headline gap; 0 if that is no gap."""
    return sum(c.variant == BASELINE and bool(c.verdict_on(result.headline)) for c in result.cells)


def _verdict(change: Change, figure: Figure) -> str | Judged:
    if change.verdict != "no difference":
        return Judged("", change.verdict)
    if not change.within:
        return "none"
    if figure.is_rate and change.within >= 1:
        return "unknown"
    return f"none over {rounded_up(change.within * scale(figure))}"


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
        if standing.worst_gap and (full or place <= MOST_RANKED or standing.variant == BASELINE):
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
    yield TableBlock(["Variant", "Worst gap", "Change", "Difference", "Fair in"], rows)
    unproven = [
        c.value
        for s in result.ranking
        if (c := s.worst_gap_change) and c.verdict == "no difference"
    ]
    if any(change.low > 0 or change.high < 0 for change in unproven):
        yield Paragraph(
            "A verdict allows for all comparisons made, so is stricter than an interval."
        )
    if len(rows) < len(result.ranking):
        yield Paragraph(f"Add --full for all {len(result.ranking):,}.")


def effects(
    result: Result, standings: Sequence[Standing], figures: Container[str]
) -> Iterator[Block]:
    """A table of what each of these variants does to each of these figures."""
    several = sum(cell.variant == BASELINE for cell in result.cells) > 1
    rows: list[TableRow] = []
    for standing in standings:
        if standing.unchanged or standing.variant == BASELINE:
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
    rivals = [standing for standing in result.ranking if standing.variant != BASELINE]
    endings = result.cells[0].endings.keys() - set(result.watch)
    mirrored = {win_rate_of(side) for side in result.sides} - set(result.side_rates)
    if full:
        yield from effects(result, rivals, result.figures)
        return
    yield from effects(result, rivals[:MOST_EXPLAINED], result.figures.keys() - endings - mirrored)
    if len(rivals) > MOST_EXPLAINED:
        yield Paragraph(
            f"These are the first {MOST_EXPLAINED}; add --full for all {len(rivals):,}."
        )
