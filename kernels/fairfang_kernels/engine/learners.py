"""The trained players that stand behind `learned`, under one set of rules."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from ..play.network import ONE, Network, learner_of
from ..primitives.records import Numbers
from ..primitives.vectors import WIDTH
from .network_layout import Layout

# In play, a learner keeps to its better moves more than it did in practice.
TEMPERATURE = ONE // 4


class Exam(NamedTuple):
    """How one learner did against the game's best strategy, and how that strategy did."""

    role: str | None  # in a game whose strategies go by role
    against: str
    wins: float
    score: float
    rival_wins: float
    rival_score: float


class Learner(NamedTuple):
    """One trained network."""

    layout: Layout
    weights: Numbers
    exams: Sequence[Exam] = ()

    def to_bytes(self) -> bytes:
        """The learner as the cache keeps it: a line of JSON, and then its weights."""
        about = json.dumps([vars(self.layout), self.exams])
        return f"{about}\n".encode() + self.weights.tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """The learner that `to_bytes` was called on."""
        about, _, numbers = data.partition(b"\n")
        layout, exams = json.loads(about)
        weights = np.frombuffer(numbers, np.int16).reshape(-1, WIDTH).copy()
        return cls(Layout.from_json(layout), weights, [Exam(*exam) for exam in exams])


@dataclass(frozen=True, eq=False)
class Panel:
    """The independent learners of one effort, who take turns to play the games."""

    players: int
    learners: Sequence[Learner]

    @cached_property
    def networks(self) -> list[Network]:
        """Each learner's network, as kernels read it."""
        return [own.layout.network(self.players, own.weights, TEMPERATURE) for own in self.learners]

    @cached_property
    def digest(self) -> str:
        """Text that changes with how they play."""
        return hashlib.sha256(b"".join(map(Learner.to_bytes, self.learners))).hexdigest()[:32]

    def __reduce__(self) -> Any:
        return Panel, (self.players, self.learners)  # the networks hold addresses


@dataclass(eq=False)
class Learners:
    """What `learned` needs under one set of rules. All matches that play those rules share one."""

    seed: int
    # Gives the match whose rules they first learn under; None if those are their own
    baseline: Callable[[], Any] | None = None
    panels: dict[float, Panel] = field(default_factory=dict)  # by effort, once they are trained


def games_by_learner(numbers: range) -> dict[int, Numbers]:
    """For each learner that plays any of the games with these numbers, the places of its own."""
    learners = learner_of(np.arange(numbers.start, numbers.stop))
    return {int(learner): np.flatnonzero(learners == learner) for learner in np.unique(learners)}
