"""How long each command and function takes on a small input and a large one.

Run it on an idle machine. Names on the command line keep it to those commands.
"""

import contextlib
import io
import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import fairfang
from boards import ladder_board
from measuring import FAIRFANG, PIG, machine, seconds

CLANS, WILDFIRE = (str(PIG.with_name(f"{name}.toml")) for name in ("clans", "wildfire"))
ORDER = {"scenario": "vamp-order", "players": 6}
DUEL = {"scenario": CLANS, "players": 2}
# The arguments of each command and its function: a small input, and then a large one
INPUTS = {
    "run": [{"scenario": CLANS}, {"scenario": "order-table", "games": 20_000}],
    "tune": [{"scenario": WILDFIRE}, {"scenario": "nosferatu-fix", "games": 20_000}],
    "sensitivity": [DUEL, {"scenario": "jagd-seats", "players": 2, "sets": 8}],
    "tournament": [DUEL, {"scenario": "order-styles"}],
    "ladder": [
        DUEL | {"iterations": 32},
        {"scenario": "nosferatu", "players": 5, "iterations": 32},
    ],
    "learn": [DUEL | {"effort": 0.1}, {"scenario": "nosferatu", "players": 8, "effort": 0.1}],
    "worth": [DUEL | {"effort": 0.05}, {"scenario": "jagd-worth", "effort": 0.05}],
    "check": [{"game": CLANS}, {"game": "vamp-order"}],
    "replay": [DUEL, ORDER],
}
# Commands that have no function of their name, or none that takes the same arguments
COMMANDS = {
    "games": ["games", "games vamp-order"],
    "new": ["new --game game_{n}", "new order_{n} --from vamp-order"],
    "board": ["board small.toml --out board.html", "board large.toml --out board.html"],
    "report": ["report small.json", "report large.json --full"],
    "page": ["report small.json --out page.html", "report large.json --out page.html"],
    "changes": ["report small.json small.json", "report large.json large.json"],
    "story": [f"replay {CLANS} --out story.html", "replay vamp-order --players 6 --out story.html"],
    "unfold": [f"run {CLANS} --unfold", "run vamp-order --players 4 --games 20000 --unfold"],
    "games-out": [f"run {CLANS} --games-out games.csv", "run jagd-seats --games-out games.csv"],
}
FUNCTIONS = {
    "show": lambda size: fairfang.show(fairfang.load(f"{size}.json"), full=True),
    "save": lambda size: fairfang.save(fairfang.load(f"{size}.json"), "saved.csv"),
    "compare": lambda size: fairfang.compare(f"{size}.json", f"{size}.json"),
    "story": lambda size: fairfang.story(game=1, **(DUEL if size == "small" else ORDER)),
    "raw_games": lambda size: fairfang.raw_games(CLANS if size == "small" else "jagd-seats"),
    "play": lambda size: play(DUEL if size == "small" else ORDER),
}
SIZES = "small", "large"


def play(given):
    """Look, ask for the chances, and stop."""
    replies = iter(["look", "chances", "quit"])
    fairfang.play(game=1, ask=lambda prompt: next(replies), **given)


def in_python(call):
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        call()
    return time.perf_counter() - start


def as_words(name, given):
    (_, first), *options = given.items()
    return [name, first, *(f"--{key}={value}" for key, value in options)]


def show(name, size, way, first, again):
    print(f"{name:12} {size:6} {way:8} {first:7.2f} s, and again {again:7.2f} s", flush=True)


def write_inputs():
    for size, squares, cells in ("small", 30, 3), ("large", 1000, 300):
        Path(f"{size}.toml").write_text(ladder_board(squares))
        sweep = {"max_turns": list(range(1000, 1000 + cells))}
        scenario = {"game": "jagd-der-vampire", "players": 4, "games": 200, "sweep": sweep}
        fairfang.save(fairfang.run(scenario), f"{size}.json")


def time_all(wanted):
    """Each is run twice, at first with only what the earlier ones have left in the cache.

    Of those that are timed "both" ways, the first is the command, and the second the function.
    """
    for name in filter(wanted, INPUTS):
        for size, given in zip(SIZES, INPUTS[name], strict=True):
            first = seconds([*FAIRFANG, *as_words(name, given)])
            again = in_python(partial(getattr(fairfang, name), **given))
            show(name, size, "both", first, again)
    for name in filter(wanted, COMMANDS):
        for size, line in zip(SIZES, COMMANDS[name], strict=True):
            took = [seconds([*FAIRFANG, *line.format(n=n).split()]) for n in range(2)]
            show(name, size, "command", *took)
    for name in filter(wanted, FUNCTIONS):
        for size in SIZES:
            show(
                name, size, "Python", *(in_python(partial(FUNCTIONS[name], size)) for _ in range(2))
            )


if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ.setdefault("FAIRFANG_CACHE_DIR", str(Path(scratch, "cache")))
        write_inputs()
        time_all(lambda name: name in sys.argv[1:] or not sys.argv[1:])
