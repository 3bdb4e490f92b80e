"""Which of a game's functions are compiled apart from the playout.

A small game is fastest as one piece. A large one gains little by that, and takes long to compile,
so its rules and each strategy are kept apart: a new strategy or an agent then compiles only itself.
"""

from types import GenericAlias
from typing import Any

from ..model.game import Game
from ..model.strategies import parameters
from ..model.table import Role
from ..native import Recipe, Unit, reach
from ..play.agents.decide import thinker
from ..play.agents.memory import AgentMemory
from ..play.game_row import context_for, recorder
from ..play.playout import Kernel, batch_player
from ..play.turn_loop import Chooser, Seat, chooser
from ..primitives.dice import Dice
from ..primitives.moves import Moves, random
from ..primitives.records import Column, Int32, storage
from ..support.faults import Line

LARGE = 20_000  # bytes of bytecode in the rules, which is about 500 lines


def is_large(game: Game) -> bool:
    """By its rules alone, so that adding a strategy never changes how they are compiled."""
    codes = reach(game.setup, game.begin_turn, game.legal, game.apply)[1]
    return sum(len(c.co_code) for c in codes if Line(c.co_filename, 0).is_authors) >= LARGE


def recipe_for(game: Game) -> Recipe:
    return Recipe({Role: tuple(game.roles)}, is_large(game))


class KernelMaker:
    """It makes a game's kernels, and notes their units in its `recipe`."""

    def __init__(self, game: Game, rules: type) -> None:
        self.game, self.recipe, state = game, recipe_for(game), game.state
        self._chooses = rules, state, Moves, Seat, AgentMemory
        self._keep_apart(game.setup, (rules, state, Dice), 1)
        self._keep_apart(game.begin_turn, (rules, state, Dice), 1)
        self._keep_apart(game.legal, (rules, state, Moves), 2)
        self._keep_apart(game.apply, (rules, state, int, Dice), 1)
        self._keep_apart(game.redeal, (rules, state, int, Dice), 1)
        for strategy in (each for each in game.strategies if each is not random):
            values: Any = (field.annotation for field in parameters(strategy).model_fields.values())
            self._keep_apart(strategy, (rules, state, Moves, Dice, *values), 2, gives_int=True)

    def thinker(self) -> Chooser:
        """A unit in any game, so that playing and replaying share it."""
        think = thinker(self.game, self.chooser())
        self.recipe.apart[think] = Unit(think, self._chooses, 2, gives_int=True)
        return think

    def playout(self, thinks: bool, errs: bool) -> Kernel:
        record, rows = recorder(self.game), storage(GenericAlias(Column, Int32))
        self._keep_apart(record, (self.game.state, context_for(self.game), rows, int), 0)
        choose = self.chooser(self.thinker() if thinks else None, errs)
        return batch_player(self.game, choose, record)

    def chooser(self, think: Chooser | None = None, errs: bool = True) -> Chooser:
        choose = chooser(self.game, think, errs=errs or self.recipe.is_large)
        self._keep_apart(choose, self._chooses, 2, gives_int=True, is_plug=True)
        return choose

    def _keep_apart(self, function: Any, takes: Any, read_only: int, **more: bool) -> None:
        if function and self.recipe.is_large:
            original = getattr(function, "preset_of", function)
            self.recipe.apart[function] = Unit(original, takes, read_only, **more)
