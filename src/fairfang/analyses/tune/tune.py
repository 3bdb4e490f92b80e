"""`tune`: find the fewest rule changes that meet a scenario's goals."""

from collections.abc import Mapping
from typing import Any

from fairfang_kernels.support.inputs import InputError, errors_in

from ...execution.progress import Progress
from ...execution.runner import Runner
from ...planning.goals import check_applies, check_judged
from ...planning.plan import Plan, check_size, make_plan
from ...planning.scenario import Players, Source
from ...results.base import Timing
from ...results.figures import TABLE_WINS, WIN_RATE
from ...results.run import Result
from ...results.tune import Finalist, Tuning
from ..session import open_session, partial_on_ctrl_c
from .finalists import make_finalist, measure_finalists, name_candidates
from .search import FINALISTS, RuleSearch
from .space import RuleSpace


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
    """Search for the fewest rule changes that meet a scenario's goals.

    The scenario needs `[goals]`, and the values to try under `[tune]`. Its variants take no part,
    and a key that `rules` sets stays fixed. `games` or `precision` is for the finalists, and the
    rounds before them play fewer. The other options are those of `run`.

    It gives a `Tuning`, to `show` or `save`. Its `finalists` come best first, with the baseline
    among them, and its `result` measures them on dice that the search never saw:

        tuning = fairfang.tune("fix.toml")
        if tuning.meets_goals:
            print(tuning.finalists[0].toml)  # a variant, to paste into the scenario

    This tunes the rules. To tune a strategy's parameters, see `tournament`.
    """
    loaded, runner = open_session(scenario, locals())
    plan = make_plan(loaded.with_command("tune").with_keys(variants={}))
    ignored_variants = list(loaded.file.variants)
    with errors_in(loaded.name):
        search = _prepare(plan, runner)

    def so_far() -> Tuning:
        leaders = search.candidates[:FINALISTS] if search.rounds else search.survivors(FINALISTS)
        names = name_candidates(search.space, [*leaders, search.space.baseline])
        finalists = [make_finalist(search.space, c, name, []) for c, name in names.items()]
        return _tuning(search, finalists, None, ignored_variants)

    with runner.running(plan):
        runner.ready(plan)
        with partial_on_ctrl_c(so_far):
            search.run()
            finalists, result = measure_finalists(search.space, search.candidates, runner)
        return _tuning(search, finalists, result, ignored_variants)


def _prepare(plan: Plan, runner: Runner) -> RuleSearch:
    """Check that the scenario can be tuned, and set up its search."""
    if not plan.goals:
        has_no_rivals = plan.headline == TABLE_WINS
        raise InputError(
            "goals: tune needs some; add [goals], and a line such as "
            + (
                f"{WIN_RATE} = {{min = 0.5}}"
                if has_no_rivals
                else f"{plan.headline} = {{max = 0.02}}"
            )
        )
    with errors_in("goals"):
        for goal in plan.goals:
            counts = sorted({case.players for case in plan.cases})
            check_applies(goal, counts, plan.game, plan.cells[0].match.rotates)
            check_judged(goal, plan.cells)
    check_size(len(plan.cases) * (FINALISTS + 1), plan.scenario)
    search = RuleSearch(RuleSpace(plan), runner)
    if not search.candidates:
        reason = next(iter(search.space.refusals.values()))
        raise InputError(f"tune: the game refuses every change listed, the first with: {reason}")
    return search


def _tuning(
    search: RuleSearch,
    finalists: list[Finalist],
    result: Result | None,
    ignored_variants: list[str],
) -> Tuning:
    """What the search found. `result` is None if it was stopped before the finalists were done."""
    space = search.space
    return Tuning(
        title=space.plan.game.title,
        partial=result is None,
        opened={axis.key: len(axis.values) for axis in space.axes},
        candidates=space.size,
        tried=len({*search.tried, *(search.candidates if result else ()), space.baseline}),
        refused=len(space.refusals),
        first_refusal=next(iter(space.refusals.values()), ""),
        rounds=search.rounds,
        games=search.runner.games,
        grid_games=space.size * len(space.plan.cases) * search.full_games,
        ignored_variants=ignored_variants,
        finalists=finalists,
        result=result,
        timing=Timing(play_seconds=search.runner.seconds),
    )
