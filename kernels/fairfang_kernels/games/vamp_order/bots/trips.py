"""Where to send a vampire or a minion: the action there, less the way and Van Helsing."""

from ..board import NOWHERE, GridPath, distance
from ..dusk import icon_side, line_due
from ..locations import minion_space
from ..minions import errand_cost, is_deadly, may_act, wake_cost
from ..movement import fare, toll
from ..names import CEMETERY, CHURCH, DARK, FOREST, RED, VIGOR
from ..prey import huntable
from ..printed import Rules
from ..state import NOBODY, State, is_day, side_at, vampires_at
from ..van_helsing import landing
from .view import ACTION, BotView, effects_worth, worth
from .visits import ERRANDS, visit_worth

FEAR_ROLL = 0.25
TOKEN = 2.0  # for the last in order, with eight rounds or more to go
LEAVINGS = 0.4  # of a hunt or a dig, after each rival who acts there first
NEVER = -1000.0
FAR = 3  # paid steps, from which a trip is not even weighed


def journey_worth(
    rules: Rules, state: State, view: BotView, red: int, vigor: int, cells: int
) -> float:
    """What a journey is worth, which is 0 or less: its fare, and any fear roll on these cells."""
    total = -FEAR_ROLL * (cells & state.turn.feared != 0)
    if red + vigor:
        total += worth(rules, state, view, RED, -red) + worth(rules, state, view, VIGOR, -vigor)
    return total


def trip_worth(rules: Rules, state: State, view: BotView, cell: int, space: int) -> float:
    """What going to a space is worth: staying there, less the journey and any toll."""
    red, vigor = state.turn.red[cell], state.turn.vigor[cell]
    if red + vigor >= FAR:
        return -float(red + vigor)
    way = journey_worth(rules, state, view, red, vigor, 1 << cell)
    return (
        way
        - toll(rules, state, cell) * rules.guide.price[DARK]
        + stay_worth(rules, state, view, cell, space)
    )


def route_worth(rules: Rules, state: State, view: BotView, path: GridPath) -> float:
    """What one path to the goal is worth: its journey, and passing the bot's own minion."""
    red, vigor = fare(rules, state, path)
    minion = state.vampire[state.seat].minion.cell
    meets = minion != NOWHERE and path.cells >> minion & 1 == 1
    return (
        journey_worth(rules, state, view, red, vigor, path.cells) + meets * rules.guide.price[DARK]
    )


def van_helsings_landing(rules: Rules, state: State, view: BotView, cell: int) -> int:
    """Where Van Helsing would land if this bot's vampire were in this cell, and nothing changed."""
    if view.wanted == NOBODY:
        return NOWHERE
    goal = cell if view.wanted == state.seat else state.vampire[view.wanted].cell
    return NOWHERE if goal == state.van_helsing else landing(rules, state, goal)


def token_worth(rules: Rules, state: State, view: BotView) -> float:
    """What the first-player token is worth: more to a later seat, and the longer it would last."""
    rounds = min(view.left, 8 if rules.first_player == "token" else 1)
    place = (state.seat - state.first_token) % state.players
    return TOKEN * place / (state.players - 1) * rounds / 8


def rivals_ahead(state: State, cell: int) -> int:
    """How many rivals have moved to this cell, and will act there before the bot does."""
    there, seat, count = vampires_at(state, cell) & ~state.waiting, state.first, 0
    while seat != state.seat:
        if there >> seat & 1 and state.vampire[seat].acts:
            count += 1
        seat = (seat + 1) % state.players
    return count


def stay_worth(rules: Rules, state: State, view: BotView, cell: int, space: int) -> float:
    """What a space is worth: its action, and being there at the round's end."""
    total = visit_worth(rules, state, view, cell, space, False)
    if huntable(state, cell) or state.site_at[cell] == CEMETERY:
        for _ in range(rivals_ahead(state, cell)):
            total *= LEAVINGS
    if state.site_at[cell] == CHURCH and is_day(state, cell):
        total += token_worth(rules, state, view)
    if line_due(state) >> cell & 1:
        total += effects_worth(
            rules, state, view, rules.sides[icon_side(rules, state, cell)].icon, 1
        )
    hit = van_helsings_landing(rules, state, view, cell)
    if hit != NOWHERE and state.site_at[hit] != FOREST:
        harm = rules.guide.attack[is_day(state, hit)] + FEAR_ROLL
        rivals = (vampires_at(state, hit) & ~state.waiting & ~(1 << state.seat)).bit_count()
        total += harm * (rivals * view.society / (state.players - 1) - (hit == cell))
    return total


def favor_worth(rules: Rules, state: State, view: BotView) -> float:
    """What paying a favor is worth. It is spent on a good action in Van Helsing's own location."""
    cell = state.van_helsing
    if (
        distance(cell, state.vampire[state.seat].cell) != 1
        or not state.turn.barred | state.turn.feared
    ):
        return NEVER
    space = minion_space(side_at(rules, state, cell).spaces)
    return visit_worth(rules, state, view, cell, space, False) - ACTION


def errand_worth(rules: Rules, state: State, view: BotView, cell: int) -> float:
    """What sending the minion to a cell is worth, less the dark and any risk of losing it."""
    if state.site_at[cell] == CHURCH or not may_act(rules, state, cell):
        return NEVER
    if (dark := errand_cost(rules, state, cell)) > FAR:
        return NEVER
    space = minion_space(side_at(rules, state, cell).spaces)
    total = visit_worth(rules, state, view, cell, space, True)
    if is_deadly(state, cell) or cell == van_helsings_landing(
        rules, state, view, state.vampire[state.seat].cell
    ):
        total -= ERRANDS * view.left * max(view.minions, 1)
    return total + worth(rules, state, view, DARK, -dark)


def waking_worth(rules: Rules, state: State, view: BotView) -> float:
    """What reactivating the minion now is worth.

    A bot does so after its move if the minion lay on the way; or else after acting, with what that
    brought.
    """
    vampire, cost = state.vampire[state.seat], wake_cost(rules, state)
    is_near = state.turn.been >> vampire.minion.cell & 1
    is_time = state.step == "after acting" or (state.step == "wake" and is_near)
    if not is_time or vampire.stock[DARK] < cost + rules.minion_step:
        return NEVER
    return 0.7 * ACTION + worth(rules, state, view, DARK, -cost - rules.minion_step)
