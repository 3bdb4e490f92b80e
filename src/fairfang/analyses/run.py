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
from ..execution.same_games import with_same_games_marked
from ..execution.tasks import Tallying
from ..planning.plan import Plan, make_plan
from ..planning.scenario import Players, Shape, Source
from ..results.run import Result
from ..stats.cell_stats import CellStats
from ..stats.summary import cell_stats_of, summarize
from ..stats.tally import Tally
from .games_file import games_file
from .seat_usage import usage_by_seat
from .session import open_session, partial_on_ctrl_c
from .shape.board_maps import draw_maps
from .shape.survey import ShapeSurvey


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
    unfold: bool = False,
    maps: bool = True,
    games_out: str | PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Result:
    """Play a scenario, and measure its win rates, lengths and metrics, each with its interval.

    `scenario` is a scenario's file or bundled name, a game's file or name, a `Game`, or a dict
    laid out like the file. These override what it says:

        games       games in each cell
        precision   or else play until each win rate is this close, such as 0.001
        seed        the seed for all dice
        players     the counts to play, such as 3, [2, 4] or "2-4"
        rules       what `--set` would change, such as {"vampire_die": "d6"}

    These say how it is played, and change no figure:

        threads     by default, one for each core
        device      "cpu", or "cuda" for an NVIDIA GPU
        cluster     a Dask scheduler's address, or a Client, to play on its workers
        interpreted play in plain Python: slow, but `print` and a debugger work
        progress    a `Progress`, to hear how it is going

    `shape=True` also measures lead changes, comebacks and choices, and `unfold=True` follows the
    score and the metrics round by round. `maps=False` leaves out any maps of the board.
    `games_out` names a CSV file to write every game to.

    It prints nothing: pass the result to `show` or `save`. Bad input raises `InputError` before any
    game is played, a fault in the game's code raises `GameError`, and Ctrl-C raises `Interrupted`.
    """
    loaded, runner = open_session(scenario, locals())
    if shape:
        loaded = loaded.with_keys(shape=loaded.file.shape or Shape())
    if unfold:
        loaded = loaded.with_keys(unfold=True)
    flags = [flag for flag, is_on in (("--shape", shape), ("--unfold", unfold)) if is_on]
    plan = make_plan(loaded.with_command("run", *flags))
    writing = nullcontext() if games_out is None else games_file(Path(games_out), plan)
    with runner.running(plan, keeps_games=games_out is not None), writing as keep:
        return measure(plan, runner, keep, maps, by_seat=True)


def play(plan: Plan, runner: Runner) -> list[CellStats]:
    """Play a plan and give each cell's statistics, for an analysis that needs no `Result`."""
    groups, survey = _prepare(plan, runner)
    play_enough(runner, groups, plan, None)
    survey.play(groups)
    return _cell_stats(plan, runner, groups, survey)


def measure(
    plan: Plan, runner: Runner, keep: Keep | None = None, maps: bool = False, by_seat: bool = False
) -> Result:
    """Play a plan, and work out all its figures.

    `keep` is called with every game. `maps` also counts any maps of the board, and `by_seat`
    the usage of each strategy, where seats play different ones.
    """
    groups, survey = _prepare(plan, runner)  # Ctrl-C during this has no result to give
    board_maps = draw_maps(plan, runner) if maps and plan.game.maps else []
    seat_usage = usage_by_seat(plan, runner) if by_seat else []

    def so_far(partial: bool) -> Result:
        return summarize(plan, _cell_stats(plan, runner, groups, survey), runner.seconds, partial)

    with partial_on_ctrl_c(lambda: so_far(partial=True)):
        play_enough(runner, groups, plan, keep)
        survey.play(groups)
    return so_far(partial=False).model_copy(update={"maps": board_maps, "seat_usage": seat_usage})


def _cell_stats(
    plan: Plan, runner: Runner, groups: list[GroupProgress[Tally]], survey: ShapeSurvey
) -> list[CellStats]:
    """The statistics of each cell that has any games so far."""
    seed = plan.scenario.file.seed
    tallies = [with_same_games_marked(group, runner.devices, seed) for group in groups]
    return cell_stats_of(plan, survey.added_to(tallies))


def _prepare(plan: Plan, runner: Runner) -> tuple[list[GroupProgress[Tally]], ShapeSurvey]:
    """Compile all that the plan needs, and set out its groups with no games played."""
    runner.ready(plan)
    survey = ShapeSurvey(plan, runner)
    weight = 1 - survey.share_of_work
    return [
        GroupProgress(group, Tallying.of(group), weight=weight) for group in plan.groups
    ], survey
