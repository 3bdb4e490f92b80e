"""Which of a game's functions are units, and so are compiled and cached apart from the playout.

An edit, a new strategy or an agent then compiles only itself and its callers. `turn` is never
apart, since it calls back into the loop that plays it.
"""

from collections.abc import Callable
from types import GenericAlias
from typing import Any

from ..model.game import Game, no_choice, no_moves, nothing_happens
from ..model.strategies import parameter_types
from ..model.table import Role
from ..native import CompileOptions, Unit, digest_of
from ..play.agents.decide import thinker
from ..play.agents.memory import AgentMemory
from ..play.game_row import context_for, recorder
from ..play.learner.lessons import Lessons, improve, study
from ..play.learner.practice import practice_kernel
from ..play.playout import (
    WITH_AGENTS,
    WITH_LEARNED,
    WITH_MISTAKES,
    Kernel,
    batch_player,
    strategy_bit,
)
from ..play.seats import Chooser, Seat, chooser
from ..primitives.dice import Dice
from ..primitives.moves import Moves, random
from ..primitives.records import Column, Int32, ctype_of
from ..support.faults import Line

LARGE = 20_000  # bytes of bytecode in the rules, which is about 500 lines


def is_large(game: Game) -> bool:
    """Whether a game's units are also optimised apart, which costs a large game little speed.

    It goes by the rules alone, so that adding a strategy never changes how they are compiled.
    """
    codes = digest_of(*game.rule_functions)[1]
    authors = [code for code in codes if Line(code.co_filename, 0).is_authors]
    return sum(len(code.co_code) for code in authors) >= LARGE


def recipe_for(game: Game) -> CompileOptions:
    """What the compiler must know of a game: how its roles are spelt, and if it is large."""
    return CompileOptions({Role: tuple(game.roles)}, is_large(game))


class KernelMaker:
    """Makes a game's kernels, and notes in its `recipe` which functions to compile apart."""

    def __init__(self, game: Game, rules: type, level: int) -> None:
        """`rules` is the class of the game's rules record. `level` says what must be playable."""
        self.game, self.level = game, level
        self.recipe = recipe_for(game)
        state = game.state
        self._chooser_types = rules, state, Moves, Seat, AgentMemory
        self._keep_apart(game.setup, (rules, state, Dice), read_only=1)
        self._keep_apart(game.begin_turn, (rules, state, Dice), read_only=1)
        self._keep_apart(game.legal, (rules, state, Moves), read_only=2)
        self._keep_apart(game.apply, (rules, state, int, Dice), read_only=1)
        self._keep_apart(game.redeal, (rules, state, int, Dice), read_only=1)
        for strategy in game.strategies:
            takes = rules, state, Moves, Dice, *parameter_types(strategy).values()
            self._keep_apart(strategy, takes, read_only=2, returns_int=True)

    def thinker(self) -> Chooser:
        """The function that picks an agent's move. Playing and replaying share it."""
        think = thinker(self.game, self.chooser())
        self._keep_apart(think, self._chooser_types, read_only=2, returns_int=True, is_heavy=True)
        return think

    def playout(self) -> Kernel:
        """The kernel that plays a batch of games."""
        with_agents, with_mistakes = self.can_play(WITH_AGENTS), self.can_play(WITH_MISTAKES)
        record = recorder(self.game)
        rows = ctype_of(GenericAlias(Column, Int32))
        self._keep_apart(record, (self.game.state, context_for(self.game), rows, int), read_only=0)
        choose = self.chooser(self.thinker() if with_agents else None, with_mistakes)
        return batch_player(self.game, choose, record, with_agents)

    def practice(self) -> Callable[..., None]:
        """The kernel in which a learner practises. Games share the units that improve it."""
        for function in study, improve:
            self.recipe.apart[function] = Unit(
                function, [Lessons], is_heavy=True, needs_the_best=True
            )
        return practice_kernel(self.game, self.chooser())

    def chooser(self, think: Chooser | None = None, with_mistakes: bool = True) -> Chooser:
        """The function that picks a seat's move, by `random` or a strategy that its level has."""
        own = enumerate(self.game.strategies)
        indices = [n for n, each in own if self.can_play(strategy_bit(n)) or each is random]
        choose = chooser(self.game, think, indices, with_mistakes, self.can_play(WITH_LEARNED))
        self._keep_apart(
            choose, self._chooser_types, read_only=2, returns_int=True, is_swappable=True
        )
        return choose

    def can_play(self, needs: int) -> bool:
        """Whether its level has all these bits."""
        return self.level & needs == needs

    def _keep_apart(self, function: Any, takes: Any, read_only: int, **more: bool) -> None:
        """Make a function a `Unit`, unless it is a mere default. A preset shares its original's."""
        if function not in (None, random, nothing_happens, no_choice, no_moves):
            original = getattr(function, "preset_of", function)
            self.recipe.apart[function] = Unit(original, takes, read_only, **more)
