"""Sealed bids for three prizes. The seats are exactly alike, so the true seat gap is 0."""

from typing import Literal

from fairfang import Game, PerSeat, Pile, Settings, Table, rule


class Rules(Settings):
    hidden: Literal["drawn", "wiped", "in hand"] = rule("drawn", "How `redeal` hides a bid.")
    private_die: bool = rule(False, "Each bid is raised by a die that only its bidder sees.")


class State(Table):
    hand: PerSeat[Pile[4]]
    bid: PerSeat[int]  # 0 until it is made
    boost: PerSeat[int]
    prize: int
    won: PerSeat[int]


def setup(rules, state, dice):
    for hand in state.hand:
        for card in range(1, 5):
            hand.add(card)
    state.prize = 3


def begin_turn(rules, state, dice):
    state.boost[state.seat] = dice.roll(3) if rules.private_die else 0


def legal(rules, state, moves):
    for card in state.hand[state.seat]:
        moves.add(card)


def apply(rules, state, move, dice):
    state.bid[state.seat] = move
    if rules.hidden == "in hand":
        state.hand[state.seat].remove(move)
    if state.seat == state.players - 1:
        reveal(rules, state)
    state.end_turn()


def reveal(rules, state):
    best = 0
    for seat in range(state.players):
        best = max(best, state.bid[seat] + state.boost[seat])
    for seat in range(state.players):
        state.won[seat] += state.prize * (state.bid[seat] + state.boost[seat] == best)
        if rules.hidden != "in hand":
            state.hand[seat].remove(state.bid[seat])
        state.bid[seat] = state.boost[seat] = 0
    state.prize -= 1
    if not state.prize:
        state.win_highest(state.won)


def redeal(rules, state, seat, dice):
    for other in range(state.players):
        if other != seat and state.boost[other]:
            state.boost[other] = dice.roll(3)
        if other != seat and state.bid[other]:
            hand = state.hand[other]
            if rules.hidden == "in hand":  # which leaves a trace in the order of the cards
                hand.add(state.bid[other])
                state.bid[other] = hand.draw_at_random(dice)
            else:
                state.bid[other] = hand[0] if rules.hidden == "wiped" else dice.pick(hand)


def high(rules, state, moves, dice):
    return max(moves) if dice.chance(0.7) else dice.pick(moves)


GAME = Game(
    title="Bids",
    players=[2, 3],
    settings=Rules,
    state=State,
    setup=setup,
    begin_turn=begin_turn,
    legal=legal,
    apply=apply,
    redeal=redeal,
    strategies=[high],
)
