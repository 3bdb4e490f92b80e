"""Saving how far each group of cells has got, so that the same command can carry on from there.

An analysis is a fixed sequence of requests for games. To resume, it starts again from the top, and
finds its requests answered. So no analysis needs any state of its own saved.
"""

import hashlib
import pickle
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from fairfang_kernels.native import cache
from fairfang_kernels.support.files import remove_abandoned_drafts, replace_file

from ..planning.plan import Plan
from . import fingerprints
from .fingerprints import digest
from .jobs import GroupProgress, JobResult, KeptRows

SAVE_SECONDS = 2  # the least between two saves
PLAY_PER_SAVE = 50  # the next save also waits this many times as long as the last one took
MOST_BYTES = 2**28  # in one checkpoint
MOST_ROW_BYTES = 2**24  # in one checkpoint, of games that are kept one by one
MOST_FILES, MOST_FOLDER_BYTES = 20, 2**30  # checkpoints in the folder, and their bytes


def folder() -> Path:
    """The folder that holds every run's checkpoint, inside the cache."""
    return cache.folder() / "progress"


@dataclass(eq=False)
class Request:
    """One group, to be brought from one number of games to another."""

    progress: GroupProgress[Any]
    seed: int
    games: tuple[int, int]
    kept: tuple[KeptRows, ...] = ()  # if its games are kept

    @cached_property
    def key(self) -> str:
        """A digest of all that the request's answer depends on, except the code."""
        cells = [(cell.number, cell.match.digest) for cell in self.progress.group]
        learners = [p.digest for cell in self.progress.group for p in cell.match.panels.values()]
        return digest(self.seed, self.games, self.progress.task, cells, learners)


class Checkpoint:
    """One run's saved progress: the answers to its requests so far, in one file.

    It is all in memory too, so that it can always be written again whole.
    """

    def __init__(self, plan: Plan, keeps_games: bool, notify: Callable[[str], object]) -> None:
        """Read any progress that the same command saved. `notify` hears of any trouble."""
        for place in cache.folder(), folder():
            remove_abandoned_drafts(place)
        scenario = plan.scenario
        written = scenario.file.model_dump(exclude={"game"})
        # The cheap first half of the file's name, which is all that a short, fresh run works out
        self.stem = digest(scenario.command_words, scenario.game.title, written, keeps_games)[:16]
        self.plan, self.notify = plan, notify
        # By a request's key: the games that it reached, and its tallies and kept rows, packed
        self.answers: dict[str, tuple[int, bytes]] = {}
        self.seconds = 0.0  # of play, before this process
        self._unsaved: dict[Request, tuple[Any, ...]] = {}
        self._due = 0.0  # until play begins, since compiling leaves nothing to save
        self._row_bytes = 0
        self.is_full = False  # it takes no more answers
        self._has_failed = False  # a write has failed, and the user has been told
        self._is_behind = False  # the file lacks some answers
        self._has_file = any(_files(f"{self.stem}-*"))
        if self._has_file:
            self._read()
        self._has_loaded_answers = bool(self.answers)

    @cached_property
    def path(self) -> Path:
        """The checkpoint's file, named by digests of the command, the code and every cell."""
        matches = [cell.match for cell in self.plan.cells]
        cells = [(match.digest, match.settings.model_dump(mode="json")) for match in matches]
        return folder() / f"{self.stem}-{digest(fingerprints.of_game(self.plan.game), cells)}"

    def restore(self, request: Request) -> bool:
        """Give a request whatever was saved of its answer, and say whether there was any."""
        if not self._has_loaded_answers or request.key not in self.answers:
            return False
        _, state = self.answers[request.key]
        request.progress.tallies, request.kept = pickle.loads(zlib.decompress(state))
        self._count_rows(request.kept)
        return True

    def note(self, request: Request, result: JobResult[Any]) -> None:
        """Note a job's result for the next save, once its group has added it."""
        self._count_rows(result.kept)
        if not self.is_full:
            request.kept += tuple(result.kept)
            self._unsaved[request] = request.progress.tallies, request.kept

    def _count_rows(self, kept: Sequence[KeptRows]) -> None:
        self._row_bytes += sum(rows.nbytes for batch in kept for rows in batch.rows)
        self.is_full |= self._row_bytes > MOST_ROW_BYTES

    def save_if_due(self, seconds: float) -> None:
        """Save, unless the last save was too recent. `seconds` is the play time so far."""
        self._due = self._due or time.monotonic() + SAVE_SECONDS
        if time.monotonic() >= self._due:
            self.save(seconds)

    def save(self, seconds: float) -> bool:
        """Write the file, and say whether there is progress on disk. A failure does not raise."""
        self._is_behind |= bool(self._unsaved)
        if not self._is_behind and (not self.answers or self.path.exists()):
            return bool(self.answers)
        began = time.monotonic()
        for request, (tallies, kept) in self._unsaved.items():
            answer = tallies[0].games, zlib.compress(pickle.dumps((tallies, kept)), 1)
            # An analysis may ask for the same games again, and not get as far.
            self.answers[request.key] = max(answer, self.answers.get(request.key, answer))
        self._unsaved.clear()
        data = pickle.dumps((seconds, self.answers))
        self.is_full |= len(data) > MOST_BYTES
        try:
            folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            replace_file(self.path, self._checksum(data) + data)
            self._has_file, self._is_behind = True, False
            is_saved = True
        except FileNotFoundError:  # an equal run has just finished, and cleared up
            is_saved = False
        except OSError as error:
            if not self._has_failed:
                self.notify(
                    f"Progress cannot be saved in {folder()} ({error.strerror}). Playing on."
                )
            self._has_failed = True
            is_saved = False
        _prune()
        self._due = time.monotonic() + max(SAVE_SECONDS, PLAY_PER_SAVE * (time.monotonic() - began))
        return is_saved

    def forget(self) -> None:
        """Delete the saved progress. An equal run that is still going writes its own again."""
        if self._has_file:
            with suppress(OSError):
                self.path.unlink()
            _prune()
            with suppress(OSError):
                folder().rmdir()

    def _read(self) -> None:
        try:
            stored = self.path.read_bytes()
        except OSError:
            return
        if stored[:32] == self._checksum(data := stored[32:]):
            self.seconds, self.answers = pickle.loads(data)
        else:
            self.notify("The progress that was saved for this command is damaged. Starting afresh.")

    def _checksum(self, data: bytes) -> bytes:
        return hashlib.sha256(self.path.name.encode() + data).digest()


def _files(pattern: str) -> list[Path]:
    try:
        return list(folder().glob(pattern))
    except OSError:
        return []


def _prune() -> None:
    """Delete the oldest checkpoints while the folder is over its limits."""
    found = {}
    for file in _files("[!.]*"):  # drafts are hidden
        with suppress(OSError):
            found[file] = file.stat()
    size = 0
    for count, file in enumerate(sorted(found, key=lambda path: -found[path].st_mtime), 1):
        size += found[file].st_size
        if count > MOST_FILES or size > MOST_FOLDER_BYTES:
            with suppress(OSError):
                file.unlink()
