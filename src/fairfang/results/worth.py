"""What `worth` found. As JSON, this is its output; see docs/results.md."""

from typing import Any, Literal

from .base import Estimate, Frozen
from .skill import SkillConditions, SkillResult

# Of an option, allowing for how many were tried. A dealt card may also be a burden.
WorthVerdict = Literal[
    "essential", "valuable", "burden", "never worth taking", "never a choice", "undecided"
]


class InCase(Frozen):
    """Where something was measured."""

    variant: str
    players: int
    sweep: dict[str, Any]
    role: str | None


class WorthCase(SkillConditions):
    """One set of rules in which options were measured."""

    by_score: bool  # worths are in the score, since the wins never differ
    par: Estimate  # the win rate or the score of a player who gives nothing up


class OptionWorth(InCase):
    """What one card or action is worth."""

    name: str
    worth: Estimate  # lost by never choosing it; or gained by being dealt it
    taken: Estimate  # the share of players who take it in a game, or who are dealt it
    table: str | None  # the question or the usage table in which it is banned; None if it is dealt
    has_adapted: bool  # whether the player practised without it; if not, there was little to regain
    verdict: WorthVerdict


class PairWorth(InCase):
    """How two options go together."""

    names: tuple[str, str]
    synergy: Estimate  # what the two are worth together, less what each is worth without the other
    are_better_together: bool


class PricePoint(Frozen):
    """How often a card is taken at one value of a field."""

    value: float
    taken: Estimate  # the share of the players who are offered it


class Price(InCase):
    """The values of a field at which a card is a real choice."""

    name: str
    key: str  # as a scenario writes it, such as "cards.Witch.cost"
    now: float
    curve: list[PricePoint]
    real_choice: list[float]  # the values at which it is surely neither always taken nor never
    suggested: float | None  # None if the present value will do, or if none that was tried does


class Worth(SkillResult):
    """What `fairfang.worth` found: what each card or action is worth, and what it should cost.

        options  each one's `name`, `players`, `worth`, how often it is `taken`, and a `verdict`
        pairs    those that were tried together, each with its `synergy`
        prices   with `price`, each card's `curve`, and the values that make it a `real_choice`

    See docs/results.md for the other fields.
    """

    analysis: Literal["worth"] = "worth"
    strategy: str
    cases: list[WorthCase]
    options: list[OptionWorth]  # in each case, the most valuable first
    pairs: list[PairWorth]
    prices: list[Price]
