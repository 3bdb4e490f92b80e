"""How long an author waits for a report, against `import numba`. Run it on an idle machine."""

import shutil
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

from measuring import FAIRFANG, GAME, PIG, compare, machine, seconds

CARD_GAME = Path(__file__).with_name("deckbuilders") / "deckbuilder_phases.py"
IMPORTING = partial(seconds, [sys.executable, "-c", "import numba"])
SHORT = "--players", "4", "--games", "1000"
SEARCH = "--players", "2", "--games", "2", "--set", "strategies=search(iterations=10)"


def run(cache, *words):
    return seconds([*FAIRFANG, "run", *map(str, words)], FAIRFANG_CACHE_DIR=str(cache))


def against_importing(title, waiting, rounds=3):
    compare(title, waiting, IMPORTING, "{:.2f} s", rounds)


def edits(folder, title, game, edit, *words):
    """Each edit puts a new number in one place of the rules, as the pair `edit` says."""
    own, numbers, (old, new) = folder / game.name, count(7), edit
    for beside in game.parent.glob(f"{game.stem}.*"):
        shutil.copy(beside, folder)
    assert old in game.read_text()

    def edit_and_run():
        own.write_text(game.read_text().replace(old, new.format(next(numbers))))
        return run(cache, *words)

    cache = tempfile.mkdtemp(dir=folder)
    edit_and_run()
    against_importing(title, edit_and_run)


def first_runs(folder):
    def first(*words):
        return run(tempfile.mkdtemp(dir=folder), *words)

    against_importing("A first run of The Vampire Game", partial(first, GAME, *SHORT))
    against_importing("A first run of the deck-builder", partial(first, CARD_GAME, *SHORT))
    against_importing("The same with search", partial(first, CARD_GAME, *SEARCH))
    against_importing("A first run of Vamp Order", partial(first, "vamp-order", *SHORT))


def warm_runs(folder):
    for game in GAME, "vamp-order":
        run(folder / "warm", game, *SHORT)
        against_importing(f"A warm run of {game}", partial(run, folder / "warm", game, *SHORT), 7)


if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as scratch:
        here = Path(scratch)
        sides, own = ("dice.roll(6)", "dice.roll({})"), here / CARD_GAME.name
        piles = "empty >= 3", "empty >= 3 or state.turns == {}00"  # in what `apply` calls
        edits(here, "An edit to Pig, and pig.toml", PIG, sides, here / "pig.toml")
        edits(here, "An edit to the deck-builder", CARD_GAME, piles, own, *SHORT)
        edits(here, "The same, with 300,000 games", CARD_GAME, piles, own)
        first_runs(here)
        warm_runs(here)
