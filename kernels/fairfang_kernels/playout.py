"""The loop that plays any game. The same functions run compiled and interpreted."""

from collections.abc import Callable
from typing import Annotated, Any

from .dice import Dice
from .game import Game
from .moves import Moves
from .records import Array, Column, Int32, PerSeat, Record, UInt64
from .strategies import MAX_PARAMETERS, parameters

MAX_DECISIONS = 10_000  # in one turn; a game that needs more is unfinished

# A game's row: these three, then each metric for each seat.
WINNERS, ENDING, TURNS, METRICS = range(4)
UNFINISHED = -1


class Player(Record):
    strategy: int
    values: Annotated[Array[float], MAX_PARAMETERS]


class Batch(Record):
    """A run of consecutive games."""

    seed: UInt64
    first: int
    games: int
    players: int
    max_turns: int
    lineup: PerSeat[Player]
    rows: Column[Int32]
    played: int


class Streams(Record):
    dice: Dice
    seats: PerSeat[Dice]


def playout(game: Game) -> Callable[[Any, Batch], None]:
    """The kernel that plays a batch of this game, and fills in its rows."""
    setup, begin_turn, legal, apply = game.setup, game.begin_turn, game.legal, game.apply
    new_state, choose, write_metrics = game.state, _chooser(game), _metric_writer(game)
    endings, metrics = len(game.endings), len(game.metrics)

    def decide(rules: Any, batch: Batch, state: Any, moves: Moves, streams: Streams) -> int:
        if not 0 <= state.seat < batch.players:
            raise IndexError("the seat to play is not at the table")
        moves.clear()
        legal(rules, state, moves)
        if moves.count == 0:
            raise ValueError("the game is not over, but there is no legal move")
        if moves.count == 1:
            return moves.listed[0]
        move: int = choose(rules, state, moves, streams.seats[state.seat], batch.lineup[state.seat])
        if not moves.has(move):
            raise ValueError("a strategy chose a move that is not legal")
        return move

    def play_on(rules: Any, batch: Batch, state: Any, moves: Moves, streams: Streams) -> None:
        decisions = 0
        while not state.over and decisions < MAX_DECISIONS:
            if not state.mid_turn:
                if state.turns >= batch.max_turns:
                    return
                state.turns += 1
                state.mid_turn = True
                decisions = 0
                begin_turn(rules, state, streams.dice)
            if state.mid_turn and not state.over:
                apply(rules, state, decide(rules, batch, state, moves, streams), streams.dice)
                decisions += 1

    def play_next(rules: Any, batch: Batch, moves: Moves) -> None:
        streams = Streams()
        streams.dice.start(batch.seed, batch.first + batch.played, 0)
        for seat in range(batch.players):
            streams.seats[seat].start(batch.seed, batch.first + batch.played, seat + 1)
        state = new_state()
        state.players = batch.players
        setup(rules, state, streams.dice)
        play_on(rules, batch, state, moves, streams)

        if not 0 <= state.ending < endings:
            raise IndexError("the game reached an ending that it does not declare")
        row = batch.played * (METRICS + metrics * batch.players)
        batch.rows[row + WINNERS] = state.winners if state.over else 0
        batch.rows[row + ENDING] = state.ending if state.over else UNFINISHED
        batch.rows[row + TURNS] = state.turns
        for seat in range(batch.players):
            write_metrics(state, seat, batch.rows, row + METRICS + seat, batch.players)

    def play_batch(rules: Any, batch: Batch) -> None:
        moves = Moves()
        while batch.played < batch.games:
            play_next(rules, batch, moves)
            batch.played += 1

    return play_batch


# Compiled code cannot loop over functions or field names, so these two write out each case.


def _chooser(game: Game) -> Any:
    lines = ["def choose(rules, state, moves, dice, player):"]
    for index, strategy in enumerate(game.strategies):
        kinds: list[Any] = [
            field.annotation for field in parameters(strategy).model_fields.values()
        ]
        values = [f"{kind.__name__}(player.values[{i}])" for i, kind in enumerate(kinds)]
        lines.append(f"if player.strategy == {index}:")
        lines.append(f"    return strategy_{index}(rules, state, moves, dice, {', '.join(values)})")
    lines.append("raise IndexError('no such strategy')")
    return _define("choose", lines, {f"strategy_{i}": s for i, s in enumerate(game.strategies)})


def _metric_writer(game: Game) -> Any:
    lines = ["def write(state, seat, rows, start, stride):", "pass"]
    for index, metric in enumerate(game.metrics):
        lines.append(f"rows[start + {index} * stride] = state.{metric.name}[seat]")
    return _define("write", lines, {})


def _define(name: str, lines: list[str], namespace: dict[str, Any]) -> Any:
    namespace["__name__"] = __name__
    exec("\n    ".join(lines), namespace)
    return namespace[name]
