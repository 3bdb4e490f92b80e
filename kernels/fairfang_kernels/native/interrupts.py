"""Letting Ctrl-C through while LLVM or a kernel is at work."""

import _thread
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def interruptible() -> Iterator[None]:
    """Keep Ctrl-C from being lost while LLVM is at work.

    LLVM calls back into Python, which drops a KeyboardInterrupt raised there. This sends it again.
    """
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
    """Make a call into machine code, and wait for it in a way that Ctrl-C can break.

    Only the main thread hears Ctrl-C, and not from inside machine code, so it hands the call on.
    """
    if threading.current_thread() is not threading.main_thread():
        return call()
    results: list[int] = []
    thread = threading.Thread(target=lambda: results.append(call()), daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)  # on Windows, Ctrl-C cannot break an endless wait
    return results[0]
