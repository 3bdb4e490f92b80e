"""What `tournament` and `ladder` found. As JSON, these are their output; see docs/results.md."""

from typing import Literal

from .base import About, Conditions, Direction, Estimate, Figure, Frozen, Round, Timing
from .run import Cell

DuelVerdict = Literal["better", "worse", "undecided"]


class Duel(Frozen):
    """One player of a strategy, in each seat in turn, at a table of another."""

    strategy: str
    against: str
    win_rate: Estimate
    by_seat: list[Estimate]
    lead: Estimate  # its win rate, less the other's at a table of this one
    beats: bool  # the lead stands, after allowing for every pair and for unfinished games


class Entrant(Frozen):
    strategy: str
    win_rate: Estimate  # over all seats and opponents
    by_seat: list[Estimate]


class SkillConditions(Conditions):
    """Where strategies were compared."""

    has_rivals: bool  # or else each takes every seat or one role, and its side's wins are its own
    role: str | None  # in a game with sides
    others: dict[str, str]  # what the other roles played


class Contest(SkillConditions):
    line_ups: int
    games: int  # of each line-up
    unfinished: int  # over them all
    standings: list[Entrant]  # best first
    duels: list[Duel]
    dominant: str | None  # it beats every other
    circle: list[str]  # each beats the next, and the last beats the first; empty if none do
    seat_win_rate: list[Estimate]  # over all line-ups; empty with no rivals
    seat_gap: Estimate | None
    tuned_gain: Estimate | None  # in win rate against the field, over the values that it began with


class Tuned(Frozen):
    start: str
    best: str
    field: list[str]
    opened: dict[str, int]  # the number of values for each parameter
    candidates: int  # in the whole space
    tried: int
    rounds: list[Round]


class Rung(Frozen):
    strategy: str
    table: Cell  # with every seat playing it; for `search`, the baseline is the yardstick
    # The win rate of one such player, at a table of...
    versus_random: Estimate
    versus_yardstick: Estimate | None  # for the rungs of `search` above the yardstick
    versus_below: Estimate | None
    verdict_on_yardstick: DuelVerdict | None
    verdict_on_below: DuelVerdict | None
    skill: dict[str, Estimate]  # by table: how much more often it wins there than its rivals
    unfinished: int  # games, over all of these


class Climb(SkillConditions):
    yardstick: str  # the best of the game's own strategies
    rungs: list[Rung]  # from the bottom
    trends: dict[str, Direction]  # by figure, as the whole table gets better


class SkillResult(About):
    partial: bool  # interrupted
    games: int  # played in all
    timing: Timing


class Tournament(SkillResult):
    analysis: Literal["tournament"] = "tournament"
    strategies: list[str]
    tuned: Tuned | None
    contests: list[Contest]


class Ladder(SkillResult):
    analysis: Literal["ladder"] = "ladder"
    tolerance: float
    figures: dict[str, Figure]
    watch: list[str]
    climbs: list[Climb]
