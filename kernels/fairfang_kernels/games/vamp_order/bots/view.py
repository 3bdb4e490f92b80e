"""One bot's tastes and outlook, and what goods and effects are worth to it, in power."""

from fairfang_kernels import Record

from ..board import LINES
from ..names import DRAW, GAIN, GOODS, INFLUENCE, LOSE, PUBLIC, STEAL
from ..printed import Effects, Rules
from ..secrets import usual_stock
from ..state import State
from ..van_helsing import hunted_seat

# These are our own estimates.
CARD_WORTH = 0.25  # a horror card in hand
ACTION = 1.2  # an ordinary one
GLUT = 0.35  # how much less a good is worth in a large stock, since chambers must alternate
CURVE = 32  # stocks, from 0, whose worth the guide lists


class BotView(Record):
    """A strategy's parameters, and what it notes about the round before it weighs its moves."""

    hunting: float
    trading: float
    pupils: float
    minions: float
    society: float
    horror: float
    bids: float
    expels: bool
    waits: bool
    invests: bool  # in this round
    wanted: int  # by Van Helsing
    left: int  # rounds after this one
    curves: int  # where those for this round begin, in the guide
    late: float  # from 0 to 1, over the last four


def look_ahead(rules: Rules, state: State, view: BotView) -> None:
    """Note in the view how near the end is, and whom Van Helsing is after."""
    view.left = rules.rounds - state.round
    view.late = max(LINES - view.left, 0) / LINES
    view.curves = max(LINES - view.left, 0) * len(GOODS) * CURVE
    view.wanted = hunted_seat(rules, state)


def worth(rules: Rules, state: State, view: BotView, good: int, change: int) -> float:
    """What a change in its stock of one good is worth to a bot, in power."""
    held = state.vampire[state.seat].stock[good]
    after, curve = max(held + change, 0), view.curves + good * CURVE
    if max(held, after) >= CURVE:
        return (after - held) * rules.guide.price[good] * (1 - GLUT)
    gained = rules.guide.curves[curve + after] - rules.guide.curves[curve + held]
    return gained * (1 + view.society * (1 - view.late)) if good == INFLUENCE else gained


def card_worth(view: BotView) -> float:
    """What a horror card in hand is worth, which is less as the end nears."""
    return CARD_WORTH * (1 - 0.7 * view.late)


def effects_worth(rules: Rules, state: State, view: BotView, effects: Effects, times: int) -> float:
    """What effects are worth if they fall on this bot so many `times`; a cost has it negative."""
    total = 0.0
    for effect in effects:
        if effect.verb in (GAIN, LOSE, STEAL):
            change = effect.amount * times if effect.verb == GAIN else -effect.amount
            total += worth(rules, state, view, effect.what, change)
        elif effect.verb == DRAW:
            total += effect.amount * card_worth(view)
    return total


def known_stock(rules: Rules, state: State, rival: int, good: int) -> int:
    """How much of a good this bot takes a rival to hold."""
    is_seen = rules.recalls[state.seat] or PUBLIC >> good & 1 == 1
    return state.vampire[rival].stock[good] if is_seen else usual_stock(rules, good)
