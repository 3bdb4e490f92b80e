"""Looking into games as they go. It has kernels of its own, so that plain play pays nothing."""

import ctypes
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property, lru_cache
from types import GenericAlias
from typing import Any

import numpy as np

from .. import native
from ..model.game import Game
from ..model.settings import drawing_of
from ..model.strategies import StrategyChoice, choose_strategy
from ..parts.drawing import Drawing
from ..play.agents.memory import AgentMemory
from ..play.bans import Ban
from ..play.playout import PLAIN, WITH_AGENTS, WITH_LEARNED, WITH_MISTAKES
from ..play.position_playouts import PositionBatch, Start, position_player
from ..play.referee import Referee
from ..play.script import Script, script_for
from ..play.seats import Chooser, Player, chooser
from ..play.trace import Trace, tracer
from ..primitives.dice import mix
from ..primitives.in_numpy import column, over, records_in, room
from ..primitives.records import Column, Int8, Int32, Numbers, record_class
from ..support.faults import GameError, Line, blamed_on
from .compile_units import KernelMaker
from .learners import Bans
from .match import (
    ONLY_COMPILED,
    Match,
    compiled_thinker,
    load,
    plain_thinker,
    require_level,
    why_a_deal_may_fail,
)

MOST_DECISIONS = 64  # of one probed turn, whose positions a trace keeps
PLAYOUT_STREAM = 2**32  # the stream of a real game's dice from which its playouts take their seed


class Inspector:
    """Traces real games turn by turn, and plays out positions from them.

    It serves any match of the same game that needs no more than its own match and `level` do.
    Its kernels compile on first use.
    """

    # Jobs are sized by these, as for a `Device`.
    first_job = 1
    most_bytes = 2**22

    def __init__(
        self, match: Match, in_python: bool, on_compile: Callable[[], object], level: int = PLAIN
    ) -> None:
        self.match, self.game = match, match.game
        self.level = match.kernel_level | level
        self.in_python, self.on_compile = in_python, on_compile
        self._trace_type, self._batch_type = _record_types(GenericAlias(Column, self.game.state))

    def ready(self, traces: bool, plays_out: bool) -> None:
        """Compile the kernels that are wanted, ahead of any threads, which would each do so."""
        if traces:
            _ = self.tracer
        if plays_out:
            _ = self.position_player

    @cached_property
    def tracer(self) -> Callable[..., None]:
        """The kernel that plays real games with a pause after each turn, to fill in a `Trace`."""
        if self.in_python:
            return self._plain_tracer(plain_thinker(self.match))
        maker = KernelMaker(self.game, type(self.match.rules), self.level)
        think = maker.thinker() if maker.can_play(WITH_AGENTS) else None
        choose = maker.chooser(think, maker.can_play(WITH_MISTAKES))
        types = *self.match.kernel_types, self._trace_type
        return self._load(tracer(self.game, choose, maker.can_play(WITH_LEARNED)), types, maker)

    @cached_property
    def position_player(self) -> Callable[..., None]:
        """The kernel that plays positions out to their end, to fill in a `PositionBatch`."""
        if self.in_python:
            return self._plain_position_player()
        maker = KernelMaker(self.game, type(self.match.rules), self.level)
        types = type(self.match.rules), self._batch_type, self.match.kernel_types[-1]
        choose = maker.chooser(with_mistakes=maker.can_play(WITH_MISTAKES))
        return self._load(position_player(self.game, choose), types, maker)

    def _load(self, kernel: Any, types: Sequence[type], maker: KernelMaker) -> Callable[..., None]:
        return load(kernel, types, maker, self.match, self.on_compile)

    def _plain_tracer(self, think: Chooser | None) -> Callable[..., None]:
        game = Referee(self.game).watched()
        return tracer(game, chooser(game, think), watches_options=True, is_plain=True)

    def _plain_position_player(self) -> Callable[..., None]:
        game = Referee(self.game).watched()
        return position_player(game, chooser(game))

    def count(self, match: Match, seed: int, numbers: range, squares: int) -> Numbers:
        """Play these games, and count what their maps mark: by game, map and square."""
        counts = np.zeros((len(numbers), len(self.game.maps), squares), np.int32)
        self._trace(match, seed, numbers, squares=squares, counts=column(Int32, counts))
        return counts

    def options_met(
        self, match: Match, seed: int, numbers: range, bans: Bans
    ) -> tuple[Numbers, Numbers]:
        """Play these games among learners, and give their `Trace`'s `met` and `roles`."""
        met = np.zeros((len(numbers), match.players, len(bans)), np.int8)
        roles = np.zeros(met.shape[:2], np.int8)
        notes = {"met": column(Int8, met), "roles": column(Int8, roles)}
        self._trace(match, seed, numbers, bans=column(Ban, list(bans)), **notes)
        return met, roles

    def states(
        self, match: Match, seed: int, numbers: range, turns: Sequence[int]
    ) -> Iterator[Numbers]:
        """Play these games, and give their states by game and look, for some games at a time.

        There is a look after each of `turns`, which are in rising order, and one at the end.
        """
        kind: Any = self.game.state
        wanted = column(int, [*turns, -1])  # no turn is -1, so that look waits for the end
        shape = len(wanted), ctypes.sizeof(kind)
        step = max(self.most_bytes // math.prod(shape), 1)
        for some in (numbers[start : start + step] for start in range(0, len(numbers), step)):
            kept = np.empty((len(some), *shape), np.uint8)
            self._trace(match, seed, some, wanted=wanted, kept=over(kind, kept))
            yield records_in(kept, kind)

    def trace(
        self, match: Match, seed: int, game: int, turns: Sequence[int] = (), probed: int = 0
    ) -> tuple[Any, Any]:
        """Play the game with this number, and give its `Trace` and its last state.

        The trace keeps the state after each of `turns`, which are in rising order. With `probed`,
        it also keeps the decisions of that turn, counting from 1 among turns with a choice.
        """
        decisions = MOST_DECISIONS if probed else 0
        return self._trace(
            match,
            seed,
            range(game, game + 1),
            wanted=column(int, turns),
            kept=room(self.game.state, len(turns)),
            probed=probed,
            choice_states=room(self.game.state, decisions),
            options=column(int, [0] * decisions),
        )

    def _trace(self, match: Match, seed: int, numbers: range, **asked: Any) -> tuple[Any, Any]:
        """Trace these games, with `asked` as the fields of their `Trace`."""
        require_level(match.kernel_level, self.level)

        def attempt(kernel: Callable[..., None], numbers: range) -> tuple[Any, Any] | int:
            """The trace and the last state; or the number of the game that failed."""
            batch = match.batch(match.settings.max_turns, seed, numbers, column(Int32, []))
            trace = self._trace_type(memory=batch.memory, **asked)
            if trace.probed:
                trace.memory.script, trace.probed_script = (script_for(self.game) for _ in range(2))
            state = match.blank()
            with blamed_on(lambda: numbers[batch.played]), suppress(native.KernelFault):
                kernel(match.rules, batch, state, trace)
                return trace, state[0]
            return numbers[batch.played]

        if not isinstance(found := attempt(self.tracer, numbers), int):
            return found
        # Compiled code only says that it failed. Python can say where and why.
        think = compiled_thinker(match) if match.agents else None
        attempt(self._plain_tracer(think), range(found, found + 1))
        raise GameError(ONLY_COMPILED, game=found)

    def play_out(
        self,
        match: Match,
        seed: int,
        game: int,
        positions: Any,
        starts: Sequence[tuple[int, int, int]],
        playouts: range,
        script: Script | None = None,
    ) -> Numbers:
        """Play out positions of one real game, and give the results by start and playout.

        `game` is that game's number, and each of `starts` has the fields of a `Start`. `playouts`
        are numbered, so that a later range adds new ones. Agents are too slow to play them.
        Positions in mid-turn need that turn's `script`.
        """
        if match.agents:
            raise ValueError("an agent cannot play playouts")
        require_level(match.kernel_level, self.level)
        winners = np.zeros((len(starts), len(playouts)), np.int32)
        batch = self._batch_type(
            seed=mix(mix(mix(seed) + game) + PLAYOUT_STREAM),
            first=playouts.start,
            playouts=len(playouts),
            max_turns=match.settings.max_turns,
            players=_players(match),
            game=game,
            positions=positions,
            starts=column(Start, starts),
            winners=column(Int32, winners),
            last=winners.size,
            memory=AgentMemory(script=script or Script(), dealing=match.dealing),
        )
        blank = match.boxed(positions[0])
        with _blamed_on_playout(self.game, game):
            with suppress(native.KernelFault):
                self.position_player(match.rules, batch, blank)
                return winners
            # Python plays just the playout that failed, to say where and why.
            batch.last = batch.played + 1
            self._plain_position_player()(match.rules, batch, blank)
            raise GameError(ONLY_COMPILED, game=game)


def board_to_map(match: Match) -> Drawing:
    """The board on which a game's maps are drawn. Raises if its settings have none."""
    if not (drawing := drawing_of(match.settings)):
        first = next(iter(match.game.maps.values()))
        raise GameError("`maps` need a board among the game's settings", Line.of(first))
    return drawing


@cache
def _record_types(states: GenericAlias) -> tuple[Any, Any]:
    """The classes of one game's `Trace` and `PositionBatch`, given a Column of its states."""
    return (
        record_class("GameTrace", {"kept": states, "choice_states": states}, Trace),
        record_class("GamePositionBatch", {"positions": states}, PositionBatch),
    )


def _players(match: Match) -> list[Player]:
    """Who plays in playouts, by role and then by seat. A role keeps to what suits it."""
    players = []
    for place, role in enumerate(match.game.roles or [""]):
        for seat in range(match.players):
            choice = match.strategies[place if match.by_role else seat]
            players.append(match.player(_as_role(match.game, choice.label, role)))
    return players


@lru_cache(maxsize=256)
def _as_role(game: Game, label: str, role: str) -> StrategyChoice:
    return choose_strategy(game.strategy_as(label, role), game.strategies)


@contextmanager
def _blamed_on_playout(game: Game, number: int) -> Iterator[None]:
    """Blame any error on the game with this number, and say that it arose in a playout."""
    try:
        with blamed_on(lambda: number):
            yield
    except GameError as fault:
        advice = "It arose in a playout from this game, which no replay shows."
        if game.has_secrets:
            advice += f" If no real game could meet it, {why_a_deal_may_fail(game)}."
        fault.advice.append(advice)
        raise
