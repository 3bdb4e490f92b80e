"""Making object code in other processes, since LLVM can work on only one thread of each.

Each finishes even if its parent ends first, and puts its work in the cache for the next run.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..support.faults import CORE
from ..support.threads import usable_cores
from . import cache
from .pieces import Order

MOST_PROCESSES = 8
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # on Windows


def made_here(order: Order) -> bytes:
    """A piece's object code, made in this process and put in the cache."""
    from .pipeline import optimiser

    code = optimiser.object_code(order)
    cache.write(order.key, code)
    return code


def shared_out(orders: Sequence[Order]) -> list[list[Order]]:
    """The orders in lots of about one size, one lot for each core. The largest comes first."""

    def size(lot: Sequence[Order]) -> int:
        return sum(len(source.bitcode) for order in lot for source in order.sources)

    lots: list[list[Order]] = [[] for _ in orders[: min(usable_cores(), MOST_PROCESSES)]]
    for order in sorted(orders, key=lambda own: -size([own])):
        min(lots, key=size).append(order)
    return sorted(lots, key=size, reverse=True)


class Workshop:
    """A process that has begun to make the object code for some orders."""

    def __init__(self, orders: Sequence[Order]) -> None:
        self.orders = orders
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 (a pipe would make it wait for us)
        with tempfile.TemporaryFile() as given:
            pickle.dump((cache.folder().absolute(), orders), given)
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


def serve() -> None:
    """Make the object code for the orders on standard input, and write it to standard output."""
    from .pipeline import optimiser

    folder: Path
    folder, orders = pickle.load(sys.stdin.buffer)
    made = {order.key: optimiser.object_code(order) for order in orders}
    os.environ[cache.VARIABLE] = str(folder)
    for key, code in made.items() if folder.is_dir() else ():  # a deleted cache stays deleted
        cache.write(key, code)
    pickle.dump(made, sys.stdout.buffer)


if __name__ == "__main__":
    serve()
