"""Midnight: the tribute, a Dracula card, a horror card each, and one pupil fewer."""

from fairfang_kernels import Dice

from .board import lowest
from .goods import draw_horror, resolve
from .names import WINS_TRIBUTE
from .printed import Rules
from .pupils import dismiss
from .state import BID, EMPTY, State, everyone, most_of


def call_tribute(rules: Rules, state: State, dice: Dice) -> None:
    """Draw a tribute card, and have every seat bid."""
    state.tribute = dice.below(len(rules.tributes))
    state.phase, state.waiting, state.step = "bid", everyone(state), "next turn"


def most_bid(rules: Rules, state: State, seat: int) -> int:
    """The most that a seat may bid: all that it holds of the good asked for."""
    return state.vampire[seat].stock[rules.tributes[state.tribute].asks]


def bid(state: State, amount: int) -> None:
    """Note a seat's bid. Nothing leaves a stock until all are in, since some stocks are public."""
    state.vampire[state.mover].bid, state.step = amount, "next turn"


def reveal(rules: Rules, state: State, dice: Dice) -> None:
    """Take every bid, and give its rewards. A sole highest bidder also gets the prize."""
    tribute, leaders = rules.tributes[state.tribute], most_of(state, BID, everyone(state))
    for seat, vampire in enumerate(state.vampire):
        amount, vampire.bid = vampire.bid, 0
        vampire.stock[tribute.asks] -= amount
        for tier, needed in enumerate(tribute.bids):
            if amount >= needed:
                resolve(state, seat, tribute.rewards[tier], dice)
    if leaders.bit_count() == 1:
        resolve(state, lowest(leaders), rules.tribute_prize, dice)
        state.deeds[lowest(leaders)][WINS_TRIBUTE] += 1
    state.step = "dracula"


def summon_dracula(rules: Rules, state: State, dice: Dice) -> None:
    """Draw the next Dracula card, if one is left, and apply it to every seat."""
    deck = state.dracula_deck
    state.dracula, state.step = deck.draw_at_random(dice) if len(deck) else EMPTY, "horrors"
    for seat in range(0 if state.dracula == EMPTY else state.players):
        resolve(state, seat, rules.dracula_cards[state.dracula], dice)


def deal_horrors(rules: Rules, state: State, dice: Dice) -> None:
    """Deal each seat a horror card, and discard a pupil from the row."""
    for place in range(state.players):
        draw_horror(state, (state.first + place) % state.players, dice)
    dismiss(rules, state, rules.midnight_discards, dice)
    state.step = "new round"
