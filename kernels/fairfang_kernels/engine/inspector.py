"""Looking into games as they go. It has kernels of its own, so that plain play pays nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property, lru_cache
from types import GenericAlias
from typing import Any

import numpy as np

from .. import native
from ..model.game import Game
from ..model.strategies import choose_strategy
from ..parts.drawing import Drawing, drawing_of
from ..play.position_playouts import PositionBatch, Start, position_player
from ..play.referee import Referee
from ..play.trace import Trace, tracer
from ..play.turn_loop import Chooser, Player, chooser, player_record
from ..primitives.dice import mix
from ..primitives.records import Column, Int32, Numbers, column, record_class, room
from ..support.faults import GameError, Line, blamed_on
from .compile_units import KernelMaker
from .match import ONLY_COMPILED, Match, compiled_thinker, load, plain_thinker

MOST_DECISIONS = 64  # that are posed, of one turn
APART = 2**32  # as a stream of a real game, from which its playouts take their seed


class Inspector:
    """It serves any match that needs no more than this one. Its kernels compile on first use."""

    first_job, most_bytes = 1, 2**22  # as for a device

    def __init__(self, match: Match, in_python: bool, on_compile: Callable[[], object]) -> None:
        self.match, self.game = match, match.game
        self.in_python, self.on_compile = in_python, on_compile
        self._trace_kind, self._sight_kind = _kinds(GenericAlias(Column, self.game.state))

    def ready(self, traces: bool, plays_out: bool) -> list[Any]:
        """Ahead of any threads, which would each compile."""
        return [traces and self.tracer, plays_out and self.position_player]

    @cached_property
    def tracer(self) -> Callable[..., None]:
        if self.in_python:
            return self._plain_tracer(plain_thinker(self.match))
        split = KernelMaker(self.game, type(self.match.rules))
        choose = split.chooser(split.thinker() if self.match.agents else None)
        return self._load(
            tracer(self.game, choose), (*self.match.kernel_types, self._trace_kind), split
        )

    @cached_property
    def position_player(self) -> Callable[..., None]:
        if self.in_python:
            return self._plain_seer()
        split = KernelMaker(self.game, type(self.match.rules))
        kinds = type(self.match.rules), self._sight_kind, self.match.kernel_types[-1]
        return self._load(position_player(self.game, split.chooser()), kinds, split)

    def _load(self, kernel: Any, kinds: Sequence[type], split: KernelMaker) -> Callable[..., None]:
        return load(kernel, kinds, split, self.match, self.on_compile)

    def _plain_tracer(self, think: Chooser | None) -> Callable[..., None]:
        game = Referee(self.game).watched()
        return tracer(game, chooser(game, think), is_plain=True)

    def _plain_seer(self) -> Callable[..., None]:
        game = Referee(self.game).watched()
        return position_player(game, chooser(game))

    def count(self, match: Match, seed: int, numbers: range, squares: int) -> Numbers:
        """The game's maps: by game, map and square."""
        counts = np.zeros((len(numbers), len(self.game.maps), squares), np.int32)
        self._trace(match, seed, numbers, squares=squares, counts=column(Int32, counts))
        return counts

    def trace(
        self, match: Match, seed: int, game: int, turns: Sequence[int] = (), probed: int = 0
    ) -> tuple[Any, Any]:
        """One game's `Trace`, and its last state."""
        decisions = MOST_DECISIONS * bool(probed)
        return self._trace(
            match,
            seed,
            range(game, game + 1),
            wanted=column(int, turns),
            kept=room(self.game.state, len(turns)),
            probed=probed,
            posed=room(self.game.state, decisions),
            options=column(int, [0] * decisions),
        )

    def _trace(self, match: Match, seed: int, numbers: range, **asked: Any) -> tuple[Any, Any]:
        def attempt(kernel: Callable[..., None], numbers: range) -> tuple[Any, Any] | int:
            batch = match.batch(match.settings.max_turns, seed, numbers, column(Int32, []))
            trace, state = self._trace_kind(memory=batch.memory, **asked), match.blank()
            with blamed_on(lambda: numbers[batch.played]), suppress(native.KernelFault):
                kernel(match.rules, batch, state, trace)
                return trace, state[0]
            return numbers[batch.played]

        if not isinstance(found := attempt(self.tracer, numbers), int):
            return found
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
    ) -> Numbers:
        """Who wins, by start and playout. Each start has the fields of a `Start`."""
        winners = np.zeros((len(starts), len(playouts)), np.int32)
        sight = self._sight_kind(
            seed=mix(mix(mix(seed) + game) + APART),
            first=playouts.start,
            playouts=len(playouts),
            max_turns=match.settings.max_turns,
            players=_players(self.game, match.players, match.by_role, _stand_ins(match)),
            positions=positions,
            starts=column(Start, starts),
            winners=column(Int32, winners),
            last=winners.size,
        )
        blank = match.boxed(positions[0])
        with _imagined(self.game, game):
            with suppress(native.KernelFault):
                self.position_player(match.rules, sight, blank)
                return winners
            sight.last = sight.played + 1
            self._plain_seer()(match.rules, sight, blank)
            raise GameError(ONLY_COMPILED, game=game)


def board_to_map(match: Match) -> Drawing:
    if not (drawing := drawing_of(match.settings)):
        first = next(iter(match.game.maps.values()))
        raise GameError("`maps` need a board among the game's settings", Line.of(first))
    return drawing


@cache
def _kinds(states: GenericAlias) -> tuple[Any, Any]:
    return (
        record_class("GameTrace", {"kept": states, "posed": states}, Trace),
        record_class("GameSight", {"positions": states}, PositionBatch),
    )


def _stand_ins(match: Match) -> tuple[str, ...]:
    """Agents are too slow for playouts, so the strategies behind them play instead."""
    return tuple((each.rollout or each).label for each in match.strategies)


@lru_cache(maxsize=64)
def _players(game: Game, seats: int, by_role: bool, labels: tuple[str, ...]) -> list[Player]:
    roles = enumerate(game.roles or [""])
    cast = [(labels[n if by_role else seat], role) for n, role in roles for seat in range(seats)]
    return [
        player_record(choose_strategy(game.strategy_as(*each), game.strategies)) for each in cast
    ]


@contextmanager
def _imagined(game: Game, number: int) -> Iterator[None]:
    try:
        with blamed_on(lambda: number):
            yield
    except GameError as fault:
        fault.advice.append(
            "It arose in a playout from this game, which no replay shows."
            + " If no real game could meet it, `redeal` may deal what the rules forbid."
            * bool(game.redeal)
        )
        raise
