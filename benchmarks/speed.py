"""The speeds in docs/performance.md. Run it on an idle machine."""

import runpy
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import fairfang
from fairfang_kernels.model.table import blank
from measuring import GAME, PIG, compare, machine, product
from yardstick import yardstick

RATE = "{:,.0f} games/s"
PIG_IN_MOVES = Path(__file__).with_name("in_moves") / "pig.py"


def plain_c(players, strategy, games):
    return yardstick.simulate(players, strategy, games)["games_per_second"]


def pig_in_c(games):
    play, start = yardstick.library("pig").play, time.perf_counter()
    assert 0.48 < play(games) / games < 0.5
    return games / (time.perf_counter() - start)


def turn_costs():
    """What a strategy adds to a turn, over choosing at random."""
    for strategy in "random", "runner", "cautious":
        scenario = {"game": GAME, "players": 4, "strategies": strategy, "games": 400_000}
        result = fairfang.run(scenario, threads=1, maps=False)
        turns = result.cells[0].turns.mean * scenario["games"]
        print(f"A turn under {strategy}: {result.timing.play_seconds / turns * 1e9:.0f} ns")


def against_c():
    for strategy, games in ("runner", 400_000), ("random", 300_000):
        for players in 4, 3, 2:
            both = [partial(side, players, strategy, games) for side in (product, plain_c)]
            compare(f"One thread against C: {players} x {strategy}", *both, RATE)
    both = partial(product, 4, "cautious", 300_000), partial(plain_c, 4, "runner", 300_000)
    compare("4 x cautious, against C's 4 x runner", *both, RATE)
    both = partial(product, 2, "random", 1_000_000, game=PIG), partial(pig_in_c, 1_000_000)
    compare("Random Pig, against bare C", *both, RATE)


def threads():
    two, one = (partial(product, 4, "runner", 1_000_000, threads) for threads in (2, 1))
    compare("Two threads against one: 4 x runner", two, one, RATE)


def whole_run(**scenario):
    """Games a second on two threads, with the planning before and the statistics after."""
    start = time.perf_counter()
    result = fairfang.run({"game": GAME, "players": 4, **scenario}, threads=2)
    return sum(cell.games for cell in result.cells) / (time.perf_counter() - start)


def many_cells():
    """They differ in limits that games seldom reach, so their games are like the one cell's."""
    caps, one = list(range(10_000, 11_000)), partial(whole_run, games=10_000_000)
    swept = partial(whole_run, games=10_000, sweep={"max_turns": caps})
    compare("1,000 cells against one: a sweep", swept, one, RATE, rounds=3)
    variants = {f"streak-{n}": {"max_consecutive_turns": n} for n in range(4, 13)}
    paired = partial(whole_run, games=10_000, sweep={"max_turns": caps[:100]}, variants=variants)
    compare("1,000 cells against one: 900 are variants", paired, one, RATE, rounds=3)


def rules_alone(games=1000):
    """Games a second of Pig's own `turn` on its state and dice, with no loop, strategy or check."""
    pig, dice = SimpleNamespace(**runpy.run_path(str(PIG))), fairfang.Dice()

    class State(pig.State):
        def confirm(self, seat, question):
            return dice.below(2)

    rules, start = pig.Rules(), time.perf_counter()
    for _ in range(games):
        state = blank(State, 2)
        while not state.over:
            pig.turn(rules, state, dice)
            state.end_turn()
    return games / (time.perf_counter() - start)


def interpreted():
    compiled = partial(product, 2, "random", 1_000_000, game=PIG)
    in_python = partial(product, 2, "random", 300, game=PIG, interpreted=True)
    compare("Compiled against interpreted: random Pig", compiled, in_python, RATE)
    in_moves = partial(product, 2, "random", 300, game=PIG_IN_MOVES, interpreted=True)
    compare("Interpreted, with `legal` against `turn`", in_moves, in_python, RATE)
    compare("Pig's rules alone against interpreted", rules_alone, in_python, RATE)


if __name__ == "__main__":
    print(machine())
    product(4, "runner", 1000)  # compiles, if need be
    against_c()
    turn_costs()
    threads()
    many_cells()
    interpreted()
