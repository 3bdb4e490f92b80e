"""Small riddles with known best play. Seat 1 takes a lottery that it wins half the time, or a risk.

After the risk, somebody names one of four numbers, and a right answer wins for seat 1's side.
"""

from typing import Literal

from fairfang import Game, Metric, Pile, Settings, Table, rule

LOTTERY, RISK = 0, 1


class Rules(Settings):
    answer: Literal["secret", "shuffled", "shown", "rolled", "to come"] = rule("rolled")
    named_by: int = rule(0, "A seat. Even seats are one side, and odd seats the other.")
    trap: bool = rule(False, "Naming 3 fails an assertion.")


class State(Table):
    naming: bool
    number: int
    cards: Pile[4]
    risks: int


def setup(rules, state, dice):
    if rules.answer == "shuffled":
        for card in range(4):
            state.cards.add(card)
        state.cards.shuffle(dice)
    elif rules.answer in ("secret", "shown"):
        state.number = dice.below(4)


def legal(rules, state, moves):
    for move in range(4 if state.naming else 2):
        moves.add(move)


def apply(rules, state, move, dice):
    if state.naming:
        assert not (rules.trap and move == 3 and dice.below(300) == 7), "the trap"
        finish(state, move == answer(rules, state, dice))
    elif move == LOTTERY:
        finish(state, dice.chance(0.5))
    else:
        state.naming, state.risks = True, 1
        state.number = dice.below(4) if rules.answer == "rolled" else state.number
        state.end_turn(rules.named_by)


def answer(rules, state, dice):
    if rules.answer == "to come":
        return dice.below(4)
    return state.cards.top() if rules.answer == "shuffled" else state.number


def finish(state, is_right):
    if state.players == 1 and not is_right:
        state.lose()
    for seat in range(0 if is_right else 1, state.players, 2):
        state.win(seat)


def redeal(rules, state, seat, dice):
    state.cards.shuffle(dice)
    if rules.answer == "secret" or (rules.answer == "shown" and not state.naming):
        state.number = dice.below(4)


def bold(rules, state, moves, dice):
    return 0 if state.naming else RISK


GAME = Game(
    title="Riddles",
    players=range(1, 9),
    settings=Rules,
    state=State,
    setup=setup,
    legal=legal,
    apply=apply,
    redeal=redeal,
    strategies=[bold],
    metrics=[Metric("risks")],
)
