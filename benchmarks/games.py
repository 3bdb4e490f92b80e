"""The bundled games against themselves in plain Python, and the time that they take to start."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import fairfang
import fairfang_kernels
from measuring import FAIRFANG, GAME, compare, machine, seconds, show

# The players, and the games to play compiled and interpreted
TABLES = {
    "nosferatu": ([5, 8], 300_000, 40),
    "jagd-der-vampire": ([2, 6], 200_000, 20),
    "vamp-order": ([2, 6], 8000, 2),
}
LARGE = "vamp-order"
BOT = """
from fairfang import cheapest
from fairfang_kernels.games.vamp_order import hunter

def distance(state, move):
    return abs(move // 3 - state.van_helsing)

def shadow(rules, state, moves, dice):
    if state.step == "go":
        return cheapest(moves, dice, distance, state)
    return hunter(rules, state, moves, dice)
"""
# A process of its own for each, since a first compile also wakes Numba.
COMPILE = """
import json, sys, time
from fairfang.planning.plan import make_plan
from fairfang.planning.scenario import load_scenario
from fairfang_kernels.engine.match import compiled
import numba
match = make_plan(load_scenario(json.loads(sys.argv[1]))).cells[0].match
start = time.perf_counter()
compiled(match)
print(time.perf_counter() - start)
"""


def speed(game, players, games, **how):
    """With its default strategies."""
    result = fairfang.run(game, players=players, games=games, threads=1, **how)
    return games / result.timing.play_seconds


def against_python():
    for game, (counts, many, few) in TABLES.items():
        for players in counts:
            compiled = partial(speed, game, players, many)
            plain = partial(speed, game, players, few, interpreted=True)
            compare(f"Against Python: {game}, {players}", compiled, plain, "{:,.0f} games/s")


def start_up(folder):
    """Both sides are copies, so that they differ in nothing but the other games."""
    for side, left_out in ("all", []), ("alone", [name.replace("-", "_") for name in TABLES]):
        source, ignored = Path(fairfang_kernels.__file__).parent, shutil.ignore_patterns(*left_out)
        shutil.copytree(source, folder / side / source.name, ignore=ignored)
    run = [*FAIRFANG, "run", GAME, "--players", "4", "--games", "1000"]
    sides = [partial(seconds, run, PYTHONPATH=str(folder / side)) for side in ("all", "alone")]
    for side in sides:
        side()  # compiles, if need be
    compare("A warm Vampire Game run, against no other games", *sides, "{:.3f} s", rounds=15)


def compiling(folder):
    def compile_in(cache, **more):
        command = [sys.executable, "-c", COMPILE, json.dumps({"game": LARGE, **more})]
        environment = os.environ | {"FAIRFANG_CACHE_DIR": str(cache)}
        return float(subprocess.check_output(command, env=environment))

    (folder / "bots.py").write_text(BOT)
    additions = {
        "a strategy": {"strategy_files": [str(folder / "bots.py")], "strategies": "shadow"},
        "search": {"strategies": "search(rollout=hunter)"},
    }
    for name, more in additions.items():
        pairs = []
        for _ in range(3):
            cache = tempfile.mkdtemp(dir=folder)
            first, warm = compile_in(cache), compile_in(cache)  # which only loads
            pairs.append((compile_in(cache, **more) - warm, first - warm))
        show(f"Adding {name}, against the first compile", pairs, "{:.1f} s")


if __name__ == "__main__":
    print(machine())
    against_python()
    with tempfile.TemporaryDirectory() as scratch:
        start_up(Path(scratch))
        compiling(Path(scratch))
