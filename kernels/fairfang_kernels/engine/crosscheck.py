"""Trying one match for faults: many games compiled, and some of them again in Python."""

import math
import time
from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from ..model.game import no_choice
from ..model.narrator import differences
from ..model.parties import STOPPED
from ..play.game_row import ENDING, RESULT, TURNS, UNFINISHED
from ..play.playout import Kernel, playout
from ..play.referee import Referee
from ..play.turn_loop import MAX_DECISIONS
from ..support.faults import GameError, Line
from .match import Match

LOT = 5000  # games at once
MOST_TURNS = 2000  # of one game, in Python
GROWTH = 4
REDEALS = 2
ENOUGH = 20  # games, to say that something never happens
AT_OWN_LIMIT = UNFINISHED - 1  # as an ending. The game foresaw it, so it is no fault


class CrossCheck:
    def __init__(self, match: Match, kernel: Kernel, seed: int) -> None:
        self.match, self.kernel, self.seed = match, kernel, seed
        self.referee = Referee(match.game, REDEALS)
        self.watched = playout(self.referee.watched())
        self.first: dict[int, tuple[int, int]] = {}  # by ending: a game's number and its turns
        self.played = self.compared = 0

    def play(self, games: int, seconds: float = math.inf) -> None:
        """Compiled. It stops soon after a game that does not end, since those are slow."""
        deadline = time.monotonic() + seconds
        while self.played < games and UNFINISHED not in self.first:
            lot = min(self.played + 1, LOT, games - self.played)
            numbers = range(self.played + 1, self.played + lot + 1)
            rows = self.match.play(self.kernel, self.seed, numbers)
            kinds = np.where(rows[:, RESULT] & STOPPED, AT_OWN_LIMIT, rows[:, ENDING])
            for place in np.unique(kinds, return_index=True)[1]:
                found = numbers[place], int(rows[place, TURNS])
                self.first.setdefault(int(kinds[place]), found)
            self.played += lot
            if time.monotonic() >= deadline:
                return

    def compare(self, steps: int, seconds: float) -> None:
        """For about this many steps of Python; or this long, if the game is a slow one."""
        deadline = time.monotonic() + seconds
        for number, turns, is_last in self._stretches():
            start = time.monotonic()
            if self._difference(number, turns):
                raise GameError(self._first_difference(number, turns), game=number)
            self.compared += is_last
            next_takes = (time.monotonic() - start) * (1 if is_last else GROWTH)
            if time.monotonic() + next_takes > deadline or (
                is_last and self.referee.steps >= steps
            ):
                return

    def _stretches(self) -> Iterator[tuple[int, int, bool]]:
        """Games to compare, one of each ending first, and how far.

        Python cannot be stopped within a game, so the very first is played in growing parts.
        """
        kinds, most = sorted(self.first.values()), min(self.match.settings.max_turns, MOST_TURNS)
        number, length = kinds[0]
        parts = (GROWTH**power for power in range(5))
        yield from ((number, turns, False) for turns in parts if turns < min(length, most))
        numbers = [number for number, _ in kinds]
        for number in chain(numbers, (n for n in range(1, self.played + 1) if n not in numbers)):
            yield number, most, True

    def endless(self) -> GameError | None:
        if UNFINISHED not in self.first:
            return None
        number, turns = self.first[UNFINISHED]
        if turns < self.match.settings.max_turns:
            cause = (
                f"turn {turns} never ends: it took {MAX_DECISIONS:,} moves and no state.end_turn()"
            )
        else:
            cause = f"it never ends: nobody had won, lost or tied after max_turns, {turns:,}"
        labels = dict.fromkeys(choice.label for choice in self.match.strategies)
        cause += f", played by {' and '.join(labels)}"
        return GameError(cause, Line.of(self.match.game.apply), number)

    def idle_seat(self) -> GameError | None:
        game, idle = self.match.game, set(range(self.match.players)) - self.referee.movers
        if not idle or self.compared < ENOUGH or game.legal is no_choice:
            return None
        cause = f"seat {min(idle) + 1} never gets a move; call state.end_turn() once in each turn"
        return GameError(cause, Line.of(game.apply), 1)

    def _first_difference(self, number: int, turns: int) -> str:
        turn = bisect_left(range(turns), True, key=lambda cap: bool(self._difference(number, cap)))
        when = f"turn {turn}" if turn else "setup"
        return (
            f"it plays differently when compiled: after {when}, {self._difference(number, turn)}. "
            "Look for a variable that holds whole numbers and fractions in turn, or for a value "
            "that is kept outside the state"
        )

    def _difference(self, number: int, turns: int) -> str:
        (ours, state), (theirs, twin) = (
            self.match.play_until(turns, kernel, self.seed, range(number, number + 1))
            for kernel in (self.kernel, self.watched)
        )
        for name, compiled, plain in differences(state, twin):
            if not _is_rounding(compiled, plain):
                return f"`{name}` is {compiled!r} compiled, and {plain!r} in Python"
        return "" if (ours == theirs).all() else "its result is not the same"


def _is_rounding(one: Any, other: Any) -> bool:
    return isinstance(one, float) and math.isclose(one, other, abs_tol=1e-9)
