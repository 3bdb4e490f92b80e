"""`tune`: find the fewest rule changes that meet a scenario's goals."""

from collections.abc import Mapping
from typing import Any

from fairfang_kernels.support.inputs import InputError, within

from ...execution.progress import Progress
from ...execution.runner import Runner
from ...planning.goals import check_applies
from ...planning.plan import Plan, check_size, make_plan
from ...planning.scenario import Players, Source
from ...results.base import Timing
from ...results.figures import TABLE_WINS, WIN_RATE
from ...results.run import Result
from ...results.tune import Finalist, Tuning
from ..session import open_session, partial_on_ctrl_c
from .finalists import confirm, finalist, named
from .search import FINALISTS, RuleSearch
from .space import Space


def tune(
    scenario: Source,
    *,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    threads: int | None = None,
    device: str = "cpu",
    cluster: Any = None,
    interpreted: bool = False,
    progress: Progress | None = None,
) -> Tuning:
    """Search the values under [tune] for rules that meet [goals]. The options are `run`'s."""
    written, runner = open_session(scenario, locals())
    plan, ignored = make_plan(written.asked("tune").but(variants={})), list(written.file.variants)
    with within(written.name):
        search = _prepare(plan, runner)

    def so_far() -> Tuning:
        leaders = search.field[:FINALISTS] if search.rounds else search.survivors(FINALISTS)
        names = named(search.space, [*leaders, search.space.baseline])
        finalists = [finalist(search.space, each, name, []) for each, name in names.items()]
        return _tuning(search, finalists, None, ignored)

    with runner.running(plan):
        runner.ready(plan)
        with partial_on_ctrl_c(so_far):
            search.run()
            finalists, result = confirm(search.space, search.field, runner)
        return _tuning(search, finalists, result, ignored)


def _prepare(plan: Plan, runner: Runner) -> RuleSearch:
    if not plan.goals:
        alone = plan.headline == TABLE_WINS
        raise InputError(
            "goals: tune needs some; add [goals], and a line such as "
            + (f"{WIN_RATE} = {{min = 0.5}}" if alone else f"{plan.headline} = {{max = 0.02}}")
        )
    with within("goals"):
        for goal in plan.goals:
            counts = sorted({case.players for case in plan.cases})
            check_applies(goal, counts, plan.game, plan.cells[0].match.rotates)
    check_size(len(plan.cases) * (FINALISTS + 1), plan.scenario)
    search = RuleSearch(Space(plan), runner)
    if not search.field:
        reason = next(iter(search.space.refusals.values()))
        raise InputError(f"tune: the game refuses every change listed, the first with: {reason}")
    return search


def _tuning(
    search: RuleSearch, finalists: list[Finalist], result: Result | None, ignored: list[str]
) -> Tuning:
    space = search.space
    return Tuning(
        title=space.plan.game.title,
        partial=result is None,
        opened={axis.key: len(axis.values) for axis in space.axes},
        candidates=space.size,
        tried=len({*search.tried, *(search.field if result else ()), space.baseline}),
        refused=len(space.refusals),
        first_refusal=next(iter(space.refusals.values()), ""),
        rounds=search.rounds,
        games=search.runner.games,
        grid_games=space.size * len(space.plan.cases) * search.full_games,
        ignored_variants=ignored,
        finalists=finalists,
        result=result,
        timing=Timing(play_seconds=search.runner.seconds),
    )
