"""Playing a plan on threads, in jobs short enough to stop at any moment."""

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from fairfang_kernels.engine import Kernel
from fairfang_kernels.inputs import InputError

from .plan import Group, Plan
from .tally import MAX_ROWS, Tally

MAX_THREADS = 1024
JOB_SECONDS = 0.1
CELL_SECONDS = 0.01  # the least for each cell of a job, or tallying would outweigh play
FIRST_JOB = 16  # games


@dataclass
class Track:
    """How far one group has got."""

    group: Group
    issued: int = 0
    job_size: int = FIRST_JOB
    tallies: list[Tally] = field(default_factory=list)  # of games 1 to n, with no holes
    early: dict[int, list[Tally]] = field(default_factory=dict)  # by the games that come before

    def add(self, job: "Job", tallies: list[Tally], seconds: float) -> None:
        aim = max(JOB_SECONDS, CELL_SECONDS * len(self.group))
        self.job_size = max(1, min(int(len(job.numbers) * aim / max(seconds, 1e-6)), MAX_ROWS))
        self.early[job.numbers.start - 1] = tallies
        while later := self.early.pop(self.tallies[0].games if self.tallies else 0, None):
            # One assignment, so that Ctrl-C cannot leave the cells of a group out of step.
            self.tallies = list(map(Tally.then, self.tallies, later)) if self.tallies else later


@dataclass(frozen=True)
class Job:
    track: int
    group: Group
    seed: int
    numbers: range

    def play(self, kernel: Kernel) -> list[Tally]:
        tallies, baseline = [], None
        for cell in self.group:
            rows = cell.match.play(kernel, self.seed, self.numbers)
            baseline = rows if baseline is None else baseline
            first = self.numbers.start
            tallies.append(Tally.of(cell.match.game, cell.players, rows, baseline, first))
        return tallies


Finished = tuple[Job, list[Tally], float] | BaseException


def thread_count(threads: int | None) -> int:
    if threads is None:
        own = getattr(os, "sched_getaffinity", None)
        return len(own(0)) if own else os.cpu_count() or 1
    if not 1 <= threads <= MAX_THREADS:
        raise InputError(f"--threads: should be from 1 to {MAX_THREADS}, not {threads}")
    return threads


def play(
    plan: Plan, tracks: list[Track], kernel: Kernel, threads: int, played: Callable[[int], object]
) -> None:
    """Fill in the tracks, telling `played` of each lot of games."""
    jobs, running = _jobs(plan, tracks, threads), 0
    with _workers(kernel, threads) as (todo, done):
        while True:
            while running < 2 * threads and (job := next(jobs, None)):
                todo.put(job)
                running += 1
            if not running:
                return
            finished = _next(done)
            running -= 1
            if isinstance(finished, BaseException):
                raise finished
            tracks[finished[0].track].add(*finished)
            played(len(finished[0].numbers) * len(finished[0].group))


def _jobs(plan: Plan, tracks: list[Track], threads: int) -> Iterator[Job]:
    """The groups take turns, so that an interrupted run has some of each."""
    games, seed = plan.scenario.file.games, plan.scenario.file.seed
    share = -(-games * len(tracks) // threads)
    waiting = deque(enumerate(tracks))
    while waiting:
        index, track = waiting.popleft()
        size = min(track.job_size, share, games - track.issued)
        yield Job(index, track.group, seed, range(track.issued + 1, track.issued + size + 1))
        track.issued += size
        if track.issued < games:
            waiting.append((index, track))


@contextmanager
def _workers(
    kernel: Kernel, threads: int
) -> Iterator[tuple[queue.SimpleQueue[Job | None], queue.SimpleQueue[Finished]]]:
    todo: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
    done: queue.SimpleQueue[Finished] = queue.SimpleQueue()
    stopped = threading.Event()

    def work() -> None:
        while (job := todo.get()) and not stopped.is_set():
            start = time.perf_counter()
            try:
                done.put((job, job.play(kernel), time.perf_counter() - start))
            except BaseException as error:
                done.put(error)

    try:
        for _ in range(threads):
            # Daemons: a pool would wait at exit for a kernel that is stuck.
            threading.Thread(target=work, daemon=True).start()
        yield todo, done
    finally:
        stopped.set()
        for _ in range(threads):
            todo.put(None)


def _next(done: queue.SimpleQueue[Finished]) -> Finished:
    while True:
        try:
            return done.get(timeout=0.1)  # on Windows, Ctrl-C cannot break an endless wait
        except queue.Empty:
            continue
