"""What `learn` found. As JSON, this is its output; see docs/results.md."""

from typing import Literal

from .base import About, Conditions, Estimate, Frozen, Strength


class CurvePoint(Frozen):
    """How the player did part of the way through its training."""

    trained: float  # the share of the training that was done
    value: Estimate  # its win rate; or its score, if its `Strength` goes by that


class Habit(Frozen):
    """How much of the player's choosing goes to one move. Each figure is a share of choices."""

    move: str  # in the game's own words
    early: Estimate
    late: Estimate
    overall: Estimate
    rival: Estimate  # what the strategy that it must beat would give it, in the same positions


class Circumstance(Frozen):
    """The field of the state that best tells when a departure is made."""

    field: str  # if each seat has one, "its NAME", or "a rival's NAME" for the highest of theirs
    value: float  # its median when the player departs
    otherwise: float  # and when it makes the move of the strategy that it must beat


class Departure(Frozen):
    """One way in which the player differs from the strategy that it must beat."""

    move: str
    instead_of: str
    share: Estimate  # of all its choices
    when: Circumstance | None


class LearnedPlay(Conditions):
    """What the player learnt under one set of rules, in one role if strategies go by role."""

    role: str | None
    is_head_to_head: bool  # it met its rival at one table, and did not take its place
    strength: Strength
    decisions: int  # that each learner trained for
    stalemates: int  # the times that its practice games stopped ending, over all learners
    curve: list[CurvePoint]
    choices: int  # that were watched
    early_until: int  # the last turn that counts as early
    late_from: int  # the first that counts as late
    habits: list[Habit]  # the commonest first
    departure_rate: Estimate | None  # the share of its choices that differ; None if it had none
    departures: list[Departure]  # the commonest first


class Learning(About):
    """What `fairfang.learn` found: how strong `learned` became, and how it plays.

    `against` is the strategy that it trained to beat, or None. `cases` has one entry for each
    variant and case, and for each role that has strategies of its own, with:

        strength    its `own` win rate beside its `rival`'s, which is the strategy it is `against`
        curve       that rate as it trained
        habits      each `move`'s share of its choices, `early` and `late`
        departures  each `move` that it makes `instead_of` the rival's

    See docs/results.md for the other fields.
    """

    analysis: Literal["learn"] = "learn"
    partial: Literal[False] = False  # a training that is stopped gives no result
    strategy: str
    against: str | None
    cases: list[LearnedPlay]
