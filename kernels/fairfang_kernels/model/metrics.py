"""What a game wants averaged, and the metrics that follow from rivals' scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from ..primitives.records import Array, Int8, Record, Row
from .table import Table


@dataclass(frozen=True)
class Metric:
    """A field of the state, read when a game stops."""

    name: str
    label: str = ""  # for a yes-or-no field, it completes "the share of ..."
    among: str | None = None  # another metric: count only the seats for which it is not zero


NOBODY = -1
CONTEST_WON = "contest_won"  # a metric that only says where a margin applies
HAS_LEADER = "has_leader_"  # and a stage's number
NOTES = 256
QUARTERS = "a quarter of the turns", "half of the turns", "three quarters of the turns"


@dataclass(frozen=True, kw_only=True)
class ScoreMetric(Metric):
    code: str  # that works it out, once the game has stopped
    kind: type = int


def standings_of(score: str, stages: Sequence[str]) -> list[ScoreMetric]:
    scores = f"state, state.{score}"
    made = [
        ScoreMetric("mean_score", "score per player", code=f"state.{score}[seat]"),
        ScoreMetric("score_spread", "top score less the lowest", code=f"spread({scores})"),
        ScoreMetric(CONTEST_WON, "games with a winner", code="is_won(state)", kind=bool),
        ScoreMetric("winning_margin", "winning margin", CONTEST_WON, code=f"margin({scores})"),
    ]
    for stage, name in enumerate(stages or QUARTERS, 1):
        leader = f"leaders.after({stage})" if stages else f"leaders.quarter(state, {stage})"
        led, won = f"{HAS_LEADER}{stage}", f"leader_wins_{stage}"
        made += [
            ScoreMetric(
                led, f"games with one leader after {name}", code=f"{leader} >= 0", kind=bool
            ),
            ScoreMetric(
                won,
                f"games won by the leader after {name}",
                led,
                code=f"has_won(state, {leader})",
                kind=bool,
            ),
        ]
    return made


class Leaders(Record):
    """After each stage; or with no stages, after turns that lie ever further apart."""

    seats: Annotated[Array[Int8], NOTES]
    noted: int
    thinned: int  # times

    def note(self, state: Table, scores: Row[int]) -> None:
        leader, best = NOBODY, -(2**63)
        for seat in range(state.players):
            if scores[seat] >= best and not state.is_out(seat):
                leader, best = seat if scores[seat] > best else NOBODY, scores[seat]
        self.seats[self.noted] = leader
        self.noted += 1

    def note_turn(self, state: Table, scores: Row[int]) -> None:
        if state.turns == self.noted + 1 << self.thinned:
            self.note(state, scores)
        if self.noted == NOTES:
            self.noted, self.thinned = NOTES // 2, self.thinned + 1
            for place in range(NOTES // 2):
                self.seats[place] = self.seats[2 * place + 1]

    def after(self, note: int) -> int:
        return self.seats[note - 1] if 0 < note <= self.noted else NOBODY

    def quarter(self, state: Table, quarters: int) -> int:
        return self.after(state.turns * quarters // 4 >> self.thinned)


def is_won(state: Table) -> bool:
    return state.players > 1 and state.winners > 0


def has_won(state: Table, seat: int) -> bool:
    return seat >= 0 and state.winners >> seat & 1 == 1


def spread(state: Table, scores: Any) -> int:
    top = bottom = int(scores[0])
    for seat in range(state.players):
        top, bottom = max(top, scores[seat]), min(bottom, scores[seat])
    return top - bottom


def margin(state: Table, scores: Any) -> int:
    """The best winner's score, less the best of all the others'."""
    if not is_won(state):
        return 0
    winner, rival = NOBODY, -(2**62)
    for seat in range(state.players):
        if has_won(state, seat) and (winner == NOBODY or scores[seat] > scores[winner]):
            winner = seat
    for seat in range(state.players):
        rival = rival if seat == winner else max(rival, scores[seat])
    return int(scores[winner]) - rival
