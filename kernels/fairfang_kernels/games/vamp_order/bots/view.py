"""One bot's tastes and outlook, and what goods and effects are worth to it, in power."""

from fairfang_kernels import Record

from ..board import LINES
from ..names import DARK, DRAW, FEAR, GAIN, INFLUENCE, LETTER, LOSE, PUBLIC, STEAL
from ..printed import Effects, Rules
from ..secrets import usual
from ..state import State

# These are our own estimates.
CARD_WORTH = 0.25  # a horror card in hand
FEAR_SHARE = 0.7  # of its penalty, while there is time to shed it
ACTION = 1.2  # an ordinary one
SLACK = 0.2  # how much less a good is worth outside a whole lot; more, as the end nears
GLUT, GLUT_LOTS = 0.35, 4  # the same past so many lots, since chambers must alternate


class View(Record):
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
    left: int  # rounds after this one
    late: float  # from 0 to 1, over the last four


def look_ahead(rules: Rules, state: State, view: View) -> None:
    view.left = rules.rounds - state.round
    view.late = max(LINES - view.left, 0) / LINES


def stock_worth(rules: Rules, view: View, good: int, held: int) -> float:
    price, rate = rules.guide.price[good], rules.rates[good]
    if good >= FEAR:
        return held * price * (FEAR_SHARE + (1 - FEAR_SHARE) * view.late if good == FEAR else 1)
    if good in (DARK, LETTER):
        return (held - GLUT * max(held - GLUT_LOTS, 0)) * price * (1 - 0.6 * view.late)
    loose = (SLACK + 0.7 * view.late) * (held % rate.lot)
    price *= 1 + view.society * (good == INFLUENCE) * (1 - view.late)
    return (held - loose - GLUT * max(held - GLUT_LOTS * rate.lot, 0)) * price


def worth(rules: Rules, state: State, view: View, good: int, change: int) -> float:
    held = state.vampire[state.seat].stock[good]
    after = stock_worth(rules, view, good, max(held + change, 0))
    return after - stock_worth(rules, view, good, held)


def card_worth(view: View) -> float:
    return CARD_WORTH * (1 - 0.7 * view.late)


def effects_worth(rules: Rules, state: State, view: View, effects: Effects, times: int) -> float:
    """If they fall on this bot. For a cost, `times` is negative."""
    total = 0.0
    for effect in effects:
        if effect.verb in (GAIN, LOSE, STEAL):
            change = effect.amount * times if effect.verb == GAIN else -effect.amount
            total += worth(rules, state, view, effect.what, change)
        elif effect.verb == DRAW:
            total += effect.amount * card_worth(view)
    return total


def known(rules: Rules, state: State, rival: int, good: int) -> int:
    """What this bot takes a rival to hold."""
    is_seen = rules.recalls[state.seat] or PUBLIC >> good & 1 == 1
    return state.vampire[rival].stock[good] if is_seen else usual(rules, good)
