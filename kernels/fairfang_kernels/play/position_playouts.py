"""Playouts from positions of a real game, each with its secrets dealt again."""

from collections.abc import Callable
from typing import Any

from ..model.game import Game
from ..primitives.moves import Moves
from ..primitives.records import Column, Int32, Record, UInt64, copy, read_only
from .agents.information_sets import nothing_is_secret
from .agents.memory import AgentMemory
from .agents.rollout import RolloutContext, use_own_luck
from .game_row import result_reader
from .turn_loop import Chooser, Player, Seat, role_finder, turn_loop

NO_OPTION = -1
PASSES = 4  # round the table. Each redeal keeps what its seat knows, so one pass leaves a trace


class Start(Record):
    position: int  # among the positions
    option: int  # the place of the move to begin with, or NO_OPTION between turns
    stream: int  # starts that share one meet the same luck


class PositionBatch(Record):
    """Each game's type of sight adds `positions`, a Column of its states."""

    seed: UInt64
    first: int
    playouts: int  # from each start
    max_turns: int
    players: Column[Player]  # by role, and then by seat
    starts: Column[Start]
    winners: Column[Int32]  # by start and playout
    played: int
    last: int
    option: int  # still to be taken
    memory: AgentMemory


def position_player(game: Game, choose: Chooser) -> Callable[[Any, Any, Any], None]:
    """A move is judged on what its player knows; a position, with every seat's secrets hidden."""
    redeal, role_of = game.redeal or nothing_is_secret, role_finder(game.roles)
    result_of = result_reader(game)

    def steering(rules: Any, state: Any, moves: Moves, seat: Seat, sight: PositionBatch) -> int:
        if sight.option == NO_OPTION:
            return choose(rules, state, moves, seat, sight.memory)
        move, sight.option = moves[sight.option], NO_OPTION
        return move

    play_on = turn_loop(game, steering, use_own_luck)

    def foresee(rules: Any, sight: Any, blank: Any) -> None:
        moves, context, now = Moves(), RolloutContext(), copy(blank)
        state = now[0]
        players = context.seats._size = state.players
        while sight.played < sight.last:
            start = sight.starts[sight.played // sight.playouts]
            now[0], sight.option = sight.positions[start.position], start.option
            context.dice.start(
                sight.seed, sight.first + sight.played % sight.playouts, start.stream
            )
            for seat in range(players):
                context.seats[seat].dice.branch(context.dice)
                context.luck[seat].branch(context.dice)
            is_between_turns = start.option == NO_OPTION
            for step in range(PASSES * players if is_between_turns else 1):
                knower = step % players if is_between_turns else state.seat
                redeal(read_only(rules), state, knower, context.dice)
            for seat in range(players):
                context.seats[seat].player = sight.players[role_of(state, seat) * players + seat]
            play_on(read_only(rules), state, moves, context, sight, sight.max_turns)
            sight.winners[sight.played] = result_of(state)
            sight.played += 1

    return foresee
