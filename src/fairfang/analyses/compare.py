"""What changed between two results, from their figures alone."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike, fspath
from typing import Any

from fairfang_kernels.support.inputs import InputError

from ..results.base import BASELINE, About, Conditions, Estimate, Figure, Z, critical
from ..results.compare import TITLE, USAGE, Changes, Difference, Edit
from ..results.figures import (
    GAPS,
    part_of,
    win_rate_of,
)
from ..results.run import Cell, Result
from ..results.saved import AnyResult, as_result, load
from ..results.sensitivity import Sensitivity
from ..results.skill import Climb, Contest, Ladder, Tournament
from ..results.tune import Tuning
from ..text import bare, counted
from ..utils import flatten, own_version

Saved = AnyResult | str | PathLike[str]


@dataclass
class ComparedCase:
    """All that one result says of one case."""

    inputs: Mapping[str, Any] = field(default_factory=dict)
    verdicts: Mapping[str, Any] = field(default_factory=dict)
    figures: Mapping[str, tuple[Figure, Estimate | None]] = field(default_factory=dict)
    conditions: Conditions | None = None


def compare(before: Saved, after: Saved) -> Changes:
    """Two results of one analysis, or their files."""
    given = before, after
    old, new = (
        load(each) if isinstance(each, str | PathLike) else as_result(each) for each in given
    )
    files = [fspath(each) for each in given if isinstance(each, str | PathLike)]
    kinds = [getattr(each, "analysis", "run") for each in (old, new)]
    if kinds[0] != kinds[1] or "changes" in kinds:
        raise InputError(
            f"these are results of `{'` and `'.join(kinds)}`; compare two of one analysis"
        )
    olds, news = dict(_cases(old)), dict(_cases(new))
    both = {name: (olds[name], news[name]) for name in news if name in olds}
    was, now = _about(old), _about(new)
    whole = [
        {TITLE: each.title, "the seed": each.seed, "fairfang's version": each.version}
        for each in (was, now)
    ]
    pairs = [
        (case, name, figure, a, b)
        for case, (one, other) in both.items()
        for name, (figure, b) in other.figures.items()
        if b and (a := one.figures.get(name, (figure, None))[1])
    ]
    same_dice, strictly = _share_dice(old, new), critical(len(pairs) or 1) / Z
    return Changes(
        **now.model_dump(include=set(About.model_fields) - {"version", "command"}),
        version=own_version(),
        command=["report", *files] * (len(files) == 2),
        sources=files if len(files) == 2 else ["the first result", "the second"],
        partial=old.partial or new.partial,
        same_dice=same_dice,
        cases=[case.conditions for case in news.values() if case.conditions],
        only_before=[name for name in olds if name not in news],
        only_after=[name for name in news if name not in olds],
        inputs=_edits({"": whole} | {name: [c.inputs for c in own] for name, own in both.items()}),
        verdicts=_edits({name: [c.verdicts for c in own] for name, own in both.items()}),
        figures=[
            Difference(
                case=case,
                figure=name,
                shown_as=figure,
                before=a,
                after=b,
                change=(change := _change(a, b, same_dice)),
                stands=_stands(change, strictly),
            )
            for case, name, figure, a, b in pairs
        ],
    )


def _about(result: AnyResult) -> About:
    if not isinstance(result, Tuning | Sensitivity):
        return result
    if not result.result:
        raise InputError("a search that was stopped has no figures to compare")
    return result.result


def _share_dice(old: AnyResult, new: AnyResult) -> bool:
    """Sets of guesses take the seeds that follow the scenario's."""
    reach = max(len(each.sets) if isinstance(each, Sensitivity) else 0 for each in (old, new))
    return abs(_about(old).seed - _about(new).seed) <= reach


def _change(before: Estimate, after: Estimate, same_dice: bool) -> Estimate:
    """Newcombe's interval. On the same dice, however the two are related, margins at most add."""
    down = after.mean - after.low, before.high - before.mean
    up = after.high - after.mean, before.mean - before.low
    below, above = (sum(each) if same_dice else math.hypot(*each) for each in (down, up))
    mean = after.mean - before.mean
    return Estimate(mean, mean - below, mean + above)


def _stands(change: Estimate, strictly: float) -> bool:
    margin = change.mean - change.low if change.mean > 0 else change.high - change.mean
    return abs(change.mean) > strictly * margin


def _edits(cases: Mapping[str, list[Any]]) -> list[Edit]:
    found: dict[tuple[str, str, str], list[str]] = {}
    for case, (old, new) in cases.items():
        for key in new | old:
            if old.get(key) != new.get(key):
                before, after = ("none" if e.get(key) is None else bare(e[key]) for e in (old, new))
                found.setdefault((key, before, after), []).extend([case] * bool(case))
    return [Edit(what=k, before=a, after=b, cases=own) for (k, a, b), own in found.items()]


def _name(case: Any, *more: str | None) -> str:
    point = [f"{key} = {bare(value)}" for key, value in case.sweep.items()]
    variant = case.variant * (case.variant != BASELINE)
    return ", ".join(filter(None, [counted(case.players, "player"), *point, variant, *more]))


def _rate(label: str, in_points: bool = False) -> Figure:
    return Figure(label=label, is_rate=True, in_points=in_points)


def _conditions(case: Conditions) -> Conditions:
    return Conditions(**case.model_dump(include=set(Conditions.model_fields)))


def _cases(result: AnyResult) -> Iterator[tuple[str, ComparedCase]]:
    match result:
        case Result():
            for cell in result.cells:
                yield (
                    _name(cell),
                    _of_cell(
                        cell, {result.headline: result.figures[result.headline]} | result.figures
                    ),
                )
            goals = {f"{each.variant}: {each.goal.text}": each.status for each in result.goals}
            yield (
                "all cases",
                ComparedCase(
                    {"tolerance": result.tolerance, "shape.playouts": result.shape_playouts}, goals
                ),
            )
        case Tuning(result=Result() as measured):
            yield from _cases(measured)
        case Sensitivity():
            yield from _cases(result.result)
            ends: dict[str, dict[str, tuple[Figure, Estimate | None]]] = {}
            for each in result.ranges:
                for end, value in ("lowest", each.lowest), ("highest", each.highest):
                    figure = each.shown_as.model_copy(
                        update={"label": f"{end} {each.shown_as.label}"}
                    )
                    ends.setdefault(_name(each, "over the sets"), {})[f"{each.figure}.{end}"] = (
                        figure,
                        value,
                    )
            yield from ((name, ComparedCase(figures=own)) for name, own in ends.items())
            fates = {c.text: f"holds in {c.holds}, fails in {c.fails}" for c in result.conclusions}
            yield (
                "all sets",
                ComparedCase(
                    {"sets": len(result.sets), "games in a set": result.games_per_cell}
                    | {f"guesses at {k}": v for k, v in result.varied.items()},
                    fates,
                ),
            )
        case Tournament():
            for contest in result.contests:
                yield _name(contest, contest.role and f"as {contest.role}"), _of_contest(contest)
        case Ladder():
            for climb in result.climbs:
                yield from _of_climb(climb, result.figures)


def _of_cell(cell: Cell, figures: Mapping[str, Figure]) -> ComparedCase:
    found = {name: (figure, cell.figure(name)) for name, figure in figures.items()}
    for rivalry in cell.rivalries().values():
        for name, rate in rivalry.rates.items():
            found.setdefault(win_rate_of(name), (_rate(f"{rivalry.label(name)}'s win rate"), rate))
    for title, uses in cell.usage.items():
        for name, use in uses.items():
            label = Figure(label=f"{title}: {name}, times a player", is_rate=False)
            found[part_of(USAGE, f"{title}.{name}")] = label, use.times
    played = {
        "strategies": cell.strategies,
        "roles": cell.roles,
        "games": cell.games,
        "shape.games": cell.shape_games,
    }
    verdicts = {figures[gap].label: cell.verdict_on(gap) for gap in GAPS if gap in figures}
    return ComparedCase(flatten(cell.settings) | played, verdicts, found, _conditions(cell))


def _of_contest(contest: Contest) -> ComparedCase:
    rates = {f"{d.strategy} against {d.against}": d.win_rate for d in contest.duels}
    rates = {f"wins of {each.strategy}": each.win_rate for each in contest.standings} | rates
    entrants = sorted(each.strategy for each in contest.standings)
    return ComparedCase(
        flatten(contest.settings) | {"strategies": entrants, "games": contest.games},
        {"the dominant strategy": contest.dominant},
        {name: (_rate(name), rate) for name, rate in rates.items()},
        _conditions(contest),
    )


def _of_climb(climb: Climb, figures: Mapping[str, Figure]) -> Iterator[tuple[str, ComparedCase]]:
    for rung in climb.rungs:
        case = _of_cell(rung.table, figures)
        skill = {f"skill.{k}": (_rate(f"skill against {k}"), v) for k, v in rung.skill.items()}
        case.figures = {**skill, **case.figures}
        yield _name(climb, climb.role and f"as {climb.role}", rung.strategy), case
