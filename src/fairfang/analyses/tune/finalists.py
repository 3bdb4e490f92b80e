"""Measuring the finalists again, on fresh games, and putting them in order."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import chain
from string import ascii_lowercase

from fairfang_kernels.support.inputs import toml

from ...execution.runner import Runner
from ...results.base import BASELINE
from ...results.run import Judgement, Result, overall
from ...results.tune import Finalist
from ...stats.goals import distance, outlook
from ...stats.summary import cell_stats_of, judge_all, summarize
from ...text import as_json_value
from ...utils import grouped
from ..run import play
from .space import Candidate, RuleSpace


def measure_finalists(
    space: RuleSpace, candidates: list[Candidate], runner: Runner
) -> tuple[list[Finalist], Result]:
    """Play the finalists on the scenario's own seed. Give them best first, and their `Result`."""
    entrants = [space.baseline, *candidates]
    plan = space.plan.with_variants({str(c): space.layers(c) for c in candidates})
    cells, played = play(plan, runner), plan.cells
    by_variant = grouped(judge_all(plan, cells), lambda judgement: judgement.variant)
    judged = dict(zip(entrants, by_variant.values(), strict=True))

    # The result holds those same games, but only of the worthwhile finalists, named in order.
    names = name_candidates(space, _worthwhile(space, judged))
    rivals = [candidate for candidate in names if candidate != space.baseline]
    plan = space.plan.with_variants({names[c]: space.layers(c) for c in rivals})
    places = [
        [start + entrants.index(c) for c in (space.baseline, *rivals)]
        for start in range(0, len(cells), len(entrants))
    ]
    tallies = [[cells[place].tally for place in group] for group in places]
    for cell, place in zip(plan.cells, chain(*places), strict=True):
        cell.match.learners.panels |= played[place].match.panels  # for the result's `strengths`
    result = summarize(plan, cell_stats_of(plan, tallies), runner.seconds, partial=False)
    return [make_finalist(space, c, name, judged[c]) for c, name in names.items()], result


def _worthwhile(space: RuleSpace, judged: Mapping[Candidate, list[Judgement]]) -> list[Candidate]:
    """The finalists worth showing, best first.

    Beside rules that meet the goals, a miss is of interest only if it is simpler. And a finalist
    that adds changes to another must do better than that one.
    """
    status = {c: outlook(judged[c]) for c in judged}
    shortfall = {c: -math.inf if status[c] == "met" else distance(judged[c]) for c in judged}
    changes = {c: len(space.changes(c)) for c in judged}
    order = sorted(
        judged,
        key=lambda c: (("met", "undecided", "missed").index(status[c]), shortfall[c], changes[c]),
    )
    enough_changes = changes[order[0]] if status[order[0]] == "met" else len(space.axes) + 1

    def is_outdone(candidate: Candidate) -> bool:
        if status[candidate] == "missed" and changes[candidate] >= enough_changes:
            return True
        simpler = (other for other in order if space.adds_to(candidate, other))
        return any(shortfall[other] <= shortfall[candidate] for other in simpler)

    return [c for c in order if c == space.baseline or not is_outdone(c)]


def name_candidates(space: RuleSpace, candidates: Sequence[Candidate]) -> dict[Candidate, str]:
    """Each one's name as a variant: tuned-a, tuned-b and so on. The baseline keeps its own."""
    letters = iter(ascii_lowercase)
    return {c: BASELINE if c == space.baseline else f"tuned-{next(letters)}" for c in candidates}


def make_finalist(
    space: RuleSpace, candidate: Candidate, name: str, judged: list[Judgement]
) -> Finalist:
    """A candidate as the result shows it, with the TOML to paste into a scenario."""
    changes = as_json_value(space.changes(candidate))
    lines = [
        f"{key if re.fullmatch(r'[A-Za-z0-9_.-]+', key) else toml(key)} = {toml(value)}\n"
        for key, value in changes.items()
    ]
    text = f"[variants.{name}]\n{''.join(lines)}" if changes else ""
    return Finalist(name=name, changes=changes, toml=text, status=overall(judged))
