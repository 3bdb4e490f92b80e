"""What a run found. As JSON, this is the output of `fairfang run --json`; see docs/results.md."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from fairfang_kernels.parts.drawing import Drawing

FORMAT = 1
BASELINE = "baseline"

# Figures that every game has, beside its own metrics and endings
SEAT_GAP, WIN_RATE, TURNS = "seat_gap", "win_rate", "turns"
SHARED, DRAWS, UNFINISHED = "shared_rate", "draw_rate", "unfinished_rate"
# And those of some games
TABLE_WINS, LOSSES, SCORE, FACTION_GAP = "table_win_rate", "loss_rate", "score", "faction_gap"
GAPS = SEAT_GAP, FACTION_GAP
# Each of these has a key of its own in a cell
SINGLE = *GAPS, TABLE_WINS, TURNS, SCORE, SHARED, DRAWS, LOSSES, UNFINISHED
CHANGE, SHAPE = "versus_baseline.", "shape."  # in front of a figure's name

Verdict = Literal["fair", "unfair", "undecided"]
Status = Literal["met", "missed", "undecided"]
# A spread is the highest value less the lowest, over player counts; relative, over the highest.
Measure = Literal["value", "spread", "relative_spread"]
Way = Literal["better", "worse", "higher", "lower", "mixed", "no difference"]
Direction = Literal["rises", "falls", "varies", "unclear"]

T = TypeVar("T")
K = TypeVar("K")


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Shown(Frozen):
    """What an analysis gives. In a notebook, it shows its report."""

    format: Literal[1] = 1

    def _repr_html_(self: Any) -> str:
        from .reports.formats.html import fragment

        return fragment(self)

    def _repr_pretty_(self: Any, printer: Any, is_cycle: bool) -> None:
        from .reports.formats.md import render

        printer.text(render(self, False, None))


@dataclass(frozen=True, slots=True)  # light, since a large run makes a million
class Estimate:
    """A figure and its 95% interval. Rates are fractions."""

    mean: float
    low: float
    high: float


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
        found: T | None = _figure(self, name)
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


class Conditions(Frozen):
    variant: str
    players: int
    sweep: dict[str, Any]
    settings: dict[str, Any]
    guesses: dict[str, str]  # the settings that are a "ruling" or a "stand-in"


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
        """One of `Result.figures`."""
        found: Estimate | None = _figure(self, name)
        return found

    def verdict_on(self, gap: str) -> Verdict | None:
        if gap == SEAT_GAP:
            return self.verdict
        return self.factions.verdict if self.factions else None

    def strategy_labels(self) -> list[str]:
        return list(
            self.strategies.values() if isinstance(self.strategies, dict) else self.strategies
        )


def _figure(holder: Any, name: str) -> Any:
    if name.startswith(f"{WIN_RATE}."):
        return holder.side_rate.get(name.removeprefix(f"{WIN_RATE}."))
    if name.startswith(SHAPE):
        return holder.shape.get(name.removeprefix(SHAPE))
    own = holder.metrics.get(name, holder.ending_rate.get(name))  # a metric may be named "score"
    return getattr(holder, name) if own is None and name in SINGLE else own


class Figure(Frozen):
    """How to present a figure."""

    label: str
    is_rate: bool
    in_points: bool = False  # it is a difference between rates
    definition: str = ""  # where the label is not enough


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


class Round(Frozen):
    """Of a search."""

    candidates: int
    games_per_cell: int


class Timing(Frozen):
    play_seconds: float


class BoardMap(Frozen):
    cell: int
    games: int  # its first ones
    board: Drawing
    counts: dict[str, list[Estimate]]  # by the map's title and by square: the times in a game


class About(Shown):
    """What any analysis says of its game."""

    version: str = ""  # of fairfang
    command: list[str] = []  # the words after `fairfang` that give it again; none without a file
    game: str
    title: str
    question: str
    seed: int
    has_secrets: bool = False  # the game has a `redeal`
    sides: dict[str, list[str]] = {}  # each one's roles
    defaults: dict[str, Any]  # the game's own settings
    limits: list[str] = ["max_turns"]  # the settings at which a game is unfinished
    notices: list[str]  # possible slips in the input
    rulings: list[str]  # those that no setting can change
    caveats: list[str] = []  # what the model leaves out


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
        names = [f"{WIN_RATE}.{side}" for side in self.sides]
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


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def overall(judgements: Iterable[Judgement]) -> Status:
    statuses = {judgement.status for judgement in judgements}
    return "missed" if "missed" in statuses else "met" if statuses == {"met"} else "undecided"
