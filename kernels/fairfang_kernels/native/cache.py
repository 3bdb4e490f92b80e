"""Machine code on disk, by digest. A cache that is damaged or read-only costs only time."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from ..support.files import replace_file

VARIABLE = "FAIRFANG_CACHE_DIR"
KEEP = 1000  # files of each kind: the most recently used


def folder() -> Path:
    """The cache's folder: FAIRFANG_CACHE_DIR, or else the system's usual place for caches."""
    return Path(os.environ.get(VARIABLE) or user_cache_path("fairfang"))


def read(key: str, kind: str = "kernel") -> bytes | None:
    """What was stored under this key and kind, or None if it is missing or damaged."""
    path = folder() / f"{key}.{kind}"
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    checksum, code = stored[:32], stored[32:]
    return code if checksum == _checksum(key, code) else None


def write(key: str, code: bytes, kind: str = "kernel") -> None:
    """Store some bytes under a key, and drop the least recently used files of that kind."""
    with suppress(OSError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(folder() / f"{key}.{kind}", _checksum(key, code) + code)
        for stale in sorted(folder().glob(f"*.{kind}"), key=os.path.getmtime)[:-KEEP]:
            stale.unlink()


def _checksum(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()
