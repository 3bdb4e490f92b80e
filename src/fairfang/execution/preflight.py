"""Which cells to try for faults, and the quick check that each set of rules gets unasked."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from fairfang_kernels import native, random
from fairfang_kernels.engine.crosscheck import CrossCheck
from fairfang_kernels.engine.gpu import Gpu
from fairfang_kernels.engine.match import Match
from fairfang_kernels.model.game import Game
from fairfang_kernels.model.strategies import choose_strategy
from fairfang_kernels.play.game_row import UNFINISHED
from fairfang_kernels.play.playout import Kernel, playout
from fairfang_kernels.play.secrets.redealing import redealer
from fairfang_kernels.support.faults import GameError

from ..planning.cells import PlannedCell, replay_command
from ..planning.plan import Plan
from ..planning.rule_changes import Layer
from ..planning.seating import STRATEGIES, is_strategies
from ..results.base import BASELINE
from ..utils import grouped
from .fingerprints import digest
from .rows import tally

QUICK_STEPS = 1500  # in Python, shared among the sets of rules
QUICK_SECONDS = 2  # the limit on those, and on the compiled games, which only a heavy game reaches
LEAST_STEPS, LEAST_SECONDS = 24, 0.004  # for one set of rules, however many there are
QUICK_GAMES = 100  # compiled, for one set of rules; fewer if its steps could not use them
GAME_STEPS = 3  # the fewest in a game: `setup`, `begin_turn` and `apply`
REMEMBERED = 30_000  # sets of rules that have passed, in one game's file: the latest
GPU_CELLS = 4  # of the scenario's own
GPU_GAMES = 1000  # in each cell, to compare a GPU with the processor
GAMES_PER_LANE = 4  # in that comparison
PASSED = "passed"  # the kind of cache entry that remembers one game's passes

T = TypeVar("T")


def spread_over(items: Sequence[T], most: int) -> list[T]:
    """At most `most` of the items: the first, the last, and others evenly between."""
    places = (round(place * (len(items) - 1) / (most - 1)) for place in range(most))
    return [items[place] for place in dict.fromkeys(places)]


def played_by(plan: Plan, strategies: Iterable[str]) -> list[PlannedCell]:
    """Cells for the baseline at each player count, with each of these strategies in all seats."""
    cases = [alike[0] for alike in grouped(plan.cases, lambda case: case.players).values()]
    variants = {f"all {s}": [Layer("", _everywhere(s, plan.game), plan.folder)] for s in strategies}
    return [cell for cell in plan.with_variants(variants, cases).cells if cell.variant != BASELINE]


def _everywhere(strategy: str, game: Game) -> dict[str, str]:
    """The changes that give a strategy to every seat that it can play.

    Roles that it cannot play take their default, not the scenario's, which may be an agent.
    """
    if game.suits(strategy, None):
        return {STRATEGIES: strategy}
    by_role = {f"{STRATEGIES}.{role}": game.strategy_as(strategy, role) for role in game.roles}
    return {STRATEGIES: random.__name__} | by_role


def may_end(cell: PlannedCell, plan: Plan) -> bool:
    """Whether a cell's games have the usual room to end: `max_turns` has not been lowered."""
    return cell.match.settings.max_turns >= plan.scenario.defaults.max_turns


def strategies_in(cell: PlannedCell) -> frozenset[int]:
    """The indices of the strategies that a cell plays. An agent counts as its stand-in."""
    return frozenset(cell.match.stand_in_for(choice).index for choice in cell.match.strategies)


def without_agents(plan: Plan) -> list[PlannedCell]:
    """A plan's cells, but with stand-ins for agents, which are slow, and for `learned`."""
    return [
        _with_rollouts(cell, plan) if cell.match.agents or cell.match.efforts else cell
        for cell in plan.cells
    ]


def _with_rollouts(cell: PlannedCell, plan: Plan) -> PlannedCell:
    """A cell with the same rules, in which each agent's rollout strategy plays for it."""
    game, by_role = plan.game, cell.match.by_role
    labels = [cell.match.stand_in_for(choice).label for choice in cell.match.strategies]
    if not by_role and (of_a_role := [label for label in labels if not game.suits(label, None)]):
        labels = [next((s for s in of_a_role if game.suits(s, r)), labels[0]) for r in game.roles]
        by_role = True
    seating: dict[str, object] = {STRATEGIES: labels}
    if by_role:
        labels = list(map(game.strategy_as, labels, game.roles))
        keys = [f"{STRATEGIES}.{role}" for role in game.roles]
        seating = {STRATEGIES: random.__name__, **dict(zip(keys, labels, strict=True))}
    choices = tuple(choose_strategy(label, game.strategies) for label in labels)
    changes = [cell.sweep, *(layer.written for layer in cell.layers)]
    rules = {key: v for some in changes for key, v in some.items() if not is_strategies(key)}
    on_top = Layer("", rules | seating, plan.folder)
    return replace(
        cell,
        match=replace(cell.match, strategies=choices, by_role=by_role),
        command=replay_command(plan.scenario, [on_top], players=cell.players),
    )


def _sample(plan: Plan) -> list[PlannedCell]:
    """A few of a plan's cells, with each mix of strategies among them."""
    cells = plan.cells
    kinds = [alike[-1] for alike in grouped(cells, strategies_in).values()]
    return list({id(cell): cell for cell in (*spread_over(cells, GPU_CELLS), *kinds)}.values())


def check_gpu(plan: Plan, gpu: Gpu) -> int:
    """Raise unless the GPU plays and tallies some games as the processor does. Give how many."""
    cells = _sample(plan)
    seed, numbers = plan.scenario.file.seed, range(1, GPU_GAMES + 1)
    for cell in cells:
        batch = cell.match, seed, numbers
        with cell.replayable(seed):
            rows = gpu.play(*batch, checks=GPU_GAMES, per_lane=GAMES_PER_LANE)
        fetched = gpu.fetch(rows)  # a view of the rows stands in for a baseline
        if tally(gpu, *batch, rows, rows[:]) != tally(gpu.processor, *batch, fetched, fetched[:]):
            raise GameError(f"its games add up differently on {gpu.name}; use --device cpu")
    return len(cells) * GPU_GAMES


class QuickCheck:
    """Gives the quick check to each set of rules that one analysis of one game plays.

    A set is some settings, with a number of players and a mix of strategies. The more sets there
    are, the less work each gets. A pass is remembered, until the code changes or the set is due
    over twice the work.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._met: set[str] = set()  # the key of each set so far
        self._latest: CrossCheck | None = None

    @cached_property
    def _file_key(self) -> str:
        game = self.game
        plain_python = tuple(game.invariants), redealer(game), game.prepare
        return native.digest_of(playout(game), plain_python)[0]

    @cached_property
    def _passed(self) -> dict[str, int]:
        """The steps that each set was given when it passed, by its key, oldest first."""
        return dict(json.loads(native.cache.read(self._file_key, PASSED) or "{}"))

    def run(self, plan: Plan, kernel: Kernel) -> None:
        """Play a few games of each new set both compiled and in Python, and raise at any fault."""
        is_first = not self._met
        cells = {_key_of(cell.match): cell for cell in without_agents(plan)}
        new = {key: cell for key, cell in cells.items() if key not in self._met}
        self._met.update(new)
        # Later plans get ever less, so that any number of them share about as much as the first.
        share = len(new) / len(self._met) / (len(self._met) + 1)
        steps = max(int(QUICK_STEPS * share), LEAST_STEPS)
        seconds = max(QUICK_SECONDS * share, LEAST_SECONDS)
        if not (due := [key for key in new if 2 * self._passed.get(key, 0) < steps]):
            return
        tried = [new[key] for key in due]
        if is_first:
            tried += played_by(plan, [random.__name__])[:1]
        games, seed = min(steps // GAME_STEPS, QUICK_GAMES), plan.scenario.file.seed
        checks = [self._played(cell, kernel, seed, games, seconds) for cell in tried]
        # A game that only sometimes fails to end is a finding, which the report will make.
        none_ended = all(check.first_games.keys() == {UNFINISHED} for check in checks)
        if none_ended and is_first and len(due) == len(cells) and may_end(tried[-1], plan):
            with tried[-1].replayable(seed):
                raise checks[-1].endless() or AssertionError
        for cell, check in zip(tried, checks, strict=True):
            with cell.replayable(seed):
                check.compare(steps, seconds)
        self._remember(due, steps)

    def _played(
        self, cell: PlannedCell, kernel: Kernel, seed: int, games: int, seconds: float
    ) -> CrossCheck:
        check = self._latest = CrossCheck(cell.match, kernel, seed, self._latest)
        with cell.replayable(seed):
            check.play(games, seconds)
        return check

    def _remember(self, keys: list[str], steps: int) -> None:
        for key in keys:
            self._passed.pop(key, None)
            self._passed[key] = steps
        latest = list(self._passed.items())[-REMEMBERED:]
        native.cache.write(self._file_key, json.dumps(latest).encode(), PASSED)


def _key_of(match: Match) -> str:
    """A digest of a match's set of rules. The order of the seats' strategies is no part of it."""
    labels = [choice.label for choice in match.strategies]
    mix = labels if match.by_role else sorted(set(labels))
    return digest(vars(match.settings), match.players, match.line_ups, match.by_role, mix)[:16]
