"""`search` against OpenSpiel's C++ MCTS, on tic-tac-toe. It needs the `bench` extra."""

import math
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pyspiel

from fairfang.planning.plan import make_plan
from fairfang.planning.scenario import load_scenario
from fairfang_kernels import Dice, Moves
from fairfang_kernels.engine.match import compiled_thinker
from fairfang_kernels.play.seats import Seat
from fairfang_kernels.primitives.in_numpy import column
from fairfang_kernels.primitives.records import Int32
from measuring import PIG, compare, cost, machine

ITERATIONS, DECISIONS, GAMES = 1000, 500, 4000
TIC_TAC_TOE = PIG.with_name("tic_tac_toe.py")
THEIR_GAME = pyspiel.load_game("tic_tac_toe")


def their_bot(exploration):
    rollouts = pyspiel.RandomRolloutEvaluator(1, 1)
    return pyspiel.MCTSBot(THEIR_GAME, rollouts, exploration, ITERATIONS, 1000, False, 1, False)


class OurBot:
    """The example game as it stands, asked for one move at a time, as theirs is."""

    def __init__(self, agent="search"):
        scenario = {"game": str(TIC_TAC_TOE), "strategies": f"{agent}(iterations={ITERATIONS})"}
        self.match = make_plan(load_scenario(scenario)).cells[0].match
        self.batch = self.match.batch(0, 1, range(0), column(Int32, []))
        self.think, self.seat = compiled_thinker(self.match), Seat(player=self.batch.strategies[0])
        self.seat.dice.start(1, 1, 1)

    def position(self, history):
        game, state, moves = self.match.game, self.match.blank()[0], Moves()
        for move in history:
            game.apply(self.match.rules, state, move, Dice())
        state.turns, state._mid_turn = len(history) + 1, True
        game.legal(self.match.rules, state, moves)
        return self.match.rules, state, moves, self.seat, self.batch.memory

    def step(self, theirs):
        return self.think(*self.position(theirs.history()))


def per_second(decide):
    start = time.perf_counter()
    for _ in range(DECISIONS):
        decide()
    return DECISIONS * ITERATIONS / (time.perf_counter() - start)


def speed(ours, theirs, title, history):
    state = THEIR_GAME.new_initial_state()
    for move in history:
        state.apply_action(move)
    both = partial(ours.think, *ours.position(history)), partial(theirs.step, state)
    compare(title, *(partial(per_second, each) for each in both), "{:,.0f} iterations/s")


def strength(ours, theirs, title):
    results = Counter()
    for number in range(GAMES):
        state, seat = THEIR_GAME.new_initial_state(), number % 2
        while not state.is_terminal():
            state.apply_action((ours if state.current_player() == seat else theirs).step(state))
        results[state.returns()[seat]] += 1
    won, lost = results[1], results[-1]
    lead = f"{won - lost:+} ±{1.96 * math.sqrt(won + lost):.0f}"
    print(f"{title:48}won {won}, drew {results[0]:,}, lost {lost}: a lead of {lead}")


def memory():
    for iterations in 1000, 100_000, 1_000_000:
        options = "--games", 1, "--players", 2, "--threads", 1, "--set", "max_turns=30"
        options += "--set", "goal=20", "--set", f"strategies=search(iterations={iterations})"
        cost("run", PIG, *options[:-2], "--set", "strategies=search")  # compiles, if need be
        peak = cost("run", PIG, *options)[1]
        print(f"Peak memory, Pig at {iterations:>9,} iterations: {peak:.0f} MB")


def against_openspiel():
    bot = OurBot()
    speed(bot, their_bot(2.0), "One thread against OpenSpiel: the empty board", [])
    speed(bot, their_bot(2.0), "One thread against OpenSpiel: after two moves", [4, 0])
    speed(OurBot("flat"), their_bot(2.0), "The empty board, with rollouts and no tree", [])
    for exploration in 2.0, math.sqrt(2), 1.0:
        strength(bot, their_bot(exploration), f"Against OpenSpiel with uct_c = {exploration:.2f}")


if __name__ == "__main__":
    print(machine())
    with ThreadPoolExecutor(1) as worker:  # as in a run: the main thread would hand each call on
        worker.submit(against_openspiel).result()
    memory()
