"""The Vampire Game's board: the keys of its file, and what they must satisfy."""

import re
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from fairfang_kernels import (
    NO_ROUTE,
    Board,
    BoardSquare,
    BoardSquares,
    Drawing,
    InputError,
    Links,
    as_written,
    did_you_mean,
    errors_in,
)

from .generator import generate

BUNDLED = Path(__file__).with_name("boards")
SEATS = 4
MAX_SPACES = 8
FAR = NO_ROUTE
START = "the Vampire's start"  # a group of the drawing


class VampireBoard(Board):
    """A board with homes, a castle, garlic spaces, and a circuit for the Vampire to fly."""

    folder = BUNDLED
    without = "one_way", "jumps", "groups"

    name: str = ""  # a note for its owner
    stand_in: bool = False
    homes: BoardSquares  # by seat
    castle: BoardSquare
    garlic: BoardSquares
    circuit: BoardSquares  # the bat squares, in flying order
    vampire_start: BoardSquare

    @classmethod
    def read(cls, value: Any, folder: Path = Path()) -> Self:
        """The board that a setting names, which may also be a generated one."""
        name = str(value) if isinstance(value, str | Path) else ""
        if generated := re.fullmatch(r"generated-(\d{1,9})", name):
            return cls(name, generate(int(generated[1])))
        return super().read(value, folder)

    @classmethod
    def known_boards(cls) -> list[str]:
        """The bundled boards, and the first of the generated ones."""
        return [*super().known_boards(), "generated-1"]

    def check(self) -> None:
        """Refuse a board that lacks what the rules need, or on which a seat could not win."""
        self._check_squares()
        self._check_routes()

    def _check_squares(self) -> None:
        if not 2 <= len(self.homes) <= SEATS:
            raise InputError(f"homes: list 2 to {SEATS} of them, not {len(self.homes)}")
        if (spaces := len(self.garlic)) > MAX_SPACES:
            raise InputError(f"garlic: {spaces} spaces are over the limit of {MAX_SPACES}")
        if not self.circuit:
            raise InputError("circuit: it is empty; list the bat squares in flying order")
        if self.castle in self.homes:
            raise InputError("castle: it is also a home; give it a square of its own")
        for key, squares in ("circuit", self.circuit), ("garlic", self.garlic):
            for square in {self.castle, *self.homes}.intersection(squares):
                name = as_written(self.names[square])
                raise InputError(f"{key}: {name} is a home or the castle; take it off this list")
        start = self.names[self.vampire_start]
        with errors_in("vampire_start"):
            self.bat_square(start)

    def _check_routes(self) -> None:
        direct, anyhow = self.distances(self.castle), self.steps_from(self.castle)
        for home in self.homes:
            if direct[home] == FAR:
                raise InputError(
                    f"paths: the castle cannot be reached from {as_written(self.names[home])}; "
                    "add a path to it that crosses no other home"
                )
        for space in self.garlic:
            if anyhow[space] == FAR:
                name = as_written(self.names[space])
                raise InputError(f"paths: nobody can reach {name}; join it to the other paths")

    def distances(self, goal: int) -> list[int]:
        """The steps from each square to the goal, by routes through no home or castle."""
        return self.steps_from(goal, {self.castle, *self.homes})

    def bat_square(self, name: str, other_words: Collection[str] = ()) -> int:
        """The number of a square on the circuit. An error may suggest one of `other_words`."""
        bats = {self.names[square]: square for square in self.circuit}
        if name not in bats:
            hint = did_you_mean(name, [*other_words, *bats])
            raise InputError(f"{as_written(name)} is not a bat square of {self.source}; {hint}")
        return bats[name]

    @cached_property
    def notices(self) -> list[str]:
        """A warning of dead ends with nothing in them, which is what a misspelt name leaves."""
        goals = {self.castle, *self.homes, *self.garlic}
        ends = (square for square, others in enumerate(self.neighbours) if len(others) == 1)
        if not (empty := [self.names[square] for square in ends if square not in goals]):
            return []
        listed = ", ".join(empty[:8]) + (", ..." if len(empty) > 8 else "")
        return [f"Check {self.source} for misspelt names: it has dead ends at {listed}."]

    def drawing(self) -> Drawing:
        """The board as pages draw it, with the Vampire's flight."""
        flight = list(zip(self.circuit, (*self.circuit[1:], self.circuit[0]), strict=True))
        groups = {
            "bat squares": self.circuit,
            "homes": self.homes,
            "garlic": self.garlic,
            "castle": [self.castle],
            START: [self.vampire_start],
        }
        links = {"the Vampire's flight": Links(flight)}
        return Drawing.of(self.source, self.names, self.neighbours, links, groups, self.places)

    def identity(self) -> object:
        """Two boards are equal if they have one source and the same squares, however typed."""
        squares = self.homes, self.castle, self.garlic, self.circuit, self.vampire_start
        return self.source, self.stand_in, self.names, self.neighbours, squares, self.places
