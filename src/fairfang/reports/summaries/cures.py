"""The last sentence of a run's answer: the best change that was tried, and what it does."""

from collections.abc import Sequence

from ...results.figures import GAPS, SCORE, FigureName
from ...results.run import Judgement, Result, Standing, overall
from ...text import counted
from ...utils import added_up, grouped
from ..document.blocks import Claim
from ..document.wording import POINTS, listed, plainly, ranked_name, situation
from .findings import BY_CASE, VARIANTS, Finding, is_played_for_score, on_fairness
from .phrases import ends_of, subject_of


def best_first(result: Result, finding: Finding) -> list[Standing]:
    """The variants that change something, by how well they answer the finding."""
    goals = grouped(result.goals, lambda judgement: judgement.variant)
    changed = [s for s in result.ranking if s.variant != result.baseline and not s.unchanged]
    if not finding.judgement:
        return changed

    def distance(standing: Standing) -> tuple[bool, float, float]:
        own = goals[standing.variant]
        shortfalls = [judgement.shortfall for judgement in own]
        over = added_up(max(shortfall, 0) for shortfall in shortfalls)
        return overall(own) != "met", over, max(shortfalls)

    return sorted(changed, key=distance)


def last_claim(result: Result, finding: Finding) -> list[Claim]:
    """The best cure for a bad finding, or what spoils a good one; nothing if there is neither."""
    tried = best_first(result, finding)
    if finding.judgement and FigureName.parse(finding.judgement.goal.figure).is_change:
        return []
    if finding.status == "met":
        return _other_gap(result, finding) or _spoilers(result, finding, tried)
    if not tried:
        return _other_gap(result, finding)
    if finding.judgement or finding.gap:
        return [
            Claim(
                cure(result, finding, tried[0], ranked_name(tried[0], True), len(tried)), VARIANTS
            )
        ]
    return _largest_effect(result, tried)


def cure(result: Result, finding: Finding, best: Standing, name: str, tried: int) -> str:
    """A sentence on whether the `best` of so many changes mends a finding, and by how much."""
    if finding.judgement:
        own = [judgement for judgement in result.goals if judgement.variant == best.variant]
        status, gain = overall(own), _gain_on_goal(finding.judgement, own, best)
        aim = "every goal" if own[1:] else "the goal"
        ending = {
            "met": f"meets {aim}",
            "missed": f"still misses {'a goal' if own[1:] else 'the goal'}",
            "undecided": f"is not yet shown to meet {aim}",
        }[status]
        is_cure = status == "met"
    else:
        judged = sum(bool(cell.verdict_on(result.headline)) for cell in result.baseline_cells)
        is_cure, gain = best.fair == judged > 0, _gain_on_gap(result, best)
        ending = _how_fair(result, best, judged)
    if is_cure:
        return f"The cure is {name}: it {' and '.join(filter(None, [gain, ending]))}."
    if gain:
        return f"The best change tried is {name}: it {gain}, but {ending}."
    if tried == 1:
        return f"The one change tried, {name}, is not shown to help."
    return f"{'Neither' if tried == 2 else 'None'} of the {tried:,} changes tried is shown to help."


def _how_fair(result: Result, best: Standing, judged: int) -> str:
    """A phrase on whether a variant is fair, where the baseline has so many verdicts."""
    verdicts = [c.verdict_on(result.headline) for c in result.cells if c.variant == best.variant]
    if unfair := verdicts.count("unfair"):
        return "is still unfair" if unfair >= judged else "is still unfair in places"
    ending = "is fair" if best.fair == judged > 0 else "is not shown to be fair"
    return f"{ending} everywhere" if judged > 1 else ending


def helps(result: Result, finding: Finding, best: Standing) -> bool:
    """Whether a variant is shown to meet every goal, or to come closer to the deciding one."""
    own = [judgement for judgement in result.goals if judgement.variant == best.variant]
    is_closer = finding.judgement and _gain_on_goal(finding.judgement, own, best)
    return overall(own) == "met" or bool(is_closer)


def _gain_on_gap(result: Result, best: Standing) -> str:
    """A phrase on how far a variant narrows the worst gap; "" unless that change stands."""
    before = next(s.worst_gap for s in result.ranking if s.variant == result.baseline)
    change = best.worst_gap_change
    if not (before and best.worst_gap and change and change.verdict == "better"):
        return ""
    sizes = (plainly(worst.value, POINTS) for worst in (before, best.worst_gap))
    gap = "worst gap" if result.baseline_cells[1:] else "gap"
    return f"narrows the {gap} from {' to '.join(sizes)} points"


def _gain_on_goal(before: Judgement, own: Sequence[Judgement], best: Standing) -> str:
    """A phrase on how far a variant moves a goal's figure the right way; "" unless that stands."""
    goal = before.goal
    after = next(judgement for judgement in own if judgement.goal == goal)
    if not (before.worst and after.worst) or after.shortfall >= before.shortfall:
        return ""
    old, new = before.worst.value, after.worst.value
    effect = best.effects.get(goal.figure) if goal.measure == "value" else None
    if not (new.high < old.low or old.high < new.low or (effect and effect.verdict == "better")):
        return ""
    sizes = " to ".join(plainly(value, goal.shown_as) for value in (old, new))
    sizes += " points" if goal.shown_as.in_points else ""
    if goal.measure != "value":
        return f"narrows the difference from {sizes}"
    return (
        f"narrows the gap from {sizes}"
        if goal.figure in GAPS
        else f"takes {subject_of(goal.shown_as)} from {sizes}"
    )


def _other_gap(result: Result, finding: Finding) -> list[Claim]:
    """A claim on a gap that is unfair, though the finding is on something else."""
    on_goals = {judgement.goal.figure for judgement in result.goals}
    for gap in (gap for gap in GAPS if gap != finding.gap and gap not in on_goals):
        if unfair := [cell for cell in result.baseline_cells if cell.verdict_on(gap) == "unfair"]:
            cell = on_fairness(result, unfair, gap).cell
            rivalry, size = cell.rivalry(gap), cell.figure(gap)
            assert rivalry and size
            best, worst = map(rivalry.label, ends_of(rivalry))
            text = (
                f"Apart from that, {result.subject(gap)} unfair: with {situation(cell)}, {best} "
                f"wins {plainly(size, POINTS)} points more often than {worst}."
            )
            return [Claim(text, BY_CASE)]
    return []


def _spoilers(result: Result, finding: Finding, tried: list[Standing]) -> list[Claim]:
    """A claim on the variants that would spoil a good finding, if any would."""
    if finding.judgement:
        spoil, how = {j.variant for j in result.goals if j.status == "missed"}, "miss a goal"
    else:
        spoil = {cell.variant for cell in result.cells if cell.verdict_on(finding.gap) == "unfair"}
        how = "be unfair"
    names = [ranked_name(standing, True) for standing in tried if standing.variant in spoil]
    return [Claim(f"With {listed(names, 'or', 4)}, it would {how}.", VARIANTS)] if names else []


def _largest_effect(result: Result, tried: list[Standing]) -> list[Claim]:
    """A claim on the variant that most moves the win rate or the score, with no rivals."""
    name = SCORE if is_played_for_score(result.baseline_cells) else result.headline
    if name in GAPS:
        return []
    figure = result.figures[name]
    clear = [(e, s) for s in tried if (e := s.effects.get(name)) and (e.up or e.down)]
    if not clear:
        text = f"No change is shown to move {subject_of(figure)}, of {len(tried):,} tried."
        return [Claim(text, VARIANTS)]
    effect, standing = max(clear, key=lambda pair: abs(pair[0].value.mean))
    size = plainly(effect.value, POINTS if figure.is_rate else figure).lstrip("-")
    way = "raises" if effect.value.mean > 0 else "lowers"
    most = f"Of the {counted(len(tried), 'change')} tried, this does most: " if tried[1:] else ""
    unit = " points" if figure.is_rate else ""
    text = f"{ranked_name(standing, True)} {way} {subject_of(figure)} by {size}{unit}"
    average = " on average" if result.baseline_cells[1:] else ""
    return [Claim(f"{most or 'The change '}{text}{average}.", VARIANTS)]
