"""Two sides, each with its own options. A ram breaks in 8 times in 10, unless the gate is barred.

The guard is awake to choose in one game in four.
"""

from fairfang import Game, Table


class State(Table):
    is_barred: bool


def setup(rules, state, dice):
    state.role[0], state.role[1] = "raider", "guard"


def turn(rules, state, dice):
    if dice.chance(0.25):
        state.is_barred = state.choose(1, "gate", [0, 1]) == 0
    rams = state.choose(0, "attack", [0, 1]) == 0
    state.win_role("raider" if dice.chance(0.8) and rams and not state.is_barred else "guard")


GAME = Game(
    title="Gate",
    players=[2],
    sides={"raiders": ["raider"], "town": ["guard"]},
    state=State,
    setup=setup,
    turn=turn,
    questions={"gate": ["bar", "nap"], "attack": ["ram", "wait"]},
)
