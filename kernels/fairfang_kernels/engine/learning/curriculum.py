"""The parts of a learner's training, each cached: the first, the last, and that for any ban."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from ... import native
from ...model.game import Game
from ...play.learner.practice import School, practice_kernel
from ...play.playout import EVERY_STRATEGY, WITH_LEARNED, Batch
from ...play.seats import chooser
from ..compile_units import KernelMaker
from ..learners import Bans, Learner
from ..match import Match, load
from .adapting import ADAPTING, Adapting
from .course import Course, Practise
from .training import LAST_STRETCHES, STRETCHES, Training, beginner

CACHE_KIND = "learner"


@dataclass(frozen=True)
class TrainingTerm:
    """One part of one learner's training: the first, or the last if it has an `earlier` one."""

    rules_key: str  # from `rules_key`
    effort: float
    learner: int
    earlier: "TrainingTerm | None" = None
    bans: Bans | None = None  # in a further part, which adapts a trained learner to them

    @property
    def share(self) -> float:
        """Its share of the learner's whole training."""
        if self.bans is not None:
            return ADAPTING
        return (LAST_STRETCHES if self.earlier else STRETCHES - LAST_STRETCHES) / STRETCHES

    @property
    def _key(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:32]

    def cached(self) -> Learner | None:
        """The learner that this gave before, if the cache has it."""
        data = native.cache.read(self._key, CACHE_KIND)
        return Learner.from_bytes(data) if data else None

    def take(
        self, course: Course, before: Learner | None, on_progress: Callable[[float], object]
    ) -> Learner:
        """Train the learner, cache it and give it. `before` is what the `earlier` term gave."""
        if before and self.bans is not None:
            learner = Adapting(course, before, self.learner, self.bans).run(on_progress)
        else:
            learner = self._trained(course, before, on_progress)
        native.cache.write(self._key, learner.to_bytes(), CACHE_KIND)
        return learner

    def _trained(
        self, course: Course, before: Learner | None, on_progress: Callable[[float], object]
    ) -> Learner:
        learner = before or beginner(course, self.learner, self.effort)
        if self.earlier and self.earlier.rules_key != self.rules_key:
            learner = learner._replace(layout=course.layout(learner.layout))
        learner = Training(course, learner, self.learner).run(on_progress)
        return (
            learner._replace(exams=course.exams(learner, self.learner)) if self.earlier else learner
        )


def rules_key(match: Match) -> str:
    """Text that changes with all that a learner depends on, but its effort and its number."""
    table = match.players, match.line_ups, match.settings.max_turns, match.learners.against
    return repr((_code_key(match.game), match.rules_digest, table, match.learners.seed))


@lru_cache(maxsize=8)
def _code_key(game: Game) -> str:
    declared = game.sensible_anywhere(), [game.strategies_for(role) for role in game.roles]
    code = practice_kernel(game, chooser(game))
    return native.digest_of(code, repr((declared, game.sides, game.players)), _trainer())[0]


@cache
def _trainer() -> str:
    """A digest of the plain Python that trains a learner."""
    engine = Path(__file__).parents[1]
    files = [
        *sorted(engine.glob("learn*/*.py")),
        engine / "dealing.py",
        engine / "learners.py",
        engine / "network_layout.py",
    ]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def practice_for(match: Match, on_compile: Callable[[], object], adapts: bool) -> Practise:
    """The kernel in which learners practise a match's game. One that `adapts` seats others too."""
    maker = KernelMaker(match.game, type(match.rules), WITH_LEARNED if adapts else EVERY_STRATEGY)
    types = type(match.rules), Batch, match.kernel_types[-1], School
    return load(maker.practice(), types, maker, match, on_compile)
