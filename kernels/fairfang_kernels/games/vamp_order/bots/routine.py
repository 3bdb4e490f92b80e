"""The routine that all four strategies follow, and their tastes."""

from typing import Annotated

from pydantic import Field

from fairfang_kernels import Dice, Moves, cheapest, preset

from ..cemetery import dug_reward
from ..discards import KINDS, PREY_CARD, excess
from ..movement import paths_to
from ..prey import beside, huntable
from ..printed import Rules
from ..state import CARD, PASS, WAKE, State
from ..steps import DISCARDS, PAUSES
from . import schemes, table, trips, visits
from .view import BotView, effects_worth, look_ahead

Taste = Annotated[float, Field(ge=-1, le=10)]
Multiplier = Annotated[float, Field(ge=0, le=10)]
RoundNumber = Annotated[int, Field(ge=1, le=20)]
MARGIN = 0.01  # by which anything must beat passing


def hunter(
    rules: Rules,
    state: State,
    moves: Moves,
    dice: Dice,
    hunting: Taste = 0.15,
    trading: Taste = 0.0,
    society: Taste = 0.0,
    pupils: Multiplier = 1.0,
    minions: Multiplier = 1.0,
    horror: Multiplier = 1.0,
    bids: Multiplier = 1.0,
    expels: bool = True,
    waits: bool = False,
    invests_from: RoundNumber = 1,
    invests_until: RoundNumber = 20,
) -> int:
    """Takes pairs of prey, cashes them at the Laboratory, and sheds its fear before the end."""
    view = BotView()
    view.hunting, view.trading, view.society = hunting, trading, society
    view.pupils, view.minions, view.horror, view.bids = pupils, minions, horror, bids
    view.expels, view.waits = expels, waits
    view.invests = invests_from <= state.round <= invests_until
    look_ahead(rules, state, view)
    return cheapest(moves, dice, regret, rules, state, view)


merchant = preset(
    hunter,
    "merchant",
    "Works the Bank, and buys at the Market what makes whole lots for the chambers.",
    hunting=0.0,
    trading=0.3,
)
minion_keeper = preset(
    hunter,
    "minion_keeper",
    "Hires pupils early, raises a minion as soon as it can, and feeds it dark.",
    hunting=0.0,
    pupils=2.0,
    minions=2.0,
)
socialite = preset(
    hunter,
    "socialite",
    "Gathers influence, bids high for tributes, and leads Van Helsing onto its rivals.",
    hunting=0.0,
    society=0.7,
    bids=1.5,
)


def regret(rules: Rules, state: State, view: BotView, move: int) -> float:
    """A move's `appeal`, negated so that `cheapest` picks the best."""
    return -appeal(rules, state, view, move)


def appeal(rules: Rules, state: State, view: BotView, move: int) -> float:
    """What a move of the present step is worth to a bot, mostly in power."""
    step, turn = state.step, state.turn
    if step == "go":
        return trips.trip_worth(rules, state, view, move // 3, move % 3)
    if step == "shift":
        return trips.stay_worth(rules, state, view, move // 3, move % 3)
    if step == "chamber":
        return table.chamber_worth(rules, state, view, move)
    if step == "route":
        return trips.route_worth(rules, state, view, paths_to(rules, state, turn.goal // 3)[move])
    if step == "aim":
        return schemes.strike_worth(rules, state, view, turn.card, move)
    if step in DISCARDS:
        if excess(state) == PREY_CARD:
            return -visits.sale_worth(rules, state, view, PREY_CARD, move)
        return -visits.keeping_worth(rules, state, view, excess(state), move)
    if step == "bar" or step == "keep":
        effects = rules.bar_choice[move] if step == "bar" else dug_reward(rules, state.seen[move])
        return effects_worth(rules, state, view, effects, 1)
    return MARGIN if move == PASS else over_passing(rules, state, view, move)


def over_passing(rules: Rules, state: State, view: BotView, move: int) -> float:
    """How much better a move is than PASS, at the steps where a bot may pass."""
    step, turn = state.step, state.turn
    if step in PAUSES:
        if move == WAKE:
            return trips.waking_worth(rules, state, view)
        return schemes.best_strike(rules, state, view, move - CARD)
    if step == "hunt" or step == "hunt again":
        extra = effects_worth(rules, state, view, rules.pair_reward, 1) + view.hunting
        if step == "hunt":
            places = 0 if turn.by_minion else huntable(state, turn.cell) & beside(1 << move - 1)
            extra = max(visits.second_catch(rules, state, view, places) + extra, 0) * (places > 0)
        return visits.catch_worth(rules, state, view, move - 1) + extra
    if step == "trade":
        return visits.deal_worth(rules, state, view, (move - 1) // 2, (move - 1) % 2)
    if step == "laboratory":
        return visits.sale_worth(rules, state, view, (move - 1) % KINDS, (move - 1) // KINDS)
    if step == "castle":
        return visits.bundles_worth(rules, state, view, turn.is_day, move)
    if step == "hire":
        return visits.hire_worth(rules, state, view, move - 1)
    if step == "digs":
        return visits.digs_worth(rules, state, view, turn.is_day, move)
    if step == "exhume":
        return visits.minion_worth(rules, state, view)
    if step == "errand":
        return trips.errand_worth(rules, state, view, move - 1)
    if step == "defend":
        return schemes.block_worth(rules, state, view)
    if step == "bid":
        return table.bid_worth(rules, state, view, move)
    return trips.favor_worth(rules, state, view) if step == "favor" else 1.0
