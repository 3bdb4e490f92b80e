"""The kernel that plays any game. The same functions run compiled and interpreted."""

from collections.abc import Callable, Collection
from typing import Any

from ..model.game import Game
from ..primitives.moves import FewMoves, Moves
from ..primitives.records import Column, Int8, Int32, Record, UInt64, copy, read_only
from .agents.memory import AgentMemory
from .game_row import Recorder, context_for, recorder, watch
from .turn_loop import Chooser, GameContext, Player, chooser, role_finder, turn_loop

# What a kernel can play, each with all before it. Most runs need only the first, the fastest.
PLAIN, WITH_MISTAKES, WITH_AGENTS = range(3)


class Batch(Record):
    """A run of consecutive games."""

    seed: UInt64
    first: int
    games: int
    max_turns: int
    strategies: Column[Player]
    kernel_level: int
    by_role: bool  # or else they are by seat
    roles: Column[Int8]  # for each game and seat
    rows: Column[Int32]
    played: int
    memory: AgentMemory


Kernel = Callable[[Any, Batch, Any], None]


def playout(game: Game, think: Chooser | None = None) -> Kernel:
    """Agents can play only if it is given a way to `think`."""
    return batch_player(game, chooser(game, think), recorder(game))


def batch_player(game: Game, choose: Chooser, record: Recorder) -> Kernel:
    """The kernel that plays a batch and fills in its rows.

    It takes the rules, the batch and the blank state, which it leaves as the last game ended.
    """
    play, new_context = _player(game, choose, record), context_for(game)

    def play_batch(rules: Any, batch: Batch, blank: Any) -> None:
        moves, context, state = Moves(), new_context(), copy(blank)
        while batch.played < batch.games:
            state[0] = blank[0]
            play(read_only(rules), state[0], moves, context, batch, batch.played)
            batch.played += 1
        blank[0] = state[0]

    return play_batch


def shared_playout(game: Game, strategies: Collection[int]) -> Callable[..., None]:
    """The same for one of many lanes, which share a batch. It knows only these strategies."""
    play = _player(game, chooser(game, indices=strategies), recorder(game))
    new_context = context_for(game)

    def play_share(rules: Any, batch: Batch, blank: Any, lane: int, lanes: int) -> None:
        moves, context, state = FewMoves(), new_context(), copy(blank)
        for place in range(lane, batch.games, lanes):
            state[0] = blank[0]
            play(read_only(rules), state[0], moves, context, batch, place)

    return play_share


def _player(game: Game, choose: Chooser, record: Recorder) -> Callable[..., None]:
    begin, play_on = opener(game), turn_loop(game, choose, watch=watch(game))

    def play(
        rules: Any, state: Any, moves: Moves, context: GameContext, batch: Batch, place: int
    ) -> None:
        begin(rules, state, context, batch, place)
        play_on(rules, state, moves, context, batch.memory, batch.max_turns)
        record(state, context, batch.rows, place)

    return play


def opener(game: Game) -> Callable[..., None]:
    """It seats the players of one of a batch's games, and sets that game up."""
    factions, has_factions, has_sides = (*game.factions, ""), bool(game.factions), bool(game.sides)
    setup, role_of = game.setup, role_finder(game.roles)

    def begin(rules: Any, state: Any, context: GameContext, batch: Batch, place: int) -> None:
        players = context.seats._size = state.players
        context.dice.start(batch.seed, batch.first + place, 0)
        for seat in range(players):
            role = batch.roles[place * players + seat] if has_factions else 0
            state.role[seat] = factions[role]
            context.seats[seat].player = batch.strategies[role if batch.by_role else seat]
            context.seats[seat].dice.start(batch.seed, batch.first + place, seat + 1)
        setup(rules, state, context.dice)
        if has_sides and batch.by_role:
            for seat in range(players):
                context.seats[seat].player = batch.strategies[role_of(state, seat)]

    return begin
