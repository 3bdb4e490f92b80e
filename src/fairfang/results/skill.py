"""What `tournament` and `ladder` found. As JSON, these are their output; see docs/results.md."""

from typing import Literal

from .base import About, Conditions, Direction, Estimate, Figure, Frozen, IfAny, Round, Timing
from .run import Cell

DuelVerdict = Literal["better", "worse", "undecided"]


class Duel(Frozen):
    """How one player of a strategy does, in each seat in turn, at a table of another."""

    strategy: str
    against: str
    win_rate: Estimate
    by_seat: list[Estimate]
    lead: Estimate  # its win rate, less the other's at a table of this one
    beats: bool  # a lead stands, after allowing for every pair and for unfinished games
    score_lead: IfAny[Estimate | None] = None  # how much more it scores than the other
    by_score: IfAny[bool] = False  # their wins are level, and the score decided the duel
    whole_win_rate: IfAny[Estimate | None] = None  # as in a `Cell`

    @property
    def games_won(self) -> Estimate:
        """Its win rate; with wins counted whole, if games usually have several winners."""
        return self.whole_win_rate or self.win_rate


class Entrant(Frozen):
    """One strategy's win rate in a contest, overall and by seat."""

    strategy: str
    win_rate: Estimate  # over all seats and opponents
    by_seat: list[Estimate]
    score: IfAny[Estimate | None] = None  # over all seats and opponents
    whole_win_rate: IfAny[Estimate | None] = None  # as in a `Cell`

    @property
    def games_won(self) -> Estimate:
        """Its win rate; with wins counted whole, if games usually have several winners."""
        return self.whole_win_rate or self.win_rate


class SkillConditions(Conditions):
    """The conditions under which strategies were compared: a cell's, and any one role in it."""

    # With no rivals, a strategy takes every seat or one role, and its side's wins count as its own.
    has_rivals: bool
    role: str | None  # in a game with sides
    others: dict[str, str]  # what the other roles played


class Contest(SkillConditions):
    """A tournament's findings for one variant in one case: every strategy against every other."""

    line_ups: int
    games: int  # of each line-up
    unfinished: int  # games, over all line-ups
    standings: list[Entrant]  # best first
    duels: list[Duel]
    dominant: str | None  # the strategy that beats every other, if one does
    circle: list[str]  # each beats the next, and the last beats the first; empty if none do
    seat_win_rate: list[Estimate]  # over all line-ups; empty with no rivals
    seat_gap: Estimate | None
    tuned_gain: Estimate | None  # in win rate against the field, over the values that it began with
    tuned_score_gain: IfAny[Estimate | None] = None  # the same for its score
    same_game: IfAny[bool] = False  # each line-up played one game over and over


class Tuned(Frozen):
    """The search for a strategy's best parameters that `[tournament.tune]` asks for."""

    start: str  # the strategy, with the parameters that it began with
    best: str  # and with the best that were found
    field: list[str]  # the strategies that it was tuned against
    opened: dict[str, int]  # the number of values for each parameter
    candidates: int  # in the whole space
    tried: int
    rounds: list[Round]


class Rung(Frozen):
    """One strategy on a ladder: how a table of it plays, and how it does at weaker tables."""

    strategy: str
    table: Cell  # with every seat playing it; for `search`, the baseline is the yardstick
    # The win rate of one such player, at a table of...
    versus_random: Estimate
    versus_yardstick: Estimate | None  # for the rungs of `search` above the yardstick
    versus_below: Estimate | None
    verdict_on_yardstick: DuelVerdict | None
    verdict_on_below: DuelVerdict | None
    skill: dict[str, Estimate]  # by table: how much more often it wins there than its rivals
    score_lead: IfAny[dict[str, Estimate]] = {}  # by table: how much more it scores there
    by_score: IfAny[list[str]] = []  # the tables where wins are level, and the score decided
    unfinished: int  # games, over all of the rung's figures
    whole_versus_random: IfAny[Estimate | None] = None  # as a `Cell` has its `whole_win_rate`

    @property
    def games_won(self) -> Estimate:
        """`versus_random`; with wins counted whole, if games usually have several winners."""
        return self.whole_versus_random or self.versus_random


class Climb(SkillConditions):
    """A ladder's findings for one variant in one case: its rungs, and the trends up them."""

    yardstick: str  # the best of the game's own strategies
    rungs: list[Rung]  # from the bottom
    trends: dict[str, Direction]  # by figure, as the whole table gets better


class SkillResult(About):
    """What the results of `tournament` and `ladder` have in common."""

    partial: bool  # interrupted
    games: int  # played in all
    timing: Timing


class Tournament(SkillResult):
    """What `fairfang.tournament` found: which strategies beat which.

    `strategies` names the entrants. `contests` has one entry for each variant and case, and in a
    game with sides for each role, with:

        standings  each `strategy` and its `win_rate`, best first
        duels      for each `strategy` `against` another, its `win_rate` and whether it `beats` it,
                   which is `by_score` where their wins are level
        dominant   the strategy that beats every other, or None
        circle     strategies that each beat the next, and the last the first; or an empty list

    `tuned` has the `best` parameters that `[tournament.tune]` found, or is None. See
    docs/results.md for the other fields.
    """

    analysis: Literal["tournament"] = "tournament"
    strategies: list[str]
    tuned: Tuned | None
    contests: list[Contest]


class Ladder(SkillResult):
    """What `fairfang.ladder` found: how much skill counts, and how better play changes the game.

    `climbs` has one entry for each variant and case, and in a game with sides for each role, with:

        rungs      from the bottom, each `strategy`; its `table`, a `Cell` in which all play it;
                   and one such player's win rate `versus_random` and `versus_below`
        yardstick  the best of the game's own strategies, which `search` is measured against
        trends     by figure, whether it "rises" or "falls" as the whole table gets better

    See docs/results.md for the other fields.
    """

    analysis: Literal["ladder"] = "ladder"
    tolerance: float
    figures: dict[str, Figure]
    watch: list[str]
    climbs: list[Climb]
