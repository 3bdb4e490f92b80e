"""Which cells to try for faults, and the quick check that a new or edited game gets unasked."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from fairfang_kernels import native, random
from fairfang_kernels.engine.crosscheck import CrossCheck
from fairfang_kernels.engine.gpu import Gpu
from fairfang_kernels.model.game import Game
from fairfang_kernels.play.game_row import UNFINISHED
from fairfang_kernels.play.playout import Kernel, playout
from fairfang_kernels.support.faults import GameError

from ..planning.cells import PlannedCell
from ..planning.plan import Plan
from ..planning.rule_changes import Layer
from ..planning.seating import STRATEGIES
from ..results.base import BASELINE
from ..utils import grouped
from .rows import tally

QUICK_CELLS = 4  # of the scenario's own
QUICK_GAMES = 100  # compiled, in each cell
QUICK_STEPS = 1500  # in Python, over all cells
QUICK_SECONDS = 2  # for each of those two, which only a heavy game needs
GPU_GAMES = 1000  # in each cell
GAMES_PER_LANE = 4
PASSED = "passed"

T = TypeVar("T")


def spread_over(items: Sequence[T], most: int) -> list[T]:
    """The first, the last, and others evenly between."""
    places = (round(place * (len(items) - 1) / (most - 1)) for place in range(most))
    return [items[place] for place in dict.fromkeys(places)]


def played_by(plan: Plan, strategies: Iterable[str]) -> list[PlannedCell]:
    """The baseline at each player count, with each of these strategies in all seats."""
    cases = [own[0] for own in grouped(plan.cases, lambda case: case.players).values()]
    variants = {f"all {s}": [Layer("", _everywhere(s, plan.game), plan.folder)] for s in strategies}
    return [cell for cell in plan.with_variants(variants, cases).cells if cell.variant != BASELINE]


def _everywhere(strategy: str, game: Game) -> dict[str, str]:
    """Roles that it cannot play take their default, not the scenario's, which may be an agent."""
    if game.suits(strategy, None):
        return {STRATEGIES: strategy}
    own = {role: game.strategy_as(strategy, role) for role in game.roles}
    return {STRATEGIES: random.__name__} | {f"{STRATEGIES}.{role}": own[role] for role in own}


def may_end(cell: PlannedCell, plan: Plan) -> bool:
    """Unless the scenario has cut its games short."""
    return cell.match.settings.max_turns >= plan.scenario.defaults.max_turns


def strategies_in(cell: PlannedCell) -> frozenset[int]:
    return frozenset((choice.rollout or choice).index for choice in cell.match.strategies)


def without_agents(plan: Plan) -> list[PlannedCell]:
    """Its cells. Agents are too slow to try, so the strategies behind them play instead."""
    slow = [each for cell in plan.cells if cell.match.agents for each in cell.match.strategies]
    labels = [(choice.rollout or choice).label for choice in slow]
    own = [cell for cell in plan.cells if not cell.match.agents]
    return own + played_by(plan, labels) if slow else own


def _sample(plan: Plan) -> list[PlannedCell]:
    """A few cells, with each mix of strategies among them."""
    cells = without_agents(plan)
    kinds = [own[-1] for own in grouped(cells, strategies_in).values()]
    return list({id(cell): cell for cell in (*spread_over(cells, QUICK_CELLS), *kinds)}.values())


def check_gpu(plan: Plan, gpu: Gpu) -> int:
    """Raises unless it plays and tallies a sample as the processor does. Gives the games tried."""
    cells, seed, numbers = _sample(plan), plan.scenario.file.seed, range(1, GPU_GAMES + 1)
    for cell in cells:
        lot = cell.match, seed, numbers
        with cell.replayable(seed):
            rows = gpu.play(*lot, checks=GPU_GAMES, each=GAMES_PER_LANE)
        ours = gpu.fetch(rows)  # a view of the rows stands in for a baseline
        if tally(gpu, *lot, rows, rows[:]) != tally(gpu.processor, *lot, ours, ours[:]):
            raise GameError(f"its games add up differently on {gpu.name}; use --device cpu")
    return len(cells) * GPU_GAMES


def check_quickly(plan: Plan, kernel: Kernel) -> None:
    """Raises the first fault. A pass is remembered, until the code or the rules change."""
    game, cells = plan.game, plan.cells
    kinds = [sorted(each) for each in grouped(cells, strategies_in)]
    plain_python = tuple(game.invariants), game.redeal, game.prepare, repr(cells[0].match.settings)
    key, _ = native.reach(playout(game), plain_python, kinds)
    if native.cache.read(key, PASSED) is not None:
        return
    at_random = played_by(plan, [random.__name__])[0]
    tried, seed = [*_sample(plan), at_random], plan.scenario.file.seed
    trials = [CrossCheck(cell.match, kernel, seed) for cell in tried]
    for cell, trial in zip(tried, trials, strict=True):
        with cell.replayable(seed):
            trial.play(QUICK_GAMES, QUICK_SECONDS / len(trials))
    # A game that only sometimes fails to end is a finding, which the report will make.
    if all(trial.first.keys() == {UNFINISHED} for trial in trials) and may_end(at_random, plan):
        with at_random.replayable(seed):
            raise trials[-1].endless() or AssertionError
    for cell, trial in zip(tried, trials, strict=True):
        with cell.replayable(seed):
            trial.compare(QUICK_STEPS // len(trials), QUICK_SECONDS / len(trials))
    native.cache.write(key, b"", PASSED)
