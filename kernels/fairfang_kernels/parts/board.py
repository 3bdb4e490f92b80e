"""A board from a file, as a setting and as kernels read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from ..primitives.lookup import Lookup
from ..primitives.records import Column, Int16, Record, column
from ..support.inputs import (
    Form,
    InputError,
    fill,
    locate,
    merged,
    read_toml,
    shown,
    toml,
    within,
    written_as,
)
from .drawing import Drawing, Links, Places, read_places
from .paths import NO_ROUTE, Name, Names, Paths, steps_from


class Squares(Record):
    """A Board, in kernels. A square is a number from 0 to `size` - 1."""

    size: int
    names: Column[str]
    neighbours: Column[Column[Int16]]
    groups: Lookup[str, Column[Int16]]  # type: ignore[type-arg]
    _jumps: Column[Int16]
    _distances: Column[Column[Int16]]

    def find(self, name: str) -> int:
        for square, each in enumerate(self.names):
            if each == name:
                return square
        raise ValueError(f'the board has no square "{name}"')

    def jump(self, square: int) -> int:
        """Where a piece that lands here ends up."""
        return self._jumps[square]

    def distance(self, start: int, goal: int) -> int:
        """In steps, taking no jumps; or NO_ROUTE."""
        return self._distances[start][goal]

    def towards(self, start: int, goal: int) -> int:
        """The next square on a shortest route; or `start`, if no step gets nearer."""
        for square in self.neighbours[start]:
            if self.distance(square, goal) < self.distance(start, goal):
                return square
        return start


class BoardFile(Form, title="board file"):
    paths: list[Names] = Field(default_factory=list, examples=[["a1..a9 b1", "a5 c1"]])
    one_way: list[Names] = Field(default_factory=list, examples=[["0..100"]])
    jumps: dict[str, Name] = Field(default_factory=dict)
    groups: dict[str, Names] = Field(default_factory=dict)
    places: Places = Field(default_factory=dict)


@dataclass(frozen=True)
class Board:
    source: str = field(compare=False)  # as the scenario names it, with any changes
    file: BoardFile

    FORM: ClassVar = BoardFile

    @classmethod
    def read(cls, value: Any, folder: Path = Path()) -> "Board":
        if isinstance(value, Board):
            return value
        if not isinstance(value, str | Path):
            raise InputError(f"should be a board file's name, not {shown(value)}")
        path = locate(str(value), folder)
        with within(path):
            return cls._checked(str(value), read_toml(path))

    def with_changes(self, changes: Mapping[str, Any]) -> "Board":
        told = ", ".join(f"{key} = {toml(value)}" for key, value in changes.items())
        return self._checked(f"{self.source} ({told})", merged(self.file, changes, closed=False))

    @classmethod
    def _checked(cls, source: str, table: Mapping[str, Any]) -> "Board":
        board = cls(source, fill(BoardFile, table))
        read_places(board.file.places, list(board.for_kernels().names))
        return board

    @classmethod
    def __get_pydantic_core_schema__(cls, *details: Any) -> Any:
        return written_as(cls.read, lambda board: board.source)

    @classmethod
    def in_kernels(cls) -> type:
        return Squares

    def for_kernels(self) -> Squares:
        return self._squares

    def drawing(self) -> Drawing:
        squares = self._squares
        names = list(squares.names)
        jumps = [(s, squares.jump(s)) for s in range(squares.size) if squares.jump(s) != s]
        return Drawing.of(
            self.source,
            names,
            squares.neighbours,
            links={"jumps": Links(jumps)},
            groups={name: squares.groups[name] for name in self.file.groups},
            places=read_places(self.file.places, names),
        )

    @cached_property
    def notices(self) -> list[str]:
        """Squares that nothing joins to the first, which is what a misspelt name can look like."""
        squares = self._squares
        ways = [{*near, squares.jump(square)} for square, near in enumerate(squares.neighbours)]
        for square, own in enumerate(ways):
            for other in list(own):
                ways[other].add(square)
        steps, names = steps_from(0, ways), list(squares.names)
        apart = [name for name, far in zip(names, steps, strict=True) if far == NO_ROUTE]
        listed = ", ".join(apart[:8]) + ", ..." * (len(apart) > 8)
        return [f"In {self.source}, nothing joins {names[0]} to {listed}."] * bool(apart)

    @cached_property
    def _squares(self) -> Squares:
        with within("paths"):
            paths = Paths(self.file.paths, self.file.one_way)
        jumps, groups = list(range(len(paths.names))), {}
        for start, end in self.file.jumps.items():
            with within(f"jumps.{start}"):
                jumps[paths.squares([start])[0]] = paths.squares([end])[0]
        for name, listed in self.file.groups.items():
            with within(f"groups.{name}"):
                groups[name] = paths.squares(listed)
        return Squares(
            size=len(paths.names),
            names=paths.names,
            neighbours=paths.neighbours,
            groups=groups,
            _jumps=jumps,
            _distances=_distances(paths.neighbours),
        )


@lru_cache(maxsize=16)
def _distances(neighbours: tuple[tuple[int, ...], ...]) -> list[Column[int]]:
    return [column(Int16, steps_from(start, neighbours)) for start in range(len(neighbours))]
