"""Playing a plan's jobs on threads, and getting its device ready first."""

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from typing import Any

from fairfang_kernels.devices import Device, Processor
from fairfang_kernels.engine import Match, compiled, interpreted, plain_thinker
from fairfang_kernels.gpu import Gpu, find_card
from fairfang_kernels.inputs import InputError, shown
from fairfang_kernels.onlooker import Onlooker
from fairfang_kernels.playout import PLAIN, Kernel

from .cells import Group, neediest
from .jobs import Done, Job, Track, jobs_for
from .plan import Plan
from .rows import Games
from .trials import check_gpu, check_quickly, strategies_in

MAX_THREADS = 1024
JOBS_PER_THREAD = 4  # under way at once

Keep = Callable[[Group, Sequence[Games]], object]


class Progress:
    """Hears how a run is going. This one says nothing."""

    def compiling(self, title: str) -> None:
        pass

    def checked(self) -> None:
        """One more set of rules has been tried for faults, ahead of play."""

    def agreed(self, card: str, games: int) -> None:
        """A GPU has played a sample just as the processor does."""

    def beginning(self, stage: str) -> None:
        """Its games may go at quite another pace than the last one's."""

    def expecting(self, games: int) -> None:
        """About this many are still to be played."""

    def played(self, games: int) -> None:
        pass


class Runner:
    """Plays the cells of one game, and counts what that takes."""

    def __init__(
        self, threads: int | None, progress: Progress | None, in_python: bool, device: str = "cpu"
    ) -> None:
        self.threads, self.progress = thread_count(threads), progress or Progress()
        self.in_python, self.on_gpu = in_python, is_gpu(device, in_python)
        self.games, self.seconds = 0, 0.0
        self.later = 0  # games expected after those now in hand
        self._processor: Processor | None = None
        self._gpu: Gpu | None = None
        self._onlooker: Onlooker | None = None
        self._meets = PLAIN
        self._checked: set[int] = set()  # strategies

    def expect(self, games: int) -> None:
        self.progress.expecting(games + self.later)

    def ready(self, plan: Plan) -> None:
        """Compile its game and check it, if that has not been done."""
        game, match = plan.game, neediest(plan.cells)
        if match.agents and self.on_gpu:
            raise InputError(f"--device cuda: cannot play {match.agents[0].name}; use --device cpu")
        if not self._processor or match.needs > self._meets:
            self._processor, self._meets = Processor(self._kernel(match)), match.needs
            self._checked = set()
        strategies = self._checked.union(*map(strategies_in, plan.cells))
        if self.in_python or strategies == self._checked:
            return
        check_quickly(plan, self._processor.kernel)
        if self.on_gpu:
            compiling = partial(self.progress.compiling, f"{game.title} for the GPU")
            self._gpu = Gpu(match, strategies, self._processor, compiling)
            self.progress.agreed(self._gpu.name, check_gpu(plan, self._gpu))
        self._checked = strategies

    def _kernel(self, match: Match) -> Kernel:
        if self.in_python:
            return interpreted(match.game, plain_thinker(match))
        title = match.game.title + " for search" * bool(match.agents)
        return compiled(match, partial(self.progress.compiling, title))

    def onlooker(self, match: Match, traces: bool, foresees: bool) -> Onlooker:
        """With its kernels ready. It runs on the processor, whatever the device."""
        if not self._onlooker or (match.agents and not self._onlooker.match.agents):
            compiling = cache(
                partial(self.progress.compiling, f"{match.game.title} for a closer look")
            )
            self._onlooker = Onlooker(match, self.in_python, compiling)
        self._onlooker.ready(traces, foresees)
        return self._onlooker

    def play(self, tracks: Sequence[Track], seed: int, keep: Keep | None = None) -> None:
        """Bring each track up to its target. `keep` gets every game, always in one order."""
        device = self._gpu or self._processor
        assert device
        threads = 1 if self.on_gpu else self.threads  # which feeds it
        sizes = device.first_job, device.most_bytes, JOBS_PER_THREAD * threads
        self._run(jobs_for(tracks, *sizes, seed, bool(keep)), device, threads, keep)

    def look(self, tracks: Sequence[Track], seed: int, reader: Any) -> None:
        """The same, with something that reads games closely in place of the device."""
        sizes = 1, Processor.most_bytes, JOBS_PER_THREAD * self.threads
        self._run(jobs_for(tracks, *sizes, seed, False), reader, self.threads, None)

    def _run(
        self, jobs: Iterator[tuple[Track, Job]], device: Device, threads: int, keep: Keep | None
    ) -> None:
        at_once, start = 1 if self.in_python else JOBS_PER_THREAD * threads, time.perf_counter()
        workers = _here(device) if self.in_python else _workers(device, threads)
        running = deque[tuple[Track, Future[Done]]]()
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
        games = done.tallies[0].games * len(track.group)
        self.games += games
        if shown := round(games * track.worth):
            self.progress.played(shown)


def is_gpu(device: str, in_python: bool) -> bool:
    if device not in ("cpu", "cuda"):
        raise InputError(f"--device: should be cpu, or cuda for an NVIDIA GPU, not {shown(device)}")
    if device == "cuda" and in_python:
        raise InputError("--interpreted plays on the CPU; leave out either it or --device cuda")
    return device == "cuda" and bool(find_card())


def thread_count(threads: int | None) -> int:
    if threads is None:
        own = getattr(os, "sched_getaffinity", None)
        return len(own(0)) if own else os.cpu_count() or 1
    if not 1 <= threads <= MAX_THREADS:
        raise InputError(f"--threads: should be from 1 to {MAX_THREADS}, not {threads}")
    return threads


@contextmanager
def _here(device: Device) -> Iterator[Callable[[Job], Future[Done]]]:
    """On the calling thread, where `print` keeps its order and a debugger gets the keyboard."""

    def submit(job: Job) -> Future[Done]:
        future = Future[Done]()
        future.set_result(job.play(device))
        return future

    yield submit


@contextmanager
def _workers(device: Device, threads: int) -> Iterator[Callable[[Job], Future[Done]]]:
    todo: queue.SimpleQueue[tuple[Job, Future[Done]] | None] = queue.SimpleQueue()
    stopped = threading.Event()

    def work() -> None:
        while (task := todo.get()) and not stopped.is_set():
            job, future = task
            try:
                future.set_result(job.play(device))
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
