"""The kernel that plays any game. The same functions run compiled and interpreted."""

from collections.abc import Callable, Collection
from typing import Any

from ..model.game import Game
from ..primitives.moves import FewMoves, Moves
from ..primitives.records import Column, Int8, Int32, Record, UInt64, copy, read_only
from .agents.memory import AgentMemory
from .game_row import Recorder, context_for, recorder, watch
from .seats import Chooser, GameContext, Player, chooser
from .strategy_calls import role_finder
from .turn_loop import turn_loop

# A kernel's level has a bit for each thing that it can play. Most runs need only the fastest.
PLAIN, WITH_MISTAKES, WITH_AGENTS = 0, 0b001, 0b011
FIRST_STRATEGY, LAST_BIT = 3, 62
EVERY_STRATEGY = (2 << LAST_BIT) - (1 << FIRST_STRATEGY)
WITH_LEARNED = 0b101 | EVERY_STRATEGY  # any of them may be its adviser


def strategy_bit(index: int) -> int:
    """The bit in a kernel's level for one of the game's strategies. Any past the last share it."""
    return 1 << min(FIRST_STRATEGY + index, LAST_BIT)


class Batch(Record):
    """A run of consecutive games for a kernel to play, with room for their rows."""

    seed: UInt64
    first: int  # the first game's number
    games: int
    max_turns: int
    strategies: Column[Player]
    kernel_level: int  # what these strategies need
    by_role: bool  # whether `strategies` has one for each role, or for each seat
    roles: Column[Int8]  # for each game and seat
    rows: Column[Int32]
    usage_seat: int  # the only seat whose usage is counted, from 1; or 0 for all
    played: int  # games so far; after a fault, the place of the one that failed
    memory: AgentMemory


Kernel = Callable[[Any, Batch, Any], None]  # (rules, batch, the blank state in a row of one)


def playout(game: Game, think: Chooser | None = None) -> Kernel:
    """The kernel that plays batches of a game. Agents can play only if it is given `think`."""
    return batch_player(game, chooser(game, think), recorder(game), bool(think))


def batch_player(game: Game, choose: Chooser, record: Recorder, has_agents: bool) -> Kernel:
    """The kernel that plays a batch and fills in its rows.

    It takes the rules, the batch and the blank state, which it leaves as the last game ended.
    """
    play, new_context = _game_player(game, choose, record, has_agents), context_for(game)

    def play_batch(rules: Any, batch: Batch, blank: Any) -> None:
        moves, context, state = Moves(), new_context(), copy(blank)
        while batch.played < batch.games:
            state[0] = blank[0]
            batch.memory.past.forget()
            play(read_only(rules), state[0], moves, context, batch, batch.played)
            batch.played += 1
        blank[0] = state[0]

    return play_batch


def shared_playout(game: Game, strategies: Collection[int]) -> Callable[..., None]:
    """The kernel for one of a GPU's many lanes, which each play their share of one batch.

    It knows only the strategies that have these indices.
    """
    play = _game_player(game, chooser(game, indices=strategies, with_learned=False), recorder(game))
    new_context = context_for(game)

    def play_share(rules: Any, batch: Batch, blank: Any, lane: int, lanes: int) -> None:
        moves, context, state = FewMoves(), new_context(), copy(blank)
        for place in range(lane, batch.games, lanes):
            state[0] = blank[0]
            play(read_only(rules), state[0], moves, context, batch, place)

    return play_share


def _game_player(
    game: Game, choose: Chooser, record: Recorder, has_agents: bool = False
) -> Callable[..., None]:
    """A function that sets up one of a batch's games, plays it, and writes its row."""
    notes = watch(game)._replace(keeps_script=has_agents)
    begin, play_on = game_starter(game), turn_loop(game, choose, watch=notes)

    def play(
        rules: Any, state: Any, moves: Moves, context: GameContext, batch: Batch, place: int
    ) -> None:
        begin(rules, state, context, batch, place)
        context.usage_seat = batch.usage_seat
        play_on(rules, state, moves, context, batch.memory, batch.max_turns)
        record(state, context, batch.rows, place)

    return play


def game_starter(game: Game) -> Callable[..., None]:
    """A function that seats the players of one of a batch's games, and runs its `setup`."""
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
            context.seats[seat].game = batch.first + place
        setup(rules, state, context.dice)
        if has_sides and batch.by_role:
            for seat in range(players):
                context.seats[seat].player = batch.strategies[role_of(state, seat)]

    return begin
