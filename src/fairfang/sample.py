"""One cell's games, with an interval for any figure by name."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

from fairfang_kernels import playout

from . import intervals
from .intervals import Bounds, Wins
from .plan import PlannedCell
from .result import CHANGE, DRAWS, SEAT_GAP, SHARED, TURNS, UNFINISHED, WIN_RATE, Estimate, Figure
from .tally import Outcome, Tally
from .text import plain

NOTHING = Estimate(0.0, 0.0, 0.0)

EVENTS: dict[str, Callable[[Outcome], bool]] = {
    SHARED: lambda outcome: outcome.winners.bit_count() > 1,
    DRAWS: lambda outcome: not outcome.winners and outcome.ending != playout.UNFINISHED,
    UNFINISHED: lambda outcome: outcome.ending == playout.UNFINISHED,
}


class Sample:
    def __init__(
        self, cell: PlannedCell, tally: Tally, figures: dict[str, Figure], baseline: "Sample | None"
    ) -> None:
        self.cell, self.tally, self.figures, self.baseline = cell, tally, figures, baseline or self
        self.players, self.games = cell.players, tally.games
        self.sweep: dict[str, Any] = plain(cell.sweep)
        self.endings = list(cell.match.game.endings)
        self.wins = Wins(tally.winners(), cell.players)
        self.unfinished = self.count(UNFINISHED)
        ours, theirs = cell.match, self.baseline.cell.match
        self.is_unchanged = (ours.settings, ours.lineup) == (theirs.settings, theirs.lineup)

    def count(self, name: str) -> int:
        """The games with this ending, or one of EVENTS."""
        happened = self._event(name)
        return sum(games for (own, _), games in self.tally.outcomes.items() if happened(own))

    def measure(self, figure: str, comparisons: int = 1) -> Estimate | None:
        """None where it does not apply. `comparisons` intervals like this one all hold at once."""
        if figure.startswith(CHANGE):
            return self.change(figure.removeprefix(CHANGE), comparisons)
        name, _, part = figure.partition(".")
        if part.isdigit() and int(part) > self.players:
            return None
        if name == SEAT_GAP:
            return self.wins.gap(comparisons) if self.wins.pairs else None
        if name == WIN_RATE:
            return self.wins.rates(comparisons)[int(part) - 1]
        if name == TURNS and part:
            percent, cap = 50 if part == "median" else int(part[1:]), self._max_turns
            return intervals.percentile(self.tally.lengths, percent, cap, comparisons)
        if figure in EVENTS or figure in self.endings:
            return intervals.rate(self.count(figure), self.games, comparisons)
        key = name, int(part) - 1 if part else None
        sums = self.tally.sums.get(key)
        return intervals.average(sums, self._bounds(*key), comparisons) if sums else None

    def change(self, figure: str, comparisons: int = 1) -> Estimate | None:
        """Against the baseline, game by game."""
        name, _, seat = figure.partition(".")
        if self.is_unchanged:
            return self.measure(figure) and NOTHING
        if name == SEAT_GAP:
            return self.wins.gap_change(comparisons) if self.wins.pairs else None
        if name == WIN_RATE:
            changes = self.wins.rate_changes(comparisons)
            return changes[int(seat) - 1] if int(seat) <= self.players else None
        if figure in EVENTS or figure in self.endings:
            happened, shifts = self._event(figure), Counter[int]()
            for (own, base), games in self.tally.outcomes.items():
                shifts[happened(own) - happened(base)] += games
            return intervals.rate_change(shifts[1], shifts[-1], self.games, comparisons)
        ours, theirs = (each.tally.sums.get((name, None)) for each in (self, self.baseline))
        if not ours or not theirs:
            return None
        (least, most), (base_least, base_most) = self._bounds(name), self.baseline._bounds(name)
        bounds = least - base_most, most - base_least
        return intervals.average_change(
            ours, theirs, self.tally.products[name], bounds, comparisons
        )

    def finished(self, figure: str, seen: Estimate) -> Estimate:
        """`seen`, widened by all that the unfinished games could do if they were played out."""
        name = figure.removeprefix(CHANGE)
        down, up = self._doubt(name)
        if figure != name:
            base_down, base_up = self.baseline._doubt(name)
            down, up = (0, 0) if self.is_unchanged else (down + base_up, up + base_down)
        return Estimate(seen.mean, seen.low - down, seen.high + up)

    def _doubt(self, figure: str) -> Bounds:
        name, _, part = figure.partition(".")
        share = self.unfinished / self.games
        if not share or name == UNFINISHED:
            return 0, 0
        if name == TURNS and part:
            length = self.measure(figure)
            return 0, math.inf if length and length.high >= self._max_turns else 0
        if name == WIN_RATE or self.figures[figure if figure in self.figures else name].is_rate:
            return share * (name == SEAT_GAP), share
        return 0, math.inf

    @property
    def _max_turns(self) -> int:
        return self.cell.match.settings.max_turns

    def _event(self, name: str) -> Callable[[Outcome], bool]:
        return EVENTS.get(name) or (lambda outcome: outcome.ending == self.endings.index(name))

    def _bounds(self, name: str, seat: int | None = None) -> Bounds:
        sums = self.tally.sums[name, seat]
        return (0, 1) if self.figures[name].is_rate else intervals.likely_bounds(sums)
