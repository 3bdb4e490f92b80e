"""Playing on from any state, turn after turn. A real game and an imagined one share this loop."""

from collections.abc import Callable, Collection, Sequence
from typing import Annotated, Any, NamedTuple

from ..model.game import Game
from ..model.strategies import MAX_PARAMETERS, Choice, parameters
from ..primitives.dice import Dice
from ..primitives.intrinsics import seldom
from ..primitives.moves import Moves, random
from ..primitives.records import Array, PerSeat, Record, read_only
from ..primitives.text import code
from .codegen import define

MAX_DECISIONS = 10_000  # in one turn; a game that needs more is unfinished

# (rules, state, moves, seat, mind) -> move. Only an agent has a use for the mind.
Chooser = Callable[[Any, Any, Moves, "Seat", Any], int]


class Player(Record):
    strategy: int
    mistakes: float
    values: Annotated[Array[float], MAX_PARAMETERS]


def player_of(choice: Choice, agents: Sequence[Choice] = ()) -> Player:
    """An agent's values are its place among the agents, and a count of its decisions."""
    values = [agents.index(choice)] if choice.rollout else list(choice.values.values())
    return Player(strategy=choice.index, mistakes=choice.mistakes, values=values)


def role_finder(roles: Sequence[str]) -> Callable[[Any, int], int]:
    """It gives the place of a seat's role among these; with none, 0."""
    names, has_roles = (*roles, ""), bool(roles)
    for role in roles:
        code(role)  # so that Python can read one that only machine code has written

    def role_of(state: Any, seat: int) -> int:
        if not has_roles:
            return 0
        for place, name in enumerate(names):
            if name != "" and state.role[seat] == name:
                return place
        raise ValueError(
            f'state.role[{seat}] is "{state.role[seat]}"; give each seat one of the game\'s roles'
        )

    return role_of


class Seat(Record):
    dice: Dice
    player: Player


class GameContext(Record):
    """What a game has beside its state."""

    dice: Dice
    seats: PerSeat[Seat]


def _do_nothing(sitting: GameContext, what: Any, move: int = 0) -> None:
    pass


class Watch(NamedTuple):
    """What is noted of a real game as it goes."""

    move: Callable[[Any, int, int], None] = _do_nothing  # (sitting, seat, move), before it is made
    step: Callable[[Any, Any], None] = _do_nothing  # (sitting, state), after any change


def turn_loop(
    game: Game,
    choose: Chooser,
    ready_dice: Callable[[Any, int], None] | None = None,
    watch: Watch | None = None,
) -> Callable[..., None]:
    """With `ready_dice` it is for imagined games, which start in the middle of a turn."""
    begin_turn, legal, apply = game.begin_turn, game.legal, game.apply
    resumes, ready = bool(ready_dice), ready_dice or _do_nothing
    note_move, note_step = watch or Watch()

    def decide(rules: Any, state: Any, moves: Moves, sitting: GameContext, mind: Any) -> int:
        seat = sitting.seats[state.seat]  # which fails if it is not at the table
        moves.clear()
        legal(rules, state, moves)
        if (offered := len(moves)) <= 1:
            return moves[0]
        moves._picked = moves[0]
        move = choose(rules, state, moves, seat, mind)
        if len(moves) != offered or (move != moves._picked and not moves.has(move)):
            raise ValueError("a strategy chose a move that is not legal")
        return move

    def finish_turn(rules: Any, state: Any, moves: Moves, sitting: GameContext, mind: Any) -> bool:
        decisions = 0
        while state._mid_turn and not seldom(state.over):
            if seldom(decisions == MAX_DECISIONS):
                return False
            move = decide(rules, read_only(state), moves, sitting, mind)
            note_move(sitting, state.seat, move)
            apply(rules, state, move, sitting.dice)
            note_step(sitting, state)
            decisions += 1
        return True

    def play_on(
        rules: Any, state: Any, moves: Moves, sitting: GameContext, mind: Any, max_turns: int
    ) -> None:
        resuming = resumes
        while not seldom(state.over) and (resuming or not seldom(state.turns >= max_turns)):
            if not resuming:
                state.turns += 1
                state._mid_turn = True
                ready(sitting, state.seat)
                begin_turn(rules, state, sitting.dice)
                note_step(sitting, state)
            resuming = False
            if not finish_turn(rules, state, moves, sitting, mind):
                return

    return play_on


def chooser(
    game: Game, think: Chooser | None = None, indices: Collection[int] = (), errs: bool = True
) -> Chooser:
    """It plays a seat's strategy, or has an agent `think`. `indices` leave other strategies out."""
    lines = [
        "def choose(rules, state, moves, seat, mind):",
        "player, dice = seat.player, seat.dice",
    ]
    if errs:
        lines.append("if player.mistakes and dice.chance(player.mistakes):")
        lines.append("    return random(rules, state, moves, dice)")
    strategies = {i: each for i, each in enumerate(game.strategies) if i in indices or not indices}
    for index, strategy in strategies.items():
        values = [
            f"{name}={field.annotation.__name__}(player.values[{place}])"  # type: ignore[union-attr]
            for place, (name, field) in enumerate(parameters(strategy).model_fields.items())
        ]
        call = f"return strategy_{index}(rules, state, moves, dice, {', '.join(values)})"
        is_last = index == max(strategies) and not think
        lines.append(call if is_last else f"if player.strategy == {index}: {call}")
    lines += ["return think(rules, state, moves, seat, mind)"] * bool(think)
    known = {f"strategy_{index}": strategy for index, strategy in strategies.items()}
    choose: Chooser = define(lines, random=random, think=think, **known)
    return choose
