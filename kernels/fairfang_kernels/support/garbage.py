"""Keeping Python's garbage collector from slowing work that makes a great many objects."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 100_000

_lock = threading.Lock()
_thresholds: list[tuple[int, int, int]] = []  # one stack for all threads, as there is one collector


@contextmanager
def few_collections() -> Iterator[None]:
    """Collect garbage seldom, where it would only go through the same live objects again and again.

    It may be nested, or used by several threads at once: the last to leave restores the usual pace.
    """
    with _lock:
        _thresholds.append(gc.get_threshold())
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        with _lock:
            gc.set_threshold(*_thresholds.pop())
