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
    IfAny,
    Measure,
    NoVerdict,
    Status,
    T,
    Timing,
    Verdict,
    Way,
)
from .figures import FACTION_GAP, GAPS, SEAT_GAP, SINGLE, WIN_RATE, FigureName, win_rate_of


class Histogram(Frozen):
    """How many games had each length, or each score, in bars of equal width."""

    first: int  # the lowest value in the first bar
    width: int  # values in each bar
    games: list[int]
    longer: int  # games past the last bar


class Lengths(Frozen):
    """How a cell's games vary in length, in turns."""

    percentiles: dict[str, Estimate]
    histogram: Histogram
    lower_bounds: bool  # some games were unfinished, so the true lengths are at least these


class Unfolding(Frozen):
    """How one of a player's numbers is spread at the end, and how it grows, in a sample."""

    label: str
    games: int  # one player is followed in each
    percentiles: dict[str, Estimate]
    histogram: Histogram
    rounds: list[int]  # each has as many turns as there are players; 0 is the start
    winners: list[Estimate]  # the mean after each of those, and then at the end; or empty
    others: list[Estimate]


class Example(Frozen):
    """One game that is worth replaying, such as the longest."""

    game: int  # its number, for `fairfang replay`
    turns: int


class Compared(Frozen, Generic[T]):
    """One value for each figure that a variant is compared on, laid out as in a `Cell`."""

    win_rate: list[T]
    side_rate: dict[str, T] = {}
    seat_gap: T | None
    factions: dict[str, T]  # for each faction's win rate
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
        """The value for a figure, by the name that goals use; None if it has none."""
        found: T | None = _figure(self, name, self.side_rate | self.factions)
        return found


class Comparison(Compared[Estimate]):
    """The change in each figure from the baseline to a variant, measured game by game."""

    differs: Compared[bool]  # the change stands, after allowing for every comparison in the run


class Faction(Frozen):
    """One faction's win rate in a cell: overall, by seat, and against each other faction."""

    win_rate: Estimate | None  # over all seats and opponents; None if it never played
    by_seat: list[Estimate | None]
    against: dict[str, Estimate | None]  # with that faction at the table


class Factions(Frozen):
    """How the factions fared in a cell where they change seats, and whether that is fair."""

    line_ups: int  # how many are possible, counting each seat order
    every_line_up: bool  # or else a balanced sample was played
    verdict: Verdict | None  # on the faction gap; None if the cell says that it has `no_verdict`
    strongest: str | None  # None unless it is clearly ahead of every other
    weakest: str | None
    each: dict[str, Faction]


class Use(Frozen):
    """How often one card or action is taken, and how its takers fare.

    `win_rate` and `gain` count a taker once for each time, and are None if it was never taken.
    """

    times: Estimate  # for one player in one game
    takers: Estimate  # the share of players who take it at all
    win_rate: Estimate | None
    gain: Estimate | None  # if the game counts one


@dataclass(frozen=True)
class Rivalry:
    """The rivals in a cell whose win rates are compared: its seats, sides or factions."""

    kind: Literal["seat", "side", "faction"]
    rates: Mapping[str, Estimate]  # by the name that follows "win_rate."; a seat's is its number
    verdict: Verdict | None
    leader: str | None  # None unless it is clearly ahead of every other

    def label(self, name: str) -> str:
        """A rival's name as a reader sees it, such as "seat 2" or "wolves"."""
        return f"seat {name}" if self.kind == "seat" else name


class Cell(Conditions):
    """The figures for one variant, at one number of players and one point of the sweep.

    `variant`, `players` and `sweep` say which cell it is, and `settings` what was played. A figure
    is an `Estimate`, with rates as fractions. Lists go by seat, so `win_rate[0]` is seat 1's.

        games            how many were played
        win_rate         each seat's; a win shared by k rivals counts 1/k
        seat_gap         the best seat's win rate less the worst's, or the same for the sides;
                         None with no rivals, when `table_win_rate` takes its place
        verdict          "fair", "unfair" or "undecided": that gap against the tolerance
        no_verdict       why a gap has none: "same game", if every game was, or else
                         "different strategies"; usually None
        whole_win_rate   how often each rival wins, alone or not, if games usually have several
                         winners; gaps are then between these rates
        turns            a game's mean length; `lengths` has the percentiles
        metrics          the mean of each of the game's metrics, by name
        ending_rate      the share of games with each ending, by name
        versus_baseline  the change in each figure; None in the baseline itself
        examples         the numbers of some games to `replay`, such as the "longest"

    Fields such as `wins`, `draws` and `endings` count games, and are not rates. See docs/results.md
    for them, and for factions, sides, scores, usage and the shape.
    """

    number: int  # for `fairfang replay --cell`
    strategies: list[str] | dict[str, str]  # by seat, or by role
    roles: list[str] | None  # by seat, if they are fixed

    games: int
    wins: list[int]
    sides: dict[str, int] = {}  # the games that each side won
    shared: int
    draws: int
    losses: int  # the game beat everybody
    unfinished: int
    endings: dict[str, int]

    win_rate: list[Estimate]
    side_rate: dict[str, Estimate] = {}
    seat_gap: Estimate | None  # between the sides, if there are any
    verdict: Verdict | None
    no_verdict: IfAny[NoVerdict | None] = None
    whole_win_rate: IfAny[dict[str, Estimate]] = {}  # by the name that follows "win_rate."
    best_seat: int | None  # from 1; None unless it is clearly ahead of every other
    best_side: str | None = None  # None unless it is clearly ahead of every other
    faction_gap: Estimate | None
    factions: Factions | None
    table_win_rate: Estimate | None  # where there are no rivals
    lost_by: dict[str, Estimate]  # by ending, as a share of all games
    score: Estimate | None
    score_percentiles: dict[str, Estimate]
    score_histogram: IfAny[Histogram | None] = None
    turns: Estimate
    lengths: Lengths
    ending_rate: dict[str, Estimate]
    shared_rate: Estimate
    draw_rate: Estimate
    loss_rate: Estimate
    unfinished_rate: Estimate
    metrics: dict[str, Estimate]
    metrics_by_seat: dict[str, list[Estimate | None]]
    usage: dict[str, dict[str, Use]] = {}  # by the table's title, and the card's or action's name
    untaken: IfAny[list[str]] = []  # what its variant changes, and nobody then takes
    shape: dict[str, Estimate] = {}
    shape_games: int = 0
    unfolding: IfAny[dict[str, Unfolding]] = {}  # by the name of a metric, or of the score
    examples: dict[str, Example]
    versus_baseline: Comparison | None

    def figure(self, name: str) -> Estimate | None:
        """Look up a figure by name, such as "turns" or "win_rate.2"; None if there is none.

        The name is a key of `Result.figures`, or the win rate of a seat, a side or a faction. Seats
        count from 1 here. For percentiles, changes and a metric by seat, use the fields.
        """
        found: Estimate | None = _figure(self, name, self.side_rate | self._faction_rates())
        return found

    def _faction_rates(self) -> dict[str, Estimate]:
        factions = self.factions.each if self.factions else {}
        return {name: faction.win_rate for name, faction in factions.items() if faction.win_rate}

    def rivalry(self, gap: str) -> Rivalry | None:
        """The rivals that "seat_gap" or "faction_gap" is between; None if there is no such gap.

        The seat gap is between the seats, or between the sides in a game that has them.
        """

        def compared(rates: Mapping[str, Estimate]) -> dict[str, Estimate]:
            return {name: self.whole_win_rate.get(name, rate) for name, rate in rates.items()}

        if gap == FACTION_GAP and (factions := self.factions):
            rates = compared(self._faction_rates())
            return Rivalry("faction", rates, factions.verdict, factions.strongest)
        if gap != SEAT_GAP or not self.seat_gap:
            return None
        if self.side_rate:
            return Rivalry("side", compared(self.side_rate), self.verdict, self.best_side)
        rates = compared({str(seat): rate for seat, rate in enumerate(self.win_rate, 1)})
        return Rivalry("seat", rates, self.verdict, str(self.best_seat) if self.best_seat else None)

    def rivalries(self) -> dict[str, Rivalry]:
        """Every rivalry in the cell, by the name of its gap. A table with no rivals has none."""
        return {gap: rivalry for gap in GAPS if (rivalry := self.rivalry(gap))}

    def verdict_on(self, gap: str) -> Verdict | None:
        """Whether "seat_gap" or "faction_gap" is fair; None with no such gap, or `no_verdict`."""
        return rivalry.verdict if (rivalry := self.rivalry(gap)) else None

    @property
    def is_played_for_score(self) -> bool:
        """Whether it has a score and no rivals, and wins say nothing: all are won, or none."""
        return bool(self.score and self.table_win_rate and self.table_win_rate.mean in (0, 1))

    def strategy_labels(self) -> list[str]:
        """The strategies that were played, as a list: one for each seat, or for each role."""
        return list(
            self.strategies.values() if isinstance(self.strategies, dict) else self.strategies
        )


def _figure(holder: Any, figure: str, named_rates: Mapping[str, Any]) -> Any:
    """Look up a figure in a `Cell` or a `Compared`. `named_rates` has the sides and factions."""
    name = FigureName.parse(figure)
    if name.is_change:
        return None
    if name.base == WIN_RATE and name.seat:
        return holder.win_rate[name.seat - 1] if name.seat <= len(holder.win_rate) else None
    if name.base == WIN_RATE:
        return named_rates.get(name.part)
    if name.is_shape:
        return holder.shape.get(name.part)
    found = holder.metrics.get(figure, holder.ending_rate.get(figure))  # a metric may be "score"
    return getattr(holder, figure) if found is None and figure in SINGLE else found


class Goal(Frozen):
    """One of a scenario's goals: bounds on a figure, or on its spread over player counts."""

    text: str  # the goal in words
    figure: str
    measure: Measure
    min: float | None
    max: float | None
    players: int | None  # it applies to this count only
    shown_as: Figure

    def allows(self, least: float, most: float) -> bool:
        """Whether `least` is not under the goal's min, and `most` is not over its max."""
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
    same_game: IfAny[bool] = False  # in some case every game was the same, so it cannot be met


class Change(Frozen):
    """A difference from the baseline, and whether it is for better or worse."""

    value: Estimate
    verdict: Way
    within: float  # the difference is no larger than this


class Effect(Change):
    """What a variant does to a figure. `value` is the average change over the cases."""

    largest: Extreme
    up: int  # the number of cases where a rise stands
    down: int  # and where a fall does


class Standing(Frozen):
    """One variant's row in the ranking: its worst gap, and what it does to each figure."""

    variant: str
    unchanged: bool  # it is a variant with the baseline's rules and strategies in every case
    worst_gap: Extreme | None
    worst_gap_change: Change | None  # None for the baseline
    fair: int  # the number of cases in which that gap is fair
    effects: dict[str, Effect]
    untaken: IfAny[list[str]] = []  # what it changes, and nobody then takes, in any case


class Trend(Frozen):
    """How a watched figure moves with the number of players, all else equal."""

    figure: str
    variant: str
    sweep: dict[str, Any]
    direction: Direction


class BoardMap(Frozen):
    """How often things happen on each square of a board, in one cell."""

    cell: int
    games: int  # how many were counted, from the cell's first
    board: Drawing
    counts: dict[str, list[Estimate]]  # by the map's title and by square: the times in a game


class SeatUsage(Frozen):
    """The usage of one seat alone, in a cell whose seats play different strategies."""

    cell: int
    seat: int  # from 1
    games: int  # how many were counted, from the cell's first
    usage: dict[str, dict[str, Use]]  # as in a `Cell`


class Result(About):
    """What `fairfang.run` found: the figures of every cell, and how the variants compare.

        cells    a `Cell` for each variant, number of players and point of the sweep
        ranking  the variants and the baseline, best first; empty with no variants
        goals    how each variant does against each goal; `meets_goals` sums them up
        trends   how each watched figure moves with the number of players
        figures  the label of each figure, by the name that `Cell.figure` takes
        notices  possible slips in the input
        partial  whether Ctrl-C cut the run short

    Win rates and the other figures are in the cells:

        for cell in result.cells:
            print(cell.variant, cell.players, cell.verdict, cell.win_rate[0].mean)

    `fairfang.show` prints its report, and `fairfang.save` writes it to a file. Its fields are the
    keys of the JSON: see docs/results.md for the rest.
    """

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
    shape_playouts: int = 0  # the most from one position; 0 with no shape
    maps: list[BoardMap] = []
    seat_usage: IfAny[list[SeatUsage]] = []
    timing: Timing
    cells: list[Cell]

    @property
    def baseline(self) -> str:
        """The name of the variant that is the scenario's own rules."""
        return self.cells[0].variant

    @property
    def baseline_cells(self) -> list[Cell]:
        """The cells that play the scenario's own rules."""
        return [cell for cell in self.cells if cell.variant == self.baseline]

    @property
    def side_rates(self) -> list[str]:
        """The names of the figures for the sides' win rates, such as "win_rate.wolves".

        With just two sides it has only the first, which the second would mirror.
        """
        names = [win_rate_of(side) for side in self.sides]
        return names[:1] if len(names) == 2 else names

    def subject(self, gap: str) -> str:
        """The words that lead up to a verdict on a gap, such as "seat order is"."""
        if gap == FACTION_GAP:
            return "factions are"
        if any(len(set(cell.roles or ())) > 1 for cell in self.cells):
            return "this line-up of roles is"
        return "the balance of sides is" if self.sides else "seat order is"

    @property
    def meets_goals(self) -> bool:
        """Whether there are goals, and every variant is shown to meet them all."""
        return overall(self.goals) == "met" and not self.partial


def overall(judgements: Iterable[Judgement]) -> Status:
    """One status for many goals: missed if any is, and met only if there are some and all are."""
    statuses = {judgement.status for judgement in judgements}
    return "missed" if "missed" in statuses else "met" if statuses == {"met"} else "undecided"
