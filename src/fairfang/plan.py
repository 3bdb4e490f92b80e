"""From a scenario to its cells, each checked and ready to play."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from fairfang_kernels.catalog import load_game
from fairfang_kernels.engine import Match
from fairfang_kernels.game import Game
from fairfang_kernels.inputs import InputError, shown, toml, unknown, within
from fairfang_kernels.strategies import choose_strategy

from .layers import STRATEGIES, Layer, Setup, check_key, overlap, read_layers, stack
from .result import BASELINE
from .scenario import Overrides, Scenario, Source, flatten, load_scenario

MAX_CELLS = 10_000
MAX_TOTAL_GAMES = 10**12
MAX_NAME = 200


@dataclass(frozen=True)
class PlannedCell:
    number: int
    variant: str
    players: int
    sweep: dict[str, Any]
    match: Match


Group = tuple[PlannedCell, ...]  # a baseline and then its variants, which meet the same dice


@dataclass(frozen=True)
class Plan:
    scenario: Scenario
    game: Game
    watch: list[str]
    groups: list[Group]

    @property
    def cells(self) -> list[PlannedCell]:
        return [cell for group in self.groups for cell in group]


def make_plan(source: Source, overrides: Overrides) -> Plan:
    scenario = load_scenario(source, overrides)
    with within(scenario.name):
        with within("game"):
            game = load_game(scenario.file.game, scenario.folder)
        return Plan(scenario, game, _watch(scenario, game), _groups(scenario, game))


def _groups(scenario: Scenario, game: Game) -> list[Group]:
    counts = _player_counts(scenario, game)
    typed = read_layers("--set", scenario.overrides.rules, Path(), game)
    rules, variants = _baseline(scenario, game), _variants(scenario, game)
    sweep = _sweep(scenario, game, pinned=typed[0])
    _check_size(len(counts) * len(variants) * math.prod(map(len, sweep.values())), scenario)
    rivals = [layer for layers in variants.values() for layer in layers]
    _check_sweep(sweep, [layer for layer in rules if layer.only_for] + rivals)

    defaults = Setup(game.settings(), choose_strategy(game.strategies[0].__name__, game.strategies))

    def parsed(layers: Iterable[Layer]) -> list[Layer]:
        return [layer.parsed(defaults, game) for layer in layers]

    rules, typed = parsed(rules), parsed(typed)
    variants = {name: parsed(layers) for name, layers in variants.items()}
    axes = [
        zip(values, parsed(Layer("sweep", {key: v}, scenario.folder) for v in values), strict=True)
        for key, values in sweep.items()
    ]
    groups: list[Group] = []
    for picks, players in product(product(*axes), counts):
        point = {key: value for key, (value, _) in zip(sweep, picks, strict=True)}
        baseline = stack(defaults, [*rules, *(layer for _, layer in picks), *typed], players, game)
        cells = []
        for number, name in enumerate(variants, len(groups) * len(variants) + 1):
            setup = stack(baseline, variants[name], players, game)
            lineup = setup.lineup(players)
            with within("" if name == BASELINE else f"variants.{name}"):
                match = Match(game, setup.settings, lineup, game.prepare(setup.settings, players))
            cells.append(PlannedCell(number, name, players, point, match))
        groups.append(tuple(cells))
    return groups


def _player_counts(scenario: Scenario, game: Game) -> list[int]:
    counts = list(dict.fromkeys(scenario.file.players or game.players))
    for count in counts:
        if count not in game.players:
            key = "players" if scenario.overrides.players is None else "--players"
            allowed = f"{game.players[0]} to {game.players[-1]}"
            raise InputError(f"{key}: {game.title} is for {allowed} players, not {count}")
    return counts


def _baseline(scenario: Scenario, game: Game) -> list[Layer]:
    file = scenario.file
    top = Layer("", {} if file.strategies is None else {STRATEGIES: file.strategies}, Path())
    return [top, *read_layers("rules", file.rules, scenario.folder, game)]


def _variants(scenario: Scenario, game: Game) -> dict[str, list[Layer]]:
    _check_size(len(scenario.file.variants), scenario)
    variants: dict[str, list[Layer]] = {BASELINE: []}
    for name, table in scenario.file.variants.items():
        if name == BASELINE:
            raise InputError(f"variants.{name}: [rules] is the baseline; rename this variant")
        if not name.strip() or len(name) > MAX_NAME:
            raise InputError(f"variants: {shown(name)} should have 1 to {MAX_NAME} characters")
        variants[name] = read_layers(f"variants.{name}", table, scenario.folder, game)
    return variants


def _sweep(scenario: Scenario, game: Game, pinned: Layer) -> dict[str, list[Any]]:
    """The values of each swept key, less the keys that `--set` fixes."""
    with within("sweep"):
        sweep = flatten(scenario.file.sweep)
        for key, values in sweep.items():
            check_key(key, game)
            if not isinstance(values, list | tuple | range) or not values:
                raise InputError(f"{key}: should be a list of values to try, not {shown(values)}")
            if len(set(map(toml, values))) < len(values):
                raise InputError(f"{key}: lists a value twice; to try one list, write [[...]]")
            if overlap(key, sweep.keys() - {key}):
                raise InputError(f"{key}: is swept both whole and in part; remove one")
    fixed = tuple(f"{key}." for key in pinned.changes)
    return {key: list(values) for key, values in sweep.items() if not f"{key}.".startswith(fixed)}


def _check_sweep(sweep: dict[str, list[Any]], layers: list[Layer]) -> None:
    for layer in layers:
        for key in layer.changes:
            if overlap(key, sweep):
                raise InputError(f"{layer.place}: {key}: is also in [sweep]; keep it in one place")


def _check_size(cells: int, scenario: Scenario) -> None:
    if cells > MAX_CELLS:
        raise InputError(
            f"{cells:,} cells are over the limit of {MAX_CELLS:,}; shorten [sweep] or drop variants"
        )
    if (total := cells * scenario.file.games) > MAX_TOTAL_GAMES:
        raise InputError(f"games: {total:,} in all are over the limit of {MAX_TOTAL_GAMES:,}")


def _watch(scenario: Scenario, game: Game) -> list[str]:
    metrics = [metric.name for metric in game.metrics]
    watch = metrics[:1] if scenario.file.watch is None else list(dict.fromkeys(scenario.file.watch))
    for name in watch:
        if name not in (*metrics, *game.endings):
            with within("watch"):
                raise unknown("metric or ending", name, [*metrics, *game.endings])
    return watch
