"""Which of a game's functions are compiled apart from the playout.

A small game is fastest as one piece. A large one gains little by that, and takes long to compile,
so its rules and each strategy are kept apart: a new strategy or an agent then compiles no rule.
"""

from types import GenericAlias
from typing import Any

from .agents.mind import Mind
from .dice import Dice
from .faults import Line
from .game import Game
from .moves import Moves, random
from .native import Unit, reach
from .recording import Recorder, sitting_for
from .records import Column, Int32, storage
from .strategies import parameters
from .turns import Chooser, Seat

LARGE = 20_000  # bytes of an author's bytecode


def units_of(
    game: Game, rules: type, think: Chooser | None, record: Recorder | None
) -> dict[Any, Unit]:
    state = game.state
    units = {think: Unit(think, (rules, state, Moves, Seat, Mind), 2, True)} if think else {}
    if size_of(game) < LARGE:
        return units
    hooks = [
        Unit(game.setup, (rules, state, Dice), 1),
        Unit(game.begin_turn, (rules, state, Dice), 1),
        Unit(game.legal, (rules, state, Moves), 2),
        Unit(game.apply, (rules, state, int, Dice), 1),
        Unit(game.redeal, (rules, state, int, Dice), 1),
        Unit(record, (state, sitting_for(game), storage(GenericAlias(Column, Int32)), int)),
    ]
    units |= {unit.function: unit for unit in hooks if unit.function}
    for strategy in (each for each in game.strategies if each is not random):
        values: Any = (field.annotation for field in parameters(strategy).model_fields.values())
        takes = rules, state, Moves, Dice, *values
        units[strategy] = Unit(getattr(strategy, "preset_of", strategy), takes, 2, True)
    return units


def size_of(game: Game) -> int:
    """Of its rules alone, so that adding a strategy never changes how they are compiled."""
    codes = reach(game.setup, game.begin_turn, game.legal, game.apply)[1]
    return sum(len(code.co_code) for code in codes if Line(code.co_filename, 0).is_authors)
