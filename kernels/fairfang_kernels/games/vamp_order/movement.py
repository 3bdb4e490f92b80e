"""A vampire's move: where it may end, by which routes, and what those cost."""

from typing import Annotated

from fairfang_kernels import Array, Column, Dice, Moves, Record

from .board import CELLS, MOST_PATHS, GridPath
from .goods import modifier
from .names import CHURCH, DARK, FAVOR, FOREST, FREE_STEPS, INFLUENCE, RED, VIGOR
from .printed import PRIMARY, SHARED, Rules
from .state import PASS, State, barred, is_day, side_at
from .van_helsing import fear_roll

TOO_FAR = 99  # as a fare
CLOSED = -1  # as a burden: it holds every other


def get_ready(rules: Rules, state: State) -> None:
    """Note the mover's extra free steps, and which cell Van Helsing bars or makes fearful."""
    turn, hunter = state.turn, state.van_helsing
    turn.extra_steps = modifier(rules, state, state.mover, FREE_STEPS)
    turn.barred = barred(state)
    turn.feared = 0 if turn.barred or state.site_at[hunter] == FOREST else 1 << hunter


def pay_favor(rules: Rules, state: State, move: int) -> None:
    """Pay a favor to ignore Van Helsing, or PASS. Then work out the fare to every cell."""
    turn = state.turn
    if move != PASS:
        state.vampire[state.mover].stock[FAVOR] -= 1
        turn.barred = turn.feared = 0
    for cell in range(CELLS):
        turn.red[cell], turn.vigor[cell] = lowest_fare(rules, state, cell)
    state.step = "go"


def full_primaries(rules: Rules, state: State) -> int:
    """The set of cells whose primary space is taken."""
    cells = 0
    for vampire in state.vampire:
        cells |= int(vampire.space == PRIMARY) << vampire.cell
        if rules.minions_block and vampire.minion.is_on_primary:
            cells |= 1 << vampire.minion.cell
    return cells


def open_spaces(rules: Rules, state: State, cell: int, full: int) -> int:
    """The set of a cell's spaces that the deciding seat may take. `full` is `full_primaries`."""
    is_guarded = state.site_at[cell] == CHURCH and not is_day(state, cell)
    if is_guarded and state.vampire[state.seat].stock[INFLUENCE] < rules.church_influence:
        return 0
    return side_at(rules, state, cell).spaces & ~(PRIMARY * (full >> cell & 1))


def offer_spaces(moves: Moves, cell: int, spaces: int) -> None:
    """Offer a move to each of these spaces in a cell."""
    for space in PRIMARY, SHARED:
        if spaces & space:
            moves.add(3 * cell + space)


def paths_to(rules: Rules, state: State, cell: int) -> Column[GridPath]:
    """Every path from the mover's vampire to a cell, the shortest first."""
    return rules.paths[state.vampire[state.mover].cell * CELLS + cell]


def fare(rules: Rules, state: State, path: GridPath) -> tuple[int, int]:
    """The red and the vigor that a path costs, beyond the free steps."""
    free = rules.free_steps + (path.entered[rules.free_steps] & state.day == 0)
    paid = path.cells & ~path.entered[max(0, min(free + state.turn.extra_steps, CELLS - 1))]
    return (paid & state.day).bit_count(), (paid & ~state.day).bit_count()


def most_steps(rules: Rules, state: State) -> int:
    """A bound on the steps that the mover could take, free and paid."""
    stock = state.vampire[state.mover].stock
    return max(rules.free_steps + 1 + state.turn.extra_steps, 0) + stock[RED] + stock[VIGOR]


def is_open(state: State, path: GridPath, red: int, vigor: int) -> bool:
    """Whether the mover can pay this fare, and Van Helsing does not bar the path."""
    stock = state.vampire[state.mover].stock
    return (red <= stock[RED]) & (vigor <= stock[VIGOR]) & (path.cells & state.turn.barred == 0)


def toll(rules: Rules, state: State, cell: int) -> int:
    """The dark that it costs to stop in a cell: Van Helsing's toll at night, or nothing."""
    return rules.van_helsing_toll * (state.turn.feared >> cell & 1)


def lowest_fare(rules: Rules, state: State, cell: int) -> tuple[int, int]:
    """The lowest fare among the shortest open paths to a cell; TOO_FAR if it is out of reach."""
    vampire, longest = state.vampire[state.mover], most_steps(rules, state)
    best = TOO_FAR, TOO_FAR
    is_closed = (state.turn.barred | 1 << vampire.cell) >> cell & 1
    if is_closed or vampire.stock[DARK] < toll(rules, state, cell):
        return best
    for path in paths_to(rules, state, cell):
        if path.steps > longest:
            break
        red, vigor = fare(rules, state, path)
        if is_open(state, path, red, vigor) and red + vigor < best[0] + best[1]:
            best, longest = (red, vigor), path.steps if red + vigor else 0
    return best


def offer_destinations(rules: Rules, state: State, moves: Moves) -> None:
    """Offer every open space that the mover can reach, or PASS if there is none."""
    full = full_primaries(rules, state)
    for cell in range(CELLS):
        if state.turn.red[cell] != TOO_FAR:
            offer_spaces(moves, cell, open_spaces(rules, state, cell, full))
    if not len(moves):
        moves.add(PASS)


def set_out(state: State, move: int) -> None:
    """Note where the mover is going. One with nowhere to go takes no action this round."""
    vampire = state.vampire[state.mover]
    state.turn.goal, vampire.acts = move, move != PASS
    state.shut_out[state.mover] += move == PASS
    state.step = "wake" if move == PASS else "route"


class Burdens(Record):
    """Scratch space for the `burden` of each path to one cell."""

    by_path: Annotated[Array[int], MOST_PATHS]


def burden(rules: Rules, state: State, path: GridPath) -> int:
    """All that a path costs, as a set. One path beats another if its set is a subset.

    It has a member for each red, each vigor, a fear roll, and a sleeping minion missed.
    """
    red, vigor = fare(rules, state, path)
    if not is_open(state, path, red, vigor):
        return CLOSED
    minion, turn = state.vampire[state.mover].minion, state.turn
    misses = minion.sleeps() and (path.cells | turn.been) >> minion.cell & 1 == 0
    crosses = path.cells & turn.feared & ~(1 << turn.goal // 3) != 0
    return (1 << red) - 1 << 2 + CELLS | (1 << vigor) - 1 << 2 | crosses << 1 | misses


def offer_routes(rules: Rules, state: State, moves: Moves) -> None:
    """Offer the paths to the goal that no other beats; of equal ones, the first."""
    burdens, longest, count = Burdens(), most_steps(rules, state), 0
    for path in paths_to(rules, state, state.turn.goal // 3):
        if path.steps > longest:
            break
        burdens.by_path[count] = own = burden(rules, state, path)
        if not own:
            moves.add(count)
            return
        count += 1
    for place in range(count):
        own = burdens.by_path[place]
        for other in range(count):
            rival = burdens.by_path[other]
            if own == CLOSED or (rival & ~own == 0 and (rival != own or other < place)):
                break
        else:
            moves.add(place)


def walk(rules: Rules, state: State, route: int, dice: Dice) -> None:
    """Take the chosen path: pay its fare and any toll, and roll for any fear on the way."""
    vampire, turn = state.vampire[state.mover], state.turn
    cell, space = divmod(turn.goal, 3)
    path = paths_to(rules, state, cell)[route]
    red, vigor = fare(rules, state, path)
    vampire.stock[RED] -= red
    vampire.stock[VIGOR] -= vigor
    vampire.stock[DARK] -= toll(rules, state, cell)
    state.paid_steps[state.mover] += red + vigor
    if path.cells & turn.feared:
        fear_roll(rules, state, state.mover, dice)
    vampire.cell, vampire.space = cell, space
    turn.been |= path.cells
    state.step = "wake"
