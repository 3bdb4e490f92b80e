"""`learned` at its default effort: how strong it is, how long it trains, and how fast it plays."""

import os
import tempfile
import time
from functools import partial
from unittest import mock

import fairfang
from measuring import GAME, PIG, compare, machine

CAREFUL = "cautious(caution=0.5)"
SEARCH = f"search(iterations=2048, rollout={CAREFUL})"


def vampire(board, players=2):
    return {"game": GAME, "players": players, "rules": {"board": board}}


GAUNTLET = vampire("gauntlet")
# Each scenario, with the strategy to beat and the games in each line-up
CONTESTS = {
    "gauntlet, 2 players": (GAUNTLET, CAREFUL, 200_000),
    "gauntlet, 4 players": (vampire("gauntlet", 4), CAREFUL, 50_000),
    "lanes, 2 players": (vampire("lanes"), CAREFUL, 200_000),
    "lanes, 4 players": (vampire("lanes", 4), CAREFUL, 50_000),
    "generated-22, 2 players": (vampire("generated-22"), CAREFUL, 200_000),
    "generated-23, 2 players": (vampire("generated-23"), CAREFUL, 200_000),
    "Pig, 2 players": ({"game": str(PIG), "players": 2}, "hold(at=25)", 200_000),
    "Jagd, 2 players": ({"game": "jagd-der-vampire", "players": 2}, "card_counter", 20_000),
    "Vamp Order, 2 players": ({"game": "vamp-order", "players": 2}, "hunter", 5_000),
}


def percent(rate):
    return f"{rate.mean:.1%} ({rate.low:.1%} to {rate.high:.1%})"


def strength(title, scenario, rival, games):
    (contest,) = fairfang.tournament(scenario, ["learned", rival], games=games).contests
    (wins,) = (duel.win_rate for duel in contest.duels if duel.strategy == "learned")
    print(f"{title:26}wins {percent(wins)} against {rival}", flush=True)


def by_role():
    for case in fairfang.learn("nosferatu", players=6).cases:
        own, rival = percent(case.strength.own), percent(case.strength.rival)
        print(f"Nosferatu, as {case.role:12}wins {own}; {case.strength.against} wins {rival}")


def wait():
    """Seconds until the first result, with nothing cached."""
    with (
        tempfile.TemporaryDirectory() as cache,
        mock.patch.dict(os.environ, FAIRFANG_CACHE_DIR=cache),
    ):
        start = time.perf_counter()
        fairfang.run(GAUNTLET | {"strategies": "learned", "games": 100}, threads=2, maps=False)
        return time.perf_counter() - start


def speed(strategy, games):
    scenario = GAUNTLET | {"strategies": strategy, "games": games}
    return games / fairfang.run(scenario, threads=1, maps=False).timing.play_seconds


if __name__ == "__main__":
    print(machine())
    print(f"Compiling, and training four learners on gauntlet: {wait():.0f} s", flush=True)
    for title, contest in CONTESTS.items():
        strength(title, *contest)
    by_role()
    ours, unit = partial(speed, "learned", 60_000), "{:,.1f} games/s"
    compare("Against search, on gauntlet", ours, partial(speed, SEARCH, 8), unit, rounds=3)
    compare("Against careful play", ours, partial(speed, CAREFUL, 200_000), unit, rounds=3)
