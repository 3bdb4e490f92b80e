"""A worker's side: it keeps the games and rules that it is sent, and plays jobs with them."""

import tempfile
import threading
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fairfang_kernels.support.faults import GameError
from fairfang_kernels.support.inputs import InputError

from ..devices import Devices
from ..jobs import Job, JobResult
from ..progress import Progress
from .payloads import GameBundle, rules_kind, unpacked, versions

MOST_GAMES, MOST_RULES_BYTES = 4, 2**29  # that a worker keeps


@dataclass(frozen=True)
class Lacking:
    """It has not been sent all that the job needs, or has let some go."""

    worker: str


@dataclass(frozen=True)
class WorkerRefusal:
    worker: str
    cause: str


@dataclass(frozen=True)
class Faulted:
    """The sender plays the job again, to tell the fault by its own files and commands."""

    cause: str


class LoadedGame:
    """One game, with its kernels and the rules that it has met."""

    def __init__(self, crate: GameBundle, folder: str) -> None:
        self.files = tempfile.TemporaryDirectory(prefix="fairfang-", dir=folder)
        self.game = crate.opened(Path(self.files.name).resolve())
        self.rules_kind = rules_kind(self.game)
        self.rules: OrderedDict[str, tuple[Any, int]] = OrderedDict()  # with their size
        self.size = 0
        self.devices: dict[int, Devices] = {}  # by the level of their kernel

    def take(self, digest: str, data: bytes | None) -> Any:
        """The rules, if it has them."""
        if data and digest not in self.rules:
            parcel = unpacked(data)
            self.rules[digest] = parcel.opened(self.rules_kind), len(parcel.data)
            self.size += len(parcel.data)
        if digest not in self.rules:
            return None
        self.rules.move_to_end(digest)
        while self.size > MOST_RULES_BYTES and len(self.rules) > 1:
            self.size -= self.rules.popitem(last=False)[1][1]
        return self.rules[digest][0]

    def device(self, job: Job[Any], level: int) -> Any:
        """What a job plays on. `level` is that of the whole run, so that one kernel serves it."""
        return job.device(self.devices.setdefault(level, Devices(Progress(), level=level)))


_shelves: OrderedDict[str, LoadedGame] = OrderedDict()
_lock = threading.Lock()  # so that one thread compiles, and the others wait for it


def play(
    expected: Mapping[str, str], crate: str, level: int, order: bytes, cargo: Mapping[str, bytes]
) -> JobResult[Any] | Lacking | WorkerRefusal | Faulted:
    """`cargo` has, by digest, any of the crate and the rules that came along."""
    from distributed import get_worker

    worker = get_worker()
    address = worker.address
    if cause := difference(expected, versions()):
        return WorkerRefusal(address, cause)
    job = unpacked(order)
    try:
        with _lock:
            if crate not in _shelves and crate not in cargo:
                return Lacking(address)
            try:
                shelf = _shelf(crate, cargo, worker.local_directory)
            except (GameError, InputError) as error:
                cause = error.cause if isinstance(error, GameError) else str(error)
                advice = "; install that there" * ("No module named" in cause)
                return WorkerRefusal(address, f"cannot load the game: {cause}{advice}")
            rules = [shelf.take(c.match.rules, cargo.get(c.match.rules)) for c in job.group]
            if any(each is None for each in rules):
                return Lacking(address)
            group = tuple(
                replace(cell, match=replace(cell.match, game=shelf.game, rules=own))
                for cell, own in zip(job.group, rules, strict=True)
            )
            job = replace(job, group=group)
            device = shelf.device(job, level)
        result: JobResult[Any] = job.play(device)
    except GameError as fault:
        return Faulted(fault.cause)
    except Exception as error:  # such as a full disk, which the sender would take for its own
        return WorkerRefusal(address, f"failed with {error!r}")
    return result


def _shelf(crate: str, cargo: Mapping[str, bytes], folder: str) -> LoadedGame:
    if crate not in _shelves:
        _shelves[crate] = LoadedGame(unpacked(cargo[crate]), folder)
    _shelves.move_to_end(crate)
    while len(_shelves) > MOST_GAMES:
        _shelves.popitem(last=False)[1].files.cleanup()
    return _shelves[crate]


def difference(ours: Mapping[str, str], theirs: Mapping[str, str]) -> str:
    return "; ".join(
        f"has {name} {theirs.get(name)}, where this machine has {own}"
        for name, own in ours.items()
        if theirs.get(name) != own
    )
