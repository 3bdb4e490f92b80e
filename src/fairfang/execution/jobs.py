"""Cutting the games of a plan into jobs, each short enough to stop at any moment."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any, NamedTuple

from fairfang_kernels.engine.cpu import Buffer, Device
from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.match import Match, Rows
from fairfang_kernels.primitives.records import Numbers

from ..planning.cells import Group, PlannedCell
from ..stats.shape import Readings
from .rows import tally_each

CELL_SECONDS = 0.05  # the least for each cell of a job, since its tally takes a millisecond
LEAST_SECONDS = 0.005  # likewise, where a job is only to learn the pace, or to share out work
MAX_ROWS = 2**21  # at a time, which keeps the sums in `RoleTally` exact
MAX_KEPT = 2**13  # likewise, of games that are all kept, or are counted in NumPy

# It reduces the rows of a job's cells to tallies, which have `games` and add up with `then`.
Count = Callable[[Device, int, range, Iterable[tuple[Match, Buffer]]], list[Any]]
# Or else this looks into each game, and all that it finds is kept, as `Readings`.
Reader = Callable[[Inspector, Match, int, range], Numbers]


@dataclass
class GroupProgress:
    """How far one group has got."""

    group: Group
    target: int = 0  # games
    pace: float = 0  # games a second on one thread, once that is known
    tallies: list[Any] = field(default_factory=list)  # of games 1 to `games`
    count: Count = tally_each
    reader: Reader | None = None
    worth: float = 1  # of one of its games, in the progress that is shown

    @property
    def games(self) -> int:
        return self.tallies[0].games if self.tallies else 0

    @property
    def is_slow(self) -> bool:
        return bool(self.reader) or any(cell.match.agents for cell in self.group)

    def add(self, done: "JobResult") -> None:
        self.pace = done.tallies[0].games / max(done.seconds, 1e-6)
        # One assignment, so that Ctrl-C cannot leave the cells of a group out of step.
        self.tallies = _added(self.tallies, done.tallies)


def _added(tallies: list[Any], later: list[Any]) -> list[Any]:
    return [a.then(b) for a, b in zip(tallies, later, strict=False)] or later


class KeptRows(NamedTuple):
    numbers: range
    rows: list[Rows]  # by cell


@dataclass(frozen=True)
class JobResult:
    tallies: list[Any]
    lots: list[KeptRows]  # if games are kept
    seconds: float  # of play

    def then(self, later: "JobResult") -> "JobResult":
        tallies = _added(self.tallies, later.tallies)
        return JobResult(tallies, self.lots + later.lots, self.seconds + later.seconds)


@dataclass(frozen=True)
class Job:
    group: Group
    seed: int
    numbers: range
    count: Count
    reader: Reader | None
    keeps_games: bool

    def most_games(self, most_bytes: int) -> int:
        """At a time."""
        is_plain = self.count is tally_each and not self.reader and not self.keeps_games
        fitting = max(most_bytes // (4 * self.group[0].match.width), 1)
        return min(fitting, MAX_ROWS if is_plain else MAX_KEPT)

    def play(self, device: Any) -> JobResult:
        """With a reader, the device is an Inspector."""
        size = self.most_games(device.most_bytes)
        parts = (self.numbers[start : start + size] for start in range(0, len(self.numbers), size))
        return reduce(JobResult.then, (self._play(device, numbers) for numbers in parts))

    def _play(self, device: Any, numbers: range) -> JobResult:
        seconds, kept = list[float](), list[Rows]()
        play = partial(self.reader, device) if self.reader else device.play

        def played(cell: PlannedCell) -> tuple[Match, Buffer]:
            start = time.perf_counter()
            with cell.replayable(self.seed):
                rows = play(cell.match, self.seed, numbers)
            seconds.append(time.perf_counter() - start)
            if self.keeps_games:
                kept.append(device.fetch(rows))
            return cell.match, rows

        if self.reader:
            tallies = [Readings(played(cell)[1]) for cell in self.group]
        else:
            tallies = self.count(device, self.seed, numbers, map(played, self.group))
        return JobResult(tallies, [KeptRows(numbers, kept)] * self.keeps_games, sum(seconds))


class Sizes(NamedTuple):
    """Of the jobs that suit a pool."""

    first: int  # games, until their pace is known
    seconds: float
    most_bytes: int | None  # in one cell's rows; None if a job may well be played in parts
    usual_pace: float = 0  # of one cell, among tracks that were played before


def jobs_for(
    tracks: Sequence[GroupProgress], sizes: Sizes, at_once: int, seed: int, keep: bool
) -> Iterator[tuple[int, Job]]:
    """Each with its track's place.

    Groups take turns, so that an interrupted run has some of each; unless games are kept.
    """
    waiting = deque(
        (n, track.games) for n, track in enumerate(tracks) if track.games < track.target
    )
    pieces = -(-at_once // max(len(waiting), 1))
    while waiting:
        place, issued = waiting.popleft()
        track = tracks[place]
        job = Job(track.group, seed, range(0), track.count, track.reader, keep)
        least = 1 if track.is_slow else max(int(sizes.usual_pace * LEAST_SECONDS), 1)
        first = 1 if track.is_slow else max(sizes.first, least)
        seconds, left = max(sizes.seconds, CELL_SECONDS * len(track.group)), track.target - issued
        size = max(int(track.pace * seconds), 1) if track.pace else first
        last = issued + min(
            left if left < 1.5 * size else size,  # so that no scrap is left over
            max(-(-track.target // pieces), least),
            job.most_games(sizes.most_bytes) if sizes.most_bytes else MAX_KEPT if keep else left,
        )
        yield place, replace(job, numbers=range(issued + 1, last + 1))
        if last < track.target:
            (waiting.appendleft if keep else waiting.append)((place, last))
