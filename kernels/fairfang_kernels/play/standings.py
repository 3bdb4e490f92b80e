"""Working out the standings: who leads along the way, and by how much the winner wins."""

from collections.abc import Callable
from typing import Annotated, Any

from ..model.game import Game
from ..model.metrics import QUARTERS
from ..model.table import Table
from ..primitives.records import Array, Column, Int8, Record, Row
from .codegen import switch

NOBODY = -1
NOTES = 256  # the room for notes of who leads, in one game


class Leaders(Record):
    """Who led after each stage of a game; or, with no stages, after evenly spaced turns."""

    seats: Annotated[Array[Int8], NOTES]
    noted: int  # how many of `seats` are filled
    thinned: int  # how often every other note was dropped, to make room

    def note(self, state: Table, scores: Row[int]) -> None:
        """Note the seat that alone has the highest score, among those still in."""
        leader, best = NOBODY, -(2**63)
        for seat in range(state.players):
            if scores[seat] >= best and not state.is_out(seat):
                leader, best = seat if scores[seat] > best else NOBODY, scores[seat]
        self.seats[self.noted] = leader
        self.noted += 1

    def note_turn(self, state: Table, scores: Row[int]) -> None:
        """Note the leader at the end of a turn, if this turn is one of those kept."""
        if state.turns == self.noted + 1 << self.thinned:
            self.note(state, scores)
        if self.noted == NOTES:
            self.noted, self.thinned = NOTES // 2, self.thinned + 1
            for place in range(NOTES // 2):
                self.seats[place] = self.seats[2 * place + 1]

    def after(self, note: int) -> int:
        """The leader at a note, counting from 1; NOBODY if the game never got that far."""
        return self.seats[note - 1] if 0 < note <= self.noted else NOBODY

    def quarter(self, state: Table, quarters: int) -> int:
        """The leader after so many quarters of a finished game's turns."""
        return self.after(state.turns * quarters // 4 >> self.thinned)


def leader_watcher(game: Game) -> Callable[[Any, Any], None]:
    """A function `(context, state)` that notes the leader when a stage or a turn has ended."""
    scores_of, stages = _scores_reader(game), len(game.stages)

    def note_stages(context: Any, state: Any) -> None:
        while context.leaders.noted < min(state._stages, stages):
            context.leaders.note(state, scores_of(state))

    def note_turn(context: Any, state: Any) -> None:
        if not state._mid_turn:
            context.leaders.note_turn(state, scores_of(state))

    return note_stages if stages else note_turn


def standings_writer(game: Game) -> Callable[[Any, Leaders, Column[int], int], None]:
    """A function that writes a finished game's standings, in the order of `standings_of`."""
    scores_of, has_stages = _scores_reader(game), bool(game.stages)
    stages = len(game.stages or QUARTERS)

    def write_standings(state: Any, leaders: Leaders, rows: Column[int], at: int) -> None:
        scores, players = scores_of(state), state.players
        is_won = players > 1 and state.winners > 0
        lead, spread = winning_margin(state, scores) if is_won else 0, score_spread(state, scores)
        for seat in range(players):
            rows[at + seat] = scores[seat]
            rows[at + players + seat] = spread
            rows[at + 2 * players + seat] = is_won
            rows[at + 3 * players + seat] = lead
        for stage in range(1, stages + 1):
            leader = leaders.after(stage) if has_stages else leaders.quarter(state, stage)
            first = at + (2 + 2 * stage) * players
            for seat in range(players):
                rows[first + seat] = leader != NOBODY
                rows[first + players + seat] = _has_won(state, leader)
        leaders.noted = leaders.thinned = 0

    return write_standings


def _scores_reader(game: Game) -> Any:
    return switch("scores_of(state)", {0: f"state.{game.score}"})


def _has_won(state: Table, seat: int) -> bool:
    return seat >= 0 and state.winners >> seat & 1 == 1


def score_spread(state: Table, scores: Any) -> int:
    """The highest score at the table, less the lowest."""
    top = bottom = int(scores[0])
    for seat in range(state.players):
        top, bottom = max(top, scores[seat]), min(bottom, scores[seat])
    return top - bottom


def winning_margin(state: Table, scores: Any) -> int:
    """The best winner's score, less the best of all the other seats'. Somebody must have won."""
    winner, rival = NOBODY, -(2**62)
    for seat in range(state.players):
        if _has_won(state, seat) and (winner == NOBODY or scores[seat] > scores[winner]):
            winner = seat
    for seat in range(state.players):
        rival = rival if seat == winner else max(rival, scores[seat])
    return int(scores[winner]) - rival
