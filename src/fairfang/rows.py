"""Games one by one, for those who ask for more than their tally."""

import numpy as np

from fairfang_kernels.engine.match import Match, Rows
from fairfang_kernels.play.game_row import ENDING, METRICS, SCORE, TIED, TURNS, WINNERS, usage_start
from fairfang_kernels.primitives.records import Numbers

from .role_tally import won_by_seat


class Games:
    """Consecutive games of one cell, by column."""

    def __init__(self, match: Match, rows: Rows, seed: int, numbers: range) -> None:
        game = match.game
        columns = rows[:, : usage_start(game, match.players)].T.astype(np.int64, order="C")
        self.match, self.first = match, numbers.start
        self.winners, self.tied = columns[WINNERS] % TIED, columns[WINNERS] & TIED > 0
        self.endings, self.turns = columns[ENDING], columns[TURNS]
        self.scores = columns[SCORE] if game.score else None
        blocks = list(columns[METRICS:].reshape(-1, match.players, len(rows)))
        dealt = blocks.pop().T if game.sides else None
        self.roles = match.casting.deal(seed, numbers) if match.casting else dealt
        by_name = {metric.name: block for metric, block in zip(game.metrics, blocks, strict=True)}
        # The values by seat and game, and which of them count
        self.metrics: dict[str, tuple[Numbers, Numbers | None]] = {
            metric.name: (
                by_name[metric.name],
                by_name[metric.among] != 0 if metric.among else None,
            )
            for metric in game.metrics
        }

    def won(self) -> Numbers:
        """By game and seat, 1 or 0."""
        return won_by_seat(self.winners, self.match.players)
