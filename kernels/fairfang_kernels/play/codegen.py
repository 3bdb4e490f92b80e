"""The only code that is generated for a game: functions that pick or visit its parts.

Compiled code cannot look up a field by its name, or loop over functions, so each case has to be
written out. Every rule that uses them is ordinary Python.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from ..model.game import Game
from ..parts.secrets import StatePlace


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
    return _defined(header.partition("(")[0], "\n    ".join(lines), names)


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


def for_each_part(places: Mapping[int, StatePlace], actions: Mapping[type, Any]) -> Any:
    """A function `(state, work)` that calls an action for each pile or bag at these places.

    `actions` go by the part's class, and take `(part, the place's number, its seat or -1, work)`.
    """
    lines, names = ["def visit(state, work):", " pass"], {}
    for number, place in places.items():
        part, owner, indent = "state", "-1", " "
        for depth, step in enumerate(place.steps):
            if isinstance(step, str):
                part += f".{step}"
            else:
                lines.append(f"{indent}for n{depth} in range(len({part})):")
                owner = f"n{depth}" if not step and owner == "-1" else owner
                part, indent = f"{part}[n{depth}]", indent + " "
        names[f"act_{number}"] = next(
            f for kind, f in actions.items() if issubclass(place.kind, kind)
        )
        lines.append(f"{indent}act_{number}({part}, {number}, {owner}, work)")
    return _defined("visit", "\n".join(lines), names)


def _defined(name: str, source: str, names: Mapping[str, Any]) -> Any:
    scope = {**names, "__name__": __name__}
    exec(compile(source, f"{__file__}:{name}", "exec"), scope)
    return scope[name]
