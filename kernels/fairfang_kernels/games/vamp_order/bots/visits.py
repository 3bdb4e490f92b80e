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
from ..prey import beside, huntable
from ..printed import Rules
from ..pupils import can_hire
from ..state import EMPTY, State, is_day, side_at
from .view import ACTION, BotView, card_worth, effects_worth, worth

SPECIMEN = 0.45  # a prey on the board, for the Laboratory
ERRANDS = 0.11  # a minion, for each round left


def visit_worth(
    rules: Rules, state: State, view: BotView, cell: int, space: int, minion: bool
) -> float:
    """What the action in a space is worth, to the bot's vampire or to its `minion`."""
    site, by_day = state.site_at[cell], is_day(state, cell)
    places = huntable(state, cell)
    total = effects_worth(rules, state, view, side_at(rules, state, cell).gives[space], 1)
    for place in range(0 if minion else abilities(state, state.seat)):
        for effect in ability(rules, state, state.seat, place):
            if effect.verb == BONUS and (effect.when == site or (places and effect.when == HUNT)):
                total += effect.amount * rules.guide.price[effect.what]
    if places:
        return total + best_hunt(rules, state, view, places, minion) * (1 + view.hunting)
    if site == MARKET:
        return total + shopping_worth(rules, state, view) * (1 + view.trading)
    if site == LABORATORY:
        return total + sales_worth(rules, state, view, minion) * (1 + view.hunting)
    if site == DRACULAS_CASTLE:
        most = most_bundles(rules, state, by_day)
        one, all_of_them = min(most, 1), min(most, 4)
        few = bundles_worth(rules, state, view, by_day, one)
        return total + max(0, few, bundles_worth(rules, state, view, by_day, all_of_them))
    if site == INSTITUTE:
        for window in range(len(rules.windows)):
            if can_hire(rules, state, cell, window):
                total = max(total, hire_worth(rules, state, view, window))
    elif site == CEMETERY:
        dug = max(
            digs_worth(rules, state, view, by_day, min(most_digs(rules, state, by_day), 3)), 0
        )
        total += dug + (max(minion_worth(rules, state, view), 0) if can_exhume(rules, state) else 0)
    elif site == BAR and by_day:
        best = 0.0
        for choice in rules.bar_choice:
            best = max(best, effects_worth(rules, state, view, choice, 1))
        total += best
    return total * (1 + view.trading) if site == BANK else total


def catch_worth(rules: Rules, state: State, view: BotView, place: int) -> float:
    """What hunting the prey at one place in the grid is worth."""
    tokens = state.tokens[place] * rules.guide.price[DARK]
    return rules.guide.prey[state.grid[place]] + tokens + SPECIMEN * (1 - view.late)


def second_catch(rules: Rules, state: State, view: BotView, places: int) -> float:
    """What the best prey among a set of places is worth, or 0 if there is none."""
    best = 0.0
    while places:
        best = max(best, catch_worth(rules, state, view, lowest(places)))
        places &= places - 1
    return best


def best_hunt(rules: Rules, state: State, view: BotView, places: int, minion: bool) -> float:
    """What the best prey among these places is worth, with a second one beside it if allowed."""
    best, left = 0.0, places
    paired = 0 if minion else places & beside(places)
    extra = effects_worth(rules, state, view, rules.pair_reward, 1) if paired else 0.0
    while left:
        first = left & -left
        left ^= first
        second = second_catch(rules, state, view, left & paired & beside(first))
        best = max(
            best,
            catch_worth(rules, state, view, lowest(first)) + max(second + extra, 0) * (second > 0),
        )
    return best


def letter_hunger(rules: Rules, state: State, view: BotView, change: int) -> float:
    """What a change in a bot's letters adds, by way of the pupils that it still has room for."""
    vampire = state.vampire[state.seat]
    room, held = rules.most_pupils - len(vampire.pupils), vampire.stock[LETTER]
    more = min(held + change, room) - min(held, room)
    best = 0.0
    for pupil in state.row:
        best = best if pupil == EMPTY else max(best, pupil_worth(rules, view, pupil))
    return more * view.invests * max(view.pupils * best - ACTION, 0) / 2  # it may be gone by then


def deal_worth(rules: Rules, state: State, view: BotView, good: int, sells: int) -> float:
    """What buying or selling one of a good at the Market is worth."""
    cost, change = price(rules, state, good), -1 if sells else 1
    total = worth(rules, state, view, COIN, sale_price(cost) if sells else -cost)
    total += worth(rules, state, view, good, change)
    return total + letter_hunger(rules, state, view, change) if good == LETTER else total


def shopping_worth(rules: Rules, state: State, view: BotView) -> float:
    """What a visit to the Market is worth: its best trade, since all draw on the same coins."""
    stock, best = state.vampire[state.seat].stock, 0.0
    for good in range(TRADED):
        if stock[COIN] >= price(rules, state, good):
            best = max(best, deal_worth(rules, state, view, good, 0))
        if stock[good]:
            best = max(best, deal_worth(rules, state, view, good, 1))
    return best


def bundles_worth(rules: Rules, state: State, view: BotView, by_day: int, count: int) -> float:
    """What buying so many bundles at the Castle is worth, less their price."""
    offer = rules.castle[by_day]
    total = worth(rules, state, view, COIN, -offer.price * count)
    for part in offer.gives:
        if part.what == LETTER:
            total += letter_hunger(rules, state, view, part.amount * count)
    return total + effects_worth(rules, state, view, offer.gives, count)


def pupil_worth(rules: Rules, view: BotView, pupil: int) -> float:
    """What a pupil's ability is worth over the rounds that are left."""
    return rules.guide.pupil[pupil] * view.left


def hire_worth(rules: Rules, state: State, view: BotView, window: int) -> float:
    """What hiring from a window is worth, less its cost and any pupil that it would replace."""
    pupils, weakest = state.vampire[state.seat].pupils, 0.0
    for pupil in pupils:
        own, as_good = pupil_worth(rules, view, pupil), 0
        for other in pupils:
            as_good += pupil_worth(rules, view, other) >= own
        weakest = max(weakest, own) if as_good >= rules.most_pupils else weakest  # of those kept
    gained = (pupil_worth(rules, view, state.row[window]) - weakest) * view.pupils * view.invests
    return gained + effects_worth(rules, state, view, rules.windows[window].cost, -1)


def keeping_worth(rules: Rules, state: State, view: BotView, kind: int, card: int) -> float:
    """What one of the bot's cards is worth if it is kept."""
    if kind == UNUSED:
        return card_worth(view) * view.horror
    return pupil_worth(rules, view, card) if kind == PUPIL_CARD else 0.0


def sale_worth(rules: Rules, state: State, view: BotView, kind: int, card: int) -> float:
    """What selling one card to the Laboratory is worth, over keeping it."""
    total = effects_worth(rules, state, view, rules.laboratory[kind], 1)
    if kind == PREY_CARD:
        total += effects_worth(rules, state, view, rules.prey[card].lower, 1)
    return total - keeping_worth(rules, state, view, kind, card)


def sales_worth(rules: Rules, state: State, view: BotView, minion: bool) -> float:
    """What all the good sales of one visit to the Laboratory are worth."""
    total, sold = 0.0, 0
    for kind in range(KINDS):
        for card in held(state.vampire[state.seat], kind):
            if can_sell(kind, minion, sold):
                total += max(sale_worth(rules, state, view, kind, card), 0)
                sold |= 1 << kind
    return total


def digs_worth(rules: Rules, state: State, view: BotView, by_day: int, count: int) -> float:
    """What so many digs at the cemetery are worth, less their cost."""
    found = count * rules.guide.dig * (1 if by_day else 1.2)
    return found + effects_worth(rules, state, view, rules.digs[by_day], -count)


def minion_worth(rules: Rules, state: State, view: BotView) -> float:
    """What raising a minion is worth, less its cost."""
    has_none = state.vampire[state.seat].minion.cell == NOWHERE
    gained = ERRANDS * view.left * view.minions * (has_none and view.invests)
    return gained + effects_worth(rules, state, view, rules.exhume, -1)
