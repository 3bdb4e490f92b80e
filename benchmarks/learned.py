"""`learned` at its default effort: how strong it is, how long it trains, and how fast it plays."""

import os
import tempfile
import time
from functools import partial

import fairfang
from measuring import GAME, PIG, compare, machine

CAREFUL = "cautious(caution=0.5)"
SEARCH = f"search(iterations=2048, rollout={CAREFUL})"
GAUNTLET = {"game": GAME, "players": 2, "rules": {"board": "gauntlet"}}
# Each scenario, with the strategy to beat
CONTESTS = {
    "gauntlet, 2 players": (GAUNTLET, CAREFUL),
    "gauntlet, 4 players": (GAUNTLET | {"players": 4}, CAREFUL),
    "lanes, 2 players": (GAUNTLET | {"rules": {"board": "lanes"}}, CAREFUL),
    "Pig, 2 players": ({"game": str(PIG), "players": 2}, "hold(at=25)"),
}


def strength(title, scenario, rival):
    start = time.perf_counter()
    result = fairfang.tournament(scenario, ["learned", rival], games=40_000, threads=2)
    waited = time.perf_counter() - start - result.timing.play_seconds
    (wins,) = (duel.win_rate for duel in result.contests[0].duels if duel.strategy == "learned")
    print(
        f"{title:22}wins {wins.mean:.1%} ({wins.low:.1%} to {wins.high:.1%}) against {rival}, "
        f"after {waited:.0f} s of compiling and training",
        flush=True,
    )


def speed(strategy, games):
    scenario = GAUNTLET | {"strategies": strategy, "games": games}
    return games / fairfang.run(scenario, threads=1, maps=False).timing.play_seconds


if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as os.environ["FAIRFANG_CACHE_DIR"]:
        for title, contest in CONTESTS.items():
            strength(title, *contest)
        ours, unit = partial(speed, "learned", 60_000), "{:,.1f} games/s"
        compare("Against search, on gauntlet", ours, partial(speed, SEARCH, 8), unit, rounds=3)
        compare("Against careful play", ours, partial(speed, CAREFUL, 200_000), unit, rounds=3)
