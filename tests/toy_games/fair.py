"""A toy with known standings and usage. In each of three rounds, every seat rolls for points."""

from fairfang import Array, Bag, Game, PerSeat, Settings, Table, Usage, rule

PRIZES = ["dud", "doll", "bear"]  # worth 0, 1 and 2


class Rules(Settings):
    rounds: int = rule(3, "Rounds.", ge=1)
    prizes: list[str] = rule(PRIZES, "By their points.")


class State(Table):
    points: PerSeat[int]
    won: PerSeat[Bag[4]]
    paid: PerSeat[Array[int, 4]]


def apply(rules, state, move, dice):
    prize = dice.below(3)
    state.points[state.seat] += prize
    state.won[state.seat].add(prize)
    state.paid[state.seat][prize] += prize * dice.roll(3)
    if state.turns % state.players == 0:
        state.end_stage()
    if state.turns == rules.rounds * state.players:
        state.win_highest(state.points)
    state.end_turn()


GAME = Game(
    title="Fair",
    players=[1, 2, 3],
    settings=Rules,
    state=State,
    apply=apply,
    score="points",
    stages=["round 1", "round 2"],
    usage=[Usage("won", "prizes", "prizes", gains="paid")],
)
