"""A learned player's network, and how it chooses a move. It knows nothing of any one game.

    the state, with secrets dealt again        each value picks a row of weights
    coins[mine] = 3, hand has 2 Witches   ->   the rows are added up, into an `Impression`
                                               its product with a move's row scores that move

The move that the game's best strategy would make also gets the score of one more row. So the
network knows all that the strategy does, and learns when to overrule it.

All of it is in whole numbers, in which `ONE` stands for 1.
"""

import math
from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from ..model.game import Game
from ..model.strategies import MAX_PARAMETERS
from ..primitives.dice import Dice
from ..primitives.menus import MAX_MOVES
from ..primitives.moves import Moves
from ..primitives.records import Array, Column, Int16, Int32, Record, copy, read_only
from ..primitives.vectors import Wholes, add_vector, clamp_vector, dot
from ..primitives.words import word_at
from .bans import Ban, ban_filter
from .secrets.dealing import Dealing
from .secrets.redealing import redealer
from .strategy_calls import StrategyCall, role_finder, strategy_switch

LEARNERS = 4  # who are trained apart, and take turns to play the games
ONE = 1024
MOST_WEIGHT, MOST_UNIT = 4 * ONE - 1, 8 * ONE - 1  # so that their `dot` fits 32 bits
# The first rows: in every impression; for judging a position; for any move that was never met; and
# for the move that is advised
BIAS, VALUE, UNKNOWN_MOVE, ADVICE, FIRST_FREE_ROW = range(5)
NO_ADVICE = -1  # for the place of the adviser's move
HAS_TRIED = MAX_PARAMETERS - 1  # the place among a seat's values that notes a `but_once`
MOST_KINDS = 256  # of card, that are told apart in one pile
# With one of these added to each score, a move is the best as often as softmax would choose it.
GUMBEL = np.array([round(-ONE * math.log(-math.log((n + 0.5) / 1024))) for n in range(1024)])


class Input(Record):
    """Some bits of the state that hold a number. Each of its values has a row of weights."""

    mask: int  # of its bits, once they are shifted down
    sign: int  # the top one of those if the number can be negative, or else 0
    low: int  # values outside `low` to `high` count as the nearer end
    high: int
    usual: int  # its commonest value, which adds no row, to save time
    bit: Int32  # where it begins in the state
    row: Int32  # that of `low`


class PileInput(Record):
    """A pile in the state. Each number of copies of each card in it has a row of weights."""

    word: Int32  # where its size lies in the state; its cards follow
    low: Int32  # the lowest card
    kinds: Int32
    copies: Int32  # the most that are counted of one card
    shows_top: Int32  # 1 if the top card can be seen, and so has rows too
    row: Int32


class Network(Record):
    """One learner's weights, with what each row is for."""

    weights: Column[Wholes]
    # All the first seat's, then all the second's. Each seat's own fields come first in its view.
    inputs: Column[Input]
    piles: Column[PileInput]
    inputs_each: int
    piles_each: int
    move_rows: Column[Int32]  # by move
    advisers: Column[StrategyCall]  # for each role that has its own; or none at all
    temperature: int  # out of ONE: 0 always plays its best move, and ONE plays as in practice
    dealing: Dealing
    bans: Column[Ban]
    but_once: bool  # it takes what is banned at its first chance

    def row_of(self, move: int) -> int:
        """The row that scores a move, once the number of its question is added to it."""
        place = move & MAX_MOVES - 1
        return self.move_rows[place] if place < len(self.move_rows) else UNKNOWN_MOVE


class Impression(Record):
    """What a network makes of a position."""

    units: Wholes
    advice: int  # the adviser's move
    question: int  # see `question_reader`


class CardCounts(Record):
    """Scratch for counting the cards of a pile."""

    by_card: Annotated[Array[Int16], MOST_KINDS]


def learner_of(game_number: Any) -> Any:
    """Which learner plays a game. It is scattered, to keep out of step with rotating factions."""
    return (game_number * 40503 & 0xFFFF) * LEARNERS >> 16


def question_reader(game: Game) -> Callable[[Any], int]:
    """A function that gives a number for a state's question, so that its options have own rows."""
    state_type: Any = game.state
    has_questions, word = bool(game.turn), state_type._question.offset // 8 if game.turn else 0

    def question_of(state: Any) -> int:
        return word_at(state, word) & MAX_MOVES - 1 if has_questions else 0

    return question_of


def _note_nothing(notes: Any, row: int) -> None:
    pass


def looker(game: Game, note: Callable[[Any, int], None] = _note_nothing) -> Callable[..., None]:
    """A function that fills in the mover's `Impression` of a state, from what it may know.

    It calls `note(notes, row)` with each row that it adds.
    """
    redeal, has_secrets = redealer(game), game.has_secrets
    question_of = question_reader(game)
    role_of = role_finder(game.roles if game.plays_by_role else ())
    advise = strategy_switch(game, "advise(rules, state, moves, dice, call)", "call", "dice")

    def add(impression: Impression, network: Network, row: int, notes: Any) -> None:
        add_vector(impression.units, network.weights[row])
        note(notes, row)

    def read_numbers(state: Any, network: Network, impression: Impression, notes: Any) -> None:
        first = state.seat * network.inputs_each
        for place in range(first, first + network.inputs_each):
            own = network.inputs[place]
            bits = word_at(state, own.bit >> 6) >> (own.bit & 63) & own.mask
            value = min(max((bits ^ own.sign) - own.sign, own.low), own.high)
            if value != own.usual:
                add(impression, network, own.row + value - own.low, notes)

    def read_piles(state: Any, network: Network, impression: Impression, notes: Any) -> None:
        first, counts = state.seat * network.piles_each, CardCounts()
        for place in range(first, first + network.piles_each):
            pile = network.piles[place]
            size = word_at(state, pile.word)
            for depth in range(size):
                counts.by_card[_kind_at(state, pile, depth)] += 1
            for depth in range(size):
                kind = _kind_at(state, pile, depth)
                if copies := min(counts.by_card[kind], pile.copies):
                    add(impression, network, pile.row + kind * pile.copies + copies - 1, notes)
                    counts.by_card[kind] = 0
            if size and pile.shows_top:
                top = _kind_at(state, pile, size - 1)
                add(impression, network, pile.row + pile.kinds * pile.copies + top, notes)

    def read(state: Any, network: Network, impression: Impression, notes: Any) -> None:
        add(impression, network, BIAS, notes)
        read_numbers(state, network, impression, notes)
        if network.piles_each:
            read_piles(state, network, impression, notes)
        clamp_vector(impression.units, MOST_UNIT)

    def consult(rules: Any, state: Any, moves: Moves, network: Network, dice: Dice) -> int:
        if len(network.advisers) == 0:
            return -MAX_MOVES  # which no option is
        move: int = advise(rules, state, moves, dice, network.advisers[role_of(state, state.seat)])
        return move

    def look(
        rules: Any,
        state: Any,
        moves: Moves,
        network: Network,
        dice: Dice,
        seen: Impression,
        notes: Any,
    ) -> None:
        seen.question = question_of(state)
        if has_secrets:
            guess = copy(state)
            redeal(rules, guess, state.seat, dice, network.dealing)
            read(guess, network, seen, notes)
            seen.advice = consult(rules, read_only(guess), moves, network, dice)
        else:
            read(state, network, seen, notes)
            seen.advice = consult(rules, state, moves, network, dice)

    return look


def _kind_at(state: Any, pile: PileInput, depth: int) -> int:
    """The card at one place in a pile, counted from the lowest that the network knows."""
    card = word_at(state, pile.word + 1 + (depth >> 2)) >> 16 * (depth & 3) & 0xFFFF
    return min(max((card ^ 0x8000) - 0x8000 - pile.low, 0), pile.kinds - 1)


def favourite(network: Network, impression: Impression, moves: Moves, dice: Dice) -> int:
    """The place of the move with the best score, once some luck is added to each."""
    best, top, trust = 0, -(2**62), dot(impression.units, network.weights[ADVICE])
    for place, move in enumerate(moves):
        score = dot(impression.units, network.weights[network.row_of(move + impression.question)])
        score += trust * (move == impression.advice)
        score += network.temperature * int(GUMBEL[dice.below(len(GUMBEL))])
        best, top = place if score > top else best, max(score, top)
    return best


def learned_strategy(game: Game) -> Callable[[Any, Any, Moves, Any], int]:
    """The function `(rules, state, moves, seat)` that picks the move of a seat with `learned`."""
    look, keep_allowed = looker(game), ban_filter(game)

    def learned(rules: Any, state: Any, offered: Moves, seat: Any) -> int:
        network, impression = seat.player.networks[learner_of(seat.game)], Impression()
        moves, place = offered, 0
        if len(network.bans):
            moves = Moves()
            keep_allowed(rules, state, offered, network.bans, moves)
            for move in offered:
                if network.but_once and not seat.player.values[HAS_TRIED] and not moves.has(move):
                    seat.player.values[HAS_TRIED] = 1
                    return move
        if len(moves) > 1:
            look(rules, state, moves, network, seat.dice, impression, 0)
            place = favourite(network, impression, moves, seat.dice)
        offered._picked = moves[place]
        return offered._picked

    return learned
