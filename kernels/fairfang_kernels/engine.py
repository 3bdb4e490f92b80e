"""Playing a range of games, compiled or interpreted, into one row for each."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import native
from .game import Game
from .playout import METRICS, Batch, Player, playout
from .records import Int32, Record, column
from .settings import Settings
from .strategies import Choice

Rows = NDArray[np.int32]
Kernel = Callable[[Any, Batch], None]


class GameError(Exception):
    """A fault in a game's own code."""


@dataclass(frozen=True)
class Match:
    """A game, set up one way."""

    game: Game
    settings: Settings
    lineup: tuple[Choice, ...]  # by seat
    rules: Record

    def play(self, kernel: Kernel, seed: int, numbers: range) -> Rows:
        players = len(self.lineup)
        rows = np.empty((len(numbers), METRICS + len(self.game.metrics) * players), np.int32)
        batch = Batch(
            seed=seed,
            first=numbers.start,
            games=len(numbers),
            players=players,
            max_turns=self.settings.max_turns,
            lineup=[Player(strategy=choice.index, values=choice.values) for choice in self.lineup],
            rows=column(Int32, rows),
        )
        try:
            kernel(self.rules, batch)
        except native.KernelFault:
            # Compiled code only says that it failed. Python can say where and why.
            number = numbers[batch.played]
            self.play(playout(self.game), seed, range(number, number + 1))
            raise GameError(
                f"game {number} fails when compiled, but not when interpreted"
            ) from None
        except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError) as error:
            raise GameError(f"game {numbers[batch.played]}: {_place(error)}{error}") from error
        return rows


def compiled(match: Match, on_compile: Callable[[], object] = lambda: None) -> Kernel:
    """The native playout for this match's game, which serves all its other matches too."""
    try:
        return native.load(playout(match.game), (type(match.rules), Batch), on_compile)
    except native.CompileError as error:
        raise GameError(f"{match.game.title} does not compile: {error}") from error


def _place(error: Exception) -> str:
    """The innermost line of the game's own code that the error passed through."""
    core = Path(__file__).parent
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if Path(f.filename).parent != core and f.filename != "<string>"]
    return f"{own[-1].filename}, line {own[-1].lineno}: " if own else ""
