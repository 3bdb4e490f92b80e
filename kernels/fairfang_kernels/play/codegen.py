"""The only code that is generated for a game: functions that pick one of its parts by number.

Compiled code cannot look up a field by its name, or loop over functions, so each case has to be
written out. Every rule that uses them is ordinary Python.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from ..model.game import Game


def switch(header: str, cases: Mapping[int, str], on: str = "case", **names: Any) -> Any:
    """A function that returns one of several expressions, by the value of `on`.

    The last case takes any other value, and with no cases it returns 0. `names` are its globals.
    """
    *others, (_, last) = cases.items() or [(0, "0")]
    lines = [
        f"def {header}:",
        *(f"if {on} == {n}: return {e}" for n, e in others),
        f"return {last}",
    ]
    name, scope = header.partition("(")[0], {**names, "__name__": __name__}
    exec(compile("\n    ".join(lines), f"{__file__}:{name}", "exec"), scope)
    return scope[name]


def fields_reader(game: Game, names: Sequence[str]) -> Any:
    """A function `(case, state, seat)` that gives a seat's value in one of the state's fields."""
    values = [_seats_value(game, name) for name in names]
    return switch("read_field(case, state, seat)", dict(enumerate(values)))


def score_reader(game: Game) -> Any:
    """A function `(state, seat)` that gives a seat's score, or 0 if the game has none."""
    return switch(
        "score_of(state, seat)", {0: _seats_value(game, game.score)} if game.score else {}
    )


def _seats_value(game: Game, name: str) -> str:
    """The expression for `seat`'s value in a field, which may be one for the whole table."""
    return f"int(state.{name}[seat])" if game.is_by_seat(name) else f"int(state.{name})"
