"""A kernel's machine code: quick code at first, and the best once it has earned that.

Quick code is made in a fraction of the time, and gives the very same results.
"""

import ctypes
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ..support.inputs import InputError
from ..support.threads import MAX_ROOM
from . import cache
from .errors import CompileError
from .heap import lent_heap
from .interrupts import on_a_fit_thread
from .pieces import Order, Piece
from .pipeline import linker
from .units import UnitPlan
from .workshop import Workshop, begun_elsewhere, made_side_by_side

# Seconds in quick code, after which the best is ordered. With 0, only the best is run.
try:
    PATIENCE = float(os.environ.get("FAIRFANG_PATIENCE") or 0.25)
except ValueError:
    raise InputError("FAIRFANG_PATIENCE: should be a number of seconds, such as 0") from None


class Linked(NamedTuple):
    """A piece in this process's memory."""

    address: int
    stack: int  # the most bytes that it takes there, with the pieces that it calls


_linked: dict[str, Linked] = {}  # by key
_linking = threading.Lock()


class MachineCode:
    """One kernel, which any thread may call."""

    def __init__(
        self, whole: UnitPlan, is_large: bool, bitcode_of: Callable[[UnitPlan], bytes]
    ) -> None:
        """Load the best code if the cache has it all, and otherwise quick code."""
        self._best, self._arguments = Piece(whole, False, is_large), len(whole.unit.takes)
        self._objects: dict[str, bytes] = {}  # by key, until they are linked
        self._workshops: list[Workshop] = []
        self._seconds, self._lock = 0.0, threading.Lock()
        self._orders: list[Order] = []  # for the best code, until it is in use
        if PATIENCE and self._lacking(self._best):
            self._make(quick := self._best._replace(is_quick=True), bitcode_of)
            # Now, while the author's globals are still those that the keys were made from
            self._orders = [piece.order(bitcode_of) for piece in self._lacking(self._best)]
            with suppress(CompileError):  # the best code may need less of the stack
                self._use(quick)
                return
        self._orders = []
        self._make(self._best, bitcode_of)
        self._use(self._best)

    @property
    def stack(self) -> int:
        """The most bytes that it takes on the stack."""
        return self._entry[1]

    def __call__(self, *passed: Any) -> int:
        """Call it with its bare arguments, and give its status."""
        if self._orders and not PATIENCE:
            self.order_the_best()
            self.take_delivery(waits=True)
        function, stack = self._entry

        def call() -> int:
            with lent_heap() as heap:
                status: int = function(ctypes.byref(ctypes.c_int64()), heap, *passed)
            return status

        start = time.perf_counter()
        status = on_a_fit_thread(call, stack)
        if self._orders:
            self._seconds += time.perf_counter() - start
            if self._seconds > PATIENCE:
                self.order_the_best()
                self.take_delivery()
        return status

    def order_the_best(self) -> None:
        """Have other processes begin on the best code, unless they have."""
        with self._lock:
            self._workshops = self._workshops or begun_elsewhere(self._orders)

    def take_delivery(self, waits: bool = False) -> None:
        """Move over to the best code, if that has been ordered and is ready, or when it is."""
        with self._lock:
            if self._workshops and (waits or all(each.is_done() for each in self._workshops)):
                for workshop in self._workshops:
                    self._objects |= workshop.collect()
                self._orders, self._workshops = [], []
                with suppress(CompileError):  # quick code has shown that it can do with less
                    self._use(self._best)

    def _lacking(self, whole: Piece) -> list[Piece]:
        """The pieces that must be made for this one to run. It reads the others from the cache."""
        needed = {key: own for key, own in whole.with_callees().items() if key not in _linked}
        for key in needed.keys() - self._objects.keys():
            if code := cache.read(key):
                self._objects[key] = code
        return [piece for key, piece in needed.items() if key not in self._objects]

    def _make(self, whole: Piece, bitcode_of: Callable[[UnitPlan], bytes]) -> None:
        lacking = self._lacking(whole)
        self._objects |= made_side_by_side((own.order(bitcode_of) for own in lacking), len(lacking))

    def _use(self, whole: Piece) -> None:
        with _linking:
            for key, piece in whole.with_callees().items():
                if key not in _linked:
                    code = self._objects.pop(key)
                    deepest = max((_linked[own.key].stack for own in piece.callees()), default=0)
                    _linked[key] = Linked(linker.link(code, key), linker.stack_of(code) + deepest)
        address, stack = _linked[whole.key]
        if stack > MAX_ROOM:
            raise CompileError(
                f"its copies and scratch records take {stack:,} bytes, over the limit of "
                f"{MAX_ROOM:,}; make fewer, or make the state smaller"
            )
        # A status comes back, and the places for a result and the heap lead.
        signature = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * (2 + self._arguments))
        self._entry = signature(address), stack
