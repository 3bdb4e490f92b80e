"""What a location's action is worth, and each choice within it."""

from ..board import NOWHERE, lowest
from ..cemetery import can_exhume, most_digs
from ..discards import KINDS, PREY_CARD, PUPIL_CARD, UNUSED, held
from ..goods import abilities, ability
from ..laboratory import can_sell
from ..locations import most_bundles
from ..market import price, sale_price
from ..names import (
    BANK,
    BAR,
    BONUS,
    CEMETERY,
    COIN,
    DARK,
    DRACULAS_CASTLE,
    HUNT,
    INSTITUTE,
    LABORATORY,
    LETTER,
    MARKET,
    TRADED,
)
from ..prey import beside, quarry
from ..printed import Rules
from ..pupils import can_hire
from ..state import EMPTY, State, is_day, side_at
from .view import ACTION, View, card_worth, effects_worth, worth

SPECIMEN = 0.45  # a prey on the board, for the Laboratory
ERRANDS = 0.11  # a minion, for each round left


def visit(rules: Rules, state: State, view: View, cell: int, space: int, minion: bool) -> float:
    site, by_day = state.site_at[cell], is_day(state, cell)
    places = quarry(state, cell)
    total = effects_worth(rules, state, view, side_at(rules, state, cell).gives[space], 1)
    for place in range(0 if minion else abilities(state, state.seat)):
        for effect in ability(rules, state, state.seat, place):
            if effect.verb == BONUS and (effect.when == site or (places and effect.when == HUNT)):
                total += effect.amount * rules.guide.price[effect.what]
    if places:
        return total + best_hunt(rules, state, view, places, minion) * (1 + view.hunting)
    if site == MARKET:
        return total + shopping(rules, state, view) * (1 + view.trading)
    if site == LABORATORY:
        return total + sales(rules, state, view, minion) * (1 + view.hunting)
    if site == DRACULAS_CASTLE:
        most = most_bundles(rules, state, by_day)
        one, all_of_them = min(most, 1), min(most, 4)
        few = bundles(rules, state, view, by_day, one)
        return total + max(0, few, bundles(rules, state, view, by_day, all_of_them))
    if site == INSTITUTE:
        for window in range(len(rules.windows)):
            if can_hire(rules, state, cell, window):
                total = max(total, hiring(rules, state, view, window))
    elif site == CEMETERY:
        dug = max(digs(rules, state, view, by_day, min(most_digs(rules, state, by_day), 3)), 0)
        total += dug + (max(raising(rules, state, view), 0) if can_exhume(rules, state) else 0)
    elif site == BAR and by_day:
        best = 0.0
        for choice in rules.bar_choice:
            best = max(best, effects_worth(rules, state, view, choice, 1))
        total += best
    return total * (1 + view.trading) if site == BANK else total


def catch(rules: Rules, state: State, view: View, place: int) -> float:
    tokens = state.tokens[place] * rules.guide.price[DARK]
    return rules.guide.prey[state.grid[place]] + tokens + SPECIMEN * (1 - view.late)


def second_catch(rules: Rules, state: State, view: View, places: int) -> float:
    best = 0.0
    while places:
        best = max(best, catch(rules, state, view, lowest(places)))
        places &= places - 1
    return best


def best_hunt(rules: Rules, state: State, view: View, places: int, minion: bool) -> float:
    best, left = 0.0, places
    paired = 0 if minion else places & beside(places)
    extra = effects_worth(rules, state, view, rules.pair_reward, 1) if paired else 0.0
    while left:
        first = left & -left
        left ^= first
        second = second_catch(rules, state, view, left & paired & beside(first))
        best = max(
            best, catch(rules, state, view, lowest(first)) + max(second + extra, 0) * (second > 0)
        )
    return best


def letter_hunger(rules: Rules, state: State, view: View, change: int) -> float:
    """What a change in its letters adds, by way of the pupils that it still has room for."""
    vampire = state.vampire[state.seat]
    room, held = rules.most_pupils - len(vampire.pupils), vampire.stock[LETTER]
    more = min(held + change, room) - min(held, room)
    best = 0.0
    for pupil in state.row:
        best = best if pupil == EMPTY else max(best, pupil_worth(rules, view, pupil))
    return more * view.invests * max(view.pupils * best - ACTION, 0) / 2  # it may be gone by then


def deal(rules: Rules, state: State, view: View, good: int, sells: int) -> float:
    cost, change = price(rules, state, good), -1 if sells else 1
    total = worth(rules, state, view, COIN, sale_price(cost) if sells else -cost)
    total += worth(rules, state, view, good, change)
    return total + letter_hunger(rules, state, view, change) if good == LETTER else total


def shopping(rules: Rules, state: State, view: View) -> float:
    """A good first trade is taken to have half a second behind it."""
    stock, total = state.vampire[state.seat].stock, 0.0
    for good in range(TRADED):
        can_buy = stock[COIN] >= price(rules, state, good)
        bought = deal(rules, state, view, good, 0) if can_buy else 0.0
        total += max(bought, deal(rules, state, view, good, 1) if stock[good] else 0.0, 0.0)
    return 1.5 * total


def bundles(rules: Rules, state: State, view: View, by_day: int, count: int) -> float:
    offer = rules.castle[by_day]
    total = worth(rules, state, view, COIN, -offer.price * count)
    for part in offer.gives:
        if part.what == LETTER:
            total += letter_hunger(rules, state, view, part.amount * count)
    return total + effects_worth(rules, state, view, offer.gives, count)


def pupil_worth(rules: Rules, view: View, pupil: int) -> float:
    return rules.guide.pupil[pupil] * view.left


def hiring(rules: Rules, state: State, view: View, window: int) -> float:
    pupils, weakest = state.vampire[state.seat].pupils, 0.0
    for pupil in pupils:
        own, as_good = pupil_worth(rules, view, pupil), 0
        for other in pupils:
            as_good += pupil_worth(rules, view, other) >= own
        weakest = max(weakest, own) if as_good >= rules.most_pupils else weakest  # of those kept
    gained = (pupil_worth(rules, view, state.row[window]) - weakest) * view.pupils * view.invests
    return gained + effects_worth(rules, state, view, rules.windows[window].cost, -1)


def keeping(rules: Rules, state: State, view: View, kind: int, card: int) -> float:
    """What a card is worth where it is."""
    if kind == UNUSED:
        return card_worth(view) * view.horror
    return pupil_worth(rules, view, card) if kind == PUPIL_CARD else 0.0


def sale(rules: Rules, state: State, view: View, kind: int, card: int) -> float:
    total = effects_worth(rules, state, view, rules.laboratory[kind], 1)
    if kind == PREY_CARD:
        total += effects_worth(rules, state, view, rules.prey[card].lower, 1)
    return total - keeping(rules, state, view, kind, card)


def sales(rules: Rules, state: State, view: View, minion: bool) -> float:
    total, sold = 0.0, 0
    for kind in range(KINDS):
        for card in held(state.vampire[state.seat], kind):
            if can_sell(kind, minion, sold):
                total += max(sale(rules, state, view, kind, card), 0)
                sold |= 1 << kind
    return total


def digs(rules: Rules, state: State, view: View, by_day: int, count: int) -> float:
    found = count * rules.guide.dig * (1 if by_day else 1.2)
    return found + effects_worth(rules, state, view, rules.digs[by_day], -count)


def raising(rules: Rules, state: State, view: View) -> float:
    has_none = state.vampire[state.seat].minion.cell == NOWHERE
    gained = ERRANDS * view.left * view.minions * (has_none and view.invests)
    return gained + effects_worth(rules, state, view, rules.exhume, -1)
