"""What `tune` found. See docs/results.md for its JSON."""

from typing import Any, Literal

from .base import Frozen, Round, Shown, Status, Timing
from .run import Result


class Finalist(Frozen):
    """A set of rule changes that came through the search, and whether it meets the goals."""

    name: str  # its variant in the result
    changes: dict[str, Any]  # on top of the baseline, by dotted key
    toml: str  # to paste into the scenario
    status: Status  # over all goals, on fresh games


class Tuning(Shown):
    """What `fairfang.tune` found: the rule changes that come closest to a scenario's goals.

        finalists  best first, with the baseline among them: each one's `changes`, its `status`
                   against the goals, and the `toml` to paste into the scenario
        result     a `Result` with the finalists as its variants, on games that the search
                   never saw; None after Ctrl-C
        tried      how many of all the `candidates` were tried

    The first finalist need not meet the goals: ask `meets_goals`. See docs/results.md for the other
    fields.
    """

    analysis: Literal["tune"] = "tune"
    title: str
    partial: bool  # interrupted: the finalists are the best so far, and undecided
    opened: dict[str, int]  # the number of values for each key, the baseline's included
    candidates: int  # in the whole space
    tried: int
    refused: int  # combinations that the game cannot play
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
        """Whether the best finalist is shown to meet every goal."""
        return self.finalists[0].status == "met"
