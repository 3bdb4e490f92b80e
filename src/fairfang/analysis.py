"""`run`: play a scenario and measure it."""

import time
from collections.abc import Mapping
from typing import Any

from fairfang_kernels.engine import compiled

from .plan import make_plan
from .result import Result
from .runner import Track, play, thread_count
from .scenario import Overrides, Players, Source
from .summary import summarize


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during play. `result` holds the games played so far."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


class Progress:
    """Hears how a run is going. This one says nothing."""

    def compiling(self, title: str) -> None:
        pass

    def starting(self, games: int) -> None:
        pass

    def played(self, games: int) -> None:
        pass


def run(
    scenario: Source,
    *,
    games: int | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Play a scenario: a file, a bundled one's name, or a dict laid out like a file.

    `games`, `seed`, `players` and `rules` override it. Bad input raises InputError before any game
    is played.
    """
    threads, listener = thread_count(threads), progress or Progress()
    plan = make_plan(scenario, Overrides(games, seed, players, rules or {}))
    kernel = compiled(plan.cells[0].match, lambda: listener.compiling(plan.game.title))
    tracks, start = [Track(group) for group in plan.groups], time.perf_counter()

    def so_far() -> Result:
        return summarize(plan, [track.tallies for track in tracks], time.perf_counter() - start)

    try:
        listener.starting(plan.scenario.file.games * len(plan.cells))
        play(plan, tracks, kernel, threads, listener.played)
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    return so_far()
