"""Checks on how a `Game` is declared. Each raises a TypeError that tells its author what to write.

They run as the Game is made, and play nothing. Faults in play are for the `Referee` to find.
"""

import inspect
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from types import FunctionType
from typing import Any

from ..parts.secrets import places_in
from ..primitives.records import (
    INT_RANGES,
    MAX_SEATS,
    Column,
    ctype_of,
    fields,
    holds,
    public_fields,
)
from ..support.inputs import did_you_mean
from .metrics import Metric, standings_of
from .narrator import Narrator
from .parties import MAX_SIDES
from .questions import SEATS
from .settings import Settings
from .strategies import AGENTS, STRATEGY_ARGUMENTS, parameters
from .table import MAX_ROLES, MAX_STAGES, Table
from .usage import MAX_KINDS, Usage, kinds_counted

UncheckedGame = Any  # a `Game` that is being made, whose fields may still hold anything

MAX_MAPS = 8
# A name for a role, a side or a figure that is fit for a dotted key and for a spreadsheet
PLAIN_NAME = r"[^\W\d][\w' -]*"
# What results and scenarios call their own figures and keys
RESERVED_NAMES = (
    "turns score win_rate table_win_rate seat_gap side_gap faction_gap shared_rate draw_rate "
    "loss_rate unfinished_rate unfinished versus_baseline for_players"
)
# The functions that make up a game's rules, each with the arguments that it takes
HOOKS = {
    "prepare": "settings, players",
    "setup": "rules, state, dice",
    "turn": "rules, state, dice",
    "begin_turn": "rules, state, dice",
    "legal": "rules, state, moves",
    "apply": "rules, state, move, dice",
    "redeal": "rules, state, seat, dice",
}


def check_kinds(game: UncheckedGame) -> None:
    """Check that each argument is the right kind of thing: a list of names, a class and so on."""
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
            listed and _is_list(listed, kind) for listed in table.values()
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
    places_in(game.state)  # which raises if a secret is in the wrong place
    is_right = isinstance(game.questions, Mapping) and _is_list(list(game.questions), str)
    _require(is_right, "questions", 'as in {"buy": "cards", "bet": ["fold", "call"]}')
    _require(isinstance(game.choices, Mapping), "choices", 'as in {spell_picked: ["fire", "ice"]}')


def check_style(game: UncheckedGame, has_apply: bool, has_steps: bool) -> None:
    """Check that a game is written with `turn`, or else with `apply` and its other steps."""
    if game.turn is None:
        _require(has_apply, "turn", "as turn=turn, a function (rules, state, dice)")
        _require(not game.questions, "questions", "only with `turn`; `move_names` names moves")
    else:
        is_alone = not has_apply and not has_steps
        _require(is_alone, "turn", "in place of `begin_turn`, `legal` and `apply`, not with them")


def check_parts(game: UncheckedGame) -> None:
    """Check that the arguments make sense, alone and together. Call it after `check_kinds`."""
    _check_functions(game)
    _check_roles(game)
    if game.sides:
        _check_sides(game)
    _check_figures(game)
    _check_stages(game)
    _check_usage(game)


def _is_list(items: object, kind: type) -> bool:
    return isinstance(items, list | tuple | range) and all(isinstance(i, kind) for i in items)


def _check_functions(game: UncheckedGame) -> None:
    given = [(name, getattr(game, name), arguments) for name, arguments in HOOKS.items()]
    given += [("invariants", invariant, "rules, state") for invariant in game.invariants]
    given += [("maps", function, "rules, before, after") for function in game.maps.values()]
    given += [("choices", function, "rules, state, move") for function in game.choices]
    given += [("strategies", strategy, STRATEGY_ARGUMENTS) for strategy in game.strategies]
    for name, function, arguments in given:
        if function is not None or name not in ("turn", "redeal"):
            _require(inspect.isroutine(function), name, "as a function's name, with no ()")
            if not _takes(function, arguments.split(", ")):
                more = ", and a default for any more" if name == "strategies" else ""
                raise TypeError(f"{function.__name__} should take ({arguments}){more}")
    for strategy in game.strategies:
        parameters(strategy)  # which raises if one is not allowed
        is_free = strategy.__name__ not in AGENTS
        _require(is_free, "strategies", f"under another name than fairfang's {strategy.__name__}")
    _require_distinct("strategies", [strategy.__name__ for strategy in game.strategies])


def _check_roles(game: UncheckedGame) -> None:
    _require_distinct("roles", game.roles)
    for role in game.roles:
        is_plain = re.fullmatch(PLAIN_NAME, role) and role != "all"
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


def _check_sides(game: UncheckedGame) -> None:
    _require(2 <= len(game.sides) <= MAX_SIDES, "sides", f"as 2 to {MAX_SIDES} names")
    for side in game.sides:
        is_plain = re.fullmatch(PLAIN_NAME, str(side))
        _require(is_plain, "sides", f'in letters, digits, spaces and hyphens, not as "{side}"')
    under_sides = sorted(role for roles in game.sides.values() for role in roles)
    _require(under_sides == sorted(game.roles), "roles", "under its sides alone, each under one")
    _require(not game.cooperative, "sides", "or cooperative=True, not both")


def _check_figures(game: UncheckedGame) -> None:
    """The metrics and the score must be whole-number fields, and no figure's name may clash."""
    metrics = [metric.name for metric in game.metrics]
    tallied = [("metrics", name) for name in metrics]
    if game.score:
        tallied.append(("score", game.score))
    kinds = {name: game.value_kind(name) for name in public_fields(game.state)}
    whole = [name for name, kind in kinds.items() if kind in INT_RANGES or kind is ctype_of(bool)]
    for key, name in tallied:
        _check_field(game, key, str(name), whole)
        _require(name in whole, key, f"as an int or a bool, or a PerSeat of them; `{name}` is not")
    for metric in game.metrics:
        _require(metric.among in (None, *metrics), "metrics", f"for {metric.among} too")
    taken = [name for name in RESERVED_NAMES.split() if name != "score" or game.score]
    if game.has_standings:
        taken += [metric.name for metric in standings_of(game.stages)]
    for name in *metrics, *game.endings:
        is_free = re.fullmatch(PLAIN_NAME, str(name)) and name not in taken
        _require(is_free, "metrics and endings", f'under another name than "{name}"')
    _require_distinct("metrics and endings", [*metrics, *game.endings])


def _check_stages(game: UncheckedGame) -> None:
    _require(len(game.stages) <= MAX_STAGES, "stages", f"as no more than {MAX_STAGES} names")
    if game.stages and not game.has_standings:
        raise TypeError(
            "`stages` need rivals who each have a score: give the game its score, as in "
            'score="points" for a field `points: PerSeat[int]`'
        )


def _check_usage(game: UncheckedGame) -> None:
    types = fields(game.state)
    for usage in game.usage:
        for what, name in ("field", usage.field), ("gains", usage.gains or usage.field):
            _check_field(game, "usage", name)
            how = f"with a PerSeat of a Bag or an Array as its {what}; `{name}` is not"
            _require(kinds_counted(types[name]), "usage", how)
            is_alike = kinds_counted(types[name]) == kinds_counted(types[usage.field])
            _require(is_alike, "usage", f"with the same room in `{name}` as in `{usage.field}`")
        if isinstance(usage.names, str):
            _check_setting_of_names(game, "usage", usage.names)
        else:
            room = kinds_counted(types[usage.field])
            fits = _is_list(usage.names, str) and len(usage.names) <= room
            _require(fits, "usage", f"with a list of names that `{usage.field}` has room for")
    in_all = sum(kinds_counted(types[usage.field]) for usage in game.usage)
    _require(in_all <= MAX_KINDS, "usage", f"with room for {MAX_KINDS:,} kinds at most, in all")
    titles = [usage.title for usage in game.usage]
    titles += ["moves"] if 1 < len(game.move_names) <= MAX_KINDS else []
    _require_distinct(
        "usage and questions" if game.questions else "usage", [*titles, *game.questions]
    )
    for question, names in game.questions.items():
        _check_option_names(game, "questions", question, names)
    for function, names in game.choices.items():
        _check_option_names(game, "choices", function.__name__, names)


def _check_option_names(game: UncheckedGame, key: str, owner: str, names: object) -> None:
    if isinstance(names, str) and names != SEATS:
        _check_setting_of_names(game, key, names)
    elif names != SEATS:
        is_enum = isinstance(names, type) and issubclass(names, IntEnum)
        how = f'with a list of names, an IntEnum or the name of a setting, for "{owner}"'
        _require(is_enum or _is_list(names, str), key, how)


def _check_setting_of_names(game: UncheckedGame, key: str, name: str) -> None:
    settings = game.settings.model_fields.items()
    lists = [own for own, f in settings if f.annotation not in (int, float, bool, str)]
    hint = f"; {did_you_mean(name, lists)}" if lists else ""
    how = f'with a list of names, or a setting that has them, not "{name}"{hint}'
    _require(name in lists, key, how)


def _check_field(game: UncheckedGame, key: str, name: str, fitting: Sequence[str] = ()) -> None:
    """The argument `key` must name a public field of the state, such as a `fitting` one."""
    if name not in (known := public_fields(game.state)):
        hint = did_you_mean(name, fitting or known)
        raise TypeError(f"give the game its {key} as a field of the state, not `{name}`; {hint}")


def _require(condition: object, key: str, how: str) -> None:
    """Unless the condition holds, tell the author `how` to give the argument `key`."""
    if not condition:
        raise TypeError(f"give the game its {key} {how}")


def _takes(function: Callable[..., Any], usual: list[str]) -> bool:
    """Whether a function takes the usual arguments: under any names, but never out of order."""
    signature = inspect.signature(function)
    try:
        signature.bind(*usual)
    except TypeError:
        return False
    pairs = zip(signature.parameters, usual, strict=False)
    return all(given == name or given not in usual for given, name in pairs)


def _require_distinct(key: str, names: Sequence[str]) -> None:
    for name, count in Counter(names).items():
        _require(count == 1, key, f'under different names; "{name}" is there twice')
