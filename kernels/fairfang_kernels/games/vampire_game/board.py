"""A board, read from a data file and checked."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from fairfang_kernels import (
    NO_ROUTE,
    Drawing,
    Form,
    InputError,
    Links,
    Name,
    Names,
    Paths,
    Place,
    Places,
    fill,
    locate,
    read_places,
    read_toml,
    shown,
    steps_from,
    suggestion,
    within,
)

from .generator import generate

BUNDLED = Path(__file__).with_name("boards")
SEATS = 4
MAX_SPACES = 8
FAR = NO_ROUTE


class BoardFile(Form, title="board file"):
    name: str = ""
    stand_in: bool = False
    homes: Names
    castle: Name
    garlic: Names
    circuit: Names
    vampire_start: Name
    paths: list[Names]
    places: Places = Field(default_factory=dict)


@dataclass(frozen=True)
class Board:
    """Squares are numbered in the order in which the paths first name them."""

    source: str  # as the scenario names it
    stand_in: bool
    names: tuple[str, ...]
    neighbours: tuple[tuple[int, ...], ...]
    homes: tuple[int, ...]
    castle: int
    garlic: tuple[int, ...]
    circuit: tuple[int, ...]
    vampire_start: int
    places: tuple[tuple[int, Place], ...] = ()

    FORM: ClassVar = BoardFile

    def drawing(self) -> Drawing:
        flight = list(zip(self.circuit, (*self.circuit[1:], self.circuit[0]), strict=True))
        groups = {
            "bat squares": self.circuit,
            "homes": self.homes,
            "garlic": self.garlic,
            "castle": [self.castle],
            "the Vampire's start": [self.vampire_start],
        }
        links = {"the Vampire's flight": Links(flight)}
        return Drawing.of(self.source, self.names, self.neighbours, links, groups, self.places)

    def distances(self, goal: int, avoid: Collection[int] | None = None) -> list[int]:
        """Steps from each square to the goal, by routes through no home or castle."""
        stops = {self.castle, *self.homes} if avoid is None else avoid
        return steps_from(goal, self.neighbours, stops)

    def dead_ends(self) -> list[str]:
        """Those with nothing at the end of them, which is what a misspelt name looks like."""
        places = {self.castle, *self.homes, *self.garlic}
        ends = (square for square, others in enumerate(self.neighbours) if len(others) == 1)
        return [self.names[square] for square in ends if square not in places]

    def bat_square(self, name: str, other_words: Collection[str] = ()) -> int:
        bats = {self.names[square]: square for square in self.circuit}
        if name not in bats:
            hint = suggestion(name, [*other_words, *bats])
            raise InputError(f"{shown(name)} is not a bat square of {self.source}; {hint}")
        return bats[name]


def load_board(source: str, folder: Path = Path()) -> Board:
    if generated := re.fullmatch(r"generated-(\d{1,9})", source):
        return _checked(source, generate(int(generated[1])))
    bundled = {path.stem: path for path in sorted(BUNDLED.glob("*.toml"))}
    path = bundled.get(source) or locate(source, folder)
    if not path.is_file():
        nearby = [str(Path(source).parent / file.name) for file in path.parent.glob("*.toml")]
        hint = suggestion(source, [*bundled, "generated-1", *sorted(nearby)])
        raise InputError(f"there is no board {shown(source)}; {hint}")
    with within(path):
        return _checked(source, read_toml(path))


def _checked(source: str, table: dict[str, Any]) -> Board:
    board = _assemble(source, fill(BoardFile, table))
    _check_roles(board)
    _check_routes(board)
    return board


def _assemble(source: str, file: BoardFile) -> Board:
    with within("paths"):
        paths = Paths(file.paths)

    def squares(key: str, listed: list[str]) -> tuple[int, ...]:
        with within(key):
            return paths.squares(listed)

    return Board(
        source=source,
        stand_in=file.stand_in,
        names=paths.names,
        neighbours=paths.neighbours,
        homes=squares("homes", file.homes),
        castle=squares("castle", [file.castle])[0],
        garlic=squares("garlic", file.garlic),
        circuit=squares("circuit", file.circuit),
        vampire_start=squares("vampire_start", [file.vampire_start])[0],
        places=tuple(read_places(file.places, paths.names).items()),
    )


def _check_roles(board: Board) -> None:
    if not 2 <= len(board.homes) <= SEATS:
        raise InputError(f"homes: list 2 to {SEATS} of them, not {len(board.homes)}")
    if len(board.garlic) > MAX_SPACES:
        raise InputError(f"garlic: {len(board.garlic)} spaces are over the limit of {MAX_SPACES}")
    if not board.circuit:
        raise InputError("circuit: it is empty; list the bat squares in flying order")
    if board.castle in board.homes:
        raise InputError("castle: it is also a home; give it a square of its own")
    for key, squares in ("circuit", board.circuit), ("garlic", board.garlic):
        for square in {board.castle, *board.homes}.intersection(squares):
            name = shown(board.names[square])
            raise InputError(f"{key}: {name} is a home or the castle; take it off this list")
    with within("vampire_start"):
        board.bat_square(board.names[board.vampire_start])


def _check_routes(board: Board) -> None:
    direct, anyhow = board.distances(board.castle), board.distances(board.castle, avoid=())
    for home in board.homes:
        if direct[home] == FAR:
            raise InputError(
                f"paths: the castle cannot be reached from {shown(board.names[home])}; "
                "add a path to it that crosses no other home"
            )
    for space in board.garlic:
        if anyhow[space] == FAR:
            name = shown(board.names[space])
            raise InputError(f"paths: nobody can reach {name}; join it to the other paths")
