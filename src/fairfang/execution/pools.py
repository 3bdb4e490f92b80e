"""Where jobs are played in this process. `cluster` has the other kind of pool."""

import queue
import threading
from concurrent.futures import Future, wait
from typing import Any, Protocol

from .jobs import Job, JobResult, JobSizes

JOB_SECONDS = 0.1
JOBS_PER_THREAD = 4  # under way at once
PATIENCE = 0.1  # seconds; on Windows, Ctrl-C cannot break an endless wait


class Pool(Protocol):
    sizes: JobSizes

    @property
    def at_once(self) -> int: ...

    def submit(self, job: Job[Any]) -> Future[JobResult[Any]]: ...

    def wait(self, future: Future[JobResult[Any]]) -> None:
        """For a moment at most."""

    def stop(self) -> None:
        """Drop what is under way."""


class Here:
    """On the calling thread, where `print` keeps its order and a debugger gets the keyboard."""

    at_once = 1

    def __init__(self, device: Any) -> None:
        self.device, self.sizes = device, JobSizes(device.first_job, JOB_SECONDS, device.most_bytes)

    def submit(self, job: Job[Any]) -> Future[JobResult[Any]]:
        future = Future[JobResult[Any]]()
        future.set_result(job.play(self.device))
        return future

    def wait(self, future: Future[JobResult[Any]]) -> None:
        wait([future], timeout=PATIENCE)

    def stop(self) -> None:
        pass


class Threads(Here):
    def __init__(self, device: Any, threads: int) -> None:
        super().__init__(device)
        self.threads, self.at_once = threads, JOBS_PER_THREAD * threads
        self._todo: queue.SimpleQueue[tuple[Job[Any], Future[JobResult[Any]]] | None] = (
            queue.SimpleQueue()
        )
        self._stopped = False
        for _ in range(threads):
            # Daemons: an executor would wait at exit for a kernel that is stuck.
            threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while (task := self._todo.get()) and not self._stopped:
            job, future = task
            try:
                future.set_result(job.play(self.device))
            except BaseException as error:
                future.set_exception(error)

    def submit(self, job: Job[Any]) -> Future[JobResult[Any]]:
        future = Future[JobResult[Any]]()
        self._todo.put((job, future))
        return future

    def stop(self) -> None:
        self._stopped = True
        for _ in range(self.threads):
            self._todo.put(None)
