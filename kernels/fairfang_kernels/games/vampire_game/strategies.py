"""Ways to play The Vampire Game. Each puts a price, in steps, on every option."""

from typing import Annotated

from pydantic import Field

from fairfang_kernels import Dice, Moves, cheapest, seldom

from .board import FAR
from .move_codes import end_of, space_of
from .rules import ahead_of_vampire, first_victim, steered
from .state import FORWARDS, NOBODY, Rules, State


def runner(rules: Rules, state: State, moves: Moves, dice: Dice) -> int:
    """Takes the option with the fewest steps left to the castle, or home when carrying."""
    if seldom(state.steering):
        return hunt(rules, state, moves, dice)
    return cheapest(moves, dice, steps_left, rules, state)


def garlic(
    rules: Rules,
    state: State,
    moves: Moves,
    dice: Dice,
    max_detour: Annotated[int, Field(ge=0, le=1000)] = 6,
) -> int:
    """Runs, but first fetches garlic when that adds at most max_detour steps."""
    if seldom(state.steering):
        return hunt(rules, state, moves, dice)
    return cheapest(moves, dice, steps_by_garlic, rules, state, max_detour)


def cautious(
    rules: Rules,
    state: State,
    moves: Moves,
    dice: Dice,
    caution: Annotated[float, Field(ge=0, le=1000)] = 1.0,
) -> int:
    """Weighs steps left against what an attack before its next turn would cost, times caution."""
    if seldom(state.steering):
        return hunt(rules, state, moves, dice)
    return cheapest(moves, dice, steps_and_risk, rules, state, caution)


def prudent(
    rules: Rules,
    state: State,
    moves: Moves,
    dice: Dice,
    caution: Annotated[float, Field(ge=0, le=1000)] = 0.5,
    max_detour: Annotated[int, Field(ge=0, le=1000)] = 6,
) -> int:
    """Fetches garlic as `garlic` does, and weighs each attack as `cautious` does."""
    if seldom(state.steering):
        return hunt(rules, state, moves, dice)
    return cheapest(moves, dice, steps_by_garlic_and_risk, rules, state, caution, max_detour)


def hunt(rules: Rules, state: State, moves: Moves, dice: Dice) -> int:
    """Steers the Vampire onto a rival if it can: the one with the most trips behind it."""
    return cheapest(moves, dice, price_flight, rules, state)


def price_flight(rules: Rules, state: State, move: int) -> int:
    """The price of a steering move: lowest if it attacks the rival who is nearest to winning."""
    flight, way = steered(state, move)
    _, victim = first_victim(rules, state, flight, way)
    return 1 if victim == NOBODY else -2 * state.rescued[victim] - state.carrying[victim]


def steps_left(rules: Rules, state: State, move: int) -> int:
    """The steps from where a move ends to the castle, or home when carrying."""
    return rules.routes.to_goal(state.seat, state.carrying[state.seat], end_of(move))


def steps_by_garlic(rules: Rules, state: State, max_detour: int, move: int) -> float:
    """The steps left after a move, by way of garlic if that adds at most `max_detour`."""
    seat, routes = state.seat, rules.routes
    direct = steps_left(rules, state, move)
    if state.garlic[seat] or space_of(move):
        return float(direct)
    if direct == 0 and state.carrying[seat] and state.rescued[seat] + 1 == rules.princesses_to_win:
        return -1.0  # no card is worth more than the win
    steps = direct + max_detour + 0.5  # going without is just worse than the longest detour
    for space in range(1, rules.spaces + 1):
        if state.stock[space]:
            onward = routes.to_goal(seat, state.carrying[seat], rules.garlic_square[space])
            steps = min(steps, routes.to_garlic(space, end_of(move)) + onward)
    return steps


def steps_and_risk(rules: Rules, state: State, caution: float, move: int) -> float:
    """The steps left after a move, plus `caution` times the expected cost of an attack there."""
    seat, steps = state.seat, steps_left(rules, state, move)
    ahead = ahead_of_vampire(rules, state, end_of(move), FORWARDS)
    if ahead == FAR or (state.again and state.streak < rules.max_consecutive_turns):
        return float(steps)  # off the circuit, or moving again before any opponent does
    leg = rules.routes.to_goal(seat, False, rules.home[seat])
    bitten = not state.garlic[seat] and not space_of(move)
    restart = end_of(move) if bitten and rules.bitten_stays else rules.home[seat]
    # The ground given up: a princess lost must be fetched again, and then brought home.
    loss = float(rules.routes.to_goal(seat, False, restart) + leg * state.carrying[seat] - steps)
    loss = max(loss, 0.0)
    if bitten:  # the last bite is priced as a round trip, and earlier ones as their share of it
        loss += 2 * leg / (rules.bites_to_lose - state.bites[seat])
    return steps + caution * rules.reach[state.still_in][ahead] * loss


def steps_by_garlic_and_risk(
    rules: Rules, state: State, caution: float, max_detour: int, move: int
) -> float:
    """The price from `steps_and_risk`, plus the steps of any detour for garlic."""
    detour = steps_by_garlic(rules, state, max_detour, move) - steps_left(rules, state, move)
    return steps_and_risk(rules, state, caution, move) + detour
