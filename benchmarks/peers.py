"""Random play against OpenSpiel and Pgx, on one thread. It needs the `bench` extra."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from fairfang_kernels.model.catalog import load_game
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
    nameless = replace(load_game(str(GAMES["tic_tac_toe"][0])), move_names=())
    ours = partial(product, 2, "random", 2_000_000, game=nameless)
    theirs = partial(others.openspiel, "tic_tac_toe", 700_000)
    compare("Against OpenSpiel: tic_tac_toe, with no usage", ours, theirs, RATE)
