"""Records, and the data of all their Columns, as one block that can move to another memory."""

import ctypes
from collections.abc import Container, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .records import Array, Column, fields, holds

ALIGNMENT = 32
POINTER = ctypes.sizeof(ctypes.c_void_p)


class PackedRecords:
    """A copy of some records, and of all that their Columns point at, in one block of bytes.

    `data` is the block, with offsets for pointers, and `offsets` says where each record lies in it.
    """

    def __init__(self, records: Sequence[Any], already_there: Container[int]) -> None:
        """Pack the records. A Column whose data lies at an address `already_there` is left so."""
        self._there, self._pointers = already_there, list[int]()
        self.data = bytearray()
        self.offsets = [self._add(ctypes.addressof(each), type(each), 1) for each in records]

    def moved_to(self, address: int) -> NDArray[np.uint8]:
        """The block's bytes, with every pointer set for a copy that starts at this address."""
        moved = np.frombuffer(self.data, np.uint64).copy()
        moved[np.array(self._pointers, int) // POINTER] += np.uint64(address)
        return moved.view(np.uint8)

    def opened(self, kind: Any) -> Any:
        """Unpack the first record, whose class is `kind`, into this process's memory."""
        block = np.empty(len(self.data), np.uint8)
        block[:] = self.moved_to(block.ctypes.data)
        return kind.from_buffer(block)

    def _add(self, address: int, kind: Any, count: int) -> int:
        """Append so many values of a ctype, and all that they point at, and give their offset."""
        offset, size = len(self.data), ctypes.sizeof(kind) * count
        self.data += memoryview((ctypes.c_char * size).from_address(address))
        self.data += bytes(-size % ALIGNMENT)
        self._follow_each(offset, kind, count)
        return offset

    def _follow_each(self, offset: int, kind: Any, count: int) -> None:
        for place in range(count if holds(kind, Column) else 0):
            self._follow(offset + place * ctypes.sizeof(kind), kind)

    def _follow(self, offset: int, kind: Any) -> None:
        """Append the data of each Column in the value at this offset, and point it there."""
        if issubclass(kind, Column):
            start, length = map(int, np.frombuffer(self.data[offset : offset + 16], np.uint64))
            if not length:  # so that equal records give equal bytes
                self.data[offset : offset + POINTER] = bytes(POINTER)
            elif start not in self._there:
                inside = self._add(start, kind._type_, length)
                self.data[offset : offset + POINTER] = np.uint64(inside).tobytes()
                self._pointers.append(offset)
        elif issubclass(kind, Array):
            self._follow_each(offset, kind._type_, kind._length_)
        else:
            for name, own in fields(kind).items():
                self._follow_each(offset + getattr(kind, name).offset, own, 1)
