"""Playing a range of games, compiled or interpreted, into one row for each."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import GenericAlias
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import native
from ..model.game import Game
from ..model.parties import Parties
from ..model.settings import Settings
from ..model.strategies import AGENT, LEARNER, RANDOM, StrategyChoice, choose_strategy
from ..model.table import blank
from ..play.agents.decide import rethinker, thinker
from ..play.agents.memory import AgentMemory, memory_for
from ..play.game_row import usage_start, width_of
from ..play.playout import (
    EVERY_STRATEGY,
    PLAIN,
    WITH_AGENTS,
    WITH_LEARNED,
    WITH_MISTAKES,
    Batch,
    Kernel,
    playout,
    strategy_bit,
)
from ..play.referee import Referee
from ..play.seats import Chooser, Player, Seat, chooser, player_record
from ..play.secrets.dealing import Dealing
from ..primitives.dice import Dice
from ..primitives.in_numpy import column
from ..primitives.moves import Moves, random
from ..primitives.packing import PackedRecords
from ..primitives.records import Array, Column, Int8, Int32, Record, ctype_of, read_only
from ..support.faults import Fault, GameError, blamed_on
from .compile_units import KernelMaker
from .dealing import dealing_for
from .learners import Abstainer, Learners, Panel, panel_key
from .line_ups import LineUps
from .twins import Sitting
from .unseeded import refuse_unseeded_chance

FIRST_TURNS = 20  # played in Python, to find out why a game does not compile
ONLY_COMPILED = "it fails when compiled, but not in Python"

Rows = NDArray[np.int32]


@dataclass(frozen=True)
class Match:
    """A game set up one way: with its settings, its number of players and their strategies."""

    game: Game
    settings: Settings
    players: int
    strategies: tuple[StrategyChoice, ...]
    rules: Record
    line_ups: LineUps | None = None  # in a game with factions
    by_role: bool = False  # whether `strategies` has one for each role, or for each seat
    usage_seat: int = 0  # the only seat whose usage is counted, from 1; or 0 for all
    learners: Learners = field(default_factory=lambda: Learners(seed=1), compare=False)

    def is_like(self, other: "Match") -> bool:
        """Whether another match of the same game plays the very same games as this one."""
        keys = "settings", "players", "strategies", "line_ups", "by_role"
        return all(getattr(self, key) == getattr(other, key) for key in keys)

    @cached_property
    def rules_digest(self) -> str:
        """A digest of the rules record, with all the data that its Columns point at."""
        return hashlib.sha256(PackedRecords([self.rules], ()).data).hexdigest()[:32]

    @property
    def digest(self) -> str:
        """Text that changes with all that its games depend on, but the game's code and the dice."""
        seating = self.players, self.strategies, self.line_ups, self.by_role, self.usage_seat
        return f"{self.rules_digest} {self.settings.max_turns} {seating}"

    @property
    def sitting(self) -> Sitting:
        """Its game, rules and number of players, without the strategies."""
        return Sitting(self.game, self.players, self.line_ups, self.rules_digest, self.rules)

    @cached_property
    def dealing(self) -> Dealing:
        """What a redeal needs to know of its declared secrets."""
        return dealing_for(self.sitting) if self.game.declared_secrets else Dealing()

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
        """Those of its strategies that are `search` or `flat`."""
        return [choice for choice in self.strategies if choice.index == AGENT]

    @cached_property
    def efforts(self) -> list[float]:
        """The effort of each `learned` that it has, in a seat or as an agent's rollout."""
        choices = (choice.rollout or choice for choice in self.strategies)
        return sorted({choice.values["effort"] for choice in choices if choice.index == LEARNER})

    @property
    def panel_keys(self) -> list[float | Abstainer]:
        """The `panel_key` of each `learned` that it has."""
        choices = (choice.rollout or choice for choice in self.strategies)
        return list(dict.fromkeys(panel_key(c.values) for c in choices if c.index == LEARNER))

    @property
    def panels(self) -> dict[float | Abstainer, Panel]:
        """The learners of each `learned` that it has, as far as they have been trained."""
        return {key: own for key, own in self.learners.panels.items() if key in self.panel_keys}

    @cached_property
    def kernel_level(self) -> int:
        """The simplest kernel that can play this match, as a bit for each thing that it needs."""
        level = WITH_MISTAKES if any(choice.mistakes for choice in self.strategies) else PLAIN
        for index in {(choice.rollout or choice).index for choice in self.strategies} - {LEARNER}:
            level |= PLAIN if self.game.strategies[index] is random else strategy_bit(index)
        if self.game.plays_by_role:  # a role's default stands in for whatever does not suit it
            level |= EVERY_STRATEGY
        return level | (WITH_AGENTS if self.agents else 0) | (WITH_LEARNED if self.efforts else 0)

    def player(self, choice: StrategyChoice) -> Player:
        """The record for one of its strategies or rollouts. `learned` must have been trained."""
        player = player_record(choice, self.agents)
        if choice.index == LEARNER:
            player.networks = self.learners.panels[panel_key(choice.values)].networks  # type: ignore[assignment]
            for network in player.networks:
                network.dealing = self.dealing
        return player

    def stand_in_for(self, choice: StrategyChoice) -> StrategyChoice:
        """A strategy that is ready at once: an agent's rollout, and `random` for `learned`."""
        choice = choice.rollout or choice
        return choose_strategy(RANDOM, self.game.strategies) if choice.index == LEARNER else choice

    def roles_in(self, rows: Rows, seed: int, numbers: range) -> NDArray[Any] | None:
        """The index of each seat's role in each of these games; None in a game with no roles."""
        if self.line_ups:
            return self.line_ups.deal(seed, numbers)
        end = usage_start(self.game, self.players)
        return rows[:, end - self.players : end] if self.game.sides else None

    @property
    def width(self) -> int:
        """How many columns a game's row has."""
        return width_of(self.game, self.players)

    @property
    def kernel_types(self) -> tuple[type, ...]:
        """The types of its kernel's arguments: the rules, the batch and the boxed state."""
        return type(self.rules), Batch, ctype_of(GenericAlias(Array, (self.game.state, 1)))

    def blank(self) -> Any:
        """The state before `setup`, boxed for a kernel."""
        return self.boxed(blank(self.game.state, self.players))

    def boxed(self, state: Any) -> Any:
        """A copy of a state in a row of one, where a kernel can replace it."""
        row: Any = self.kernel_types[-1]
        return row.of([state])

    def batch(self, turns: int, seed: int, numbers: range, rows: Column[int]) -> Batch:
        """The record that has a kernel play these games into `rows`, for at most `turns` each."""
        memory = (
            memory_for(self.game, self.agents, self.settings.max_turns, self.player, self.dealing)
            if self.agents
            else AgentMemory()
        )
        return Batch(
            seed=seed,
            first=numbers.start,
            games=len(numbers),
            max_turns=turns,
            strategies=list(map(self.player, self.strategies)),
            kernel_level=self.kernel_level,
            by_role=self.by_role,
            roles=column(Int8, self.line_ups.deal(seed, numbers) if self.line_ups else []),
            rows=rows,
            usage_seat=self.usage_seat,
            memory=memory,
        )

    def play(self, kernel: Kernel, seed: int, numbers: range) -> Rows:
        """Play the games with these numbers, and give a row for each."""
        return self.play_until(self.settings.max_turns, kernel, seed, numbers)[0]

    def play_until(self, turns: int, kernel: Kernel, seed: int, numbers: range) -> tuple[Rows, Any]:
        """Play these games for at most `turns` each. Gives the rows, and the last game's state.

        A fault in the game raises a GameError, with the game's number and the line to blame.
        """
        rows = np.empty((len(numbers), self.width), np.int32)
        batch = self.batch(turns, seed, numbers, column(Int32, rows))
        state = self.blank()
        with blamed_on(lambda: numbers[batch.played]), suppress(native.KernelFault):
            kernel(self.rules, batch, state)
            return rows, state._type_.from_buffer(state)  # state[0] would make a cycle
        # Compiled code only says that it failed. Python can say where and why.
        number = numbers[batch.played]
        think = compiled_thinker(self) if self.agents else None
        self.play_until(turns, interpreted(self.game, think), seed, range(number, number + 1))
        raise GameError(ONLY_COMPILED, game=number)


def interpreted(game: Game, think: Chooser | None = None) -> Kernel:
    """The kernel that plays a game in plain Python, under a referee. Agents need `think`."""
    refuse_unseeded_chance(game)
    level = WITH_LEARNED | (WITH_AGENTS if think else 0)
    return _limited_to(level, playout(Referee(game).watched(), think))


def require_level(needed: int, level: int) -> None:
    """Raise unless a kernel of this level can play what is needed. It would play something else."""
    if needed & ~level:
        raise ValueError("these strategies need another kernel")


def _limited_to(level: int, kernel: Kernel) -> Kernel:
    """The same kernel, but refusing any batch that needs more than its level has."""

    def play(rules: Any, batch: Batch, blank: Any) -> None:
        require_level(batch.kernel_level, level)
        kernel(rules, batch, blank)

    return play


def plain_thinker(match: Match) -> Chooser | None:
    """What picks an agent's moves in plain Python; None if the match has no agent."""
    game = Referee(match.game).watched()
    return _noting_imagined_faults(thinker(game, chooser(game)), game) if match.agents else None


def compiled(
    match: Match, on_compile: Callable[[], object] = lambda: None, level: int = PLAIN
) -> Kernel:
    """The kernel that plays a match's game as machine code. `on_compile` is told of a compile.

    It serves every match of the game that needs no more than this match's level and `level` have.
    """
    level |= match.kernel_level
    maker = KernelMaker(match.game, type(match.rules), level)
    return _limited_to(level, load(maker.playout(), match.kernel_types, maker, match, on_compile))


def compiled_thinker(match: Match, on_compile: Callable[[], object] = lambda: None) -> Chooser:
    """What picks an agent's moves as machine code, for a game that is played in Python.

    An agent in plain Python would take hours.
    """
    maker = KernelMaker(match.game, type(match.rules), match.kernel_level)
    think = maker.thinker()
    rethink = rethinker(Referee(match.game).watched())

    def decide(rules: Any, state: Any, moves: Moves, seat: Seat, memory: AgentMemory) -> None:
        memory.chosen = think(read_only(rules), read_only(state), moves, seat, memory)

    types = type(match.rules), match.game.state, Moves, Seat, AgentMemory
    kernel = load(decide, types, maker, match, on_compile)

    def ask(rules: Any, state: Any, moves: Moves, seat: Seat, memory: AgentMemory) -> int:
        with suppress(native.KernelFault):
            kernel(rules, state, moves, seat, memory)
            return memory.chosen
        rethink(rules, state, moves, memory)
        raise Fault(ONLY_COMPILED)

    return _noting_imagined_faults(ask, match.game)


def _noting_imagined_faults(think: Chooser, game: Game) -> Chooser:
    """The same thinker, whose faults say that they lie in an imagined game that no replay shows."""

    def choose(rules: Any, state: Any, moves: Moves, seat: Seat, memory: AgentMemory) -> int:
        try:
            return think(rules, state, moves, seat, memory)
        except Exception as error:
            note = f"Seat {state.seat + 1} met it while thinking ahead on turn {state.turns}."
            if game.has_secrets:
                note += f" If no real game could, {why_a_deal_may_fail(game)}."
            error.add_note(note)
            raise

    return choose


def why_a_deal_may_fail(game: Game) -> str:
    """How a game with secrets may come to an imagined position that the rules cannot reach."""
    if game.redeal:
        return "`redeal` may deal what the rules forbid"
    return (
        'cards with other backs may have been mixed: name those, as in Hidden[Deck[30], "events"]. '
        "Or the rules may count on a secret that all know: `show` it, or keep it in a plain field"
    )


def load(
    function: Any, types: Sequence[type], maker: KernelMaker, match: Match, on_compile: Any
) -> Callable[..., None]:
    """Compile a kernel, or read it from the cache. One that does not compile raises a GameError."""
    try:
        return native.load(function, types, on_compile, maker.recipe)
    except native.CompileError as first:
        error = native.CompileError.of_all([first, *_refusals_of_redeal(match, maker)])
        fault = GameError(f"does not compile: {error}", error.line)
        fault.others = [GameError(f"does not compile: {each}", each.line) for each in error.others]
    if not fault.line:  # so the core choked on what it was given, which the referee can name
        plain = replace(match, strategies=tuple(map(match.stand_in_for, match.strategies)))
        plain.play_until(FIRST_TURNS, interpreted(match.game), 1, range(1, 2))
    fault.advice.append("--interpreted runs it in plain Python meanwhile, slowly.")
    raise fault


def _refusals_of_redeal(match: Match, maker: KernelMaker) -> list[native.CompileError]:
    """What will not compile in `redeal`, which most kernels leave out."""
    try:
        if match.game.redeal:
            types = type(match.rules), match.game.state, int, Dice
            native.load(match.game.redeal, types, recipe=maker.recipe)
    except native.CompileError as error:
        return [error]
    return []
