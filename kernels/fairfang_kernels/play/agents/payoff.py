"""What an imagined game is worth to a seat: its share of the win, and a little for the manner.

Where every option wins, or none does, the manner still shows the way. It is the lead in score, or
else a quick win and a late loss.
"""

from collections.abc import Callable
from typing import Any

from ...model.game import Game
from ...model.parties import WHOLE_WIN, draw_share, winners_share, winning_seats
from ...model.table import CALLED_OFF
from ..codegen import score_reader
from .memory import Manner


def payoff_reader(game: Game) -> Callable[[Any, int, int, Manner], float]:
    """A function `(state, seat, turns imagined, manner)` that gives a finished game's worth."""
    cooperative, has_score, score_of = game.cooperative, bool(game.score), score_reader(game)
    parties = game.parties(max(game.players))
    are_seats, count = parties.are_seats, parties.count
    has_rival_scores = game.has_standings  # a partner's score is no rival's

    def margin(state: Any, seat: int, turns: int, has_won: bool) -> tuple[int, int]:
        """How well the seat did, and the size that this is to be measured against."""
        score, total, best_rival = score_of(state, seat), 0, -(2**31)
        for other in range(state.players):
            total += score_of(state, other)
            best_rival = best_rival if other == seat else max(best_rival, score_of(state, other))
        if has_score and (cooperative or state.players == 1):
            return total, abs(total)
        if has_rival_scores:
            return score - best_rival, max(abs(score), abs(best_rival))
        return -turns if has_won else 0 if state._tied else turns, turns

    def worth(state: Any, seat: int, turns: int, manner: Manner) -> float:
        if not state.over or state.ending == CALLED_OFF:
            return 0.0
        draw = draw_share(state.players if are_seats else count)
        winners = winning_seats(state, cooperative)
        has_won = winners >> seat & 1 == 1
        share = winners_share(winners, are_seats) * has_won / WHOLE_WIN
        lead, size = margin(state, seat, turns, has_won)
        manner.scale = manner.scale or max(size, 1)  # the first game's serves for all
        weight = manner.weight * (share or draw)
        return (draw if state._tied else share) + weight * lead / (abs(lead) + manner.scale)

    return worth
