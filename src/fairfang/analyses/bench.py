"""`bench`: how fast this machine plays a scenario."""

from collections.abc import Iterator
from dataclasses import dataclass

from fairfang_kernels.engine.gpu import find_card

from ..execution.progress import Progress
from ..execution.runner import is_gpu, thread_count
from ..planning.plan import make_plan
from ..planning.scenario import MAX_GAMES, Source, load_scenario
from ..results.run import Result
from .run import run

SECONDS = 2  # of play on one thread, roughly
GPU_AS_THREADS = 50  # in its share of games


@dataclass(frozen=True)
class Speed:
    threads: int | str  # or a GPU's name
    games_per_second: float
    turns_per_second: float


def measure_speeds(
    scenario: Source, games: int | None, most_threads: int | None, device: str, progress: Progress
) -> Iterator[Speed]:
    """Speeds on 1, 2, 4... threads, tallying included. `games` is for each cell and thread."""
    most, has_gpu = thread_count(most_threads), is_gpu(device, in_python=False)
    scenario = load_scenario(scenario)
    if games is None:
        tried = 2 if make_plan(scenario).has_agents else 500
        trial = run(scenario, games=tried, threads=1, maps=False, progress=progress)
        games = max(1, min(int(tried * SECONDS / trial.timing.play_seconds), MAX_GAMES // most))
    for threads in sorted({most, *(2**power for power in range(most.bit_length()))}):
        yield _speed(
            threads,
            run(scenario, games=games * threads, threads=threads, maps=False, progress=progress),
        )
    if has_gpu:
        many = min(games * GPU_AS_THREADS, MAX_GAMES)
        yield _speed(
            find_card()[0], run(scenario, games=many, device=device, maps=False, progress=progress)
        )


def _speed(threads: int | str, result: Result) -> Speed:
    played = sum(cell.games for cell in result.cells)
    turns = sum(cell.games * cell.turns.mean for cell in result.cells)
    return Speed(threads, played / result.timing.play_seconds, turns / result.timing.play_seconds)
