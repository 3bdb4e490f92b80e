"""Taking a location's action, as a vampire or as a minion. The larger ones have their own files."""

from fairfang_kernels import Dice, Moves

from .goods import PLENTY, gain, resolve, trigger, wealth
from .names import BAR, CEMETERY, CHURCH, COIN, DRACULAS_CASTLE, INSTITUTE, LABORATORY, MARKET
from .prey import huntable
from .printed import SHARED, Rules
from .state import State, is_day, side_at


def act(rules: Rules, state: State, dice: Dice) -> None:
    """Give the space's rewards, and start the action of the vampire's or the minion's location."""
    turn, vampire = state.turn, state.vampire[state.mover]
    if not turn.by_minion and not vampire.acts:
        state.step = "after acting"
        return
    cell = vampire.minion.cell if turn.by_minion else vampire.cell
    side, site = side_at(rules, state, cell), state.site_at[cell]
    turn.cell, turn.site, turn.is_day = cell, site, is_day(state, cell)
    turn.wealth = wealth(rules, vampire)
    space = minion_space(side.spaces) if turn.by_minion else vampire.space
    resolve(state, state.mover, side.gives[space], dice)
    if not turn.by_minion:
        trigger(rules, state, state.mover, site)

    if huntable(state, cell):
        state.step = "hunt"
    elif site == MARKET:
        state.step = "trade"
    elif site == DRACULAS_CASTLE:
        state.step = "castle"
    elif site == INSTITUTE:
        state.step = "hire"
    elif site == LABORATORY:
        state.step = "laboratory"
    elif site == CEMETERY:
        state.step = "digs"
    elif site == BAR and turn.is_day:
        state.step = "bar"
    else:
        state.first_token = state.mover if site == CHURCH and turn.is_day else state.first_token
        state.step = "acted"


def minion_space(spaces: int) -> int:
    """The space that a minion uses, from a side's set of them: the shared one, if there is one."""
    return min(spaces, SHARED)


def count_action(rules: Rules, state: State) -> None:
    """Note an action and what it gained, for the report's usage tables."""
    turn, seat = state.turn, state.mover
    gained = wealth(rules, state.vampire[seat]) - turn.wealth
    if turn.by_minion:
        state.errands[seat][turn.site] += 1
        state.errand_gains[seat][turn.site] += gained
        state.minion_actions[seat] += 1
    else:
        state.visits[seat][turn.site] += 1
        state.visit_gains[seat][turn.site] += gained


def offer_up_to(moves: Moves, most: int) -> None:
    """Offer each number from 0 to `most`, or to PLENTY if that is less."""
    for count in range(min(most, PLENTY) + 1):
        moves.add(count)


def take_bar_choice(rules: Rules, state: State, choice: int, dice: Dice) -> None:
    """Give the reward that the player chose at the day Bar."""
    resolve(state, state.mover, rules.bar_choice[choice], dice)
    state.step = "acted"


def most_bundles(rules: Rules, state: State, by_day: int) -> int:
    """How many of the Castle's bundles the seat can pay for."""
    return state.vampire[state.seat].stock[COIN] // rules.castle[by_day].price


def buy_at_castle(rules: Rules, state: State, count: int) -> None:
    """Buy so many of the Castle's bundles."""
    offer = rules.castle[state.turn.is_day]
    gain(state, state.mover, COIN, -offer.price * count)
    for part in offer.gives:
        gain(state, state.mover, part.what, part.amount * count)
    state.step = "acted"
