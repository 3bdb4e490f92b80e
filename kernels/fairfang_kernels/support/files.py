"""Writing a file so that readers see the old one or the new one, never a part."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .inputs import InputError, files_read


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a draft to write to, which takes the path's place if all goes well."""
    path = path.resolve()  # write through a link, not over it
    draft = path.with_name(f".{path.name[:50]}.{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
        if path.exists():
            path.open("ab").close()
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror}); choose another") from None
