"""What a run found. As JSON, this is the output of `fairfang run --json`; see docs/results.md."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

BASELINE = "baseline"

Verdict = Literal["fair", "unfair", "undecided"]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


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


class Differs(Frozen):
    """Which changes stand, after allowing for every comparison in the run."""

    win_rate: list[bool]
    seat_gap: bool
    turns: bool


class Comparison(Frozen):
    """A variant minus its baseline, game by game."""

    win_rate: list[Estimate]
    seat_gap: Estimate | None
    turns: Estimate
    differs: Differs


class Cell(Frozen):
    number: int  # for `fairfang replay --cell`
    variant: str
    players: int
    sweep: dict[str, Any]
    settings: dict[str, Any]
    strategies: list[str]  # by seat
    guesses: dict[str, str]  # the settings that are a "ruling" or a "stand-in"

    games: int
    wins: list[int]
    shared: int
    draws: int
    unfinished: int
    endings: dict[str, int]

    win_rate: list[Estimate]
    seat_gap: Estimate | None
    verdict: Verdict | None
    best_seat: int | None  # from 1; None unless it is clearly ahead of every other
    turns: Estimate
    lengths: Lengths
    ending_rate: dict[str, Estimate]
    draw_rate: Estimate
    unfinished_rate: Estimate
    metrics: dict[str, Estimate]
    metrics_by_seat: dict[str, list[Estimate | None]]
    examples: dict[str, Example]
    versus_baseline: Comparison | None

    def figure(self, name: str) -> Estimate | None:
        """A metric or an ending's rate."""
        return self.metrics.get(name) or self.ending_rate.get(name)


class Figure(Frozen):
    """How to present a metric or an ending."""

    label: str
    is_rate: bool


class Trend(Frozen):
    """How a watched figure moves with the number of players, all else equal."""

    figure: str
    variant: str
    sweep: dict[str, Any]
    direction: Literal["rises", "falls", "varies", "unclear"]


class Timing(Frozen):
    play_seconds: float


class Result(Frozen):
    format: Literal[1] = 1
    game: str
    title: str
    question: str
    scenario: str
    overrides: list[str]  # the command-line options that, with the scenario, give these cells
    seed: int
    tolerance: float
    games_per_cell: int  # as planned
    partial: bool  # interrupted: cells hold fewer games, and those with none are left out
    defaults: dict[str, Any]  # the game's own settings
    notices: list[str]  # possible slips in the input
    rulings: list[str]  # those that no setting can change
    figures: dict[str, Figure]
    watch: list[str]
    trends: list[Trend]
    timing: Timing
    cells: list[Cell]
