"""Cutting the games of a plan into jobs, each short enough to stop at any moment."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from fairfang_kernels.devices import Buffer, Device
from fairfang_kernels.engine import Match

from .cells import Group, PlannedCell
from .rows import Games
from .tallying import tally_each

JOB_SECONDS = 0.1
CELL_SECONDS = 0.05  # the least for each cell of a job, since its tally takes a millisecond
MAX_ROWS = 2**21  # in a job, which keeps the sums in `RoleTally` exact
MAX_KEPT = 2**13  # in a job whose games are all kept, or are counted in NumPy

# It reduces the rows of a job's cells to tallies, which have `games` and add up with `then`.
Count = Callable[[Device, int, range, Iterable[tuple[Match, Buffer]]], list[Any]]


@dataclass
class Track:
    """How far one group has got."""

    group: Group
    target: int = 0  # games
    job_size: int = 0  # once its pace is known
    tallies: list[Any] = field(default_factory=list)  # of games 1 to `games`
    count: Count = tally_each
    worth: float = 1  # of one of its games, in the progress that is shown

    @property
    def games(self) -> int:
        return self.tallies[0].games if self.tallies else 0

    def add(self, done: "Done") -> None:
        aim = max(JOB_SECONDS, CELL_SECONDS * len(self.group))
        pace = done.tallies[0].games / max(done.seconds, 1e-6)
        self.job_size = max(1, int(pace * aim))
        # One assignment, so that Ctrl-C cannot leave the cells of a group out of step.
        self.tallies = [
            a.then(b) for a, b in zip(self.tallies, done.tallies, strict=False)
        ] or done.tallies


@dataclass(frozen=True)
class Done:
    tallies: list[Any]
    games: list[Games]  # if they were asked for
    seconds: float  # of play


@dataclass(frozen=True)
class Job:
    group: Group
    seed: int
    numbers: range
    count: Count
    keeps_games: bool

    def play(self, device: Device) -> Done:
        seconds, kept = list[float](), list[Games]()

        def played(cell: PlannedCell) -> tuple[Match, Buffer]:
            start = time.perf_counter()
            with cell.replayable(self.seed):
                rows = device.play(cell.match, self.seed, self.numbers)
            seconds.append(time.perf_counter() - start)
            if self.keeps_games:
                kept.append(Games(cell.match, device.fetch(rows), self.seed, self.numbers))
            return cell.match, rows

        tallies = self.count(device, self.seed, self.numbers, map(played, self.group))
        return Done(tallies, kept, sum(seconds))


def jobs_for(
    tracks: Sequence[Track], first_job: int, most_bytes: int, at_once: int, seed: int, keep: bool
) -> Iterator[tuple[Track, Job]]:
    """Groups take turns, so that an interrupted run has some of each; unless games are kept."""
    waiting = deque((track, track.games) for track in tracks if track.games < track.target)
    pieces = -(-at_once // max(len(waiting), 1))
    while waiting:
        track, issued = waiting.popleft()
        first = 1 if any(cell.match.agents for cell in track.group) else first_job
        size, left = track.job_size or first, track.target - issued
        last = issued + min(
            left if left < 1.5 * size else size,  # so that no scrap is left over
            -(-track.target // pieces),
            max(most_bytes // (4 * track.group[0].match.width), 1),
            MAX_ROWS,
            MAX_KEPT if keep or track.count is not tally_each else MAX_ROWS,
        )
        yield track, Job(track.group, seed, range(issued + 1, last + 1), track.count, keep)
        if last < track.target:
            (waiting.appendleft if keep else waiting.append)((track, last))
