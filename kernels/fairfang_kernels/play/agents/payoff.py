"""What an imagined game is worth to a seat: its share of the win, and a little for the manner.

Where every option wins, or none does, the manner still shows the way. It is the lead in score, or
else a quick win and a late loss. Its weight shrinks with the budget as fast as the noise does.
"""

import math
from collections.abc import Callable
from typing import Any

from ...model.game import Game
from ...model.table import CALLED_OFF
from ..codegen import define
from .memory import AgentMemory

MANNER, MOST_MANNER = 4, 0.5


def appraiser(game: Game) -> Callable[[Any, int, int, AgentMemory], float]:
    cooperative, has_score = game.cooperative, bool(game.score)
    own = game.field_of(game.score) if game.score else "0"
    score = define(["def score(state, seat):", f"return int({own})"])
    sides = len(game.sides) or 2 * cooperative  # partners do not split a win
    is_by_seat = own.endswith("]") and not game.sides  # a partner's score is no rival's

    def margin(state: Any, seat: int, turns: int, has_won: bool) -> tuple[int, int]:
        """And the size that it is to be measured against."""
        total, best_rival = 0, -(2**31)
        for other in range(state.players):
            total += score(state, other)
            best_rival = best_rival if other == seat else max(best_rival, score(state, other))
        if has_score and (cooperative or state.players == 1):
            return total, abs(total)
        if is_by_seat:
            return score(state, seat) - best_rival, max(abs(score(state, seat)), abs(best_rival))
        return -turns if has_won else 0 if state._tied else turns, turns

    def worth(state: Any, seat: int, turns: int, mind: AgentMemory) -> float:
        if not state.over or state.ending == CALLED_OFF:
            return 0.0
        draw = 1 / (sides or max(state.players, 2))
        winners: int = state.winners
        has_won = winners > 0 if cooperative else winners >> seat & 1 == 1
        share = int(has_won) / (1 if sides else max(winners.bit_count(), 1))
        lead, size = margin(state, seat, turns, has_won)
        mind.scale = mind.scale or max(size, 1)  # the first game's serves for all
        weight = min(MANNER / math.sqrt(mind.agent.iterations), MOST_MANNER) * (share or draw)
        return (draw if state._tied else share) + weight * lead / (abs(lead) + mind.scale)

    return worth
