"""The Python forms of what the compiler builds in: hints for speed, and atomic updates."""

from typing import Any, TypeVar

from .records import Row

F = TypeVar("F")


def seldom(happens: Any) -> bool:
    """Mark a condition as rarely true, so that compiled code is faster when it is false.

    `if seldom(state.bust):` does just what `if state.bust:` does. It draws no chance: for a rare
    event, write `if seldom(dice.chance(0.05)):`. Most games have no need of it.
    """
    if type(happens) is bool:
        return happens
    if isinstance(happens, float) or callable(happens):
        raise TypeError("`seldom` takes a condition, as in `if seldom(dice.chance(0.05)):`")
    return bool(happens)


def out_of_line(function: F) -> F:
    """Keep a function's machine code apart from its callers'. It changes speed, and nothing else.

    Write `@out_of_line` above the `def` of a long function that is seldom called, so that its code
    does not crowd its caller's. Most games have no need of it.
    """
    vars(function)["out_of_line"] = True
    return function


def checked_like_rules(function: F) -> F:
    """Have one of the core's functions compiled as an author's, whose values it takes."""
    vars(function)["checked_like_rules"] = True
    return function


def add_to(row: Row[int], place: int, amount: int) -> None:
    """Add to `row[place]`. Compiled, it is atomic, so that threads may share the row."""
    row[place] += amount


def raise_to(row: Row[int], place: int, floor: int) -> None:
    """Raise `row[place]` to `floor`, if it is lower. Compiled, it is atomic."""
    row[place] = max(row[place], floor)


def claim(row: Row[int], place: int, value: int) -> bool:
    """Put `value` at `row[place]` if that holds 0, and tell whether it then holds `value`.

    Compiled, it is atomic.
    """
    row[place] = row[place] or value
    return row[place] == value
