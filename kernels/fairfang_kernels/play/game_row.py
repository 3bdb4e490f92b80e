"""A game's row: the numbers that are kept of it once it stops.

In order: its result, ending, turns and score; each metric for each seat; each seat's role, if
`setup` deals them; and then its usage.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from types import GenericAlias
from typing import Any

from ..model.game import MOVES, Game
from ..model.metrics import ScoreMetric
from ..model.parties import FIRST_SIDE, STOPPED, TIED, winning_seats
from ..model.table import CALLED_OFF
from ..primitives.records import Array, Column, record_class
from .codegen import fields_reader, score_reader
from .seats import GameContext
from .standings import Leaders, leader_watcher, standings_writer
from .strategy_calls import role_finder
from .turn_loop import Watch
from .usage import COLUMNS, move_counter, usage_writer

RESULT, ENDING, TURNS, SCORE, METRICS = range(5)  # columns; the metrics begin at the last
UNFINISHED = -1  # in the ENDING column, in place of an index among the game's endings

Recorder = Callable[[Any, Any, Column[int], int], None]  # (state, context, rows, a row's number)


def standings_start(game: Game, players: int) -> int:
    """The column at which a row's standings begin, with each seat's score."""
    return METRICS + len(_field_metrics(game)) * players


def _field_metrics(game: Game) -> list[str]:
    """The metrics that are read from the state. They come before the standings."""
    return [metric.name for metric in game.metrics if not isinstance(metric, ScoreMetric)]


def usage_start(game: Game, players: int) -> int:
    """The column at which a row's usage begins."""
    blocks = len(game.metrics) + (1 if game.sides else 0)
    return METRICS + blocks * players


def width_of(game: Game, players: int) -> int:
    """How many columns a row has."""
    return usage_start(game, players) + len(COLUMNS) * sum(game.usage_tables().values())


def context_for(game: Game) -> Any:
    """The class of a game's `GameContext`, with room for what `watch` notes along the way."""
    return _context_with(sum(game.counted_moves.values()) * max(game.players), game.has_standings)


@cache
def _context_with(moves: int, has_standings: bool) -> Any:
    hints: dict[str, Any] = {"leaders": Leaders} if has_standings else {}
    hints |= {MOVES: GenericAlias(Array, (int, moves))} if moves else {}
    return record_class("WatchedContext", hints, GameContext) if hints else GameContext


def watch(game: Game) -> Watch:
    """What must be noted while a game is played, for its row: named moves, and who leads."""
    nothing = Watch()
    return Watch(
        move=move_counter(game) if game.counted_moves else nothing.move,
        step=leader_watcher(game) if game.has_standings else nothing.step,
    )


@lru_cache(maxsize=8)
def result_reader(game: Game) -> Callable[[Any], int]:
    """A function that gives a state's result: the seats and sides that won, or a draw."""
    cooperative, has_sides, role_of = game.cooperative, bool(game.sides), role_finder(game.roles)
    parties = game.parties(max(game.players))
    side_bits = tuple(FIRST_SIDE << parties.place_of(0, role) for role in game.roles)

    def result_of(state: Any) -> int:
        result = winning_seats(state, cooperative)
        if has_sides:
            for seat in range(state.players):
                result |= side_bits[role_of(state, seat)] * (result >> seat & 1)
        return result + TIED * int(state._tied)

    return result_of


def recorder(game: Game) -> Recorder:
    """A function that writes a game's row, and clears what was watched for the next game."""
    # Compiled, a test of one of these constants drops the branch that is never taken.
    has_sides, has_standings, has_score = bool(game.sides), game.has_standings, bool(game.score)
    has_usage, endings = bool(game.usage_tables()), tuple(game.endings)
    field_names = _field_metrics(game)
    has_metrics, field_metrics, metrics = bool(field_names), len(field_names), len(game.metrics)
    blocks, fixed = metrics + (1 if has_sides else 0), width_of(game, 0)
    result_of, role_of = result_reader(game), role_finder(game.roles)
    metric_of, table_score = fields_reader(game, field_names), _table_score_reader(game)
    write_usage = usage_writer(game)
    write_standings: Any = standings_writer(game) if has_standings else None

    def record(state: Any, context: Any, rows: Column[int], place: int) -> None:
        players = state.players
        row, ending = place * (fixed + blocks * players), UNFINISHED
        for index, name in enumerate(endings):
            ending = index if state.over and state.ending == name else ending
        if state.over and ending == UNFINISHED and state.ending != CALLED_OFF:
            raise ValueError(f'the game ended as "{state.ending}", which is not in its endings')
        result, first = result_of(state), row + METRICS
        rows[row + RESULT] = result + STOPPED * (ending == UNFINISHED) if state.over else 0
        rows[row + ENDING] = ending
        rows[row + TURNS] = state.turns
        rows[row + SCORE] = table_score(state) if has_score else 0
        if has_metrics:
            for seat in range(players):
                for metric in range(field_metrics):
                    rows[first + metric * players + seat] = metric_of(metric, state, seat)
        if has_standings:
            write_standings(state, context.leaders, rows, first + field_metrics * players)
        if has_sides:
            for seat in range(players):
                rows[first + metrics * players + seat] = role_of(state, seat)
        if has_usage:
            write_usage(state, context, rows, first + blocks * players, result % TIED)

    return record


def _table_score_reader(game: Game) -> Callable[[Any], int]:
    """A function that gives a table's score: its seats' sum if they co-operate, or the highest."""
    score_of = score_reader(game)
    adds_up = game.cooperative and game.score is not None and game.is_by_seat(game.score)

    def table_score(state: Any) -> int:
        score: int = score_of(state, 0)
        for seat in range(1, state.players):
            score = score + score_of(state, seat) if adds_up else max(score, score_of(state, seat))
        return score

    return table_score
