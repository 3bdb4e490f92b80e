"""Playing on from any state, turn after turn. All games share this loop, real or imagined."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..model.game import Game
from ..model.questions import NOT_IN_TURN
from ..model.table import EVERYBODY
from ..primitives.callbacks import listen
from ..primitives.intrinsics import seldom
from ..primitives.moves import Moves
from ..primitives.records import read_only
from ..primitives.words import keep, restore
from .script import MAX_DECISIONS
from .seats import Chooser, GameContext
from .secrets.forgetting import settler

PAUSE = -1  # in place of a move, in a loop that `pauses`: stop at this decision

# (rules, state, moves, context, memory, is_resuming) -> False if the turn pauses or never ends
TurnPlayer = Callable[[Any, Any, Moves, Any, Any, bool], bool]


def _do_nothing(context: GameContext, what: Any, move: int = 0) -> None:
    pass


def _stay(rules: Any, state: Any, moves: Moves, context: Any, memory: Any) -> None:
    pass


class Watch(NamedTuple):
    """The functions that take notes on a real game as it goes. By default they do nothing."""

    move: Callable[[Any, Any, int], None] = _do_nothing  # (context, state, move), before it is made
    step: Callable[[Any, Any], None] = _do_nothing  # (context, state), after any change
    keeps_script: bool = False  # in `memory.script`, so that games can be imagined from this one


class Imagining(NamedTuple):
    """What a loop needs to play imagined games, which may start in the middle of a turn."""

    # (rules, state, moves, context, memory), at the position where the imagined game begins
    arrive: Callable[[Any, Any, Moves, Any, Any], None] = _stay
    ready_dice: Callable[[Any, int], None] = _do_nothing  # (context, seat), as each turn begins


def turn_loop(
    game: Game,
    choose: Chooser,
    imagining: Imagining | None = None,
    watch: Watch | None = None,
    pauses: bool = False,
) -> Callable[..., None]:
    """A function that plays on from a state, until the game ends or reaches `max_turns`.

    It takes `(rules, state, moves, context, memory, max_turns)`, and hands `memory` to `choose`.
    An imagined `turn` follows `memory.script`. With no `turn`, a loop that `pauses` lets
    `choose` give PAUSE.
    """
    resumes, ready_dice, settle = (
        bool(imagining),
        (imagining or Imagining()).ready_dice,
        settler(game),
    )

    def decide(rules: Any, state: Any, moves: Moves, seat: Any, memory: Any) -> int:
        """One of the moves. The seat's strategy is asked only if there is more than one."""
        if (offered := len(moves)) <= 1:
            return moves[0]
        moves._picked = moves[0]
        move = choose(rules, state, moves, seat, memory)
        if pauses and move == PAUSE:
            return move
        if len(moves) != offered or (move != moves._picked and not moves.has(move)):
            raise ValueError("a strategy chose a move that is not legal")
        return move

    play_turn = (
        _by_questions(game, decide, imagining, watch or Watch())
        if game.turn
        else _by_moves(game, decide, imagining, watch or Watch(), pauses)
    )

    def play_on(
        rules: Any, state: Any, moves: Moves, context: GameContext, memory: Any, max_turns: int
    ) -> None:
        resuming = resumes
        while resuming or (not seldom(state.over) and not seldom(state.turns >= max_turns)):
            if not resuming:
                state.turns += 1
                state._mid_turn = True
                settle(state)
                ready_dice(context, state.seat)
            if not play_turn(rules, state, moves, context, memory, resuming):
                return
            resuming = False

    return play_on


def _by_moves(
    game: Game, decide: Chooser, imagining: Imagining | None, watch: Watch, pauses: bool
) -> TurnPlayer:
    """What plays a turn by `begin_turn`, `legal` and `apply`."""
    begin_turn, legal, apply = game.begin_turn, game.legal, game.apply
    (note_move, note_step, _), arrive = watch, (imagining or Imagining()).arrive

    def play_turn(
        rules: Any, state: Any, moves: Moves, context: GameContext, memory: Any, resuming: bool
    ) -> bool:
        if resuming:
            arrive(rules, state, moves, context, memory)
        else:
            begin_turn(rules, state, context.dice)
            note_step(context, state)
        decisions = 0
        while state._mid_turn and not seldom(state.over):
            if seldom(decisions == MAX_DECISIONS):
                return False
            seat = context.seats[state.seat]  # which fails if it is not at the table
            moves.clear()
            legal(rules, read_only(state), moves)
            move = decide(rules, read_only(state), moves, seat, memory)
            if pauses and move == PAUSE:
                return False
            note_move(context, state, move)
            apply(rules, state, move, context.dice)
            note_step(context, state)
            decisions += 1
        return True

    return play_turn


def _by_questions(
    game: Game, decide: Chooser, imagining: Imagining | None, watch: Watch
) -> TurnPlayer:
    """What plays a turn by `turn`. An imagined one follows the real game's script at first."""
    turn: Any = game.turn
    is_imagined, arrive = bool(imagining), (imagining or Imagining()).arrive
    (note_move, note_step, keeps_script), hides_answers = watch, game.has_secrets

    def on_offer(
        rules: Any, state: Any, moves: Moves, context: Any, memory: Any, option: int
    ) -> int:
        moves._offer(option)
        return 0

    def arrive_if_due(
        rules: Any, state: Any, moves: Moves, context: Any, memory: Any, asked: int
    ) -> None:
        """Leave the script if this is its end. Seats that choose at once all leave it together."""
        rewind = context.rewind
        if state._asking.count == rewind.answers and (asked == EVERYBODY) == rewind.is_at_once:
            seat, question = state.seat, state._question
            state.seat, state._question, state._asking.is_open = rewind.seat, rewind.question, False
            rewind.is_replaying = False
            context.dice._follow(rewind.dice)
            arrive(rules, state, moves, context, memory)
            state.seat, state._question, state._asking.is_open = seat, question, True

    def answer_of(rules: Any, state: Any, moves: Moves, context: Any, memory: Any) -> int:
        asking = state._asking
        if seldom(state._question == ""):  # it was posed to a copy
            raise ValueError(NOT_IN_TURN)
        if seldom(len(moves) == 0):
            raise ValueError(
                f'seat {state.seat + 1} has no options for "{state._question}", on turn '
                f"{state.turns}; ask only if there are some, or add optional=True"
            )
        if seldom(asking.count == MAX_DECISIONS):
            raise ValueError(f"turn {state.turns} never ends: it asks {MAX_DECISIONS} questions")
        if is_imagined and context.rewind.is_replaying:
            replayed: int = memory.script.answers[asking.count]
            return replayed
        note_step(context, state)
        if keeps_script and not asking.is_at_once:
            asking.first = asking.count
        asking.is_open = False
        answer = decide(rules, read_only(state), moves, context.seats[state.seat], memory)
        asking.is_open = True
        note_move(context, state, answer)
        if keeps_script and len(memory.script.answers):
            memory.script.answers[asking.count] = answer
        return answer

    def on_ask(rules: Any, state: Any, moves: Moves, context: Any, memory: Any, asked: int) -> int:
        asking, mover = state._asking, state.seat
        if hides_answers and (asked != asking.asked or asked == EVERYBODY):
            state._last, state._before_last, asking.asked = 0, 0, asked
        if is_imagined and seldom(context.rewind.is_replaying):
            arrive_if_due(rules, state, moves, context, memory, asked)
        if asked == EVERYBODY:
            return 0
        state.seat = asked
        answer = answer_of(rules, state, moves, context, memory)
        asking.keep(asked, state._question, answer)
        if not asking.is_at_once:
            state._before_last, state._last = state._last, max(answer, -1) + 2
        state.seat, state._question = mover, ""
        moves.clear()
        return answer

    def play(rules: Any, state: Any, moves: Moves, context: Any, memory: Any) -> None:
        state._asking.begin_turn()
        state._last = state._before_last = 0
        moves.clear()
        turn(rules, state, context.dice)
        state._asking.is_open = False

    def play_turn(
        rules: Any, state: Any, moves: Moves, context: Any, memory: Any, resuming: bool
    ) -> bool:
        if is_imagined and resuming:
            if state._question == "":  # between two turns
                arrive(rules, state, moves, context, memory)
                return True
            _rewind(state, context, memory.script)
        if keeps_script and len(memory.script.start):
            keep(state, memory.script.start, 0)
            memory.script.dice = context.dice
        listen(play, on_offer, on_ask, rules, state, moves, context, memory)
        if is_imagined and context.rewind.is_replaying:
            raise ValueError("a turn went otherwise when played again; keep all in the state")
        state._pass_on()
        note_step(context, state)
        return True

    return play_turn


def _rewind(state: Any, context: Any, script: Any) -> None:
    """Take a state at a question back to the start of its turn, and note where it was."""
    rewind = context.rewind
    rewind.is_replaying, rewind.answers = True, state._asking.first
    rewind.is_at_once, rewind.seat = state._asking.is_at_once, state.seat
    rewind.question, rewind.dice = state._question, context.dice
    restore(state, script.start, 0)
    context.dice._follow(script.dice)
