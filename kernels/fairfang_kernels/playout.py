"""The kernel that plays any game. The same functions run compiled and interpreted."""

from collections.abc import Callable, Collection
from typing import Any

from .agents.mind import Mind
from .declaring import MAX_SIDES
from .game import Game
from .moves import FewMoves, Moves
from .records import MAX_SEATS, Column, Int8, Int32, Record, UInt64, copy, read_only
from .table import CALLED_OFF
from .turns import Chooser, Player, Sitting, chooser, define, role_finder, turn_loop

# A game's row: these four, then each metric for each seat, then any roles that `setup` deals.
WINNERS, ENDING, TURNS, SCORE, METRICS = range(5)
UNFINISHED = -1  # as an ending
# Above the winners' bits: a draw; a game that stopped itself; and a bit for each side that won.
TIED, STOPPED, SIDES = 1 << MAX_SEATS, 2 << MAX_SEATS, 4 << MAX_SEATS
RESULTS = SIDES << MAX_SIDES

# What a kernel can play, each with all before it. Most runs need only the first, the fastest.
PLAIN, MISTAKES, THOUGHT = range(3)


class Batch(Record):
    """A run of consecutive games."""

    seed: UInt64
    first: int
    games: int
    max_turns: int
    strategies: Column[Player]
    needs: int
    by_role: bool  # or else they are by seat
    roles: Column[Int8]  # for each game and seat
    rows: Column[Int32]
    played: int
    mind: Mind


Kernel = Callable[[Any, Batch, Any], None]


def playout(game: Game, think: Chooser | None = None, errs: bool = True) -> Kernel:
    """The kernel that plays a batch and fills in its rows.

    It takes the rules, the batch and the blank state, which it leaves as the last game ended.
    Agents can play only if it is given a way to `think`, and mistakes only if it `errs`.
    """
    play = _player(game, chooser(game, think, errs=errs))
    meets = THOUGHT if think else MISTAKES if errs else PLAIN

    def play_batch(rules: Any, batch: Batch, blank: Any) -> None:
        if batch.needs > meets:
            raise ValueError("these strategies need another kernel")
        moves, sitting, state = Moves(), Sitting(), copy(blank)
        while batch.played < batch.games:
            state[0] = blank[0]
            play(read_only(rules), state[0], moves, sitting, batch, batch.played)
            batch.played += 1
        blank[0] = state[0]

    return play_batch


def shared_playout(game: Game, strategies: Collection[int]) -> Callable[..., None]:
    """The same for one of many lanes, which share a batch. It knows only these strategies."""
    play = _player(game, chooser(game, indices=strategies))

    def play_share(rules: Any, batch: Batch, blank: Any, lane: int, lanes: int) -> None:
        moves, sitting, state = FewMoves(), Sitting(), copy(blank)
        for place in range(lane, batch.games, lanes):
            state[0] = blank[0]
            play(read_only(rules), state[0], moves, sitting, batch, place)

    return play_share


def _player(game: Game, choose: Chooser) -> Callable[..., None]:
    setup, play_on, write_figures = game.setup, turn_loop(game, choose), _figure_writer(game)
    endings, cooperative, blocks = tuple(game.endings), game.cooperative, blocks_of(game)
    factions, has_factions, has_sides = (*game.factions, ""), bool(game.factions), bool(game.sides)
    role_of = role_finder(game.roles)
    side_bits = tuple(SIDES << game.side_of(role) for role in game.roles) if has_sides else (0,)

    def play(
        rules: Any, state: Any, moves: Moves, sitting: Sitting, batch: Batch, place: int
    ) -> None:
        players = sitting.seats._size = state.players
        sitting.dice.start(batch.seed, batch.first + place, 0)
        for seat in range(players):
            role = batch.roles[place * players + seat] if has_factions else 0
            state.role[seat] = factions[role]
            sitting.seats[seat].player = batch.strategies[role if batch.by_role else seat]
            sitting.seats[seat].dice.start(batch.seed, batch.first + place, seat + 1)
        setup(rules, state, sitting.dice)
        if has_sides and batch.by_role:
            for seat in range(players):
                sitting.seats[seat].player = batch.strategies[role_of(state, seat)]
        play_on(rules, state, moves, sitting, batch.mind, batch.max_turns)

        row, ending = place * (METRICS + blocks * players), UNFINISHED
        for index, name in enumerate(endings):
            ending = index if state.over and state.ending == name else ending
        if state.over and ending == UNFINISHED and state.ending != CALLED_OFF:
            raise ValueError(f'the game ended as "{state.ending}", which is not in its endings')
        winners = (1 << players) - 1 if cooperative and state.winners else state.winners
        if has_sides:
            for seat in range(players):
                role = role_of(state, seat)
                batch.rows[row + METRICS + (blocks - 1) * players + seat] = role
                winners |= side_bits[role] * (winners >> seat & 1)
        flags = TIED * state._tied + STOPPED * (ending == UNFINISHED)
        batch.rows[row + WINNERS] = winners + flags if state.over else 0
        batch.rows[row + ENDING] = ending
        batch.rows[row + TURNS] = state.turns
        write_figures(state, batch.rows, row, players)

    return play


def blocks_of(game: Game) -> int:
    """In a row, each with a column for every seat."""
    return len(game.metrics) + bool(game.sides)


def _figure_writer(game: Game) -> Any:
    """The score of a table is its seats' sum if they play together, or else the highest."""
    lines = ["def write(state, rows, row, players):", "score = 0", "for seat in range(players):"]
    for index, metric in enumerate(game.metrics):
        lines.append(
            f"    rows[row + {METRICS} + {index} * players + seat] = {game.field_of(metric.name)}"
        )
    each = game.field_of(game.score) if game.score else "0"
    if game.cooperative and each.endswith("]"):
        lines.append(f"    score += {each}")
    else:
        lines.append(f"    score = max(score, int({each})) if seat else int({each})")
    return define([*lines, f"rows[row + {SCORE}] = score"])
