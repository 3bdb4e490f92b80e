"""Tic-tac-toe: a game with draws, and a strategy that tries each move on a copy of the state."""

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
    if has_line(state, MARKS[state.seat]):
        state.win(state.seat)
    elif "" not in state.grid:
        state.tie()
    state.end_turn()


def has_line(state, mark):
    for first, second, third in LINES:
        if state.grid[first] == state.grid[second] == state.grid[third] == mark:
            return True
    return False


def alert(rules, state, moves, dice):
    """Wins if it can, blocks if it must, and otherwise plays at random."""
    return cheapest(moves, dice, urgency, state)


def urgency(state, move):
    if completes_a_line(state, move, MARKS[state.seat]):
        return -2
    return -1 if completes_a_line(state, move, MARKS[1 - state.seat]) else 0


def completes_a_line(state, move, mark):
    trial = copy(state)
    trial.grid[move] = mark
    return has_line(trial, mark)


GAME = Game(
    title="Tic-tac-toe",
    players=[2],
    state=State,
    legal=legal,
    apply=apply,
    strategies=[random, alert],
    move_names=[f"{column}{row}" for row in "123" for column in "abc"],
)
