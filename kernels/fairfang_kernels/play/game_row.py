"""A game's row: what is kept of it once it stops, and what is watched along the way for that."""

from collections.abc import Callable
from functools import cache
from types import GenericAlias
from typing import Any

from ..model import metrics as standings
from ..model.game import MAX_SIDES, MOVES, Game
from ..model.table import CALLED_OFF
from ..model.usage import COLUMNS, WHOLE_WIN, capped, write_use
from ..parts.bag import Bag
from ..primitives.records import MAX_SEATS, Array, Column, fields, record_class
from .codegen import define
from .turn_loop import GameContext, Watch, role_finder

# These four; each metric for each seat; any roles that `setup` deals; and then the usage.
WINNERS, ENDING, TURNS, SCORE, METRICS = range(5)
UNFINISHED = -1  # as an ending
# Above the winners' bits: a draw; a game that stopped itself; and a bit for each side that won.
TIED, STOPPED, SIDES = 1 << MAX_SEATS, 2 << MAX_SEATS, 4 << MAX_SEATS
RESULTS = SIDES << MAX_SIDES

Recorder = Callable[[Any, Any, Column[int], int], None]  # (state, sitting, rows, a row's number)


def usage_start(game: Game, players: int) -> int:
    return METRICS + (len(game.metrics) + bool(game.sides)) * players


def width_of(game: Game, players: int) -> int:
    return usage_start(game, players) + len(COLUMNS) * sum(game.kinds_used().values())


def sitting_for(game: Game) -> Any:
    return _watched(len(game.move_names) * game.counts_moves, game.has_standings)


@cache
def _watched(moves: int, has_standings: bool) -> Any:
    hints: dict[str, Any] = {"leaders": standings.Leaders} if has_standings else {}
    hints |= {MOVES: GenericAlias(Array, (int, moves * MAX_SEATS))} if moves else {}
    return record_class("Watched", hints, GameContext) if hints else GameContext


def watch(game: Game) -> Watch:
    named = len(game.move_names)
    move, step = ["def move(sitting, seat, move):"], ["def step(sitting, state):"]
    if game.counts_moves:
        place = f"seat % {MAX_SEATS} * {named} + move"  # so that LLVM sees that it is in range
        move.append(f"if 0 <= move < {named}: sitting.{MOVES}[{place}] += 1")
    if game.has_standings and game.stages:
        step.append(f"while sitting.leaders.noted < min(state._stages, {len(game.stages)}):")
        step.append(f"    sitting.leaders.note(state, state.{game.score})")
    elif game.has_standings:
        step.append(f"if not state._mid_turn: sitting.leaders.note_turn(state, state.{game.score})")
    return Watch(define([*move, "pass"]), define([*step, "pass"]))


def bits_of_sides(game: Game) -> tuple[int, ...]:
    """By role. Never empty, since an empty tuple does not compile."""
    return tuple(SIDES << game.side_of(role) for role in game.roles) if game.sides else (0,)


def recorder(game: Game) -> Recorder:
    """It also clears what was watched, for the next game."""
    write_figures, write_usage = _figure_writer(game), _usage_writer(game)
    endings, cooperative, has_sides = tuple(game.endings), game.cooperative, bool(game.sides)
    role_of, metrics = role_finder(game.roles), len(game.metrics)
    side_bits = bits_of_sides(game)
    blocks, fixed = metrics + has_sides, width_of(game, 0)

    def record(state: Any, sitting: Any, rows: Column[int], place: int) -> None:
        players = state.players
        row, ending = place * (fixed + blocks * players), UNFINISHED
        for index, name in enumerate(endings):
            ending = index if state.over and state.ending == name else ending
        if state.over and ending == UNFINISHED and state.ending != CALLED_OFF:
            raise ValueError(f'the game ended as "{state.ending}", which is not in its endings')
        winners = (1 << players) - 1 if cooperative and state.winners else state.winners
        write_usage(state, sitting, rows, row + METRICS + blocks * players, winners)
        if has_sides:
            for seat in range(players):
                role = role_of(state, seat)
                rows[row + METRICS + metrics * players + seat] = role
                winners |= side_bits[role] * (winners >> seat & 1)
        flags = TIED * state._tied + STOPPED * (ending == UNFINISHED)
        rows[row + WINNERS] = winners + flags if state.over else 0
        rows[row + ENDING] = ending
        rows[row + TURNS] = state.turns
        write_figures(state, sitting, rows, row, players)

    return record


def _figure_writer(game: Game) -> Any:
    """The score of a table is its seats' sum if they play together, or else the highest."""
    lines = ["def write(state, sitting, rows, row, players):", "score = 0"]
    lines += ["leaders = sitting.leaders"] * game.has_standings + ["for seat in range(players):"]
    for index, metric in enumerate(game.metrics):
        lines.append(
            f"    rows[row + {METRICS} + {index} * players + seat] = {game.field_of(metric.name)}"
        )
    each = game.field_of(game.score) if game.score else "0"
    if game.cooperative and each.endswith("]"):
        lines.append(f"    score += {each}")
    else:
        lines.append(f"    score = max(score, int({each})) if seat else int({each})")
    lines += ["leaders.noted = leaders.thinned = 0"] * game.has_standings
    return define([*lines, f"rows[row + {SCORE}] = score"], **vars(standings))


def _usage_writer(game: Game) -> Any:
    def read(field: str) -> str:
        if field == MOVES:
            return f"sitting.{MOVES}[seat * {len(game.move_names)} + kind]"
        is_bag = issubclass(fields(game.state)[field]._type_, Bag)
        return f"state.{field}[seat]" + (".count(kind)" if is_bag else "[kind]")

    splits = "1" if game.cooperative or game.sides else "max(winners.bit_count(), 1)"
    lines = ["def write(state, sitting, rows, at, winners):", f"share = {WHOLE_WIN} // {splits}"]
    for usage, kinds in game.kinds_used().items():
        lines += [
            f"for kind in range({kinds}):",
            "    times = takers = wins = gains = 0",
            "    for seat in range(state.players):",
            f"        own = capped({read(usage.field)}, {usage.field!r})",
            "        times, takers = times + own, takers + (own > 0)",
            "        wins += own * (winners >> seat & 1)",
            *([f"        gains += {read(usage.gains)} * (own > 0)"] if usage.gains else []),
            *[f"        {read(MOVES)} = 0"] * (usage.field == MOVES),
            "    write_use(rows, at, times, takers, wins * share, gains)",
            f"    at += {len(COLUMNS)}",
        ]
    return define(lines, capped=capped, write_use=write_use)
