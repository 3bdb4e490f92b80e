"""The trained players that stand behind `learned`, under one set of rules."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from ..play.network import ONE, Network, learner_of
from ..primitives.records import Numbers
from ..primitives.vectors import WIDTH
from .network_layout import Layout

# In play, a learner keeps to its better moves more than it did in practice.
TEMPERATURE = ONE // 8

Bans = tuple[tuple[int, int], ...]  # each is a place among the `option_tables`, and a kind there


class Abstainer(NamedTuple):
    """A `learned` that plays `without` something."""

    effort: float
    without: str
    adapts: bool
    but_once: bool


def panel_key(values: Mapping[str, Any]) -> float | Abstainer:
    """What tells apart the learners of `learned` with these parameters: mostly just its effort."""
    if values.get("without"):
        return Abstainer(**values)
    effort: float = values["effort"]
    return effort


class Showing(NamedTuple):
    """How a player did: its share of the wins, and its mean score."""

    wins: float
    score: float


class Exam(NamedTuple):
    """How one learner did against the strategy that it must beat, and how that strategy did."""

    role: str | None  # in a game whose strategies go by role
    against: str
    own: Showing
    rival: Showing


class Learner(NamedTuple):
    """One trained network, with the record of its training."""

    layout: Layout
    weights: Numbers
    decisions: int  # in its whole training
    curve: Sequence[Sequence[Showing]] = ()  # at even steps of that, for each role that it tried
    stalemates: int = 0  # the times that its games stopped ending
    exams: Sequence[Exam] = ()

    def banned(self, bans: Bans, but_once: bool = False) -> Self:
        """The same learner, but that it never chooses these; or only at its first chance."""
        return self._replace(layout=replace(self.layout, bans=list(bans), but_once=but_once))

    def to_bytes(self) -> bytes:
        """The learner as the cache keeps it: a line of JSON, and then its weights."""
        return f"{json.dumps([vars(self.layout), *self[2:]])}\n".encode() + self.weights.tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """The learner that `to_bytes` was called on."""
        about, _, numbers = data.partition(b"\n")
        layout, decisions, curve, stalemates, exams = json.loads(about)
        return cls(
            Layout.from_json(layout),
            np.frombuffer(numbers, np.int16).reshape(-1, WIDTH).copy(),
            decisions,
            [[Showing(*each) for each in point] for point in curve],
            stalemates,
            [Exam(role, name, Showing(*own), Showing(*rival)) for role, name, own, rival in exams],
        )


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
    against: str | None = None  # the one strategy that they train to beat, if any
    panels: dict[float | Abstainer, Panel] = field(default_factory=dict)  # once they are trained


def games_by_learner(numbers: range) -> dict[int, Numbers]:
    """For each learner that plays any of the games with these numbers, the places of its own."""
    learners = learner_of(np.arange(numbers.start, numbers.stop))
    return {int(learner): np.flatnonzero(learners == learner) for learner in np.unique(learners)}
