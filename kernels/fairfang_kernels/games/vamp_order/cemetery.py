"""Digging up prey, and exhuming a pupil as a minion."""

from fairfang_kernels import Dice, Moves

from .board import CELLS, LINES, NOWHERE, distance
from .goods import affords, pay, resolve
from .minions import lose_minion
from .names import CHURCH, RAISES, RELIGIOUS
from .printed import Effects, Rules
from .state import PASS, State

SEEN_AT_NIGHT = 2


def most_digs(rules: Rules, state: State, by_day: int) -> int:
    """How many digs the seat can pay for, and the cemetery has prey for."""
    return min(len(state.graves), affords(state.vampire[state.seat], rules.digs[by_day]))


def pay_for_digs(rules: Rules, state: State, count: int) -> None:
    """Pay for so many digs, and start on the first."""
    pay(state.vampire[state.mover], rules.digs[state.turn.is_day], count)
    state.turn.count, state.step = count, "dig" if count else "exhume"


def dig(state: State, dice: Dice) -> None:
    """Draw prey from the cemetery to choose from: one by day, and two at night."""
    for _ in range(min(1 if state.turn.is_day else SEEN_AT_NIGHT, len(state.graves))):
        state.seen.add(state.graves.draw_at_random(dice))
    state.step = "keep"


def dug_reward(rules: Rules, card: int) -> Effects:
    """What a prey gives when it is dug up: the lower half, for a religious one."""
    prey = rules.prey[card]
    return prey.lower if prey.rank == RELIGIOUS else prey.gives


def keep(rules: Rules, state: State, place: int, dice: Dice) -> None:
    """Take the reward of one of the prey dug up, and put any other back."""
    card = state.seen.take(place)
    state.seen.move_to(state.graves)
    state.prey_gone.add(card)
    resolve(state, state.mover, dug_reward(rules, card), dice)
    state.turn.count -= 1
    state.step = "dig" if state.turn.count else "exhume"


def can_exhume(rules: Rules, state: State) -> bool:
    """Whether the cemetery holds a pupil, and the seat can pay to raise it."""
    return state.dead_pupils > 0 and affords(state.vampire[state.seat], rules.exhume) > 0


def offer_minion(rules: Rules, state: State, moves: Moves) -> None:
    """Offer PASS, and each safe cell at or beside the cemetery for a new minion."""
    moves.add(PASS)
    for cell in range(CELLS if can_exhume(rules, state) else 0):
        is_safe = state.site_at[cell] != CHURCH and cell != state.van_helsing
        if distance(cell, state.turn.cell) <= 1 and is_safe:
            moves.add(1 + cell)


def exhume(rules: Rules, state: State, move: int) -> None:
    """Raise a minion in the chosen cell, in place of any old one; or PASS."""
    state.step, vampire = "acted", state.vampire[state.mover]
    if move != PASS:
        pay(vampire, rules.exhume, 1)
        lose_minion(state, vampire.minion)
        vampire.minion.cell, vampire.minion.is_active = move - 1, True
        vampire.minion.last_site, state.turn.is_doomed = NOWHERE, False
        state.dead_pupils -= 1
        state.deeds[state.mover][RAISES + (state.round - 1) // LINES] += 1
