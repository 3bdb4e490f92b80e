"""Reading the shape from a sample of a plan's games, as jobs like any other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fairfang_kernels import Dice
from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.match import Match
from fairfang_kernels.primitives.records import Numbers

from ...execution.jobs import GroupProgress
from ...execution.runner import Runner
from ...planning.cells import check_secrets, neediest
from ...planning.plan import Plan, ShapeRequest
from ...results.figures import DRAMA, REAL_CHOICES
from ...stats.tally import Tally
from .lead_changes import drama, looks
from .real_choices import is_real
from .win_chances import Watched

SHARE_OF_WORK = 0.97  # roughly, in a run with the shape
PROBE = 2**33  # as a stream of a game, which picks one of its turns
UNREAD = 0, 0, 0, 0


@dataclass(frozen=True)
class ShapeReader:
    """The reader of the shape."""

    looking: ShapeRequest

    @property
    def foresees(self) -> bool:
        return any(name in self.looking.figures for name in (*DRAMA, REAL_CHOICES))

    def __call__(self, onlooker: Inspector, match: Match, seed: int, numbers: range) -> Numbers:
        """By game, figure and part of a reading."""
        return np.array([self._read(Watched(onlooker, match, seed, n)) for n in numbers], float)

    def _read(self, game: Watched) -> list[Sequence[float]]:
        wanted, playouts = self.looking.figures, self.looking.playouts
        trace, end = game.trace()
        choices, turns = trace.choices / max(end.turns, 1), looks(end.turns)
        # One turn stands for all those with a choice.
        dice = Dice()
        dice.start(game.seed, game.number, PROBE)
        probed = dice.roll(trace.choices) if trace.choices and REAL_CHOICES in wanted else 0
        has_drama = any(name in wanted for name in DRAMA)
        if probed or has_drama:
            trace, end = game.trace(turns * has_drama, probed)
        real = is_real(game, trace, playouts) if probed else (0, 0, 0)
        return [
            *(drama(game, trace.kept, end, playouts) if has_drama else [UNREAD] * len(DRAMA)),
            _exact(1, choices),
            (REAL_CHOICES in wanted, *(choices * each for each in real)),
            _exact(end.players - end.seats_in(), trace.turns_out),
            _exact(1, trace.turns_out / max(end.turns * end.players, 1)),
        ]


def _exact(count: int, total: float) -> tuple[float, ...]:
    return count, total, total, total


class Survey:
    """The sample of each group of a plan, if that asks for the shape."""

    def __init__(self, plan: Plan, runner: Runner, tracks: Sequence[GroupProgress]) -> None:
        self.plan, self.runner, self.tracks = plan, runner, tracks
        gauge = ShapeReader(plan.looking) if plan.looking else None
        self.samples = [GroupProgress(group, reader=gauge) for group in plan.groups]
        if gauge:
            for track in tracks:
                track.worth = 1 - SHARE_OF_WORK
            if gauge.foresees:
                check_secrets(plan.cells[0].match, "the shape's playouts")
            runner.look_into(neediest(plan.cells), traces=True, foresees=gauge.foresees)

    def play(self) -> None:
        """Once the plan's own games are played."""
        if looking := self.plan.looking:
            for sample, track in zip(self.samples, self.tracks, strict=True):
                sample.target = looking.games
                sample.worth = SHARE_OF_WORK * track.games / looking.games
            self.runner.play(self.samples, self.plan.scenario.file.seed)

    def tallies(self) -> list[list[Tally]]:
        """The plan's own, each with what there is so far of its sample."""
        return [
            [
                replace(own, shape=found)
                for own, found in zip(track.tallies, sample.tallies, strict=False)
            ]
            or track.tallies
            for track, sample in zip(self.tracks, self.samples, strict=True)
        ]
