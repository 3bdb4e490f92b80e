"""Making object code in other processes, since LLVM can work on only one thread of each.

Each finishes even if its parent ends first, and puts its work in the cache for the next run.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ..support.faults import CORE
from ..support.threads import usable_cores
from . import cache
from .pieces import Order

MOST_PROCESSES = 8
WORTH_A_PROCESS = 0.5  # seconds of work; to start one takes over half as long
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # on Windows


def made_here(order: Order) -> bytes:
    """A piece's object code, made in this process and put in the cache."""
    from .pipeline import optimiser

    code = optimiser.object_code(order)
    cache.write(order.key, code)
    return code


def made_side_by_side(orders: Iterable[Order], count: int) -> dict[str, bytes]:
    """The object code for so many orders, by key. They begin elsewhere while more are to come."""
    workshops, ours = list[Workshop](), list[Order]()
    try:
        for number, order in enumerate(orders, 1):
            ours.append(order)
            is_room = sum(not each.is_done() for each in workshops) < _processes() - 1
            if is_room and number < count and sum(own.seconds for own in ours) >= WORTH_A_PROCESS:
                workshops.append(Workshop(ours))
                ours = []
        made = {order.key: made_here(order) for order in ours}
        return made | {key: code for each in workshops for key, code in each.collect().items()}
    finally:
        for workshop in workshops:
            workshop.close()


def begun_elsewhere(orders: Sequence[Order]) -> list["Workshop"]:
    """Workshops that share these orders evenly, up to one for each core."""
    lots: list[list[Order]] = [[] for _ in orders[: _processes()]]
    for order in sorted(orders, key=lambda own: -own.seconds):
        min(lots, key=lambda lot: sum(own.seconds for own in lot)).append(order)
    return list(map(Workshop, lots))


def _processes() -> int:
    return min(usable_cores(), MOST_PROCESSES)


class Workshop:
    """A process that has begun to make the object code for some orders, after any `errand`."""

    def __init__(self, orders: Sequence[Order], errand: Callable[[], object] | None = None) -> None:
        self.orders = orders
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 (a pipe would make it wait for us)
        with tempfile.TemporaryFile() as given:
            pickle.dump((cache.folder().absolute(), orders, errand), given)
            given.seek(0)
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__],
                stdin=given,
                stdout=self._output,
                stderr=subprocess.DEVNULL,
                cwd=CORE.parent,  # so that it finds this very code, and none of an author's
                creationflags=NO_WINDOW,
            )

    def is_done(self) -> bool:
        """Whether it has ended."""
        return self._process.poll() is not None

    def collect(self) -> dict[str, bytes]:
        """Wait for the object code, by key. If it was stopped, as by Ctrl-C, make that here."""
        with self._output as output:
            if self._process.wait():
                return {order.key: made_here(order) for order in self.orders}
            output.seek(0)
            made: dict[str, bytes] = pickle.load(output)
        return made

    def close(self) -> None:
        """Stop it, if it is still at work."""
        self._process.kill()
        self._process.wait()
        self._output.close()


def serve() -> None:
    """Make the object code for the orders on standard input, and write it to standard output."""
    from .pipeline import optimiser

    folder: Path
    folder, orders, errand = pickle.load(sys.stdin.buffer)
    os.environ[cache.VARIABLE] = str(folder)
    if errand:
        errand()
    made = {order.key: optimiser.object_code(order) for order in orders}
    for key, code in made.items() if folder.is_dir() else ():  # a deleted cache stays deleted
        cache.write(key, code)
    pickle.dump(made, sys.stdout.buffer)


if __name__ == "__main__":
    serve()
