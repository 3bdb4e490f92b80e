"""`ladder`: from random play to search, how much each step gains and what it does to the game."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field, StrictInt, field_validator

from fairfang_kernels.model.strategies import MAX_ITERATIONS, RANDOM
from fairfang_kernels.primitives.dice import mix
from fairfang_kernels.support.inputs import Form, InputError, errors_in, fill, toml

from ...execution.progress import Progress
from ...planning.game_figures import figures_of
from ...planning.plan import AGENTS_GAMES, check_size
from ...planning.scenario import MAX_GAMES, Players, Scenario, Source, typed_options
from ...results.skill import Ladder
from ..session import open_session, partial_on_ctrl_c
from . import entrants
from .round_robin import RoundRobin
from .rungs import ClimbBuilder
from .skill_runner import SkillRunner

DOUBLINGS = 3  # of search's budget, from its lowest rung to its top one
MAX_BUDGETS = 20
PILOT_GAMES = 10_000  # of each line-up, to put the game's strategies in order

Budget = Annotated[StrictInt, Field(ge=1, le=MAX_ITERATIONS)]  # search's iterations on one rung


class LadderOptions(Form):
    """A scenario's [ladder] table."""

    strategies: entrants.Names = []  # noqa: RUF012 (pydantic copies it)
    iterations: Annotated[list[Budget], Field(max_length=MAX_BUDGETS)] = 256  # type: ignore[assignment]
    rollout: str | None = None
    games: int | None = Field(None, ge=1, le=MAX_GAMES)

    @field_validator("iterations", mode="before")
    @classmethod
    def _doubling_up_to(cls, top: Any) -> Any:
        """A single number stands for itself and its halvings."""
        if type(top) is not int:
            return top if isinstance(top, list | tuple) else [top]
        return [top, *(top >> times for times in range(1, DOUBLINGS + 1) if top >> times > 0)]


def ladder(
    scenario: Source,
    strategies: Sequence[str] = (),
    *,
    iterations: int | list[int] | None = None,
    games: int | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    threads: int | None = None,
    cluster: Any = None,
    interpreted: bool = False,
    progress: Progress | None = None,
) -> Ladder:
    """Measure skill against luck, and how a game changes as its players get better.

    The rungs are `random`, then some strategies from the weakest up, and then `search` at doubling
    budgets. Each rung plays against lower ones, and at a table of its own kind. These override the
    scenario's `[ladder]`:

        strategies  the rungs below search, in any order; by default the game's and the scenario's
        iterations  search's top budget, by default 256, with three halvings below it; or a list of
                    budgets, which may be empty
        games       the games behind each figure; by default, at most 1,000 for search's rungs

    The other options are those of `run`. The time grows with `iterations` times `games`.

    It gives a `Ladder`, to `show` or `save`, with a climb for each variant in each case:

        for rung in fairfang.ladder("pig.py", players=2, iterations=64).climbs[0].rungs:
            print(rung.strategy, rung.versus_random.mean, rung.verdict_on_below)
    """
    loaded, runner = open_session(scenario, locals())
    loaded = loaded.with_command(
        "ladder",
        strategy=entrants.as_texts(strategies),
        iterations=None if iterations is None else toml(iterations),
    )
    skill_runner = SkillRunner(loaded, runner)
    quick_games = loaded.usual_games
    with errors_in(loaded.name), errors_in("ladder"):
        options = fill(LadderOptions, loaded.file.ladder)
        with errors_in("strategies"):
            labels = _strategies(loaded, options.strategies)
        search = skill_runner.parse_strategy(f"search(rollout={options.rollout or RANDOM})")
    if strategies:
        with errors_in("--strategy"):
            labels = _strategies(loaded, strategies)
    asked = options
    if iterations is not None:
        asked = typed_options(LadderOptions, {"iterations": iterations})
    budgets = sorted(set(asked.iterations))
    usual_slow_games = options.games or min(quick_games, AGENTS_GAMES)
    slow_games = loaded.overrides.games if games else usual_slow_games  # for the rungs of search
    rungs = len(skill_runner.skill_cells) * (len(labels) + len(budgets))
    with errors_in(loaded.name):
        check_size(rungs, loaded.with_keys(games=max(quick_games, slow_games)))
        plan = skill_runner.plan_for([], [*labels, search.label] if budgets else labels)
    builders: list[ClimbBuilder] = []

    def so_far(partial: bool) -> Ladder:
        return Ladder(
            **skill_runner.about(partial),
            tolerance=loaded.file.tolerance,
            figures=figures_of(loaded.game),
            watch=plan.watch,
            climbs=[builder.climb(len(builders)) for builder in builders if builder.rungs],
        )

    with runner.running(plan):
        runner.ready(plan)  # Ctrl-C during this has no result to give
        with partial_on_ctrl_c(lambda: so_far(partial=True)):
            orders = _weakest_first(skill_runner, labels, quick_games)
            for skill_cell, order in zip(skill_runner.skill_cells, orders, strict=True):
                searches = _searches(skill_runner, budgets, options.rollout or order[-1])
                builders.append(ClimbBuilder(skill_runner, skill_cell, order, searches))
            _play_rungs(skill_runner, builders, quick_games, slow_games)
        return so_far(partial=False)


def _strategies(scenario: Scenario, given: Sequence[str]) -> list[str]:
    """The rungs below search: `random`, and those given or else all that are known."""
    game = scenario.game
    usual = [
        *entrants.from_game(game),
        *entrants.from_scenario(scenario),
        *entrants.from_overrides(scenario),
    ]
    choices = entrants.distinct([RANDOM, *entrants.as_texts(given or usual)], game)
    if given and (agents := [choice.name for choice in choices if choice.rollout]):
        raise InputError(f"leave out {agents[0]}; `iterations` sets the rungs of search")
    return [choice.label for choice in choices if not choice.rollout]


def _weakest_first(skill_runner: SkillRunner, labels: list[str], games: int) -> list[list[str]]:
    """The strategies that suit each cell, put in order by games that are not reported."""
    round_robins = []
    for skill_cell in skill_runner.skill_cells:
        suited = skill_cell.suited(labels)
        round_robins.append(
            RoundRobin(skill_runner, skill_cell, suited) if len(suited) > 1 else None
        )
    if groups := [round_robin.measurement.progress for round_robin in round_robins if round_robin]:
        for group in groups:
            group.target = min(games, PILOT_GAMES)
        skill_runner.play("Ordering the strategies", groups, mix(skill_runner.seed))
    return [
        round_robin.weakest_first() if round_robin else [RANDOM] for round_robin in round_robins
    ]


def _searches(skill_runner: SkillRunner, budgets: list[int], rollout: str) -> list[str]:
    texts = (f"search(iterations={budget}, rollout={rollout})" for budget in budgets)
    return [skill_runner.parse_strategy(text).label for text in texts]


def _play_rungs(
    skill_runner: SkillRunner, builders: list[ClimbBuilder], quick_games: int, slow_games: int
) -> None:
    """Play one height at a time in all the cells, so that Ctrl-C leaves only whole rungs."""
    heights = max(len(builder.labels) for builder in builders)
    for height in range(heights):
        rungs = {
            builder: builder.next_rung(quick_games, slow_games)
            for builder in builders
            if height < len(builder.labels)
        }
        groups = [group for rung in rungs.values() for group in rung.groups]
        skill_runner.play(f"Rung {height + 1} of {heights}", groups, skill_runner.seed)
        for builder, rung in rungs.items():
            builder.rungs.append(rung)
