"""Adapting a trained learner to a ban: it practises against its old self, who may take anything."""

from collections.abc import Callable

from ..learners import Bans, Learner
from .course import CHOOSING, Course, seed_for
from .training import EVERY_SEAT, LAST_STRETCHES, STEPS_IN_LOT, STRETCHES, Training
from .trials import LEARNT

ADAPTING = 0.12  # the decisions that it takes, as a share of the whole training's
SEED_PURPOSE = 100  # clear of those in `course.py`


class Adapting(Training):
    """That practice, paced as the last part of a training is. With no rivals it takes all seats."""

    def __init__(self, course: Course, learner: Learner, number: int, bans: Bans) -> None:
        super().__init__(course, learner.banned(bans), number)
        trials = course.trials(CHOOSING).with_learner(learner)
        self.opponents = trials.seated((LEARNT,) * len(self.opponents.strategies))

    def run(self, on_progress: Callable[[float], object]) -> Learner:
        """Practise, and give the learner. `on_progress` hears of each share of a whole training."""
        school, whole, table = self.school, self.learner.decisions, self.opponents
        seed, end = seed_for(self.course.seed, SEED_PURPOSE, self.number), round(whole * ADAPTING)
        self._loosen_habits()
        while (done := school.decisions) < end:
            school.target = min(done + STEPS_IN_LOT * school.step_size, end)
            self._set_pace(1 - (1 - done / end) * LAST_STRETCHES / STRETCHES)
            self.lots += 1
            has_rivals = table.parties.are_rivals
            school.pupils = 1 << self.lots % len(table.strategies) if has_rivals else EVERY_SEAT
            self.games += self.course.play(table, seed, self.games + 1, school, self.max_turns)
            on_progress((school.decisions - done) / whole)
        return self.learner
