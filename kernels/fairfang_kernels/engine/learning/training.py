"""Training one learner. It is counted in decisions, so the seed fixes it on every machine.

A learner first copies the game's best strategy, and then practises, all under the baseline's rules.
The last quarter of its practice is under the rules that it will play, whether those are the
baseline's or a variant's, so that every cell's learners have had as much.
"""

import ctypes
import math
from collections.abc import Callable

import numpy as np

from ...play.learner.lessons import Decision, Lessons, RowHistory
from ...play.learner.practice import School
from ...play.network import ONE, VALUE
from ...primitives.in_numpy import over, room
from ...primitives.menus import MAX_MOVES
from ...primitives.records import Int32, Numbers
from ...primitives.vectors import WIDTH
from ..learners import Learner, Showing
from .course import CHARTING, CHOOSING, PRACTISING, STARTING, Course, seed_for, with_slips
from .trials import LEARNT

# A training is so many stretches, each of which gives a point of its learning curve.
STRETCHES, LAST_STRETCHES = 12, 3
CHARTED = 0.003  # the decisions that measure one point, as a share of the training's
COPYING = 0.04  # the share of it that is spent on copying
COPYING_RATE = 0.005
# At the start; they fall as it goes. The rate is less where more rows are added up.
RATE, CURIOSITY, SCORE_WEIGHT = 0.02, 0.08, 1.5
LEAST_CURIOSITY = 0.003
FRESH_START = 0.5  # the share of those with which the last part begins
WANDERLUST, WANDERING = 0.01, 0.25  # with no teacher: at the start, and the share that it lasts
# Its own judgement stands in for more of a game's result, as it sees more games, up to so many.
FIRST_TRACE, LAST_TRACE, TRUSTED_GAMES = 0.97, 0.75, 200_000
SPARRING = 4  # one lot in so many is played among the game's strategies
STEPS, STEP_SIZES = 4000, (64, 2048)  # a short training takes smaller steps, so as to have enough
STEPS_IN_LOT = 10  # a lot is one call of the kernel
STALLED_SHARE = 0.3  # of its games against itself; if more do not end, that is a stalemate
GRACE = 3  # times the usual limit on turns, after a stalemate
NOTED_DECISIONS, NOTED_ROWS = 2**14, 2**22  # the room for one game's notes
EVERY_SEAT = -1  # as `School.pupils`


def beginner(course: Course, number: int, effort: float) -> Learner:
    """A learner that knows nothing, with small random weights."""
    layout = course.first_layout
    sizes = np.full(layout.rows, ONE / 2 / math.sqrt(len(layout.numbers) + len(layout.piles) + 1))
    sizes[[VALUE, *layout.scoring_rows]] = ONE / 100
    dice = np.random.default_rng(seed_for(course.seed, STARTING, number))
    weights = np.round((2 * dice.random((layout.rows, WIDTH)) - 1) * sizes[:, None])
    return Learner(layout, weights.astype(np.int16), course.decisions(effort))


class Training:
    """One part of one learner's training, as it goes."""

    def __init__(self, course: Course, learner: Learner, number: int) -> None:
        """Rows of the layout that the learner's weights lack start at zero."""
        layout, whole = learner.layout, learner.decisions
        lacking = np.zeros((layout.rows - len(learner.weights), WIDTH), np.int16)
        self.learner = learner._replace(weights=np.concatenate([learner.weights, lacking]))
        self.course, self.number, self.is_last_part = course, number, bool(learner.curve)
        self.school = school_for(self.learner, course.match.players, temperature=ONE)
        self.school.step_size = min(max(round(whole / STEPS), STEP_SIZES[0]), STEP_SIZES[1])
        trials = course.trials(CHOOSING)
        self.teachers = trials.seated(with_slips(trials.seating(course.teachers)))
        self.opponents = trials.seated(course.opponents)
        self.lots = self.games = 0  # so far
        self.is_stalled = False

    @property
    def max_turns(self) -> int:
        """When a game in practice is stopped. After a stalemate it has time to find another end."""
        turns = self.course.max_turns * (GRACE if self.learner.stalemates else 1)
        return min(turns, self.course.match.settings.max_turns)

    def run(self, on_progress: Callable[[float], object]) -> Learner:
        """Train, and give the learner. `on_progress` hears of each further share of the whole."""
        whole, school = self.learner.decisions, self.school
        turning = STRETCHES - LAST_STRETCHES
        stretches = range(turning, STRETCHES) if self.is_last_part else range(turning)
        curve = list(self.learner.curve) or [self._showings()]
        if self.is_last_part:  # since new rules may punish old habits
            self._loosen_habits()
        school.decisions = self.games = whole * stretches.start // STRETCHES
        for stretch in stretches:
            if stretch and not self.course.match.learners.against:  # or it never meets itself
                self._look_for_stalemate()
            while (done := school.decisions) < (end := whole * (stretch + 1) // STRETCHES):
                school.target = min(done + STEPS_IN_LOT * school.step_size, end)
                self._set_pace(done / whole)
                self._play_lot()
                on_progress((school.decisions - done) / whole)
            curve.append(self._showings())
        return self.learner._replace(curve=curve)

    def _set_pace(self, done: float) -> None:
        """Say how the next lot is to be learnt from, when this share of the training is done."""
        lessons, layout, course = self.school.lessons, self.learner.layout, self.course
        left = (1 - done) * (FRESH_START * STRETCHES / LAST_STRETCHES if self.is_last_part else 1)
        lessons.is_copying = bool(layout.advisers) and done < COPYING
        rate = RATE * left / math.sqrt(layout.usual_rows)
        lessons.rate = COPYING_RATE if lessons.is_copying else rate
        lessons.curiosity = 0.0 if lessons.is_copying else LEAST_CURIOSITY + CURIOSITY * left
        trust = min(done * self.learner.decisions / course.decisions_per_game / TRUSTED_GAMES, 1)
        lessons.trace = FIRST_TRACE + (LAST_TRACE - FIRST_TRACE) * trust
        untaught = 0 if layout.advisers else max(1 - done / WANDERING, 0)
        lessons.wanderlust = WANDERLUST * (self.learner.stalemates if self.is_stalled else untaught)
        by_score = SCORE_WEIGHT * left * (1 - trust) if course.match.game.score else 0.0
        self.school.manner.weight = by_score if course.wins_vary else 1.0

    def _play_lot(self) -> None:
        """Play up to the school's target: copying, against itself, or in one seat of a table."""
        school, match = self.school, self.course.match
        self.lots += 1
        turn, rest = divmod(self.lots, 1 if match.learners.against else SPARRING)
        # Sparring with random play would only teach it to wait for blunders.
        is_worthy = bool(self.learner.layout.advisers or match.learners.against)
        has_opponents = is_worthy and match.parties.are_rivals and not school.lessons.is_copying
        school.pupils = EVERY_SEAT
        if has_opponents and not rest:
            school.pupils = 1 << turn % len(self.opponents.strategies)
        table = self.teachers if school.lessons.is_copying else self.opponents
        seed = seed_for(self.course.seed, PRACTISING, self.number)
        self.games += self.course.play(table, seed, self.games + 1, school, self.max_turns)

    def _look_for_stalemate(self) -> None:
        """If its games against itself no longer end, have it wander and try other moves.

        Games in practice would not show that: they may end by the slips that it makes there.
        """
        trials = self.course.trials(CHARTING, self.number, 0).with_learner(self.learner)
        self.is_stalled = trials.unfinished(self.max_turns) > STALLED_SHARE
        if self.is_stalled:
            self.learner = self.learner._replace(stalemates=self.learner.stalemates + 1)
            self._loosen_habits()

    def _loosen_habits(self) -> None:
        """Halve the scores of all moves, so that it is less sure which is best."""
        for row in self.learner.layout.scoring_rows:
            self.learner.weights[row] //= 2
            self.school.lessons.history[row].exact = (self.learner.weights[row] / ONE).tolist()

    def _showings(self) -> list[Showing]:
        """How the learner does at present, in each role, in a short contest."""
        trials = self.course.trials(CHARTING, self.number, CHARTED * self.learner.decisions)
        trials, table = trials.with_learner(self.learner), self.course.opponents
        return [trials.showings(LEARNT, table, place)[0] for place in range(len(trials.roles))]


def school_for(learner: Learner, players: int, temperature: int) -> School:
    """A school in which a learner plays, and in which its weights are improved where they lie."""
    layout, weights = learner.layout, learner.weights
    history: Numbers = np.zeros((len(weights), ctypes.sizeof(RowHistory) // 4), np.float32)  # type: ignore[arg-type]
    history[:, :WIDTH] = weights / ONE
    lessons = Lessons(
        network=layout.network(players, weights, temperature),
        history=over(RowHistory, history),
        decisions=room(Decision, NOTED_DECISIONS),
        rows=room(Int32, NOTED_ROWS + layout.most_rows),
        scores=room(float, MAX_MOVES),
        variance=0.05,
        momentum_left=1.0,
        memory_left=1.0,
    )
    for row in layout.clock_rows:
        lessons.history[row].is_clock = True
    return School(lessons=lessons, most_rows=layout.most_rows)
