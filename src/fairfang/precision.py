"""Playing until the win rates are known well enough.

The counts at which it looks follow from the games alone, so threads and timing change nothing.
"""

import math

from .intervals import Wins, critical, margin
from .runner import Keep, Runner, Track
from .scenario import Scenario

FIRST_LOOK = 1000  # games
GROWTH = 8  # the most from one look to the next, since early guesses at the need are rough
SPARE = 1.01


def play_enough(runner: Runner, tracks: list[Track], scenario: Scenario, keep: Keep | None) -> None:
    precision, cap = scenario.file.precision, scenario.most_games
    runner.compile(tracks[0].group)
    needs = [usual_games(scenario)] * len(tracks)
    while left := sum((n - t.games) * len(t.group) for t, n in zip(tracks, needs, strict=True)):
        for track, need in zip(tracks, needs, strict=True):
            track.target = min(need, track.games * GROWTH or FIRST_LOOK) if precision else need
        runner.expect(left)
        runner.play(tracks, scenario.file.seed, keep)
        if precision:
            needs = [min(_need(track, precision), cap) for track in tracks]


def usual_games(scenario: Scenario) -> int:
    """For a precision, as many as an even game of two needs; no game needs many more."""
    if precision := scenario.file.precision:
        return min(math.ceil((critical() / 2 / precision) ** 2), scenario.most_games)
    return scenario.file.games


def _need(track: Track, precision: float) -> int:
    players = track.group[0].players
    widest = max(margin(Wins(tally.winners(), players).rates()) for tally in track.tallies)
    if widest <= precision:
        return track.games
    return math.ceil(track.games * SPARE * (widest / precision) ** 2)
