"""`run`: play a scenario and measure it."""

from collections.abc import Mapping
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import Any

from .jobs import Track
from .plan import Plan, make_plan
from .precision import play_enough
from .raw import games_file
from .result import Result
from .runner import Keep, Progress, Runner
from .sample import Sample
from .scenario import Players, Source, load_scenario
from .summary import samples_of, summarize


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
    interpreted: bool = False,
    games_out: str | PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Result:
    """Play a scenario: a file, a bundled one's name, a dict laid out like a file, or a game.

    `games`, `precision`, `seed`, `players` and `rules` override it. `games_out` names a CSV file
    for every game. Bad input raises InputError before any game is played.
    """
    runner = Runner(threads, progress, interpreted, device)
    plan = make_plan(
        load_scenario(
            scenario, games=games, precision=precision, seed=seed, players=players, rules=rules
        )
    )
    with nullcontext() if games_out is None else games_file(Path(games_out), plan) as keep:
        return measure(plan, runner, keep)


def play(plan: Plan, runner: Runner) -> list[Sample]:
    """For an analysis that needs only some of the figures."""
    tracks = [Track(group) for group in plan.groups]
    play_enough(runner, tracks, plan, None)
    return samples_of(plan, [track.tallies for track in tracks])


def measure(plan: Plan, runner: Runner, keep: Keep | None = None) -> Result:
    tracks = [Track(group) for group in plan.groups]
    runner.ready(plan)  # Ctrl-C during this has no result to give

    def so_far(partial: bool) -> Result:
        samples = samples_of(plan, [track.tallies for track in tracks])
        return summarize(plan, samples, runner.seconds, partial)

    try:
        play_enough(runner, tracks, plan, keep)
    except KeyboardInterrupt:
        raise Interrupted(so_far(partial=True)) from None
    return so_far(partial=False)
