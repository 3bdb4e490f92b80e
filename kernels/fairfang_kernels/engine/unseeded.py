"""Refusing rules in plain Python that would play otherwise each time, whatever the seed."""

import dis
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..model.game import Game
from ..native import functions_reached
from ..support.chance import NO_ORDER, NO_SEED, has_no_order, ignores_the_seed, is_unseeded_module
from ..support.faults import GameError, Line


@lru_cache(maxsize=8)
def refuse_unseeded_chance(game: Game) -> None:
    """Raise a GameError at any line of play that uses `random`, or loops over a set of text."""
    played = *game.rule_functions, game.redeal, *game.strategies
    for function in functions_reached(played, game.state):
        if Line.of(function).is_authors:
            for cause, line in _unseeded(function.__code__, function):
                raise GameError(cause, line)


def _unseeded(code: CodeType, function: FunctionType) -> Iterator[tuple[str, Line]]:
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    scope = function.__globals__ | dict(zip(function.__code__.co_freevars, cells, strict=True))
    value: Any = None  # what the last step loaded, if that is known
    for step in dis.get_instructions(code):
        line = Line(code.co_filename, getattr(step.positions, "lineno", None) or 0)
        if step.opname == "GET_ITER" and has_no_order(value):
            yield NO_ORDER, line
        if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
            value = scope.get(step.argval)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(value, ModuleType):
            value = getattr(value, step.argval, None)
        else:
            value = step.argval if step.opname == "LOAD_CONST" else None
        is_import = step.opname == "IMPORT_NAME" and is_unseeded_module(step.argval)
        if is_import or ignores_the_seed(value):
            yield NO_SEED, line
        if isinstance(value, CodeType):
            yield from _unseeded(value, function)
