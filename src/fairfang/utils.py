"""Small helpers that belong to no one part of the analyzer."""

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import cache, reduce
from importlib.metadata import version
from typing import Any, TypeVar

from fairfang_kernels.support.inputs import InputError

T = TypeVar("T")
K = TypeVar("K")
Number = TypeVar("Number", float, complex)


def added_up(numbers: Iterable[Number]) -> Number:
    """A sum from left to right, which is the same to the last bit on every version of Python.

    `sum` makes up for its rounding from 3.12 on, and that is enough to turn a tie or a ranking.
    """
    return reduce(operator.add, numbers, 0.0)


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """The items in a list for each key. Keys and items keep the order in which they came."""
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


@cache
def fairfang_version() -> str:
    """The version of fairfang that is installed."""
    return version("fairfang")


def flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as one table with dotted keys. A key that is set twice is refused."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        nested = isinstance(value, Mapping) and value
        entries = flatten(value, f"{prefix}{key}.") if nested else {f"{prefix}{key}": value}
        if twice := sorted(flat.keys() & entries.keys()):
            raise InputError(f"{twice[0]}: is set twice; remove one")
        flat |= entries
    return flat
