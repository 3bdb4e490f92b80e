"""A game with planted faction strengths: the winner is drawn in proportion to weights.

A seat's weight is its role's, times `edge` for the first seat. With `circle`, each role instead
always beats those under half the list after it, and the first seat wins otherwise.
"""

from fairfang import Game, PerSeat, Settings, Table, rule

ROLES = ["ant", "bee", "cat", "dog"]


class Rules(Settings):
    weight: dict[str, int] = rule(dict.fromkeys(ROLES, 10))
    edge: int = rule(1)
    circle: bool = rule(False)
    drawn_loses: bool = rule(False, "All but the seat that is drawn win.")
    stalls: str = rule("", "No game ends if this role is in the first seat.")


class State(Table):
    effort: PerSeat[int]


def legal(rules, state, moves):
    moves.add(1)
    moves.add(2)


def weight(rules, state, seat):
    return rules.weight[state.role[seat]] * state.effort[seat] * (1 if seat else rules.edge)


def place(role):
    for index, name in enumerate(ROLES):
        if name == role:
            return index
    return -1


def apply(rules, state, move, dice):
    state.effort[state.seat] = move
    state.end_turn()
    if state.seat or state.role[0] == rules.stalls:
        return
    if rules.circle:
        behind = (place(state.role[0]) - place(state.role[1])) % len(ROLES)
        state.win(int(0 < behind < len(ROLES) / 2))
        return
    total = 0
    for seat in range(state.players):
        total += weight(rules, state, seat)
    drawn = dice.below(total)
    for seat in range(state.players):
        drawn -= weight(rules, state, seat)
        if drawn < 0:
            for other in range(state.players):
                if (other == seat) != rules.drawn_loses:
                    state.win(other)
            return


def idle(rules, state, moves, dice):
    return 1


def keen(rules, state, moves, dice):
    return 2


GAME = Game(
    title="Clash",
    players=[2, 3],
    roles=ROLES,
    settings=Rules,
    state=State,
    legal=legal,
    apply=apply,
    strategies=[idle, keen],
)
