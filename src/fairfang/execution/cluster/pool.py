"""The sender's side: a pool whose threads are a cluster's."""

import queue
import secrets
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from fairfang_kernels.engine.cpu import Processor
from fairfang_kernels.engine.match import Match
from fairfang_kernels.support.faults import GameError
from fairfang_kernels.support.inputs import InputError, errors_in

from ...planning.scenario import Scenario
from ..devices import Devices
from ..fingerprints import digest
from ..jobs import Job, JobResult, JobSizes
from ..pools import JOBS_PER_THREAD, WAIT_SECONDS
from . import worker
from .connection import REPLY_SECONDS, connected, dask
from .payloads import GameBundle, packed, parcel_of, stripped, versions

JOB_SECONDS = 1  # longer than a thread's, since each costs the scheduler a few milliseconds
FIRST_SECONDS = 15  # to wait for a scheduler's first worker
VACANT_SECONDS = 60  # to wait with no worker left, in the middle of a run
COUNT_SECONDS = 1  # between two counts of the workers
SMALL_BYTES = 4000  # a packed game or set of rules that is no larger goes with every job
MOST_PARCELS = 1000  # sets of rules that are kept packed, ready to send again


@dataclass(frozen=True)
class PendingJob:
    """A job that was sent to the cluster, and the future that the runner is waiting on."""

    job: Job[Any]
    future: Future[JobResult[Any]]


class Cluster:
    """The `Pool` that plays jobs on a Dask cluster's workers, which may come and go.

    A job carries only digests of the game and of each cell's rules. The things themselves, its
    cargo, go along with the first few jobs, and again whenever a worker says that it lacks them.
    """

    sizes = JobSizes(Processor.first_job, JOB_SECONDS, None)

    def __init__(self, name: str, client: Any, bundle: GameBundle, devices: Devices) -> None:
        self.name, self.client = name, client
        self._bundle = packed(bundle)
        self._bundle_digest = digest(self._bundle)
        self.threads, self.workers = 0, set[str]()
        self._devices = devices  # this machine's, to play again a job that meets a fault
        self._counted_at = 0.0
        self._fetch_seconds = REPLY_SECONDS  # to wait for a finished job's result
        self._vacant_since: float | None = None
        self._pending: dict[Any, PendingJob] = {}  # by Dask's future
        self._arrivals: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._times_sent = Counter[str]()
        self._parcels: dict[str, bytes] = {}

    def start(self) -> None:
        """Wait until the cluster has a worker, and give up if none comes soon."""
        while not self._count_threads():
            self._give_up_after(FIRST_SECONDS)
            time.sleep(WAIT_SECONDS)

    @property
    def at_once(self) -> int:
        """How many jobs should be under way together, for the threads last counted."""
        return JOBS_PER_THREAD * max(self.threads, 1)

    def submit(self, job: Job[Any]) -> Future[JobResult[Any]]:
        """Send a job to the scheduler. Its future is settled only during `wait`."""
        pending = PendingJob(job, Future())
        self._send(pending)
        return pending.future

    def _send(self, pending: PendingJob, to: str | None = None) -> None:
        """Send a job with any cargo that is still new; or with all of it, `to` a worker."""
        matches = {cell.match.rules_digest: cell.match for cell in pending.job.group}
        cargo = {}
        if to or self._is_new(self._bundle_digest):
            cargo[self._bundle_digest] = self._bundle
        cargo |= {key: self._parcel(m) for key, m in matches.items() if to or self._is_new(key)}
        self._times_sent.update(key for key, data in cargo.items() if len(data) > SMALL_BYTES)
        arguments = (
            versions(),
            self._bundle_digest,
            self._devices.level,
            packed(stripped(pending.job)),
            cargo,
        )
        where = {"workers": [to], "allow_other_workers": True} if to else {}
        with (
            self._explaining_failures(),
            warnings.catch_warnings(action="ignore"),
        ):  # on a large task
            sent = self.client.submit(
                worker.play, *arguments, key=f"fairfang-{secrets.token_hex(16)}", **where
            )
        self._pending[sent] = pending
        sent.add_done_callback(self._arrivals.put)

    def _is_new(self, key: str) -> bool:
        """Whether some cargo has gone out too seldom for most workers to have it."""
        return self._times_sent[key] < self.at_once

    def _parcel(self, match: Match) -> bytes:
        if match.rules_digest not in self._parcels:
            if len(self._parcels) == MOST_PARCELS:
                self._parcels.clear()
            self._parcels[match.rules_digest] = parcel_of(match)
        return self._parcels[match.rules_digest]

    def wait(self, future: Future[JobResult[Any]]) -> None:
        """Wait a moment for any job's answer, and deal with it. Now and then, count the workers."""
        if time.monotonic() - self._counted_at > COUNT_SECONDS and not self._count_threads():
            self._give_up_after(VACANT_SECONDS)
        with suppress(queue.Empty):
            if (sent := self._arrivals.get(timeout=WAIT_SECONDS)) in self._pending:
                self._receive(sent)

    def _receive(self, sent: Any) -> None:
        """Fetch a worker's answer, and settle the job's future, send it again or raise."""
        with self._explaining_failures():
            try:
                answer = sent.result(timeout=self._fetch_seconds)
            except TimeoutError:  # its worker has just died, so another will play it; or it is slow
                self._fetch_seconds *= 2 if sent.done() else 1
                sent.add_done_callback(self._arrivals.put)
                return
        pending = self._pending.pop(sent)
        sent.release()
        match answer:
            case worker.Lacking(address):
                self._send(pending, address)
            case worker.WorkerRefusal(address, cause):
                raise InputError(f"{self.name}: the worker {address} {cause}")
            case worker.Faulted(cause):
                pending.future.set_exception(self._fault(pending.job, cause))
            case _:
                pending.future.set_result(answer)

    def _fault(self, job: Job[Any], cause: str) -> GameError:
        """Play a job that failed on a worker again here, for a fault that names our own files."""
        try:
            job.play(job.device(self._devices))
        except GameError as fault:
            return fault
        return GameError(f"it fails on a worker, but not on this machine: {cause}")

    def stop(self) -> None:
        """Drop the jobs that are under way. The cluster stays connected for further ones."""
        for sent in self._pending:
            sent.release()
        self._pending.clear()

    def _count_threads(self) -> int:
        """Count the cluster's threads, and refuse any new worker whose versions differ."""
        with self._explaining_failures():
            found = self.client.sync(self.client.scheduler.ncores, callback_timeout=VACANT_SECONDS)
            new = [address for address in found if address not in self.workers]
            answers = self._versions_of(new) if new else {}
        for address, answer in answers.items():
            if isinstance(answer, OSError):  # it has gone again
                continue
            cause = f"cannot run fairfang ({answer!r})"
            if not isinstance(answer, dict) or (cause := worker.difference(versions(), answer)):
                raise InputError(
                    f"{self.name}: the worker {address} {cause}; install the same on each"
                )
        self.workers, self.threads = set(found), sum(found.values())
        self._counted_at = time.monotonic()
        self._vacant_since = None if found else self._vacant_since or self._counted_at
        return self.threads

    def _versions_of(self, workers: list[str]) -> Any:
        """Ask workers for their versions. One that is slow is checked by its first job instead."""
        options = {"workers": workers, "on_error": "return", "callback_timeout": REPLY_SECONDS}
        with suppress(TimeoutError):
            return self.client.run(versions, **options)
        return {}

    def _give_up_after(self, seconds: float) -> None:
        """Raise if the cluster has had no workers for this long."""
        if self._vacant_since and time.monotonic() - self._vacant_since > seconds:
            raise InputError(
                f"{self.name}: has had no workers for {seconds:g} seconds; start some with "
                "`dask worker ADDRESS`"
            )

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        """Turn any error from Dask into an `InputError` that says what to look at."""
        try:
            yield
        except dask().KilledWorker:
            raise InputError(
                f"{self.name}: several workers died on the same job; see their logs"
            ) from None
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self.client.status != "running":
                raise InputError(f"{self.name}: the connection to the scheduler was lost") from None
            raise InputError(
                f"{self.name}: {error!r}; see that its scheduler has fairfang too"
            ) from error


@contextmanager
def cluster_at(given: Any, scenario: Scenario, devices: Devices) -> Iterator[Cluster]:
    """Connect to an address or a Client, and give its `Cluster` once that has a worker."""
    name = f"--cluster {given}" if isinstance(given, str) else "--cluster"
    with ExitStack() as closing:
        with errors_in(name):
            dask()
            bundle = GameBundle.of(scenario)
            cluster = Cluster(name, closing.enter_context(connected(given)), bundle, devices)
        cluster.start()
        yield cluster
