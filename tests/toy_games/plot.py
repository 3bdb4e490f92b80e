"""A toy with sides, whose odds are exact: the guard points at one other seat, spy or not."""

from fairfang import Game, Metric, Settings, Table, limit, preset, rule

WAIT = 0


class Rules(Settings):
    leak: float = rule(0.0, "The chance that the guard is told who the spy is.")
    max_rounds: int = limit(3, "Waits before the game is called off.")


class State(Table):
    spy: int
    told: int
    waits: int


def setup(rules, state, dice):
    cast(state, 1 + dice.below(state.players - 1))
    state.told = state.spy if dice.chance(rules.leak) else 0


def cast(state, spy):
    for seat in range(state.players):
        state.role[seat] = "clerk"
    state.role[0], state.role[spy], state.spy = "guard", "spy", spy


def legal(rules, state, moves):
    for move in range(state.players):
        moves.add(move)


def apply(rules, state, move, dice):
    if move == WAIT:
        state.waits += 1
        state.end_turn(0)
        if state.waits == rules.max_rounds:
            state.call_off()
    elif move == state.spy:
        state.win_role("guard", "caught")
        state.win_role("clerk", "caught")
    else:
        state.win_role("spy", "escaped")


def redeal(rules, state, seat, dice):
    if not state.told and seat != state.spy:
        spy = 1 + dice.below(state.players - 1 - (seat > 0))
        cast(state, spy + (0 < seat <= spy))


def keen(rules, state, moves, dice, heed=1.0, patience=0.0):
    if dice.chance(patience):
        return WAIT
    return state.told if state.told and dice.chance(heed) else 1


deaf = preset(keen, "deaf", heed=0.0)

GAME = Game(
    title="Plot",
    players=[4, 5],
    sides={"palace": ["guard", "clerk"], "plotters": ["spy"]},
    settings=Rules,
    state=State,
    setup=setup,
    legal=legal,
    apply=apply,
    redeal=redeal,
    role_strategies={"guard": [keen, deaf]},
    endings={"caught": "spies caught", "escaped": "spies who escaped"},
    metrics=[Metric("waits")],
    caveats=["Bribes are not modelled."],
)
