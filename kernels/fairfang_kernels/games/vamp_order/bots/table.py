"""Bidding for a tribute, and playing the high table."""

from ..goods import affords
from ..high_table import can_enter, occupant
from ..names import COIN, LETTER, PERVERSION
from ..printed import Rules
from ..state import CENTRE, CHAMBER, PASS, TO_CENTRE, State
from .view import BotView, effects_worth, known_stock, worth


def bid_worth(rules: Rules, state: State, view: BotView, amount: int) -> float:
    """What a bid is worth, if each rival bids anything up to all that it holds."""
    tribute, chance, total = rules.tributes[state.tribute], 1.0, 0.0
    for rival in range(state.players):
        if rival != state.seat:
            chance *= min(amount / (known_stock(rules, state, rival, tribute.asks) + 1), 1)
    for tier, needed in enumerate(tribute.bids):
        if amount >= needed:
            total += effects_worth(rules, state, view, tribute.rewards[tier], 1)
    total += view.bids * chance * effects_worth(rules, state, view, rules.tribute_prize, 1)
    return total + worth(rules, state, view, tribute.asks, -amount)


def is_stuck(rules: Rules, state: State) -> bool:
    """Whether the mover can pay for no empty chamber."""
    for chamber in range(len(rules.chambers)):
        if can_enter(rules, state, chamber) and not occupant(state, chamber):
            return False
    return True


def could_pay(rules: Rules, state: State, rival: int, chamber: int, coins: int) -> bool:
    """Whether a rival is thought to hold a chamber's cost, and so many coins more."""
    has_goods = True
    for part in rules.chambers[chamber].cost:
        has_goods &= known_stock(rules, state, rival, part.what) >= part.amount
        coins += part.amount * (part.what == COIN)
    return has_goods and known_stock(rules, state, rival, COIN) >= coins


def is_coveted(rules: Rules, state: State, chamber: int) -> bool:
    """Whether an active rival can score only by expelling this chamber's occupant."""
    fee = rules.to_occupant + rules.to_supply
    for rival, vampire in enumerate(state.vampire):
        choices = 0
        for other in range(len(rules.chambers)):
            coins = fee if occupant(state, other) else 0
            if other != vampire.chamber and could_pay(rules, state, rival, other, coins):
                choices |= 1 << other
        if choices == 1 << chamber and state.waiting >> rival & 1:
            return True
    return False


def chamber_worth(rules: Rules, state: State, view: BotView, move: int) -> float:
    """What a move at the high table is worth.

    Goods keep until the last noon, so only then is it worth much to pay for a chamber.
    """
    vampire, urgency = state.vampire[state.seat], 1.0 if view.left == 0 else 0.25
    if move == PASS:
        is_lurking = view.waits and view.left == 0 and vampire.chamber != CENTRE
        return 10.0 if is_lurking and is_coveted(rules, state, vampire.chamber) else 0.0
    if move == TO_CENTRE:
        own = rules.chambers[vampire.chamber]
        gained = own.power * urgency * (affords(vampire, own.cost) > 0)
        return 0.5 * (gained + worth(rules, state, view, LETTER, -rules.centre_letters))
    chamber = rules.chambers[move - CHAMBER]
    # The good with the most lots goes first, so that others are left to alternate with.
    lots = min(affords(vampire, chamber.cost), 20) / 100
    if not occupant(state, move - CHAMBER):
        return chamber.power + lots
    fee = worth(rules, state, view, COIN, -rules.to_occupant - rules.to_supply)
    fee += worth(rules, state, view, PERVERSION, rules.expulsion_perversion)
    return min(chamber.power * urgency + fee + lots, 0.9) if view.expels else -1.0
