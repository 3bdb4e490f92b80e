"""Playing on from any state, turn after turn. A real game and an imagined one share this loop."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from ..model.game import Game
from ..model.strategies import AGENT, LEARNER, StrategyChoice
from ..primitives.dice import Dice
from ..primitives.intrinsics import seldom
from ..primitives.moves import Moves, random
from ..primitives.records import Column, PerSeat, Record, read_only
from .network import Network, learned_strategy
from .strategy_calls import StrategyCall, as_values, strategy_switch

MAX_DECISIONS = 10_000  # in one turn; a game that needs more is unfinished
PAUSE = -1  # in place of a move, in a loop that `pauses`: stop at this decision

# (rules, state, moves, seat, memory) -> move. Only an agent has a use for the memory.
Chooser = Callable[[Any, Any, Moves, "Seat", Any], int]


class Player(StrategyCall):
    """A `StrategyChoice` as kernels read it."""

    mistakes: float
    networks: Column[Network]  # for `learned`: each learner's


def player_record(choice: StrategyChoice, agents: Sequence[StrategyChoice] = ()) -> Player:
    """The record for a strategy, or for one of a match's `agents`.

    An agent's values are its place among those, and a count of its decisions.
    """
    values = [agents.index(choice)] if choice.rollout else list(choice.values.values())
    return Player(strategy=choice.index, mistakes=choice.mistakes, values=as_values(values))


class Seat(Record):
    """Who plays one seat in a game, with the dice that its strategy draws on."""

    dice: Dice
    player: Player
    game: int  # the real game's number, which says which learner plays


class GameContext(Record):
    """What a game in play has beside its state: the rules' dice, and who is in each seat."""

    dice: Dice
    seats: PerSeat[Seat]
    usage_seat: int  # as in a `Batch`


def _do_nothing(context: GameContext, what: Any, move: int = 0) -> None:
    pass


class Watch(NamedTuple):
    """The functions that take notes on a real game as it goes. By default they do nothing."""

    move: Callable[[Any, int, int], None] = _do_nothing  # (context, seat, move), before it is made
    step: Callable[[Any, Any], None] = _do_nothing  # (context, state), after any change


def turn_loop(
    game: Game,
    choose: Chooser,
    ready_dice: Callable[[Any, int], None] | None = None,
    watch: Watch | None = None,
    pauses: bool = False,
) -> Callable[..., None]:
    """A function that plays on from a state, until the game ends or reaches `max_turns`.

    It takes `(rules, state, moves, context, memory, max_turns)`, and hands `memory` to `choose`.
    `ready_dice(context, seat)` is called as each turn begins. Giving it marks the games as
    imagined ones, which may start in the middle of a turn. If it `pauses`, `choose` may give PAUSE.
    """
    begin_turn, legal, apply = game.begin_turn, game.legal, game.apply
    resumes, ready = bool(ready_dice), ready_dice or _do_nothing
    note_move, note_step = watch or Watch()

    def decide(rules: Any, state: Any, moves: Moves, context: GameContext, memory: Any) -> int:
        """The next move. The seat's strategy is asked only if there is more than one."""
        seat = context.seats[state.seat]  # which fails if it is not at the table
        moves.clear()
        legal(rules, state, moves)
        if (offered := len(moves)) <= 1:
            return moves[0]
        moves._picked = moves[0]
        move = choose(rules, state, moves, seat, memory)
        if pauses and move == PAUSE:
            return move
        if len(moves) != offered or (move != moves._picked and not moves.has(move)):
            raise ValueError("a strategy chose a move that is not legal")
        return move

    def finish_turn(
        rules: Any, state: Any, moves: Moves, context: GameContext, memory: Any
    ) -> bool:
        """Make moves until the turn ends. Gives False if it pauses, or never ends."""
        decisions = 0
        while state._mid_turn and not seldom(state.over):
            if seldom(decisions == MAX_DECISIONS):
                return False
            move = decide(rules, read_only(state), moves, context, memory)
            if pauses and move == PAUSE:
                return False
            note_move(context, state.seat, move)
            apply(rules, state, move, context.dice)
            note_step(context, state)
            decisions += 1
        return True

    def play_on(
        rules: Any, state: Any, moves: Moves, context: GameContext, memory: Any, max_turns: int
    ) -> None:
        resuming = resumes
        while not seldom(state.over) and (resuming or not seldom(state.turns >= max_turns)):
            if not resuming:
                state.turns += 1
                state._mid_turn = True
                ready(context, state.seat)
                begin_turn(rules, state, context.dice)
                note_step(context, state)
            resuming = False
            if not finish_turn(rules, state, moves, context, memory):
                return

    return play_on


def chooser(
    game: Game,
    think: Chooser | None = None,
    indices: Collection[int] = (),
    with_mistakes: bool = True,
    with_learned: bool = True,
) -> Chooser:
    """A function that picks a seat's move by its strategy, or has an agent `think`.

    Any `indices` leave the other strategies out. Seats make mistakes only `with_mistakes`, and play
    `learned` only `with_learned`. Where agents play a game with secrets, every decision is noted
    for them, in case it was sealed.
    """
    others = {AGENT: "think(rules, state, moves, seat, memory)"} if think else {}
    if with_learned:
        others[LEARNER] = "learned(rules, state, moves, seat)"
    header, learned = "choose(rules, state, moves, seat, memory)", learned_strategy(game)
    choose: Chooser = strategy_switch(
        game, header, "seat.player", "seat.dice", indices, others, think=think, learned=learned
    )

    def choose_or_err(rules: Any, state: Any, moves: Moves, seat: Seat, memory: Any) -> int:
        if seat.player.mistakes and seat.dice.chance(seat.player.mistakes):
            return random(rules, state, moves, seat.dice)
        return choose(rules, state, moves, seat, memory)

    unnoted = choose_or_err if with_mistakes else choose

    def choose_and_note(rules: Any, state: Any, moves: Moves, seat: Seat, memory: Any) -> int:
        move = unnoted(rules, state, moves, seat, memory)
        memory.past.add(state, move)
        return move

    return choose_and_note if think and game.redeal else unnoted
