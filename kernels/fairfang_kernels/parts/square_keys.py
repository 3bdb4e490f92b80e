"""The types of a board file's keys that name squares."""

from typing import Any

from ..support.inputs import written_as
from .paths import read_name, read_names


class SquareName(str):
    """A BoardSquare as it is read from a file, for its Board to number."""


class SquareNames(list[str]):
    """BoardSquares as they are read from a file, for their Board to number."""


class BoardSquare(int):
    """The type of a key that names one square, in a class built on Board: `gate: BoardSquare`.

    The file gives the square's name, and `rules.board.gate` is its number.
    """

    @classmethod
    def __get_pydantic_core_schema__(cls, *details: Any) -> Any:
        return written_as(lambda value, folder: SquareName(read_name(value)), str)

    @classmethod
    def in_kernels(cls) -> Any:
        """The type that the rules read it as."""
        return int


class BoardSquares(tuple[int, ...]):
    """The type of a key that lists squares, in a class built on Board: `wells: BoardSquares`.

    The file gives their names, each once, as "gate a1..a9" or ["old oak", "gate"].
    `rules.board.wells` is a row of their numbers, in that order.
    """

    @classmethod
    def __get_pydantic_core_schema__(cls, *details: Any) -> Any:
        return written_as(lambda value, folder: SquareNames(read_names(value)), list)

    @classmethod
    def in_kernels(cls) -> Any:
        """The type that the rules read it as."""
        return list[int]
