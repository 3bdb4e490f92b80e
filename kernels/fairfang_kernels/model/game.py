"""What a game is. docs/writing-games.md walks through each part."""

import inspect
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from types import FunctionType
from typing import Any

from ..parts.bag import Bag
from ..parts.piles import Pile
from ..primitives.dice import Dice
from ..primitives.moves import Moves, random
from ..primitives.records import (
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
from ..support.importer import note_imports
from ..support.inputs import suggestion
from .metrics import Metric, ScoreMetric, standings_of
from .narrator import Narrator
from .parties import MAX_SIDES, Parties
from .rules_record import rules_of
from .settings import Settings
from .strategies import AGENTS, Strategy, parameters, strategy_name
from .table import FINISHED, MAX_STAGES, Table
from .usage import MAX_KINDS, Usage, kinds_counted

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
        own = [metric for metric in self.metrics if not isinstance(metric, ScoreMetric)]
        object.__setattr__(self, "metrics", own)
        check_parts(self)
        if self.has_standings:
            object.__setattr__(self, "metrics", own + standings_of(self.stages))
        note_imports()

    @property
    def factions(self) -> Sequence[str]:
        """The roles that a scenario gives out."""
        return () if self.sides else self.roles

    @property
    def plays_by_role(self) -> bool:
        """Whether its default strategies go by role, and not one for all."""
        return bool(self.sides or self.role_strategies)

    def strategies_for(self, role: str | None) -> list[str]:
        """Its own, and then those that play any role. The first is its default."""
        own = {r: [s.__name__ for s in listed] for r, listed in self.role_strategies.items()}
        bound, names = set(chain(*own.values())), [each.__name__ for each in self.strategies]
        return own.get(role or "", []) + [name for name in names if name not in bound]

    def suits(self, strategy: str, role: str | None) -> bool:
        """By its name or label. With no role, whether it suits them all."""
        return strategy_name(strategy) in (*self.strategies_for(role), *AGENTS)

    def strategy_as(self, strategy: str, role: str) -> str:
        """Itself if it suits the role, or else the role's default."""
        return strategy if self.suits(strategy, role) else self.strategies_for(role)[0]

    def sensible_strategies(self, role: str | None = None) -> list[str]:
        thinking = [strategy.__name__ for strategy in self.strategies if strategy is not random]
        listed = [each for each in self.sensible_play or thinking if self.suits(each, role)]
        return listed or self.strategies_for(role)[:1]

    def sensible_anywhere(self) -> list[str]:
        return list(dict.fromkeys(chain(*map(self.sensible_strategies, self.roles or [""]))))

    def parties(self, players: int) -> Parties:
        """Who can win with this many players: each seat, each side, or the whole table."""
        if self.sides:
            return Parties("side", players, self.sides)
        return Parties("table" if self.cooperative or players == 1 else "seat", players)

    @property
    def has_cards(self) -> bool:
        return holds(self.state, Pile) or holds(self.state, Bag)

    @property
    def has_standings(self) -> bool:
        """Whether rivals each have a score."""
        by_seat = self.score is not None and self.is_by_seat(self.score)
        return by_seat and self.parties(max(self.players)).are_seats

    @property
    def counts_moves(self) -> bool:
        return 1 < len(self.move_names) <= MAX_KINDS

    def usage_tables(self) -> dict[Usage, int]:
        """Its usage, and then its named moves; each with the kinds that it has room for."""
        used = {each: kinds_counted(fields(self.state)[each.field]) for each in self.usage}
        moves = Usage(MOVES, tuple(self.move_names), "moves")
        return used | ({moves: len(self.move_names)} if self.counts_moves else {})

    def player_counts(self) -> str:
        """Such as "2 to 4"."""
        first, last = min(self.players), max(self.players)
        if len(set(self.players)) == last - first + 1 > 1:
            return f"{first} to {last}"
        return " or ".join(map(str, self.players))

    def is_by_seat(self, name: str) -> bool:
        """Whether a field of the state holds a value for each seat."""
        return issubclass(fields(self.state)[name], PerSeat | Array)

    def value_kind(self, name: str) -> Any:
        """The ctype of a field of the state; or of each seat's value, if it holds one for each."""
        kind = fields(self.state)[name]
        return kind._type_ if self.is_by_seat(name) else kind

    def is_rate(self, metric: Metric) -> bool:
        """Whether a metric is a yes or a no, so that its average is a share."""
        if isinstance(metric, ScoreMetric):
            return metric.is_rate
        return self.value_kind(metric.name) is storage(bool)


MAX_ROLES, MAX_MAPS = 64, 8
NAME = r"[^\W\d][\w' -]*"  # of a role or a figure, fit for a dotted key and for a spreadsheet
# What results and scenarios call their own figures and keys
TAKEN = (
    "turns score win_rate table_win_rate seat_gap side_gap faction_gap shared_rate draw_rate "
    "loss_rate unfinished_rate unfinished versus_baseline for_players"
)
STRATEGY = "rules, state, moves, dice"
HOOKS = {
    "prepare": "settings, players",
    "setup": "rules, state, dice",
    "begin_turn": "rules, state, dice",
    "legal": "rules, state, moves",
    "apply": "rules, state, move, dice",
    "redeal": "rules, state, seat, dice",
}


def check_parts(game: Game) -> None:
    """Once `check_kinds` has passed."""
    _check_functions(game)
    _check_roles(game)
    if game.sides:
        _check_sides(game)
    _check_figures(game)
    _check_stages(game)
    _check_usage(game)


def check_kinds(game: Game) -> None:
    lists = {
        "players": (int, "[2, 3, 4]"),
        "roles": (str, '["knight", "witch"]'),
        "invariants": (FunctionType, "[cards_are_kept]"),
        "strategies": (FunctionType, "[careful, random], with fairfang's own `random`"),
        "metrics": (Metric, '[Metric("coins")]'),
        "usage": (Usage, '[Usage("bought", "cards")]'),
        "stages": (str, '["the first age", "the second age"]'),
        "move_names": (str, '["roll", "hold"]'),
        "sensible_play": (str, '["hold(at=20)"]'),
        "rulings": (str, '["Ties go to the youngest."]'),
        "caveats": (str, '["Trading is not modelled."]'),
    }
    for name, (kind, example) in lists.items():
        _require(_is_list(getattr(game, name), kind), name, f"as in {example}")
    tables = {
        "sides": (str, '{"village": ["seer", "farmer"], "wolves": ["wolf"]}'),
        "role_strategies": (FunctionType, '{"wolf": [sly, bold]}'),
    }
    for name, (kind, example) in tables.items():
        table = getattr(game, name)
        is_right = isinstance(table, Mapping) and all(
            o and _is_list(o, kind) for o in table.values()
        )
        _require(is_right, name, f"as in {example}")
    has_titles = isinstance(game.maps, Mapping) and _is_list(list(game.maps), str)
    _require(has_titles, "maps", 'as in {"Where bites happen": bitten_on}')
    _require(len(game.maps) <= MAX_MAPS, "maps", f"as no more than {MAX_MAPS}")
    for name, base in ("settings", Settings), ("state", Table), ("narrator", Narrator):
        given = getattr(game, name)
        is_right = isinstance(given, type) and issubclass(given, base)
        _require(is_right, name, f"as a class that is built on {base.__name__}")
    seats = range(1, MAX_SEATS + 1)
    is_seated = game.players and all(count in seats for count in game.players)
    _require(is_seated, "players", f"as counts from 1 to {MAX_SEATS}")
    is_named = isinstance(game.endings, Mapping) and game.endings
    _require(is_named, "endings", 'with a label each, as in {"escape": "games won by escape"}')
    _require(not holds(game.state, Column), "state", "with no Column; only rules hold those")


def _is_list(items: object, kind: type) -> bool:
    return isinstance(items, list | tuple | range) and all(isinstance(i, kind) for i in items)


def _check_functions(game: Game) -> None:
    given = [(name, getattr(game, name), arguments) for name, arguments in HOOKS.items()]
    given += [("invariants", each, "rules, state") for each in game.invariants]
    given += [("maps", each, "rules, before, after") for each in game.maps.values()]
    given += [("strategies", each, STRATEGY) for each in game.strategies]
    for name, function, arguments in given:
        if function is not None or name != "redeal":
            _require(inspect.isroutine(function), name, "as a function's name, with no ()")
            if not _takes(function, arguments.split(", ")):
                more = ", and a default for any more" * (name == "strategies")
                raise TypeError(f"{function.__name__} should take ({arguments}){more}")
    for strategy in game.strategies:
        parameters(strategy)
        is_free = strategy.__name__ not in AGENTS
        _require(is_free, "strategies", f"under another name than fairfang's {strategy.__name__}")
    _once_each("strategies", [strategy.__name__ for strategy in game.strategies])


def _check_roles(game: Game) -> None:
    _once_each("roles", game.roles)
    for role in game.roles:
        is_plain = re.fullmatch(NAME, role) and role != "all"
        _require(is_plain, "roles", f'in letters, digits, spaces and hyphens, not as "{role}"')
    _require(len(game.roles) <= MAX_ROLES, "roles", f"as no more than {MAX_ROLES} names")
    for role in game.role_strategies:
        _require(
            role in game.roles,
            "role_strategies",
            f'under {" or ".join(game.roles) or "its roles"}, not "{role}"',
        )
    if game.factions and not game.repeat_roles:
        is_enough = len(game.roles) >= max(game.players)
        _require(is_enough, "roles", "for every seat, or set repeat_roles=True")


def _check_sides(game: Game) -> None:
    _require(2 <= len(game.sides) <= MAX_SIDES, "sides", f"as 2 to {MAX_SIDES} names")
    for side in game.sides:
        is_plain = re.fullmatch(NAME, str(side))
        _require(is_plain, "sides", f'in letters, digits, spaces and hyphens, not as "{side}"')
    sided = sorted(role for own in game.sides.values() for role in own)
    _require(sided == sorted(game.roles), "roles", "under its sides alone, each under one")
    _require(not game.cooperative, "sides", "or cooperative=True, not both")


def _check_figures(game: Game) -> None:
    metrics = [metric.name for metric in game.metrics]
    tallied = [("metrics", name) for name in metrics] + [("score", game.score)] * bool(game.score)
    for key, name in tallied:
        _check_field(game, key, str(name))
        kind = game.value_kind(str(name))
        is_whole = kind in SPANS or kind is storage(bool)
        _require(is_whole, key, f"as an int or a bool, or a PerSeat of them; `{name}` is not")
    for metric in game.metrics:
        _require(metric.among in (None, *metrics), "metrics", f"for {metric.among} too")
    taken = [name for name in TAKEN.split() if name != "score" or game.score]
    taken += [each.name for each in standings_of(game.stages)] * game.has_standings
    for name in *metrics, *game.endings:
        is_free = re.fullmatch(NAME, str(name)) and name not in taken
        _require(is_free, "metrics and endings", f'under another name than "{name}"')
    _once_each("metrics and endings", [*metrics, *game.endings])


def _check_stages(game: Game) -> None:
    _require(len(game.stages) <= MAX_STAGES, "stages", f"as no more than {MAX_STAGES} names")
    if game.stages and not game.has_standings:
        raise TypeError(
            "`stages` need rivals who each have a score: give the game its score, as in "
            'score="points" for a field `points: PerSeat[int]`'
        )


def _check_usage(game: Game) -> None:
    kinds = fields(game.state)
    for usage in game.usage:
        for what, name in ("field", usage.field), ("gains", usage.gains or usage.field):
            _check_field(game, "usage", name)
            how = f"with a PerSeat of a Bag or an Array as its {what}; `{name}` is not"
            _require(kinds_counted(kinds[name]), "usage", how)
            is_alike = kinds_counted(kinds[name]) == kinds_counted(kinds[usage.field])
            _require(is_alike, "usage", f"with the same room in `{name}` as in `{usage.field}`")
        if isinstance(usage.names, str):
            settings = game.settings.model_fields.items()
            lists = [name for name, f in settings if f.annotation not in (int, float, bool, str)]
            hint = f"; {suggestion(usage.names, lists)}" * bool(lists)
            how = f'with a list of names, or a setting that has them, not "{usage.names}"{hint}'
            _require(usage.names in lists, "usage", how)
        else:
            fits = _is_list(usage.names, str) and len(usage.names) <= kinds_counted(
                kinds[usage.field]
            )
            _require(fits, "usage", f"with a list of names that `{usage.field}` has room for")
    room = sum(kinds_counted(kinds[usage.field]) for usage in game.usage)
    _require(room <= MAX_KINDS, "usage", f"with room for {MAX_KINDS:,} kinds at most, in all")
    _once_each("usage", [usage.title for usage in game.usage] + ["moves"] * game.counts_moves)


def _check_field(game: Game, key: str, name: str) -> None:
    if name not in (known := public(game.state)):
        hint = suggestion(name, known)
        raise TypeError(f"give the game its {key} as a field of the state, not `{name}`; {hint}")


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
