"""Playing a range of games, compiled or interpreted, into one row for each."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from types import GenericAlias
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import native
from ..model.game import Game
from ..model.parties import Parties
from ..model.settings import Settings
from ..model.strategies import AGENT, StrategyChoice
from ..model.table import blank
from ..play.agents.decide import rethinker, thinker
from ..play.agents.memory import AgentMemory, memory_for
from ..play.game_row import width_of
from ..play.playout import PLAIN, WITH_AGENTS, WITH_MISTAKES, Batch, Kernel, playout
from ..play.referee import Referee
from ..play.turn_loop import Chooser, Seat, chooser, player_record
from ..primitives.moves import Moves
from ..primitives.packing import Parcel
from ..primitives.records import Array, Column, Int8, Int32, Record, column, read_only, storage
from ..support.faults import Fault, GameError, blamed_on
from .compile_units import KernelMaker
from .line_ups import LineUps

FIRST_TURNS = 20
ONLY_COMPILED = "it fails when compiled, but not in Python"

Rows = NDArray[np.int32]


@dataclass(frozen=True)
class Match:
    """A game, set up one way."""

    game: Game
    settings: Settings
    players: int
    strategies: tuple[StrategyChoice, ...]
    rules: Record
    line_ups: LineUps | None = None
    by_role: bool = False  # or else the strategies are by seat

    def is_like(self, other: "Match") -> bool:
        """Whether it plays the very same games."""
        keys = "settings", "players", "strategies", "line_ups", "by_role"
        return all(getattr(self, key) == getattr(other, key) for key in keys)

    @cached_property
    def rules_digest(self) -> str:
        return hashlib.sha256(Parcel([self.rules], ()).data).hexdigest()[:32]

    @property
    def digest(self) -> str:
        """Of all that its games depend on, but the game's code and the dice."""
        seating = self.players, self.strategies, self.line_ups, self.by_role
        return f"{self.rules_digest} {self.settings.max_turns} {seating}"

    @cached_property
    def parties(self) -> Parties:
        """Who can win it: each seat, each side, or the whole table."""
        return self.game.parties(self.players)

    @property
    def rotates(self) -> bool:
        """Whether roles change seats from game to game."""
        return bool(self.line_ups and self.line_ups.rotates)

    @property
    def agents(self) -> list[StrategyChoice]:
        return [each for each in self.strategies if each.index == AGENT]

    @property
    def kernel_level(self) -> int:
        """The simplest kernel that can play this match: PLAIN, WITH_MISTAKES or WITH_AGENTS."""
        errs = any(each.mistakes for each in self.strategies)
        return WITH_AGENTS if self.agents else WITH_MISTAKES if errs else PLAIN

    @property
    def width(self) -> int:
        """Of a game's row."""
        return width_of(self.game, self.players)

    @property
    def kernel_types(self) -> tuple[type, ...]:
        """Of the records that its kernel takes."""
        return type(self.rules), Batch, storage(GenericAlias(Array, (self.game.state, 1)))

    def blank(self) -> Any:
        """The state before `setup`."""
        return self.boxed(blank(self.game.state, self.players))

    def boxed(self, state: Any) -> Any:
        """In a row of its own, where a kernel can replace it."""
        row: Any = self.kernel_types[-1]
        return row.of([state])

    def batch(self, turns: int, seed: int, numbers: range, rows: Column[int]) -> Batch:
        return Batch(
            seed=seed,
            first=numbers.start,
            games=len(numbers),
            max_turns=turns,
            strategies=[player_record(each, self.agents) for each in self.strategies],
            kernel_level=self.kernel_level,
            by_role=self.by_role,
            roles=column(Int8, self.line_ups.deal(seed, numbers) if self.line_ups else []),
            rows=rows,
            memory=memory_for(self.game, self.agents, self.settings.max_turns),
        )

    def play(self, kernel: Kernel, seed: int, numbers: range) -> Rows:
        return self.play_until(self.settings.max_turns, kernel, seed, numbers)[0]

    def play_until(self, turns: int, kernel: Kernel, seed: int, numbers: range) -> tuple[Rows, Any]:
        """The rows, and the state in which the last game stopped."""
        rows = np.empty((len(numbers), self.width), np.int32)
        batch, state = self.batch(turns, seed, numbers, column(Int32, rows)), self.blank()
        with blamed_on(lambda: numbers[batch.played]), suppress(native.KernelFault):
            kernel(self.rules, batch, state)
            return rows, state[0]
        # Compiled code only says that it failed. Python can say where and why.
        number = numbers[batch.played]
        think = compiled_thinker(self) if self.agents else None
        self.play_until(turns, interpreted(self.game, think), seed, range(number, number + 1))
        raise GameError(ONLY_COMPILED, game=number)


def interpreted(game: Game, think: Chooser | None = None) -> Kernel:
    return _meeting(
        WITH_AGENTS if think else WITH_MISTAKES, playout(Referee(game).watched(), think)
    )


def _meeting(level: int, kernel: Kernel) -> Kernel:
    def play(rules: Any, batch: Batch, blank: Any) -> None:
        if batch.kernel_level > level:
            raise ValueError("these strategies need another kernel")
        kernel(rules, batch, blank)

    return play


def plain_thinker(match: Match) -> Chooser | None:
    game = Referee(match.game).watched()
    return _owning_up(thinker(game, chooser(game)), game) if match.agents else None


def compiled(
    match: Match, on_compile: Callable[[], object] = lambda: None, level: int = PLAIN
) -> Kernel:
    """The native playout for this match's game. It serves all that need no more than either."""
    split, level = KernelMaker(match.game, type(match.rules)), max(level, match.kernel_level)
    play = split.playout(thinks=level == WITH_AGENTS, errs=level > PLAIN)
    return _meeting(level, load(play, match.kernel_types, split, match, on_compile))


def compiled_thinker(match: Match, on_compile: Callable[[], object] = lambda: None) -> Chooser:
    """For a game that is played in Python, where an agent would take hours."""
    split = KernelMaker(match.game, type(match.rules))
    think, rethink = split.thinker(), rethinker(Referee(match.game).watched())

    def decide(rules: Any, state: Any, moves: Moves, seat: Seat, memory: AgentMemory) -> None:
        memory.chosen = think(read_only(rules), read_only(state), moves, seat, memory)

    kinds = type(match.rules), match.game.state, Moves, Seat, AgentMemory
    kernel = load(decide, kinds, split, match, on_compile)

    def ask(rules: Any, state: Any, moves: Moves, seat: Seat, memory: AgentMemory) -> int:
        with suppress(native.KernelFault):
            kernel(rules, state, moves, seat, memory)
            return memory.chosen
        rethink(rules, state, moves, memory)
        raise Fault(ONLY_COMPILED)

    return _owning_up(ask, match.game)


def _owning_up(think: Chooser, game: Game) -> Chooser:
    """A fault then says that it lies in an imagined game, which no replay shows."""

    def choose(rules: Any, state: Any, moves: Moves, seat: Seat, memory: AgentMemory) -> int:
        try:
            return think(rules, state, moves, seat, memory)
        except Exception as error:
            error.add_note(
                f"Seat {state.seat + 1} met it while thinking ahead on turn {state.turns}."
                + " If no real game could, `redeal` may deal what the rules forbid."
                * bool(game.redeal)
            )
            raise

    return choose


def load(
    function: Any, kinds: Sequence[type], split: KernelMaker, match: Match, on_compile: Any
) -> Callable[..., None]:
    try:
        return native.load(function, kinds, on_compile, split.recipe)
    except native.CompileError as error:
        fault = GameError(f"does not compile: {error}", error.line)
    if not fault.line:  # so the core choked on what it was given, which the referee can name
        plain = replace(match, strategies=tuple(each.rollout or each for each in match.strategies))
        plain.play_until(FIRST_TURNS, interpreted(match.game), 1, range(1, 2))
    fault.advice.append("--interpreted runs it in plain Python meanwhile, slowly.")
    raise fault
