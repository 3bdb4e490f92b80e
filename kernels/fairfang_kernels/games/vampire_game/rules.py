"""A turn of The Vampire Game: roll, fly, attack, walk, rescue. `walking` lists the options."""

from fairfang_kernels import Dice

from .board import FAR, SEATS
from .state import NOBODY, NOWHERE, RESCUE, SURVIVAL, Rules, State, end_of, space_of


def setup(rules: Rules, state: State, dice: Dice) -> None:
    drawn = dice.below(rules.bats)  # drawn in any case, so that every start meets the same rolls
    state.bat = drawn if rules.first_bat == NOWHERE else rules.first_bat
    state.still_in = state.players
    for seat in range(SEATS):
        state.square[seat] = rules.home[seat] if seat < state.players else NOWHERE
    for space in range(1, rules.spaces + 1):
        add_garlic(state, space, rules.garlic_per_space)


def begin_turn(rules: Rules, state: State, dice: Dice) -> None:
    """No choice changes the flight, so it is settled before the player picks."""
    state.streak += 1
    state.roll = rules.player_die.roll(dice)
    state.flight = rules.vampire_die[state.still_in].roll(dice)
    state.stocked_before = state.stocked
    state.again = False
    fly(rules, state)
    if state.victim != NOBODY:
        attack(rules, state, state.victim)


def fly(rules: Rules, state: State) -> None:
    """The Vampire stops early on the first opponent in its way."""
    flown, victim = state.flight + 1, NOBODY
    for seat in range(SEATS):
        if state.square[seat] != NOWHERE:
            ahead = ahead_of_vampire(rules, state, state.square[seat])
            if (ahead < flown) & (seat != state.seat):
                flown, victim = ahead, seat
    state.victim = victim
    state.flew_from = rules.circuit[state.bat]
    state.bat += min(flown, state.flight)
    while state.bat >= rules.bats:
        state.bat -= rules.bats


def ahead_of_vampire(rules: Rules, state: State, square: int) -> int:
    """How far it must fly to enter the square: a full lap for its own, FAR off the circuit."""
    bat = rules.bat_on[square]
    ahead = bat - state.bat
    ahead += rules.bats * (ahead <= 0)
    return FAR if bat == NOWHERE else ahead


def attack(rules: Rules, state: State, victim: int) -> None:
    state.lost[victim] += state.carrying[victim]
    state.carrying[victim] = False
    if state.garlic[victim]:
        save(rules, state, victim)
    else:
        bite(rules, state, victim)


def save(rules: Rules, state: State, victim: int) -> None:
    add_garlic(state, state.garlic[victim], 1)
    state.garlic[victim] = 0
    state.saves[victim] += 1
    state.square[victim] = rules.home[victim]
    state.again = rules.again_after_save


def bite(rules: Rules, state: State, victim: int) -> None:
    state.bites[victim] += 1
    state.again = rules.again_after_bite
    if state.bites[victim] == rules.bites_to_lose:
        eliminate(state, victim)
    elif not rules.bitten_stays:
        state.square[victim] = rules.home[victim]


def eliminate(state: State, victim: int) -> None:
    state.square[victim] = NOWHERE
    state.eliminated[victim] = True
    state.eliminated_turn[victim] = state.turns
    state.still_in -= 1
    if state.still_in == 1:
        state.win(state.seat, SURVIVAL)


def apply(rules: Rules, state: State, move: int, dice: Dice) -> None:
    seat, square, space = state.seat, end_of(move), space_of(move)
    state.square[seat] = square
    if space:
        state.garlic[seat] = space
        add_garlic(state, space, -1)
    if square == rules.castle:
        state.carrying[seat] = True
    elif (square == rules.home[seat]) & state.carrying[seat]:
        rescue(rules, state, seat)
    pass_dice(rules, state)


def rescue(rules: Rules, state: State, seat: int) -> None:
    state.carrying[seat] = False
    state.rescued[seat] += 1
    if state.rescued[seat] == rules.princesses_to_win:
        state.win(seat, RESCUE)


def pass_dice(rules: Rules, state: State) -> None:
    seat = state.seat
    if not state.again or state.streak == rules.max_consecutive_turns:
        state.streak = 0
        while True:
            seat = 0 if seat + 1 == state.players else seat + 1
            if not state.eliminated[seat]:
                break
    state.end_turn(seat)


def add_garlic(state: State, space: int, cards: int) -> None:
    state.stock[space] += cards
    if state.stock[space]:
        state.stocked |= 1 << space
    else:
        state.stocked &= ~(1 << space)
