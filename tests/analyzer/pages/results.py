"""One small result of each kind, played once in each process."""

from functools import cache

import fairfang
from helpers import EXAMPLES, TOY_GAMES, tilt, vampire

HOSTILE = [
    "</script>",
    "<img src=x onerror=alert(1)>",
    '"><b>&amp;{{ 7 * 7 }}',
    "constructor",
    "a\x1b[31m\u202e\uffff",
]
PIG = {"game": str(EXAMPLES / "pig.py"), "players": 2, "games": 400}
GOALS = {"seat_gap": {"max": 0.05}}

MAKERS = {
    "run": lambda: fairfang.run(
        vampire(players=[2, 4], games=500, variants={"d4": {"vampire_die": "d4"}}, goals=GOALS)
    ),
    "sweep": lambda: fairfang.run(tilt(players=[2, 3], games=2000, sweep={"left": [1, 4, 7, 20]})),
    "factions": lambda: fairfang.run({"game": str(TOY_GAMES / "clash.py"), "games": 600}),
    "names": lambda: fairfang.run(
        tilt(
            games=300,
            question=HOSTILE[0],
            goals=GOALS,
            variants={name: {"left": place} for place, name in enumerate(HOSTILE)},
        )
    ),
    "tune": lambda: fairfang.tune(
        tilt(games=4000, rules={"left": 1}, goals=GOALS, tune={"left": [4, 7], "rounds": [1, 2]})
    ),
    "sensitivity": lambda: fairfang.sensitivity(tilt(games=2000), sets=6),
    "tournament": lambda: fairfang.tournament(PIG, ["hold", "hold(at=8)", "random"]),
    "ladder": lambda: fairfang.ladder(PIG | {"ladder": {"iterations": []}}),
    "learn": lambda: fairfang.learn(PIG, players=[2, 3], effort=0.002),
    "changes": lambda: fairfang.compare(
        *(fairfang.run(tilt(games=4000, rules={"left": left})) for left in (7, 20))
    ),
}


@cache
def result(kind):
    return MAKERS[kind]()
