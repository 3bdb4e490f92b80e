"""The kernel in which a learner watches a game, copies a teacher, or plays against itself."""

from collections.abc import Callable
from typing import Any

from ...model.game import Game
from ...primitives.menus import MAX_MOVES
from ...primitives.moves import Moves
from ...primitives.records import Column, Record, copy, read_only
from ...primitives.words import keep
from ..agents.memory import AgentMemory, Manner
from ..agents.payoff import payoff_reader
from ..bans import ban_filter
from ..network import NO_ADVICE, Impression, favourite, looker, question_reader
from ..playout import Batch, game_starter
from ..seats import Chooser, GameContext, Seat
from ..secrets.redealing import redealer
from ..strategy_calls import role_finder
from ..turn_loop import turn_loop
from .lessons import Lessons, improve, study

UNADVISED = 0.5  # the share of copied moves that it must work out with no advice


class School(Record):
    """What a learner's games are for, and all that is noted of them."""

    memory: AgentMemory  # empty, for the game's own strategies
    manner: Manner
    pupils: int  # a bit for each seat that the learner takes; or role, if strategies go by role
    decisions: int  # so far, by all seats
    target: int  # no game begins once there have been so many

    # For watching play, which it does in place of learning if `sampled_share` is not zero
    sampled_share: float
    samples: Column[int]  # positions as words, each twice, with its secrets dealt again each time
    choices: Column[int]  # for each, the move that was made, and that of the seat's strategy
    sampled: int
    most_sampled: int
    offers: Column[int]  # how often each move was legal, as `Network.row_of` numbers them

    lessons: Lessons
    step_size: int  # the decisions between one step in the weights and the next
    most_rows: int  # that one position can add


def practice_kernel(game: Game, choose: Chooser) -> Callable[[Any, Batch, Any, School], None]:
    """The kernel that plays a batch's games in a `School`. `choose` plays the game's strategies."""
    begin, worth = game_starter(game), payoff_reader(game)
    play_on = turn_loop(game, _pupil(game, choose))

    def practise(rules: Any, batch: Batch, blank: Any, school: School) -> None:
        moves, context, now, lessons = Moves(), GameContext(), copy(blank), school.lessons
        while batch.played < batch.games and school.decisions < school.target:
            now[0] = blank[0]
            state = now[0]
            begin(read_only(rules), state, context, batch, batch.played)
            play_on(read_only(rules), state, moves, context, school, batch.max_turns)
            if lessons.made and not school.sampled_share:
                for seat in range(state.players):
                    lessons.worth[seat] = worth(state, seat, state.turns, school.manner)
                study(lessons)
                if lessons.studied >= school.step_size:
                    improve(lessons)
            school.decisions += 1  # so that games with no choice still come to an end
            batch.played += 1

    return practise


def _note_row(lessons: Lessons, row: int) -> None:
    lessons.rows[lessons.rows_noted] = row
    lessons.rows_noted += 1


def _pupil(game: Game, choose: Chooser) -> Chooser:
    """What picks the moves in a `School`, and takes its notes."""
    look, redeal = looker(game, _note_row), redealer(game)
    question_of, keep_allowed = question_reader(game), ban_filter(game)
    by_role, role_of = game.plays_by_role, role_finder(game.roles)

    def keep_guess(rules: Any, state: Any, seat: Seat, school: School, slot: int) -> None:
        guess = copy(state)
        redeal(rules, guess, state.seat, seat.dice, school.lessons.network.dealing)
        keep(guess, school.samples, slot)

    def watch(rules: Any, state: Any, seat: Seat, school: School, made: int, own: int) -> None:
        if school.sampled < school.most_sampled and seat.dice.chance(school.sampled_share):
            for half in range(2):
                keep_guess(rules, state, seat, school, 2 * school.sampled + half)
                school.choices[2 * school.sampled + half] = own if half else made
            school.sampled += 1

    def try_move(
        rules: Any, state: Any, moves: Moves, seat: Seat, school: School, taught: int
    ) -> int:
        lessons, impression = school.lessons, Impression()
        is_full = lessons.rows_noted + school.most_rows + len(moves) > len(lessons.rows)
        if is_full or lessons.made == len(lessons.decisions):  # a very long game keeps its end
            lessons.made = lessons.rows_noted = 0
        decision = lessons.decisions[lessons.made]
        lessons.made += 1
        decision.seat, decision.first_input = state.seat, lessons.rows_noted
        look(rules, state, moves, lessons.network, seat.dice, impression, lessons)
        decision.units, decision.first_move = impression.units, lessons.rows_noted
        decision.moves, decision.advised = len(moves), NO_ADVICE
        for place, move in enumerate(moves):
            _note_row(lessons, lessons.network.row_of(move + impression.question))
            decision.advised = place if move == impression.advice else decision.advised
        if lessons.is_copying:
            decision.chosen = moves.place_of(taught)
            decision.advised = NO_ADVICE if seat.dice.chance(UNADVISED) else decision.advised
        else:
            decision.chosen = favourite(lessons.network, impression, moves, seat.dice)
        moves._picked = moves[decision.chosen]
        return moves._picked

    def take_turn(rules: Any, state: Any, moves: Moves, seat: Seat, school: School) -> int:
        school.decisions += 1
        is_pupil = school.pupils >> (role_of(state, state.seat) if by_role else state.seat) & 1
        own = 0
        if not is_pupil or school.lessons.is_copying or school.sampled_share:
            own = choose(rules, state, moves, seat, school.memory)
        allowed, bans = moves, school.lessons.network.bans
        if is_pupil and len(bans):
            allowed = Moves()
            keep_allowed(rules, state, moves, bans, allowed)
        made = allowed[0] if is_pupil else own
        if is_pupil and len(allowed) > 1:
            made = try_move(rules, state, allowed, seat, school, own)
        if school.sampled_share and (is_pupil or not school.pupils):
            for move in moves:
                school.offers[(move + question_of(state)) % MAX_MOVES] += 1
            watch(rules, state, seat, school, made, own)
        return made

    return take_turn
