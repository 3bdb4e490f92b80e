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
from fairfang_kernels.support.inputs import InputError, within

from ...planning.scenario import Scenario
from ..devices import Devices
from ..fingerprints import digest
from ..jobs import Job, JobResult, JobSizes
from ..pools import JOBS_PER_THREAD, PATIENCE
from . import worker
from .connection import REPLY_SECONDS, connected, dask
from .payloads import GameBundle, packed, parcel_of, stripped, versions

JOB_SECONDS = 1  # longer than a thread's, since each costs the scheduler a few milliseconds
FIRST_SECONDS = 15  # for a scheduler's first worker
VACANT_SECONDS = 60  # with no worker left, in the middle of a run
COUNT_SECONDS = 1  # between two counts of the workers
SMALL = 4000  # bytes of cargo, which always go along
MOST_PARCELS = 1000  # of rules, that are kept packed


@dataclass(frozen=True)
class PendingJob:
    job: Job[Any]
    future: Future[JobResult[Any]]


class Cluster:
    sizes = JobSizes(Processor.first_job, JOB_SECONDS, None)

    def __init__(self, name: str, client: Any, bundle: GameBundle, devices: Devices) -> None:
        self.name, self.client, self._bundle = name, client, packed(bundle)
        self._bundle_digest = digest(self._bundle)
        self.threads, self.workers = 0, set[str]()
        self._devices = devices  # this machine's, to play again a job that meets a fault
        self._counted, self._fetching = 0.0, REPLY_SECONDS
        self._vacant_since: float | None = None
        self._errands: dict[Any, PendingJob] = {}  # by Dask's future
        self._arrivals: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._times_sent = Counter[str]()
        self._parcels: dict[str, bytes] = {}

    def start(self) -> None:
        while not self._count():
            self._wait_for_a_worker(FIRST_SECONDS)
            time.sleep(PATIENCE)

    @property
    def at_once(self) -> int:
        return JOBS_PER_THREAD * max(self.threads, 1)

    def submit(self, job: Job[Any]) -> Future[JobResult[Any]]:
        errand = PendingJob(job, Future())
        self._send(errand)
        return errand.future

    def _send(self, errand: PendingJob, to: str | None = None) -> None:
        """Cargo goes along until most workers should have it. One that does not, says so."""
        matches = {cell.match.rules_digest: cell.match for cell in errand.job.group}
        cargo = (
            {self._bundle_digest: self._bundle} if to or self._is_new(self._bundle_digest) else {}
        )
        cargo |= {key: self._parcel(m) for key, m in matches.items() if to or self._is_new(key)}
        self._times_sent.update(key for key, data in cargo.items() if len(data) > SMALL)
        order = (
            versions(),
            self._bundle_digest,
            self._devices.level,
            packed(stripped(errand.job)),
            cargo,
        )
        where = {"workers": [to], "allow_other_workers": True} if to else {}
        with self._asking(), warnings.catch_warnings(action="ignore"):  # on a large task
            sent = self.client.submit(
                worker.play, *order, key=f"fairfang-{secrets.token_hex(16)}", **where
            )
        self._errands[sent] = errand
        sent.add_done_callback(self._arrivals.put)

    def _is_new(self, key: str) -> bool:
        return self._times_sent[key] < self.at_once

    def _parcel(self, match: Match) -> bytes:
        if match.rules_digest not in self._parcels:
            if len(self._parcels) == MOST_PARCELS:
                self._parcels.clear()
            self._parcels[match.rules_digest] = parcel_of(match)
        return self._parcels[match.rules_digest]

    def wait(self, future: Future[JobResult[Any]]) -> None:
        if time.monotonic() - self._counted > COUNT_SECONDS and not self._count():
            self._wait_for_a_worker(VACANT_SECONDS)
        with suppress(queue.Empty):
            if (sent := self._arrivals.get(timeout=PATIENCE)) in self._errands:
                self._receive(sent)

    def _receive(self, sent: Any) -> None:
        with self._asking():
            try:
                answer = sent.result(timeout=self._fetching)
            except TimeoutError:  # its worker has just died, so another will play it; or it is slow
                self._fetching *= 2 if sent.done() else 1
                sent.add_done_callback(self._arrivals.put)
                return
        errand = self._errands.pop(sent)
        sent.release()
        match answer:
            case worker.Lacking(address):
                self._send(errand, address)
            case worker.WorkerRefusal(address, cause):
                raise InputError(f"{self.name}: the worker {address} {cause}")
            case worker.Faulted(cause):
                errand.future.set_exception(self._fault(errand.job, cause))
            case _:
                errand.future.set_result(answer)

    def _fault(self, job: Job[Any], cause: str) -> GameError:
        try:
            job.play(job.device(self._devices))
        except GameError as fault:
            return fault
        return GameError(f"it fails on a worker, but not on this machine: {cause}")

    def stop(self) -> None:
        for sent in self._errands:
            sent.release()
        self._errands.clear()

    def _count(self) -> int:
        """The threads. It checks any new workers."""
        with self._asking():
            found = self.client.sync(self.client.scheduler.ncores, callback_timeout=VACANT_SECONDS)
            new = [address for address in found if address not in self.workers]
            answers = self._asked(new) if new else {}
        for address, answer in answers.items():
            if isinstance(answer, OSError):  # it has gone again
                continue
            cause = f"cannot run fairfang ({answer!r})"
            if not isinstance(answer, dict) or (cause := worker.difference(versions(), answer)):
                raise InputError(
                    f"{self.name}: the worker {address} {cause}; install the same on each"
                )
        self.workers, self.threads, self._counted = (
            set(found),
            sum(found.values()),
            time.monotonic(),
        )
        self._vacant_since = None if found else self._vacant_since or self._counted
        return self.threads

    def _asked(self, workers: list[str]) -> Any:
        """For their versions. One that is slow to answer is checked by its first job."""
        options = {"workers": workers, "on_error": "return", "callback_timeout": REPLY_SECONDS}
        with suppress(TimeoutError):
            return self.client.run(versions, **options)
        return {}

    def _wait_for_a_worker(self, seconds: float) -> None:
        if self._vacant_since and time.monotonic() - self._vacant_since > seconds:
            raise InputError(
                f"{self.name}: has had no workers for {seconds:g} seconds; start some with "
                "`dask worker ADDRESS`"
            )

    @contextmanager
    def _asking(self) -> Iterator[None]:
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
    """Once it has a worker."""
    name = f"--cluster {given}" if isinstance(given, str) else "--cluster"
    with ExitStack() as closing:
        with within(name):
            dask()
            bundle = GameBundle.of(scenario)
            cluster = Cluster(name, closing.enter_context(connected(given)), bundle, devices)
        cluster.start()
        yield cluster
