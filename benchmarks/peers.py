"""Random play against OpenSpiel and Pgx, on one thread. It needs the `bench` extra."""

from functools import partial
from pathlib import Path

from measuring import PIG, compare, machine, product
from yardstick import others

RATE = "{:,.0f} games/s"
# Each game's file and how many to play, by the name that the others give it
GAMES = {
    "pig": (PIG, 1_000_000, 100_000),
    "tic_tac_toe": (PIG.with_name("tic_tac_toe.py"), 2_000_000, 700_000),
    "connect_four": (Path(__file__).with_name("in_moves") / "connect_four.py", 700_000, 100_000),
}

if __name__ == "__main__":
    print(machine())
    for name, (file, games, their_games) in GAMES.items():
        ours = partial(product, 2, "random", games, game=file)
        theirs = partial(others.openspiel, name, their_games)
        compare(f"Against OpenSpiel: {name}", ours, theirs, RATE)
        if name != "pig":  # which Pgx lacks
            compare(f"Against Pgx: {name}", ours, partial(others.pgx, name), RATE, rounds=3)
