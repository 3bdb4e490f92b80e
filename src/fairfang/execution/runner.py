"""Getting a plan's devices ready, and having its jobs played."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from itertools import islice
from typing import Any

from fairfang_kernels.engine.cpu import Processor
from fairfang_kernels.engine.gpu import Gpu, find_card
from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.match import Match, compiled, interpreted, plain_thinker
from fairfang_kernels.play.playout import PLAIN, Kernel
from fairfang_kernels.support.faults import GameError
from fairfang_kernels.support.inputs import InputError, shown

from ..planning.cells import Group, neediest
from ..planning.plan import Plan
from ..text import counted
from .checkpoints import Checkpoint, Request
from .cluster.pool import Cluster, cluster_at
from .jobs import GroupProgress, JobResult, KeptRows, jobs_for
from .pools import Here, Pool, Threads
from .preflight import check_gpu, check_quickly, strategies_in
from .progress import Progress
from .rows import Games

MAX_THREADS = 1024

Keep = Callable[[Group, Sequence[Games]], object]


class Runner:
    """Plays the cells of one game, and counts what that takes."""

    def __init__(
        self,
        threads: int | None,
        progress: Progress | None,
        in_python: bool,
        device: str = "cpu",
        cluster: Any = None,
    ) -> None:
        rivals = {
            "--threads": threads is not None,
            "--interpreted": in_python,
            "--device": device != "cpu",
        }
        if cluster is not None and (
            given := [name for name, is_given in rivals.items() if is_given]
        ):
            raise InputError(
                f"--cluster plays on its workers' threads; leave out either it or {given[0]}"
            )
        self.threads, self.progress = thread_count(threads), progress or Progress()
        self.in_python, self.on_gpu = in_python, is_gpu(device, in_python)
        self._address, self._has_resumed = cluster, False
        self._cluster: Cluster | None = None
        self._checkpoint: Checkpoint | None = None
        self.games, self.seconds = 0, 0.0
        self.later = 0  # games expected after those now in hand
        self._processor: Processor | None = None
        self._gpu: Gpu | None = None
        self._onlooker: Inspector | None = None
        self._meets, self._pace = PLAIN, 0.0
        self._checked: set[int] = set()  # strategies

    @contextmanager
    def running(self, plan: Plan, keeps_games: bool = False) -> Iterator[None]:
        """Around a whole analysis, of which this is the first plan."""
        with ExitStack() as closing:
            if self._address is not None:
                self._cluster = cluster = closing.enter_context(
                    cluster_at(self._address, plan.scenario)
                )
                workers = counted(len(cluster.workers), "worker")
                self.progress.notice(
                    f"Playing on {workers}, with {counted(cluster.threads, 'thread')} in all."
                )
            if self.in_python:  # for finding faults, where every game should be seen
                yield
                return
            self._checkpoint = checkpoint = Checkpoint(plan, keeps_games, self.progress.notice)
            self.seconds = checkpoint.seconds
            try:
                yield
            except BaseException as error:
                if not isinstance(error, GameError) and checkpoint.save(self.seconds):
                    saved = "Only the first part" if checkpoint.is_full else "Progress"
                    self.progress.notice(f"{saved} is saved. The same command carries on from it.")
                raise
            self.progress.finished(checkpoint.forget)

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

    def look_into(self, match: Match, traces: bool, foresees: bool) -> Inspector:
        """Get ready for tracks with a reader, which play on the processor whatever the device."""
        if not self._onlooker or (match.agents and not self._onlooker.match.agents):
            compiling = cache(
                partial(self.progress.compiling, f"{match.game.title} for a closer look")
            )
            self._onlooker = Inspector(match, self.in_python, compiling)
        self._onlooker.ready(traces, foresees)
        return self._onlooker

    def play(self, tracks: Sequence[GroupProgress], seed: int, keep: Keep | None = None) -> None:
        """Bring each track up to its target. `keep` gets every game, always in one order."""
        requests = [Request(track, seed, (track.games, track.target)) for track in tracks]
        self._resume(requests, keep)
        pool, began = (
            self._pool(looks=any(t.reader for t in tracks)),
            time.perf_counter() - self.seconds,
        )
        jobs = jobs_for(
            tracks, pool.sizes._replace(usual_pace=self._pace), pool.at_once, seed, bool(keep)
        )
        running = deque[tuple[Request, Future[JobResult]]]()
        try:
            while True:
                room = max(pool.at_once - len(running), 0)
                running += [
                    (requests[place], pool.submit(job)) for place, job in islice(jobs, room)
                ]
                if not running:
                    break
                if running[0][1].done():
                    self._collect(*running.popleft(), keep)
                else:
                    pool.wait(running[0][1])
                if self._checkpoint:
                    self._checkpoint.save_if_due(time.perf_counter() - began)
        finally:
            self.seconds = time.perf_counter() - began
            pool.stop()
        paces = [
            track.pace * len(track.group) for track in tracks if track.pace and not track.is_slow
        ]
        self._pace = min(paces, default=self._pace)

    def _pool(self, looks: bool) -> Pool:
        if self._cluster:
            self._cluster.device = self._onlooker if looks else self._processor
            self._cluster.needs = self._meets
            return self._cluster
        device = self._onlooker if looks else self._gpu or self._processor
        if self.in_python:
            return Here(device)
        return Threads(device, 1 if device is self._gpu else self.threads)  # one feeds a GPU

    def _resume(self, requests: Sequence[Request], keep: Keep | None) -> None:
        for request in requests:
            if self._checkpoint and self._checkpoint.restore(request):
                if not self._has_resumed:
                    self.progress.notice("Carrying on from where this command stopped.")
                track, self._has_resumed = request.track, True
                games = (track.games - request.games[0]) * len(track.group)
                self.games += games
                self.progress.spared(round(games * track.worth))
                _hand_over(request, request.lots, keep)

    def _collect(self, request: Request, future: Future[JobResult], keep: Keep | None) -> None:
        done, track = future.result(), request.track
        track.add(done)
        if self._checkpoint:
            self._checkpoint.note(request, done)
        _hand_over(request, done.lots, keep)
        games = done.tallies[0].games * len(track.group)
        self.games += games
        if shown := round(games * track.worth):
            self.progress.played(shown)


def _hand_over(request: Request, lots: Sequence[KeptRows], keep: Keep | None) -> None:
    group = request.track.group
    for numbers, rows in lots:
        assert keep
        pairs = zip(group, rows, strict=True)
        keep(group, [Games(cell.match, own, request.seed, numbers) for cell, own in pairs])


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
