"""Tic-tac-toe: a game with draws, and a strategy that tries each move on a copy of the grid."""

from fairfang import Array, Game, Table, cheapest, copy, random

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
MARKS = ["X", "O"]  # by seat


class State(Table):
    grid: Array[str, 9]  # row by row; "" where it is empty


def legal(rules, state, moves):
    for square, mark in enumerate(state.grid):
        if not mark:
            moves.add(square)


def apply(rules, state, move, dice):
    state.grid[move] = MARKS[state.seat]
    if has_line(state.grid, MARKS[state.seat]):
        state.win(state.seat)
    elif "" not in state.grid:
        state.tie()
    state.end_turn()


def has_line(grid, mark):
    return any(grid[a] == grid[b] == grid[c] == mark for a, b, c in LINES)


def alert(rules, state, moves, dice):
    """Wins if it can, blocks if it must, and otherwise plays at random."""

    def would_win(seat, move):
        trial = copy(state.grid)
        trial[move] = MARKS[seat]
        return has_line(trial, MARKS[seat])

    def urgency(move):
        return -2 if would_win(state.seat, move) else -would_win(1 - state.seat, move)

    return cheapest(moves, dice, urgency)


GAME = Game(
    title="Tic-tac-toe",
    players=[2],
    state=State,
    legal=legal,
    apply=apply,
    strategies=[random, alert],
    move_names=[f"{column}{row}" for row in "123" for column in "abc"],
)
