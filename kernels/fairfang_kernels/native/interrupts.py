"""Ctrl-C while LLVM is at work."""

import _thread
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def interruptible() -> Iterator[None]:
    """LLVM calls back into Python, which drops a KeyboardInterrupt raised there. Send it again."""
    previous = sys.unraisablehook

    def dropped(event: Any) -> None:
        if event.exc_type is KeyboardInterrupt:
            threading.Timer(0.01, _thread.interrupt_main).start()
        else:
            previous(event)

    sys.unraisablehook = dropped
    try:
        yield
    finally:
        sys.unraisablehook = previous
