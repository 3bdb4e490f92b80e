"""One cell's games, with an interval for any figure by name."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from fairfang_kernels.engine.learners import games_by_learner
from fairfang_kernels.play.reduce_rows import score_step

from ..planning.cells import PlannedCell
from ..results.base import Estimate, Figure, NoVerdict, critical
from ..results.figures import (
    DRAWS,
    FACTION_GAP,
    GAPS,
    LOSSES,
    SCORE,
    SEAT_GAP,
    SHAPE_FIGURES,
    SHARED,
    TABLE_WINS,
    TURNS,
    UNFINISHED,
    WIN_RATE,
    FigureName,
)
from ..results.run import Use
from ..text import as_json_value
from . import intervals
from .factions import FactionWins
from .intervals import Bounds
from .rivals import Rivals, Wins
from .shape import Readings, estimate
from .tally import GameOutcome, Tally
from .training_luck import widened
from .unfolding import Followed
from .usage import uses_in

NOTHING = Estimate(0.0, 0.0, 0.0)  # exactly zero, as a change is where nothing was changed


def _exactly(found: Estimate | None) -> Estimate | None:
    """An estimate's mean, with an interval of no width."""
    return found and Estimate(found.mean, found.mean, found.mean)


class CellStats:
    """The figures of one cell, each worked out from its tally when it is asked for."""

    def __init__(
        self,
        cell: PlannedCell,
        tally: Tally,
        figures: dict[str, Figure],
        baseline: "CellStats | None" = None,
    ) -> None:
        """`figures` are the plan's. With no `baseline`, the cell is its own baseline."""
        match = cell.match
        self.cell, self.tally, self.figures = cell, tally, figures
        self.baseline = baseline or self
        self.players, self.games = cell.players, tally.games
        self.sweep: dict[str, Any] = as_json_value(cell.sweep)
        self.endings = list(match.game.endings)
        self.parties = match.parties
        self.is_unchanged = match.is_like(self.baseline.cell.match)
        # How much wider every interval must be, if only a sample of the line-ups was played
        self._stretch = math.sqrt(match.line_ups.inflation(self.games)) if match.line_ups else 1
        self._changes: dict[tuple[str, int], Estimate | None] = {}
        self._events, self._games_by_outcome = self._find_events(), Counter[GameOutcome]()
        for (outcome, _), games in tally.outcomes.items():
            self._games_by_outcome[outcome] += games
        self.unfinished = self.count(UNFINISHED)

        self.rivals: dict[str, Rivals] = {}  # by the name of their gap
        # All who have a win rate, by the name that follows "win_rate.", with their place
        self.contenders: dict[str, tuple[Rivals, int]] = {}
        self._find_rivals()
        self.learners = self._find_learners()

    def _find_learners(self) -> dict[int, "CellStats"]:
        """The same statistics over each learner's own games, which intervals then allow for."""
        tally, learners = self.tally, {}
        if not tally.by_learner:
            return {}
        sampled = games_by_learner(range(1, tally.shape.games + 1)) if tally.shape else {}
        for learner, own in sorted(tally.by_learner.items()):
            shape = Readings(tally.shape.values[sampled[learner]]) if learner in sampled else None
            baseline = None if self.baseline is self else self.baseline.learners[learner]
            learners[learner] = CellStats(
                self.cell, replace(own, shape=shape), self.figures, baseline
            )
        is_learned = bool(self.cell.match.efforts), bool(self.baseline.cell.match.efforts)
        self.seats.allow_for([own.seats for own in learners.values()], *is_learned)
        for gap, rivals in self.rivals.items():
            rivals.allow_for([own.rivals[gap] for own in learners.values()], *is_learned)
        return learners

    def _with_training(
        self, name: FigureName, comparisons: int, measure: Callable[["CellStats"], Estimate | None]
    ) -> Estimate | None:
        """A figure or its change, allowing for how the learners differ, as `Rivals` already do."""
        if not (found := measure(self)) or not self.learners or name.base in (*GAPS, WIN_RATE):
            return found
        if not (self.cell.match.efforts or (name.is_change and self.baseline.cell.match.efforts)):
            return found
        most = 1 if name.base in self._events else math.inf
        bounds = (-most if name.is_change or found.low < 0 else 0), most
        return widened(found, map(measure, self.learners.values()), self._z(comparisons), bounds)

    def _find_events(self) -> dict[str, set[GameOutcome]]:
        """The outcomes, here or in the baseline, that count towards each ending and plain rate."""
        seen, winners = set(chain.from_iterable(self.tally.outcomes)), self.parties.winners
        return {
            SHARED: {outcome for outcome in seen if winners(outcome.result).bit_count() > 1},
            TABLE_WINS: {outcome for outcome in seen if outcome.winning_seats},
            DRAWS: {outcome for outcome in seen if outcome.is_draw},
            LOSSES: {outcome for outcome in seen if outcome.is_loss},
            UNFINISHED: {outcome for outcome in seen if outcome.is_unfinished},
            **{
                name: {outcome for outcome in seen if outcome.ending == place}
                for place, name in enumerate(self.endings)
            },
        }

    def _find_rivals(self) -> None:
        game, parties, tally = self.cell.match.game, self.parties, self.tally

        def enter(rivals: Rivals, names: list[str]) -> None:
            self.contenders |= {name: (rivals, place) for place, name in enumerate(names)}

        by_seat = tally.winners(lambda outcome: outcome.winning_seats)
        self.seats = Wins(by_seat, self.players, parties.are_seats, self._z, self.unfinished)
        enter(self.seats, [str(seat + 1) for seat in range(self.players)])
        self.factions = None
        if tally.roles:
            seats_each = self.players if game.repeat_roles else 1
            self.factions = FactionWins(tally.roles, self.unfinished * seats_each, self._z)
            self.rivals[FACTION_GAP] = self.factions
            enter(self.factions, list(game.factions))
        if parties.are_seats:
            self.rivals[SEAT_GAP] = self.seats
        elif parties.are_rivals:
            by_side = tally.winners(lambda outcome: parties.winners(outcome.result))
            self.rivals[SEAT_GAP] = Wins(by_side, parties.count, True, self._z, self.unfinished)
            enter(self.rivals[SEAT_GAP], parties.names)

    @property
    def no_verdict(self) -> NoVerdict | None:
        """Why a gap of this cell gets no verdict; None if each one does."""
        if self.tally.is_one_game:
            return "same game"
        return "different strategies" if self.cell.gap_of_strategies in self.rivals else None

    def is_judged(self, gap: str) -> bool:
        """Whether the cell has this gap, and it can be called fair or unfair."""
        return (
            gap in self.rivals and not self.tally.is_one_game and gap != self.cell.gap_of_strategies
        )

    def widest_win_rate(self) -> float:
        """The widest margin of error on any win rate, which is what a precision bounds."""
        rates = (rivals.rate(place) for rivals, place in self.contenders.values())
        return intervals.margin(rate or Estimate(0, 0, 1) for rate in rates)

    def lost_by(self) -> dict[str, Estimate]:
        """The share of all games that everybody lost, by ending."""
        lost = {outcome.ending for outcome in self._games_by_outcome if outcome.is_loss}

        def share(stats: CellStats, ending: int) -> Estimate:
            games = stats._games_by_outcome.items()
            count = sum(n for outcome, n in games if outcome.is_loss and outcome.ending == ending)
            return intervals.rate(count, stats.games, self._own_z(1))

        name = FigureName(LOSSES)
        found = {n: self._with_training(name, 1, partial(share, ending=n)) for n in sorted(lost)}
        return {self.endings[ending]: value for ending, value in found.items() if value}

    def usage(self) -> dict[str, dict[str, Use]]:
        """How each card or action was used, by its table's title and its name."""
        return uses_in(self.cell.match, self.tally, self._own_z(1))

    def count(self, name: str) -> int:
        """How many games had an ending, or count towards a rate such as "draw_rate"."""
        return sum(self._games_by_outcome[outcome] for outcome in self._events[name])

    def measure(self, figure: str, comparisons: int = 1) -> Estimate | None:
        """Estimate a figure by its name; None where it does not apply.

        The interval is wide enough for `comparisons` like it to all hold at once.
        """
        name = FigureName.parse(figure)
        if name.is_change:
            return self.change(name.plain, comparisons)
        return self._with_training(name, comparisons, lambda own: own._own(name, comparisons))

    def _own(self, name: FigureName, comparisons: int) -> Estimate | None:
        if name.is_shape:
            return self._shape(name.plain, comparisons)
        if not self._applies(name):
            return None
        if self.tally.is_one_game:  # so that each percentile is the mean
            is_mean = name.percent and name.base in (TURNS, SCORE)
            return _exactly(self._measure(FigureName(name.base) if is_mean else name, 1))
        return self._measure(name, comparisons)

    def _measure(self, name: FigureName, comparisons: int) -> Estimate | None:
        figure = name.plain
        if figure in GAPS:
            return self.rivals[figure].gap(comparisons)
        if name.base == WIN_RATE:
            rivals, place = self.contenders[name.part]
            return rivals.rate(place, comparisons)
        if name.percent:
            return self._percentile(name.base, name.percent, comparisons)
        if figure in self._events:
            return intervals.rate(self.count(figure), self.games, self._z(comparisons))
        key = name.base, name.seat - 1 if name.seat else None
        sums = self.tally.sums.get(key)
        return intervals.average(sums, self._bounds(*key), self._z(comparisons)) if sums else None

    def change(self, figure: str, comparisons: int = 1) -> Estimate | None:
        """A figure less the baseline's, measured game by game on the same dice."""
        if (figure, comparisons) not in self._changes:
            name = replace(FigureName.parse(figure), is_change=True)
            found = self._with_training(name, comparisons, lambda s: s._change(figure, comparisons))
            is_exact = self.tally.is_one_game and self.baseline.tally.is_one_game
            self._changes[figure, comparisons] = _exactly(found) if is_exact else found
        return self._changes[figure, comparisons]

    def _change(self, figure: str, comparisons: int) -> Estimate | None:
        name = FigureName.parse(figure)
        if self.is_unchanged or not self._applies(name):
            return self.measure(figure) and NOTHING
        if name.is_shape:
            return self._shape(figure, comparisons, self.baseline)
        if figure in GAPS:
            return self.rivals[figure].gap_change(comparisons)
        if name.base == WIN_RATE:
            rivals, place = self.contenders[name.part]
            return rivals.rate_change(place, comparisons)
        if figure in self._events:
            hits = self._events[figure]
            pairs = self.tally.outcomes.items() if hits else ()
            gained = sum(
                games for (here, base), games in pairs if here in hits and base not in hits
            )
            lost = sum(games for (here, base), games in pairs if base in hits and here not in hits)
            return intervals.rate_change(gained, lost, self.games, self._z(comparisons))
        ours, theirs = (stats.tally.sums.get((figure, None)) for stats in (self, self.baseline))
        if not ours or not theirs:
            return None
        (least, most), (base_least, base_most) = self._bounds(figure), self.baseline._bounds(figure)
        bounds = least - base_most, most - base_least
        return intervals.average_change(
            ours, theirs, self.tally.products[figure], bounds, self._z(comparisons)
        )

    def allowing_for_unfinished(self, figure: str, seen: Estimate) -> Estimate:
        """A figure's interval, widened by all that the unfinished games could do if played out."""
        name = FigureName.parse(figure)
        down, up = self._doubt(name.plain)
        if name.is_change:
            base_down, base_up = self.baseline._doubt(name.plain)
            down, up = (0, 0) if self.is_unchanged else (down + base_up, up + base_down)
        return Estimate(seen.mean, seen.low - down, seen.high + up)

    def _z(self, statements: int) -> float:
        """The critical value at which this many of the cell's intervals all hold at once."""
        return critical(statements) * self._stretch

    def _own_z(self, statements: int) -> float:
        """The same for figures of this cell alone, which have no luck in them if it is one game."""
        return 0 if self.tally.is_one_game else self._z(statements)

    def _applies(self, name: FigureName) -> bool:
        if name.base in GAPS:
            return name.base in self.rivals
        if name.base == WIN_RATE:
            return name.part in self.contenders
        if name.base == TABLE_WINS:
            return not self.parties.are_rivals
        return (name.seat or 1) <= self.players

    def _shape(
        self, figure: str, comparisons: int, less: "CellStats | None" = None
    ) -> Estimate | None:
        """One of the shape's figures; or, given a baseline as `less`, its change from that."""
        if not self.tally.shape:
            return None
        place = list(SHAPE_FIGURES).index(figure)
        is_rate = SHAPE_FIGURES[figure].is_rate
        theirs = less.tally.shape.values[:, place] if less else None
        z = self._z(comparisons) if less else self._own_z(comparisons)
        return estimate(self.tally.shape.values[:, place], is_rate, z, theirs)

    def _percentile(self, name: str, percent: int, comparisons: int) -> Estimate | None:
        if name != TURNS and (name != SCORE or not self.tally.scores):
            sample: Followed | None = self.tally.unfolding
            return sample.percentile(name, percent, self._z(comparisons)) if sample else None
        if name == TURNS:
            bounds = 0, self.cell.match.settings.max_turns
            return intervals.percentile(self.tally.lengths, percent, bounds, self._z(comparisons))
        found = intervals.percentile(
            self.tally.scores, percent, self._bounds(name), self._z(comparisons)
        )
        # Large scores were rounded down when they were counted.
        return Estimate(found.mean, found.low, found.high + score_step(int(found.high)) - 1)

    def _doubt(self, figure: str) -> Bounds:
        """How far down, and how far up, the unfinished games could move a figure."""
        name = FigureName.parse(figure)
        share = self.unfinished / self.games
        if not share or figure == UNFINISHED:
            return 0, 0
        if name.is_shape:
            return (share, share) if SHAPE_FIGURES[figure].is_rate else (math.inf, math.inf)
        if name.base == TURNS and name.percent:
            length = self.measure(figure)
            cut_short = min(self.tally.first_unfinished)
            return (0, math.inf) if length and length.high >= cut_short else (0, 0)
        if figure in GAPS:
            return self.rivals[figure].doubt, self.rivals[figure].doubt
        if name.base == WIN_RATE:
            return 0, self.contenders[name.part][0].doubt
        if self.figures[name.base].is_rate:
            return 0, share
        if name.base == SCORE and self.tally.scores:
            return math.inf, math.inf
        return 0, math.inf

    def _bounds(self, name: str, seat: int | None = None) -> Bounds:
        """The least and the most that one value of a metric, a score or a length could be."""
        sums = self.tally.sums[name, seat]
        if self.figures[name].is_rate:
            return 0, 1
        return intervals.likely_bounds(sums.least, sums.most, sums.games)
