"""Noon: turning goods into power, one chamber at a time."""

from fairfang_kernels import Dice, Moves

from .board import lowest
from .goods import affords, gain, pay, trigger
from .names import (
    COIN,
    EXPELS,
    INFLUENCE,
    IS_EXPELLED,
    LETTER,
    NOON,
    OPENS,
    PERVERSION,
    POWER,
    RETURNS,
    TRADED,
    WAITS,
)
from .prey import fill_grid
from .printed import Rules
from .pupils import dismiss
from .state import CENTRE, CHAMBER, PASS, TO_CENTRE, State, everyone, first_of, most_of


def open_table(rules: Rules, state: State) -> None:
    """Give the noon bonuses, and start the high table with the seat of most influence."""
    for seat in range(state.players):
        trigger(rules, state, seat, NOON)
    opener = first_of(most_of(state, INFLUENCE, everyone(state)), state.first)
    state.last_opener = opener = rules.table_opener - 1 if rules.table_opener else opener
    state.deeds[opener][OPENS] += 1
    state.phase, state.waiting = "table", everyone(state)
    state.end_turn(opener)


def occupant(state: State, chamber: int) -> int:
    """The seat in a chamber, as a set, which is empty if there is none."""
    seats = 0
    for seat, vampire in enumerate(state.vampire):
        seats |= int(vampire.chamber == chamber) << seat
    return seats


def can_enter(rules: Rules, state: State, chamber: int) -> bool:
    """Whether the mover can pay for another chamber, and for expelling anyone in it."""
    vampire, cost = state.vampire[state.mover], rules.chambers[chamber].cost
    if chamber == vampire.chamber or not affords(vampire, cost):
        return False
    coins = rules.to_occupant + rules.to_supply if occupant(state, chamber) else 0
    for part in cost:
        coins += part.amount * (part.what == COIN)
    return vampire.stock[COIN] >= coins


def offer_chambers(rules: Rules, state: State, moves: Moves) -> None:
    """Offer to go inactive, to return to the centre, or to enter each affordable chamber."""
    vampire = state.vampire[state.mover]
    moves.add(PASS)
    if vampire.chamber != CENTRE and vampire.stock[LETTER] >= rules.centre_letters:
        moves.add(TO_CENTRE)
    for chamber in range(len(rules.chambers)):
        if can_enter(rules, state, chamber):
            moves.add(CHAMBER + chamber)


def take_turn(rules: Rules, state: State, move: int) -> None:
    """Make a move at the high table: go inactive, return to the centre, or enter a chamber."""
    seat, vampire = state.mover, state.vampire[state.mover]
    state.step = "next turn"
    if move == PASS:
        state.waiting &= ~(1 << seat)
        for chamber in range(0 if vampire.chamber == CENTRE else len(rules.chambers)):
            if can_enter(rules, state, chamber) and not occupant(state, chamber):
                state.deeds[seat][WAITS] += 1
                break
    elif move == TO_CENTRE:
        vampire.stock[LETTER] -= rules.centre_letters
        vampire.chamber = CENTRE
        state.deeds[seat][RETURNS] += 1
    else:
        enter(rules, state, move - CHAMBER)


def enter(rules: Rules, state: State, chamber: int) -> None:
    """Move into a chamber, expelling any occupant, and trade its cost for power."""
    seat, vampire = state.mover, state.vampire[state.mover]
    if rival := occupant(state, chamber):
        vampire.stock[COIN] -= rules.to_occupant + rules.to_supply
        gain(state, lowest(rival), COIN, rules.to_occupant)
        send_to_centre(state, lowest(rival))
        state.deeds[seat][EXPELS] += 1
        state.deeds[lowest(rival)][IS_EXPELLED] += 1
    vampire.chamber = chamber
    pay(vampire, rules.chambers[chamber].cost, 1)
    gain(state, seat, POWER, rules.chambers[chamber].power)
    gain(state, seat, PERVERSION, rules.expulsion_perversion if rival else 0)
    state.exchanges[seat][chamber] += 1


def send_to_centre(state: State, seat: int) -> None:
    """Expel a seat to the table's centre, which makes it active again."""
    state.vampire[seat].chamber = CENTRE
    state.waiting |= 1 << seat


def close_table(rules: Rules, state: State, dice: Dice) -> None:
    """End a noon: clear the chambers, refill the prey, discard a pupil, and end the stage."""
    for vampire in state.vampire:
        vampire.chamber = CENTRE
    fill_grid(rules, state, dice)
    dismiss(rules, state, rules.noon_discards, dice)
    for good in range(TRADED if rules.prices_reset else 0):
        state.cubes[good] = 0
    state.high_tables += 1
    state.end_stage()
    state.step = "new round"
