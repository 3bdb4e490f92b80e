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

MOST_GAMES = 4  # that a worker keeps loaded
MOST_RULES_BYTES = 2**29  # that it keeps for each game


@dataclass(frozen=True)
class Lacking:
    """A worker's answer when it was never sent the job's game or rules, or has let them go."""

    worker: str


@dataclass(frozen=True)
class WorkerRefusal:
    """A worker's answer when it cannot play the job, which ends the run with this cause."""

    worker: str
    cause: str


@dataclass(frozen=True)
class Faulted:
    """A worker's answer when the game has a fault.

    The sender plays the job again, to describe the fault by its own files and commands.
    """

    cause: str


class LoadedGame:
    """A game that a worker has loaded, with its kernels and the rules that it was sent."""

    def __init__(self, bundle: GameBundle, folder: str) -> None:
        self.files = tempfile.TemporaryDirectory(prefix="fairfang-", dir=folder)
        self.game = bundle.opened(Path(self.files.name).resolve())
        self.rules_kind = rules_kind(self.game)
        self.rules: OrderedDict[str, tuple[Any, int]] = OrderedDict()  # with their size
        self.size = 0
        self.devices: dict[int, Devices] = {}  # by the level of their kernel

    def take(self, digest: str, data: bytes | None) -> Any:
        """The rules with this digest, unpacked from `data` if they are new; None if it lacks them.

        The rules that were used longest ago are dropped to make room.
        """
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


_loaded_games: OrderedDict[str, LoadedGame] = (
    OrderedDict()
)  # by their bundle's digest, newest use last
_lock = threading.Lock()  # so that one thread compiles, and the others wait for it


def play(
    expected: Mapping[str, str],
    bundle_digest: str,
    level: int,
    packed_job: bytes,
    cargo: Mapping[str, bytes],
) -> JobResult[Any] | Lacking | WorkerRefusal | Faulted:
    """Play one job on this worker, and give its result or the reason that there is none.

    `expected` has the sender's versions, and `level` is that of the run's kernel. `cargo` has, by
    digest, any of the game's bundle and the rules that came along.
    """
    from distributed import get_worker

    worker = get_worker()
    address = worker.address
    if cause := difference(expected, versions()):
        return WorkerRefusal(address, cause)
    job = unpacked(packed_job)
    try:
        with _lock:
            if bundle_digest not in _loaded_games and bundle_digest not in cargo:
                return Lacking(address)
            try:
                loaded = _loaded_game(bundle_digest, cargo, worker.local_directory)
            except (GameError, InputError) as error:
                cause = error.cause if isinstance(error, GameError) else str(error)
                advice = "; install that there" if "No module named" in cause else ""
                return WorkerRefusal(address, f"cannot load the game: {cause}{advice}")
            rules = [loaded.take(c.match.rules, cargo.get(c.match.rules)) for c in job.group]
            if any(found is None for found in rules):
                return Lacking(address)
            group = tuple(
                replace(cell, match=replace(cell.match, game=loaded.game, rules=cell_rules))
                for cell, cell_rules in zip(job.group, rules, strict=True)
            )
            job = replace(job, group=group)
            device = loaded.device(job, level)
        result: JobResult[Any] = job.play(device)
    except GameError as fault:
        return Faulted(fault.cause)
    except Exception as error:  # such as a full disk, which the sender would take for its own
        return WorkerRefusal(address, f"failed with {error!r}")
    return result


def _loaded_game(bundle_digest: str, cargo: Mapping[str, bytes], folder: str) -> LoadedGame:
    """The game with this digest, loaded from the cargo if need be. The stalest makes room."""
    if bundle_digest not in _loaded_games:
        _loaded_games[bundle_digest] = LoadedGame(unpacked(cargo[bundle_digest]), folder)
    _loaded_games.move_to_end(bundle_digest)
    while len(_loaded_games) > MOST_GAMES:
        _loaded_games.popitem(last=False)[1].files.cleanup()
    return _loaded_games[bundle_digest]


def difference(ours: Mapping[str, str], theirs: Mapping[str, str]) -> str:
    """Say which of a worker's versions differ from ours; an empty text if none does."""
    return "; ".join(
        f"has {name} {theirs.get(name)}, where this machine has {version}"
        for name, version in ours.items()
        if theirs.get(name) != version
    )
