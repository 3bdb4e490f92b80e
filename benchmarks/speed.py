"""The speeds in docs/performance.md. Run it on an idle machine."""

import shutil
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path

import fairfang
from measuring import FAIRFANG, GAME, PIG, compare, machine, product, seconds
from yardstick import openspiel_pig, yardstick

IMPORT_NUMBA = [sys.executable, "-c", "import numba"]
RATE = "{:,.0f} games/s"


def plain_c(players, strategy, games):
    return yardstick.simulate(players, strategy, games)["games_per_second"]


def against_c():
    for strategy, games in ("runner", 400_000), ("random", 300_000):
        for players in 4, 3, 2:
            both = [partial(side, players, strategy, games) for side in (product, plain_c)]
            compare(f"One thread against C: {players} x {strategy}", *both, RATE)


def threads():
    two, one = (partial(product, 4, "runner", 1_000_000, threads) for threads in (2, 1))
    compare("Two threads against one: 4 x runner", two, one, RATE)


def whole_run(**scenario):
    """Games a second on two threads, with the planning before and the statistics after."""
    start = time.perf_counter()
    result = fairfang.run({"game": GAME, "players": 4, **scenario}, threads=2)
    return sum(cell.games for cell in result.cells) / (time.perf_counter() - start)


def many_cells():
    """They differ in limits that games seldom reach, so their games are like the one cell's."""
    caps, one = list(range(10_000, 11_000)), partial(whole_run, games=10_000_000)
    swept = partial(whole_run, games=10_000, sweep={"max_turns": caps})
    compare("1,000 cells against one: a sweep", swept, one, RATE, rounds=3)
    variants = {f"streak-{n}": {"max_consecutive_turns": n} for n in range(4, 13)}
    paired = partial(whole_run, games=10_000, sweep={"max_turns": caps[:100]}, variants=variants)
    compare("1,000 cells against one: 900 are variants", paired, one, RATE, rounds=3)


def own_game(folder):
    ours = partial(product, 2, "random", 2_000_000, game=PIG)
    theirs = partial(openspiel_pig.games_per_second, 300_000)
    compare("One thread against OpenSpiel: random Pig", ours, theirs, RATE)
    in_python = partial(product, 2, "random", 300, game=PIG, interpreted=True)
    compare("Compiled against interpreted: random Pig", ours, in_python, RATE)
    scenario, sides = shutil.copy(PIG.with_suffix(".toml"), folder), count(7)

    def edit_and_run():
        edited = PIG.read_text().replace("dice.roll(6)", f"dice.roll({next(sides)})")
        (folder / PIG.name).write_text(edited)
        command = [*FAIRFANG, "run", scenario, "--threads", "1"]
        return seconds(command, FAIRFANG_CACHE_DIR=str(folder / "edits"))

    importing = partial(seconds, IMPORT_NUMBA)
    compare("An edit to Pig until its report, against numba", edit_and_run, importing, "{:.2f} s")


def start_up(folder):
    scenario = str(folder / "small.toml")
    Path(scenario).write_text(f'game = "{GAME}"\nplayers = 4\ngames = 1000\n')
    run, importing = [*FAIRFANG, "run", scenario], partial(seconds, IMPORT_NUMBA)
    compare(
        "Warm run of 1,000 games against import numba", lambda: seconds(run), importing, "{:.2f} s"
    )

    def cold():
        return seconds(run, FAIRFANG_CACHE_DIR=tempfile.mkdtemp(dir=folder))

    compare("First run against import numba", cold, importing, "{:.2f} s", rounds=3)


if __name__ == "__main__":
    print(machine())
    product(4, "runner", 1000)  # compiles, if need be
    against_c()
    threads()
    many_cells()
    with tempfile.TemporaryDirectory() as scratch:
        own_game(Path(scratch))
        start_up(Path(scratch))
