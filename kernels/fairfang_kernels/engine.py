"""Playing a range of games, compiled or interpreted, into one row for each."""

from bdb import BdbQuit
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from types import GenericAlias
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import native
from .casting import Casting
from .faults import GameError, blame
from .game import Game
from .playout import METRICS, Batch, Kernel, Player, playout
from .records import Array, Column, Int8, Int32, Record, column, storage
from .referee import Referee
from .settings import Settings
from .strategies import Choice
from .table import Role, blank

FIRST_TURNS = 20

Rows = NDArray[np.int32]


@dataclass(frozen=True)
class Match:
    """A game, set up one way."""

    game: Game
    settings: Settings
    players: int
    strategies: tuple[Choice, ...]
    rules: Record
    casting: Casting | None = None
    by_role: bool = False  # or else the strategies are by seat

    def is_like(self, other: "Match") -> bool:
        """Whether it plays the very same games."""
        keys = "settings", "players", "strategies", "casting", "by_role"
        return all(getattr(self, key) == getattr(other, key) for key in keys)

    @property
    def has_rivals(self) -> bool:
        return self.game.has_rivals(self.players)

    @property
    def rotates(self) -> bool:
        """Whether roles change seats from game to game."""
        return bool(self.casting and self.casting.rotates)

    @property
    def width(self) -> int:
        """Of a game's row."""
        return METRICS + len(self.game.metrics) * self.players

    @property
    def kinds(self) -> tuple[type, ...]:
        """Of the records that its kernel takes."""
        return type(self.rules), Batch, storage(GenericAlias(Array, (self.game.state, 1)))

    def blank(self) -> Any:
        """The state before `setup`, in a row of its own, where a kernel can replace it."""
        boxed: Any = self.kinds[-1]
        return boxed.of([blank(self.game.state, self.players)])

    def batch(self, turns: int, seed: int, numbers: range, rows: Column[int]) -> Batch:
        return Batch(
            seed=seed,
            first=numbers.start,
            games=len(numbers),
            max_turns=turns,
            strategies=[
                Player(strategy=each.index, values=each.values) for each in self.strategies
            ],
            by_role=self.by_role,
            roles=column(Int8, self.casting.deal(seed, numbers) if self.casting else []),
            rows=rows,
        )

    def play(self, kernel: Kernel, seed: int, numbers: range) -> Rows:
        return self.play_until(self.settings.max_turns, kernel, seed, numbers)[0]

    def play_until(self, turns: int, kernel: Kernel, seed: int, numbers: range) -> tuple[Rows, Any]:
        """The rows, and the state in which the last game stopped."""
        rows = np.empty((len(numbers), self.width), np.int32)
        batch, state = self.batch(turns, seed, numbers, column(Int32, rows)), self.blank()
        try:
            with suppress(native.KernelFault):
                kernel(self.rules, batch, state)
                return rows, state[0]
        except (BdbQuit, BrokenPipeError):
            raise
        except Exception as error:
            raise blame(error, numbers[batch.played]) from error
        # Compiled code only says that it failed. Python can say where and why.
        number = numbers[batch.played]
        self.play_until(turns, interpreted(self.game), seed, range(number, number + 1))
        raise GameError("it fails when compiled, but not in Python", game=number)


def interpreted(game: Game) -> Kernel:
    return playout(Referee(game).watched())


def compiled(match: Match, on_compile: Callable[[], object] = lambda: None) -> Kernel:
    """The native playout for this match's game, which serves all its other matches too."""
    game = match.game
    try:
        return native.load(playout(game), match.kinds, on_compile, {Role: tuple(game.roles)})
    except native.CompileError as error:
        fault = GameError(f"does not compile: {error}", error.line)
    if not fault.line:  # so the core choked on what it was given, which the referee can name
        match.play_until(FIRST_TURNS, interpreted(game), 1, range(1, 2))
    fault.advice.append("--interpreted runs it in plain Python meanwhile, slowly.")
    raise fault
