"""How long `worth` takes from an empty cache, and how that grows with the number of cards."""

import csv
import shutil
import tempfile
from pathlib import Path

from measuring import FAIRFANG, machine, seconds

GAME = Path(__file__).with_name("deckbuilders") / "deckbuilder.py"
WORTH = [*FAIRFANG, "worth", GAME, "--players", "2", "--threads", "2"]


def whole(folder):
    page = Path(tempfile.gettempdir()) / "worth.md"
    took = seconds([*WORTH, "--out", page], FAIRFANG_CACHE_DIR=str(folder))
    print(f"The deck-builder's 17 cards: {took:.0f} s. Its report is in {page}")


def growth(folder):
    """At a low effort, with the code compiled and no learner trained."""
    with GAME.with_suffix(".csv").open(encoding="utf-8") as file:
        names = [row[0] for row in csv.reader(file)][1:]
    for step in 4, 2, 1:
        cache = tempfile.mkdtemp(dir=folder)
        for file in (*folder.glob("*.kernel"), *folder.glob("*.portable")):
            shutil.copy(file, cache)
        cards = [word for name in names[::step] for word in ("--card", name)]
        low = "--effort", "0.03", "--games", "1000"
        took = seconds([*WORTH, *cards, *low], FAIRFANG_CACHE_DIR=cache)
        print(f"{len(cards) // 2} cards, at a low effort: {took:.0f} s")


if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as scratch:
        whole(Path(scratch))
        growth(Path(scratch))
