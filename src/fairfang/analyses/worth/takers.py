"""Counting the players who take each option, and finding options that are never a choice."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.learners import Bans, games_by_learner
from fairfang_kernels.engine.match import Match
from fairfang_kernels.play.trace import OFFERED, TAKEN
from fairfang_kernels.primitives.records import Numbers

from ...execution.jobs import GroupProgress
from ...execution.tasks import Inspecting
from ...planning.cells import PlannedCell
from ...results.base import Estimate, Z
from ...stats.shape import Ratio
from ...stats.training_luck import over_learners
from ..skill.skill_runner import SkillRunner

UNKNOWN = Estimate(0.0, 0.0, 1.0)  # a share of nobody


class Takers(NamedTuple):
    """Who takes one option, in a game."""

    share: Estimate  # of all the players
    when_offered: Estimate | None  # of those who met it beside some other move; None if none did


@dataclass(frozen=True)
class OptionWatcher(Inspecting):
    """The task that counts the seats that took each option, that were offered it, and in all."""

    options: tuple[Bans, ...]
    role: str | None  # of the only seats that count

    def play(self, device: Inspector, match: Match, seed: int, numbers: range) -> Numbers:
        """By game and option: those who took it, chose it, were offered it, and sat there."""
        met, roles = device.options_met(match, seed, numbers, tuple(chain(*self.options)))
        firsts = list(accumulate(map(len, self.options[:-1]), initial=0))
        met = np.bitwise_or.reduceat(met, firsts, axis=2)
        counts = np.ones(met.shape, bool)
        if self.role:
            counts &= roles[..., None] == match.game.roles.index(self.role)
        took, was_offered = met & TAKEN > 0, met & OFFERED > 0
        each = took, took & was_offered, was_offered, True
        return np.stack([(counts & own).sum(axis=1) for own in each], axis=2)


def takers_in(
    skill_runner: SkillRunner,
    cell: PlannedCell,
    role: str | None,
    options: Mapping[str, Bans],
    games: int,
) -> dict[str, Takers]:
    """Who takes each of these options, over so many games among learners."""
    if not options:
        return {}
    group = GroupProgress((cell,), OptionWatcher(tuple(options.values()), role), games)
    skill_runner.play("Counting what is taken", [group], skill_runner.seed)
    took, chose, offered, seated = group.tallies[0].values.T
    return {
        name: Takers(_share(took[n], seated[n]) or UNKNOWN, _share(chose[n], offered[n]))
        for n, name in enumerate(options)
    }


def _share(some: Numbers, among: Numbers) -> Estimate | None:
    """One count over another, each by game, allowing for the learners. None if it has no games."""
    if not among.any():
        return None
    places = games_by_learner(range(1, len(some) + 1)).values()
    each = (float(some[own].sum() / among[own].sum()) for own in places if among[own].any())
    return over_learners(Ratio(some, among).interval((0, 1), Z), each, Z, (0, 1))
