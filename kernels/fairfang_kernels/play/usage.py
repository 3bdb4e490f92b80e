"""Counting a game's usage: how often each card or action was taken, and how its takers fared."""

from collections.abc import Callable
from typing import Any

from ..model.game import MOVES, Game
from ..model.parties import winners_share
from ..model.usage import Usage
from ..parts.bag import Bag
from ..primitives.records import Column, fields
from .codegen import switch

MOST_TIMES = 2_500_000  # for one kind in one game, over all seats; more would not fit in its row

# Each kind's columns in a game's row, as totals over the seats: the times that it was taken, the
# seats that took it, its taker's share of the win for each of those times, and what it brought.
TIMES, TAKERS, WINS, GAINS = COLUMNS = range(4)


def move_counter(game: Game) -> Callable[[Any, Any, int], None]:
    """A function `(context, state, move)` that counts a move, if the game has a name for it."""
    named = sum(game.counted_moves.values())
    tables = tuple(
        (usage.question, _first_of(game, usage), room) for usage, room in game.counted_moves.items()
    )

    def count_move(context: Any, state: Any, move: int) -> None:
        for question, first, room in tables:
            if 0 <= move < room and (question == "" or question == state._question_asked()):
                context._moves[state.seat * named + first + move] += 1

    return count_move


def _first_of(game: Game, usage: Usage) -> int:
    """Where one of the `counted_moves` begins, among a seat's counts."""
    return sum(list(game.counted_moves.values())[: list(game.counted_moves).index(usage)])


def usage_writer(game: Game) -> Callable[[Any, Any, Column[int], int, int], None]:
    """A function that writes the columns of every kind in every table of a finished game."""
    tables = game.usage_tables()
    counts = [count_of(game, usage, usage.field) for usage in tables]
    gains = [count_of(game, usage, usage.gains) if usage.gains else "0" for usage in tables]
    times_taken = switch("times_taken(case, state, context, seat, kind)", dict(enumerate(counts)))
    gained = switch("gained(case, state, seat, kind)", dict(enumerate(gains)))
    rooms, names = tuple(tables.values()), tuple(usage.field for usage in tables)
    is_split = game.parties(max(game.players)).are_seats
    has_gains = any(usage.gains for usage in tables)
    counts_moves, most_seats = bool(game.counted_moves), max(game.players)

    def write_usage(state: Any, context: Any, rows: Column[int], at: int, winners: int) -> None:
        share = winners_share(winners, is_split)
        first, last = max(context.usage_seat - 1, 0), context.usage_seat or state.players
        for table in range(len(rooms)):
            for kind in range(rooms[table]):
                times = takers = wins = gains = 0
                for seat in range(most_seats):  # a fixed bound, so that the loop unrolls
                    if seat == last:
                        break
                    taken = times_taken(table, state, context, seat, kind) * (seat >= first)
                    if taken < 0:
                        raise ValueError(
                            f"`{names[table]}` holds {taken}, but a count for `usage` cannot be "
                            "negative"
                        )
                    if taken > MOST_TIMES - times:
                        raise ValueError(
                            f"`{names[table]}` holds {taken}, but `usage` counts at most "
                            f"{MOST_TIMES} of one kind in a game, over all seats; count in larger "
                            "units"
                        )
                    times, takers = times + taken, takers + (taken > 0)
                    wins += taken * (winners >> seat & 1)
                    if has_gains:
                        gains += gained(table, state, seat, kind) * (taken > 0)
                rows[at + GAINS], rows[at + TIMES] = gains, times  # the ends, which spares checks
                rows[at + TAKERS], rows[at + WINS] = takers, wins * share
                at += len(COLUMNS)
        if counts_moves:
            for place in range(len(context._moves)):  # a fixed length, which costs play the least
                context._moves[place] = 0

    return write_usage


def count_of(game: Game, usage: Usage, field: str) -> str:
    """The expression for what `seat` has of `kind` in a field."""
    if field == MOVES:
        named = sum(game.counted_moves.values())
        return f"context._moves[seat * {named} + {_first_of(game, usage)} + kind]"
    is_bag = issubclass(fields(game.state)[field]._type_, Bag)
    return f"state.{field}[seat].count(kind)" if is_bag else f"state.{field}[seat][kind]"
