"""Where jobs are played in this process. `cluster` has the other kind of pool."""

from concurrent.futures import Future, wait
from functools import partial
from typing import Any, Protocol

from .jobs import Job, JobResult, JobSizes
from .workers import Workers

JOB_SECONDS = 0.1
JOBS_PER_THREAD = 4  # under way at once
WAIT_SECONDS = 0.1  # at a time; on Windows, Ctrl-C cannot break an endless wait


class Pool(Protocol):
    """Somewhere to have jobs played: this thread, several threads, or a cluster."""

    sizes: JobSizes

    @property
    def at_once(self) -> int:
        """How many jobs should be under way together, to keep the pool busy."""

    def submit(self, job: Job[Any]) -> Future[JobResult[Any]]:
        """Have a job played, and give the future of its result."""

    def wait(self, future: Future[JobResult[Any]]) -> None:
        """Wait for a job, but only for a moment: it may still not be done."""

    def stop(self) -> None:
        """Drop the jobs that are under way."""


class OneThread:
    """A pool that is the calling thread, where `print` keeps its order and a debugger works."""

    at_once = 1

    def __init__(self, device: Any) -> None:
        self.device = device
        self.sizes = JobSizes(device.first_job, JOB_SECONDS, device.most_bytes)

    def submit(self, job: Job[Any]) -> Future[JobResult[Any]]:
        """Play a job here and now, and give a future that is done already."""
        future = Future[JobResult[Any]]()
        future.set_result(job.play(self.device))
        return future

    def wait(self, future: Future[JobResult[Any]]) -> None:
        """Wait for a job, but only for a moment."""
        wait([future], timeout=WAIT_SECONDS)

    def stop(self) -> None:
        """Do nothing, since no job is ever left under way."""


class Threads(OneThread):
    """A pool of threads that take jobs from one queue. Kernels run without the GIL."""

    def __init__(self, device: Any, threads: int) -> None:
        super().__init__(device)
        self.at_once = JOBS_PER_THREAD * threads
        self._workers = Workers(threads)

    def submit(self, job: Job[Any]) -> Future[JobResult[Any]]:
        """Queue a job for the next free thread."""
        return self._workers.submit(partial(job.play, self.device))

    def stop(self) -> None:
        """Have each thread end after its present job, without waiting for it."""
        self._workers.stop()
