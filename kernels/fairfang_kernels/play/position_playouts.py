"""Playouts from positions of a real game, each with its secrets dealt again."""

from collections.abc import Callable
from typing import Any

from ..model.game import Game
from ..primitives.moves import Moves
from ..primitives.records import Column, Int32, Record, UInt64, copy, read_only
from .agents.memory import AgentMemory
from .agents.rollout import RolloutContext, use_own_luck
from .game_row import result_reader
from .script import Script
from .seats import Chooser, Player, Seat
from .secrets.redealing import redealer
from .strategy_calls import role_finder
from .turn_loop import Imagining, turn_loop

NO_OPTION = -1
# Redeals for each seat, to hide a position's secrets. Each keeps what its seat knows, so one pass
# round the table would leave a trace.
PASSES = 4


class Start(Record):
    """Where some playouts begin: a position, and perhaps the move to make first."""

    position: int  # its place among the batch's positions
    option: int  # the place of the move to begin with, or NO_OPTION between turns
    stream: int  # starts that share one meet the same luck


class PositionBatch(Record):
    """Playouts for a kernel to play, with room for their results.

    Each game has a subclass that adds `positions`, a Column of its states.
    """

    seed: UInt64
    game: int  # the real game's number
    first: int  # the number of each start's first playout
    playouts: int  # from each start
    max_turns: int
    players: Column[Player]  # by role, and then by seat
    starts: Column[Start]
    winners: Column[Int32]  # each playout's result, by start and playout
    played: int  # playouts so far, over all the starts
    last: int  # the value of `played` at which to stop
    option: int  # the present start's, until it has been taken
    chooser: int  # the seat that is to take it
    memory: AgentMemory

    @property
    def script(self) -> Script:
        """That of the turn in hand."""
        return self.memory.script


def position_player(game: Game, choose: Chooser) -> Callable[[Any, Any, Any], None]:
    """The kernel that plays a `PositionBatch`. It takes the rules, the batch and a boxed state.

    A move is judged on what its player knows; a position, with every seat's secrets hidden.
    """
    redeal, role_of = redealer(game), role_finder(game.roles)
    result_of = result_reader(game)

    def choose_option_first(
        rules: Any, state: Any, moves: Moves, seat: Seat, batch: PositionBatch
    ) -> int:
        if batch.option == NO_OPTION or state.seat != batch.chooser:
            return choose(rules, state, moves, seat, batch.memory)
        move, batch.option = moves[batch.option], NO_OPTION
        return move

    def arrive(rules: Any, state: Any, moves: Moves, context: RolloutContext, batch: Any) -> None:
        players, is_between_turns = state.players, batch.option == NO_OPTION
        for step in range(PASSES * players if is_between_turns else 1):
            knower = step % players if is_between_turns else state.seat
            redeal(rules, state, knower, context.dice, batch.memory.dealing)
        for seat in range(players):
            context.seats[seat].player = batch.players[role_of(state, seat) * players + seat]

    play_on = turn_loop(game, choose_option_first, Imagining(arrive, use_own_luck))

    def play_positions(rules: Any, batch: Any, blank: Any) -> None:
        moves, context, now = Moves(), RolloutContext(), copy(blank)
        players = context.seats._size = now[0].players
        while batch.played < batch.last:
            start = batch.starts[batch.played // batch.playouts]
            now[0], batch.option = batch.positions[start.position], start.option
            state = now[0]
            context.dice.start(
                batch.seed, batch.first + batch.played % batch.playouts, start.stream
            )
            for seat in range(players):
                context.seats[seat].dice.branch(context.dice)
                context.luck[seat].branch(context.dice)
                context.seats[seat].game = batch.game
            batch.chooser = state.seat
            play_on(read_only(rules), state, moves, context, batch, batch.max_turns)
            batch.winners[batch.played] = result_of(state)
            batch.played += 1

    return play_positions
