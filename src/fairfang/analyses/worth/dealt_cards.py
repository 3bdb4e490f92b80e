"""The worth of a card that is dealt. The deal is an experiment already, so nothing is banned."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.many_states import seats_values, shares_in
from fairfang_kernels.engine.match import Match
from fairfang_kernels.engine.named_options import Holdings
from fairfang_kernels.model.parties import WHOLE_WIN
from fairfang_kernels.primitives.records import Numbers
from fairfang_kernels.primitives.text import code

from ...execution.jobs import GroupProgress
from ...execution.tasks import Inspecting
from ...results.base import Estimate, Z, critical
from ...results.worth import OptionWorth, WorthVerdict
from ...stats.intervals import score
from ..skill.skill_runner import SkillCell, SkillRunner


@dataclass(frozen=True)
class DealReader(Inspecting):
    """The task that notes, for each seat, how it fared and which of some cards it was dealt."""

    names: tuple[str, ...]
    holdings: Holdings
    role: str | None  # of the only seats that count
    by_score: bool

    def play(self, device: Inspector, match: Match, seed: int, numbers: range) -> Numbers:
        """By game and seat: its `outcome`, whether it `counts`, and which `cards` it was dealt."""
        lots = device.states(match, seed, numbers, [0])
        return np.concatenate([self._read(match, *states.T) for states in lots])

    def _read(self, match: Match, starts: Numbers, ends: Numbers) -> Numbers:
        columns = [("outcome", float), ("counts", bool), ("cards", bool, (len(self.names),))]
        rows = np.zeros((len(starts), match.players), columns)
        if self.by_score and match.game.score:
            rows["outcome"] = seats_values(ends, match.game.score, match)
        else:
            rows["outcome"] = shares_in(ends, match) / WHOLE_WIN
        roles = seats_values(starts, "role", match)
        rows["counts"] = self.role is None or roles == code(self.role)
        rows["cards"] = self.holdings.of(starts, match, self.names)
        return rows


class DealtCards:
    """Measures the cards that are dealt in one case."""

    def __init__(self, skill_runner: SkillRunner, home: SkillCell, names: Sequence[str]) -> None:
        self.skill_runner, self.home, self.names = skill_runner, home, tuple(names)
        self.readings: Numbers | None = None

    def measure(self, games: int, by_score: bool) -> None:
        """Play so many games, if there are any such cards."""
        if self.names:
            cell, runner = self.home.cell, self.skill_runner
            task = DealReader(self.names, Holdings.in_game(cell.match), self.home.role, by_score)
            group = GroupProgress((cell,), task, games)
            runner.play("Watching the deals", [group], runner.seed)
            self.readings = group.tallies[0].values

    def options(self, where: dict[str, Any], statements: int) -> Iterator[OptionWorth]:
        """Each card's worth, once the games are played."""
        if self.readings is None:
            return
        outcomes, counts = self.readings["outcome"], self.readings["counts"]
        for place, name in enumerate(self.names):
            held = self.readings["cards"][..., place]
            effect, error = effect_of(held, outcomes, counts)
            sure = abs(effect) > critical(statements) * error
            verdict: WorthVerdict = (
                "undecided" if not sure else "valuable" if effect > 0 else "burden"
            )
            shares = (held * counts).sum(axis=1) / np.maximum(counts.sum(axis=1), 1)
            yield OptionWorth(
                **where,
                name=name,
                worth=Estimate(effect, effect - Z * error, effect + Z * error),
                taken=score(float(shares.mean()), float(shares.var()), len(shares), (0, 1), Z),
                table=None,
                has_adapted=False,
                verdict=verdict,
            )


def effect_of(held: Numbers, outcomes: Numbers, counts: Numbers) -> tuple[float, float]:
    """How much better a seat fares with a card than without, and the standard error of that.

    Each is by game and seat. A seat is compared only with itself, and a game is one observation.
    """

    def from_its_mean(values: Numbers) -> Numbers:
        means = (values * counts).sum(axis=0) / np.maximum(counts.sum(axis=0), 1)
        centred: Numbers = (values - means) * counts
        return centred

    luck, gains = from_its_mean(held), from_its_mean(outcomes)
    if not (spread := float((luck**2).sum())):
        return 0.0, 1.0
    effect = float((luck * gains).sum()) / spread
    by_game = (luck * (gains - effect * luck)).sum(axis=1)
    return effect, math.sqrt(float((by_game**2).sum())) / spread
