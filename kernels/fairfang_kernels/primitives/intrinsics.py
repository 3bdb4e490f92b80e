"""Python twins of what the compiler builds in: hints for speed, and atomic updates."""

from typing import Any, TypeVar

from .records import Row

F = TypeVar("F")


def seldom(happens: Any) -> bool:
    """`if seldom(...)` is `if ...`, laid out for the times when it is not so."""
    if isinstance(happens, float) or callable(happens):
        raise TypeError("`seldom` takes a condition, as in `if seldom(dice.chance(0.05)):`")
    return bool(happens)


def out_of_line(function: F) -> F:
    """For a long function that is seldom called, whose code would crowd its caller's."""
    vars(function)["out_of_line"] = True
    return function


def add_to(row: Row[int], place: int, amount: int) -> None:
    row[place] += amount


def raise_to(row: Row[int], place: int, floor: int) -> None:
    row[place] = max(row[place], floor)


def claim(row: Row[int], place: int, value: int) -> bool:
    """Put it there if the place holds 0, and tell whether the place now holds it."""
    row[place] = row[place] or value
    return row[place] == value
