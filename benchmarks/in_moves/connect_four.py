"""Connect Four, written plainly: a grid of lists, and no bit tricks."""

from fairfang import Array, Game, Table

COLUMNS, ROWS = 7, 6
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]


class State(Table):
    grid: Array[Array[int, ROWS], COLUMNS]  # by column, from the bottom: a seat + 1, or 0
    heights: Array[int, COLUMNS]


def legal(rules, state, moves):
    for column, height in enumerate(state.heights):
        if height < ROWS:
            moves.add(column)


def apply(rules, state, move, dice):
    row = state.heights[move]
    state.grid[move][row] = state.seat + 1
    state.heights[move] += 1
    if any(
        run(state, move, row, across, up) + run(state, move, row, -across, -up) >= 3
        for across, up in DIRECTIONS
    ):
        state.win(state.seat)
    elif state.turns == COLUMNS * ROWS:
        state.tie()
    state.end_turn()


def run(state, column, row, across, up):
    """How many of the mover's discs follow this one, in one direction."""
    for found in range(3):
        column, row = column + across, row + up
        if not (0 <= column < COLUMNS and 0 <= row < ROWS):
            return found
        if state.grid[column][row] != state.seat + 1:
            return found
    return 3


GAME = Game(title="Connect Four", players=[2], state=State, legal=legal, apply=apply)
