"""Clans: a card game with factions and hidden hands, invented for this example.

Play a card and draw back up. A strike hurts the next player, a heal restores your own life, and a
raid hurts and takes a card too. The last clan alive wins.
"""

from typing import Literal

from fairfang import (
    Bag,
    Card,
    Cards,
    Deck,
    Game,
    Metric,
    PerSeat,
    Pile,
    Settings,
    Table,
    Usage,
    cheapest,
    random,
    rule,
)


class Action(Card):
    kind: Literal["strike", "heal", "raid"]
    power: int


class Rules(Settings):
    cards: Cards[Action] = rule("data/clans_cards.csv", "The deck that all clans share.")
    life: dict[str, int] = rule({"bear": 24, "wolf": 18, "owl": 20, "fox": 20}, "At the start.")
    hand_size: int = rule(3, "Cards in a hand; the owl holds two more.", ge=1, le=6)


class State(Table):
    deck: Deck[100]
    hand: PerSeat[Pile[8]]
    life: PerSeat[int]
    healed: PerSeat[int]
    played: PerSeat[Bag[20]]


def setup(rules, state, dice):
    state.deck.fill(rules.cards)
    state.deck.shuffle(dice)
    for seat in range(state.players):
        state.life[seat] = rules.life[state.role[seat]]
        draw_up(rules, state, seat, dice)


def draw_up(rules, state, seat, dice):
    size = rules.hand_size + (2 if state.role[seat] == "owl" else 0)
    state.deck.deal(state.hand[seat], size - len(state.hand[seat]), dice)


def legal(rules, state, moves):
    for card in state.hand[state.seat]:
        moves.add(card)


def apply(rules, state, move, dice):
    seat, rival, card = state.seat, state.seat_after(state.seat), rules.cards[move]
    state.hand[seat].remove(move)
    state.deck.discard(move)
    state.played[seat].add(move)
    if card.kind == "heal":
        gain = healing(rules, state, card)
        state.life[seat] += gain
        state.healed[seat] += gain
    else:
        state.life[rival] -= damage(state, card)
    if card.kind == "raid":
        state.hand[seat].add(state.hand[rival].draw_at_random(dice))
        draw_up(rules, state, rival, dice)
    draw_up(rules, state, seat, dice)
    if state.life[rival] <= 0:
        state.knock_out(rival)
    if state.seats_in() == 1:
        state.win(seat)
    state.end_turn()


def healing(rules, state, card):
    return min(card.power, rules.life[state.role[state.seat]] - state.life[state.seat])


def damage(state, card):
    role = state.role[state.seat]
    if role == "fox" and card.kind == "raid":
        return card.power + 2
    return card.power + 1 if role == "wolf" and card.kind == "strike" else card.power


def redeal(rules, state, seat, dice):
    state.deck.redeal(state.hand, seat, dice)


def greedy(rules, state, moves, dice, care=0.8):
    """Plays the card that does most, counting a point healed as `care` of a point of damage."""

    def worth(card):
        return care * healing(rules, state, card) if card.kind == "heal" else damage(state, card)

    return cheapest(moves, dice, lambda move: -worth(rules.cards[move]))


def no_card_is_lost(rules, state):
    held = sum(len(hand) for hand in state.hand)
    return state.deck.left() + held == sum(card.copies for card in rules.cards)


GAME = Game(
    title="Clans",
    players=[2, 3],
    roles=["bear", "wolf", "owl", "fox"],
    settings=Rules,
    state=State,
    setup=setup,
    legal=legal,
    apply=apply,
    redeal=redeal,
    strategies=[greedy, random],
    invariants=[no_card_is_lost],
    metrics=[Metric("healed", "life healed")],
    usage=[Usage("played", "cards", "cards played")],
)
