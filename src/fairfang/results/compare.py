"""What changed between two results. See docs/results.md for its JSON."""

from typing import Literal

from .base import About, Conditions, Estimate, Figure, Frozen

USAGE = "usage"  # the base of the name of a card's or an action's figure
TITLE = "the game"  # the `what` of the edit that says that the games' titles differ


class Edit(Frozen):
    """An input or a verdict that differs between two results, with both values as text."""

    what: str
    before: str
    after: str
    cases: list[str]  # those in which it differs; empty if it belongs to the whole result


class Difference(Frozen):
    """One figure in one case, as each of two results has it, and the change between them."""

    case: str
    figure: str
    shown_as: Figure
    before: Estimate
    after: Estimate
    change: Estimate
    stands: bool  # the change is more than luck, after allowing for every figure compared

    @property
    def direction(self) -> str:
        """Which way a change that stands goes, "higher" or "lower"; empty for any other."""
        return ("higher" if self.change.mean > 0 else "lower") if self.stands else ""


class Changes(About):
    """What `fairfang.compare` found to differ between two results of one analysis.

        inputs      each setting, strategy or size that differs: `what`, `before` and `after`
        verdicts    the same for each verdict and goal that came out differently
        figures     every figure that both have, by `case`: `before`, `after`, the `change`,
                    and whether that `stands` as more than luck
        same_dice   whether their seeds gave the two any of the same dice

    `only_before` and `only_after` name the cases that just one of them played. What it says of the
    game, such as its `title`, is from the second result. See docs/results.md for the other fields.
    """

    analysis: Literal["changes"] = "changes"
    sources: list[str]
    partial: bool  # either result is partial
    same_dice: bool
    cases: list[Conditions]
    only_before: list[str]
    only_after: list[str]
    inputs: list[Edit]
    verdicts: list[Edit]
    figures: list[Difference]
