"""Squares and the links between them, as a board file lists them."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise
from typing import Any

from ..support.inputs import InputError, as_written, did_you_mean

MAX_SQUARES = 1000
MAX_LINKS = 4000
MAX_WAYS = 32
NO_ROUTE = 10_000  # the distance to a square that cannot be reached


def read_name(value: Any) -> str:
    """One square's name, from a value in a board file."""
    if isinstance(value, list):
        raise InputError(f"{as_written(value)} is a list; give one square's name, without brackets")
    if not (isinstance(value, str) or type(value) is int) or not re.search(r"\w", str(value)):
        raise InputError(
            f"{as_written(value)} is not a square's name; list names with spaces between"
        )
    return str(value).strip()


def read_names(value: Any) -> list[str]:
    """Squares' names, from text such as "gate a1..a9" or from a list."""
    if not isinstance(value, str | list):
        raise InputError(f'{as_written(value)} is not a list of squares, such as "a1 a2 a3"')
    parts = value.replace(",", " ").split() if isinstance(value, str) else value
    return [name for part in parts for name in _run(read_name(part))]


def _run(text: str) -> list[str]:
    """The names that a run stands for: "a1..a3" is a1, a2 and a3. Other text is one name."""
    if ".." not in text and "\u2026" not in text:
        return [text]
    found = re.fullmatch(r"(.*?)(0|[1-9]\d{0,8})(?:\.{2,3}|\u2026)\1(0|[1-9]\d{0,8})", text)
    if not found:
        raise InputError(
            f'{as_written(text)} is not a run of squares, such as "a1..a9" or "0..100"'
        )
    first, last = int(found[2]), int(found[3])
    if abs(last - first) >= MAX_SQUARES:
        raise InputError(f"{as_written(text)} has more squares than the limit of {MAX_SQUARES:,}")
    step = 1 if first <= last else -1
    return [f"{found[1]}{number}" for number in range(first, last + step, step)]


class NamedSquares:
    """Squares, numbered from 0 in the order in which their names first come."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(dict.fromkeys(names))
        self.numbers = {name: square for square, name in enumerate(self.names)}

    def squares(self, listed: Sequence[str]) -> tuple[int, ...]:
        """The numbers of these squares. An unknown name, or one listed twice, is an InputError."""
        for name, count in Counter(listed).items():
            if name not in self.numbers:
                raise InputError(f"{as_written(name)} is on no path; {self._hint(name)}")
            if count > 1:
                raise InputError(f"{as_written(name)} is listed twice; list each square once")
        return tuple(self.numbers[name] for name in listed)

    def _hint(self, wrong: str) -> str:
        for name in self.names:
            if (run := re.fullmatch(r"(\D*)(\d+)-\1(\d+)", name)) and wrong.startswith(run[1]):
                return f"if {as_written(name)} is a run, write {run[1]}{run[2]}..{run[1]}{run[3]}"
        return did_you_mean(wrong, self.names)


class Paths(NamedSquares):
    """A board's squares and their neighbours, checked against the limits.

    Squares are numbered in the order in which the paths first name them. Those `apart` need be on
    no path, and then come last.
    """

    def __init__(
        self, both_ways: Sequence[list[str]], one_way: Sequence[list[str]], apart: Sequence[str]
    ) -> None:
        self.on_paths = dict.fromkeys(name for path in (*both_ways, *one_way) for name in path)
        super().__init__([*self.on_paths, *apart])
        self._check_names()
        ways: dict[str, set[int]] = {name: set() for name in self.names}
        for path in *both_ways, *(path[::-1] for path in both_ways), *one_way:
            if len(path) == 1:
                raise InputError(
                    f'{as_written(path[0])} alone is no path; write each as in "a1 a2 a3"'
                )
            for here, there in pairwise(path):
                if here == there:
                    raise InputError(f"{as_written(here)} stands next to itself; remove one")
                ways[here].add(self.numbers[there])
        for name, others in ways.items():
            if len(others) > MAX_WAYS:
                raise InputError(
                    f"{as_written(name)} has more neighbours than the limit of {MAX_WAYS}"
                )
        if sum(map(len, ways.values())) > 2 * MAX_LINKS:
            raise InputError(f"the links between squares are over the limit of {MAX_LINKS:,}")
        self.neighbours = tuple(tuple(sorted(others)) for others in ways.values())

    def _check_names(self) -> None:
        if not self.on_paths:
            raise InputError('there are none; list them as in ["red a1 a2", "a2 castle"]')
        if len(self.names) > MAX_SQUARES:
            raise InputError(f"{len(self.names):,} squares are over the limit of {MAX_SQUARES:,}")
        spellings: dict[str, str] = {}
        for name in self.on_paths:
            if (twin := spellings.setdefault(name.casefold(), name)) != name:
                raise InputError(
                    f"{as_written(twin)} and {as_written(name)} differ only in case; "
                    "spell it one way"
                )


def steps_from(
    start: int, neighbours: Sequence[Iterable[int]], stops: Container[int] = ()
) -> list[int]:
    """The fewest steps to each square, or NO_ROUTE, by routes that cross none of the stops."""
    steps, queue = [NO_ROUTE] * len(neighbours), [start]
    steps[start] = 0
    for square in queue:
        if square == start or square not in stops:
            for other in neighbours[square]:
                if steps[other] == NO_ROUTE:
                    steps[other] = steps[square] + 1
                    queue.append(other)
    return steps
