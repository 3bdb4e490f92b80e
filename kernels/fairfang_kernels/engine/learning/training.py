"""Training one learner. It is counted in decisions, so the seed fixes it on every machine.

A learner first copies the game's best strategy, and then plays itself, all under the baseline's
rules. The last quarter of its practice is under the rules that it will play, whether those are the
baseline's or a variant's, so that every cell's learners have had as much.
"""

import ctypes
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ... import native
from ...model.strategies import RANDOM
from ...play.agents.memory import Manner
from ...play.agents.past import words_in
from ...play.game_row import ENDING, RESULT, TURNS, UNFINISHED
from ...play.learner.lessons import Decision, Lessons, RowHistory
from ...play.learner.practice import School, practice_kernel
from ...play.network import FIRST_FREE_ROW, ONE
from ...play.playout import Kernel
from ...play.referee import Referee
from ...play.turn_loop import chooser
from ...primitives.dice import mix
from ...primitives.menus import MAX_MOVES
from ...primitives.records import Int32, Numbers, column, over, room
from ...primitives.vectors import WIDTH
from ...support.faults import GameError, blamed_on
from ..match import ONLY_COMPILED, Match
from ..network_layout import Layout, Sample
from .trials import Seating, Trials

DECISIONS = 40_000_000  # for one learner, at an effort of 1
COPYING, LAST_PART = 0.08, 0.25  # shares of those
RATE, COPYING_RATE, CURIOSITY = 0.004, 0.005, 0.04  # at the start; they fall as it goes
FRESH_START = 0.6  # the share of those two with which the last part begins
STEPS, STEP_SIZES = 4000, (64, 2048)  # a short training takes smaller steps, so as to have enough
SCORE_WEIGHT = 0.5  # of a lead in score beside a win, at the start
STRIDE = 100_000  # decisions in one call of the kernel
FIRST_GAMES, FIRST_TURNS = 100, 2000  # that are played to see how long a game is
WATCHED = 200_000  # decisions, for each kind of player that is watched
SAMPLED, SAMPLE_BYTES = 6000, 2**26  # the most positions that are kept, and the most room for them
# The `mistakes` of those that it watches or copies. So it meets rare positions, and copies no habit
# so surely that it would never try another move.
SLIPS = 0.1
PATIENCE = 4  # times the length of a long game, after which one in practice counts as lost by all
TRIAL_DECISIONS, FEWEST_GAMES, MOST_GAMES = 400_000, 100, 10_000  # in each contest of a trial
NOTED_DECISIONS, NOTED_ROWS = 2**14, 2**22  # the room for one game's notes
# The purposes of the seeds that are derived from the scenario's
WATCHING, CHOOSING, STARTING, PRACTISING, EXAMINING = range(5)

Practise = Callable[[Any, Any, Any, School], None]


def seed_for(seed: int, purpose: int, learner: int = 0) -> int:
    """A seed for one part of training, whose dice no reported game shares."""
    return mix(mix(mix(seed) + 2**33 + purpose) + learner)


@dataclass(frozen=True)
class Course:
    """One set of rules as a place to learn: what its games are like, and who can teach it."""

    match: Match
    kernel: Kernel  # plays whole games
    practise: Practise

    @property
    def seed(self) -> int:
        """The scenario's seed, from which all of a training's dice are derived."""
        return self.match.learners.seed

    @cached_property
    def _first_rows(self) -> Numbers:
        """The rows of a few games between the game's usual strategies."""
        trials = Trials(self.match, self.kernel, seed_for(self.seed, WATCHING), FIRST_GAMES)
        turns = min(self.match.settings.max_turns, FIRST_TURNS)
        match = trials.seated(_usual_table(trials))
        return match.play_until(turns, self.kernel, trials.seed, range(1, FIRST_GAMES + 1))[0]

    @cached_property
    def max_turns(self) -> int:
        """The turns after which a game in practice is stopped, so that stalling does not pay."""
        lengths = self._first_rows[self._first_rows[:, ENDING] != UNFINISHED, TURNS]
        long = int(np.sort(lengths)[len(lengths) * 9 // 10]) if len(lengths) else FIRST_TURNS
        return min(PATIENCE * long, self.match.settings.max_turns)

    @property
    def wins_vary(self) -> bool:
        """Whether wins can guide a learner. If all games are won, or none, only the manner can."""
        return self.match.parties.are_rivals or len(set(self._first_rows[:, RESULT])) > 1

    @cached_property
    def _watched(self) -> tuple[Sample, float]:
        """Positions from every sensible kind of play, and how many decisions a game has."""
        game, words = self.match.game, words_in(self.match.game)
        trials = Trials(self.match, self.kernel, seed_for(self.seed, WATCHING), 0)
        listed = [[*game.sensible_strategies(role), RANDOM] for role in trials.roles]
        tables = [[own[n % len(own)] for own in listed] for n in range(max(map(len, listed)))]
        most = max(min(SAMPLED, SAMPLE_BYTES // (16 * words)), len(tables))
        samples, offers = np.zeros((most, 2, words), np.int64), np.zeros(MAX_MOVES, np.int64)
        school = School(samples=column(int, samples), offers=column(int, offers))
        school.sampled_share, games = most / len(tables) / WATCHED, []
        for place, labels in enumerate(tables, 1):
            school.most_sampled, school.target = most * place // len(tables), place * WATCHED
            games.append(self.play(_with_slips(trials, labels), trials.seed, 1, school))
        kept: Numbers = samples[: school.sampled]
        state: Any = game.state
        sample = Sample(kept, kept[:, 0, state.seat.offset // 8], offers.nonzero()[0])
        return sample, WATCHED / games[0]

    @property
    def decisions_per_game(self) -> float:
        """How many decisions a game has, between the game's usual strategies."""
        return self._watched[1]

    def trials(self, purpose: int, learner: int = 0) -> Trials:
        """Contests under these rules, of a size that suits the length of a game."""
        games = min(max(int(TRIAL_DECISIONS / self.decisions_per_game), FEWEST_GAMES), MOST_GAMES)
        return Trials(self.match, self.kernel, seed_for(self.seed, purpose, learner), games)

    @cached_property
    def teachers(self) -> list[str]:
        """The game's best strategy under these rules, for each role that has its own."""
        trials = self.trials(CHOOSING)
        return trials.best_against(_usual_table(trials))

    @cached_property
    def rivals(self) -> list[str]:
        """For each role, the strategy that a learner must beat: the best at the teachers' table."""
        trials = self.trials(CHOOSING)
        if not trials.roles[0]:
            return self.teachers
        return trials.best_against(trials.seating(self.teachers))

    def layout(self, earlier: Layout) -> Layout:
        """An earlier layout, with all that it lacks for these rules."""
        return earlier.extended(self.match.game, self.match.players, self._watched[0])

    def play(self, match: Match, seed: int, first: int, school: School) -> int:
        """Play games in a school until it reaches its target, and give how many that took."""
        numbers = range(first, first + min(school.target - school.decisions, STRIDE))
        batch = match.batch(self.max_turns, seed, numbers, column(Int32, []))
        with blamed_on(lambda: 0), suppress(native.KernelFault):
            self.practise(match.rules, batch, match.blank(), school)
            return batch.played
        # Compiled code only says that it failed. Python can say where and why.
        game = Referee(match.game).watched()
        batch.games, school.target = batch.played + 1, school.decisions + 1
        school.lessons.made = school.lessons.rows_noted = 0
        with blamed_on(lambda: 0):
            practice_kernel(game, chooser(game))(match.rules, batch, match.blank(), school)
        raise GameError(ONLY_COMPILED)


def _usual_table(trials: Trials) -> Seating:
    return trials.seating([trials.match.game.sensible_strategies(role)[0] for role in trials.roles])


def _with_slips(trials: Trials, labels: list[str]) -> Match:
    return trials.seated(tuple(replace(each, mistakes=SLIPS) for each in trials.seating(labels)))


def first_weights(layout: Layout, seed: int, learner: int) -> Numbers:
    """Small random weights, for a learner that knows nothing."""
    sizes = np.full(layout.rows, ONE / 2 / math.sqrt(len(layout.numbers) + len(layout.piles) + 1))
    sizes[[*range(1, FIRST_FREE_ROW), *(row for _, row in layout.moves)]] = ONE / 100
    luck = np.random.default_rng(seed_for(seed, STARTING, learner)).random((layout.rows, WIDTH))
    return np.array(np.round((2 * luck - 1) * sizes[:, None]), np.int16)


def train(
    course: Course,
    layout: Layout,
    weights: Numbers,
    learner: int,
    effort: float,
    is_last_part: bool,
    on_progress: Callable[[int], object],
) -> Numbers:
    """Give a learner the first part of its training, or the last, and return its new weights.

    Rows that `weights` lacks start at zero. `on_progress` hears of each further lot of decisions.
    """
    weights = np.concatenate([weights, np.zeros((layout.rows - len(weights), WIDTH), np.int16)])
    if is_last_part:  # so that it is less sure of its habits, which new rules may punish
        weights[[row for _, row in layout.moves]] //= 4
    school = _school(course, layout, weights)
    match, lessons = _with_slips(course.trials(CHOOSING), course.teachers), school.lessons
    seed = seed_for(course.seed, PRACTISING, learner)
    whole = effort * DECISIONS
    school.step_size = min(max(round(whole / STEPS), STEP_SIZES[0]), STEP_SIZES[1])
    start, end = (1 - LAST_PART, 1.0) if is_last_part else (0.0, 1 - LAST_PART)
    has_teacher = any(choice.name != RANDOM for choice in match.strategies)
    school.decisions = game_number = round(start * whole)
    while (done := school.decisions) < round(end * whole):
        left = (1 - done / whole) * (FRESH_START / LAST_PART if is_last_part else 1)
        lessons.is_copying = has_teacher and done < COPYING * whole
        lessons.rate = COPYING_RATE if lessons.is_copying else RATE * left
        lessons.curiosity = 0.0 if lessons.is_copying else CURIOSITY * (0.1 + 0.9 * left)
        by_score = SCORE_WEIGHT * left if match.game.score else 0.0
        school.manner.weight = by_score if course.wins_vary else 1.0
        school.target = min(done + min(STRIDE, math.ceil(whole / 100)), round(end * whole))
        game_number += course.play(match, seed, game_number + 1, school)
        on_progress(school.decisions - done)
    return weights


def _school(course: Course, layout: Layout, weights: Numbers) -> School:
    """A school in which these weights are improved where they lie."""
    history = np.zeros((len(weights), ctypes.sizeof(RowHistory) // 4), np.float32)  # type: ignore[arg-type]
    history[:, :WIDTH] = weights / ONE
    lessons = Lessons(
        network=layout.network(course.match.players, weights, temperature=ONE),
        history=over(RowHistory, history),
        decisions=room(Decision, NOTED_DECISIONS),
        rows=room(Int32, NOTED_ROWS + layout.most_rows),
        scores=room(float, MAX_MOVES),
        variance=0.05,
        momentum_left=1.0,
        memory_left=1.0,
    )
    return School(lessons=lessons, manner=Manner(), most_rows=layout.most_rows)
