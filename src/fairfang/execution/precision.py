"""Playing until the win rates are known well enough.

The counts at which it looks follow from the games alone, so threads and timing change nothing.
"""

import math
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
SPARE = 1.01


def play_enough(
    runner: Runner, tracks: list[GroupProgress[Tally]], plan: Plan, keep: Keep | None
) -> None:
    scenario = plan.scenario
    precision, cap = scenario.file.precision, scenario.most_games
    runner.ready(plan)
    needs = [scenario.usual_games] * len(tracks)
    while left := sum((n - t.games) * len(t.group) for t, n in zip(tracks, needs, strict=True)):
        for track, need in zip(tracks, needs, strict=True):
            track.target = min(need, track.games * GROWTH or FIRST_LOOK) if precision else need
        runner.expect(left)
        runner.play(tracks, scenario.file.seed, keep)
        if precision:
            figures = figures_of(plan.game)
            needs = [min(_need(track, precision, figures), cap) for track in tracks]


def _need(track: GroupProgress[Tally], precision: float, figures: dict[str, Figure]) -> int:
    samples = map(CellStats, track.group, track.tallies, repeat(figures))
    widest = max(sample.widest_win_rate() for sample in samples)
    if widest <= precision:
        return track.games
    return math.ceil(track.games * SPARE * (widest / precision) ** 2)
