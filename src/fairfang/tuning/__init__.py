"""`tune`: find the fewest rule changes that meet a scenario's goals."""

import re
from collections.abc import Mapping
from string import ascii_lowercase
from typing import Any

from fairfang_kernels.inputs import InputError, toml, within

from ..analysis import Interrupted, measure
from ..findings import Finalist, Tuning
from ..goals import check_applies
from ..judging import distance
from ..plan import Plan, check_size, make_plan
from ..result import BASELINE, Result, Timing, grouped, overall
from ..runner import Progress, Runner
from ..scenario import Players, Source, load_scenario
from ..text import plain
from .search import FINALISTS, Search
from .space import Candidate, Space


def tune(
    scenario: Source,
    *,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Tuning:
    """Search the values under [tune] for rules that meet [goals]. The options are `run`'s."""
    runner = Runner(threads, progress)
    written = load_scenario(
        scenario, games=games, precision=precision, seed=seed, players=players, rules=rules
    )
    plan, ignored = make_plan(written.but(variants={})), list(written.file.variants)
    with within(written.name):
        search = _prepare(plan, runner)
    runner.compile(plan.groups[0])
    try:
        search.run()
        named = _named(search.field)
        variants = {name: search.space.layers(candidate) for name, candidate in named.items()}
        result = measure(plan.with_variants(variants), runner)
    except KeyboardInterrupt:
        so_far = search.field if search.rounds else search.survivors(FINALISTS)
        raise Interrupted(_tuning(search, _named(so_far), None, ignored)) from None
    return _tuning(search, named, result, ignored)


def _prepare(plan: Plan, runner: Runner) -> Search:
    if not plan.goals:
        raise InputError(
            "goals: tune needs some; add [goals], and a line such as seat_gap = {max = 0.02}"
        )
    with within("goals"):
        for goal in plan.goals:
            check_applies(goal, sorted({case.players for case in plan.cases}))
    check_size(len(plan.cases) * (FINALISTS + 1), plan.scenario)
    search = Search(Space(plan), runner)
    if not search.field:
        reason = next(iter(search.space.refusals.values()))
        raise InputError(f"tune: the game refuses every change listed, the first with: {reason}")
    return search


def _named(field: list[Candidate]) -> dict[str, Candidate]:
    names = (f"tuned-{letter}" for letter in ascii_lowercase)
    return dict(zip(names, field[:FINALISTS], strict=False))


def _tuning(
    search: Search, named: dict[str, Candidate], result: Result | None, ignored: list[str]
) -> Tuning:
    space, judged = search.space, grouped(result.goals if result else [], lambda each: each.variant)
    named = named | {BASELINE: space.baseline}
    finalists = []
    for name, candidate in named.items():
        changes, status = plain(space.changes(candidate)), overall(judged.get(name, []))
        finalists.append(
            Finalist(name=name, changes=changes, toml=_toml(name, changes), status=status)
        )

    def merit(finalist: Finalist) -> tuple[int, float]:
        place = ("met", "undecided", "missed").index(finalist.status)
        return place, distance(judged.get(finalist.name, [])) if place else len(finalist.changes)

    return Tuning(
        title=space.plan.game.title,
        partial=result is None,
        opened={axis.key: len(axis.values) for axis in space.axes},
        candidates=space.size,
        tried=len(search.tried | set(named.values())),
        refused=len(space.refusals),
        first_refusal=next(iter(space.refusals.values()), ""),
        rounds=search.rounds,
        games=search.runner.games,
        grid_games=space.size * len(space.plan.cases) * search.full_games,
        ignored_variants=ignored,
        finalists=sorted(finalists, key=merit),
        result=result,
        timing=Timing(play_seconds=search.runner.seconds),
    )


def _toml(name: str, changes: dict[str, Any]) -> str:
    lines = [
        f"{key if re.fullmatch(r'[A-Za-z0-9_.-]+', key) else toml(key)} = {toml(value)}\n"
        for key, value in changes.items()
    ]
    return f"[variants.{name}]\n{''.join(lines)}" if changes else ""
