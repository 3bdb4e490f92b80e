"""What all results share: estimates, figures, and what is said of the game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

FORMAT = 1
BASELINE = "baseline"
RISK = 0.05  # that an interval misses the truth

Verdict = Literal["fair", "unfair", "undecided"]
Status = Literal["met", "missed", "undecided"]
# A spread is the highest value less the lowest, over player counts; relative, over the highest.
Measure = Literal["value", "spread", "relative_spread"]
Way = Literal["better", "worse", "higher", "lower", "mixed", "no difference"]
Direction = Literal["rises", "falls", "varies", "unclear"]

T = TypeVar("T")


# How a result shows itself in a notebook. `reports` lies above, so the package fills this in.
RENDERERS: dict[str, Callable[[Any], str]] = {}


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Shown(Frozen):
    """What an analysis gives. In a notebook, it shows its report."""

    format: Literal[1] = 1

    def _repr_html_(self) -> str:
        return RENDERERS["html"](self)

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(RENDERERS["text"](self))


@dataclass(frozen=True, slots=True)  # light, since a large run makes a million
class Estimate:
    """A figure and its 95% interval. Rates are fractions."""

    mean: float
    low: float
    high: float


class Conditions(Frozen):
    variant: str
    players: int
    sweep: dict[str, Any]
    settings: dict[str, Any]
    guesses: dict[str, str]  # the settings that are a "ruling" or a "stand-in"


@cache
def critical(statements: int = 1) -> float:
    """The z at which this many two-sided intervals all hold, 95 times in 100 (Bonferroni)."""
    return -NormalDist().inv_cdf(RISK / 2 / statements)


Z = critical()


class Figure(Frozen):
    """How to present a figure."""

    label: str
    is_rate: bool
    in_points: bool = False  # it is a difference between rates
    definition: str = ""  # where the label is not enough


class Round(Frozen):
    """Of a search."""

    candidates: int
    games_per_cell: int


class Timing(Frozen):
    play_seconds: float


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
