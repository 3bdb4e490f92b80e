"""Pig with `legal` and `apply`: the twin of examples/pig.py, for benchmarks and tests."""

from fairfang import Game, Metric, PerSeat, Settings, Table, random, rule

ROLL, HOLD = 0, 1


class Rules(Settings):
    goal: int = rule(100, "Points that win.", ge=1)
    head_start: int = rule(0, "Points that every seat but the first starts with.", ge=0)


class State(Table):
    pot: int  # this turn's points
    points: PerSeat[int]
    busts: PerSeat[int]


def setup(rules, state, dice):
    for seat in range(1, state.players):
        state.points[seat] = rules.head_start


def legal(rules, state, moves):
    if state.points[state.seat] + state.pot < rules.goal:
        moves.add(ROLL)
    moves.add(HOLD)


def apply(rules, state, move, dice):
    if move == ROLL:
        roll = dice.roll(6)
        if roll > 1:
            state.pot += roll
            return  # the turn goes on
        state.busts[state.seat] += 1
    else:
        state.points[state.seat] += state.pot
        if state.points[state.seat] >= rules.goal:
            state.win(state.seat)
    state.pot = 0
    state.end_turn()


def hold(rules, state, moves, dice, at=20):
    """Rolls until the turn is worth `at` points."""
    return HOLD if state.pot >= at else ROLL


GAME = Game(
    title="Pig",
    players=[2, 3, 4],
    settings=Rules,
    state=State,
    setup=setup,
    legal=legal,
    apply=apply,
    strategies=[hold, random],
    move_names=["roll", "hold"],
    metrics=[Metric("busts")],
)
