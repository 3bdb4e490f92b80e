"""How long `worth` takes from an empty cache."""

import tempfile
from pathlib import Path

from measuring import FAIRFANG, machine, seconds

GAME = Path(__file__).with_name("deckbuilders") / "deckbuilder.py"

if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as cache:
        page = Path(tempfile.gettempdir()) / "worth.md"
        command = [*FAIRFANG, "worth", GAME, "--players", "2", "--threads", "2", "--out", page]
        print(f"The deck-builder's 17 cards: {seconds(command, FAIRFANG_CACHE_DIR=cache):.0f} s")
        print(f"Its report is in {page}")
