"""A toy in which nothing happens until the fourth turn."""

from typing import Literal

from fairfang import Game, Settings, Table, rule


class Rules(Settings):
    mode: Literal["shared", "ace", "likely"] = rule("ace", "How the last turn decides.")


class State(Table):
    ace: int  # the seat that holds it


def setup(rules, state, dice):
    state.ace = dice.below(state.players)


def redeal(rules, state, seat, dice):
    if state.ace != seat:
        state.ace = (seat + dice.roll(state.players - 1)) % state.players


def apply(rules, state, move, dice):
    if state.turns == 4 and rules.mode == "ace":
        state.win(state.ace)
    elif state.turns == 4 and rules.mode == "shared":
        winners = dice.roll(3)
        for seat in range(2):
            if winners >> seat & 1:
                state.win(seat)
    elif state.turns == 4 and dice.chance(0.7):
        state.win(0)
    elif state.turns == 4:
        state.lose()
    state.end_turn()


GAME = Game(
    title="Last word",
    players=[1, 2, 3],
    settings=Rules,
    state=State,
    setup=setup,
    apply=apply,
    redeal=redeal,
)
