"""`run`: play a scenario and measure it."""

from collections.abc import Mapping
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import Any

from ..execution.jobs import GroupProgress
from ..execution.precision import play_enough
from ..execution.progress import Progress
from ..execution.runner import Keep, Runner
from ..planning.plan import Plan, make_plan
from ..planning.scenario import Players, Shape, Source, load_scenario
from ..results.run import Result
from ..stats.cell_stats import CellStats
from ..stats.summary import samples_of, summarize
from .raw_games import games_file
from .shape.board_maps import draw_maps
from .shape.survey import Survey


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during play. `result` is what the analysis would give, for the games so far."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


def run(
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
    shape: bool = False,
    maps: bool = True,
    games_out: str | PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Result:
    """Play a scenario: a file, a bundled one's name, a dict laid out like a file, or a game.

    `games`, `precision`, `seed`, `players` and `rules` override it. `games_out` names a CSV file
    for every game. `shape` measures the game's shape too, and `maps=False` leaves out any maps of
    its board. Bad input raises InputError before any game is played.
    """
    runner = Runner(threads, progress, interpreted, device, cluster)
    written = load_scenario(
        scenario, games=games, precision=precision, seed=seed, players=players, rules=rules
    ).asked("run", *["--shape"] * shape)
    plan = make_plan(written.but(shape=written.file.shape or Shape()) if shape else written)
    writing = nullcontext() if games_out is None else games_file(Path(games_out), plan)
    with runner.running(plan, keeps_games=games_out is not None), writing as keep:
        return measure(plan, runner, keep, maps)


def play(plan: Plan, runner: Runner) -> list[CellStats]:
    """For an analysis that needs only some of the figures."""
    tracks, survey = _ready(plan, runner)
    play_enough(runner, tracks, plan, None)
    survey.play()
    return samples_of(plan, survey.tallies())


def measure(plan: Plan, runner: Runner, keep: Keep | None = None, maps: bool = False) -> Result:
    tracks, survey = _ready(plan, runner)  # Ctrl-C during this has no result to give
    drawn = draw_maps(plan, runner) if maps and plan.game.maps else []

    def so_far(partial: bool) -> Result:
        result = summarize(plan, samples_of(plan, survey.tallies()), runner.seconds, partial)
        return result if partial else result.model_copy(update={"maps": drawn})

    try:
        play_enough(runner, tracks, plan, keep)
        survey.play()
    except KeyboardInterrupt:
        raise Interrupted(so_far(partial=True)) from None
    return so_far(partial=False)


def _ready(plan: Plan, runner: Runner) -> tuple[list[GroupProgress], Survey]:
    tracks = [GroupProgress(group) for group in plan.groups]
    runner.ready(plan)
    return tracks, Survey(plan, runner, tracks)
