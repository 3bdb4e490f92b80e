"""Cutting the games of a plan into jobs, each short enough to stop at any moment."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Generic, NamedTuple

from fairfang_kernels.engine.cpu import Buffer
from fairfang_kernels.engine.match import Match, Rows

from ..planning.cells import Group, PlannedCell, most_demanding
from .devices import Devices
from .tasks import MAX_KEPT, T, Task

CELL_SECONDS = 0.05  # the least for each cell of a job, since its tally takes a millisecond
LEAST_SECONDS = 0.005  # the least for a job that is cut short to learn the pace or share out work


class KeptRows(NamedTuple):
    """Some games that are kept one by one: their numbers, and each cell's rows."""

    numbers: range
    rows: list[Rows]


@dataclass(frozen=True)
class JobResult(Generic[T]):
    """What a job's task made of its games."""

    tallies: list[T]
    kept: list[KeptRows]  # if games are kept
    seconds: float  # of play

    def then(self, later: "JobResult[T]") -> "JobResult[T]":
        """The result of this job and of the one that follows it."""
        tallies = _added(self.tallies, later.tallies)
        return JobResult(tallies, self.kept + later.kept, self.seconds + later.seconds)


@dataclass
class GroupProgress(Generic[T]):
    """A task on one group of cells: how many games it should have, and what it has so far."""

    group: Group
    task: Task[Any, T]
    target: int = 0  # games
    weight: float = 1  # of one of its games, in the progress that is shown
    pace: float = 0  # games a second on one thread, once that is known
    tallies: list[T] = field(default_factory=list)  # of games 1 to `games`

    @property
    def games(self) -> int:
        """How many games each of its cells has played."""
        return self.tallies[0].games if self.tallies else 0

    @property
    def is_slow(self) -> bool:
        """Whether even one game may take long, so that its first job must be just one."""
        return self.task.is_slow or any(cell.match.agents for cell in self.group)

    def add(self, result: JobResult[T]) -> None:
        """Take in the result of its next job."""
        self.pace = result.tallies[0].games / max(result.seconds, 1e-6)
        # One assignment, so that Ctrl-C cannot leave the cells of a group out of step.
        self.tallies = _added(self.tallies, result.tallies)


def _added(tallies: list[T], later: list[T]) -> list[T]:
    """Each cell's tally followed by its later one; just the later ones if there are none yet."""
    return [a.then(b) for a, b in zip(tallies, later, strict=False)] or later


@dataclass(frozen=True)
class Job(Generic[T]):
    """A task on a run of games, in each cell of a group."""

    group: Group
    task: Task[Any, T]
    seed: int
    numbers: range
    keeps_games: bool

    def device(self, devices: Devices) -> Any:
        """What its task plays on, compiled if it has not been."""
        return self.task.device(devices, most_demanding(self.group))

    def batch_size(self, most_bytes: int) -> int:
        """How many games fit in one kernel call."""
        fitting = max(most_bytes // (4 * self.group[0].match.width), 1)
        return min(fitting, MAX_KEPT if self.keeps_games else fitting, self.task.batch_size)

    def play(self, device: Any) -> JobResult[T]:
        """Play all its games on its task's device, in as many batches as that takes."""
        size = self.batch_size(device.most_bytes)
        parts = (self.numbers[start : start + size] for start in range(0, len(self.numbers), size))
        return reduce(JobResult.then, (self._play(device, numbers) for numbers in parts))

    def _play(self, device: Any, numbers: range) -> JobResult[T]:
        seconds, kept = list[float](), list[Rows]()

        def played(cell: PlannedCell) -> tuple[Match, Buffer]:
            start = time.perf_counter()
            with cell.replayable(self.seed):
                rows = self.task.play(device, cell.match, self.seed, numbers)
            seconds.append(time.perf_counter() - start)
            if self.keeps_games:
                kept.append(self.task.fetch(device, rows))
            return cell.match, rows

        tallies = self.task.reduce(device, self.seed, numbers, map(played, self.group))
        return JobResult(tallies, [KeptRows(numbers, kept)] if kept else [], sum(seconds))


class JobSizes(NamedTuple):
    """How large the jobs should be for one pool."""

    first: int  # games, until their pace is known
    seconds: float
    most_bytes: int | None  # in one cell's rows; None if a job may well be played in parts
    usual_pace: float = 0  # of one cell, among groups that were played before


def jobs_for(
    groups: Sequence[GroupProgress[T]], sizes: JobSizes, at_once: int, seed: int, keep: bool
) -> Iterator[tuple[int, Job[T]]]:
    """The jobs that bring each group to its target, each with its group's place.

    Groups take turns, so that an interrupted run has some of each; unless games are kept.
    """
    # Each unfinished group's place, and how many of its games are played or in jobs already
    waiting = deque((n, g.games) for n, g in enumerate(groups) if g.games < g.target)
    pieces = -(-at_once // max(len(waiting), 1))  # the jobs a group needs, to keep the pool busy
    while waiting:
        place, issued = waiting.popleft()
        progress = groups[place]
        job = Job(progress.group, progress.task, seed, range(0), keep)
        least = 1 if progress.is_slow else max(int(sizes.usual_pace * LEAST_SECONDS), 1)
        first = 1 if progress.is_slow else max(sizes.first, least)
        seconds = max(sizes.seconds, CELL_SECONDS * len(progress.group))
        left = progress.target - issued
        size = max(int(progress.pace * seconds), 1) if progress.pace else first
        last = issued + min(
            left if left < 1.5 * size else size,  # so that no scrap is left over
            max(-(-progress.target // pieces), least),
            job.batch_size(sizes.most_bytes) if sizes.most_bytes else MAX_KEPT if keep else left,
        )
        yield place, replace(job, numbers=range(issued + 1, last + 1))
        if last < progress.target:
            (waiting.appendleft if keep else waiting.append)((place, last))
