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
QUICK_SECONDS = 2  # the limit on each of those two parts, which only a heavy game reaches
GPU_GAMES = 1000  # in each cell, to compare a GPU with the processor
GAMES_PER_LANE = 4  # in that comparison
PASSED = "passed"  # the kind of cache entry that remembers a pass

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
    """The indices of the strategies that a cell plays. An agent counts as its rollout strategy."""
    return frozenset((choice.rollout or choice).index for choice in cell.match.strategies)


def without_agents(plan: Plan) -> list[PlannedCell]:
    """A plan's cells, but with the strategies behind agents in place of those slow agents."""
    slow = [choice for cell in plan.cells if cell.match.agents for choice in cell.match.strategies]
    labels = [(choice.rollout or choice).label for choice in slow]
    quick = [cell for cell in plan.cells if not cell.match.agents]
    return quick + played_by(plan, labels) if slow else quick


def _sample(plan: Plan) -> list[PlannedCell]:
    """A few of a plan's cells, with each mix of strategies among them."""
    cells = without_agents(plan)
    kinds = [alike[-1] for alike in grouped(cells, strategies_in).values()]
    return list({id(cell): cell for cell in (*spread_over(cells, QUICK_CELLS), *kinds)}.values())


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


def check_quickly(plan: Plan, kernel: Kernel) -> None:
    """Play a few games both compiled and in Python, and raise the first fault.

    A pass is remembered, until the code or the rules change.
    """
    game, cells = plan.game, plan.cells
    kinds = [sorted(strategies) for strategies in grouped(cells, strategies_in)]
    plain_python = tuple(game.invariants), game.redeal, game.prepare, repr(cells[0].match.settings)
    key, _ = native.digest_of(playout(game), plain_python, kinds)
    if native.cache.read(key, PASSED) is not None:
        return
    at_random = played_by(plan, [random.__name__])[0]
    tried = [*_sample(plan), at_random]
    seed = plan.scenario.file.seed
    checks = [CrossCheck(cell.match, kernel, seed) for cell in tried]
    for cell, check in zip(tried, checks, strict=True):
        with cell.replayable(seed):
            check.play(QUICK_GAMES, QUICK_SECONDS / len(checks))
    # A game that only sometimes fails to end is a finding, which the report will make.
    if all(check.first_games.keys() == {UNFINISHED} for check in checks) and may_end(
        at_random, plan
    ):
        with at_random.replayable(seed):
            raise checks[-1].endless() or AssertionError
    for cell, check in zip(tried, checks, strict=True):
        with cell.replayable(seed):
            check.compare(QUICK_STEPS // len(checks), QUICK_SECONDS / len(checks))
    native.cache.write(key, b"", PASSED)
