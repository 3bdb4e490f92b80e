"""A game whose balance is planted: the winner is drawn, with chances that the settings tilt.

The seats are even when `left` is 7, `right` is 32 and `slope` is 0. Each step away from that moves
`pull` thousandths of the wins from the last seat to the first, so the seat gap is twice as large.
"""

from fairfang_kernels import (
    Game,
    InputError,
    Metric,
    PerSeat,
    Record,
    Settings,
    Table,
    rule,
    ruling,
    stand_in,
)


class Options(Settings):
    left: int = rule(7, "Best at 7.", ge=0)
    right: int = rule(32, "Best at 32.", ge=0)
    pull: int = rule(10, "Thousandths for each step away from the best.")
    rounds: int = rule(1, "Turns for each seat.", ge=1)
    prize: int = rule(1, "The winner scores from 1 to this.", ge=1)
    shuffle: int = rule(0, "Draws thrown away, which changes the dice and nothing real.", ge=0)
    colour: float = rule(0.0, "Changes nothing at all.")
    slope: int = stand_in(0, "Further steps away from the best.", [1, 3, 5, 7])
    paint: bool = ruling(False, "Changes nothing at all.", [True])
    size: int = ruling(1, "Has no alternatives.")


class Rules(Record):
    tilt: int
    rounds: int
    prize: int
    shuffle: int


class State(Table):
    won: PerSeat[bool]
    score: PerSeat[int]
    winning_score: PerSeat[int]


def prepare(settings, players):
    if settings.left == 13 and settings.paint:
        raise InputError("left: 13 cannot be painted")
    steps = abs(settings.left - 7) + abs(settings.right - 32) + settings.slope
    tilt = min(settings.pull * steps, 1000 // players)
    return Rules(tilt=tilt, rounds=settings.rounds, prize=settings.prize, shuffle=settings.shuffle)


def legal(rules, state, moves):
    moves.add(0)


def apply(rules, state, move, dice):
    if state.turns < rules.rounds * state.players:
        state.end_turn(state.turns % state.players)
        return
    for _ in range(rules.shuffle):
        dice.below(2)
    seat = dice.below(state.players)
    if dice.below(1000) < rules.tilt * state.players and seat == state.players - 1:
        seat = 0
    state.won[seat] = True
    state.score[seat] = state.winning_score[seat] = dice.roll(rules.prize)
    state.win(seat, "drawn_lots")


def wait(rules, state, moves, dice):
    return 0


GAME = Game(
    title="Tilt",
    players=range(1, 5),
    settings=Options,
    state=State,
    prepare=prepare,
    legal=legal,
    apply=apply,
    strategies=(wait,),
    endings={"drawn_lots": "games won"},
    metrics=(
        Metric("score", "score"),
        Metric("won", "winners"),
        Metric("winning_score", "winning score", among="won"),
    ),
)
