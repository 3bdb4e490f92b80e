"""The tables of a scenario that change rules, and how they stack."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fairfang_kernels.game import Game
from fairfang_kernels.inputs import InputError, shown, unknown, within
from fairfang_kernels.settings import Settings
from fairfang_kernels.strategies import Choice, choose_strategy

from .scenario import Scenario, ScenarioFile, flatten

STRATEGIES, FOR_PLAYERS = "strategies", "for_players"


@dataclass(frozen=True)
class Setup:
    """The settings and strategies that the layers so far come to."""

    settings: Settings
    strategies: Choice | tuple[Choice, ...]  # one for all seats, or by seat
    strategies_from: str = ""

    def lineup(self, players: int) -> tuple[Choice, ...]:
        if isinstance(self.strategies, Choice):
            return (self.strategies,) * players
        if len(self.strategies) < players:
            raise InputError(
                f"{self.strategies_from}: lists {len(self.strategies)} seats, too few for "
                f"{players} players; list one for each seat, or give one name for all"
            )
        return self.strategies[:players]


@dataclass(frozen=True)
class Layer:
    place: str  # where the user wrote it
    changes: dict[str, Any]  # by dotted key
    folder: Path
    only_for: int | None = None  # a number of players

    def over(self, setup: Setup, game: Game) -> Setup:
        changes = dict(self.changes)
        with within(self.place):
            if STRATEGIES in changes:
                with within(STRATEGIES):
                    chosen = _strategies(changes.pop(STRATEGIES), game)
                place = f"{self.place}: {STRATEGIES}".removeprefix(": ")
                setup = Setup(setup.settings, chosen, place)
            return replace(setup, settings=setup.settings.changed(changes, self.folder))


def defaults(scenario: Scenario) -> Setup:
    strategies = scenario.game.strategies
    return Setup(scenario.defaults, choose_strategy(strategies[0].__name__, strategies))


def parsed(layers: Iterable[Layer], scenario: Scenario) -> list[Layer]:
    """Checked, and holding values as the settings do, so that each file is read only once."""
    checked, start = [], defaults(scenario)
    for layer in layers:
        settings = dict(layer.over(start, scenario.game).settings)
        whole = [key for key, value in layer.changes.items() if not isinstance(value, Mapping)]
        ready = {key: settings[key] for key in whole if key in settings}
        checked.append(replace(layer, changes=layer.changes | ready))
    return checked


def stack(setup: Setup, layers: Iterable[Layer], players: int, game: Game) -> Setup:
    for layer in layers:
        if layer.only_for in (None, players):
            setup = layer.over(setup, game)
    return setup


def read_layers(place: str, table: Mapping[str, Any], folder: Path, game: Game) -> list[Layer]:
    """A table's own changes, and then those under its `for_players`."""
    changes: dict[int | None, dict[str, Any]] = {None: {}}
    with within(place):
        for key, value in flatten(table).items():
            head, count, rest = [*key.split(".", 2), "", ""][:3]
            if head != FOR_PLAYERS:
                check_key(key, game)
                changes[None][key] = value
            elif count in map(str, game.players) and rest:
                check_key(rest, game)
                changes.setdefault(int(count), {})[rest] = value
            elif value != {}:
                raise InputError(
                    f"{key}: put a number of players from {game.players[0]} to {game.players[-1]} "
                    f"first, as in [{place}.{FOR_PLAYERS}.{game.players[0]}]"
                )
    return [
        Layer(f"{place}.{FOR_PLAYERS}.{count}" if count else place, own, folder, count)
        for count, own in changes.items()
    ]


def without_count(key: str) -> str:
    """A dotted key, less any `for_players.N` in front."""
    return key.split(".", 2)[-1] if key.startswith(f"{FOR_PLAYERS}.") else key


def check_key(key: str, game: Game) -> None:
    head, _, role = key.partition(".")
    if head == STRATEGIES and role:
        raise InputError(f"{STRATEGIES}: {_no_roles(game)}")
    if head not in (STRATEGIES, *game.settings.model_fields):
        if head in ScenarioFile.model_fields:
            option = f", or with --{head}" * (head in ("players", "games", "seed"))
            by_count = f"; {FOR_PLAYERS} changes a rule for one count" * (head == "players")
            raise InputError(
                f"{head}: is not a rule; set it above the file's first [table]{option}{by_count}"
            )
        if head.isdigit():
            raise InputError(f'{head}: put a name with a dot in quotes, as in [variants."v1.5"]')
        raise unknown("setting", head, [*game.settings.model_fields, STRATEGIES, FOR_PLAYERS])


def overlap(key: str, others: Iterable[str]) -> bool:
    """Whether one of the others is this dotted key, or holds it, or lies inside it."""
    return any(f"{key}.".startswith(f"{other}.") or other.startswith(f"{key}.") for other in others)


def _strategies(value: Any, game: Game) -> Choice | tuple[Choice, ...]:
    if isinstance(value, str):
        return choose_strategy(value, game.strategies)
    if isinstance(value, Mapping):
        raise InputError(_no_roles(game))
    if not isinstance(value, list | tuple) or not all(isinstance(text, str) for text in value):
        raise InputError(f"should be a name, or a list of names by seat, not {shown(value)}")
    return tuple(choose_strategy(text, game.strategies) for text in value)


def _no_roles(game: Game) -> str:
    return f"{game.title} has no roles; give one name for all seats, or a list by seat"
