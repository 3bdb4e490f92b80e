"""What `tune`, `sensitivity` and a comparison found. See docs/results.md for their JSON."""

from typing import Any, Literal

from .contests import Ladder, Tournament
from .result import (
    About,
    Conditions,
    Estimate,
    Figure,
    Frozen,
    Result,
    Round,
    Shown,
    Status,
    Timing,
)

Outcome = Literal["holds", "fails", "undecided"]
TITLE = "the game"  # among the inputs that may differ between two results


class Finalist(Frozen):
    name: str  # its variant in the result
    changes: dict[str, Any]  # on top of the baseline, by dotted key
    toml: str  # to paste into the scenario
    status: Status  # over all goals, on fresh games


class Tuning(Shown):
    analysis: Literal["tune"] = "tune"
    title: str
    partial: bool  # interrupted: the finalists are the best so far, and undecided
    opened: dict[str, int]  # the number of values for each key, the baseline's included
    candidates: int  # in the whole space
    tried: int
    refused: int  # by the game, as combinations that it cannot play
    first_refusal: str
    rounds: list[Round]
    games: int  # played in all
    grid_games: int  # what measuring every candidate would have taken
    ignored_variants: list[str]
    finalists: list[Finalist]  # best first; the baseline is one of them
    result: Result | None  # the finalists, on games that the search never saw
    timing: Timing

    @property
    def meets_goals(self) -> bool:
        return self.finalists[0].status == "met"


class GuessSet(Frozen):
    number: int
    values: dict[str, Any]
    overrides: list[str]  # the options with which `fairfang run` plays it
    goals: Status | None  # over all goals and variants


class Conclusion(Frozen):
    text: str
    holds: int  # sets
    fails: int
    undecided: int
    share: Estimate  # of all possible sets, in which it would be shown to hold
    by_set: list[Outcome]


class FigureRange(Frozen):
    figure: str
    shown_as: Figure
    variant: str
    players: int
    sweep: dict[str, Any]
    lowest: Estimate
    highest: Estimate
    moved_by: dict[str, Estimate]  # the average size of the change when this guess alone changes
    moved_most_by: str | None  # None if no guess clearly moves it
    by_set: list[Estimate | None]


class Sensitivity(Shown):
    analysis: Literal["sensitivity"] = "sensitivity"
    partial: bool  # interrupted: it holds the sets played so far
    varied: dict[str, list[Any]]
    held: dict[str, str]  # the guesses that were not varied, and why
    refused: int  # sets that the game could not play, which were drawn again
    first_refusal: str
    games_per_cell: int
    games: int  # played in all
    conclusions: list[Conclusion]
    left_open: int  # questions that the scenario as written did not decide, so were not tested
    ranges: list[FigureRange]
    sets: list[GuessSet]
    result: Result  # the scenario as written, which the conclusions are drawn from
    timing: Timing

    @property
    def meets_goals(self) -> bool:
        """Whether there are goals, and every variant is shown to meet them in every set."""
        return not self.partial and all(each.goals == "met" for each in self.sets)


class Edit(Frozen):
    what: str
    before: str
    after: str
    cases: list[str]  # empty if it is of the whole result


class Difference(Frozen):
    case: str
    figure: str
    shown_as: Figure
    before: Estimate
    after: Estimate
    change: Estimate
    stands: bool  # after allowing for every figure compared


class Changes(About):
    """Between two results. What it says of the game is the second's."""

    analysis: Literal["changes"] = "changes"
    sources: list[str]
    partial: bool  # either one
    same_dice: bool
    cases: list[Conditions]
    only_before: list[str]  # cases
    only_after: list[str]
    inputs: list[Edit]
    verdicts: list[Edit]
    figures: list[Difference]


WithGoals = Result | Tuning | Sensitivity
Findings = WithGoals | Tournament | Ladder | Changes


def as_findings(given: object) -> Findings:
    if not isinstance(given, Findings):
        raise TypeError(f"give the result of an analysis, not a {type(given).__name__}")
    return given
