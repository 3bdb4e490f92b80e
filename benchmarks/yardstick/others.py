"""Random games in OpenSpiel's C++ and in Pgx's JAX. It needs the `bench` extra."""

import json
import os
import subprocess
import sys
import time


def openspiel(name, games):
    """Games a second. A search of one simulation runs all its rollouts inside C++."""
    import pyspiel

    game = pyspiel.load_game(name)
    rollouts = pyspiel.RandomRolloutEvaluator(games, 1)
    bot = pyspiel.MCTSBot(game, rollouts, 2.0, 1, 100, False, 1, False)
    start = time.perf_counter()
    bot.mcts_search(game.new_initial_state())
    return games / (time.perf_counter() - start)


def pgx(name):
    """Games a second on one core, in a process of its own, since JAX takes all that it is given."""
    return json.loads(subprocess.check_output([sys.executable, __file__, name]))


def _pgx_at_its_best(name, games=2**16):
    """Whole batches of games in one compiled loop, at the best of several batch sizes."""
    import jax
    import pgx

    game = pgx.make(name)

    def step(carried):
        key, state = carried
        key, own = jax.random.split(key)
        logits = jax.numpy.log(state.legal_action_mask)
        return key, jax.vmap(game.step)(state, jax.random.categorical(own, logits))

    @jax.jit
    def play(key, starts):
        first = key, jax.vmap(game.init)(starts)
        return jax.lax.while_loop(lambda own: ~own[1].terminated.all(), step, first)[1].rewards

    def speed(size):
        keys = list(jax.random.split(jax.random.key(0), games // size))
        starts = jax.random.split(keys[0], size)
        play(keys[0], starts).block_until_ready()  # compiles
        start = time.perf_counter()
        for key in keys:
            play(key, starts).block_until_ready()
        return games / (time.perf_counter() - start)

    return max(map(speed, (256, 4096)))


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    print(_pgx_at_its_best(sys.argv[1]))
