"""The Institute's row of pupils."""

from fairfang_kernels import Dice, Moves

from .board import LINES
from .goods import affords, pay
from .names import HIRES
from .printed import Rules
from .state import EMPTY, PASS, State, mark_at

MOST_HIRES = 2


def can_hire(rules: Rules, state: State, cell: int, window: int) -> bool:
    """Whether a window has a pupil, is open on this cell's side, and the seat can pay for it."""
    own = rules.windows[window]
    is_shown = state.row[window] != EMPTY and own.mark & mark_at(state, cell) != 0
    return is_shown and affords(state.vampire[state.seat], own.cost) > 0


def offer_pupils(rules: Rules, state: State, moves: Moves) -> None:
    """Offer PASS, and each window that the player can hire from, up to two in a visit."""
    moves.add(PASS)
    for window in range(len(rules.windows) if state.turn.count < MOST_HIRES else 0):
        if can_hire(rules, state, state.turn.cell, window):
            moves.add(1 + window)


def hire(rules: Rules, state: State, move: int, dice: Dice) -> None:
    """Hire the pupil in the chosen window; or PASS, which ends the visit and refills the row."""
    seat, vampire = state.mover, state.vampire[state.mover]
    if move == PASS:
        fill_row(rules, state, dice)
        state.step, state.is_crowded = "acted", True
        return
    pupil, state.row[move - 1] = state.row[move - 1], EMPTY
    pay(vampire, rules.windows[move - 1].cost, 1)
    vampire.pupils.add(pupil)
    state.turn.count += 1
    state.hires[seat] += 1
    state.hired[seat][pupil] += 1
    state.deeds[seat][HIRES + (state.round - 1) // LINES] += 1


def fill_row(rules: Rules, state: State, dice: Dice) -> None:
    """Slide the pupils to the left, and fill the empty windows from the deck."""
    kept, deck = 0, state.pupil_deck
    for window in range(len(rules.windows)):
        state.row[kept] = state.row[window]
        kept += state.row[kept] != EMPTY
    for window in range(kept, len(rules.windows)):
        state.row[window] = deck.draw_at_random(dice) if len(deck) else EMPTY


def dismiss(rules: Rules, state: State, window: int, dice: Dice) -> None:
    """Send a window's pupil to the cemetery, and refill the row."""
    state.dead_pupils += state.row[window] != EMPTY
    state.row[window] = EMPTY
    fill_row(rules, state, dice)
