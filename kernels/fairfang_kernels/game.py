"""What a game is. docs/architecture.md walks through each part."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .dice import Dice
from .moves import Moves, random
from .records import Record
from .settings import Settings
from .strategies import Strategy
from .table import Table


@dataclass(frozen=True)
class Metric:
    """A per-seat field of the state, read when a game stops."""

    name: str
    label: str  # for a yes-or-no field, it completes "the share of ..."
    among: str | None = None  # another metric: count only the seats for which it is not zero


class Narrator:
    """Puts a game into words, in plain Python. Each method but `option` returns sentences."""

    def __init__(self, settings: Any, rules: Any) -> None:
        self.settings = settings
        self.rules = rules

    def seat(self, seat: int) -> str:
        return f"seat {seat + 1}"

    def setup(self, state: Any) -> list[str]:
        return []

    def begin_turn(self, before: Any, after: Any) -> list[str]:
        return []

    def option(self, state: Any, move: int) -> str:
        return f"move {move}"

    def apply(self, before: Any, after: Any) -> list[str]:
        return []


def nothing_happens(rules: Any, state: Any, dice: Dice) -> None:
    pass


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    title: str
    players: range
    settings: type[Settings]
    state: type[Table]
    prepare: Callable[[Any, int], Record]  # plain Python: settings and player count to rules

    setup: Callable[[Any, Any, Dice], None] = nothing_happens
    begin_turn: Callable[[Any, Any, Dice], None] = nothing_happens
    legal: Callable[[Any, Any, Moves], None]
    apply: Callable[[Any, Any, int, Dice], None]
    strategies: Sequence[Strategy]  # the first is the default
    sensible_play: Sequence[str] = ()  # for `sensitivity`; by default, each strategy but `random`

    endings: Mapping[str, str]  # name and label; each label completes "the share of ..."
    metrics: Sequence[Metric] = ()
    narrator: type[Narrator] = Narrator
    rulings: Sequence[str] = ()  # those that no setting can change
    starter_files: Mapping[str, Path] = field(default_factory=dict)  # by setting, for `new` to copy
    introductory: bool = False  # `fairfang new` starts from this game unless told otherwise

    def sensible_strategies(self) -> list[str]:
        thinking = [strategy.__name__ for strategy in self.strategies if strategy is not random]
        return list(self.sensible_play or thinking or [random.__name__])
