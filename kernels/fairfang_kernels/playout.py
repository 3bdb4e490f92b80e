"""The loop that plays any game. The same functions run compiled and interpreted."""

from collections.abc import Callable, Collection
from typing import Annotated, Any

from .dice import Dice
from .game import Game
from .hints import seldom
from .moves import FewMoves, Moves
from .records import MAX_SEATS, Array, Column, Int8, Int32, PerSeat, Record, UInt64, copy, read_only
from .strategies import MAX_PARAMETERS, parameters

MAX_DECISIONS = 10_000  # in one turn; a game that needs more is unfinished

# A game's row: these four, then each metric for each seat.
WINNERS, ENDING, TURNS, SCORE, METRICS = range(5)
UNFINISHED = -1  # as an ending
TIED = 1 << MAX_SEATS  # among the winners' bits


class Player(Record):
    strategy: int
    values: Annotated[Array[float], MAX_PARAMETERS]


class Batch(Record):
    """A run of consecutive games."""

    seed: UInt64
    first: int
    games: int
    max_turns: int
    strategies: Column[Player]
    by_role: bool  # or else they are by seat
    roles: Column[Int8]  # for each game and seat
    rows: Column[Int32]
    played: int


class Seat(Record):
    dice: Dice
    player: Player


class Sitting(Record):
    """What a game has beside its state."""

    dice: Dice
    seats: PerSeat[Seat]


Kernel = Callable[[Any, Batch, Any], None]


def playout(game: Game) -> Kernel:
    """The kernel that plays a batch and fills in its rows.

    It takes the rules, the batch and the blank state, which it leaves as the last game ended.
    """
    play = _player(game, range(len(game.strategies)))

    def play_batch(rules: Any, batch: Batch, blank: Any) -> None:
        moves, sitting, state = Moves(), Sitting(), copy(blank)
        while batch.played < batch.games:
            state[0] = blank[0]
            play(read_only(rules), state[0], moves, sitting, batch, batch.played)
            batch.played += 1
        blank[0] = state[0]

    return play_batch


def shared_playout(game: Game, strategies: Collection[int]) -> Callable[..., None]:
    """The same for one of many lanes, which share a batch. It knows only these strategies."""
    play = _player(game, strategies)

    def play_share(rules: Any, batch: Batch, blank: Any, lane: int, lanes: int) -> None:
        moves, sitting, state = FewMoves(), Sitting(), copy(blank)
        for place in range(lane, batch.games, lanes):
            state[0] = blank[0]
            play(read_only(rules), state[0], moves, sitting, batch, place)

    return play_share


def _player(game: Game, strategies: Collection[int]) -> Callable[..., None]:
    setup, begin_turn, legal, apply = game.setup, game.begin_turn, game.legal, game.apply
    choose, write_figures = _chooser(game, strategies), _figure_writer(game)
    endings, metrics, cooperative = tuple(game.endings), len(game.metrics), game.cooperative
    roles, has_roles = (*game.roles, ""), bool(game.roles)

    def decide(rules: Any, state: Any, moves: Moves, sitting: Sitting) -> int:
        seat = sitting.seats[state.seat]  # which fails if it is not at the table
        moves.clear()
        legal(rules, state, moves)
        if (offered := len(moves)) <= 1:
            return moves[0]
        moves._picked = moves[0]
        move: int = choose(rules, state, moves, seat.dice, seat.player)
        if len(moves) != offered or (move != moves._picked and not moves.has(move)):
            raise ValueError("a strategy chose a move that is not legal")
        return move

    def finish_turn(rules: Any, state: Any, moves: Moves, sitting: Sitting) -> bool:
        decisions = 0
        while state._mid_turn and not seldom(state.over):
            if seldom(decisions == MAX_DECISIONS):
                return False
            apply(rules, state, decide(rules, read_only(state), moves, sitting), sitting.dice)
            decisions += 1
        return True

    def play_on(rules: Any, state: Any, moves: Moves, sitting: Sitting, max_turns: int) -> None:
        while not seldom(state.over) and not seldom(state.turns >= max_turns):
            state.turns += 1
            state._mid_turn = True
            begin_turn(rules, state, sitting.dice)
            if not finish_turn(rules, state, moves, sitting):
                return

    def play(
        rules: Any, state: Any, moves: Moves, sitting: Sitting, batch: Batch, place: int
    ) -> None:
        players = sitting.seats._size = state.players
        sitting.dice.start(batch.seed, batch.first + place, 0)
        for seat in range(players):
            role = batch.roles[place * players + seat] if has_roles else 0
            state.role[seat] = roles[role]
            sitting.seats[seat].player = batch.strategies[role if batch.by_role else seat]
            sitting.seats[seat].dice.start(batch.seed, batch.first + place, seat + 1)
        setup(rules, state, sitting.dice)
        play_on(rules, state, moves, sitting, batch.max_turns)

        row, ending = place * (METRICS + metrics * players), UNFINISHED
        for index, name in enumerate(endings):
            ending = index if state.over and state.ending == name else ending
        if state.over and ending == UNFINISHED:
            raise ValueError(f'the game ended as "{state.ending}", which is not in its endings')
        winners = (1 << players) - 1 if cooperative and state.winners else state.winners
        batch.rows[row + WINNERS] = winners + TIED * state._tied if state.over else 0
        batch.rows[row + ENDING] = ending
        batch.rows[row + TURNS] = state.turns
        write_figures(state, batch.rows, row, players)

    return play


# Compiled code cannot loop over functions or field names, so these two write out each case.


def _chooser(game: Game, indices: Collection[int]) -> Any:
    lines = ["def choose(rules, state, moves, dice, player):"]
    strategies = {index: game.strategies[index] for index in sorted(indices)}
    for index, strategy in strategies.items():
        values = [
            f"{name}={field.annotation.__name__}(player.values[{place}])"  # type: ignore[union-attr]
            for place, (name, field) in enumerate(parameters(strategy).model_fields.items())
        ]
        call = f"return strategy_{index}(rules, state, moves, dice, {', '.join(values)})"
        lines.append(call if index == max(indices) else f"if player.strategy == {index}: {call}")
    return _define("choose", lines, {f"strategy_{i}": s for i, s in strategies.items()})


def _figure_writer(game: Game) -> Any:
    """The score of a table is its seats' sum if they play together, or else the highest."""

    def own(name: str) -> str:
        return f"state.{name}" + "[seat]" * game.holding(name)[1]

    lines = ["def write(state, rows, row, players):", "score = 0", "for seat in range(players):"]
    for index, metric in enumerate(game.metrics):
        lines.append(f"    rows[row + {METRICS} + {index} * players + seat] = {own(metric.name)}")
    each = own(game.score) if game.score else "0"
    if game.cooperative and each.endswith("]"):
        lines.append(f"    score += {each}")
    else:
        lines.append(f"    score = max(score, int({each})) if seat else int({each})")
    return _define("write", [*lines, f"rows[row + {SCORE}] = score"], {})


def _define(name: str, lines: list[str], namespace: dict[str, Any]) -> Any:
    namespace["__name__"] = __name__
    exec(compile("\n    ".join(lines), f"{__file__}:{name}", "exec"), namespace)
    return namespace[name]
