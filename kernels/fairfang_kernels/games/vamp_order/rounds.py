"""Setting up, and the order of phases and turns."""

from fairfang_kernels import Dice

from .board import CELLS, LINES, NOWHERE, lowest
from .dusk import flip
from .final_scoring import score_game
from .goods import gain, resolve
from .locations import count_action
from .midnight import call_tribute
from .minions import lose_minion
from .movement import get_ready
from .names import CHURCH, RED, VAMPIRIC_VILLAGE
from .prey import fill_grid
from .printed import Rules
from .pupils import fill_row
from .state import CENTRE, EMPTY, GRID, OrderTurn, State, everyone, first_of


def setup(rules: Rules, state: State, dice: Dice) -> None:
    """Lay out the board, the decks and the players' goods; and call any opening midnight."""
    lay_out(rules, state, dice)
    state.van_helsing, state.dracula = state.cell_of[CHURCH], EMPTY
    for card in range(len(rules.prey)):
        state.prey_deck.add(card)
    for card in rules.horror_deck:
        state.horror_deck.add(card)
    for card in rules.pupil_deck:
        state.pupil_deck.add(card)
    for card in rules.dracula_deck:
        state.dracula_deck.add(card)
    for place in range(GRID):
        state.grid[place] = EMPTY
    for window in range(len(state.row)):
        state.row[window] = EMPTY
    fill_grid(rules, state, dice)
    fill_row(rules, state, dice)
    for seat, vampire in enumerate(state.vampire):
        vampire.cell, vampire.chamber = state.cell_of[VAMPIRIC_VILLAGE], CENTRE
        vampire.minion.cell = NOWHERE
        resolve(state, seat, rules.start, dice)
        gain(state, seat, RED, rules.extra_red[seat])
    if rules.opening_midnight:
        call_tribute(rules, state, dice)
    else:
        state.round, state.waiting = 1, everyone(state)


def lay_out(rules: Rules, state: State, dice: Dice) -> None:
    """Put each location in the cell that `layout` gives it, or else in a random free one."""
    free = (1 << CELLS) - 1
    for pinned in rules.layout:
        free &= ~(1 << pinned >> 1)
    for site, pinned in enumerate(rules.layout):
        rest = free
        for _ in range(0 if pinned else dice.below(free.bit_count())):
            rest &= rest - 1
        cell = pinned - 1 if pinned else lowest(rest)
        state.site_at[cell], state.cell_of[site] = site, cell
        free &= ~(1 << cell)


def begin_turn(rules: Rules, state: State, dice: Dice) -> None:
    """Start a fresh turn, at the first step of the present phase."""
    state.mover, state.turn = state.seat, OrderTurn()
    state.turn.been = 1 << state.vampire[state.mover].cell
    if state.phase == "table":
        state.step = "table card"
        return
    state.waiting &= ~(1 << state.mover)
    if state.phase == "move":
        get_ready(rules, state)
        state.step = "advance"
    elif state.phase == "act":
        state.step = "before acting"
    else:
        state.step = "errand" if state.phase == "minion" else "bid"


def finish_action(rules: Rules, state: State) -> None:
    """Count the action just taken, and remove a minion that it has doomed."""
    count_action(rules, state)
    if state.turn.is_doomed:
        lose_minion(state, state.vampire[state.mover].minion)
    state.step = "next turn" if state.turn.by_minion else "after acting"


def next_turn(state: State) -> None:
    """Pass play to the next seat that waits; or, if none does, start the next phase."""
    if not state.waiting and state.phase == "move":
        state.phase, state.waiting = "act", everyone(state)
    elif not state.waiting and state.phase == "act":
        state.phase = "minion"
        for seat, vampire in enumerate(state.vampire):
            state.waiting |= int(vampire.minion.is_active) << seat
    if state.waiting:
        start = state.mover + 1 if state.phase == "table" else state.first
        state.end_turn(first_of(state.waiting, start))
    elif state.phase == "minion":
        state.step = "van helsing"
    else:
        state.step = "close table" if state.phase == "table" else "reveal"


def end_round(rules: Rules, state: State, dice: Dice) -> None:
    """Flip a line of locations, and go on to noon, midnight or the next round."""
    flip(rules, state, dice)
    if state.round % LINES:
        state.step = "new round"
    elif state.day:
        state.step = "noon"
    else:
        call_tribute(rules, state, dice)


def new_round(rules: Rules, state: State, dice: Dice) -> None:
    """Start the next round, or score the game after the last."""
    if state.round == rules.rounds:
        score_game(rules, state, dice)
        return
    if rules.first_player == "rotates" and state.round and state.first_token == state.first:
        state.first_token = state.seat_after(state.first)
    state.round += 1
    state.first, state.phase, state.waiting = state.first_token, "move", everyone(state)
    state.end_turn(state.first)
