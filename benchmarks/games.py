"""The bundled games against themselves in plain Python, and the time that they take to start."""

import shutil
import tempfile
from functools import partial
from pathlib import Path

import fairfang
import fairfang_kernels
from measuring import FAIRFANG, GAME, compare, machine, seconds

# The players, and the games to play compiled and interpreted
TABLES = {
    "nosferatu": ([5, 8], 300_000, 40),
    "jagd-der-vampire": ([2, 6], 200_000, 20),
    "vamp-order": ([2, 6], 8000, 2),
}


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


if __name__ == "__main__":
    print(machine())
    against_python()
    with tempfile.TemporaryDirectory() as scratch:
        start_up(Path(scratch))
