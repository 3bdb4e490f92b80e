"""One of each analysis, small, but of many jobs."""

from functools import partial

import fairfang
from fairfang.execution.jobs import GroupProgress
from helpers import EXAMPLES, TOY_GAMES, market, tilt, vampire

PIG = {"game": str(EXAMPLES / "pig.py"), "players": 2, "games": 3000}
TUG = {"game": str(TOY_GAMES / "tug.py"), "players": 3, "games": 500}
GOALS = {"seat_gap": {"max": 0.05}}

ANALYSES = {
    "run": partial(fairfang.run, vampire(games=3000, variants={"d4": {"vampire_die": "d4"}})),
    "precision": partial(fairfang.run, tilt(players=[2, 3], precision=0.005)),
    "shape": partial(fairfang.run, TUG | {"shape": {"games": 30, "playouts": 100}}),
    "factions": partial(fairfang.run, {"game": str(TOY_GAMES / "clash.py"), "games": 900}),
    "alike": partial(
        fairfang.run, market(games=9000, sweep={"winner": ["first", "nobody", "lot"]})
    ),
    "learned": partial(
        fairfang.run,
        {"game": str(TOY_GAMES / "clues.py"), "players": 2, "games": 60_000},
        rules={"clue": "none", "strategies": "learned(effort=0.002)"},
    ),
    "tune": partial(
        fairfang.tune, tilt(games=9000, rules={"left": 1}, goals=GOALS, tune={"left": [*range(20)]})
    ),
    "sensitivity": partial(fairfang.sensitivity, tilt(games=2000), sets=3),
    "tournament": partial(fairfang.tournament, PIG, ["hold", "hold(at=8)", "random"]),
    "ladder": partial(fairfang.ladder, PIG, iterations=[4], games=60),
}


def untimed(result):
    return result.model_dump(exclude={"timing": True, "result": {"timing"}})


def fix_pace(monkeypatch, pace):
    """Jobs are cut by the clock. With this, a test can count on how many there are."""
    monkeypatch.setattr(
        GroupProgress, "pace", property(lambda track: pace, lambda track, timed: None)
    )


def ctrl_c():
    raise KeyboardInterrupt


class Watcher(fairfang.Progress):
    """It does something once so many lots of games are played."""

    def __init__(self, lots=0, action=None):
        self.left, self.action, self.games, self.lots, self.notices = lots, action, 0, 0, []

    def played(self, games):
        self.games, self.lots = self.games + games, self.lots + 1
        if self.lots == self.left:
            self.action()

    def notice(self, text):
        self.notices.append(text)

    @property
    def has_resumed(self):
        return sum("Carrying on" in text for text in self.notices) == 1
