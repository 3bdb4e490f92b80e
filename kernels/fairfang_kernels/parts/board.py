"""A board from a file, as a setting and as kernels read it."""

import glob
import inspect
import os
import sys
from collections.abc import Container, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import Field, create_model

from ..primitives.in_numpy import column
from ..primitives.lookup import Lookup
from ..primitives.records import Column, Int16, Record
from ..support.inputs import (
    Form,
    InputError,
    as_written,
    did_you_mean,
    entries,
    errors_in,
    fill,
    locate,
    merged,
    read_toml,
    toml,
    written_as,
)
from .drawing import Drawing, Links, Places, read_places
from .paths import MAX_LINKS, NO_ROUTE, Paths, steps_from
from .square_keys import BoardSquare, BoardSquares, SquareName, SquareNames


class Squares(Record):
    """A Board as the rules read it. A square is a number from 0 to `size` - 1."""

    size: int
    names: Column[str]
    neighbours: Column[Column[Int16]]
    groups: Lookup[str, Column[Int16]]  # type: ignore[type-arg]
    _jumps: Column[Int16]
    _distances: Column[Column[Int16]]

    def find(self, name: str) -> int:
        """The number of the square with this name."""
        for square, each in enumerate(self.names):
            if each == name:
                return square
        raise ValueError(f'the board has no square "{name}"')

    def jump(self, square: int) -> int:
        """Where a piece that lands on this square ends up."""
        return self._jumps[square]

    def distance(self, start: int, goal: int) -> int:
        """The fewest steps from one square to another, taking no jumps; or NO_ROUTE."""
        return self._distances[start][goal]

    def towards(self, start: int, goal: int) -> int:
        """The next square on a shortest route; or `start`, if no step gets nearer."""
        for square in self.neighbours[start]:
            if self.distance(square, goal) < self.distance(start, goal):
                return square
        return start


class BoardFile(Form, title="board file"):
    """The usual keys of a board file."""

    paths: list[BoardSquares] = Field(default_factory=list, examples=[["a1..a9 b1", "a5 c1"]])
    one_way: list[BoardSquares] = Field(default_factory=list, examples=[["0..100"]])
    jumps: dict[BoardSquare, BoardSquare] = Field(default_factory=dict)
    groups: dict[str, BoardSquares] = Field(default_factory=dict)
    places: Places = Field(default_factory=dict)


class Board:
    """A setting that is read from a board file: `board: Board = rule("board.toml", "The map.")`.

    The file lists `paths` of named squares, and may have `one_way`, `jumps`, `groups` and `places`.
    In the rules a square is a number, and `rules.board` has `size`, `names`, `neighbours`,
    `groups`, `find`, `distance`, `towards` and `jump`.

    For further keys and checks, build a class on it:

        class Island(Board):
            folder = "islands"  # beside this file; a scenario may say board = "atoll"
            harbour: BoardSquare  # a name in the file, and a number as `rules.board.harbour`
            tide: int = 2

            def check(self):
                if len(self.neighbours[self.harbour]) > 1:
                    raise InputError("harbour: should be a dead end")

    `without` lists any usual keys that the game has no use for, so that a file with one is refused.
    `off_paths` lists any BoardSquare keys whose square lies on no path; those are numbered last.
    """

    folder: ClassVar[str | Path | None] = None
    without: ClassVar[Sequence[str]] = ()
    off_paths: ClassVar[Sequence[str]] = ()

    FORM: ClassVar[type[Form]] = BoardFile
    MAX_LINKS: ClassVar[int] = MAX_LINKS

    def __init__(self, source: str, table: Mapping[str, Any]) -> None:
        """Check a board, given as the table that its file would hold."""
        self.source = source  # as the scenario names it, with any changes
        self.file: Any = fill(self.FORM, table)  # squares are still names there
        written = entries(self.file)
        apart = [written[key] for key in self.off_paths]
        with errors_in("paths"):
            self._paths = Paths(written.get("paths", ()), written.get("one_way", ()), apart)
        self.names, self.neighbours = self._paths.names, self._paths.neighbours  # by square
        self.jumps: dict[int, int] = self._numbered("jumps", written.get("jumps", {}))
        self.groups: dict[str, Sequence[int]] = self._numbered("groups", written.get("groups", {}))
        self.check()
        for key in self.own_keys():
            getattr(self, key)  # each is numbered on first use, which refuses an unknown square
        self.places = read_places(written.get("places", {}), self.names)

    def __init_subclass__(cls) -> None:
        """Each annotation becomes a key of the file, and a property with its squares numbered."""
        if own_folder := vars(cls).get("folder"):
            module = sys.modules.get(cls.__module__)
            cls.folder = Path(getattr(module, "__file__", ".")).parent / own_folder
        keys: dict[str, Any] = {}
        for key, kind in inspect.get_annotations(cls, eval_str=True).items():
            if key in {*dir(Board), *dir(Squares), *BoardFile.model_fields, "source", "file"}:
                raise TypeError(f"{cls.__name__}.{key}: Board has this name already; take another")
            keys[key] = kind, vars(cls).get(key, ...)
            setattr(cls, key, _key_property(cls, key))
        for key in set(cls.without) - BoardFile.model_fields.keys():
            raise TypeError(f"{cls.__name__}.without: {key} is none of a board's usual keys")
        for key in set(cls.off_paths) - keys.keys() - cls.own_keys().keys():
            raise TypeError(f"{cls.__name__}.off_paths: {key} is none of this board's own keys")
        for key, field in cls.FORM.model_fields.items():
            if key not in cls.without:
                keys.setdefault(key, (field.annotation, field))
        cls.FORM = create_model(
            cls.__name__, __config__=BoardFile.model_config, __base__=Form, **keys
        )

    def check(self) -> None:
        """Raise InputError if the game cannot be played on this board. This one accepts any."""

    @classmethod
    def read(cls, value: Any, folder: Path = Path()) -> Self:
        """The board that a setting names: one of `known_boards`, or a file, found from `folder`."""
        if isinstance(value, cls):
            return value
        if not isinstance(value, str | Path):
            wanted = "a board's name or file" if cls.folder else "a board file's name"
            raise InputError(f"should be {wanted}, not {as_written(value)}")
        name, known = str(value), cls.known_boards()
        path = Path(cls.folder or "", f"{name}.toml") if name in known else locate(name, folder)
        if cls.folder and not os.path.isfile(path):  # noqa: PTH113 - pathlib fails on a long name
            files = sorted(glob.glob("*.toml", root_dir=path.parent))  # noqa: PTH207 - likewise
            hint = did_you_mean(name, [*known, *(str(Path(name).parent / file) for file in files)])
            raise InputError(f"there is no board {as_written(name)}; {hint}")
        with errors_in(path):
            return cls(name, read_toml(path))

    @classmethod
    def known_boards(cls) -> list[str]:
        """The boards that a scenario may give by name alone: the files in the class's `folder`."""
        return [path.stem for path in sorted(Path(cls.folder).glob("*.toml"))] if cls.folder else []

    def with_changes(self, changes: Mapping[str, Any]) -> Self:
        """A board with some entries of its file changed, as in {"jumps.well": "keep"}."""
        told = ", ".join(f"{key} = {toml(value)}" for key, value in changes.items())
        return type(self)(f"{self.source} ({told})", merged(self.file, changes, closed=False))

    @classmethod
    def own_keys(cls) -> dict[str, Any]:
        """The type of each key that this class adds to the usual ones."""
        keys = cls.FORM.model_fields.items()
        return {key: field.annotation for key, field in keys if key not in BoardFile.model_fields}

    def squares(self, names: Sequence[str]) -> tuple[int, ...]:
        """The numbers of these squares. An unknown name, or one listed twice, is an InputError."""
        return self._paths.squares(names)

    def steps_from(self, start: int, stops: Container[int] = ()) -> list[int]:
        """The fewest steps to each square, or NO_ROUTE, by routes that cross none of the stops."""
        return steps_from(start, self.neighbours, stops)

    def drawing(self) -> Drawing:
        """The board as pages draw it. Each key that names squares is marked as a group."""
        groups = dict(self.groups)
        for key, kind in self.own_keys().items():
            if kind in (BoardSquare, BoardSquares):
                groups[key] = [getattr(self, key)] if kind is BoardSquare else getattr(self, key)
        links = {"jumps": Links([(a, b) for a, b in sorted(self.jumps.items()) if a != b])}
        return Drawing.of(self.source, self.names, self.neighbours, links, groups, self.places)

    @cached_property
    def notices(self) -> list[str]:
        """Likely slips, for reports to point out: here, squares that nothing joins to the first."""
        ways = [{*near, self.jumps.get(own, own)} for own, near in enumerate(self.neighbours)]
        for square, own in enumerate(ways):
            for other in list(own):
                ways[other].add(square)
        steps = zip(self._paths.on_paths, steps_from(0, ways), strict=False)
        apart = [name for name, far in steps if far == NO_ROUTE]
        listed = ", ".join(apart[:8]) + (", ..." if len(apart) > 8 else "")
        return [f"In {self.source}, nothing joins {self.names[0]} to {listed}."] if apart else []

    def identity(self) -> object:
        """What two boards must share to be equal, so that swapping them counts as no change."""
        return self.file

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.identity() == other.identity()

    def __hash__(self) -> int:
        return hash(self.neighbours)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(source={self.source!r}, file={self.file!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, *details: Any) -> Any:
        return written_as(cls.read, lambda board: board.source)

    def for_kernels(self) -> Squares:
        """The record that the rules read as `rules.board`, less the keys of a game's own."""
        return self._squares

    @cached_property
    def _squares(self) -> Squares:
        return Squares(
            size=len(self.names),
            names=self.names,
            neighbours=self.neighbours,
            groups=self.groups,
            _jumps=[self.jumps.get(square, square) for square in range(len(self.names))],
            _distances=_distances(self.neighbours),
        )

    def _numbered(self, key: str, value: Any) -> Any:
        """A key's value, with a number in place of each square's name, however deep it lies."""
        if isinstance(value, SquareName | SquareNames):
            with errors_in(key):
                return self.squares([value])[0] if isinstance(value, str) else self.squares(value)
        if isinstance(value, Form):
            return value.model_copy(update=self._numbered(key, entries(value)))
        if isinstance(value, dict):
            return dict(self._numbered(f"{key}.{entry[0]}", entry) for entry in value.items())
        if isinstance(value, list | tuple):
            return type(value)(self._numbered(key, each) for each in value)
        return value


def _key_property(owner: type[Board], key: str) -> cached_property[Any]:
    made = cached_property(lambda board: board._numbered(key, getattr(board.file, key)))
    made.__set_name__(owner, key)
    return made


@lru_cache(maxsize=16)
def _distances(neighbours: tuple[tuple[int, ...], ...]) -> list[Column[int]]:
    return [column(Int16, steps_from(start, neighbours)) for start in range(len(neighbours))]
