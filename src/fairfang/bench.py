"""`bench`: how fast this machine plays a scenario."""

from collections.abc import Iterator
from dataclasses import dataclass

from .analysis import run
from .runner import Progress, thread_count
from .scenario import MAX_GAMES, Source

SECONDS = 2  # of play on one thread, roughly


@dataclass(frozen=True)
class Speed:
    threads: int
    games_per_second: float
    turns_per_second: float


def bench(
    scenario: Source, games: int | None, most_threads: int | None, progress: Progress
) -> Iterator[Speed]:
    """Speeds on 1, 2, 4... threads, tallying included. `games` is for each cell and thread."""
    most = thread_count(most_threads)
    if games is None:
        trial = run(scenario, games=500, threads=1, progress=progress)
        games = max(1, min(int(500 * SECONDS / trial.timing.play_seconds), MAX_GAMES // most))
    for threads in sorted({most, *(2**power for power in range(most.bit_length()))}):
        result = run(scenario, games=games * threads, threads=threads, progress=progress)
        played = sum(cell.games for cell in result.cells)
        turns = sum(cell.games * cell.turns.mean for cell in result.cells)
        seconds = result.timing.play_seconds
        yield Speed(threads, played / seconds, turns / seconds)
