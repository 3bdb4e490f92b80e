"""Reading the shape from a sample of a plan's games, as jobs like any other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fairfang_kernels import Dice
from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.match import Match
from fairfang_kernels.primitives.records import Numbers

from ...execution.devices import Devices
from ...execution.jobs import GroupProgress
from ...execution.runner import Runner
from ...execution.tasks import Inspecting
from ...planning.cells import check_secrets
from ...planning.plan import Plan, ShapeRequest
from ...results.figures import DRAMA, FROM_PLAYOUTS, REAL_CHOICES
from ...stats.shape import Readings
from ...stats.tally import Tally
from .lead_changes import lead_readings, turns_to_look_at
from .real_choices import has_real_choice
from .unfolding import UnfoldingSurvey
from .win_chances import InspectedGame

SHARE_OF_WORK = 0.97  # roughly how much of a run goes on the shape, for showing progress
PROBE_STREAM = 2**33  # the stream of a game's dice that picks which of its turns to probe
UNREAD = 0, 0, 0, 0  # the reading of a figure that is not asked for


@dataclass(frozen=True)
class ShapeReader(Inspecting):
    """The task that reads the shape's figures from each game of a sample."""

    request: ShapeRequest

    @property
    def plays_out(self) -> bool:
        """Whether any figure that is asked for needs playouts."""
        return any(name in self.request.figures for name in FROM_PLAYOUTS)

    def device(self, devices: Devices, match: Match) -> Inspector:
        """An inspector that traces games, and plays out their positions if need be."""
        return devices.inspector(match, traces=True, plays_out=self.plays_out)

    def play(self, device: Inspector, match: Match, seed: int, numbers: range) -> Numbers:
        """The readings, by game, figure and part of a reading."""
        return np.array([self._read(InspectedGame(device, match, seed, n)) for n in numbers], float)

    def _read(self, game: InspectedGame) -> list[Sequence[float]]:
        """One game's readings, in the order of the shape's figures."""
        wanted = () if game.match.agents else self.request.figures  # no agent plays playouts
        playouts = self.request.playouts
        trace, end = game.trace()
        choices = trace.choices / max(end.turns, 1)
        # One turn stands for all those with a choice.
        dice = Dice()
        dice.start(game.seed, game.number, PROBE_STREAM)
        probed = dice.roll(trace.choices) if trace.choices and REAL_CHOICES in wanted else 0
        has_leads = any(name in wanted for name in DRAMA)
        if probed or has_leads:
            trace, end = game.trace(turns_to_look_at(end.turns) if has_leads else [], probed)
        verdicts = has_real_choice(game, trace, playouts) if probed else (False, False, False)
        leads = (
            lead_readings(game, trace.kept, end, playouts) if has_leads else [UNREAD] * len(DRAMA)
        )
        return [
            *leads,
            _exact(1, choices),
            (REAL_CHOICES in wanted, *(choices if is_real else 0 for is_real in verdicts)),
            _exact(end.players - end.seats_in(), trace.turns_out),
            _exact(1, trace.turns_out / max(end.turns * end.players, 1)),
        ]


def _exact(count: int, total: float) -> tuple[float, ...]:
    """A reading that needed no playouts, and so leaves no doubt."""
    return count, total, total, total


class ShapeSurvey:
    """Reads the shape, and how games unfold, from samples of each group, as the plan asks."""

    def __init__(self, plan: Plan, runner: Runner) -> None:
        self.plan, self.runner = plan, runner
        self.reader = ShapeReader(plan.shape_request) if plan.shape_request else None
        self.share_of_work = SHARE_OF_WORK if self.reader else 0
        self.samples: list[GroupProgress[Readings]] = []
        self.unfolding = UnfoldingSurvey(plan, runner)
        if self.reader:
            if self.reader.plays_out:
                check_secrets(plan.cells[0].match, "the shape's playouts")
            runner.device_for(self.reader, plan.cells)

    def play(self, played: Sequence[GroupProgress[Tally]]) -> None:
        """Read the samples, once the plan's own games are played."""
        self.unfolding.play(played)
        if reader := self.reader:
            games = reader.request.games
            self.samples = [
                GroupProgress(done.group, reader, games, weight=SHARE_OF_WORK * done.games / games)
                for done in played
            ]
            self.runner.play(self.samples, self.plan.scenario.file.seed)

    def added_to(self, played: Sequence[list[Tally]]) -> list[list[Tally]]:
        """Each group's tallies, with what there is so far of its sample."""
        tallies = self.unfolding.added_to(played)
        for place, sample in enumerate(self.samples):
            if sample.tallies:
                pairs = zip(tallies[place], sample.tallies, strict=True)
                tallies[place] = [replace(tally, shape=readings) for tally, readings in pairs]
        return tallies
