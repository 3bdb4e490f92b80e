"""Where to send a vampire or a minion: the action there, less the way and Van Helsing."""

from ..board import NOWHERE, Path, distance
from ..dusk import icon_side, line_due
from ..locations import minion_space
from ..minions import errand_cost, is_deadly, may_act, wake_cost
from ..movement import fare, is_open, most_steps, paths_to, toll
from ..names import CHURCH, DARK, FOREST, RED, VIGOR
from ..prey import quarry
from ..printed import Rules
from ..state import NOBODY, State, is_day, side_at, vampires_at
from ..van_helsing import landing, wanted
from .view import ACTION, View, effects_worth, worth
from .visits import ERRANDS, visit

FEAR_ROLL = 0.25
NEVER = -1000.0
PATHS_TRIED = 4  # to a location, in judging how dear it is


def route(rules: Rules, state: State, view: View, path: Path) -> float:
    red, vigor = fare(rules, state, path)
    total = -FEAR_ROLL * (path.cells & state.turn.feared != 0)
    if red + vigor:
        total += worth(rules, state, view, RED, -red) + worth(rules, state, view, VIGOR, -vigor)
    return total


def journey(rules: Rules, state: State, view: View, cell: int) -> float:
    best, tried, longest = NEVER, 0, most_steps(rules, state)
    for path in paths_to(rules, state, cell):
        if best == 0 or tried == PATHS_TRIED or path.steps > longest:
            break
        if is_open(rules, state, path):
            best, tried = max(best, route(rules, state, view, path)), tried + 1
    return best - toll(rules, state, cell) * rules.guide.price[DARK]


def struck(rules: Rules, state: State, cell: int) -> int:
    """Where Van Helsing would land if this bot's vampire were in this cell, and nothing changed."""
    leader = wanted(rules, state)
    if leader == NOBODY:
        return NOWHERE
    goal = cell if leader == state.seat else state.vampire[leader].cell
    return NOWHERE if goal == state.van_helsing else landing(rules, state, goal)


def stay(rules: Rules, state: State, view: View, cell: int, space: int) -> float:
    """The round's end in this space, and its action."""
    total = visit(rules, state, view, cell, space, False)
    if quarry(state, cell) and vampires_at(state, cell) & ~state.waiting:
        total *= 0.7  # they will hunt first
    if line_due(state) >> cell & 1:
        total += effects_worth(
            rules, state, view, rules.sides[icon_side(rules, state, cell)].icon, 1
        )
    hit = struck(rules, state, cell)
    if hit != NOWHERE and state.site_at[hit] != FOREST:
        harm = rules.guide.attack[is_day(state, hit)] + FEAR_ROLL
        rivals = (vampires_at(state, hit) & ~state.waiting & ~(1 << state.seat)).bit_count()
        total += harm * (rivals * view.society / (state.players - 1) - (hit == cell))
    return total


def favor(rules: Rules, state: State, view: View) -> float:
    """It is spent on a good action in Van Helsing's own location."""
    cell = state.van_helsing
    if (
        distance(cell, state.vampire[state.seat].cell) != 1
        or not state.turn.barred | state.turn.feared
    ):
        return NEVER
    space = minion_space(side_at(rules, state, cell).spaces)
    return visit(rules, state, view, cell, space, False) - ACTION


def errand(rules: Rules, state: State, view: View, cell: int) -> float:
    if state.site_at[cell] == CHURCH or not may_act(rules, state, cell):
        return NEVER
    space = minion_space(side_at(rules, state, cell).spaces)
    total = visit(rules, state, view, cell, space, True)
    if is_deadly(state, cell) or cell == struck(rules, state, state.vampire[state.seat].cell):
        total -= ERRANDS * view.left
    return total + worth(rules, state, view, DARK, -errand_cost(rules, state, cell))


def waking(rules: Rules, state: State, view: View) -> float:
    """After its move if the minion lay on the way; or else after acting, with what that brought."""
    vampire, cost = state.vampire[state.seat], wake_cost(rules, state)
    is_near = state.turn.been >> vampire.minion.cell & 1
    is_time = state.step == "after acting" or (state.step == "wake" and is_near)
    if not is_time or vampire.stock[DARK] < cost + rules.minion_step:
        return NEVER
    return 0.7 * ACTION + worth(rules, state, view, DARK, -cost - rules.minion_step)
