"""What it costs to write rules with `turn`, beside the same game with `legal` and `apply`."""

from functools import partial
from pathlib import Path

from measuring import PIG, compare, machine, product

HERE = Path(__file__).parent
PIGS = PIG, HERE / "in_moves" / "pig.py"
DECKBUILDERS = [HERE / "deckbuilders" / f"deckbuilder{end}.py" for end in ("", "_phases")]
SEARCH = "search(iterations=200, rollout=big_money)"

if __name__ == "__main__":
    print(machine())
    for title, games, strategy, count in (
        ("Pig", PIGS, "hold", 1_000_000),
        ("Pig", PIGS, "random", 400_000),
        ("The deck-builder", DECKBUILDERS, "big_money", 30_000),
        ("The deck-builder", DECKBUILDERS, SEARCH, 12),
    ):
        speeds = (partial(product, 2, strategy, count, game=str(each)) for each in games)
        name = strategy.partition("(")[0]
        compare(f"{title}, against its twin: {name}", *speeds, "{:,.1f} a second")
