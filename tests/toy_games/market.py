"""One purchase each, with settings that plant every reason to withhold a verdict, or to fail.

Each seat buys a good that it can afford, and scores its worth. `winner` says who then wins.
"""

from typing import Literal

from fairfang import Array, Game, PerSeat, Settings, Table, Usage, rule, stand_in

GOODS = ["bread", "wine", "silk"]
PURSE = 5


class Rules(Settings):
    cost: dict[str, int] = rule({"bread": 1, "wine": 2, "silk": 3})
    winner: Literal["lot", "first", "poorest", "nobody", "most"] = rule("lot")
    worth: int = rule(10, "Of a good, times its number.")
    luck: int = rule(1, "Sides on a die that adds to a score.")
    amount: int = rule(1, "How many of its good a seat gets.")
    forgets: bool = rule(False, "The end of the game wipes out all that happened.")
    slip: int = stand_in(0, "At 7, it breaks the invariant.", [1])


class State(Table):
    points: PerSeat[int]
    bought: PerSeat[Array[int, 3]]
    debt: int


def legal(rules, state, moves):
    for good, name in enumerate(GOODS):
        if rules.cost[name] <= PURSE:
            moves.add(good)


def apply(rules, state, move, dice):
    state.points[state.seat] = move * rules.worth + dice.below(rules.luck)
    state.bought[state.seat][move] = rules.amount
    state.debt = rules.slip
    if state.turns < state.players:
        state.end_turn()
        return
    if rules.winner == "nobody":
        state.tie()
    elif rules.winner == "most":  # all but one, who is more often the first seat
        loser = 0 if dice.chance(0.05) else dice.below(state.players)
        for seat in range(state.players):
            if seat != loser:
                state.win(seat)
    elif rules.winner == "poorest":
        state.win(0 if state.points[0] <= state.points[state.players - 1] else state.players - 1)
    else:
        state.win(dice.below(state.players) * (rules.winner == "lot"))
    for seat in range(state.players if rules.forgets else 0):
        state.points[seat] = 0


def buy(rules, state, moves, dice, good=2):
    return good if good in moves else 0


def thrifty(rules, state, moves, dice):
    return 0


def debt_is_not_seven(rules, state):
    return state.debt != 7


GAME = Game(
    title="Market",
    players=[1, 2, 3, 4],
    settings=Rules,
    state=State,
    legal=legal,
    apply=apply,
    strategies=[buy, thrifty],
    invariants=[debt_is_not_seven],
    score="points",
    usage=[Usage("bought", GOODS)],
)
