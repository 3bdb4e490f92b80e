"""What pages, maps and the shape cost, for docs/performance.md. Run it on an idle machine."""

import tempfile
from functools import partial
from pathlib import Path

import fairfang
from measuring import FAIRFANG, GAME, PIG, compare, machine, seconds

TIME = "{:.2f} s"


def shape():
    def playing(game, players, shape):
        return fairfang.run(game, players=players, shape=shape, maps=False).timing.play_seconds

    for game, players in (PIG, 2), (GAME, 2):
        both = (partial(playing, game, players, asked) for asked in (True, False))
        compare(f"With the shape against without: {Path(game).stem}", *both, TIME, rounds=3)


def pages(folder):
    run = [*FAIRFANG, "run", "vampire-rulebook"]
    page = [*run, "--out", str(folder / "page.html")]
    seconds(page)
    compare(
        "A warm run with a page against none", *(partial(seconds, c) for c in (page, run)), TIME, 3
    )

    def cold(command):
        return seconds(command, FAIRFANG_CACHE_DIR=tempfile.mkdtemp(dir=folder))

    compare(
        "A first run with a page against none", *(partial(cold, c) for c in (page, run)), TIME, 3
    )

    def size(games):
        seconds([*page, "--games", str(games)])
        return (folder / "page.html").stat().st_size / 1000

    compare(
        "A page of 2,000,000 games a cell against 2,000",
        partial(size, 2_000_000),
        partial(size, 2000),
        "{:.0f} kB",
        1,
    )


if __name__ == "__main__":
    print(machine())
    shape()
    with tempfile.TemporaryDirectory() as scratch:
        pages(Path(scratch))
