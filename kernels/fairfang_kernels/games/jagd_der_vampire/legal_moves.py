"""The moves at each step."""

from fairfang_kernels import Column, Moves

from .cards import BRIDGE, DUEL_1, GLOVE, SPEED, SPELLS
from .state import (
    DUNGEON,
    FLY,
    FREE_STEPS,
    MOST_PAID,
    NO,
    PAY_FEE,
    PEEK,
    RESUPPLY,
    ROLL_DOUBLE,
    SPEED_STEPS,
    STOP,
    WALK,
    YES,
    Rules,
    State,
    closed_towers,
)


def legal(rules: Rules, state: State, moves: Moves) -> None:
    """Offer the moves of the present step, or the one move 0 for an event."""
    step = state.step
    if step == "cast":
        for spell in range(DUEL_1):
            if can_cast(rules, state, spell):
                moves.add(spell)
        moves.add(STOP)
    elif step == "act":
        offer_actions(rules, state, moves)
    elif step == "pick":
        for slot in range(len(state.display)):
            moves.add(slot)
        moves.add(STOP)
    elif step == "walk":
        offer_walks(rules, state, moves)
    elif step == "tempt fate":
        moves.add(NO)
        moves.add(YES)
    elif step in ("discard", "lose", "attack", "defend", "rob what"):
        offer_spells(rules, state, moves)
    elif step == "flight":
        if rules.flight_moves and len(spaces_like(rules, state)) > 1:
            moves.add(FLY)
        moves.add(PEEK)
    elif step == "fly":
        for space in spaces_like(rules, state):
            if space != state.place[state.seat]:
                moves.add(space)
    elif step == "rob whom":
        for seat in range(state.players):
            if can_rob(state, seat):
                moves.add(seat)
    elif step == "peek" or step == "open":
        offer_each(moves, closed_towers(rules, state))
    elif step == "lift bridge":
        offer_each(moves, state.bridged)
    elif step == "lay bridge":
        offer_each(moves, free_gaps(rules, state) & ~state.turn.lifted)
    else:
        moves.add(0)


def can_cast(rules: Rules, state: State, spell: int) -> bool:
    """Whether the seat holds this spell and has a play left, and the spell could do something."""
    if not state.hand[state.seat].count(spell) or state.turn.plays == rules.spells_per_turn:
        return False
    if spell == GLOVE:
        victims = 0
        for seat in range(state.players):
            victims += can_rob(state, seat)
        return victims > 0
    if spell == BRIDGE:
        return free_gaps(rules, state) != 0
    return spell != SPEED or not state.turn.fate_draws


def can_rob(state: State, seat: int) -> bool:
    """Whether this seat is a rival who holds a spell other than a glove."""
    return seat != state.seat and state.hand[seat].size() > state.hand[seat].count(GLOVE)


def spaces_like(rules: Rules, state: State) -> Column[int]:
    """The spaces of the same colour as the one that the seat stands on."""
    return rules.spaces_of[rules.colour_of[state.place[state.seat]]]


def free_gaps(rules: Rules, state: State) -> int:
    """The set of gaps that have no bridge."""
    return (1 << rules.routes.gaps) - 1 & ~state.bridged


def offer_actions(rules: Rules, state: State, moves: Moves) -> None:
    """Offer a move or the ways out of the dungeon, and a resupply."""
    if state.place[state.seat] != DUNGEON:
        moves.add(WALK)
    else:
        if state.bottles[state.seat] >= rules.dungeon_fee:
            moves.add(PAY_FEE)
        if rules.dungeon_doubles:
            moves.add(ROLL_DOUBLE)
    moves.add(RESUPPLY)


def offer_walks(rules: Rules, state: State, moves: Moves) -> None:
    """Offer each space that the seat's bottles and speeds can reach, and the yard if they can."""
    routes, here = rules.routes, state.place[state.seat]
    reach = FREE_STEPS + SPEED_STEPS * state.turn.speeds + min(state.bottles[state.seat], MOST_PAID)
    row = routes.row(state.bridged, here)
    for place in range(routes.spaces):
        space = routes.nearest(row, place)
        if routes.steps(row, space) > reach:  # the start comes before the walker's own space
            break
        moves.add(space)
    if routes.to_yard(state.bridged, here) <= reach:
        moves.add(routes.spaces)


def offer_spells(rules: Rules, state: State, moves: Moves) -> None:
    """Offer the spells that may be discarded, lost, played in a duel or stolen."""
    is_duel, is_robbery = state.step in ("attack", "defend"), state.step == "rob what"
    hand = state.hand[state.turn.robbed if is_robbery else state.seat]
    for spell in range(DUEL_1 if is_duel else 0, len(SPELLS)):
        if hand.count(spell) and not (is_robbery and spell == GLOVE):
            moves.add(spell)
    if state.step == "discard" or (is_duel and not (rules.duel_card_forced and len(moves))):
        moves.add(STOP)


def offer_each(moves: Moves, bits: int) -> None:
    """Offer each member of a set as a move."""
    place = 0
    while bits >> place:
        if bits >> place & 1:
            moves.add(place)
        place += 1


def spell_taken(rules: Rules, state: State, move: int) -> int | None:
    """The spell that a move picks from the display or steals, if any."""
    if state.step == "pick" and move != STOP:
        return state.display[move]
    return move if state.step == "rob what" else None
