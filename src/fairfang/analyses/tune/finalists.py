"""Measuring the finalists again, on fresh games, and putting them in order."""

import math
import re
from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from fairfang_kernels.support.inputs import toml

from ...execution.runner import Runner
from ...results.base import BASELINE
from ...results.run import Judgement, Result, overall
from ...results.tune import Finalist
from ...stats.goals import distance
from ...stats.summary import cell_stats_of, judge_all, summarize
from ...text import plain
from ...utils import grouped
from ..run import play
from .space import Candidate, Space


def confirm(space: Space, field: list[Candidate], runner: Runner) -> tuple[list[Finalist], Result]:
    entrants = [space.baseline, *field]
    plan = space.plan.with_variants({str(each): space.layers(each) for each in field})
    samples = play(plan, runner)
    by_variant = grouped(judge_all(plan, samples), lambda judgement: judgement.variant)
    judged = dict(zip(entrants, by_variant.values(), strict=True))

    # The same games again as a result, with the worthwhile ones only and their names in order.
    names = named(space, _worthwhile(space, judged))
    rivals = [candidate for candidate in names if candidate != space.baseline]
    plan = space.plan.with_variants({names[each]: space.layers(each) for each in rivals})
    tallies = [
        [samples[start + entrants.index(each)].tally for each in (space.baseline, *rivals)]
        for start in range(0, len(samples), len(entrants))
    ]
    result = summarize(plan, cell_stats_of(plan, tallies), runner.seconds, partial=False)
    return [finalist(space, each, name, judged[each]) for each, name in names.items()], result


def _worthwhile(space: Space, judged: Mapping[Candidate, list[Judgement]]) -> list[Candidate]:
    """Best first. Beside rules that meet the goals, a miss is of interest only if it is simpler."""
    status = {each: overall(own) for each, own in judged.items()}
    short = {
        each: -math.inf if status[each] == "met" else distance(own) for each, own in judged.items()
    }
    changes = {each: len(space.changes(each)) for each in judged}
    order = sorted(
        judged,
        key=lambda c: (("met", "undecided", "missed").index(status[c]), short[c], changes[c]),
    )
    enough = changes[order[0]] if status[order[0]] == "met" else len(space.axes) + 1
    return [
        each
        for each in order
        if each == space.baseline
        or not (
            (status[each] == "missed" and changes[each] >= enough)
            or any(space.adds_to(each, other) and short[other] <= short[each] for other in order)
        )
    ]


def named(space: Space, candidates: Sequence[Candidate]) -> dict[Candidate, str]:
    letters = iter(ascii_lowercase)
    return {c: BASELINE if c == space.baseline else f"tuned-{next(letters)}" for c in candidates}


def finalist(space: Space, candidate: Candidate, name: str, judged: list[Judgement]) -> Finalist:
    changes = plain(space.changes(candidate))
    lines = [
        f"{key if re.fullmatch(r'[A-Za-z0-9_.-]+', key) else toml(key)} = {toml(value)}\n"
        for key, value in changes.items()
    ]
    text = f"[variants.{name}]\n{''.join(lines)}" if changes else ""
    return Finalist(name=name, changes=changes, toml=text, status=overall(judged))
