"""Check a GPU against the CPU, and then measure it. It needs the `cuda` extra.

gpu.py [SHARE [EXAMPLE...]]    plays that share of the games, of those examples or of all;
                               0.001 suits the CUDA simulator
"""

import sys
from functools import partial

import fairfang
from fairfang_kernels.engine.gpu import find_card
from measuring import GAME, PIG, compare, machine, product

NAMES = sys.argv[2:] or [path.stem for path in sorted(PIG.parent.glob("*.toml"))]
EXAMPLES = [str(PIG.with_name(f"{name}.toml")) for name in NAMES]
VAMPIRE = {
    "game": GAME,
    "variants": {"steered": {"steer_vampire": "two_dice", "may_turn_back": True}},
    "sweep": {"strategies": ["runner", "random", "garlic", "cautious"]},
}


def check(games):
    for scenario in VAMPIRE, *EXAMPLES:
        cpu, gpu = (
            fairfang.run(scenario, games=games, device=each, maps=False) for each in ("cpu", "cuda")
        )
        if cpu.cells != gpu.cells:
            sys.exit(f"The GPU's results are not the CPU's, for {scenario}")
    print(f"Every figure agrees, in {1 + len(EXAMPLES)} scenarios of {games:,} games a cell.")


def measure(games):
    for game, players, strategy in (GAME, 4, "runner"), (GAME, 4, "random"), (PIG, 2, "random"):
        play = partial(product, players, strategy, game=game)
        both = partial(play, 100 * games, device="cuda"), partial(play, games)
        title = f"GPU against one thread: {getattr(game, 'stem', game)}, {players} x {strategy}"
        compare(title, *both, "{:,.0f} games/s", rounds=3)


if __name__ == "__main__":
    (share,) = map(float, sys.argv[1:2] or [1])
    try:
        print(f"{find_card()}; {machine()}")
    except fairfang.InputError as error:
        sys.exit(str(error))
    check(round(500_000 * share))
    measure(round(1_000_000 * share))
