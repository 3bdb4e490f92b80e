"""Getting a plan's devices ready, and having its jobs played."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any

from fairfang_kernels.engine.cpu import Processor
from fairfang_kernels.engine.gpu import find_card
from fairfang_kernels.model.strategies import LEARNED
from fairfang_kernels.support.faults import GameError
from fairfang_kernels.support.inputs import InputError, as_written
from fairfang_kernels.support.threads import usable_cores

from ..planning.cells import Group, PlannedCell, most_demanding
from ..planning.plan import Plan
from ..text import counted
from .checkpoints import Checkpoint, Request
from .cluster.pool import Cluster, cluster_at
from .devices import Devices
from .jobs import GroupProgress, JobResult, KeptRows, jobs_for
from .pools import OneThread, Pool, Threads
from .preflight import QuickCheck, check_gpu, strategies_in
from .progress import Progress
from .rows import GameColumns
from .tasks import Task
from .training import train_learners

MAX_THREADS = 1024

# A callback that is handed every game: a group, and a run of games for each of its cells
Keep = Callable[[Group, Sequence[GameColumns]], object]


class Runner:
    """Plays the cells of one game for one analysis, and counts the games and time that takes."""

    def __init__(
        self,
        threads: int | None = None,
        progress: Progress | None = None,
        interpreted: bool = False,
        device: str = "cpu",
        cluster: Any = None,
    ) -> None:
        """The arguments are those of `fairfang.run`."""
        local = {
            "--threads": threads is not None,
            "--interpreted": interpreted,
            "--device": device != "cpu",
        }
        if cluster is not None and (given := [name for name in local if local[name]]):
            raise InputError(
                f"--cluster plays on its workers' threads; leave out either it or {given[0]}"
            )
        self.progress = progress or Progress()
        self.devices = Devices(self.progress, interpreted)
        self._threads = thread_count(threads)
        self._on_gpu = is_gpu(device, interpreted)
        self._address = cluster
        self._has_resumed = False
        self._stage = ""
        self._cluster: Cluster | None = None
        self._checkpoint: Checkpoint | None = None
        self._games, self._seconds = 0, 0.0
        self._pace = 0.0  # games a second in one cell, among the groups played last
        self._forecast = 0  # of the games that the whole analysis will have played
        self._readied: Plan | None = None  # the latest
        self._quick_check: QuickCheck | None = None
        self._gpu_strategies: dict[Processor, set[int]] = {}  # those compiled beside each

    @property
    def games(self) -> int:
        """The games played so far, over all cells, with any that a checkpoint spared."""
        return self._games

    @property
    def seconds(self) -> float:
        """The time spent on play so far, with that of any run that this one carries on."""
        return self._seconds

    @contextmanager
    def running(self, plan: Plan, keeps_games: bool = False) -> Iterator[None]:
        """Hold the cluster and the checkpoint for a whole analysis, which starts with this plan."""
        with ExitStack() as closing:
            if self._address is not None:
                reached = cluster_at(self._address, plan.scenario, self.devices)
                self._cluster = cluster = closing.enter_context(reached)
                workers = counted(len(cluster.workers), "worker")
                self.progress.notice(
                    f"Playing on {workers}, with {counted(cluster.threads, 'thread')} in all."
                )
            if self.devices.in_python:  # for finding faults, where every game should be seen
                yield
                return
            self._checkpoint = checkpoint = Checkpoint(plan, keeps_games, self.progress.notice)
            self._seconds = checkpoint.seconds
            try:
                yield
            except BaseException as error:
                if not isinstance(error, GameError) and checkpoint.save(self._seconds):
                    saved = "Only the first part" if checkpoint.is_full else "Progress"
                    self.progress.notice(f"{saved} is saved. The same command carries on from it.")
                raise
            self.progress.finished(checkpoint.forget)

    def begin(self, stage: str) -> None:
        """Tell the progress which round or rung this is, unless it knows already."""
        if stage != self._stage:
            self._stage = stage
            self.progress.beginning(stage)

    def forecast(self, games: int) -> None:
        """Note about how many games the whole analysis has still to play, over all its plans."""
        self._forecast = self._games + games

    def expect(self, games: int) -> None:
        """Tell the progress that these games come next; or the forecast, if that has more."""
        self.progress.expecting(max(games, self._forecast - self._games))

    def ready(self, plan: Plan) -> None:
        """Compile a plan's game, give its rules the quick check and train `learned`, as needed."""
        if plan is self._readied:
            return
        match = most_demanding(plan.cells)
        if (match.agents or match.efforts) and self._on_gpu:
            name = match.agents[0].name if match.agents else LEARNED
            raise InputError(f"--device cuda: cannot play {name}; use --device cpu")
        processor = self.devices.processor(match)
        if not self.devices.in_python:
            self._quick_check = self._quick_check or QuickCheck(plan.game)
            self._quick_check.run(plan, processor.kernel)
        self.train(plan.cells)
        if self._on_gpu:
            compiled = self._gpu_strategies.get(processor, set())
            if (strategies := compiled.union(*map(strategies_in, plan.cells))) != compiled:
                gpu = self.devices.start_gpu(match, strategies)
                self.progress.agreed(gpu.name, check_gpu(plan, gpu))
                self._gpu_strategies = {processor: strategies}
        self._readied = plan

    def train(self, cells: Iterable[PlannedCell]) -> None:
        """Have `learned` ready to play in any of these cells that has it."""
        if train_learners((cell.match for cell in cells), self.devices, self._threads):
            self.progress.beginning(self._stage)

    def device_for(self, task: Task[Any, Any], cells: Iterable[PlannedCell]) -> Any:
        """What a task plays these cells on. Ask early, to compile before any game is played."""
        return task.device(self.devices, most_demanding(cells))

    def play(
        self, groups: Sequence[GroupProgress[Any]], seed: int, keep: Keep | None = None
    ) -> None:
        """Bring each group up to its target. Their tasks must be of one kind.

        `keep` gets every game, always in one order.
        """
        requests = [Request(group, seed, (group.games, group.target)) for group in groups]
        self._resume(requests, keep)
        pool = self._pool(self.device_for(groups[0].task, (c for g in groups for c in g.group)))
        began = time.perf_counter() - self._seconds
        sizes = pool.sizes._replace(usual_pace=self._pace)
        jobs = jobs_for(groups, sizes, pool.at_once, seed, bool(keep))
        running = deque[tuple[Request, Future[JobResult[Any]]]]()
        try:
            while True:
                room = max(pool.at_once - len(running), 0)
                running += [(requests[n], pool.submit(job)) for n, job in islice(jobs, room)]
                if not running:
                    break
                if running[0][1].done():
                    self._collect(*running.popleft(), keep)
                else:
                    pool.wait(running[0][1])
                if self._checkpoint:
                    self._checkpoint.save_if_due(time.perf_counter() - began)
        finally:
            self._seconds = time.perf_counter() - began
            pool.stop()
        paces = [g.pace * len(g.group) for g in groups if g.pace and not g.is_slow]
        self._pace = min(paces, default=self._pace)

    def play_aside(self, groups: Sequence[GroupProgress[Any]], seed: int) -> None:
        """Like `play`, for work that counts towards neither `games` nor `seconds`."""
        before = self._games, self._seconds
        self.play(groups, seed)
        self._games, self._seconds = before

    def _pool(self, device: Any) -> Pool:
        if self._cluster:
            return self._cluster
        if self.devices.in_python or device is self.devices.gpu:  # one thread can feed a GPU
            return OneThread(device)
        return Threads(device, self._threads)

    def _resume(self, requests: Sequence[Request], keep: Keep | None) -> None:
        """Take from the checkpoint whatever an earlier run played of these requests."""
        for request in requests:
            if self._checkpoint and self._checkpoint.restore(request):
                if not self._has_resumed:
                    self.progress.notice("Carrying on from where this command stopped.")
                self._has_resumed = True
                group_progress = request.progress
                games = (group_progress.games - request.games[0]) * len(group_progress.group)
                self._games += games
                self.progress.spared(round(games * group_progress.weight))
                _hand_over(request, request.kept, keep)

    def _collect(self, request: Request, future: Future[JobResult[Any]], keep: Keep | None) -> None:
        """Add a finished job's result to its group, the checkpoint and the counts of games."""
        result = future.result()
        group_progress = request.progress
        group_progress.add(result)
        if self._checkpoint:
            self._checkpoint.note(request, result)
        _hand_over(request, result.kept, keep)
        games = result.tallies[0].games * len(group_progress.group)
        self._games += games
        if weighted := round(games * group_progress.weight):
            self.progress.played(weighted)


def _hand_over(request: Request, kept: Sequence[KeptRows], keep: Keep | None) -> None:
    """Give games that were kept one by one to the caller's `keep`."""
    group = request.progress.group
    for numbers, by_cell in kept:
        assert keep
        pairs = zip(group, by_cell, strict=True)
        keep(group, [GameColumns(cell.match, rows, request.seed, numbers) for cell, rows in pairs])


def is_gpu(device: str, in_python: bool) -> bool:
    """Whether `--device` names a GPU. It refuses a name or a GPU that cannot be used."""
    if device not in ("cpu", "cuda"):
        raise InputError(
            f"--device: should be cpu, or cuda for an NVIDIA GPU, not {as_written(device)}"
        )
    if device == "cuda" and in_python:
        raise InputError("--interpreted plays on the CPU; leave out either it or --device cuda")
    return device == "cuda" and bool(find_card())


def thread_count(threads: int | None) -> int:
    """The threads that `--threads` asks for; by default, one for each core that we may use."""
    if threads is None:
        return usable_cores()
    if not 1 <= threads <= MAX_THREADS:
        raise InputError(f"--threads: should be from 1 to {MAX_THREADS}, not {threads}")
    return threads
