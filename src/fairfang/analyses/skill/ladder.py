"""`ladder`: from random play to search, how much each step gains and what it does to the game."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field, StrictInt, field_validator

from fairfang_kernels.model.strategies import MAX_ITERATIONS, RANDOM
from fairfang_kernels.primitives.dice import mix
from fairfang_kernels.support.inputs import Form, InputError, fill, toml, within

from ...execution.progress import Progress
from ...planning.game_figures import figures_of
from ...planning.plan import AGENTS_GAMES, check_size
from ...planning.scenario import MAX_GAMES, Players, Scenario, Source, typed_options
from ...results.skill import Ladder
from ..session import open_session, partial_on_ctrl_c
from . import entrants
from .arena import Arena
from .round_robin import RoundRobin
from .rungs import Climber

DOUBLINGS = 3  # up to the top budget
MAX_BUDGETS = 20
PILOT_GAMES = 10_000  # of each line-up, to put the game's strategies in order

Budget = Annotated[StrictInt, Field(ge=1, le=MAX_ITERATIONS)]


class LadderOptions(Form):
    strategies: entrants.Names = []  # noqa: RUF012 (pydantic copies it)
    iterations: Annotated[list[Budget], Field(max_length=MAX_BUDGETS)] = 256  # type: ignore[assignment]
    rollout: str | None = None
    games: int | None = Field(None, ge=1, le=MAX_GAMES)

    @field_validator("iterations", mode="before")
    @classmethod
    def _doubling_up_to(cls, top: Any) -> Any:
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
    """Measure random play, the game's strategies, and `search` at budgets up to `iterations`."""
    written, runner = open_session(scenario, locals())
    written = written.asked(
        "ladder",
        strategy=entrants.listed(strategies),
        iterations=None if iterations is None else toml(iterations),
    )
    arena, quick_games = Arena(written, runner), written.usual_games
    with within(written.name), within("ladder"):
        table = fill(LadderOptions, written.file.ladder)
        with within("strategies"):
            own = _strategies(written, table.strategies)
        top = arena.choice(f"search(rollout={table.rollout or RANDOM})")
    if strategies:
        with within("--strategy"):
            own = _strategies(written, strategies)
    asked = (
        table if iterations is None else typed_options(LadderOptions, {"iterations": iterations})
    )
    budgets = sorted(set(asked.iterations))
    slow_games = written.overrides.games if games else table.games or min(quick_games, AGENTS_GAMES)
    rungs = len(own) + len(budgets)
    with within(written.name):
        check_size(len(arena.venues) * rungs, written.but(games=max(quick_games, slow_games)))
        plan = arena.planned([], [*own, *[top.label] * bool(budgets)])
    climbers: list[Climber] = []

    def so_far(partial: bool) -> Ladder:
        return Ladder(
            **arena.about(partial),
            tolerance=written.file.tolerance,
            figures=figures_of(written.game),
            watch=plan.watch,
            climbs=[each.climb(len(climbers)) for each in climbers if each.rungs],
        )

    with runner.running(plan):
        runner.ready(plan)  # Ctrl-C during this has no result to give
        with partial_on_ctrl_c(lambda: so_far(partial=True)):
            for venue, order in zip(arena.venues, _in_order(arena, own, quick_games), strict=True):
                rollout = table.rollout or order[-1]
                searches = [
                    arena.choice(f"search(iterations={n}, rollout={rollout})") for n in budgets
                ]
                climbers.append(Climber(arena, venue, order, [each.label for each in searches]))
            rungs = max(len(climber.labels) for climber in climbers)
            for height in range(rungs):
                steps = {
                    c: c.step(quick_games, slow_games) for c in climbers if height < len(c.labels)
                }
                tracks = [track for step in steps.values() for track in step.tracks]
                arena.play(f"Rung {height + 1} of {rungs}", tracks, arena.seed)
                for climber, step in steps.items():
                    climber.rungs.append(step)
        return so_far(partial=False)


def _strategies(scenario: Scenario, given: Sequence[str]) -> list[str]:
    game = scenario.game
    usual = [*entrants.games_own(game), *entrants.written(scenario), *entrants.typed(scenario)]
    choices = entrants.chosen([RANDOM, *entrants.listed(given or usual)], game)
    if given and (agents := [each.name for each in choices if each.rollout]):
        raise InputError(f"leave out {agents[0]}; `iterations` sets the rungs of search")
    return [choice.label for choice in choices if not choice.rollout]


def _in_order(arena: Arena, labels: list[str], games: int) -> list[list[str]]:
    """For each venue, weakest first. These games are not the ones that are reported."""
    fields = [(venue, venue.suited(labels)) for venue in arena.venues]
    robins = [RoundRobin(arena, *each) if len(each[1]) > 1 else None for each in fields]
    if tracks := [robin.bout.track for robin in robins if robin]:
        for track in tracks:
            track.target = min(games, PILOT_GAMES)
        arena.play("Ordering the strategies", tracks, mix(arena.seed))
    return [robin.weakest_first() if robin else [RANDOM] for robin in robins]
