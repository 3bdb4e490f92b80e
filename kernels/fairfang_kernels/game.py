"""What a game is. docs/writing-games.md walks through each part."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .declaring import check_kinds, check_parts
from .dice import Dice
from .metric import Metric
from .moves import Moves, random
from .narrator import Narrator
from .records import (
    Array,
    PerSeat,
    Record,
    fields,
)
from .rulebook import rules_of
from .settings import Settings
from .sources import note_imports
from .strategies import Strategy
from .table import FINISHED, Table


def nothing_happens(rules: Any, state: Any, dice: Dice) -> None:
    pass


def no_choice(rules: Any, state: Any, moves: Moves) -> None:
    moves.add(0)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    title: str
    players: Sequence[int]
    cooperative: bool = False
    roles: Sequence[str] = ()
    repeat_roles: bool = False  # several seats may take the same one
    settings: type[Settings] = Settings
    state: type[Table]
    prepare: Callable[[Any, int], Record] = rules_of  # plain Python

    setup: Callable[[Any, Any, Dice], None] = nothing_happens
    begin_turn: Callable[[Any, Any, Dice], None] = nothing_happens
    legal: Callable[[Any, Any, Moves], None] = no_choice
    apply: Callable[[Any, Any, int, Dice], None]
    redeal: Callable[[Any, Any, int, Dice], None] | None = None
    invariants: Sequence[Callable[[Any, Any], bool]] = ()  # plain Python
    strategies: Sequence[Strategy] = ()  # the first is the default; `random` is always among them
    sensible_play: Sequence[str] = ()  # for `sensitivity`; by default, each strategy but `random`

    # By name; each label completes "the share of ..."
    endings: Mapping[str, str] = field(default_factory=lambda: {FINISHED: "games finished"})
    score: str | None = None  # a field of the state
    metrics: Sequence[Metric] = ()
    move_names: Sequence[str] = ()
    narrator: type[Narrator] = Narrator
    rulings: Sequence[str] = ()  # those that no setting can change
    starter_files: Mapping[str, Path] = field(default_factory=dict)  # by setting, for `new` to copy
    introductory: bool = False  # `fairfang new` starts from this game unless told otherwise

    def __post_init__(self) -> None:
        check_kinds(self)
        if all(strategy.__name__ != random.__name__ for strategy in self.strategies):
            object.__setattr__(self, "strategies", (*self.strategies, random))
        check_parts(self)
        note_imports()

    def sensible_strategies(self) -> list[str]:
        thinking = [strategy.__name__ for strategy in self.strategies if strategy is not random]
        return list(self.sensible_play or thinking or [random.__name__])

    def has_rivals(self, players: int) -> bool:
        return players > 1 and not self.cooperative

    def player_counts(self) -> str:
        """Such as "2 to 4"."""
        first, last = min(self.players), max(self.players)
        if len(set(self.players)) == last - first + 1 > 1:
            return f"{first} to {last}"
        return " or ".join(map(str, self.players))

    def field_of(self, name: str) -> str:
        """As code reads a tallied field for `seat`."""
        return f"state.{name}" + "[seat]" * self.holding(name)[1]

    def holding(self, name: str) -> tuple[Any, bool]:
        """The ctype of a field of the state that is tallied, and whether each seat has its own."""
        kind = fields(self.state)[name]
        by_seat = issubclass(kind, PerSeat) or issubclass(kind, Array)
        return kind._type_ if by_seat else kind, by_seat
