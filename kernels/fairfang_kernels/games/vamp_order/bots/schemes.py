"""Whom to play a horror card on, and when to block one."""

from ..board import lowest
from ..goods import has
from ..horror import can_aim, reach, victims_at
from ..movement import TOO_FAR, lowest_fare
from ..names import ADVANCE, DARK, EXPEL, GAIN, LOSE, STEAL
from ..printed import PRIMARY, SHARED, Rules
from ..state import CENTRE, State, side_at
from .table import is_stuck
from .trips import NEVER, journey_worth
from .view import ACTION, BotView, card_worth, effects_worth, known_stock, worth
from .visits import visit_worth

SPENT_CARD = 0.15  # for the Laboratory
UNBLOCKED = 0.8


def strike_worth(rules: Rules, state: State, view: BotView, card: int, target: int) -> float:
    """What playing a horror card on this target is worth, less its cost."""
    own = rules.horror_cards[card]
    victims, total = victims_at(state, own, target), 0.0
    if not victims:
        return NEVER
    if own.kind == ADVANCE and state.phase == "table":
        if not is_stuck(rules, state):  # or it would only do the rival a favour
            return NEVER
        total = 0.6
    elif own.kind == ADVANCE:
        red, vigor = lowest_fare(rules, state, target)
        if red == TOO_FAR:
            return NEVER
        way = journey_worth(rules, state, view, red, vigor, 1 << target)
        total = visit_worth(rules, state, view, target, PRIMARY, False) + way - ACTION
        total *= 0.3 if side_at(rules, state, target).spaces & SHARED else 1.0
    while victims:
        for effect in own.effects:
            if effect.verb in (GAIN, LOSE, STEAL):
                lost = min(effect.amount, known_stock(rules, state, lowest(victims), effect.what))
                harm = rules.guide.price[effect.what] * (
                    -effect.amount if effect.verb == GAIN else lost
                )
                total += harm / (state.players - 1) + harm * (effect.verb == STEAL)
        victims &= victims - 1
    cost = worth(rules, state, view, DARK, -reach(rules, state, target))
    return (
        (UNBLOCKED * total + SPENT_CARD * (1 - view.late)) * view.horror + cost - card_worth(view)
    )


def best_strike(rules: Rules, state: State, view: BotView, card: int) -> float:
    """What a horror card is worth on the best target that holds a rival."""
    best, tried = NEVER, 0
    for rival in state.vampire:
        target = rival.chamber if state.phase == "table" else rival.cell
        if target != CENTRE and not tried >> target & 1:
            tried |= 1 << target
            if can_aim(rules, state, rules.horror_cards[card], target):
                best = max(best, strike_worth(rules, state, view, card, target))
    return best


def block_worth(rules: Rules, state: State, view: BotView) -> float:
    """What blocking the horror card in play is worth, less its cost."""
    effects = rules.horror_cards[state.turn.card].effects
    harm = -effects_worth(rules, state, view, effects, 1)
    if has(effects, EXPEL) and state.phase == "table":
        harm -= 0.5  # a free return to the centre
    if has(effects, EXPEL) and state.phase == "move" and not state.waiting >> state.seat & 1:
        harm += 0.5 * ACTION
    cost = worth(rules, state, view, DARK, -state.turn.cost)
    return (harm + SPENT_CARD * (1 - view.late)) * view.horror + cost - card_worth(view)
