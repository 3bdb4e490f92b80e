"""Hints for the compiler. They change a game's speed, and never its result."""

from typing import Any, TypeVar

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
