"""What a game is. docs/writing-games.md walks through each part."""

import inspect
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .dice import Dice
from .moves import Moves, random
from .narrator import Narrator
from .records import (
    MAX_SEATS,
    SPANS,
    Array,
    Column,
    PerSeat,
    Record,
    fields,
    holds,
    public,
    storage,
)
from .rulebook import rules_of
from .settings import Settings
from .sources import note_imports
from .strategies import Strategy, parameters
from .table import FINISHED, Table

MAX_ROLES = 64
NAME = r"[^\W\d][\w' -]*"  # of a role or a figure, fit for a dotted key and for a spreadsheet
# What results and scenarios call their own figures and keys
TAKEN = (
    "turns score win_rate table_win_rate seat_gap faction_gap shared_rate draw_rate loss_rate "
    "unfinished_rate unfinished versus_baseline for_players"
)
HOOKS = {
    "prepare": "settings, players",
    "setup": "rules, state, dice",
    "begin_turn": "rules, state, dice",
    "legal": "rules, state, moves",
    "apply": "rules, state, move, dice",
    "redeal": "rules, state, seat, dice",
}


@dataclass(frozen=True)
class Metric:
    """A field of the state, read when a game stops."""

    name: str
    label: str = ""  # for a yes-or-no field, it completes "the share of ..."
    among: str | None = None  # another metric: count only the seats for which it is not zero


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
        self._check_kinds()
        if all(strategy.__name__ != random.__name__ for strategy in self.strategies):
            object.__setattr__(self, "strategies", (*self.strategies, random))
        self._check_functions()
        self._check_roles()
        self._check_figures()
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

    def holding(self, name: str) -> tuple[Any, bool]:
        """The ctype of a field of the state that is tallied, and whether each seat has its own."""
        kind = fields(self.state)[name]
        by_seat = issubclass(kind, PerSeat) or issubclass(kind, Array)
        return kind._type_ if by_seat else kind, by_seat

    def _check_kinds(self) -> None:
        lists = {
            "players": (int, "[2, 3, 4]"),
            "roles": (str, '["knight", "witch"]'),
            "invariants": (type(no_choice), "[cards_are_kept]"),
            "strategies": (type(no_choice), "[careful, random], with fairfang's own `random`"),
            "metrics": (Metric, '[Metric("coins")]'),
            "move_names": (str, '["roll", "hold"]'),
            "sensible_play": (str, '["hold(at=20)"]'),
            "rulings": (str, '["Ties go to the youngest."]'),
        }
        for name, (kind, example) in lists.items():
            items = getattr(self, name)
            is_list = isinstance(items, list | tuple | range)
            _require(is_list and all(isinstance(i, kind) for i in items), name, f"as in {example}")
        for name, base in ("settings", Settings), ("state", Table), ("narrator", Narrator):
            given = getattr(self, name)
            is_right = isinstance(given, type) and issubclass(given, base)
            _require(is_right, name, f"as a class that is built on {base.__name__}")
        seats = range(1, MAX_SEATS + 1)
        is_seated = self.players and all(count in seats for count in self.players)
        _require(is_seated, "players", f"as counts from 1 to {MAX_SEATS}")
        is_named = isinstance(self.endings, Mapping) and self.endings
        _require(is_named, "endings", 'with a label each, as in {"escape": "games won by escape"}')
        _require(not holds(self.state, Column), "state", "with no Column; only rules hold those")

    def _check_functions(self) -> None:
        given = [(name, getattr(self, name), arguments) for name, arguments in HOOKS.items()]
        given += [("invariants", each, "rules, state") for each in self.invariants]
        given += [("strategies", each, "rules, state, moves, dice") for each in self.strategies]
        for name, function, arguments in given:
            if function is not None or name != "redeal":
                _require(inspect.isroutine(function), name, "as a function's name, with no ()")
                if not _takes(function, arguments.split(", ")):
                    more = ", and a default for any more" * (name == "strategies")
                    raise TypeError(f"{function.__name__} should take ({arguments}){more}")
        for strategy in self.strategies:
            parameters(strategy)
        _once_each("strategies", [strategy.__name__ for strategy in self.strategies])

    def _check_roles(self) -> None:
        _once_each("roles", self.roles)
        for role in self.roles:
            is_plain = re.fullmatch(NAME, role) and role != "all"
            _require(is_plain, "roles", f'in letters, digits, spaces and hyphens, not as "{role}"')
        _require(len(self.roles) <= MAX_ROLES, "roles", f"as no more than {MAX_ROLES} names")
        if self.roles and not self.repeat_roles:
            is_enough = len(self.roles) >= max(self.players)
            _require(is_enough, "roles", "for every seat, or set repeat_roles=True")

    def _check_figures(self) -> None:
        metrics = [metric.name for metric in self.metrics]
        tallied = [("metrics", name) for name in metrics] + [("score", self.score)] * bool(
            self.score
        )
        for key, name in tallied:
            _require(name in public(self.state), key, f"as a field of the state, not `{name}`")
            kind, _ = self.holding(str(name))
            is_whole = kind in SPANS or kind is storage(bool)
            _require(is_whole, key, f"as an int or a bool, or a PerSeat of them; `{name}` is not")
        for metric in self.metrics:
            _require(metric.among in (None, *metrics), "metrics", f"for {metric.among} too")
        taken = [name for name in TAKEN.split() if name != "score" or self.score]
        for name in *metrics, *self.endings:
            is_free = re.fullmatch(NAME, str(name)) and name not in taken
            _require(is_free, "metrics and endings", f'under another name than "{name}"')
        _once_each("metrics and endings", [*metrics, *self.endings])


def _require(is_so: object, key: str, how: str) -> None:
    if not is_so:
        raise TypeError(f"give the game its {key} {how}")


def _takes(function: Callable[..., Any], usual: list[str]) -> bool:
    """It may give them other names, but not the usual ones in another order."""
    signature = inspect.signature(function)
    try:
        signature.bind(*usual)
    except TypeError:
        return False
    pairs = zip(signature.parameters, usual, strict=False)
    return all(own == name or own not in usual for own, name in pairs)


def _once_each(key: str, names: Sequence[str]) -> None:
    for name, count in Counter(names).items():
        _require(count == 1, key, f'under different names; "{name}" is there twice')
