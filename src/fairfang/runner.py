"""Playing a plan on threads, in jobs short enough to stop at any moment."""

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice

from fairfang_kernels.engine import compiled, interpreted
from fairfang_kernels.inputs import InputError
from fairfang_kernels.playout import Kernel

from .cells import Group
from .plan import Plan
from .tally import MAX_ROWS, Games, Tally
from .trials import check_quickly, strategies_in

MAX_THREADS = 1024
JOBS_PER_THREAD = 4  # under way at once
JOB_SECONDS = 0.1
CELL_SECONDS = 0.01  # the least for each cell of a job, or tallying would outweigh play
FIRST_JOB = 16  # games

Keep = Callable[[Group, Sequence[Games]], object]


class Progress:
    """Hears how a run is going. This one says nothing."""

    def compiling(self, title: str) -> None:
        pass

    def checked(self) -> None:
        """One more set of rules has been tried for faults, ahead of play."""

    def expecting(self, games: int) -> None:
        """About this many are still to be played."""

    def played(self, games: int) -> None:
        pass


@dataclass
class Track:
    """How far one group has got."""

    group: Group
    target: int = 0  # games
    job_size: int = FIRST_JOB
    tallies: list[Tally] = field(default_factory=list)  # of games 1 to `games`

    @property
    def games(self) -> int:
        return self.tallies[0].games if self.tallies else 0

    def add(self, done: "Done") -> None:
        aim = max(JOB_SECONDS, CELL_SECONDS * len(self.group))
        pace = done.tallies[0].games / max(done.seconds, 1e-6)
        self.job_size = max(1, min(int(pace * aim), MAX_ROWS))
        # One assignment, so that Ctrl-C cannot leave the cells of a group out of step.
        self.tallies = list(map(Tally.then, self.tallies, done.tallies)) or done.tallies


@dataclass(frozen=True)
class Done:
    tallies: list[Tally]
    games: list[Games]  # if they were asked for
    seconds: float


@dataclass(frozen=True)
class Job:
    group: Group
    seed: int
    numbers: range
    keeps_games: bool

    def play(self, kernel: Kernel) -> Done:
        start, tallies, kept = time.perf_counter(), [], list[Games]()
        for cell in self.group:
            with cell.replayable(self.seed):
                rows = cell.match.play(kernel, self.seed, self.numbers)
            games = Games(cell.match, rows, self.seed, self.numbers)
            if self.keeps_games or not kept:
                kept.append(games)
            tallies.append(Tally.of(games, baseline=kept[0]))
        return Done(tallies, kept * self.keeps_games, time.perf_counter() - start)


class Runner:
    """Plays the cells of one game, and counts what that takes."""

    def __init__(self, threads: int | None, progress: Progress | None, in_python: bool) -> None:
        self.threads, self.progress = thread_count(threads), progress or Progress()
        self.in_python = in_python
        self.games, self.seconds = 0, 0.0
        self.later = 0  # games expected after those now in hand
        self._kernel: Kernel | None = None
        self._checked: set[int] = set()  # strategies

    def expect(self, games: int) -> None:
        self.progress.expecting(games + self.later)

    def ready(self, plan: Plan) -> None:
        """Compile its game and check it, if that has not been done."""
        game, match = plan.game, plan.groups[0][0].match
        if self.in_python:
            self._kernel = self._kernel or interpreted(game)
            return
        self._kernel = self._kernel or compiled(match, lambda: self.progress.compiling(game.title))
        if not (strategies := set[int]().union(*map(strategies_in, plan.cells))) <= self._checked:
            check_quickly(plan, self._kernel)
            self._checked |= strategies

    def play(self, tracks: Sequence[Track], seed: int, keep: Keep | None = None) -> None:
        """Bring each track up to its target. `keep` gets every game, always in one order."""
        assert self._kernel
        start = time.perf_counter()
        at_once = 1 if self.in_python else JOBS_PER_THREAD * self.threads
        workers = _here(self._kernel) if self.in_python else _workers(self._kernel, self.threads)
        jobs, running = self._jobs(tracks, seed, bool(keep)), deque[tuple[Track, Future[Done]]]()
        try:
            with workers as submit:
                while True:
                    room = at_once - len(running)
                    running += [(track, submit(job)) for track, job in islice(jobs, room)]
                    if not running:
                        return
                    self._collect(*running.popleft(), keep)
        finally:
            self.seconds += time.perf_counter() - start

    def _collect(self, track: Track, future: Future[Done], keep: Keep | None) -> None:
        while not future.done():
            wait([future], timeout=0.1)  # on Windows, Ctrl-C cannot break an endless wait
        done = future.result()
        track.add(done)
        if keep:
            keep(track.group, done.games)
        games = sum(tally.games for tally in done.tallies)
        self.games += games
        self.progress.played(games)

    def _jobs(self, tracks: Sequence[Track], seed: int, keep: bool) -> Iterator[tuple[Track, Job]]:
        """Groups take turns, so that an interrupted run has some of each; unless games are kept."""
        waiting = deque((track, track.games) for track in tracks if track.games < track.target)
        pieces = -(-JOBS_PER_THREAD * self.threads // max(len(waiting), 1))
        while waiting:
            track, issued = waiting.popleft()
            last = min(issued + min(track.job_size, -(-track.target // pieces)), track.target)
            yield track, Job(track.group, seed, range(issued + 1, last + 1), keep)
            if last < track.target:
                (waiting.appendleft if keep else waiting.append)((track, last))


def thread_count(threads: int | None) -> int:
    if threads is None:
        own = getattr(os, "sched_getaffinity", None)
        return len(own(0)) if own else os.cpu_count() or 1
    if not 1 <= threads <= MAX_THREADS:
        raise InputError(f"--threads: should be from 1 to {MAX_THREADS}, not {threads}")
    return threads


@contextmanager
def _here(kernel: Kernel) -> Iterator[Callable[[Job], Future[Done]]]:
    """On the calling thread, where `print` keeps its order and a debugger gets the keyboard."""

    def submit(job: Job) -> Future[Done]:
        future = Future[Done]()
        future.set_result(job.play(kernel))
        return future

    yield submit


@contextmanager
def _workers(kernel: Kernel, threads: int) -> Iterator[Callable[[Job], Future[Done]]]:
    todo: queue.SimpleQueue[tuple[Job, Future[Done]] | None] = queue.SimpleQueue()
    stopped = threading.Event()

    def work() -> None:
        while (task := todo.get()) and not stopped.is_set():
            job, future = task
            try:
                future.set_result(job.play(kernel))
            except BaseException as error:
                future.set_exception(error)

    def submit(job: Job) -> Future[Done]:
        future = Future[Done]()
        todo.put((job, future))
        return future

    try:
        for _ in range(threads):
            # Daemons: a pool would wait at exit for a kernel that is stuck.
            threading.Thread(target=work, daemon=True).start()
        yield submit
    finally:
        stopped.set()
        for _ in range(threads):
            todo.put(None)
