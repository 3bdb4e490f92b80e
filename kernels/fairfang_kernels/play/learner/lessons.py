"""How a network improves: from the decisions of finished games, to a step in its weights.

This is an actor-critic. A move that turned out better than the network expected is made likelier,
and the expectation is corrected too. None of it depends on the game, so it is compiled only once.
"""

import math
from typing import Annotated

import numpy as np

from ...primitives.records import MAX_SEATS, Array, Column, Int32, Record
from ...primitives.vectors import WIDTH, Reals, Wholes, blend, dot
from ..network import ADVICE, MOST_UNIT, MOST_WEIGHT, ONE, VALUE, Network

VALUE_WEIGHT = 0.25  # of judging positions, beside choosing moves
MOST_RARITY = 30.0  # that one value can count for
MOMENTUM, MEMORY = 0.9, 0.999  # how much Adam keeps, at each step, of past slopes and their squares
LEAST_SLOPE = 1e-6  # for each decision; a row whose slope is smaller barely moves
# e to the power of minus 0, 1/64, 2/64... A table gives the same on every machine.
STEPS = 64
DECAY = np.array([round(2**30 * math.exp(-n / STEPS)) / 2**30 for n in range(20 * STEPS)])


class Decision(Record):
    """One decision of a game in practice. Its rows lie in `Lessons.rows`."""

    units: Wholes  # of its impression
    seat: int
    novelty: float  # how rare the values are that its game has not had before
    first_input: int  # the rows that were added up run from here to `first_move`
    first_move: int
    moves: int
    advised: int  # the place of the adviser's move, or NO_ADVICE
    chosen: int  # the place of the move that was made, or that the teacher would make


class RowHistory(Record):
    """All that training keeps of one row of weights."""

    exact: Reals  # the weights, before they are rounded for play
    slope: Reals  # of the loss, summed over the decisions since the last step
    drift: Reals  # the recent slopes' average
    square: float  # that of their squares, over the whole row
    games: int  # in which it was added up, while the learner wandered
    last_game: int
    is_clock: bool  # it is for the number of turns, and a long game is no novelty


class Lessons(Record):
    """A network in training, with the decisions of the game in hand."""

    network: Network
    history: Column[RowHistory]  # by row
    is_copying: bool  # whether it imitates a teacher's moves, or else judges its own
    rate: float  # the size of a step
    curiosity: float  # the reward for keeping its choices open
    wanderlust: float  # the reward for coming upon values that few games have
    trace: float  # how much of a later surprise is put down to the move before it

    decisions: Column[Decision]
    made: int
    rows: Column[Int32]
    rows_noted: int
    worth: Annotated[Array[float], MAX_SEATS]  # of the finished game, to each seat
    scores: Column[float]  # scratch, by move

    games: int  # in which it has wandered
    studied: int  # decisions since the last step
    surprise: float  # the sum of their squared advantages
    variance: float  # of recent advantages
    momentum_left: float  # MOMENTUM and MEMORY, to the power of the steps so far
    memory_left: float


class Slope(Record):
    """How the loss changes with each unit of an impression."""

    units: Reals


class Outlook(Record):
    """For each seat, while a game is read from its end backwards."""

    value: Annotated[Array[float], MAX_SEATS]  # of its next decision, or of the end
    advantage: Annotated[Array[float], MAX_SEATS]


def study(lessons: Lessons) -> None:
    """Add the decisions of a finished game to the slopes, and forget them."""
    outlook, slope, scale = Outlook(), Slope(), 1 / math.sqrt(lessons.variance)
    outlook.value = lessons.worth
    if lessons.wanderlust:
        _note_novelty(lessons)
    for back in range(lessons.made):
        decision = lessons.decisions[lessons.made - 1 - back]
        seat = decision.seat
        value = dot(decision.units, lessons.network.weights[VALUE]) / ONE**2
        advantage = outlook.value[seat] - value + lessons.trace * outlook.advantage[seat]
        outlook.value[seat] = value + lessons.wanderlust * decision.novelty
        outlook.advantage[seat] = advantage
        lessons.surprise += advantage * advantage
        blend(slope.units, 0.0, decision.units, 0.0)
        _push(lessons, decision, VALUE, -VALUE_WEIGHT * advantage * scale, slope)
        _judge_moves(lessons, decision, 1.0 if lessons.is_copying else advantage * scale, slope)
        for unit in range(WIDTH):
            slope.units[unit] *= 0 < decision.units[unit] < MOST_UNIT
        for place in range(decision.first_input, decision.first_move):
            blend(lessons.history[lessons.rows[place]].slope, 1.0, slope.units, 1.0)
    lessons.studied += lessons.made
    lessons.made = lessons.rows_noted = 0


def _note_novelty(lessons: Lessons) -> None:
    """Work out each decision's `novelty`, and count the game for each row that it added up."""
    lessons.games += 1
    for made in range(lessons.made):
        decision = lessons.decisions[made]
        decision.novelty = 0.0
        for place in range(decision.first_input, decision.first_move):
            own = lessons.history[lessons.rows[place]]
            if own.last_game != lessons.games and not own.is_clock:
                own.games, own.last_game = own.games + 1, lessons.games
                decision.novelty += min(math.sqrt(lessons.games / own.games), MOST_RARITY) - 1


def _judge_moves(lessons: Lessons, decision: Decision, advantage: float, slope: Slope) -> None:
    """Add the slopes that make the chosen move likelier, in proportion to its advantage."""
    scores, top, total, mean = lessons.scores, -math.inf, 0.0, 0.0
    for place in range(decision.moves):
        row = lessons.rows[decision.first_move + place]
        scores[place] = dot(decision.units, lessons.network.weights[row]) / ONE**2
        if place == decision.advised:
            scores[place] += dot(decision.units, lessons.network.weights[ADVICE]) / ONE**2
        top = max(top, scores[place])
    for place in range(decision.moves):
        total += _decayed(top - scores[place])
        mean += _decayed(top - scores[place]) * scores[place]
    for place in range(decision.moves):
        chance = _decayed(top - scores[place]) / total
        push = advantage * (chance - (place == decision.chosen))
        push += lessons.curiosity * chance * (scores[place] - mean / total)
        _push(lessons, decision, lessons.rows[decision.first_move + place], push, slope)
        if place == decision.advised:
            _push(lessons, decision, ADVICE, push, slope)


def _decayed(power: float) -> float:
    """About e to the minus this power."""
    return float(DECAY[min(int(power * STEPS + 0.5), len(DECAY) - 1)])


def _push(lessons: Lessons, decision: Decision, row: int, push: float, slope: Slope) -> None:
    """Pass the slope on one row's score back to that row, and to the impression."""
    blend(lessons.history[row].slope, 1.0, decision.units, push / ONE)
    blend(slope.units, 1.0, lessons.network.weights[row], push / ONE)


def improve(lessons: Lessons) -> None:
    """Move the weights one step down their slopes, by Adam with one step size for each row."""
    lessons.momentum_left *= MOMENTUM
    lessons.memory_left *= MEMORY
    rate = lessons.rate * math.sqrt(1 - lessons.memory_left) / (1 - lessons.momentum_left)
    each = 1 / lessons.studied
    for row, own in enumerate(lessons.history):
        if square := _mean_square(own.slope) * each * each:  # or else the row was not used
            own.square = MEMORY * own.square + (1 - MEMORY) * square
            blend(own.drift, MOMENTUM, own.slope, (1 - MOMENTUM) * each)
            blend(own.exact, 1.0, own.drift, -rate / (math.sqrt(own.square) + LEAST_SLOPE))
            blend(own.slope, 0.0, own.drift, 0.0)
            _round(own.exact, lessons.network.weights[row])
    lessons.variance = 0.95 * lessons.variance + 0.05 * (lessons.surprise * each + 1e-8)
    lessons.studied, lessons.surprise = 0, 0.0


def _mean_square(vector: Reals) -> float:
    first = second = third = fourth = 0.0  # four sums, which a processor can work on at once
    for unit in range(0, WIDTH, 4):
        first += vector[unit] * vector[unit]
        second += vector[unit + 1] * vector[unit + 1]
        third += vector[unit + 2] * vector[unit + 2]
        fourth += vector[unit + 3] * vector[unit + 3]
    return (first + second + third + fourth) / WIDTH


def _round(exact: Reals, weights: Wholes) -> None:
    for unit in range(WIDTH):
        nearest = int(exact[unit] * ONE + 2**20 + 0.5) - 2**20
        weights[unit] = min(max(nearest, -MOST_WEIGHT), MOST_WEIGHT)
