"""What a job does with its games. A new kind of work is a new `Task`.

Every task is cut into jobs, spread over threads or a cluster, and saved and resumed in the same
way. So it must pickle, and its `repr` must tell it from any task that could give another answer.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, Protocol, Self, TypeVar

import numpy as np

from fairfang_kernels.engine.cpu import Buffer, Device
from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.match import Match, Rows

from ..planning.cells import Group
from ..stats.shape import Readings
from ..stats.tally import Tally
from .devices import Devices
from .rows import tallies_by_learner, tally

MAX_ROWS = 2**21  # games in one batch, which keeps the sums in `RoleTally` exact
MAX_KEPT = 2**13  # games in one batch, if they are all kept, or are counted in NumPy

PlayedCells = Iterable[tuple[Match, Buffer]]  # each cell of a job, played when it is reached


class Additive(Protocol):
    """What a task makes of a run of games. It is the same however they were cut into jobs."""

    @property
    def games(self) -> int:
        """How many games it covers."""

    def then(self, later: Self) -> Self:
        """The same for these games and the ones that follow them."""


D = TypeVar("D", bound=Device | Inspector)
T = TypeVar("T", bound=Additive)


class Task(ABC, Generic[D, T]):
    """A kind of work: it plays each cell of a job on a device `D`, and sums them up as `T`s."""

    is_slow: ClassVar[bool] = False  # even one game may take long

    @property
    def batch_size(self) -> int:
        """The most games that it takes in one go."""
        return MAX_KEPT

    @abstractmethod
    def device(self, devices: Devices, match: Match) -> D:
        """What it plays on, compiled for a match that needs as much as any of its cells."""

    @abstractmethod
    def play(self, device: D, match: Match, seed: int, numbers: range) -> Buffer:
        """Play one cell's games, and give a row for each."""

    @abstractmethod
    def reduce(self, device: D, seed: int, numbers: range, played: PlayedCells) -> list[T]:
        """Sum up the rows of all a job's cells."""

    def fetch(self, device: D, rows: Buffer) -> Rows:
        """One cell's rows in this process's memory, for a caller that keeps every game."""
        return np.asarray(rows)


class WholeGames(Task[Device, T]):
    """A task that plays games from start to end, on the processor or a GPU."""

    def device(self, devices: Devices, match: Match) -> Device:
        """The processor, or the GPU if there is one."""
        return devices.player(match)

    def play(self, device: Device, match: Match, seed: int, numbers: range) -> Buffer:
        """Give each game's usual row."""
        return device.play(match, seed, numbers)

    def fetch(self, device: Device, rows: Buffer) -> Rows:
        """Copy the rows from the device, if they lie on a GPU."""
        return device.fetch(rows)


@dataclass(frozen=True)
class Tallying(WholeGames[Tally]):
    """The usual task: a `Tally` for each cell, paired with the first cell as its baseline."""

    by_learner: bool = False  # whether each learner's games are also tallied apart

    @classmethod
    def of(cls, group: Group) -> Self:
        """The task that suits a group of cells."""
        return cls(by_learner=any(cell.match.efforts for cell in group))

    @property
    def batch_size(self) -> int:
        """Many games, since a kernel does the counting."""
        return MAX_ROWS

    def reduce(self, device: Device, seed: int, numbers: range, played: PlayedCells) -> list[Tally]:
        """Have the device count each cell's rows."""
        tallies, baseline = [], None
        for match, rows in played:
            baseline = rows if baseline is None else baseline
            games = device, match, seed, numbers, rows, baseline
            by_learner = tallies_by_learner(*games) if self.by_learner else {}
            tallies.append(replace(tally(*games), by_learner=by_learner))
        return tallies


class Inspecting(Task[Inspector, Readings]):
    """A task that looks into each game, and keeps all that its `play` finds."""

    is_slow = True

    def device(self, devices: Devices, match: Match) -> Inspector:
        """An inspector that traces games, and plays nothing out."""
        return devices.inspector(match, traces=True, plays_out=False)

    def reduce(
        self, device: Inspector, seed: int, numbers: range, played: PlayedCells
    ) -> list[Readings]:
        """Keep each cell's rows whole."""
        return [Readings(rows) for _, rows in played]
