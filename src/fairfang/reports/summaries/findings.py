"""The answer to a run's question: by its goals; or with none, by who wins."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...results.base import BASELINE, Estimate, Status
from ...results.figures import GAPS, SCORE, FigureName
from ...results.run import Cell, Goal, Judgement, Result, overall
from ...text import capital, counted
from ...utils import grouped
from ..document.blocks import Claim
from ..document.wording import (
    in_words,
    listed,
    number,
    plainly,
    points,
    ranked_name,
    situation,
)
from ..sections.no_verdict import comparison
from .phrases import (
    STATUS_OF,
    WORST_FIRST,
    asks_if_sound,
    at,
    gap_phrase,
    share,
    some_of,
    subject_of,
    verdict_sentence,
    worst_status,
)

# The keys of the tables of evidence
WIN_RATES, BY_CASE, FIGURE, VARIANTS = "win-rates", "gaps", "figure", "variants"
MOST_COUNTS = 4  # of players, whose figures one sentence gives


@dataclass(frozen=True)
class Finding:
    """What a run's baseline shows, in a sentence or two, with what decides it."""

    question: str  # that it answers, for a scenario that asks none
    status: Status | None
    claims: list[Claim]
    cell: Cell  # the one that decides it
    judgement: Judgement | None = None  # if a goal decides it
    gap: str = ""  # if one does, alone or as a goal's figure


def finding_of(result: Result) -> Finding:
    """What a run with at least one cell shows. Its goals lead, if it has any."""
    cells, own = result.baseline_cells, grouped(result.goals, lambda j: j.variant)
    goals = [
        j for j in own.get(result.baseline, []) if not FigureName.parse(j.goal.figure).is_change
    ]
    if any(judgement.worst for judgement in goals):
        return _on_goals(result, goals)
    if result.ranking and any(j.worst for j in result.goals if j.variant != result.baseline):
        return _on_variants(result)
    if judged := [cell for cell in cells if cell.verdict_on(result.headline)]:
        return on_fairness(result, judged, result.headline)
    if rivals := [cell for cell in cells if cell.seat_gap]:
        return _without_verdict(result, rivals[0])
    return _together(result, cells)


def goal_name(result: Result, goal: Goal) -> str:
    """A goal in a reader's words: as the scenario names it, or else as plainly as can be."""
    names, count = result.names.goals, f" with {goal.players} players" if goal.players else ""
    if name := names.get(f"for_players.{goal.players}.{goal.figure}", names.get(goal.figure)):
        return name
    label = figure_label(goal)
    if goal.figure in GAPS and goal.measure == "value" and goal.min is None and goal.max:
        rival = label.removesuffix(" gap")
        return f"no {rival} wins over {points(goal.max)} more often than another{count}"
    if goal.measure == "value":
        return goal.text
    limit = goal.text.rpartition("at most ")[2]
    return f"{label} within {limit} of each other at every number of players"


def figure_label(goal: Goal) -> str:
    """The label of the figure that a goal bounds, or whose spread it bounds."""
    if goal.measure == "value":
        return goal.shown_as.label
    return goal.shown_as.label.partition("spread of ")[2].removesuffix(" over player counts")


def _as_it_stands(result: Result) -> str:
    """Words that open a statement about the baseline, if there are other rules to tell it from."""
    if result.baseline != BASELINE:
        return f"with {result.baseline}, "
    return "as it stands, " if result.ranking else ""


def _opening(result: Result, status: Status, statement: str) -> str:
    is_asked = (not result.question or asks_if_sound(result)) and not result.partial
    return verdict_sentence(status, _as_it_stands(result) + statement, is_asked)


def _on_goals(result: Result, goals: list[Judgement]) -> Finding:
    status = overall(goals)
    alike = [judgement for judgement in goals if judgement.status == status]
    decider = max(alike, key=lambda judgement: (bool(judgement.worst), judgement.shortfall))
    verb = {"met": "meets", "missed": "misses", "undecided": "may or may not meet"}[status]
    which = f'its goal, "{goal_name(result, decider.goal)}"'
    every = "both of its goals" if len(goals) == 2 else f"all {len(goals)} of its goals"
    if status == "met" and len(goals) > 1:
        which = every
    elif len(goals) > 1:
        some = f"{len(alike)} of its {len(goals)} goals" if alike != goals else every
        which = f'{some}, {"above all " if alike[1:] else ""}"{goal_name(result, decider.goal)}"'
    cell = _worst_cell(result, decider)
    is_gap = decider.goal.figure in GAPS and decider.goal.measure == "value"
    gap = decider.goal.figure if is_gap and cell.rivalry(decider.goal.figure) else ""
    key = WIN_RATES if gap else FIGURE
    claims = [Claim(_opening(result, status, f"the game {verb} {which}"), key)]
    if decider.worst:
        claims.append(Claim(_goal_finding(result, decider, cell, gap), key))
    question = f"does it meet its {'goals' if goals[1:] else 'goal'}?"
    return Finding(question, status, claims, cell, decider, gap)


def _worst_cell(result: Result, judgement: Judgement) -> Cell:
    """The baseline's cell in which a goal fares worst; for a spread, the first of its row."""
    worst, cells = judgement.worst, result.baseline_cells
    fitting = (
        c for c in cells if worst and c.sweep == worst.sweep and worst.players in (None, c.players)
    )
    return next(fitting, cells[0])


def _goal_finding(result: Result, judgement: Judgement, cell: Cell, gap: str) -> str:
    goal, worst = judgement.goal, judgement.worst
    assert worst
    cases = [c for c in result.baseline_cells if goal.players in (None, c.players)]
    if gap:
        return at(cell, len(cases) > 1, gap_phrase(cell, gap, None))
    figure = result.figures.get(goal.figure)
    row = [(v, c) for c in cases if c.sweep == worst.sweep and (v := c.figure(goal.figure))]
    if goal.measure == "value" or not figure or not row:
        phrase = f"{subject_of(goal.shown_as)} is {_with_unit(worst.value, goal)}"
        return at(cell, len(cases) > 1, phrase) if worst.players else f"At worst, {phrase}."
    (low, fewest), (high, most) = (pick(row, key=lambda pair: pair[0].mean) for pick in (min, max))
    place = f"At worst ({situation(worst)}), " if len(row) < len(cases) else ""
    lower = f"{plainly(low, figure)} with {counted(fewest.players, 'player')}"
    by = f", {_with_unit(worst.value, goal)} less than the " if low.mean > 0 else ", and "
    return capital(
        f"{place}{subject_of(figure)} is {lower}{by}{plainly(high, figure)} with {most.players}."
    )


def _with_unit(value: Estimate, goal: Goal) -> str:
    sign = "+" if FigureName.parse(goal.figure).is_change else ""
    return plainly(value, goal.shown_as, sign) + (" points" if goal.shown_as.in_points else "")


def _on_variants(result: Result) -> Finding:
    """The finding where every goal bounds a change, so the baseline itself has none to meet."""
    by_variant = grouped(result.goals, lambda judgement: judgement.variant)
    del by_variant[result.baseline]
    names = {standing.variant: ranked_name(standing, True) for standing in result.ranking}
    by_status = grouped(by_variant, lambda variant: overall(by_variant[variant]))
    first = [judgements[0] for judgements in by_variant.values() if judgements[0].worst]
    goal = f'the goal "{goal_name(result, result.goals[0].goal)}"'
    goal = goal if len(result.goals) == len(result.ranking) else "every goal"
    tried = f"the {counted(len(by_variant), 'change')} tried"
    status: Status = max(by_status, key=WORST_FIRST.index)
    if meeting := by_status.get("met"):
        some = listed((names[variant] for variant in meeting), most=4)
        statement = f"of {tried}, {some} {'meet' if meeting[1:] else 'meets'} {goal}"
    else:
        statement = (
            f"none of {tried} {'meets' if status == 'missed' else 'is shown to meet'} {goal}"
        )
    claims = [Claim(verdict_sentence(status, statement, not result.question), VARIANTS)]
    best = min(first, key=lambda judgement: judgement.shortfall, default=None)
    if best and best.worst:
        value = f"{subject_of(best.goal.shown_as)} is {_with_unit(best.worst.value, best.goal)}"
        at_worst = " at worst" if len(result.baseline_cells) > 1 else ""
        claims.append(Claim(f"The best is {names[best.variant]}: {value}{at_worst}.", VARIANTS))
    return Finding("does any change meet the goals?", status, claims, result.cells[0], best)


def on_fairness(result: Result, cells: list[Cell], gap: str) -> Finding:
    """The finding on one gap, from those of the baseline's cells that have a verdict on it."""
    status = worst_status(STATUS_OF[cell.verdict_on(gap)] for cell in cells)
    alike = [cell for cell in cells if STATUS_OF[cell.verdict_on(gap)] == status]
    cell = max(alike, key=lambda c: size.mean if (size := c.figure(gap)) else 0)
    subject = result.subject(gap)
    word = {
        "met": "fair",
        "missed": "unfair",
        "undecided": "not shown to be either fair or unfair",
    }[status]
    statement = f"{subject} {word}{_place(alike, cells)}"
    if status != "met" and not cell.sweep:
        fair = [cell for cell in cells if cell.verdict_on(gap) == "fair"]
        statement += f", though fair with {listed(c.players for c in fair)}" if fair else ""
    claims = [
        Claim(_opening(result, status, statement), BY_CASE if cells[1:] else WIN_RATES),
        Claim(at(cell, len(cells) > 1, gap_phrase(cell, gap, result.tolerance)), WIN_RATES),
    ]
    name, _, verb = subject.rpartition(" ")
    return Finding(f"{verb} {name} fair?", status, claims, cell, gap=gap)


def _place(some: Sequence[Cell], cells: Sequence[Cell]) -> str:
    """Words that say which of these cells are meant; "" if there is only one."""
    if len(cells) == 1:
        return ""
    if cells[0].sweep:
        return f" in {some_of(len(some), len(cells))}"
    return f" with {listed((cell.players for cell in some), most=8)} players"


def _without_verdict(result: Result, cell: Cell) -> Finding:
    if cell.no_verdict == "same game":
        claims = [
            Claim("Not yet known: every game was the same, so there is no verdict.", WIN_RATES)
        ]
        return Finding("is it fair?", "undecided", claims, cell)
    whose = "factions" if isinstance(cell.strategies, dict) else "seats"
    opening = f"There is no verdict on the {whose}, since they play different strategies."
    claims = [Claim(opening, WIN_RATES), Claim(comparison(result, cell), WIN_RATES)]
    return Finding("who wins?", None, claims, cell)


def is_played_for_score(cells: Sequence[Cell]) -> bool:
    """Whether each of these cells is played for its score."""
    return all(cell.is_played_for_score for cell in cells)


def _together(result: Result, cells: list[Cell]) -> Finding:
    """The finding where there are no rivals: how often the game is won, or else what is scored."""
    for_score = is_played_for_score(cells)
    name = SCORE if for_score else result.headline
    found = [(value, cell) for cell in cells if (value := cell.figure(name))]
    show = number if for_score else share
    if cells[0].sweep or len(found) > MOST_COUNTS:
        ends = (pick(found, key=lambda pair: pair[0].mean) for pick in (min, max))
        values = "from " + ", to ".join(f"{show(v)} with {situation(c)}" for v, c in ends)
    else:
        values = listed(f"{show(value)} with {situation(cell)}" for value, cell in found)
    statement = f"the {'average score' if for_score else 'share of games won'} is {values}"
    claims = [Claim(capital(f"{_as_it_stands(result)}{statement}."), FIGURE)]
    cell = min(found, key=lambda pair: pair[0].mean)[1]
    if for_score:
        least, most = (f"{cell.score_percentiles[p].mean:,.0f}" for p in ("5", "95"))
        if least != most:
            claims.append(
                Claim(f"With {situation(cell)}, 9 games in 10 score from {least} to {most}.")
            )
    elif len(cell.lost_by) > 1:
        way = max(cell.lost_by, key=lambda ending: cell.lost_by[ending].mean)
        loss = f'the commonest loss is "{in_words(way)}", in {share(cell.lost_by[way])} of games'
        claims.append(Claim(at(cell, len(cells) > 1, loss)))
    question = "what does it score?" if for_score else "how often is it won?"
    return Finding(question, None, claims, cell)
