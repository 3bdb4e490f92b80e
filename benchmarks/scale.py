"""Time and memory at ten times the usual size, for docs/performance.md."""

import tempfile
import time
from pathlib import Path

import fairfang
from boards import grid_board, ladder_board
from measuring import GAME, cost, machine

GAMES, CELLS, SQUARES = 1_000_000, 100, 66


def whole_command(folder, title, text):
    scenario = folder / "scenario.toml"
    scenario.write_text(f'game = "{GAME}"\nplayers = 4\n{text}')
    cost("run", scenario, "--games", 1, "--json")  # compiles and checks, if need be
    took, peak = cost("run", scenario, "--threads", 2, "--json")
    print(f"{title:48}{took:6.1f} s {peak:6.0f} MB")


def ten_times(folder):
    for games in GAMES, 10 * GAMES:
        whole_command(folder, f"{games:,} games", f"games = {games}")
    for cells in CELLS, 10 * CELLS:
        sweep = f"sweep.max_turns = {list(range(10_000, 10_000 + cells))}"
        whole_command(folder, f"{cells:,} cells of 10,000 games", f"games = 10_000\n{sweep}")
    for squares in SQUARES, 10 * SQUARES:
        (folder / "board.toml").write_text(ladder_board(squares))
        text = f'games = {GAMES}\nrules.board = "board.toml"'
        whole_command(folder, f"{squares} squares, {GAMES:,} games", text)
        turns = fairfang.run(folder / "scenario.toml", games=10_000).cells[0].turns.mean
        print(f"    of {turns:.0f} turns each")


def forks(folder, side):
    board = folder / f"grid-{side}.toml"
    board.write_text(grid_board(side))
    rules = {"board": str(board), "player_die": "d20"}
    start = time.perf_counter()
    play = fairfang.run(
        {"game": GAME, "players": 4, "games": 500, "rules": rules}, threads=1
    ).timing
    prepare = time.perf_counter() - start - play.play_seconds
    print(
        f"A d20 on a {side} by {side} grid: ready in {prepare:.1f} s, "
        f"plays {500 / play.play_seconds:,.0f} games/s on one thread"
    )


if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as scratch:
        ten_times(Path(scratch))
        for side in 8, 15, 31:
            forks(Path(scratch), side)
