"""The summary of a run."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ...results.base import BASELINE
from ...results.figures import GAPS, SCORE, FigureName
from ...results.run import Result, Standing, overall
from ...text import capital, counted
from ..charts import cells as cell_plots
from ..charts import variants as variant_plots
from ..document.blocks import Claim, Evidence, Summary, Verbatim, command
from ..document.pictures import Picture
from ..document.wording import in_words, listed, unquoted
from ..sections import unfolding
from ..sections.assumptions import baseline_rules
from ..sections.cautions import cautions
from ..sections.strength import strength_notes
from . import evidence
from .cures import best_first, last_claim
from .findings import BY_CASE, Finding, finding_of, goal_name, is_played_for_score
from .phrases import guessed, played, title_of

MOST_PICTURED = 6  # variants, in the chart that leads a page
FEW_GAMES = 1000  # behind one figure, below which the summary says how many
MOST_RULES = 3  # of the baseline's, that the summary spells out


def summary(result: Result) -> Summary:
    """The answer to a run's question, with the best cure and the evidence for both."""
    if not result.cells:
        return Summary(title_of(result, "is it fair?"), [Claim(stopped(result))], "undecided")
    finding = finding_of(result)
    tried = best_first(result, finding)
    return Summary(
        title_of(result, finding.question),
        [*finding.claims, *last_claim(result, finding)],
        finding.status,
        warnings=[*filter(None, [stopped(result)]), *cautions(result, finding.status)],
        picture=lead_picture(result, finding, tried),
        evidence=[*evidence_for(result, finding, tried), *_further(result, finding)],
        histogram=evidence.histogram(finding.cell),
        grounds=grounds(result, sum(cell.games for cell in result.cells)),
        next_step=_replay(result, finding),
    )


def stopped(result: Result) -> str:
    """A warning that a run was stopped, with what that leaves out; "" if it was not."""
    if not result.partial:
        return ""
    games, missing = sum(c.games for c in result.cells), result.cells_planned - len(result.cells)
    left = (
        f", with {missing:,} of its {result.cells_planned:,} parts never begun" if missing else ""
    )
    return f"PARTIAL RESULT: stopped after {counted(games, 'game')}{left}."


def evidence_for(result: Result, finding: Finding, tried: Sequence[Standing]) -> Iterator[Evidence]:
    """The tables that bear out a finding and its cure, and then those on who else wins."""
    cells, goal = result.baseline_cells, finding.judgement and finding.judgement.goal
    gap, cell = finding.gap, finding.cell
    if gap:
        yield from evidence.win_rates(result, cell, gap)
    else:
        name = goal.figure if goal else SCORE if is_played_for_score(cells) else result.headline
        if goal or name not in GAPS:
            yield from evidence.by_players(result, name, cell)
    yield from evidence.variants(result, finding, tried)
    yield from evidence.shape(result, cell)
    yield from unfolding.evidence(cell)
    unfair = [name for name in GAPS if any(c.verdict_on(name) == "unfair" for c in cells)]
    if not gap and (gap := next((g for g in (result.headline, *GAPS) if cell.rivalry(g)), "")):
        worst = min(cells, key=lambda c: evidence.badness(c, gap)) if cell.verdict_on(gap) else cell
        yield from evidence.win_rates(result, worst, gap)
    shown = [
        name
        for name in dict.fromkeys([gap, *unfair])
        if name and (cells[1:] or name != finding.gap)
    ]
    for place, name in enumerate(shown):
        yield from evidence.gaps(result, name, f"{BY_CASE}-{place + 1}" if place else BY_CASE)


def _further(result: Result, finding: Finding) -> Iterator[Evidence]:
    """Tables for any room that is left: the first watched figure, and what players take most."""
    on_goals = {judgement.goal.figure for judgement in result.goals}
    if result.watch and result.watch[0] not in on_goals:
        yield from evidence.by_players(result, result.watch[0], finding.cell, "watched")
    yield from evidence.usage(finding.cell)


def lead_picture(result: Result, finding: Finding, tried: Sequence[Standing]) -> Picture | None:
    """The one chart that shows a finding."""
    cell, pictures = finding.cell, list[Iterator[Picture]]()
    has_cure = (
        bool(tried) and overall(j for j in result.goals if j.variant == tried[0].variant) == "met"
    )
    if finding.judgement and (has_cure or not finding.gap):
        order = [result.baseline, *(standing.variant for standing in tried)]
        goal = finding.judgement.goal
        order = order[1:] if FigureName.parse(goal.figure).is_change else order
        title = f"The goal: {goal_name(result, goal)}"
        pictures.append(variant_plots.goal_chart(result, goal, order, title, MOST_PICTURED))
    if cell.is_played_for_score:
        pictures.append(cell_plots.scores([cell]))
    if not cell.seat_gap:
        row = [other for other in result.baseline_cells if other.sweep == cell.sweep]
        pictures.append(cell_plots.WinRates(result, [row]).pictures([row]))
    gaps = filter(None, [finding.gap, result.headline, *GAPS])
    pictures += [cell_plots.shares_of_wins(cell, gap) for gap in gaps]
    return next(chain(*pictures), None)


def grounds(result: Result, games: int) -> list[str]:
    """What a run played, in short: the baseline's rules, the guesses, and how many games."""
    changed, kept = (
        listed((f"{in_words(key)} = {unquoted(value)}" for key, value in own), most=MOST_RULES)
        for own in baseline_rules(result)
    )
    name = "The baseline is" if result.baseline == BASELINE else f"{capital(result.baseline)}:"
    opening = name if result.ranking or result.baseline != BASELINE else "It played"
    own = f"the game's own rules{kept and f', where {kept}'}{changed and f', but with {changed}'}"
    fewest = min(cell.games for cell in result.cells)
    strategies = (label for cell in result.cells for label in cell.strategy_labels())
    lines = [
        f"{opening} {own}." if changed or result.ranking else "",
        guessed(result.baseline_cells),
        *strength_notes(result),
        *result.caveats,
        played(result, games, strategies),
        f"Each figure rests on only {counted(fewest, 'game')}."
        if fewest < min(games, FEW_GAMES)
        else "",
    ]
    return list(filter(None, lines))


def _replay(result: Result, finding: Finding) -> tuple[str, Verbatim] | None:
    if not result.scenario:
        return None
    cell = next((cell for cell in result.cells if cell.unfinished), finding.cell)
    kind = "unfinished" if cell.unfinished else "typical"
    which = ["--cell", str(cell.number)] if result.cells_planned > 1 else []
    words = result.scenario, *result.overrides, *which, "--game", str(cell.examples[kind].game)
    return f"To watch {'an' if cell.unfinished else 'a'} {kind} game:", command("replay", *words)
