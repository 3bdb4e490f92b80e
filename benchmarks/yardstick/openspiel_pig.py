"""Random Pig in OpenSpiel's C++. It needs the `bench` extra."""

import time

import pyspiel


def games_per_second(games):
    """A search of one simulation runs all its rollouts inside C++, which is the fastest route."""
    game = pyspiel.load_game("pig")
    rollouts = pyspiel.RandomRolloutEvaluator(games, 1)
    bot = pyspiel.MCTSBot(game, rollouts, 2.0, 1, 100, False, 1, False)
    start = time.perf_counter()
    bot.mcts_search(game.new_initial_state())
    return games / (time.perf_counter() - start)
