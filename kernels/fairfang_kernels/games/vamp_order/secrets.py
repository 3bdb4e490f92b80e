"""Dealing again all that one seat cannot know."""

from fairfang_kernels import Dice, Pile

from .midnight import most_bid
from .names import FAVOR, GOODS, PUBLIC
from .printed import Rules
from .state import State

KINDS = len(GOODS)


def redeal(rules: Rules, state: State, seat: int, dice: Dice) -> None:
    """Deal again what this seat cannot know: hands, the horror deck and bids.

    A seat with no recall does not know its rivals' hidden goods either, or the cemetery's prey.
    """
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
                    rival.stock[good] = dice.below(2 * usual_stock(rules, good) + 1)
            if state.step == "bid" and not state.waiting >> other & 1:
                rival.bid = dice.below(most_bid(rules, state, other) + 1)
    if not rules.recalls[seat]:
        lend(state.graves, state.prey_deck)
        lend(state.prey_gone, state.prey_deck)
        state.prey_deck.redeal(len(state.prey_deck), dice)
        refill(state.graves, state.prey_deck)
        refill(state.prey_gone, state.prey_deck)


def usual_stock(rules: Rules, good: int) -> int:
    """What a seat with no recall takes a rival to hold, on average: one chamber's worth."""
    return 0 if good == FAVOR else rules.rates[good].lot


def lend(pile: Pile, deck: Pile) -> None:
    """Copy a pile's cards into a deck. The pile keeps its size, until `refill` writes over it."""
    for card in pile:
        deck.add(card)


def refill(pile: Pile, deck: Pile) -> None:
    """Replace each card of a pile with one drawn from the deck."""
    for place in range(len(pile)):
        pile[place] = deck.draw()
