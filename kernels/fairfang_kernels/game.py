"""What a game is. docs/writing-games.md walks through each part."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from .declaring import check_kinds, check_parts
from .dice import Dice
from .metric import Metric
from .moves import Moves, random
from .narrator import Narrator
from .parts.bag import Bag
from .parts.piles import Pile
from .records import (
    Array,
    PerSeat,
    Record,
    fields,
    holds,
    storage,
)
from .rulebook import rules_of
from .settings import Settings
from .sources import note_imports
from .standings import Standing, standings_of
from .strategies import AGENTS, Strategy
from .table import FINISHED, Table
from .usage import MAX_KINDS, Usage, room_of

MOVES = "_moves"  # as the field of a Usage that the core keeps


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
    sides: Mapping[str, Sequence[str]] = field(default_factory=dict)  # roles, which `setup` deals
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
    role_strategies: Mapping[str, Sequence[Strategy]] = field(default_factory=dict)  # likewise
    sensible_play: Sequence[str] = ()  # for `sensitivity`; by default, each strategy but `random`

    # By name; each label completes "the share of ..."
    endings: Mapping[str, str] = field(default_factory=lambda: {FINISHED: "games finished"})
    score: str | None = None  # a field of the state
    stages: Sequence[str] = ()  # each completes "the leader after ..."; see `Table.end_stage`
    metrics: Sequence[Metric] = ()  # any standings join them
    usage: Sequence[Usage] = ()
    move_names: Sequence[str] = ()
    # By title. Each is (rules, before, after) -> the square where it happened in a turn, or NOWHERE
    maps: Mapping[str, Callable[[Any, Any, Any], int]] = field(default_factory=dict)
    narrator: type[Narrator] = Narrator
    rulings: Sequence[str] = ()  # those that no setting can change
    caveats: Sequence[str] = ()  # what the model leaves out, for every report to say
    starter_files: Mapping[str, Path] = field(default_factory=dict)  # by setting, for `new` to copy
    introductory: bool = False  # `fairfang new` starts from this game unless told otherwise

    def __post_init__(self) -> None:
        check_kinds(self)
        named = [strategy.__name__ for strategy in self.strategies]
        more = dict.fromkeys([*chain(*self.role_strategies.values()), random])
        every = *self.strategies, *(each for each in more if each.__name__ not in named)
        object.__setattr__(self, "strategies", every)
        object.__setattr__(self, "roles", self.roles or tuple(chain(*self.sides.values())))
        own = [metric for metric in self.metrics if not isinstance(metric, Standing)]
        object.__setattr__(self, "metrics", own)
        check_parts(self)
        if self.has_standings:
            object.__setattr__(self, "metrics", own + standings_of(str(self.score), self.stages))
        note_imports()

    @property
    def factions(self) -> Sequence[str]:
        """The roles that a scenario gives out."""
        return () if self.sides else self.roles

    @property
    def plays_by_role(self) -> bool:
        """Whether its default strategies go by role, and not one for all."""
        return bool(self.sides or self.role_strategies)

    def side_of(self, role: str) -> int:
        return next(place for place, own in enumerate(self.sides.values()) if role in own)

    def strategies_for(self, role: str | None) -> list[str]:
        """Its own, and then those that play any role. The first is its default."""
        own = {r: [s.__name__ for s in listed] for r, listed in self.role_strategies.items()}
        bound, names = set(chain(*own.values())), [each.__name__ for each in self.strategies]
        return own.get(role or "", []) + [name for name in names if name not in bound]

    def suits(self, strategy: str, role: str | None) -> bool:
        """By its name or label. With no role, whether it suits them all."""
        return strategy.partition("(")[0].strip() in (*self.strategies_for(role), *AGENTS)

    def strategy_as(self, strategy: str, role: str) -> str:
        """Itself if it suits the role, or else the role's default."""
        return strategy if self.suits(strategy, role) else self.strategies_for(role)[0]

    def sensible_strategies(self, role: str | None = None) -> list[str]:
        thinking = [strategy.__name__ for strategy in self.strategies if strategy is not random]
        listed = [each for each in self.sensible_play or thinking if self.suits(each, role)]
        return listed or self.strategies_for(role)[:1]

    def sensible_anywhere(self) -> list[str]:
        return list(dict.fromkeys(chain(*map(self.sensible_strategies, self.roles or [""]))))

    def has_rivals(self, players: int) -> bool:
        """Whether each seat plays for itself."""
        return players > 1 and not self.cooperative and not self.sides

    @property
    def has_cards(self) -> bool:
        return holds(self.state, Pile) or holds(self.state, Bag)

    @property
    def has_standings(self) -> bool:
        """Whether rivals each have a score."""
        by_seat = self.score is not None and self.holding(self.score)[1]
        return by_seat and self.has_rivals(max(self.players))

    @property
    def counts_moves(self) -> bool:
        return 1 < len(self.move_names) <= MAX_KINDS

    def kinds_used(self) -> dict[Usage, int]:
        """Its usage, and then its named moves; each with the kinds that it has room for."""
        used = {each: room_of(fields(self.state)[each.field]) for each in self.usage}
        moves = Usage(MOVES, tuple(self.move_names), "moves")
        return used | ({moves: len(self.move_names)} if self.counts_moves else {})

    def player_counts(self) -> str:
        """Such as "2 to 4"."""
        first, last = min(self.players), max(self.players)
        if len(set(self.players)) == last - first + 1 > 1:
            return f"{first} to {last}"
        return " or ".join(map(str, self.players))

    def field_of(self, name: str) -> str:
        """As code reads a tallied field for `seat`."""
        if standing := self._standing(name):
            return standing.code
        return f"state.{name}" + "[seat]" * self.holding(name)[1]

    def holding(self, name: str) -> tuple[Any, bool]:
        """The ctype of a field of the state that is tallied, and whether each seat has its own."""
        if standing := self._standing(name):
            return storage(standing.kind), False
        kind = fields(self.state)[name]
        by_seat = issubclass(kind, PerSeat) or issubclass(kind, Array)
        return kind._type_ if by_seat else kind, by_seat

    def _standing(self, name: str) -> Standing | None:
        return next((m for m in self.metrics if isinstance(m, Standing) and m.name == name), None)
