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
from ...stats.intervals import score
from ...stats.training_luck import over_learners
from ..skill.skill_runner import SkillRunner


class Takers(NamedTuple):
    """Who takes one option."""

    share: Estimate  # of the players in a game
    is_a_choice: bool  # it was offered beside some other move, at least once


@dataclass(frozen=True)
class OptionWatcher(Inspecting):
    """The task that counts, for each game and option, the seats that took it and that had it."""

    options: tuple[Bans, ...]

    def play(self, device: Inspector, match: Match, seed: int, numbers: range) -> Numbers:
        """The two counts, by game and option."""
        met = device.options_met(match, seed, numbers, tuple(chain(*self.options)))
        firsts = list(accumulate(map(len, self.options[:-1]), initial=0))
        met = np.bitwise_or.reduceat(met, firsts, axis=2)
        return np.stack([(met & bit > 0).sum(axis=1) for bit in (TAKEN, OFFERED)], axis=2)


def takers_in(
    skill_runner: SkillRunner, cell: PlannedCell, options: Mapping[str, Bans], games: int
) -> dict[str, Takers]:
    """Who takes each of these options, over so many games among learners."""
    if not options:
        return {}
    group = GroupProgress((cell,), OptionWatcher(tuple(options.values())), games)
    skill_runner.play("Counting what is taken", [group], skill_runner.seed)
    taken, offered = group.tallies[0].values.T
    places = games_by_learner(range(1, games + 1)).values()

    def share_of(shares: Numbers) -> Estimate:
        found = score(float(shares.mean()), float(shares.var()), games, (0, 1), Z)
        return over_learners(found, (float(shares[own].mean()) for own in places), Z, (0, 1))

    return {
        name: Takers(share_of(taken[n] / cell.players), bool(offered[n].any()))
        for n, name in enumerate(options)
    }
