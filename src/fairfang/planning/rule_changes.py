"""The tables of a scenario that change rules, and how they stack."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fairfang_kernels.model.game import Game
from fairfang_kernels.model.settings import Settings, changed_settings
from fairfang_kernels.model.strategies import MISTAKES, Search
from fairfang_kernels.support.faults import authors_code
from fairfang_kernels.support.inputs import InputError, entries, errors_in, unknown_name

from ..utils import flatten
from .dotted_keys import FOR_PLAYERS
from .scenario import Scenario, ScenarioFile
from .seating import ROLES, STRATEGIES, Seating, is_seating, usual_seating


@dataclass(frozen=True)
class Setup:
    """The settings and the seating that some layers come to."""

    settings: Settings
    seating: Seating


@dataclass(frozen=True)
class Layer:
    """One table of changes to settings or seating, such as [rules], a variant or `--set`."""

    place: str  # where the user wrote it, for messages
    written: dict[str, Any]  # the changes, by dotted key
    folder: Path  # paths in it are relative to this
    only_for: int | None = None  # the one number of players that it applies to, if not all
    converted: dict[str, Any] = field(default_factory=dict)  # some values, as settings hold them

    def over(self, setup: Setup, game: Game) -> Setup:
        """The setup with this layer's changes made. A bad change is an error that names `place`."""
        seating, changes = setup.seating, {}
        with errors_in(self.place), authors_code():
            for key, value in (self.written | self.converted).items():
                if is_seating(key):
                    seating = seating.changed(key, value, self.place, game)
                else:
                    changes[key] = value
            return Setup(changed_settings(setup.settings, changes, self.folder), seating)


def defaults(scenario: Scenario) -> Setup:
    """The setup under all layers: the scenario's default settings, and the usual seating."""
    return Setup(scenario.defaults, usual_seating(scenario.game))


def parsed(layers: Iterable[Layer], scenario: Scenario) -> list[Layer]:
    """Check layers and convert their values ahead of use, so that each file is read only once."""
    checked, start = [], defaults(scenario)
    for layer in layers:
        whole = {key: value for key, value in layer.written.items() if "." not in key}
        settings = entries(replace(layer, written=whole).over(start, scenario.game).settings)
        kept = [key for key in whole if key in settings and not isinstance(whole[key], Mapping)]
        checked.append(replace(layer, converted={key: settings[key] for key in kept}))
    return checked


def stack(setup: Setup, layers: Iterable[Layer], players: int, game: Game) -> Setup:
    """Put over a setup, in order, those of the layers that apply to this number of players."""
    for layer in layers:
        if layer.only_for in (None, players):
            setup = layer.over(setup, game)
    return setup


def read_layers(place: str, table: Mapping[str, Any], folder: Path, game: Game) -> list[Layer]:
    """A table's layers: one for its own changes, then one for each count under `for_players`."""
    changes: dict[int | None, dict[str, Any]] = {None: {}}
    with errors_in(place):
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
                    f"{key}: put a number of players from {game.player_counts()} "
                    f"first, as in [{place}.{FOR_PLAYERS}.{game.players[0]}]"
                )
    return [
        Layer(f"{place}.{FOR_PLAYERS}.{count}" if count else place, written, folder, count)
        for count, written in changes.items()
    ]


def check_key(key: str, game: Game) -> None:
    """Refuse a dotted key that names no setting, `strategies` or `roles`, with a likely fix."""
    head = key.partition(".")[0]
    if head not in (STRATEGIES, ROLES, *game.settings.model_fields):
        if head in ScenarioFile.model_fields:
            option = f", or with --{head}" if head in ("players", "games", "seed") else ""
            by_count = f"; {FOR_PLAYERS} changes a rule for one count" if head == "players" else ""
            raise InputError(
                f"{head}: is not a rule; set it above the file's first [table]{option}{by_count}"
            )
        if head in (MISTAKES, *Search.model_fields):
            example = f"{game.strategies[0].__name__ if head == MISTAKES else 'search'}({head}=...)"
            raise InputError(f'{head}: belongs to a strategy, as in strategies = "{example}"')
        if head.isdigit():
            raise InputError(f'{head}: put a name with a dot in quotes, as in [variants."v1.5"]')
        seating = [STRATEGIES, ROLES] if game.factions else [STRATEGIES]
        raise unknown_name("setting", head, [*game.settings.model_fields, *seating, FOR_PLAYERS])


def overlap(key: str, others: Iterable[str]) -> bool:
    """Whether one of the others is this dotted key, or holds it, or lies inside it."""
    return any(f"{key}.".startswith(f"{other}.") or other.startswith(f"{key}.") for other in others)
