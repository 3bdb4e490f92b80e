"""Writing a file so that readers see the old one or the new one, never a part.

The new one is first a hidden draft. Its writer holds a claim beside it, an empty file that the
system lets go of however the writer ends. So a draft whose claim is free is litter.
"""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .inputs import InputError, files_read

DRAFT, CLAIM = ".fairfang-draft", ".fairfang-claim"  # how their names end

if sys.platform == "win32":  # where a file that is open cannot be deleted

    def _hold(claim: BinaryIO) -> None:
        pass

    def _delete_unless_held(claim: Path) -> None:
        claim.unlink()

else:
    import fcntl

    def _hold(claim: BinaryIO) -> None:
        with suppress(OSError):  # on a disk with no locks, no claim is ever found to be free
            fcntl.flock(claim, fcntl.LOCK_EX)

    def _delete_unless_held(claim: Path) -> None:
        with claim.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            claim.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a draft to write to, which takes the path's place if all goes well."""
    path = path.resolve()  # write through a link, not over it
    remove_abandoned_drafts(path.parent)
    with _claimed_draft(path) as draft:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def _claimed_draft(path: Path) -> Iterator[Path]:
    """A name for a draft of this path, which no other run removes until the block ends."""
    while True:
        claim = path.with_name(f".{path.name[:50]}.{secrets.token_hex(8)}{CLAIM}")
        try:
            with claim.open("xb") as file:
                _hold(file)
                if claim.exists():  # or else another run found it free, a moment ago
                    yield claim.with_suffix(DRAFT)
                    return
        finally:
            for own in claim.with_suffix(DRAFT), claim:
                with suppress(OSError):
                    own.unlink()


def remove_abandoned_drafts(folder: Path) -> None:
    """Delete the drafts that killed runs have left in a folder, and none of a run that goes on."""
    with suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208 - a Path for each name would be slow
            if name.endswith((DRAFT, CLAIM)):
                with suppress(OSError):  # it is held, or is another user's
                    with suppress(FileNotFoundError):
                        _delete_unless_held((folder / name).with_suffix(CLAIM))
                    (folder / name).with_suffix(DRAFT).unlink()


def replace_file(path: Path, data: bytes) -> None:
    """Write a whole file in one step."""
    with replacing(path) as file:
        file.write(data)


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be written, before any games are played for it."""
    if not path.parent.is_dir():
        raise InputError(f"the folder {path.parent} does not exist; create it first")
    if path.exists() and not path.is_file():
        raise InputError("is not a file; choose another name")
    if path.exists() and path.resolve() in files_read:
        raise InputError("is one of the game's own files; choose another name")
    remove_abandoned_drafts(path.resolve().parent)  # which may be what fills the disk
    try:
        with _claimed_draft(path.resolve()):
            pass
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror}); choose another") from None
    try:
        if path.exists():
            path.open("ab").close()
            path.resolve().replace(path.resolve())  # which Windows refuses while any program has it
    except OSError as error:
        remedy = "close it in any other program, or choose another"
        raise InputError(f"cannot be written ({error.strerror}); {remedy}") from None
