"""What changed between two results. See docs/results.md for its JSON."""

from typing import Literal

from .base import About, Conditions, Estimate, Figure, Frozen

USAGE = "usage"  # the base of the name of a card's or an action's figure
TITLE = "the game"  # among the inputs that may differ between two results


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
