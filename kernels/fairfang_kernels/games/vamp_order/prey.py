"""The prey grid: hunting it, filling it, and the dark blood that gathers there."""

from fairfang_kernels import Dice, Moves

from .board import lowest
from .goods import gain, resolve, trigger
from .names import CHURCH, DARK, HUMAN_VILLAGE, HUNT, KINGS_CASTLE, NOBLE, RELIGIOUS, VILLAGER
from .printed import Rules
from .state import EMPTY, GRID, PASS, State, is_day

WIDTH = 4
NIGHT_BOARD = 0b0000_0110_0110_0000
WEST_EDGE, EAST_EDGE = 0x1111, 0x8888
NORTH, EAST, SOUTH, WEST = range(4)


def moved(places: int, direction: int) -> int:
    """A set of places in the grid, one step on. Those that leave the grid are lost."""
    if direction in (NORTH, SOUTH):
        return places >> WIDTH if direction == NORTH else places << WIDTH & (1 << GRID) - 1
    return (places & ~EAST_EDGE) << 1 if direction == EAST else (places & ~WEST_EDGE) >> 1


def beside(places: int) -> int:
    """The set of places next to any of these."""
    return moved(places, NORTH) | moved(places, EAST) | moved(places, SOUTH) | moved(places, WEST)


def huntable(state: State, cell: int) -> int:
    """The set of places in the grid that can be hunted from the location in this cell."""
    site, by_day = state.site_at[cell], is_day(state, cell)
    if site in (HUMAN_VILLAGE, KINGS_CASTLE):
        places = state.on_grid[VILLAGER if site == HUMAN_VILLAGE else NOBLE]
        return places & ~NIGHT_BOARD if by_day else places
    return state.on_grid[RELIGIOUS] if site == CHURCH and not by_day else 0


def offer_prey(state: State, moves: Moves) -> None:
    """Offer each prey that may be hunted. A second one lies beside the first, and is optional."""
    places = huntable(state, state.turn.cell)
    if state.turn.taken:
        moves.add(PASS)
        places &= beside(state.turn.taken)
    while places:
        moves.add(1 + lowest(places))
        places &= places - 1


def hunt(rules: Rules, state: State, move: int, dice: Dice) -> None:
    """Take the chosen prey, with its goods and its dark; or PASS on a second one."""
    seat, turn = state.mover, state.turn
    state.step = "acted" if turn.taken or turn.by_minion else "hunt again"
    if move == PASS:
        return
    gain(state, seat, DARK, state.tokens[move - 1])
    card = take(rules, state, move - 1)
    resolve(state, seat, rules.prey[card].gives, dice)
    state.vampire[seat].prey.add(card)
    state.hunted[seat][rules.prey[card].kind] += 1
    if turn.taken:
        resolve(state, seat, rules.pair_reward, dice)
    elif not turn.by_minion:
        trigger(rules, state, seat, HUNT)
    turn.taken, state.is_crowded = 1 << move - 1, True


def take(rules: Rules, state: State, place: int) -> int:
    """Remove the prey at a place in the grid, with its tokens, and return the card."""
    card = state.grid[place]
    state.grid[place], state.tokens[place] = EMPTY, 0
    state.on_grid[rules.prey[card].rank] &= ~(1 << place)
    return card


def fill_grid(rules: Rules, state: State, dice: Dice) -> None:
    """Deal prey to the empty places, smudge their dark, and remove those that are tainted."""
    smudging = 0
    for place in range(GRID):
        if state.grid[place] != EMPTY:
            smudging |= int(rules.old_smudges_fire) << place
        elif len(state.prey_deck):
            state.grid[place] = card = state.prey_deck.draw_at_random(dice)
            state.on_grid[rules.prey[card].rank] |= 1 << place
            smudging |= 1 << place
    for place in range(GRID):
        if smudging >> place & 1:
            for direction in rules.prey[state.grid[place]].smudges:
                target = moved(1 << place, direction)
                if target and state.grid[lowest(target)] != EMPTY:
                    state.tokens[lowest(target)] += 1
    for place in range(GRID):
        card = state.grid[place]
        if card != EMPTY and state.tokens[place] + rules.prey[card].dark >= rules.taint:
            state.prey_gone.add(take(rules, state, place))
