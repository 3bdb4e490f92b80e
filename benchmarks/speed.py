"""Every speed and memory figure in docs/performance.md. Run it on an idle machine.

Each ratio is the median over rounds in which both sides run, one after the other.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

import fairfang
from boards import grid_board
from yardstick import openspiel_pig, yardstick

ROUNDS = 7
GAME = "vampire-game"
PIG = Path(__file__).parents[1] / "examples" / "pig.py"
IMPORT_NUMBA = [sys.executable, "-c", "import numba"]
FAIRFANG = [sys.executable, "-m", "fairfang"]


def product(players, strategy, games, threads=1, game=GAME, **how):
    """Games a second, tallying included."""
    scenario = {"game": game, "players": players, "strategies": strategy, "games": games}
    return games / fairfang.run(scenario, threads=threads, **how).timing.play_seconds


def plain_c(players, strategy, games):
    return yardstick.simulate(players, strategy, games)["games_per_second"]


def seconds(command, **environment):
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - start


def compare(title, ours, theirs, unit, rounds=ROUNDS):
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    ratios = [a / b for a, b in pairs]
    a, b = map(median, zip(*pairs, strict=True))
    spread = f"({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"{title:48}{median(ratios):6.2f} {spread}  {unit.format(a)} against {unit.format(b)}")


def peak_megabytes(scenario, games):
    """Asked of a small parent: a child's peak starts from the size of the process that made it."""
    command = [*FAIRFANG, "run", scenario, "--games", str(games), "--json"]
    probe = (
        f"import resource, subprocess; subprocess.run({command}, check=True, capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = json.loads(subprocess.check_output([sys.executable, "-c", probe]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def forks(folder, side):
    board = folder / f"grid-{side}.toml"
    board.write_text(grid_board(side))
    rules = {"board": str(board), "player_die": "d20"}
    start = time.perf_counter()
    play = fairfang.run(
        {"game": GAME, "players": 4, "games": 500, "rules": rules}, threads=1
    ).timing
    prepare = time.perf_counter() - start - play.play_seconds
    print(
        f"A d20 on a {side} by {side} grid: ready in {prepare:.1f} s, "
        f"plays {500 / play.play_seconds:,.0f} games/s on one thread"
    )


def own_game(folder):
    ours = partial(product, 2, "random", 2_000_000, game=PIG)
    theirs = partial(openspiel_pig.games_per_second, 300_000)
    compare("One thread against OpenSpiel: random Pig", ours, theirs, "{:,.0f} games/s")
    in_python = partial(product, 2, "random", 300, game=PIG, interpreted=True)
    compare("Compiled against interpreted: random Pig", ours, in_python, "{:,.0f} games/s")
    scenario, sides = shutil.copy(PIG.with_suffix(".toml"), folder), count(7)

    def edit_and_run():
        edited = PIG.read_text().replace("dice.roll(6)", f"dice.roll({next(sides)})")
        (folder / PIG.name).write_text(edited)
        command = [*FAIRFANG, "run", scenario, "--threads", "1"]
        return seconds(command, FAIRFANG_CACHE_DIR=str(folder / "edits"))

    importing = partial(seconds, IMPORT_NUMBA)
    compare("An edit to Pig until its report, against numba", edit_and_run, importing, "{:.2f} s")


def main(folder):
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    product(4, "runner", 1000)  # compiles, if need be
    for strategy, games in ("runner", 300_000), ("random", 150_000):
        for players in 4, 3, 2:
            both = [partial(side, players, strategy, games) for side in (product, plain_c)]
            compare(f"One thread against C: {players} x {strategy}", *both, "{:,.0f} games/s")
    two, one = (partial(product, 4, "runner", 600_000, threads) for threads in (2, 1))
    compare("Two threads against one: 4 x runner", two, one, "{:,.0f} games/s")

    scenario = str(folder / "small.toml")
    Path(scenario).write_text(f'game = "{GAME}"\nplayers = 4\ngames = 1000\n')
    run, importing = [*FAIRFANG, "run", scenario], partial(seconds, IMPORT_NUMBA)
    compare(
        "Warm run of 1,000 games against import numba", lambda: seconds(run), importing, "{:.2f} s"
    )

    def cold():
        return seconds(run, FAIRFANG_CACHE_DIR=tempfile.mkdtemp(dir=folder))

    compare("First run against import numba", cold, importing, "{:.2f} s", rounds=3)
    many, few = (partial(peak_megabytes, scenario, games) for games in (10_000_000, 100_000))
    compare("Peak memory: 10,000,000 games against 100,000", many, few, "{:.0f} MB", rounds=1)
    own_game(folder)
    for side in 8, 15, 31:
        forks(folder, side)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
