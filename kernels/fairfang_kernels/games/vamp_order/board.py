"""The twelve locations' grid, and every way across it.

west  9  6  3  0  east, where the sun rises
     10  7  4  1
     11  8  5  2
"""

from collections.abc import Iterator
from functools import cache
from typing import Annotated

from fairfang_kernels import Array, Int16, Record

LINE, LINES = 3, 4
CELLS = LINE * LINES
NOWHERE = -1
MOST_PATHS = 38  # between two cells


class GridPath(Record):
    """One way across the grid, from a cell to another."""

    steps: int
    cells: int  # all that it enters, as a set
    entered: Annotated[Array[Int16], CELLS]  # the same, after each number of steps


def distance(one: int, other: int) -> int:
    """The fewest steps between two cells."""
    return abs(one // LINE - other // LINE) + abs(one % LINE - other % LINE)


def lowest(members: int) -> int:
    """The lowest member of a set, which is a number with a bit for each."""
    return ((members & -members) - 1).bit_count()


@cache
def all_paths() -> list[list[GridPath]]:
    """Every path that never comes back to a cell, by start * CELLS + end, the shortest first."""
    paths: list[list[GridPath]] = [[] for _ in range(CELLS * CELLS)]
    beside = [[other for other in range(CELLS) if distance(c, other) == 1] for c in range(CELLS)]

    def walks(start: int) -> Iterator[tuple[int, list[int]]]:
        found = [(start, [0])]
        for end, sets in found:
            yield end, sets
            been = sets[-1] | 1 << start
            found += [(c, [*sets, sets[-1] | 1 << c]) for c in beside[end] if not been >> c & 1]

    for start in range(CELLS):
        for end, sets in walks(start):
            path = GridPath(steps=len(sets) - 1, cells=sets[-1])
            path.entered = type(path.entered)(*sets, *sets[-1:] * (CELLS - len(sets)))
            paths[start * CELLS + end].append(path)
    return paths
