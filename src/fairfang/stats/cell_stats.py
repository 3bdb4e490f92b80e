"""One cell's games, with an interval for any figure by name."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

from fairfang_kernels.play import game_row
from fairfang_kernels.play.reduce_rows import score_step

from ..planning.cells import PlannedCell
from ..results.base import Estimate, Figure
from ..results.figures import (
    CHANGE,
    DRAWS,
    FACTION_GAP,
    LOSSES,
    SCORE,
    SEAT_GAP,
    SHAPE_FIGURES,
    SHARED,
    TABLE_WINS,
    TURNS,
    UNFINISHED,
    WIN_RATE,
)
from ..results.run import Use
from ..text import plain
from . import intervals
from .factions import Factions
from .intervals import Bounds, Wins
from .shape import estimate
from .tally import GameOutcome, Tally
from .usage import uses_in

NOTHING = Estimate(0.0, 0.0, 0.0)

EVENTS: dict[str, Callable[[GameOutcome], bool]] = {
    SHARED: lambda outcome: outcome.winners.bit_count() > 1,
    TABLE_WINS: lambda outcome: outcome.winners > 0,
    DRAWS: lambda outcome: outcome.tied,
    LOSSES: lambda o: not o.winners and not o.tied and o.ending != game_row.UNFINISHED,
    UNFINISHED: lambda outcome: outcome.ending == game_row.UNFINISHED,
}


class CellStats:
    def __init__(
        self,
        cell: PlannedCell,
        tally: Tally,
        figures: dict[str, Figure],
        baseline: "CellStats | None" = None,
    ) -> None:
        match = cell.match
        self.cell, self.tally, self.baseline = cell, tally, baseline or self
        self.figures = figures
        self.players, self.games, self.has_rivals = cell.players, tally.games, match.has_rivals
        self.sweep: dict[str, Any] = plain(cell.sweep)
        self.endings = list(match.game.endings)
        self._stretch = math.sqrt(match.casting.inflation(self.games)) if match.casting else 1
        self.wins = Wins(tally.winners(), cell.players, self.has_rivals, self._z)
        self.sides = list(match.game.sides)
        self.rivals = self.wins if self.has_rivals else None  # those whom the gap is between
        if self.sides:
            self.rivals = Wins(tally.winners(by_side=True), len(self.sides), True, self._z)
        self.unfinished = self.count(UNFINISHED)
        seats_each = cell.players if match.game.repeat_roles else 1
        self.factions = tally.roles and Factions(tally.roles, self.unfinished * seats_each, self._z)
        self.roles = list(match.game.roles) if self.factions else []
        self.is_unchanged = match.is_like(self.baseline.cell.match)
        self._changes: dict[tuple[str, int], Estimate | None] = {}

    def widest_win_rate(self) -> float:
        """The margin that a precision bounds."""
        names = (f"{WIN_RATE}.{each}" for each in (*self.roles, *self.sides))
        others = (self.measure(name) or Estimate(0, 0, 1) for name in names)
        return intervals.margin([*self.wins.rates(), *others])

    def lost_by(self) -> dict[str, Estimate]:
        lost = Counter[int]()
        for (own, _), games in self.tally.outcomes.items():
            lost[own.ending] += games * EVENTS[LOSSES](own)
        return {
            self.endings[e]: intervals.rate(n, self.games, self._z(1))
            for e, n in sorted(lost.items())
            if n
        }

    def usage(self) -> dict[str, dict[str, Use]]:
        return uses_in(self.cell.match, self.tally, self._z(1))

    def count(self, name: str) -> int:
        """The games with this ending, or one of EVENTS."""
        happened = self._event(name)
        return sum(games for (own, _), games in self.tally.outcomes.items() if happened(own))

    def measure(self, figure: str, comparisons: int = 1) -> Estimate | None:
        """None where it does not apply. `comparisons` intervals like this one all hold at once."""
        if figure.startswith(CHANGE):
            return self.change(figure.removeprefix(CHANGE), comparisons)
        if figure in SHAPE_FIGURES:
            return self._shape(figure, comparisons)
        name, _, part = figure.partition(".")
        if not self._applies(name, part):
            return None
        if self.factions and name == FACTION_GAP:
            return self.factions.gap(comparisons)
        if self.factions and name == WIN_RATE and part in self.roles:
            return self.factions.rate(self.roles.index(part), comparisons)
        if self.rivals and name == SEAT_GAP:
            return self.rivals.gap(comparisons)
        if self.rivals and name == WIN_RATE and part in self.sides:
            return self.rivals.rates(comparisons)[self.sides.index(part)]
        if name == WIN_RATE:
            return self.wins.rates(comparisons)[int(part) - 1]
        if part and not part.isdigit():
            return self._percentile(name, 50 if part == "median" else int(part[1:]), comparisons)
        if figure in EVENTS or figure in self.endings:
            return intervals.rate(self.count(figure), self.games, self._z(comparisons))
        key = name, int(part) - 1 if part else None
        sums = self.tally.sums.get(key)
        return intervals.average(sums, self._bounds(*key), self._z(comparisons)) if sums else None

    def change(self, figure: str, comparisons: int = 1) -> Estimate | None:
        """Against the baseline, game by game."""
        if (figure, comparisons) not in self._changes:
            self._changes[figure, comparisons] = self._change(figure, comparisons)
        return self._changes[figure, comparisons]

    def _change(self, figure: str, comparisons: int) -> Estimate | None:
        name, _, seat = figure.partition(".")
        if self.is_unchanged or not self._applies(name, seat):
            return self.measure(figure) and NOTHING
        if figure in SHAPE_FIGURES:
            return self._shape(figure, comparisons, self.baseline)
        if self.factions and name == FACTION_GAP:
            return self.factions.gap_change(comparisons)
        if self.factions and name == WIN_RATE and seat in self.roles:
            return self.factions.rate_change(self.roles.index(seat), comparisons)
        if self.rivals and name == SEAT_GAP:
            return self.rivals.gap_change(comparisons)
        if self.rivals and name == WIN_RATE and seat in self.sides:
            return self.rivals.rate_changes(comparisons)[self.sides.index(seat)]
        if name == WIN_RATE:
            return self.wins.rate_changes(comparisons)[int(seat) - 1]
        if figure in EVENTS or figure in self.endings:
            happened, shifts = self._event(figure), [0, 0, 0]
            for (own, base), games in self.tally.outcomes.items():
                if own != base:
                    shifts[happened(own) - happened(base)] += games
            return intervals.rate_change(shifts[1], shifts[-1], self.games, self._z(comparisons))
        ours, theirs = (each.tally.sums.get((name, None)) for each in (self, self.baseline))
        if not ours or not theirs:
            return None
        (least, most), (base_least, base_most) = self._bounds(name), self.baseline._bounds(name)
        bounds = least - base_most, most - base_least
        return intervals.average_change(
            ours, theirs, self.tally.products[name], bounds, self._z(comparisons)
        )

    def finished(self, figure: str, seen: Estimate) -> Estimate:
        """`seen`, widened by all that the unfinished games could do if they were played out."""
        name = figure.removeprefix(CHANGE)
        down, up = self._doubt(name)
        if figure != name:
            base_down, base_up = self.baseline._doubt(name)
            down, up = (0, 0) if self.is_unchanged else (down + base_up, up + base_down)
        return Estimate(seen.mean, seen.low - down, seen.high + up)

    def _z(self, statements: int) -> float:
        return intervals.critical(statements) * self._stretch

    def _applies(self, name: str, part: str) -> bool:
        if name == FACTION_GAP or (name == WIN_RATE and not part.isdigit()):
            return bool(self.factions) or part in self.sides
        if name in (SEAT_GAP, TABLE_WINS):
            return bool(self.rivals) == (name == SEAT_GAP)
        return not part.isdigit() or int(part) <= self.players

    def _shape(
        self, figure: str, comparisons: int, less: "CellStats | None" = None
    ) -> Estimate | None:
        if not self.tally.shape:
            return None
        place, is_rate = list(SHAPE_FIGURES).index(figure), SHAPE_FIGURES[figure].is_rate
        theirs = less.tally.shape.values[:, place] if less else None
        return estimate(self.tally.shape.values[:, place], is_rate, self._z(comparisons), theirs)

    def _percentile(self, name: str, percent: int, comparisons: int) -> Estimate:
        if name == TURNS:
            bounds = 0, self.cell.match.settings.max_turns
            return intervals.percentile(self.tally.lengths, percent, bounds, self._z(comparisons))
        found = intervals.percentile(
            self.tally.scores, percent, self._bounds(name), self._z(comparisons)
        )
        return Estimate(found.mean, found.low, found.high + score_step(int(found.high)) - 1)

    def _doubt(self, figure: str) -> Bounds:
        name, _, part = figure.partition(".")
        share = self.unfinished / self.games
        if not share or name == UNFINISHED:
            return 0, 0
        if figure in SHAPE_FIGURES:
            return (share, share) if SHAPE_FIGURES[figure].is_rate else (math.inf, math.inf)
        if name == TURNS and part:
            length = self.measure(figure)
            return 0, math.inf if length and length.high >= self.tally.cut_short else 0
        if self.factions and (name == FACTION_GAP or part in self.roles):
            return self.factions.doubt * (name == FACTION_GAP), self.factions.doubt
        if name == WIN_RATE or self.figures[figure if figure in self.figures else name].is_rate:
            return share * (name == SEAT_GAP), share
        return math.inf if name == SCORE and self.tally.scores else 0, math.inf

    def _event(self, name: str) -> Callable[[GameOutcome], bool]:
        if name == SHARED and not self.has_rivals:  # partners do not split a win
            return lambda outcome: outcome.sides.bit_count() > 1
        return EVENTS.get(name) or (lambda outcome: outcome.ending == self.endings.index(name))

    def _bounds(self, name: str, seat: int | None = None) -> Bounds:
        sums = self.tally.sums[name, seat]
        return (0, 1) if self.figures[name].is_rate else intervals.likely_bounds(sums)
