"""A player's options: to steer, or to walk. A forecast of the walk spares working it out."""

from fairfang_kernels import Moves, seldom

from .board import SEATS
from .move_codes import AS_ROLLED, OTHER_FLIGHT, space_of
from .routes import WalkRoutes
from .state import Rules, State, in_the_way
from .walking import list_walks


def legal(rules: Rules, state: State, moves: Moves) -> None:
    """Offer the two flights while the player steers, or else every end of its walk."""
    if seldom(state.steering):
        moves.add(AS_ROLLED)
        moves.add(OTHER_FLIGHT)
        return
    throw = rules.routes.throw(state.seat, state.square[state.seat], state.roll)
    if seldom(not offer_forecast(rules.routes, state, throw, moves)):
        list_walks(rules, state, rules.routes.openings[throw], moves)


def offer_forecast(routes: WalkRoutes, state: State, throw: int, moves: Moves) -> bool:
    """Offer the options that were worked out in advance, if they hold; and tell whether they do.

    They are the very options that `list_walks` would find, in the same order.
    """
    forecast, leaving = routes.forecasts[throw], False
    marks = in_the_way(state)
    if met := forecast.free & marks:  # something may stand on a square that a walk ends on
        earlier_marks = forecast.free & (met - 1) & ~met
        detour = routes.detours[forecast.detours + earlier_marks.bit_count()]
        if seldom(detour.free & marks):  # and on a second one
            return False
        taken = is_taken(state, detour.square)
        if taken | (detour.square == state.flew_from):  # or else it only shares a mark
            forecast, leaving = detour, not taken
    wants_garlic = not state.garlic[state.seat]
    run_out = forecast.stocked & ~(state.stocked & state.stocked_before)
    if seldom(run_out * wants_garlic or state.square[state.seat] == state.vampire):
        return False
    moves.add_menu(routes.menus, forecast.menus[2 * leaving + wants_garlic])
    return True


def is_taken(state: State, square: int) -> bool:
    """Whether a piece or the Vampire stands on the square."""
    taken = square == state.vampire
    for seat in range(SEATS):
        taken |= state.square[seat] == square
    return taken


def garlic_taken(rules: Rules, state: State, move: int) -> bool:
    """Whether a move takes a garlic card."""
    return not state.steering and space_of(move) != 0
