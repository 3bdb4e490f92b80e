"""`bench`: how fast this machine plays a scenario."""

from collections.abc import Iterator
from dataclasses import dataclass

from fairfang_kernels import native
from fairfang_kernels.engine.gpu import find_card

from ..execution.progress import Progress
from ..execution.runner import is_gpu, thread_count
from ..planning.plan import make_plan
from ..planning.scenario import MAX_GAMES, Source, load_scenario
from ..results.run import Result
from .run import run

SECONDS = 2  # roughly how long each measurement plays for
GPU_AS_THREADS = 50  # a GPU plays as many games as this many threads would


@dataclass(frozen=True)
class Speed:
    """How fast a scenario was played on some number of threads, or on a GPU."""

    threads: int | str  # or a GPU's name
    games_per_second: float
    turns_per_second: float


def measure_speeds(
    scenario: Source, games: int | None, most_threads: int | None, device: str, progress: Progress
) -> Iterator[Speed]:
    """Measure the speed of play, tallying included, on 1, 2, 4... threads and then on any GPU.

    `games` is for each cell and thread. Without it, a short run first finds a suitable number.
    """
    most = thread_count(most_threads)
    has_gpu = is_gpu(device, in_python=False)
    scenario = load_scenario(scenario)
    with native.only_the_best_code():
        run(scenario, games=1, threads=1, maps=False, progress=progress)
    if games is None:
        pilot_games = 2 if make_plan(scenario).has_agents else 500
        pilot = run(scenario, games=pilot_games, threads=1, maps=False, progress=progress)
        games = max(
            1, min(int(pilot_games * SECONDS / pilot.timing.play_seconds), MAX_GAMES // most)
        )
    for threads in sorted({most, *(2**power for power in range(most.bit_length()))}):
        result = run(
            scenario, games=games * threads, threads=threads, maps=False, progress=progress
        )
        yield _speed(threads, result)
    if has_gpu:
        gpu_games = min(games * GPU_AS_THREADS, MAX_GAMES)
        yield _speed(
            find_card(),
            run(scenario, games=gpu_games, device=device, maps=False, progress=progress),
        )


def _speed(threads: int | str, result: Result) -> Speed:
    played = sum(cell.games for cell in result.cells)
    turns = sum(cell.games * cell.turns.mean for cell in result.cells)
    return Speed(threads, played / result.timing.play_seconds, turns / result.timing.play_seconds)
