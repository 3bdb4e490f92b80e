"""Putting a learner's choices into the game's own words."""

import ctypes
from typing import Any

from fairfang_kernels.engine.learning.habits import WatchedChoice
from fairfang_kernels.engine.match import Match
from fairfang_kernels.model.table import Table
from fairfang_kernels.primitives.records import PerSeat, public_fields

from ...stats.habits import NamedChoice
from ..replay.replay import PASS, narrator_of

WHOLE_NUMBERS = ctypes.c_int8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64


class ChoiceNamer:
    """Names the moves of a choice as a replay would, and reads the counts in its state."""

    def __init__(self, match: Match) -> None:
        game, self.narrator = match.game, narrator_of(match)
        glossary = self.narrator._glossary
        assert glossary
        metrics = (metric.name for metric in game.metrics)
        not_counts = {*public_fields(Table), *metrics} - {game.score}
        self.counts = [  # the number of a card or a square is no amount of anything
            name
            for name in public_fields(game.state)
            if game.value_kind(name) in WHOLE_NUMBERS
            and name not in not_counts
            and not glossary.held_by(name)
        ]

    def __call__(self, choice: WatchedChoice) -> NamedChoice:
        """A choice in words."""
        state = choice.state
        move = self.narrator.option(state, choice.move) or PASS
        is_alike = choice.move == choice.rivals_move
        rivals = move if is_alike else self.narrator.option(state, choice.rivals_move) or PASS
        return NamedChoice(state.turns, move, rivals, self._fields(state))

    def _fields(self, state: Any) -> dict[str, float]:
        found = {"turn": state.turns}
        for name in self.counts:
            value = getattr(state, name)
            if isinstance(value, PerSeat):
                others = [own for seat, own in enumerate(value) if seat != state.seat]
                found[f"its {name}"] = value[state.seat]
                found |= {f"a rival's {name}": max(others)} if others else {}
            elif isinstance(value, int):
                found[name] = value
        return found
