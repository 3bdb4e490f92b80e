"""Pig: roll for as long as you dare. A 1 loses the turn's points, and holding banks them."""

from fairfang import Game, Metric, PerSeat, Settings, Table, random, rule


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


def turn(rules, state, dice):
    seat, state.pot = state.seat, 0
    while state.points[seat] + state.pot < rules.goal and state.confirm(seat, "roll"):
        roll = dice.roll(6)
        if roll == 1:
            state.busts[seat] += 1
            return
        state.pot += roll
    state.points[seat] += state.pot
    if state.points[seat] >= rules.goal:
        state.win(seat)


def hold(rules, state, moves, dice, at=20):
    """Rolls until the turn is worth `at` points."""
    return state.pot < at


GAME = Game(
    title="Pig",
    players=[2, 3, 4],
    settings=Rules,
    state=State,
    setup=setup,
    turn=turn,
    strategies=[hold, random],
    questions={"roll": ["hold", "roll"]},
    metrics=[Metric("busts")],
)
