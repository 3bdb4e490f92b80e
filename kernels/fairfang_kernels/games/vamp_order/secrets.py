"""Dealing again all that one seat cannot know."""

from fairfang_kernels import Dice, Pile

from .midnight import most_bid
from .names import FAVOR, GOODS, PUBLIC
from .printed import Rules
from .state import State

KINDS = len(GOODS)


def redeal(rules: Rules, state: State, seat: int, dice: Dice) -> None:
    deck = state.horror_deck
    for other, rival in enumerate(state.vampire):
        if other != seat:
            lend(rival.hand, deck)
            lend(rival.buried, deck)
    deck.redeal(len(deck), dice)
    for other, rival in enumerate(state.vampire):
        if other != seat:
            refill(rival.hand, deck)
            refill(rival.buried, deck)
            for good in range(0 if rules.recalls[seat] else KINDS):
                if not PUBLIC >> good & 1:
                    rival.stock[good] = dice.below(2 * usual(rules, good) + 1)
            if state.step == "bid" and not state.waiting >> other & 1:
                rival.bid = dice.below(most_bid(rules, state, other) + 1)
    if not rules.recalls[seat]:
        lend(state.graves, state.prey_deck)
        lend(state.prey_gone, state.prey_deck)
        state.prey_deck.redeal(len(state.prey_deck), dice)
        refill(state.graves, state.prey_deck)
        refill(state.prey_gone, state.prey_deck)


def usual(rules: Rules, good: int) -> int:
    """What a seat with no recall takes a rival to hold, on average: one chamber's worth."""
    return 0 if good == FAVOR else rules.rates[good].lot


def lend(pile: Pile, deck: Pile) -> None:
    """The pile keeps its size, until `refill` writes over its cards."""
    for card in pile:
        deck.add(card)


def refill(pile: Pile, deck: Pile) -> None:
    for place in range(len(pile)):
        pile[place] = deck.draw()
