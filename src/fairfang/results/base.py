"""What all results share: estimates, how to present a figure, and what is said of the game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from operator import not_
from statistics import NormalDist
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

FORMAT = 1  # the version of the JSON's layout
BASELINE = "baseline"  # the name of the variant that is the scenario's own rules
RISK = 0.05  # the chance that an interval misses the truth

Verdict = Literal["fair", "unfair", "undecided"]  # on a gap, against the tolerance
# Why a cell's gap has no verdict: all its games were one, or it lies between different strategies
NoVerdict = Literal["same game", "different strategies"]
Status = Literal["met", "missed", "undecided"]  # of a goal
# What a goal bounds. A spread is the highest value less the lowest, over player counts; a relative
# one is that as a share of the highest.
Measure = Literal["value", "spread", "relative_spread"]
# What a variant does to a figure. It is higher or lower if the figure has no better way.
Way = Literal["better", "worse", "higher", "lower", "mixed", "no difference"]
Direction = Literal["rises", "falls", "varies", "unclear"]  # of a trend

T = TypeVar("T")
IfAny = Annotated[T, Field(exclude_if=not_)]  # a field that the JSON has only if it holds something


# How a result shows itself in a notebook. `reports` lies above, so the package fills this in.
RENDERERS: dict[str, Callable[[Any], str]] = {}


class Frozen(BaseModel):
    """A part of a result: it cannot be changed, and its fields are its keys in the JSON."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Shown(Frozen):
    """The whole result of an analysis. In a notebook, it shows itself as its report."""

    format: Literal[1] = 1

    def _repr_html_(self) -> str:
        return RENDERERS["html"](self)

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(RENDERERS["text"](self))


@dataclass(frozen=True, slots=True)  # light, since a large run makes a million
class Estimate:
    """A measured figure, `mean`, with the ends of its 95% interval, `low` and `high`.

    Rates are fractions, so 0.25 is 25%. The interval allows only for the luck of the dice, and need
    not be symmetric about the mean. Four times the games halve it. See docs/statistics.md.
    """

    mean: float
    low: float
    high: float


class Conditions(Frozen):
    """What was played in one cell: its variant, players, point of the sweep and settings."""

    variant: str
    players: int
    sweep: dict[str, Any]
    settings: dict[str, Any]
    guesses: dict[str, str]  # the settings that are a "ruling" or a "stand-in"


@cache
def critical(statements: int = 1) -> float:
    """The z at which this many two-sided intervals all hold, 95 times in 100 (Bonferroni)."""
    return -NormalDist().inv_cdf(RISK / 2 / statements)


Z = critical()  # for one interval alone: about 1.96


class Figure(Frozen):
    """How to present a figure."""

    label: str
    is_rate: bool
    in_points: bool = False  # it is a difference between rates
    definition: str = ""  # where the label is not enough


class Round(Frozen):
    """The size of one round of a search: how many candidates played, and for how long."""

    candidates: int
    games_per_cell: int


class Timing(Frozen):
    """How long play took. It is the only part of a result that varies between runs."""

    play_seconds: float


class Names(Frozen):
    """What a scenario calls its parts for a reader, each by the name that the scenario uses."""

    variants: dict[str, str] = {}  # the baseline among them
    goals: dict[str, str] = {}  # by figure, as in "bites" or "for_players.2.seat_gap"
    strategies: dict[str, str] = {}  # as it is written, and also with all its parameters
    sweep: dict[str, str] = {}  # by key and value, as in "board.lanes"

    def strategy(self, label: str) -> str:
        """What a reader sees of a strategy."""
        return self.strategies.get(label, label)

    def __bool__(self) -> bool:
        return any(table for _, table in self)


class Strength(Frozen):
    """How `learned` fares against the game's best strategy, under one set of rules."""

    variant: str
    players: int
    sweep: dict[str, Any]
    strategy: str
    role: str | None  # in a game whose strategies go by role
    against: str  # the best strategy
    by_score: bool  # the three estimates are of the score, since the wins never differ
    own: Estimate  # its win rate at a table of those, over all seats
    rival: Estimate  # that of each of those; or, unless seats are rivals, of one in its place
    gain: Estimate
    verdict: Literal["better", "worse", "undecided"]


class About(Shown):
    """What every result says of its game, and of the command that gave it."""

    version: str = ""  # of fairfang
    command: list[str] = []  # the words after `fairfang` that give it again; none without a file
    game: str
    title: str
    question: str
    conclusion: IfAny[str] = ""  # the designer's own
    names: IfAny[Names] = Names()
    seed: int
    has_secrets: bool = False  # the game declares them, or has a `redeal`
    sides: dict[str, list[str]] = {}  # each side's roles
    defaults: dict[str, Any]  # the game's own settings
    limits: list[str] = ["max_turns"]  # the settings at which a game is unfinished
    notices: list[str]  # possible slips in the input
    rulings: list[str]  # the game's rulings that no setting can change
    caveats: list[str] = []  # what the model leaves out
    strengths: IfAny[list[Strength]] = []  # of `learned`, if it played
