"""Playing until the win rates are known well enough.

The counts at which it looks follow from the games alone, so threads and timing change nothing.
"""

import math
from dataclasses import replace
from itertools import repeat

from ..planning.game_figures import figures_of
from ..planning.plan import Plan
from ..results.base import Figure
from ..stats.cell_stats import CellStats
from ..stats.tally import Tally
from .jobs import GroupProgress
from .runner import Keep, Runner

FIRST_LOOK = 1000  # games
GROWTH = 8  # the most from one look to the next, since early guesses at the need are rough
HEADROOM = 1.01  # a few more games than seem needed, or the next look would often just fall short


def play_enough(
    runner: Runner, groups: list[GroupProgress[Tally]], plan: Plan, keep: Keep | None
) -> None:
    """Play each group for the scenario's number of games, or until it reaches the precision."""
    scenario = plan.scenario
    precision, cap = scenario.file.precision, scenario.most_games
    runner.ready(plan)
    needs = [scenario.usual_games] * len(groups)
    while left := sum((n - g.games) * len(g.group) for g, n in zip(groups, needs, strict=True)):
        for progress, need in zip(groups, needs, strict=True):
            next_look = progress.games * GROWTH or FIRST_LOOK
            progress.target = min(need, next_look) if precision else need
        runner.expect(left)
        runner.play(groups, scenario.file.seed, keep)
        if precision:
            figures = figures_of(plan.game)
            needs = [min(_games_needed(progress, precision, figures), cap) for progress in groups]


def _games_needed(
    progress: GroupProgress[Tally], precision: float, figures: dict[str, Figure]
) -> int:
    """The games in all that a group seems to need, from its widest interval so far."""
    # No number of games narrows what an interval allows for how learners differ.
    by_dice = (replace(tally, by_learner={}) for tally in progress.tallies)
    cells = map(CellStats, progress.group, by_dice, repeat(figures))
    widest = max(cell.widest_win_rate() for cell in cells)
    if widest <= precision:
        return progress.games
    return math.ceil(progress.games * HEADROOM * (widest / precision) ** 2)
