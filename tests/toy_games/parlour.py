"""Parlour games of one turn for two, whose odds are known. Seat 2 wins by guessing right."""

from enum import IntEnum
from typing import Literal

from fairfang import PASS, Game, Hidden, PerSeat, Pile, Private, Settings, Table, rule

SHELLS = "shells", "cups"


class Sign(IntEnum):
    ROCK = -1
    PAPER = 0
    SCISSORS = 1


class Rules(Settings):
    kind: Literal[
        "card", "shown", "swapped", "burnt", "number", "rolled", "signs", "cards", "shells", "cups"
    ] = rule("card", "What is guessed.")


class State(Table):
    deck: Hidden[Pile[4]]
    hand: PerSeat[Private[Pile[4]]]
    number: PerSeat[Private[int]]


def setup(rules, state, dice):
    state.deck = [0, 2] if rules.kind in SHELLS else [0, 1, 2, 3]
    state.deck.shuffle(dice)
    if rules.kind == "rolled":
        state.deck.clear()
        state.hand[0].add(dice.below(4))
        return
    state.hand[0].add(state.deck.draw())
    if rules.kind == "burnt":
        state.deck.clear()
    if rules.kind in SHELLS:
        state.hand[0].show(1)
        state.deck.show(1)
    if rules.kind in ("swapped", "cards"):
        state.hand[1].add(state.deck.draw())


def turn(rules, state, dice):
    if rules.kind == "signs":
        first, second = state.choose_at_once("sign", [list(Sign), list(Sign)])
        return state.tie() if first == second else state.win(int((second - first) % 3 == 1))
    if rules.kind == "cards":  # each names its own card, or guesses; the options go by secrets
        said = state.choose_at_once("say", [[hand.top() + 4, 0, 1, 2, 3] for hand in state.hand])
        assert all(card < 4 or card - 4 in state.hand[s] for s, card in enumerate(said))
        return state.win(int(said[1] in state.hand[0]))
    if rules.kind == "number":
        state.number[0] = state.choose(0, "hide", range(4))
    if rules.kind in SHELLS and (
        state.confirm(0, "swap") if rules.kind == "cups" else dice.chance(0.5)
    ):
        state.hand[0].swap(state.deck)
    if rules.kind == "shown":
        state.hand[0].show(1)
    if rules.kind == "swapped":
        state.hand[0].swap(state.hand[1])
    half = state.choose(1, "half", [0, 2, 2, 0])
    guess = state.choose(1, "guess", (half, half + 1), optional=rules.kind != "card")
    return state.win(
        int(guess == (state.number[0] if rules.kind == "number" else state.hand[0][0]))
    )


def steady(rules, state, moves, dice):
    """Shows rock, and otherwise plays at random, but never passes."""
    if state.question == "sign":
        return Sign.ROCK
    if state.question == "guess":
        assert moves[0] != PASS and state.answer("hide") is None and state.answer("guess") is None
        return state.answer("half") + dice.below(2)
    return dice.pick(moves)


GAME = Game(
    title="Parlour",
    players=[2],
    settings=Rules,
    state=State,
    setup=setup,
    turn=turn,
    questions={"guess": ["nought", "one", "two", "three"]},
    strategies=[steady],
)
