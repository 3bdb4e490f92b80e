"""A co-operative game with exact answers: one d100 decides it, and each seat scores one die.

The table wins on a roll over `difficulty` times the players. Of the losses, rolls to 10 are floods.
"""

from fairfang import Game, PerSeat, Settings, Table, rule, stand_in


class Rules(Settings):
    difficulty: int = stand_in(20, "For each player.", [10, 15])
    sides: int = rule(10)
    debt: int = rule(0)


class State(Table):
    loot: PerSeat[int]


def apply(rules, state, move, dice):
    roll = dice.roll(100)
    for seat in range(state.players):
        state.loot[seat] = dice.roll(rules.sides) - rules.debt
    if roll > rules.difficulty * state.players:
        state.win(0, "held")
    else:
        state.lose("flood" if roll <= 10 else "fire")


GAME = Game(
    title="Siege",
    players=[1, 2, 3],
    cooperative=True,
    settings=Rules,
    state=State,
    apply=apply,
    endings={"held": "games won", "flood": "floods", "fire": "fires"},
    score="loot",
)
