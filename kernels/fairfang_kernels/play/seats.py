"""Who sits in each seat of a game in play, and the function that has a seat choose."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from ..model.game import Game
from ..model.strategies import AGENT, LEARNER, StrategyChoice
from ..primitives.dice import Dice
from ..primitives.moves import Moves, random
from ..primitives.records import Column, PerSeat, Record
from .network import Network, learned_strategy
from .strategy_calls import StrategyCall, as_values, strategy_switch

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


def chooser(
    game: Game,
    think: Chooser | None = None,
    indices: Collection[int] = (),
    with_mistakes: bool = True,
    with_learned: bool = True,
) -> Chooser:
    """A function that picks a seat's move by its strategy, or has an agent `think`.

    Any `indices` leave the other strategies out. Seats make mistakes only `with_mistakes`, and play
    `learned` only `with_learned`. Where agents play a game with `legal` and secrets, every decision
    is noted for them, in case it was sealed.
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

    return choose_and_note if think and game.has_secrets and not game.turn else unnoted
