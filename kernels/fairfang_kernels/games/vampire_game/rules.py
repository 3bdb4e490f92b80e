"""A turn of The Vampire Game: roll, fly, attack, walk, rescue. `legal_moves` lists the options."""

from fairfang_kernels import Dice, seldom

from .board import FAR, SEATS
from .forecasts import Flight
from .move_codes import AS_ROLLED, end_of, space_of
from .state import FORWARDS, NOBODY, NOWHERE, TWO_DICE, Rules, State, crowd


def setup(rules: Rules, state: State, dice: Dice) -> None:
    """Put the Vampire on the circuit, the garlic on its spaces, and every piece at home."""
    drawn = dice.below(rules.bats)  # drawn in any case, so that every start meets the same rolls
    state.bat = drawn if rules.first_bat == NOWHERE else rules.first_bat
    state.vampire = rules.circuit[state.bat]
    state.still_in = state.players
    for space in range(1, rules.spaces + 1):
        add_garlic(state, space, rules.garlic_per_space)
    for seat in range(SEATS):
        state.square[seat] = rules.home[seat] if seat < state.players else NOWHERE
        state.head_start[seat] = rules.head_start[seat]
        if rules.first_garlic[seat]:
            take_garlic(state, seat, rules.first_garlic[seat])


def begin_turn(rules: Rules, state: State, dice: Dice) -> None:
    """Roll both dice, and fly the Vampire unless it is to be steered. No walk alters a flight."""
    state.streak += 1
    state.mark[state.seat] = 0  # a piece is never in its own way
    state.roll = rules.player_die.roll(dice) + state.head_start[state.seat]
    state.head_start[state.seat] = 0
    state.flight = rules.vampire_die[state.still_in].roll(dice)
    state.stocked_before = state.stocked
    state.again = False
    if seldom(rules.steering):
        offer_flights(rules, state, dice)
    if not seldom(state.steering):
        fly(rules, state, FORWARDS)


def offer_flights(rules: Rules, state: State, dice: Dice) -> None:
    """Find the player's second choice of flight: another roll, or the first one backwards."""
    die = rules.vampire_die[state.still_in]
    state.other_flight = die.roll(dice) if rules.steering == TWO_DICE else -state.flight
    state.steering = state.other_flight != state.flight


def steered(state: State, move: int) -> tuple[int, int]:
    """The length and the direction of the flight that a steering move picks."""
    flight = state.flight if move == AS_ROLLED else state.other_flight
    return abs(flight), -FORWARDS if flight < 0 else FORWARDS


def fly(rules: Rules, state: State, way: int) -> None:
    """The Vampire flies its roll, but stops early on the first opponent in its way, and attacks."""
    state.flew_from, state.victim = state.vampire, NOBODY
    flight = rules.flight(state.bat, way * state.flight)
    if seldom(may_meet_an_opponent(flight, state)):
        flown, state.victim = first_victim(rules, state, state.flight, way)
        flight = rules.flight(state.bat, way * flown)
        if state.victim != NOBODY:
            attack(rules, state, state.victim)
    state.bat, state.vampire, state.flight_marks = flight.bat, flight.square, flight.ends


def may_meet_an_opponent(flight: Flight, state: State) -> bool:
    """False if the flight is sure to be clear. Squares may share a mark, so True proves nothing."""
    return flight.over & crowd(state) != 0


def first_victim(rules: Rules, state: State, flight: int, way: int) -> tuple[int, int]:
    """How far a flight gets, and whom it meets: it stops on the first opponent in its way."""
    flown, victim = flight + 1, NOBODY
    for seat in range(SEATS):
        if state.square[seat] != NOWHERE:
            ahead = ahead_of_vampire(rules, state, state.square[seat], way)
            if (ahead < flown) & (seat != state.seat):
                flown, victim = ahead, seat
    return min(flown, flight), victim


def ahead_of_vampire(rules: Rules, state: State, square: int, way: int) -> int:
    """How far the Vampire must fly to enter a square: a lap for its own, FAR off the circuit."""
    bat = rules.bat_on[square]
    ahead = way * (bat - state.bat)
    ahead += rules.bats * (ahead <= 0)
    return FAR if bat == NOWHERE else ahead


def attack(rules: Rules, state: State, victim: int) -> None:
    """The victim loses any princess, and is saved by garlic or else bitten."""
    state.lost[victim] += state.carrying[victim]
    state.carrying[victim] = False
    if state.garlic[victim]:
        save(rules, state, victim)
    else:
        bite(rules, state, victim)


def save(rules: Rules, state: State, victim: int) -> None:
    """The victim returns its garlic card, and goes home unbitten."""
    add_garlic(state, state.garlic[victim], 1)
    state.garlic[victim] = 0
    state.saves[victim] += 1
    put(rules, state, victim, rules.home[victim])
    state.again = rules.again_after_save


def bite(rules: Rules, state: State, victim: int) -> None:
    """The victim takes a bite, and is put out, goes home or stays."""
    state.bites[victim] += 1
    if state.bites[victim] == 1:
        state.first_bite_turn[victim] = state.turns
    state.again = rules.again_after_bite
    if state.bites[victim] == rules.bites_to_lose:
        eliminate(state, victim)
    elif not rules.bitten_stays:
        put(rules, state, victim, rules.home[victim])


def eliminate(state: State, victim: int) -> None:
    """Put the victim out of the game. The last player in wins."""
    state.square[victim], state.mark[victim] = NOWHERE, 0
    state.eliminated[victim] = True
    state.knock_out(victim)
    state.eliminated_turn[victim] = state.turns
    state.still_in -= 1
    if state.still_in == 1:
        state.win(state.seat, "survival")


def apply(rules: Rules, state: State, move: int, dice: Dice) -> None:
    """Make a move: steer the Vampire; or walk, and end the turn."""
    if seldom(state.steering):
        state.flight, way = steered(state, move)
        state.steering = False
        fly(rules, state, way)
    else:
        walk(rules, state, end_of(move), space_of(move))
        pass_dice(rules, state)


def walk(rules: Rules, state: State, square: int, space: int) -> None:
    """Move the player to a square, with any garlic. It fetches or rescues a princess there."""
    seat = state.seat
    put(rules, state, seat, square)
    if seldom(space):
        take_garlic(state, seat, space)
    state.carrying[seat] |= square == rules.castle
    if seldom((square == rules.home[seat]) & state.carrying[seat]):
        rescue(rules, state, seat)


def rescue(rules: Rules, state: State, seat: int) -> None:
    """Count a princess as brought home. The last one needed starts the end of the game."""
    state.carrying[seat] = False
    state.rescued[seat] += 1
    if state.rescued[seat] == rules.princesses_to_win:
        state.last_round, state.again = True, False


def pass_dice(rules: Rules, state: State) -> None:
    """End the turn: the player goes again, the next one plays, or the game is won."""
    seat = state.seat
    if not state.again or state.streak == rules.max_consecutive_turns:
        state.streak = 0
        seat = state.seat_after(seat)
        if seldom(state.last_round) and (seat < state.seat or not rules.finish_round):
            declare_winners(rules, state)
    state.end_turn(seat)


def declare_winners(rules: Rules, state: State) -> None:
    """Every seat that has rescued enough princesses wins."""
    for seat in range(state.players):
        if state.rescued[seat] == rules.princesses_to_win:
            state.win(seat, "rescue")


def put(rules: Rules, state: State, seat: int, square: int) -> None:
    """Place a seat's piece on a square, and note that square's mark."""
    state.square[seat], state.mark[seat] = square, rules.routes.marks[square]


def take_garlic(state: State, seat: int, space: int) -> None:
    """Give a seat a card from a garlic space."""
    state.garlic[seat] = space
    add_garlic(state, space, -1)


def add_garlic(state: State, space: int, cards: int) -> None:
    """Change the number of cards on a garlic space, and note whether it has any."""
    state.stock[space] += cards
    if state.stock[space]:
        state.stocked |= 1 << space
    else:
        state.stocked &= ~(1 << space)
