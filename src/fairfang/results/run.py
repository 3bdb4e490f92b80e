"""What a run found. As JSON, this is the output of `fairfang run --json`; see docs/results.md."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal

from fairfang_kernels.parts.drawing import Drawing

from .base import (
    About,
    Conditions,
    Direction,
    Estimate,
    Figure,
    Frozen,
    Measure,
    Status,
    T,
    Timing,
    Verdict,
    Way,
)
from .figures import FACTION_GAP, GAPS, SEAT_GAP, SINGLE, WIN_RATE, FigureName, win_rate_of


class Histogram(Frozen):
    first: int  # the shortest length in the first bar
    width: int  # lengths in each bar
    games: list[int]
    longer: int  # games past the last bar


class Lengths(Frozen):
    percentiles: dict[str, Estimate]
    histogram: Histogram
    lower_bounds: bool  # unfinished games would have gone on


class Example(Frozen):
    game: int  # its number, for `fairfang replay`
    turns: int


class Compared(Frozen, Generic[T]):
    """Something about each figure that a variant is compared on."""

    win_rate: list[T]
    side_rate: dict[str, T] = {}
    seat_gap: T | None
    factions: dict[str, T]  # each one's win rate
    faction_gap: T | None
    table_win_rate: T | None
    turns: T
    score: T | None
    metrics: dict[str, T]
    ending_rate: dict[str, T]
    shared_rate: T
    draw_rate: T
    loss_rate: T | None
    unfinished_rate: T
    shape: dict[str, T] = {}

    def figure(self, name: str) -> T | None:
        """What it holds for a figure, by the name that goals use; None if there is nothing."""
        found: T | None = _figure(self, name, self.side_rate | self.factions)
        return found


class Comparison(Compared[Estimate]):
    """A variant minus its baseline, game by game."""

    differs: Compared[bool]  # the change stands, after allowing for every comparison in the run


class Faction(Frozen):
    win_rate: Estimate | None  # over all seats and opponents; None if it never played
    by_seat: list[Estimate | None]
    against: dict[str, Estimate | None]  # with that faction at the table


class Factions(Frozen):
    line_ups: int  # that there are, counting each seat order
    every_line_up: bool  # or else a balanced sample was played
    verdict: Verdict
    strongest: str | None  # None unless it is clearly ahead of every other
    weakest: str | None
    each: dict[str, Faction]


class Use(Frozen):
    """Of one card or action. The last two count a taker once for each time; None if never taken."""

    times: Estimate  # for one player in one game
    takers: Estimate  # the share of players who take it at all
    win_rate: Estimate | None
    gain: Estimate | None  # if the game counts one


@dataclass(frozen=True)
class Rivalry:
    """Those in a cell whose win rates are compared: its seats, its sides or its factions."""

    kind: Literal["seat", "side", "faction"]
    rates: Mapping[str, Estimate]  # by the name that follows "win_rate."; a seat's is its number
    verdict: Verdict
    leader: str | None  # None unless it is clearly ahead of every other

    def label(self, name: str) -> str:
        """One of them as a reader sees it, such as "seat 2" or "wolves"."""
        return f"seat {name}" if self.kind == "seat" else name


class Cell(Conditions):
    number: int  # for `fairfang replay --cell`
    strategies: list[str] | dict[str, str]  # by seat, or by role
    roles: list[str] | None  # by seat, if they are fixed

    games: int
    wins: list[int]
    sides: dict[str, int] = {}  # the games that each won
    shared: int
    draws: int
    losses: int  # the game beat everybody
    unfinished: int
    endings: dict[str, int]

    win_rate: list[Estimate]
    side_rate: dict[str, Estimate] = {}
    seat_gap: Estimate | None  # between the sides, if there are any
    verdict: Verdict | None
    best_seat: int | None  # from 1; None unless it is clearly ahead of every other
    best_side: str | None = None  # likewise
    faction_gap: Estimate | None
    factions: Factions | None
    table_win_rate: Estimate | None  # where there are no rivals
    lost_by: dict[str, Estimate]  # by ending, as a share of all games
    score: Estimate | None
    score_percentiles: dict[str, Estimate]
    turns: Estimate
    lengths: Lengths
    ending_rate: dict[str, Estimate]
    shared_rate: Estimate
    draw_rate: Estimate
    loss_rate: Estimate
    unfinished_rate: Estimate
    metrics: dict[str, Estimate]
    metrics_by_seat: dict[str, list[Estimate | None]]
    usage: dict[str, dict[str, Use]] = {}  # by the kind of thing, and its name
    shape: dict[str, Estimate] = {}
    shape_games: int = 0
    examples: dict[str, Example]
    versus_baseline: Comparison | None

    def figure(self, name: str) -> Estimate | None:
        """One of `Result.figures`, or a win rate such as "win_rate.2"; None if it has none."""
        found: Estimate | None = _figure(self, name, self.side_rate | self._faction_rates())
        return found

    def _faction_rates(self) -> dict[str, Estimate]:
        each = self.factions.each.items() if self.factions else ()
        return {name: own.win_rate for name, own in each if own.win_rate}

    def rivalry(self, gap: str) -> Rivalry | None:
        """Those whom a gap is between: for "seat_gap" the seats or the sides, or the factions."""
        if gap == FACTION_GAP and (factions := self.factions):
            return Rivalry("faction", self._faction_rates(), factions.verdict, factions.strongest)
        if gap != SEAT_GAP or not self.verdict:
            return None
        if self.side_rate:
            return Rivalry("side", self.side_rate, self.verdict, self.best_side)
        rates = {str(seat): rate for seat, rate in enumerate(self.win_rate, 1)}
        return Rivalry("seat", rates, self.verdict, str(self.best_seat or "") or None)

    def rivalries(self) -> dict[str, Rivalry]:
        """Every rivalry that it has, by the name of its gap. A table with no rivals has none."""
        return {gap: own for gap in GAPS if (own := self.rivalry(gap))}

    def verdict_on(self, gap: str) -> Verdict | None:
        """Whether a gap is fair; None if the cell has no such gap."""
        return rivalry.verdict if (rivalry := self.rivalry(gap)) else None

    def strategy_labels(self) -> list[str]:
        return list(
            self.strategies.values() if isinstance(self.strategies, dict) else self.strategies
        )


def _figure(holder: Any, figure: str, named_rates: Mapping[str, Any]) -> Any:
    name = FigureName.parse(figure)
    if name.is_change:
        return None
    if name.base == WIN_RATE and name.seat:
        return holder.win_rate[name.seat - 1] if name.seat <= len(holder.win_rate) else None
    if name.base == WIN_RATE:
        return named_rates.get(name.part)
    if name.is_shape:
        return holder.shape.get(name.part)
    own = holder.metrics.get(figure, holder.ending_rate.get(figure))  # a metric may be "score"
    return getattr(holder, figure) if own is None and figure in SINGLE else own


class Goal(Frozen):
    text: str
    figure: str
    measure: Measure
    min: float | None
    max: float | None
    players: int | None  # it applies to this count only
    shown_as: Figure

    def allows(self, least: float, most: float) -> bool:
        return (self.min is None or least >= self.min) and (self.max is None or most <= self.max)


class Extreme(Frozen):
    """The highest or the lowest of a figure over the cases, and where it was seen."""

    value: Estimate
    players: int | None  # None for a spread
    sweep: dict[str, Any]


class Judgement(Frozen):
    """How one variant does against one goal, over all cases."""

    goal: Goal
    variant: str
    status: Status
    worst: Extreme | None  # None if the figure was never seen
    shortfall: float  # how far `worst` is past its bound, as a share of it; negative is to spare


class Change(Frozen):
    value: Estimate
    verdict: Way
    within: float  # the difference is no larger than this


class Effect(Change):
    """What a variant does to a figure. `value` is the average change over the cases."""

    largest: Extreme
    up: int  # cases where a rise stands
    down: int


class Standing(Frozen):
    variant: str
    unchanged: bool  # it is a variant with the baseline's rules and strategies in every case
    worst_gap: Extreme | None
    worst_gap_change: Change | None  # None for the baseline
    fair: int  # cases, by the same gap
    effects: dict[str, Effect]


class Trend(Frozen):
    """How a watched figure moves with the number of players, all else equal."""

    figure: str
    variant: str
    sweep: dict[str, Any]
    direction: Direction


class BoardMap(Frozen):
    cell: int
    games: int  # its first ones
    board: Drawing
    counts: dict[str, list[Estimate]]  # by the map's title and by square: the times in a game


class Result(About):
    scenario: str
    overrides: list[str]  # the command-line options that, with the scenario, give these cells
    tolerance: float
    games_per_cell: int  # as planned; with a precision, the cap
    cells_planned: int
    precision: float | None
    capped: list[int]  # the cells that reached the cap before the precision
    partial: bool  # interrupted: cells hold fewer games, and those with none are left out
    figures: dict[str, Figure]
    standings: list[str] = []  # the metrics that follow from rivals' scores
    gain_units: dict[str, str] = {}  # by table of usage
    headline: str  # the figure that the report leads with; if it is a gap, the ranking is by it
    watch: list[str]
    trends: list[Trend]
    goals: list[Judgement]
    ranking: list[Standing]  # best first; empty with no variants
    shape_playouts: int = 0  # at most, from one position
    maps: list[BoardMap] = []
    timing: Timing
    cells: list[Cell]

    @property
    def side_rates(self) -> list[str]:
        """Their names among the figures. Of two sides, the second's would only mirror the first."""
        names = [win_rate_of(side) for side in self.sides]
        return names[: 1 if len(names) == 2 else None]

    def subject(self, gap: str) -> str:
        """Of a verdict on it."""
        if gap == FACTION_GAP:
            return "factions are"
        return "the balance of sides is" if self.sides else "seat order is"

    @property
    def meets_goals(self) -> bool:
        """Whether there are goals, and every variant is shown to meet them all."""
        return overall(self.goals) == "met" and not self.partial


def overall(judgements: Iterable[Judgement]) -> Status:
    statuses = {judgement.status for judgement in judgements}
    return "missed" if "missed" in statuses else "met" if statuses == {"met"} else "undecided"
