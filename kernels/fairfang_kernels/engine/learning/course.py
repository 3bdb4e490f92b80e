"""One set of rules as a place to learn: what its games are like, and who can teach it."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ... import native
from ...model.strategies import RANDOM
from ...play.game_row import ENDING, RESULT, TURNS, UNFINISHED
from ...play.learner.practice import School, practice_kernel
from ...play.playout import Kernel
from ...play.referee import Referee
from ...play.script import words_in
from ...play.seats import chooser
from ...primitives.dice import mix
from ...primitives.in_numpy import column
from ...primitives.menus import MAX_MOVES
from ...primitives.records import Int32, Numbers
from ...support.faults import GameError, blamed_on
from ..learners import Exam, Learner
from ..match import ONLY_COMPILED, Match
from ..network_layout import Layout, Sample
from .trials import LEARNT, Seating, Trials

FIRST_GAMES, FIRST_TURNS = 100, 2000  # that are played to see how long a game is
WATCHED = 200_000  # decisions, for each kind of player that is watched
SAMPLED, SAMPLE_BYTES = 6000, 2**26  # the most positions that are kept, and the most room for them
# The `mistakes` of those that it watches or copies. So it meets rare positions, and copies no habit
# so surely that it would never try another move.
SLIPS = 0.1
PATIENCE = 4  # times the length of a long game, after which one in practice counts as lost by all
TRIAL_DECISIONS = 500_000  # for each strategy, in finding the best
FEWEST_GAMES = 25  # in each seat, in any contest
EXAMINED = 0.05  # the decisions of an exam, as a share of the training's
# At an effort of 1, a learner adds up about so many rows of weights, within so many decisions.
WORK, MOST_DECISIONS = 5_000_000_000, 80_000_000
OVERHEAD = 20  # the rest of a decision's cost, in rows
# The purposes of the seeds that are derived from the scenario's
WATCHING, CHOOSING, STARTING, PRACTISING, EXAMINING, CHARTING, OBSERVING = range(7)

Practise = Callable[[Any, Any, Any, School], None]


def seed_for(seed: int, purpose: int, learner: int = 0) -> int:
    """A seed for one part of training, whose dice no reported game shares."""
    return mix(mix(mix(seed) + 2**33 + purpose) + learner)


class Watched:
    """Room for positions from games, which a `School` fills in."""

    def __init__(self, school: School, match: Match, most: int) -> None:
        words = words_in(match.game)
        self.most = max(min(most, SAMPLE_BYTES // (16 * words)), 1)
        self.words = np.zeros((self.most, 2, words), np.int64)  # as in a `Sample`
        self.choices = np.zeros((self.most, 2), np.int64)
        self.offers = np.zeros(MAX_MOVES, np.int64)
        school.samples, school.choices = column(int, self.words), column(int, self.choices)
        school.offers = column(int, self.offers)


@dataclass(frozen=True)
class Course:
    """A match's rules, with the kernels that a learner trains in."""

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
        game, school, games = self.match.game, School(), []
        trials = Trials(self.match, self.kernel, seed_for(self.seed, WATCHING), 0)
        listed = [[*game.sensible_strategies(role), RANDOM] for role in trials.roles]
        tables = [[own[n % len(own)] for own in listed] for n in range(max(map(len, listed)))]
        watched = Watched(school, self.match, SAMPLED)
        school.sampled_share = watched.most / len(tables) / WATCHED
        for place, labels in enumerate(tables, 1):
            school.most_sampled = watched.most * place // len(tables)
            school.target = place * WATCHED
            table = with_slips(trials.seating(labels))
            games.append(self.play(trials.seated(table), trials.seed, 1, school, self.max_turns))
        kept: Numbers = watched.words[: school.sampled]
        state: Any = game.state
        sample = Sample(kept, kept[:, 0, state.seat.offset // 8], watched.offers.nonzero()[0])
        return sample, WATCHED / games[0]

    @property
    def decisions_per_game(self) -> float:
        """How many decisions a game has, between the game's usual strategies."""
        return self._watched[1]

    def trials(self, purpose: int, learner: int = 0, decisions: float = TRIAL_DECISIONS) -> Trials:
        """Contests under these rules, each of which takes about so many decisions."""
        games = math.ceil(decisions / self.decisions_per_game / self.match.players)
        seed = seed_for(self.seed, purpose, learner)
        return Trials(self.match, self.kernel, seed, max(games, FEWEST_GAMES))

    @cached_property
    def opponents(self) -> Seating:
        """The table at which a learner spars and is examined.

        It has the strategy that it is `against`; or else each role's default, or the game's best.
        """
        trials, game, against = self.trials(CHOOSING), self.match.game, self.match.learners.against
        if trials.roles[0]:
            return trials.seating([game.strategy_as(against or "", role) for role in game.roles])
        return trials.seating([against] if against else trials.best_against(_usual_table(trials)))

    @cached_property
    def teachers(self) -> list[str]:
        """For each role that has its own, the game's strategy that does best among `opponents`."""
        trials = self.trials(CHOOSING)
        if trials.roles[0] or self.match.learners.against:
            return trials.best_against(self.opponents)
        return [self.opponents[0].label]

    @cached_property
    def first_layout(self) -> Layout:
        """The layout for a learner that begins here. Its teachers go on to advise it."""
        teachers = self.trials(CHOOSING).seating(self.teachers)[: len(self.teachers)]
        advisers = [(each.index, [*each.values.values()]) for each in teachers]
        has_teacher = any(each.name != RANDOM for each in teachers)
        return self.layout(Layout(advisers=advisers if has_teacher else []))

    def layout(self, earlier: Layout) -> Layout:
        """An earlier layout, with all that it lacks for these rules."""
        return earlier.extended(self.match.game, self.match.players, self._watched[0])

    def decisions(self, effort: float) -> int:
        """How many decisions a learner's whole training has. A larger game gets fewer."""
        return math.ceil(
            effort * min(WORK // (self.first_layout.usual_rows + OVERHEAD), MOST_DECISIONS)
        )

    def exams(self, learner: Learner, number: int) -> list[Exam]:
        """Play a learner among its `opponents` in each role, on dice that it has never met."""
        trials = self.trials(EXAMINING, number, EXAMINED * learner.decisions).with_learner(learner)
        exams = []
        for place in range(len(trials.roles)):
            own, others = trials.showings(LEARNT, self.opponents, place)
            rival = self.opponents[0]
            if not trials.is_head_to_head:
                rival = trials.seating([self.teachers[place]])[0]
                others = trials.showings(rival, self.opponents, place)[0]
            exams.append(Exam(trials.roles[place], rival.label, own, others))
        return exams

    def play(self, match: Match, seed: int, first: int, school: School, turns: int) -> int:
        """Play games in a school until it reaches its target, and give how many that took."""
        numbers = range(first, first + school.target - school.decisions)
        batch = match.batch(turns, seed, numbers, column(Int32, []))
        school.lessons.network.dealing = match.dealing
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


def with_slips(table: Seating) -> Seating:
    """The same strategies, each making some of its moves at random."""
    return tuple(replace(each, mistakes=SLIPS) for each in table)
