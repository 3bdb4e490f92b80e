"""A tiny game with exact answers, shared wins and draws: each seat rolls once, and highest wins."""

from fairfang_kernels import Game, Metric, PerSeat, Settings, Table, random, rule

PLAIN, BOOSTED = range(2)
BOOST = 1


class Options(Settings):
    sides: int = rule(4, "Sides on the die.", ge=1)
    needed: int = rule(2, "With no roll this high, the game is drawn.")


class State(Table):
    rolled: PerSeat[int]


def legal(rules, state, moves):
    moves.add(PLAIN)
    moves.add(BOOSTED)


def apply(rules, state, move, dice):
    state.rolled[state.seat] = dice.roll(rules.sides) + BOOST * move
    if state.seat + 1 < state.players:
        state.end_turn(state.seat + 1)
    else:
        score(rules, state)


def score(rules, state):
    best = 0
    for seat in range(state.players):
        best = max(best, state.rolled[seat])
    if best < rules.needed:
        state.tie("too_low")
    for seat in range(state.players):
        if state.rolled[seat] == best >= rules.needed:
            state.win(seat, "highest")


def always(rules, state, moves, dice, move=PLAIN):
    """Makes the same move every time."""
    return move


GAME = Game(
    title="High Roll",
    players=range(1, 9),
    settings=Options,
    state=State,
    legal=legal,
    apply=apply,
    strategies=(always, random),
    endings={"highest": "games won", "too_low": "games with no good roll"},
    metrics=(Metric("rolled", "roll"),),
)
