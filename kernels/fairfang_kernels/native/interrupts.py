"""Ctrl-C while LLVM or a kernel is at work."""

import _thread
import sys
import threading
from collections.abc import Callable, Iterator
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


def off_the_main_thread(call: Callable[[], int]) -> int:
    """Only the main thread hears Ctrl-C, and not from inside machine code."""
    if threading.current_thread() is not threading.main_thread():
        return call()
    results: list[int] = []
    thread = threading.Thread(target=lambda: results.append(call()), daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)  # on Windows, Ctrl-C cannot break an endless wait
    return results[0]
