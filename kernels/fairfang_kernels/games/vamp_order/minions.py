"""Reactivating a minion, sending it on its way, and what it may do there."""

from fairfang_kernels import Moves

from .board import CELLS, NOWHERE
from .goods import modifier
from .locations import minion_space
from .names import CHURCH, COIN, DARK, FOREST, MARKET, WAKE_COST
from .printed import PRIMARY, Rules
from .state import PASS, WAKE, Minion, State, barred, side_at, vampires_at


def wake_cost(rules: Rules, state: State) -> int:
    """The dark that reactivating the mover's minion costs, near the vampire's way or far off."""
    is_near = state.turn.been >> state.vampire[state.mover].minion.cell & 1
    cost = rules.wake_near if is_near else rules.wake_far
    return max(cost + modifier(rules, state, state.mover, WAKE_COST), 0)


def offer_waking(rules: Rules, state: State, moves: Moves) -> None:
    """Offer WAKE, if the mover has a sleeping minion and the dark for it."""
    vampire = state.vampire[state.mover]
    if vampire.minion.sleeps() and vampire.stock[DARK] >= wake_cost(rules, state):
        moves.add(WAKE)


def wake(rules: Rules, state: State) -> None:
    """Pay for the mover's minion to be active again."""
    vampire = state.vampire[state.mover]
    vampire.stock[DARK] -= wake_cost(rules, state)
    vampire.minion.is_active = True


def errand_cost(rules: Rules, state: State, cell: int) -> int:
    """The dark for a minion's shortest way to a cell; NOWHERE if Van Helsing bars them all."""
    for path in rules.paths[state.vampire[state.mover].minion.cell * CELLS + cell]:
        if not path.cells & barred(state):
            return path.steps * rules.minion_step
    return NOWHERE


def offer_errands(rules: Rules, state: State, moves: Moves) -> None:
    """Offer PASS, and each cell that the mover can pay to send its minion to."""
    moves.add(PASS)
    for cell in range(CELLS):
        if 0 <= errand_cost(rules, state, cell) <= state.vampire[state.mover].stock[DARK]:
            moves.add(1 + cell)


def send(rules: Rules, state: State, move: int) -> None:
    """Move the minion to the chosen cell, or PASS. One that is sent to the Church is lost."""
    vampire, cell = state.vampire[state.mover], move - 1
    state.step = "next turn"
    if move == PASS:
        return
    vampire.stock[DARK] -= errand_cost(rules, state, cell)
    vampire.minion.is_on_primary &= cell == vampire.minion.cell
    vampire.minion.cell = cell
    if state.site_at[cell] == CHURCH:
        lose_minion(state, vampire.minion)
    else:
        state.step = "minion acts"


def entry_fee(rules: Rules, state: State, cell: int) -> int:
    """The coins that a minion pays to act in a cell: a fee at the Market, if a vampire is there."""
    is_busy = state.site_at[cell] == MARKET and vampires_at(state, cell) != 0
    return rules.minion_market_fee * is_busy


def may_act(rules: Rules, state: State, cell: int) -> bool:
    """Whether the mover's minion may act in a cell.

    It may not repeat its last location, or act where its master did, and it must pay any fee.
    """
    master = state.vampire[state.mover]
    if state.site_at[cell] == master.minion.last_site or (master.acts and cell == master.cell):
        return False
    return master.stock[COIN] >= entry_fee(rules, state, cell)


def is_deadly(state: State, cell: int) -> bool:
    """Whether a minion that acts in this cell is lost to Van Helsing."""
    return cell == state.van_helsing and state.site_at[cell] != FOREST


def set_to_work(rules: Rules, state: State, move: int) -> None:
    """Have the minion take its location's action, which puts it to sleep; or PASS."""
    vampire = state.vampire[state.mover]
    state.step, minion = "next turn" if move == PASS else "act", vampire.minion
    if move != PASS:
        vampire.stock[COIN] -= entry_fee(rules, state, minion.cell)
        minion.is_active, minion.last_site = False, state.site_at[minion.cell]
        minion.is_on_primary = minion_space(side_at(rules, state, minion.cell).spaces) == PRIMARY
        state.turn.by_minion, state.turn.is_doomed = True, is_deadly(state, minion.cell)


def lose_minion(state: State, minion: Minion) -> None:
    """Remove a player's minion, if there is one. Its card leaves the game."""
    state.pupils_gone += minion.cell != NOWHERE
    minion.cell, minion.is_active, minion.is_on_primary = NOWHERE, False, False
