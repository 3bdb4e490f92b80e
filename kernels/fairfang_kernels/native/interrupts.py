"""Letting Ctrl-C through while LLVM or a kernel is at work, and choosing a kernel's thread."""

import _thread
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..support.threads import room_on_this_thread, start_thread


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


def on_a_fit_thread(call: Callable[[], int], stack: int) -> int:
    """Make a call into machine code that needs `stack` bytes, on a new thread if need be.

    A thread hands the call on if its own stack may be too small. So does the main thread, which
    alone hears Ctrl-C, and not from inside machine code.
    """
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main and stack <= room_on_this_thread():
        return call()
    results: list[int] = []
    thread = start_thread(lambda: results.append(call()), stack)
    while thread.is_alive():
        thread.join(0.1)  # on Windows, Ctrl-C cannot break an endless wait
    return results[0]
