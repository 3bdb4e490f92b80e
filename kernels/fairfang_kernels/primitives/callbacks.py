"""How a question that is asked deep inside the rules reaches the loop that is playing them.

The rules are handed only the state, so the loop leaves word of where it can be reached. This is the
Python form; `native/language/callbacks.py` has the compiled one.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple


class Listener(NamedTuple):
    """The functions that `offer` and `ask` stand for at present."""

    offer: Callable[[int], int]
    ask: Callable[[int], int]


class ListeningThread(threading.local):
    """Who listens on each thread."""

    listener: Any = None

    def __repr__(self) -> str:
        return "a thread's listener"  # and no address, since kernels' digests include it


_thread = ListeningThread()


def listen(play: Any, on_offer: Any, on_ask: Any, *given: Any) -> None:
    """Call `play(*given)`. Meanwhile `offer(n)` calls `on_offer(*given, n)`, and `ask` likewise.

    Compiled, a unit may call this in one place only.
    """
    with _heard_by(Listener(partial(on_offer, *given), partial(on_ask, *given))):
        play(*given)


def offer(option: int) -> int:
    """Hand one option of the next question to whoever listens."""
    if not hasattr(option, "__index__"):
        raise TypeError(f"an option is a whole number or a member of an IntEnum, not {option!r}")
    listener: Listener = _thread.listener
    return listener.offer(option)


def ask(seat: int) -> int:
    """Have whoever listens get a seat's answer, from the options that were offered."""
    listener: Listener = _thread.listener
    return listener.ask(seat)


@contextmanager
def overheard(relay: Callable[[int, list[int], Callable[[], int]], int]) -> Iterator[None]:
    """In plain Python, pass each question through `relay(seat, options, ask)`, for its answer."""
    outer, options = _thread.listener, dict[int, None]()

    def on_offer(option: int) -> int:
        options[option] = None
        return int(outer.offer(option))

    def on_ask(seat: int) -> int:
        offered = list(options)
        options.clear()
        return relay(seat, offered, partial(outer.ask, seat))

    with _heard_by(Listener(on_offer, on_ask)):
        yield


@contextmanager
def _heard_by(listener: Listener) -> Iterator[None]:
    outer, _thread.listener = _thread.listener, listener
    try:
        yield
    finally:
        _thread.listener = outer
