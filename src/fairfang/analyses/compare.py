"""`compare`: what changed between two results, from their figures alone."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike, fspath
from typing import Any

from fairfang_kernels.support.inputs import InputError

from ..results.base import BASELINE, About, Conditions, Estimate, Figure, Z, critical
from ..results.compare import TITLE, USAGE, Changes, Difference, Edit
from ..results.figures import GAPS, part_of, win_rate_of
from ..results.learning import LearnedPlay, Learning
from ..results.run import Cell, Result
from ..results.saved import AnyResult, as_result, load
from ..results.sensitivity import Sensitivity
from ..results.skill import Climb, Contest, Ladder, Tournament
from ..results.tune import Tuning
from ..text import bare, counted
from ..utils import fairfang_version, flatten

Saved = AnyResult | str | PathLike[str]


@dataclass
class ComparedCase:
    """All that one result says of one case, in a form that every analysis shares."""

    inputs: Mapping[str, Any] = field(default_factory=dict)
    verdicts: Mapping[str, Any] = field(default_factory=dict)
    figures: Mapping[str, tuple[Figure, Estimate | None]] = field(default_factory=dict)
    conditions: Conditions | None = None


def compare(before: Saved, after: Saved) -> Changes:
    """Find what changed between two results of one analysis. It plays nothing.

    `before` and `after` are each a result, or the path of one that was saved as `.json`. It gives
    their `Changes`, to `show` or `save`: the settings and verdicts that differ, and each figure's
    change, with whether that is more than luck could explain. Cases are matched by variant, players
    and sweep.

        fairfang.show(fairfang.compare("last-week.json", fairfang.run("my-rules.toml")))

    Use it after editing a game's code or files. To compare two values of a setting, a variant gives
    a closer answer, since it is measured game by game against the baseline.
    """
    given = before, after
    old, new = (
        load(saved) if isinstance(saved, str | PathLike) else as_result(saved) for saved in given
    )
    files = [fspath(saved) for saved in given if isinstance(saved, str | PathLike)]
    kinds = [getattr(result, "analysis", "run") for result in (old, new)]
    if kinds[0] != kinds[1] or "changes" in kinds:
        raise InputError(
            f"these are results of `{'` and `'.join(kinds)}`; compare two of one analysis"
        )
    old_cases, new_cases = dict(_cases(old)), dict(_cases(new))
    both = {name: (old_cases[name], new_cases[name]) for name in new_cases if name in old_cases}
    general_inputs = [
        {TITLE: about.title, "the seed": about.seed, "fairfang's version": about.version}
        for about in (_about(old), _about(new))
    ]
    inputs = {name: [case.inputs for case in pair] for name, pair in both.items()}
    verdicts = {name: [case.verdicts for case in pair] for name, pair in both.items()}
    pairs = [
        (case, name, figure, old_value, new_value)
        for case, (old_case, new_case) in both.items()
        for name, (figure, new_value) in new_case.figures.items()
        if new_value and (old_value := old_case.figures.get(name, (figure, None))[1])
    ]
    same_dice = _share_dice(old, new)
    stretch = critical(len(pairs) or 1) / Z  # of a margin, to allow for so many comparisons
    return Changes(
        **_about(new).model_dump(
            include=set(About.model_fields) - {"version", "command", "names", "conclusion"}
        ),
        version=fairfang_version(),
        command=["report", *files] if len(files) == 2 else [],
        sources=files if len(files) == 2 else ["the first result", "the second"],
        partial=old.partial or new.partial,
        same_dice=same_dice,
        cases=[case.conditions for case in new_cases.values() if case.conditions],
        only_before=[name for name in old_cases if name not in new_cases],
        only_after=[name for name in new_cases if name not in old_cases],
        inputs=_edits({"": general_inputs} | inputs),
        verdicts=_edits(verdicts),
        figures=[
            Difference(
                case=case,
                figure=name,
                shown_as=figure,
                before=old_value,
                after=new_value,
                change=(change := _change(old_value, new_value, same_dice)),
                stands=_stands(change, stretch),
            )
            for case, name, figure, old_value, new_value in pairs
        ],
    )


def _about(result: AnyResult) -> About:
    """The part of a result that says which game was played, and with which seed."""
    if not isinstance(result, Tuning | Sensitivity):
        return result
    if not result.result:
        raise InputError("a search that was stopped has no figures to compare")
    return result.result


def _share_dice(old: AnyResult, new: AnyResult) -> bool:
    """Whether two results met any of the same dice. Sets of guesses take the next seeds too."""
    reach = max(len(result.sets) if isinstance(result, Sensitivity) else 0 for result in (old, new))
    return abs(_about(old).seed - _about(new).seed) <= reach


def _change(before: Estimate, after: Estimate, same_dice: bool) -> Estimate:
    """The change in a figure, with Newcombe's interval.

    On the same dice the margins are added instead, which holds however the two are related.
    """
    down = after.mean - after.low, before.high - before.mean
    up = after.high - after.mean, before.mean - before.low
    below, above = (sum(margins) if same_dice else math.hypot(*margins) for margins in (down, up))
    mean = after.mean - before.mean
    return Estimate(mean, mean - below, mean + above)


def _stands(change: Estimate, stretch: float) -> bool:
    """Whether a change is still clear of zero when its margin is stretched."""
    margin = change.mean - change.low if change.mean > 0 else change.high - change.mean
    return abs(change.mean) > stretch * margin


def _edits(cases: Mapping[str, list[Any]]) -> list[Edit]:
    """Each value that differs, with the cases in which it does.

    `cases` has the old and the new values by case. Those of the whole result are under "".
    """
    found: dict[tuple[str, str, str], list[str]] = {}
    for case, (old, new) in cases.items():
        for key in new | old:
            if old.get(key) != new.get(key):
                edit = key, _as_text(old.get(key)), _as_text(new.get(key))
                found.setdefault(edit, []).extend([case] if case else [])
    return [
        Edit(what=key, before=before, after=after, cases=names)
        for (key, before, after), names in found.items()
    ]


def _as_text(value: object) -> str:
    return "none" if value is None else bare(value)


def _case_name(case: Any, *more: str | None) -> str:
    """The name by which a case is matched and shown, such as "3 players, always-d4"."""
    point = [f"{key} = {bare(value)}" for key, value in case.sweep.items()]
    variant = "" if case.variant == BASELINE else case.variant
    return ", ".join(filter(None, [counted(case.players, "player"), *point, variant, *more]))


def _rate_figure(label: str, in_points: bool = False) -> Figure:
    return Figure(label=label, is_rate=True, in_points=in_points)


def _conditions(case: Conditions) -> Conditions:
    """A cell's or a contest's conditions alone, without its figures."""
    return Conditions(**case.model_dump(include=set(Conditions.model_fields)))


def _cases(result: AnyResult) -> Iterator[tuple[str, ComparedCase]]:
    """Any analysis's result as cases to compare, each with its name."""
    match result:
        case Result():
            yield from _of_run(result)
        case Tuning(result=Result() as measured):
            yield from _of_run(measured)
        case Sensitivity():
            yield from _of_run(result.result)
            yield from _of_sets(result)
        case Tournament():
            for contest in result.contests:
                name = _case_name(contest, contest.role and f"as {contest.role}")
                yield name, _of_contest(contest)
        case Ladder():
            for climb in result.climbs:
                yield from _of_climb(climb, result.figures)
        case Learning():
            for play in result.cases:
                yield _case_name(play, play.role and f"as {play.role}"), _of_play(play, result)


def _of_run(result: Result) -> Iterator[tuple[str, ComparedCase]]:
    headline_first = {result.headline: result.figures[result.headline]} | result.figures
    for cell in result.cells:
        yield _case_name(cell), _of_cell(cell, headline_first)
    inputs = {"tolerance": result.tolerance, "shape.playouts": result.shape_playouts}
    goals = {f"{judged.variant}: {judged.goal.text}": judged.status for judged in result.goals}
    yield "all cases", ComparedCase(inputs, goals)


def _of_sets(result: Sensitivity) -> Iterator[tuple[str, ComparedCase]]:
    ends: dict[str, dict[str, tuple[Figure, Estimate | None]]] = {}
    for span in result.ranges:
        figures = ends.setdefault(_case_name(span, "over the sets"), {})
        for end, value in ("lowest", span.lowest), ("highest", span.highest):
            figure = span.shown_as.model_copy(update={"label": f"{end} {span.shown_as.label}"})
            figures[f"{span.figure}.{end}"] = figure, value
    yield from ((name, ComparedCase(figures=figures)) for name, figures in ends.items())
    sizes = {"sets": len(result.sets), "games in a set": result.games_per_cell}
    guesses = {f"guesses at {key}": values for key, values in result.varied.items()}
    verdicts = {c.text: f"holds in {c.holds}, fails in {c.fails}" for c in result.conclusions}
    yield "all sets", ComparedCase(sizes | guesses, verdicts)


def _of_cell(cell: Cell, figures: Mapping[str, Figure]) -> ComparedCase:
    found = {name: (figure, cell.figure(name)) for name, figure in figures.items()}
    for rivalry in cell.rivalries().values():
        for name, rate in rivalry.rates.items():
            found.setdefault(
                win_rate_of(name), (_rate_figure(f"{rivalry.label(name)}'s win rate"), rate)
            )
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
    verdicts = {
        **{figures[gap].label: cell.verdict_on(gap) for gap in GAPS if gap in figures},
        "the reason for no verdict": cell.no_verdict,
        "changed, and never taken": cell.untaken or None,
    }
    return ComparedCase(flatten(cell.settings) | played, verdicts, found, _conditions(cell))


def _of_contest(contest: Contest) -> ComparedCase:
    rates = {f"{duel.strategy} against {duel.against}": duel.win_rate for duel in contest.duels}
    rates = {
        f"wins of {entrant.strategy}": entrant.win_rate for entrant in contest.standings
    } | rates
    entrants = sorted(entrant.strategy for entrant in contest.standings)
    scores = {f"score of {entrant.strategy}": entrant.score for entrant in contest.standings}
    return ComparedCase(
        flatten(contest.settings) | {"strategies": entrants, "games": contest.games},
        {"the dominant strategy": contest.dominant},
        {name: (_rate_figure(name), rate) for name, rate in rates.items()}
        | {name: (Figure(label=name, is_rate=False), score) for name, score in scores.items()},
        _conditions(contest),
    )


def _of_play(play: LearnedPlay, learning: Learning) -> ComparedCase:
    strength = play.strength
    label = "score" if strength.by_score else "win rate against its rival"
    shares = {f'choices of "{habit.move}"': habit.overall for habit in play.habits}
    played = {"strategy": learning.strategy, "against": learning.against, "rival": strength.against}
    return ComparedCase(
        flatten(play.settings) | played,
        {"the player's strength": strength.verdict},
        {label: (Figure(label=label, is_rate=not strength.by_score), strength.own)}
        | {name: (_rate_figure(name), share) for name, share in shares.items()},
        _conditions(play),
    )


def _of_climb(climb: Climb, figures: Mapping[str, Figure]) -> Iterator[tuple[str, ComparedCase]]:
    for rung in climb.rungs:
        case = _of_cell(rung.table, figures)
        skill = {
            f"skill.{table}": (_rate_figure(f"skill against {table}"), edge)
            for table, edge in rung.skill.items()
        }
        case.figures = {**skill, **case.figures}
        yield _case_name(climb, climb.role and f"as {climb.role}", rung.strategy), case
