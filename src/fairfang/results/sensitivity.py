"""What `sensitivity` found. See docs/results.md for its JSON."""

from typing import Any, Literal

from .base import Estimate, Figure, Frozen, Shown, Status, Timing
from .run import Result

ClaimStatus = Literal["holds", "fails", "undecided"]


class GuessSet(Frozen):
    """One value for each varied guess, and whether the goals are met with those values."""

    number: int
    values: dict[str, Any]
    overrides: list[str]  # the options with which `fairfang run` plays it
    goals: Status | None  # over all goals and variants


class Conclusion(Frozen):
    """A finding from the scenario as written, and how it fares in each set of guesses."""

    text: str
    holds: int  # the number of sets in which it does
    fails: int
    undecided: int
    share: Estimate  # of all possible sets, in which it would be shown to hold
    by_set: list[ClaimStatus]


class FigureRange(Frozen):
    """How far one figure of one cell moves over the sets, and which guesses move it."""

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
    """What `fairfang.sensitivity` found: which conclusions survive other values of the guesses.

    A guess is a setting that is marked as a ruling or a stand-in. A set gives each one a value.

        conclusions  each finding's `text`, and in how many sets it `holds` and `fails`
        ranges       each figure's `lowest` and `highest`, and the guess it is `moved_most_by`
        sets         each set's `values`, and the `overrides` that play it again
        varied       the values tried for each guess; `held` says why any others were not varied
        result       a `Result` for the scenario as written

    See docs/results.md for the other fields.
    """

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
        return not self.partial and all(guess_set.goals == "met" for guess_set in self.sets)
