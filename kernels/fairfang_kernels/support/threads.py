"""Threads whose stacks are of a known size, which is the same on every system."""

import atexit
import ctypes
import os
import threading
import time
from collections.abc import Callable

MEBIBYTE = 2**20
MAX_ROOM = 250_000_000  # bytes; Windows gives a thread under 256 MiB
USUAL_ROOM = 6 * MEBIBYTE
ROOM_ON_ANY_THREAD = 400_000  # the smallest stack that a system gives by default is macOS's 512 KiB
SPARE = 2 * MEBIBYTE  # on top of the room: for Python, and for registers that machine code saves
SECONDS_TO_STOP = 0.3  # at exit; a thread that takes longer is in machine code, and safe to leave

_starting = threading.Lock()  # the size of new stacks is one setting for the whole process


class _ThreadWithRoom(threading.Thread):
    room: int


def start_thread(work: Callable[[], object], room: int = USUAL_ROOM) -> threading.Thread:
    """Start a daemon thread whose stack has `room` bytes for the records of a kernel.

    It raises MemoryError if the system will not give one.
    """
    thread = _ThreadWithRoom(target=work, daemon=True)
    thread.room = room
    with _starting:
        usual = threading.stack_size(-(-room // MEBIBYTE) * MEBIBYTE + SPARE)
        try:
            thread.start()
        except RuntimeError:
            raise MemoryError("the system has no room for another thread") from None
        finally:
            threading.stack_size(usual)
    return thread


@atexit.register
def _stop_threads() -> None:
    """Have any thread that is at work in Python end, before Python does.

    Python would kill it where it stands, which aborts the process if that is inside Rust or C++.
    """
    ours = [each for each in threading.enumerate() if isinstance(each, _ThreadWithRoom)]
    stop, deadline = ctypes.py_object(SystemExit), time.monotonic() + SECONDS_TO_STOP
    for thread in ours:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), stop)
    for thread in ours:
        thread.join(max(deadline - time.monotonic(), 0))


def room_on_this_thread() -> int:
    """How many bytes of this thread's stack a kernel's records are sure to have."""
    thread = threading.current_thread()
    return thread.room if isinstance(thread, _ThreadWithRoom) else ROOM_ON_ANY_THREAD


def usable_cores() -> int:
    """How many of the processor's cores this process may use."""
    get_affinity = getattr(os, "sched_getaffinity", None)
    return len(get_affinity(0)) if get_affinity else os.cpu_count() or 1
