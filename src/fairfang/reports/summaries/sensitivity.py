"""The summary of how a scenario's answer stands up to other guesses."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...results.base import BASELINE, Status
from ...results.figures import TURNS
from ...results.run import Result
from ...results.sensitivity import ClaimStatus, FigureRange, Sensitivity
from ...text import capital, counted
from ..charts.studies import range_pictures
from ..document.blocks import Claim, Evidence, Summary, TableBlock
from ..document.naming import PlainName
from ..document.wording import briefly_where, in_words, listed, plainly, quoted, scale
from ..sections.cautions import cautions
from ..sections.strength import strength_notes
from .cures import best_first
from .findings import Finding, finding_of, goal_name
from .phrases import played, subject_of, title_of, within

CONCLUSIONS, RANGES = "conclusions", "ranges"


def summary(sensitivity: Sensitivity) -> Summary:
    """The scenario's answer, how often it holds under other guesses, and how its cure does."""
    result, sets = sensitivity.result, len(sensitivity.sets)
    analysis = "under other guesses"
    stopped = f"PARTIAL RESULT: stopped after {counted(sets, 'set')} of guesses."
    if not sets:
        return Summary(title_of(result, "is it fair?", analysis), [Claim(stopped)], "undecided")
    finding = finding_of(result)
    cells = _ranges(sensitivity, finding)
    holding = _holding(_fates_of(sensitivity, finding), "That holds")
    claims = [
        Claim(finding.claims[0].text, CONCLUSIONS if holding else RANGES),
        *([Claim(holding, CONCLUSIONS)] if holding else []),
        *_cure(sensitivity, finding),
        Claim(range_in_words(cells), RANGES),
    ]
    if not holding:  # so that the figure comes before its cure
        claims.insert(1, claims.pop())
    varied = listed(map(in_words, sensitivity.varied), most=4)
    return Summary(
        title_of(result, f"{finding.question} ({analysis})", analysis),
        claims[:3],
        finding.status,
        warnings=[*([stopped] if sensitivity.partial else []), *cautions(result, None)],
        picture=next(range_pictures(cells)),
        evidence=list(_evidence(sensitivity, cells)),
        grounds=[
            f"Each set of guesses gives other values to {varied}.",
            *strength_notes(result),
            *result.caveats,
            played(result, sensitivity.games, []),
        ],
    )


def baseline_ranges(sensitivity: Sensitivity, name: str) -> list[FigureRange]:
    """One figure's range in each of the baseline's cases."""
    wanted = name, sensitivity.result.baseline
    return [cell for cell in sensitivity.ranges if (cell.figure, cell.variant) == wanted]


def _ranges(sensitivity: Sensitivity, finding: Finding) -> list[FigureRange]:
    """The ranges of the figure that decides a finding; or failing that, of the next best."""
    result, goal = sensitivity.result, finding.judgement and finding.judgement.goal
    names = [goal.figure] if goal else []
    names += [*result.side_rates, finding.gap, result.headline, TURNS]
    return next(filter(None, (baseline_ranges(sensitivity, name) for name in names)))


def range_in_words(cells: list[FigureRange]) -> str:
    """A sentence on how far a figure ranges over the sets, and which guesses move it."""
    figure = cells[0].shown_as
    least = min((cell.lowest for cell in cells), key=lambda value: value.mean)
    most = max((cell.highest for cell in cells), key=lambda value: value.mean)
    movers = Counter(in_words(cell.moved_most_by) for cell in cells if cell.moved_most_by)
    cause = f", and moves most with {listed((g for g, _ in movers.most_common(2)), 'or')}"
    return (
        f"Under other guesses, {subject_of(figure)} runs from {plainly(least, figure)} to "
        f"{plainly(most, figure)}{' points' if figure.in_points else ''}{cause if movers else ''}."
    )


def reworded(result: Result, conclusion: str) -> str:
    """A conclusion's text, with the names that the scenario gives a reader."""
    goals = list(dict.fromkeys(judgement.goal for judgement in result.goals))
    for goal in goals:
        if conclusion.endswith(ending := f"the goal: {goal.text}"):
            name = f'the goal "{goal_name(result, goal)}"' if goals[1:] else "the goal"
            conclusion = conclusion.removesuffix(ending) + name
    names = {own: f'"{name}"' for own, name in result.names.variants.items()}
    names |= {
        s.variant: quoted(s.variant) for s in result.ranking if not isinstance(s.variant, PlainName)
    }
    openings = {"The baseline ": f"{names[BASELINE]} "} if BASELINE in result.names.variants else {}
    for own in sorted(names, key=len, reverse=True):
        openings |= {f"Variant {own} ": f"{names[own]} ", f"In {own}, ": f"With {names[own]}, "}
    found = next((opening for opening in openings if conclusion.startswith(opening)), "")
    return openings.get(found, "") + conclusion.removeprefix(found)


def _by_set(sensitivity: Sensitivity, texts: Sequence[str]) -> list[ClaimStatus]:
    """In each set, whether all the conclusions with these texts hold; empty if any is missing."""
    found = {conclusion.text: conclusion.by_set for conclusion in sensitivity.conclusions}
    if not found.keys() >= set(texts):
        return []
    worst_first: list[ClaimStatus] = ["fails", "undecided", "holds"]
    columns = zip(*(found[text] for text in texts), strict=True)
    return [min(column, key=worst_first.index) for column in columns]


def _fates_of(sensitivity: Sensitivity, finding: Finding) -> list[ClaimStatus]:
    """In each set, whether a finding holds; empty if it was not among the conclusions tested."""
    result, judgement = sensitivity.result, finding.judgement
    if judgement and judgement.variant == result.baseline:
        if finding.status == "missed":
            return _by_set(sensitivity, [f"The baseline misses the goal: {judgement.goal.text}"])
        own = [j.goal.text for j in result.goals if j.variant == result.baseline]
        return _by_set(sensitivity, [f"The baseline meets the goal: {text}" for text in own])
    if judgement or not finding.gap or finding.status == "undecided":
        return []
    return _fairness(sensitivity, result, finding.gap, finding.status, finding.cell.players)


def _fairness(
    sensitivity: Sensitivity, result: Result, gap: str, status: Status | None, players: int
) -> list[ClaimStatus]:
    subject, is_fair = capital(result.subject(gap)), status == "met"
    overall = "fair in every case" if is_fair else "unfair in at least one case"
    at_count = f"{'fair' if is_fair else 'unfair'} with {counted(players, 'player')}"
    is_one_count = len({cell.players for cell in result.cells if cell.verdict_on(gap)}) == 1
    return _by_set(sensitivity, [f"{subject} {at_count if is_one_count else overall}"])


def _holding(fates: Sequence[ClaimStatus], opening: str) -> str:
    """A sentence on how many sets bear something out; "" if there are none."""
    counts = Counter(fates)
    if not fates:
        return ""
    if counts["holds"] == len(fates) > 1:
        return f"{opening} under all {len(fates):,} sets of guesses tried."
    rest = {"not so": counts["fails"], "unclear": counts["undecided"]}
    others = " and ".join(f"{fate} under {count:,}" for fate, count in rest.items() if count)
    tried = f"{counts['holds']:,} of the {counted(len(fates), 'set')} of guesses tried"
    return f"{opening} under {tried}{f'; it is {others}' if others else ''}."


def _cure(sensitivity: Sensitivity, finding: Finding) -> Iterator[Claim]:
    """A claim on how often the best variant still helps, if it does as the scenario is written."""
    result, goal = sensitivity.result, finding.judgement and finding.judgement.goal
    is_on_variants = finding.judgement and finding.judgement.variant != result.baseline
    if finding.status == "met" and not is_on_variants:
        return
    gap = f"narrows the worst {result.figures[result.headline].label}"
    ways = {gap: gap}  # by how a conclusion has it
    if goal:
        ways = {
            f"meets the goal: {goal.text}": "meets the goal",
            f"narrows the {goal.shown_as.label}": "narrows the difference",
        } | (ways if finding.gap else {})
    own_names = {name: own for own, name in result.names.variants.items()}
    for best in best_first(result, finding)[:1]:
        for text, way in ways.items():
            if fates := _by_set(
                sensitivity, [f"Variant {own_names.get(best.variant, best.variant)} {text}"]
            ):
                yield Claim(
                    _holding(fates, f"The best change tried, {quoted(best.variant)}, {way}"),
                    CONCLUSIONS,
                )
                return


def _evidence(sensitivity: Sensitivity, cells: list[FigureRange]) -> Iterator[Evidence]:
    figure = cells[0].shown_as
    has_movers = any(cell.moved_by for cell in cells)
    rows = [
        [
            briefly_where(cell),
            plainly(cell.lowest, figure),
            plainly(cell.highest, figure),
            *([in_words(cell.moved_most_by or "no one guess")] if has_movers else []),
        ]
        for cell in cells
    ]
    margin = within((end for cell in cells for end in (cell.lowest, cell.highest)), scale(figure))
    header = ["", "Lowest", "Highest", *(["Moved most by"] if has_movers else [])]
    title = f"{capital(figure.label)} under other guesses{', points' if figure.in_points else ''}"
    yield Evidence(RANGES, title + margin, TableBlock(header, rows))
    shakiest_first = sorted(sensitivity.conclusions, key=lambda each: (-each.fails, each.holds))
    if tested := [
        [reworded(sensitivity.result, c.text), *(f"{n:,}" for n in (c.holds, c.fails, c.undecided))]
        for c in shakiest_first
    ]:
        title = "Under how many sets of guesses each finding is still true, the least sure first"
        yield Evidence(CONCLUSIONS, title, TableBlock(["", "True", "False", "Unclear"], tested))
