"""The memory that a running kernel has for its lists, and for Python's answers about text.

Every compiled function is handed the address of a `HeapHeader`, and hands it on.
"""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from .errors import HEAP_BYTES
from .text_questions import MOST_ARGUMENTS, TEXT_QUESTIONS

FIRST_SLOTS = 1024  # in the table of answers, which doubles when it is half full
# (header, key, question, arguments...) -> whether it was answered
Asker = ctypes.CFUNCTYPE(*[ctypes.c_int64] * (4 + MOST_ARGUMENTS))
HEADER_FIELDS = (
    "error",  # where Numba's own helpers write the details of one, which nothing reads
    "top",  # the address of the first free byte
    "end",
    "lowest_changed",  # the oldest list that was given new memory, which must then be kept
    "depth",  # of recursion
    "answers",  # the address of a table of slots, each a question's key and its answer
    "last_slot",  # which is all ones in binary
    "ask",  # the address of an `Asker`
)


class HeapHeader(ctypes.Structure):
    """The state of one heap, as machine code reads it."""

    _fields_ = tuple((name, ctypes.c_int64) for name in HEADER_FIELDS)


class Heap:
    """A heap for one call of a kernel at a time. The system hands over pages as they are used."""

    def __init__(self) -> None:
        self._memory = np.empty(HEAP_BYTES, np.uint8)
        self._start = self._memory.ctypes.data
        self._asker = Asker(self._ask)
        self.header = HeapHeader(ask=ctypes.cast(self._asker, ctypes.c_void_p).value)
        self._tables: list[object] = []  # the old ones too, which a copy of the header may lead to
        self._start_answers(FIRST_SLOTS)

    def empty(self) -> None:
        """Free all that it holds, but for the answers."""
        self.header.top, self.header.depth = self._start, 0
        self.header.end = self.header.top + HEAP_BYTES

    def _start_answers(self, slots: int) -> None:
        self._answers, self._free_slots = (ctypes.c_int64 * (2 * slots))(), slots // 2
        self._tables.append(self._answers)
        self.header.answers, self.header.last_slot = ctypes.addressof(self._answers), slots - 1

    def _ask(self, header: int, key: int, question: int, *words: int) -> bool:
        """Put a question's answer in the table. If Python raises, so will the rules in Python."""
        try:
            answer = TEXT_QUESTIONS[question].answer(*words)
        except (ValueError, IndexError):
            return False
        if not self._free_slots:
            self._start_answers(len(self._answers))
        own = HeapHeader.from_address(header)
        own.answers, own.last_slot = self.header.answers, self.header.last_slot
        slot = key >> 32 & self.header.last_slot
        while self._answers[2 * slot]:
            slot = slot + 1 & self.header.last_slot
        self._answers[2 * slot : 2 * slot + 2] = [key, answer]
        self._free_slots -= 1
        return -(2**63) <= answer < 2**63


_idle: list[Heap] = []


@contextmanager
def lent_heap() -> Iterator[int]:
    """Lend an empty heap, by its header's address. Call the kernel on the same thread."""
    try:
        heap = _idle.pop()
    except IndexError:
        heap = Heap()
    heap.empty()
    yield ctypes.addressof(heap.header)
    _idle.append(heap)
