"""Usage for one seat of each strategy, in cells whose seats play different ones."""

from dataclasses import replace

from ..execution.jobs import GroupProgress
from ..execution.runner import Runner
from ..execution.tasks import Tallying
from ..planning.cells import PlannedCell
from ..planning.plan import Plan
from ..results.base import Z
from ..results.run import SeatUsage
from ..stats.usage import uses_in

MOST_CELLS = 8
ONE_IN, FEWEST_GAMES, MOST_GAMES = 10, 100, 20_000  # how many of a cell's games are sampled


def usage_by_seat(plan: Plan, runner: Runner) -> list[SeatUsage]:
    """Count usage again for the first seat of each strategy, in the first cells that mix them.

    These games add nothing to the run's count of games or of time.
    """
    mixed = [cell for cell in plan.cells if len(_first_seats(cell)) > 1][:MOST_CELLS]
    sample_size = plan.sample_size(ONE_IN, FEWEST_GAMES, MOST_GAMES)
    cells = [
        replace(cell, match=replace(cell.match, usage_seat=seat))
        for cell in mixed
        for seat in _first_seats(cell)
    ]
    groups = [GroupProgress((cell,), Tallying.of((cell,)), sample_size, weight=0) for cell in cells]
    if groups:
        runner.play_aside(groups, plan.scenario.file.seed)
    return [
        SeatUsage(
            cell=cell.number,
            seat=cell.match.usage_seat,
            games=sample_size,
            usage=uses_in(cell.match, group.tallies[0], Z),
        )
        for cell, group in zip(cells, groups, strict=True)
    ]


def _first_seats(cell: PlannedCell) -> list[int]:
    """The first seat, from 1, of each strategy; none if strategies go by role, or with no usage."""
    match = cell.match
    if match.by_role or not match.game.usage_tables():
        return []
    labels = [choice.label for choice in match.strategies]
    return [labels.index(label) + 1 for label in dict.fromkeys(labels)]
