"""The parts of a learner's training, each of which is cached: the first, and then the last."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from ... import native
from ...model.game import Game
from ...model.strategies import LEARNER, StrategyChoice
from ...play.learner.practice import School, practice_kernel
from ...play.network import LEARNERS
from ...play.playout import Batch
from ...play.turn_loop import chooser
from ..compile_units import KernelMaker
from ..learners import Exam, Learner, Learners, Panel
from ..match import Match, load
from ..network_layout import Layout
from .training import DECISIONS, EXAMINING, LAST_PART, Course, Practise, first_weights, train

CACHE_KIND = "learner"


@dataclass(frozen=True)
class TrainingTerm:
    """One part of one learner's training: the first, or the last if it has an `earlier` one."""

    rules_key: str  # from `rules_key`
    effort: float
    learner: int
    earlier: "TrainingTerm | None" = None

    @property
    def decisions(self) -> int:
        """About how many decisions it takes."""
        return round(self.effort * DECISIONS * (LAST_PART if self.earlier else 1 - LAST_PART))

    @property
    def _key(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:32]

    def cached(self) -> Learner | None:
        """The learner that this gave before, if the cache has it."""
        data = native.cache.read(self._key, CACHE_KIND)
        return Learner.from_bytes(data) if data else None

    def take(
        self, course: Course, before: Learner | None, on_progress: Callable[[int], object]
    ) -> Learner:
        """Train the learner, cache it and give it. `before` is what the `earlier` term gave."""
        if before and self.earlier:
            is_same = self.earlier.rules_key == self.rules_key
            layout, weights = (
                before.layout if is_same else course.layout(before.layout),
                before.weights,
            )
        else:
            layout = course.layout(Layout())
            weights = first_weights(layout, course.seed, self.learner)
        is_last = bool(before)
        weights = train(course, layout, weights, self.learner, self.effort, is_last, on_progress)
        learner = Learner(layout, weights)
        learner = learner._replace(exams=self._exams(course, learner) if is_last else [])
        native.cache.write(self._key, learner.to_bytes(), CACHE_KIND)
        return learner

    def _exams(self, course: Course, learner: Learner) -> list[Exam]:
        """Play a learner against the game's best strategy, on dice that it has never met."""
        alone = Learners(course.seed, panels={0: Panel(course.match.players, [learner] * LEARNERS)})
        trials = course.trials(EXAMINING, self.learner)
        trials = replace(trials, match=replace(trials.match, learners=alone))
        table = trials.seating(course.teachers)
        learned = StrategyChoice("", LEARNER, {"effort": 0}, 0, None, "")
        exams = []
        for place, (role, rival) in enumerate(zip(trials.roles, course.rivals, strict=True)):
            own, others = trials.showings(learned, table, place)
            if not trials.is_head_to_head:
                others = trials.showings(trials.seating([rival])[0], table, place)[0]
            exams.append(Exam(role, rival, *own, *others))
        return exams


def rules_key(match: Match) -> str:
    """Text that changes with all that a learner depends on, but its effort and its number."""
    table = match.players, match.line_ups, match.settings.max_turns
    return repr((_code_key(match.game), match.rules_digest, table, match.learners.seed))


@lru_cache(maxsize=8)
def _code_key(game: Game) -> str:
    declared = game.sensible_anywhere(), [game.strategies_for(role) for role in game.roles]
    code = practice_kernel(game, chooser(game, with_learned=False))
    return native.digest_of(code, repr((declared, game.sides, game.players)), _trainer())[0]


@cache
def _trainer() -> str:
    """A digest of the plain Python that trains a learner."""
    engine = Path(__file__).parents[1]
    files = [
        *sorted(engine.glob("learn*/*.py")),
        engine / "learners.py",
        engine / "network_layout.py",
    ]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def practice_for(match: Match, on_compile: Callable[[], object]) -> Practise:
    """The kernel in which learners practise a match's game, as machine code."""
    maker = KernelMaker(match.game, type(match.rules))
    types = type(match.rules), Batch, match.kernel_types[-1], School
    return load(maker.practice(), types, maker, match, on_compile)
