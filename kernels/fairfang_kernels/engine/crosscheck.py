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
from ..play.script import MAX_DECISIONS
from ..support.faults import GameError, Line
from .dealing import GAMES, dealing_for
from .match import Match

MOST_AT_ONCE = 5000  # games in one call of the kernel
MOST_TURNS = 2000  # of one game, in Python
GROWTH = 4  # each stretch of the first game that is compared is so many times the last
REDEALS = 2  # at each choice, to see whether a strategy peeks
STEPS_A_WATCHED_GAME = 100  # of a comparison's, for each game that shows how secrets are dealt
ENOUGH_GAMES = 20  # to say that something never happens
# The ending of a game that called itself off. The game foresaw that, so it is no fault.
AT_OWN_LIMIT = UNFINISHED - 1


class CrossCheck:
    """A search for faults in one match. Call `play` first, and then `compare`."""

    def __init__(
        self, match: Match, kernel: Kernel, seed: int, earlier: "CrossCheck | None" = None
    ) -> None:
        """It shares the referee of any `earlier` check of the same game, as one is slow to make."""
        self.match, self.kernel, self.seed = match, kernel, seed
        self.referee: Referee = earlier.referee if earlier else Referee(match.game, REDEALS)
        self.watched: Kernel = (
            earlier.watched if earlier else playout(self.referee.watched(notes_questions=True))
        )
        self.first_games: dict[int, tuple[int, int]] = {}  # by ending: a number, and its turns
        self.played = 0  # games, compiled
        self.compared = 0  # games, in Python too

    def play(self, games: int, seconds: float = math.inf) -> None:
        """Play up to so many games compiled, and note the first with each ending.

        It stops soon after a game that does not end, since those are slow.
        """
        deadline = time.monotonic() + seconds
        while self.played < games and UNFINISHED not in self.first_games:
            size = min(self.played + 1, MOST_AT_ONCE, games - self.played)
            numbers = range(self.played + 1, self.played + size + 1)
            rows = self.match.play(self.kernel, self.seed, numbers)
            endings = np.where(rows[:, RESULT] & STOPPED, AT_OWN_LIMIT, rows[:, ENDING])
            for place in np.unique(endings, return_index=True)[1]:
                example = numbers[place], int(rows[place, TURNS])
                self.first_games.setdefault(int(endings[place]), example)
            self.played += size
            if time.monotonic() >= deadline:
                return

    def compare(self, steps: int, seconds: float) -> None:
        """Play some of those games again under the referee, and raise at a fault or difference.

        It goes on for about `steps` calls of the rules in Python; or `seconds`, if they are slow.
        """
        if self.match.game.declared_secrets:
            games = min(max(steps // STEPS_A_WATCHED_GAME, 2), GAMES)
            self.referee.dealing = dealing_for(self.match.sitting, games)
        deadline, enough = time.monotonic() + seconds, self.referee.steps + steps
        for number, turns, is_last in self._stretches():
            start = time.monotonic()
            if self._difference(number, turns):
                raise GameError(self._first_difference(number, turns), game=number)
            if is_last:
                self.compared += 1
            next_takes = (time.monotonic() - start) * (1 if is_last else GROWTH)
            has_enough = is_last and self.referee.steps >= enough
            if has_enough or time.monotonic() + next_takes > deadline:
                return

    def _stretches(self) -> Iterator[tuple[int, int, bool]]:
        """What to compare: a game's number, up to which turn, and whether that is its last part.

        One game of each ending comes first. Python cannot be stopped within a game, so the very
        first is played in growing parts.
        """
        examples = sorted(self.first_games.values())
        most = min(self.match.settings.max_turns, MOST_TURNS)
        number, length = examples[0]
        parts = (GROWTH**power for power in range(5))
        yield from ((number, turns, False) for turns in parts if turns < min(length, most))
        numbers = [number for number, _ in examples]
        for number in chain(numbers, (n for n in range(1, self.played + 1) if n not in numbers)):
            yield number, most, True

    def endless(self) -> GameError | None:
        """The fault to report if a game or a turn never ended; or else None."""
        if UNFINISHED not in self.first_games:
            return None
        number, turns = self.first_games[UNFINISHED]
        if turns < self.match.settings.max_turns:
            cause = (
                f"turn {turns} never ends: it took {MAX_DECISIONS:,} moves and no state.end_turn()"
            )
        else:
            cause = f"it never ends: nobody had won, lost or tied after max_turns, {turns:,}"
        labels = dict.fromkeys(choice.label for choice in self.match.strategies)
        cause += f", played by {' and '.join(labels)}"
        return GameError(cause, Line.of(self.match.game.rule_functions[-1]), number)

    def idle_seat(self) -> GameError | None:
        """The fault to report if a seat got no move in the games compared; or else None."""
        game = self.match.game
        idle = set(range(self.match.players)) - self.referee.movers
        if not idle or self.compared < ENOUGH_GAMES or game.legal is no_choice:
            return None
        cause = f"seat {min(idle) + 1} never gets a move; call state.end_turn() once in each turn"
        return GameError(cause, Line.of(game.apply), 1)

    def _first_difference(self, number: int, turns: int) -> str:
        """A message on the first turn after which a game differs, compiled and in Python."""
        turn = bisect_left(range(turns), True, key=lambda cap: bool(self._difference(number, cap)))
        when = f"turn {turn}" if turn else "setup"
        return (
            f"it plays differently when compiled: after {when}, {self._difference(number, turn)}. "
            "Look for a value that is kept outside the state"
        )

    def _difference(self, number: int, turns: int) -> str:
        """How a game differs after so many turns, compiled and in Python; "" if it does not."""
        (compiled_rows, compiled_state), (plain_rows, plain_state) = (
            self.match.play_until(turns, kernel, self.seed, range(number, number + 1))
            for kernel in (self.kernel, self.watched)
        )
        is_same = bytes(compiled_state) == bytes(plain_state)  # far quicker than field by field
        for name, compiled, plain in () if is_same else differences(compiled_state, plain_state):
            if not _is_rounding(compiled, plain):
                return f"`{name}` is {compiled!r} compiled, and {plain!r} in Python"
        return "" if (compiled_rows == plain_rows).all() else "its result is not the same"


def _is_rounding(one: Any, other: Any) -> bool:
    """Whether two fractions differ only as two libraries' `exp` or `log` may, in the last bits."""
    return isinstance(one, float) and math.isclose(one, other, abs_tol=1e-9)
