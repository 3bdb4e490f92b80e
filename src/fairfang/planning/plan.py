"""From a scenario to its cells, each checked and ready to play."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from pathlib import Path
from typing import Any

from fairfang_kernels.model.game import Game
from fairfang_kernels.support.inputs import InputError, as_written, errors_in, unknown_name

from ..results.base import BASELINE, Figure
from ..results.figures import (
    FACTION_GAP,
    FROM_PLAYOUTS,
    SCORE,
    SEAT_GAP,
    SHAPE_FIGURES,
    TABLE_WINS,
    TURNS,
    FigureName,
)
from ..results.run import Goal
from .cells import Case, Group, PlannedCell, make_cell, replay_command
from .game_figures import figures_of
from .goals import check_applies, check_chances, check_length, read_goals
from .rule_changes import Layer, defaults, overlap, parsed, read_layers, stack
from .scenario import Scenario, Shape
from .seating import EVERY_LINE_UP, ROLES, STRATEGIES
from .value_ranges import read_choices, unpinned

MAX_CELLS = 10_000
MAX_TOTAL_GAMES = 10**12
MAX_NAME = 200  # characters in a variant's name
AGENTS_GAMES = 1000  # in each cell of a plan with agents, unless the scenario says
# Unless the scenario says, the shape samples one in so many of a cell's games, within these limits.
SAMPLE_ONE_IN, FEWEST_SAMPLED, MOST_SAMPLED = 400, 100, 10_000

Variants = Mapping[str, Sequence[Layer]]  # each variant's layers, by its name


@dataclass(frozen=True)
class ShapeRequest:
    """Which of the shape's figures to measure, and with how many games and playouts."""

    games: int  # in each cell
    playouts: int  # the most from one position
    figures: tuple[str, ...]


@dataclass(frozen=True)
class Plan:
    """A scenario made ready to play: its cells, in a group for each case, and what to look for."""

    scenario: Scenario
    watch: list[str]  # the metrics and endings that the report follows
    goals: list[Goal]
    cases: list[Case]
    groups: list[Group]
    # Set in a round of a search, which samples only one in so many of the shape's games, and
    # measures only those of its figures that the goals name.
    shape_divisor: int | None = None

    @property
    def shape_request(self) -> ShapeRequest | None:
        """How to measure the shape; None unless the scenario or a goal asks for it."""
        in_goals = {FigureName.parse(goal.figure).plain for goal in self.goals}
        named = tuple(name for name in SHAPE_FIGURES if name in in_goals)
        if not named and (self.shape_divisor or not self.scenario.file.shape):
            return None
        shape = self.scenario.file.shape or Shape()
        if shape.games:
            sampled = max(
                shape.games // (self.shape_divisor or 1), min(shape.games, FEWEST_SAMPLED)
            )
        else:
            sampled = self.sample_size(SAMPLE_ONE_IN, FEWEST_SAMPLED, MOST_SAMPLED)
        figures = named if self.shape_divisor else tuple(SHAPE_FIGURES)
        if all(cell.match.agents for cell in self.cells):
            figures = tuple(name for name in figures if name not in FROM_PLAYOUTS)
        return ShapeRequest(sampled, shape.playouts, figures)

    @property
    def unfolds(self) -> bool:
        """Whether to follow a sample of games round by round: if asked, or if a goal needs it."""
        names = (FigureName.parse(goal.figure) for goal in self.goals)
        has_own = (TURNS, SCORE) if self.game.score else (TURNS,)  # percentiles, from every game
        is_needed = any(name.percent and name.base not in has_own for name in names)
        return is_needed or (self.scenario.file.unfold and not self.shape_divisor)

    @property
    def figures(self) -> dict[str, Figure]:
        """The figures that its result will have: the game's, and the shape's if asked for."""
        return figures_of(self.game) | (SHAPE_FIGURES if self.shape_request else {})

    @property
    def game(self) -> Game:
        """The game that every cell plays."""
        return self.scenario.game

    @property
    def cells(self) -> list[PlannedCell]:
        """Every cell, group by group, which is the order of their numbers."""
        return [cell for group in self.groups for cell in group]

    @property
    def folder(self) -> Path:
        """The folder that the scenario's paths are relative to."""
        return self.scenario.folder

    @property
    def headline(self) -> str:
        """The figure to lead with: the seat gap, the faction gap, or the table's win rate."""
        matches = [group[0].match for group in self.groups]
        if not any(match.parties.are_rivals for match in matches):
            return TABLE_WINS
        return FACTION_GAP if matches[0].rotates else SEAT_GAP

    @property
    def has_agents(self) -> bool:
        """Whether an agent, such as `search`, plays in any cell."""
        return any(cell.match.agents for cell in self.cells)

    def sample_size(self, one_in: int, fewest: int, most: int) -> int:
        """One in so many of a cell's games, within these limits, and never more than it has."""
        games = self.scenario.usual_games
        return min(max(games // one_in, fewest), most, games)

    def affordable(self) -> "Plan":
        """The plan with far fewer games, if slow agents play and the scenario sets no size."""
        file = self.scenario.file
        if "games" in file.model_fields_set or file.precision or not self.has_agents:
            return self
        return replace(self, scenario=self.scenario.with_keys(games=AGENTS_GAMES))

    def with_variants(self, variants: Variants, cases: list[Case] | None = None) -> "Plan":
        """The plan with these variants in place of its own, and in these cases if any are given."""
        cases = cases or self.cases
        numbers = count(1)

        def cell(case: Case, name: str, layers: Sequence[Layer]) -> PlannedCell:
            applying = [layer for layer in layers if layer.only_for in (None, case.players)]
            on_top = [*case.pinned, *applying]
            command = replay_command(self.scenario, on_top, case.sweep, case.players)
            return make_cell(next(numbers), case, name, layers, self.game, command)

        named = {BASELINE: [], **variants}.items()
        groups = [tuple(cell(case, *variant) for variant in named) for case in cases]
        return replace(self, cases=cases, groups=groups)


def make_plan(scenario: Scenario, pinned: Sequence[Layer] = ()) -> Plan:
    """Expand a scenario into its cells, refusing any bad input before a game is played.

    The `pinned` layers go over the baseline, and displace the sweep, as `--set` does.
    """
    game = scenario.game
    with errors_in(scenario.name):
        counts = _player_counts(scenario, game)
        watch = _watch(scenario, game)
        typed = read_layers("--set", scenario.overrides.rules, Path(), game)
        rules = _baseline(scenario, game)
        variants = _variants(scenario, game)
        sweep = _sweep(scenario, pinned=[*pinned, typed[0]])
        check_size(len(counts) * len(variants) * math.prod(map(len, sweep.values())), scenario)
        variant_layers = [layer for layers in variants.values() for layer in layers]
        check_unswept([layer for layer in rules if layer.only_for] + variant_layers, sweep)
        under, over = parsed(rules, scenario), parsed([*pinned, *typed], scenario)
        cases = _cases(scenario, counts, under, sweep, over)
        command = replay_command(scenario, over)
        ready = {name: parsed(layers, scenario) for name, layers in variants.items()}
        numbers = count(1)
        groups = [
            tuple(
                make_cell(number, case, *variant, game, (*command, "--cell", str(number)))
                for variant, number in zip(ready.items(), numbers, strict=False)
            )
            for case in cases
        ]
        _check_roles(groups)
        with errors_in("goals"):
            goals = read_goals(scenario.file.goals, game, counts)
            longest = max(cell.match.settings.max_turns for group in groups for cell in group)
            for goal in goals:
                check_length(goal, longest)
                check_chances(goal, (cell for group in groups for cell in group))
                if not scenario.overrides.players:  # a narrowed run leaves such goals undecided
                    check_applies(goal, counts, game, groups[0][0].match.rotates)
        return Plan(scenario, watch, goals, cases, groups).affordable()


def _cases(
    scenario: Scenario,
    counts: list[int],
    under: list[Layer],
    sweep: dict[str, list[Any]],
    over: list[Layer],
) -> list[Case]:
    """A case for each point of the sweep and each count. The sweep lies between the layers."""
    game, cases = scenario.game, []
    axes = [
        zip(
            values,
            parsed([Layer("sweep", {key: v}, scenario.folder) for v in values], scenario),
            strict=True,
        )
        for key, values in sweep.items()
    ]
    start = defaults(scenario)
    for picks, players in product(product(*axes), counts):
        point = {key: value for key, (value, _) in zip(sweep, picks, strict=True)}
        layers = [*under, *(layer for _, layer in picks), *over]
        baseline = stack(start, layers, players, game)
        cases.append(Case(players, point, scenario.file.seed, baseline, over))
    return cases


def _check_roles(groups: list[Group]) -> None:
    if len({cell.match.rotates for group in groups for cell in group}) > 1:
        raise InputError(
            f'{ROLES}: is "{EVERY_LINE_UP}" in some cells and a list in others, whose figures '
            "cannot be compared; use one way in each scenario"
        )


def _player_counts(scenario: Scenario, game: Game) -> list[int]:
    counts = list(dict.fromkeys(scenario.file.players or game.players))
    for players in counts:
        if players not in game.players:
            key = "players" if scenario.overrides.players is None else "--players"
            allowed = game.player_counts()
            raise InputError(f"{key}: {game.title} is for {allowed} players, not {players}")
    return counts


def _baseline(scenario: Scenario, game: Game) -> list[Layer]:
    """The baseline's layers: the file's `strategies` and `roles`, and then its [rules]."""
    file = scenario.file
    seating = {STRATEGIES: file.strategies, ROLES: file.roles}
    top = Layer("", {key: value for key, value in seating.items() if value is not None}, Path())
    return [top, *read_layers("rules", file.rules, scenario.folder, game)]


def _variants(scenario: Scenario, game: Game) -> dict[str, list[Layer]]:
    check_size(len(scenario.file.variants), scenario)
    variants: dict[str, list[Layer]] = {BASELINE: []}
    for name, table in scenario.file.variants.items():
        if name == BASELINE:
            raise InputError(f"variants.{name}: [rules] is the baseline; rename this variant")
        if not name.strip() or len(name) > MAX_NAME:
            raise InputError(f"variants: {as_written(name)} should have 1 to {MAX_NAME} characters")
        variants[name] = read_layers(f"variants.{name}", table, scenario.folder, game)
    return variants


def _sweep(scenario: Scenario, pinned: list[Layer]) -> dict[str, list[Any]]:
    with errors_in("sweep"):
        sweep = read_choices(scenario.file.sweep, scenario)
    return unpinned(sweep, [key for layer in pinned for key in layer.written])


def check_unswept(layers: Iterable[Layer], swept: Iterable[str]) -> None:
    """Refuse a layer that changes a key which the sweep varies too."""
    for layer in layers:
        for key in layer.written:
            if overlap(key, swept):
                raise InputError(f"{layer.place}: {key}: is also in [sweep]; keep it in one place")


def check_size(cells: int, scenario: Scenario) -> None:
    """Refuse too many cells or games, or a precision that the most games could not reach."""
    if cells > MAX_CELLS:
        raise InputError(
            f"{cells:,} cells are over the limit of {MAX_CELLS:,}; shorten [sweep] or drop variants"
        )
    # Even a seat that never wins has an interval this wide.
    if (precision := scenario.file.precision) and 3.85 / (scenario.most_games + 3.85) > precision:
        raise InputError(
            f"precision: {precision:g} is out of reach in {scenario.most_games:,} games; "
            "ask for less, or raise max_games"
        )
    if (total := cells * scenario.most_games) > MAX_TOTAL_GAMES:
        raise InputError(f"games: {total:,} in all are over the limit of {MAX_TOTAL_GAMES:,}")


def _watch(scenario: Scenario, game: Game) -> list[str]:
    """The metrics and endings that the report follows; by default, the game's first metric."""
    metrics = [metric.name for metric in game.metrics]
    watch = metrics[:1] if scenario.file.watch is None else list(dict.fromkeys(scenario.file.watch))
    for name in watch:
        if name not in (*metrics, *game.endings):
            with errors_in("watch"):
                raise unknown_name("metric or ending", name, [*metrics, *game.endings])
    return watch
