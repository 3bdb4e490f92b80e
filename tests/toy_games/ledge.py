"""Edge along a ledge to win, at a small risk with each step out on it. The last one left wins too.

It has no strategy to copy. Random play falls, so the first thing that a learner finds is to hide.
"""

from fairfang import Game, PerSeat, Table

LENGTH, RISK = 14, 0.03
HOME, BACK, ON = range(3)


class State(Table):
    steps: PerSeat[int]


def legal(rules, state, moves):
    for move in HOME, BACK, ON:
        moves.add(move)


def apply(rules, state, move, dice):
    seat = state.seat
    state.steps[seat] = 0 if move == HOME else max(state.steps[seat] + (1 if move == ON else -1), 0)
    if state.steps[seat] == LENGTH:
        state.win(seat, "crossed")
    elif state.steps[seat] and dice.chance(RISK):
        state.win(1 - seat, "fell")
    state.end_turn()


GAME = Game(
    title="Ledge",
    players=[2],
    state=State,
    legal=legal,
    apply=apply,
    endings={"crossed": "games won by crossing", "fell": "games lost by a fall"},
    move_names=["home", "back", "on"],
)
