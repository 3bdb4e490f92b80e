"""A record's bytes as 64-bit words, whatever its fields. The compiler has its own form of each."""

import ctypes
from typing import Any

from .listlike import checked_index
from .records import Column, Record


def word_at(record: Record, place: int) -> int:
    """Eight of a record's bytes as a number, from byte `8 * place` on, whatever their fields."""
    whole: Any = record
    return ctypes.c_int64.from_buffer(whole, 8 * place).value


def set_word(record: Record, place: int, word: int) -> None:
    """Put a number in the eight bytes of a record that `word_at` reads."""
    whole: Any = record
    ctypes.c_int64.from_buffer(whole, 8 * place).value = word


def keep(record: Record, words: Column[int], slot: int) -> None:
    """Copy a record into one slot of a column of words, which has room for records of its size."""
    own: Any = record
    ctypes.memmove(_slot(own, words, slot), ctypes.addressof(own), ctypes.sizeof(own))


def restore(record: Record, words: Column[int], slot: int) -> None:
    """Fill a record with what `keep` put in this slot."""
    own: Any = record
    ctypes.memmove(ctypes.addressof(own), _slot(own, words, slot), ctypes.sizeof(own))


def _slot(record: Any, words: Any, slot: int) -> int:
    size = ctypes.sizeof(record)
    checked_index((slot + 1) * size // 8 - 1, len(words))
    return ctypes.addressof(words.start.contents) + slot * size
