"""How a question that is asked deep inside the rules reaches the loop that is playing them.

The rules are handed only the state, so the loop leaves word of where it can be reached. This is the
Python form; `native/language/callbacks.py` has the compiled one.
"""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

Relay = Callable[[int, list[int], Callable[[], int]], int]


class ListeningThread(threading.local):
    """Who listens on each thread."""

    listener: Any = None  # the two functions that `offer` and `ask` stand for

    def __repr__(self) -> str:
        return "a thread's listener"  # and no address, since kernels' digests include it


_thread = ListeningThread()


def listen(play: Any, on_offer: Any, on_ask: Any, *given: Any) -> None:
    """Call `play(*given)`. Meanwhile `offer(n)` calls `on_offer(*given, n)`, and `ask` likewise.

    Compiled, a unit may call this in one place only.
    """
    _heard_by(partial(on_offer, *given), partial(on_ask, *given), play, *given)


def offer(option: int) -> int:
    """Hand one option of the next question to whoever listens."""
    if not hasattr(option, "__index__"):
        raise TypeError(f"an option is a whole number or a member of an IntEnum, not {option!r}")
    answer: int = _thread.listener[0](option)
    return answer


def ask(seat: int) -> int:
    """Have whoever listens get a seat's answer, from the options that were offered."""
    answer: int = _thread.listener[1](seat)
    return answer


def overheard(relay: Relay, play: Any, *given: Any) -> None:
    """In plain Python, call `play(*given)`, and have `relay(seat, options, ask)` answer for it."""
    (outer_offer, outer_ask), options = _thread.listener, dict[int, None]()

    def on_offer(option: int) -> int:
        options[option] = None
        return int(outer_offer(option))

    def on_ask(seat: int) -> int:
        offered = list(options)
        options.clear()
        return relay(seat, offered, partial(outer_ask, seat))

    _heard_by(on_offer, on_ask, play, *given)


def _heard_by(on_offer: Any, on_ask: Any, play: Any, *given: Any) -> None:
    outer, _thread.listener = _thread.listener, (on_offer, on_ask)
    try:
        play(*given)
    finally:
        _thread.listener = outer
