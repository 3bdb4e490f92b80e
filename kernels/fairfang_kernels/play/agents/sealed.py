"""Sealed moves: those that the next seat to choose cannot see, as in bids made at once.

The code takes them one after another, so the first bidder must imagine the others' bids, while the
last could have `redeal` invent them. The two would then believe different things, and one seat
would gain. So each thinks from the state before the first bid, and imagines all the others alike.
"""

from collections.abc import Callable
from typing import Any

from ...model.game import Game
from ...primitives.dice import Dice
from ...primitives.intrinsics import out_of_line
from ...primitives.moves import Moves
from ...primitives.records import copy, read_only
from ...primitives.words import keep, restore, word_at
from ..script import words_in
from ..seats import Chooser
from ..secrets.redealing import Redeal
from ..stepping import stepper
from ..strategy_calls import role_finder
from ..turn_loop import PAUSE
from .memory import AgentMemory, rollout_roles
from .past import KEPT, PRESENT

REDEALS = 24  # to find which of a state's bytes are secret
TRIES = 100  # to imagine sealed moves that agree with what the agent has seen since


def sealed_moves(
    game: Game, rollout: Chooser, redeal: Redeal
) -> tuple[Callable[..., None], Callable[..., None]]:
    """Two functions: one finds the sealed moves around a decision, and one imagines them again."""
    step, words, role_of = stepper(game), words_in(game), role_finder(rollout_roles(game))

    def note_sight(rules: Any, state: Any, seat: int, dice: Dice, memory: AgentMemory) -> None:
        """Put in the memory what a seat sees of a state: one redeal, and where others differ."""
        guess = copy(state)
        redeal(rules, guess, seat, dice, memory.dealing)
        keep(guess, memory.seen, 0)
        for turn in range(REDEALS):
            redeal(rules, guess, seat, dice, memory.dealing)
            for place in range(words):
                differs = word_at(guess, place) ^ memory.seen[place]
                memory.unseen[place] = differs | (memory.unseen[place] if turn else 0)

    def looks_alike(rules: Any, state: Any, seat: int, dice: Dice, memory: AgentMemory) -> bool:
        """Whether a seat sees in this state just what `note_sight` noted."""
        guess = copy(state)
        redeal(rules, guess, seat, dice, memory.dealing)
        for place in range(words):
            differs = word_at(guess, place) ^ memory.seen[place]
            for bit in range(0, 64 if differs else 0, 8):
                if differs >> bit & 255 and not memory.unseen[place] >> bit & 255:
                    return False
        return True

    def passes_on(
        rules: Any, state: Any, is_last: bool, moves: Moves, dice: Dice, memory: AgentMemory
    ) -> bool:
        """Make a seat's first or last move, and play on until another seat is to choose."""
        mover, goes_on = state.seat, step(rules, state, PAUSE, moves, dice, memory.max_turns)
        for made in range(KEPT):
            if not goes_on or state.seat != mover:
                return goes_on and made > 0
            move = moves[len(moves) - 1 if is_last and not made else 0]
            goes_on = step(rules, state, move, moves, dice, memory.max_turns)
        return False

    @out_of_line
    def is_sealed(
        rules: Any, like: Any, slot: int, moves: Moves, dice: Dice, memory: AgentMemory
    ) -> bool:
        """Whether two moves from a kept state differ, but not for the next seat to choose."""
        one = copy(like)
        restore(one, memory.past.states, slot)
        redeal(
            rules, one, like.seat, dice, memory.dealing
        )  # the agent may learn nothing from the true secrets
        other, same_dice = copy(one), copy(dice)
        if not passes_on(rules, one, False, moves, dice, memory):
            return False
        if not passes_on(rules, other, True, moves, same_dice, memory) or one.seat != other.seat:
            return False
        differs = 0
        for place in range(words):
            differs |= word_at(one, place) ^ word_at(other, place)
        sight_dice = copy(dice)
        note_sight(rules, one, one.seat, dice, memory)
        return differs != 0 and looks_alike(rules, other, one.seat, sight_dice, memory)

    def find(rules: Any, state: Any, moves: Moves, dice: Dice, memory: AgentMemory) -> None:
        """Count the sealed moves that lead up to a decision. Among such moves, no tree grows.

        A tree would learn to answer the very option that is being tried, which no seat can see.
        """
        past, back = memory.past, 0
        keep(state, past.states, PRESENT)
        while back < min(past.count, KEPT):
            if not is_sealed(rules, state, past.slot(back + 1), moves, dice, memory):
                break
            back += 1
        if back or is_sealed(rules, state, PRESENT, moves, dice, memory):
            memory.agent.grows_tree = False
        memory.sealed = back
        if back:
            note_sight(rules, copy(state), state.seat, dice, memory)

    def replays(rules: Any, state: Any, moves: Moves, context: Any, memory: AgentMemory) -> bool:
        """Play the sealed moves again: the agent's own as they were, and the others' afresh."""
        past, thinker, dice = memory.past, memory.thinking_seat, context.dice
        restore(state, past.states, past.slot(memory.sealed))
        memory.first_turn = state.turns
        redeal(rules, state, thinker, dice, memory.dealing)
        goes_on = step(rules, state, PAUSE, moves, dice, memory.max_turns)
        for back in range(memory.sealed, 0, -1):
            if not goes_on or state.seat != past.seats[past.slot(back)]:
                return False
            move, seat = past.moves[past.slot(back)], context.seats[state.seat]
            if state.seat != thinker:
                seat.player = memory.agent.rollouts[role_of(state, state.seat)]
                move = rollout(rules, read_only(state), moves, seat, memory)
            goes_on = moves.has(move) and step(rules, state, move, moves, dice, memory.max_turns)
        is_back = (
            goes_on and state.seat == thinker and moves.has(memory.options[memory.option].move)
        )
        return is_back and looks_alike(rules, state, thinker, dice, memory)

    @out_of_line
    def imagine(rules: Any, state: Any, moves: Moves, context: Any, memory: AgentMemory) -> None:
        """Fill a state with a deal in which the sealed moves were made again, if one will do."""
        for _ in range(TRIES):
            if replays(rules, state, moves, context, memory):
                return
        restore(state, memory.past.states, PRESENT)
        redeal(rules, state, memory.thinking_seat, context.dice, memory.dealing)

    return find, imagine
