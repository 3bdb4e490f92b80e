"""How an agent makes one decision, by sequential halving.

Every option is played out in the same imagined deals, and after each round the worse half drop
out. The advice is the move that the agent's rollout strategy would make.
"""

import math
from collections.abc import Callable
from typing import Any

from ...model.game import Game
from ...primitives.dice import Dice
from ...primitives.intrinsics import out_of_line
from ...primitives.moves import Moves
from ...primitives.records import copy, read_only
from ..seats import Chooser, Seat, chooser
from ..secrets.dealing import Dealing
from ..secrets.redealing import Redeal, redealer
from ..strategy_calls import role_finder
from .information_sets import View, viewer
from .memory import AgentMemory, rollout_roles
from .past import may_seal
from .rollout import rollout_player
from .sealed import sealed_moves

LEAD_NEEDED = 2  # standard errors, by which a move must lead to overrule the advice
ENOUGH_DEALS = 25  # for a tree to have learnt anything
PROBES = 12  # redeals, to see whether views can be trusted


def thinker(game: Game, rollout: Chooser) -> Chooser:
    """A function that picks an agent's move. `rollout` plays any of the game's own strategies."""
    imagine, prepare = _steps(game, rollout)

    def think(rules: Any, state: Any, moves: Moves, seat: Seat, memory: AgentMemory) -> int:
        # Only the advice draws on the seat's dice. So until the agent first overrules it, a game
        # goes just as the rollout strategy's own would, and the two compare closely.
        seat.player.values[1] += 1
        memory.agent, memory.dice = memory.agents[int(seat.player.values[0])], seat.dice
        memory.seed, memory.game = seat.dice.seed_for(int(seat.player.values[1])), seat.game
        imagined_moves, left, options = Moves(), memory.agent.iterations, memory.options
        prepare(rules, state, moves, imagined_moves, seat, memory)
        alive = min(len(moves), left)
        while left >= alive > 1:
            for _ in range(max(left // (alive * halvings(alive)), 1)):
                memory.deal, first, left = memory.deal + 1, 0.0, left - alive
                for place in range(alive):
                    memory.option = place
                    worth = imagine(rules, state, imagined_moves, memory)
                    first = first if place else worth
                    options[place].worth += worth
                    options[place].squares += (worth - first) * (worth - first)
            memory.rank(int(memory.agent.is_advised), alive)  # the advice stays in to the end
            alive = (alive + 1) // 2
        return options[int(memory.agent.is_advised and overrules(memory))].move

    return think


def rethinker(game: Game) -> Callable[[Any, Any, Moves, AgentMemory], None]:
    """A function that repeats just the step at which an agent failed, so Python can say why."""
    imagine, prepare = _steps(game, chooser(game))

    def rethink(rules: Any, state: Any, moves: Moves, memory: AgentMemory) -> None:
        if memory.deal:
            imagine(rules, state, Moves(), memory)
        else:
            prepare(rules, state, moves, Moves(), Seat(), memory)

    return rethink


def overrules(memory: AgentMemory) -> bool:
    """Whether the best other option leads the advice by enough to be played in its place.

    A tree that met no chance has seen for itself, so any lead will do. Elsewhere it may be luck.
    """
    advice, rival = memory.options[0], memory.options[1]
    is_sure = memory.agent.grows_tree and not memory.is_chancy and memory.deal >= ENOUGH_DEALS
    return rival.worth - advice.worth > (0 if is_sure else LEAD_NEEDED * math.sqrt(rival.squares))


def halvings(options: int) -> int:
    """How many rounds of halving leave one of so many options; at least 1."""
    rounds = 1
    while 1 << rounds < options:
        rounds += 1
    return rounds


def _steps(game: Game, rollout: Chooser) -> tuple[Callable[..., float], Callable[..., None]]:
    """The two steps of thinking: one that imagines a game, and one that prepares a decision."""

    @out_of_line
    def consult(rules: Any, state: Any, moves: Moves, seat: Seat, memory: AgentMemory) -> int:
        """The rollout strategy, compiled once for all but the imagined games' own loop."""
        return rollout(rules, state, moves, seat, memory)

    redeal = redealer(game)
    view = viewer(game, redeal)
    find_sealed, imagine_sealed = (
        sealed_moves(game, consult, redeal) if may_seal(game) else (None, None)
    )
    imagine = rollout_player(game, rollout, redeal, view, imagine_sealed)
    return imagine, _preparer(game, consult, redeal, view, find_sealed)


def _preparer(
    game: Game, rollout: Chooser, redeal: Redeal, view: View, find_sealed: Any
) -> Callable[..., None]:
    has_sealed, has_questions = may_seal(game), bool(game.turn)
    probes, role_of = PROBES if game.redeal else 0, role_finder(rollout_roles(game))

    def hides_well(rules: Any, state: Any, dice: Dice, dealing: Dealing) -> bool:
        """Whether a redeal leaves a seat's view as it was, so that a tree can go by views.

        A `redeal` that only shuffles does not: it leaves a trace of the old order.
        """
        guess = copy(state)
        for probe in range(probes):
            before = view(rules, read_only(guess), probe % state.players, dealing)
            redeal(rules, guess, probe % state.players, dice, dealing)
            if view(rules, read_only(guess), probe % state.players, dealing) != before:
                return False
        return True

    def prepare(
        rules: Any, state: Any, moves: Moves, spare: Moves, seat: Seat, memory: AgentMemory
    ) -> None:
        """Clear the memory for a decision, and shuffle the options, with the advice first."""
        guess, adviser, dice = copy(state), Seat(), Dice()
        memory.deal, memory.is_chancy = 0, False
        memory.manner.weight, memory.manner.scale = memory.agent.manner_weight, 0
        memory.first_turn, memory.thinking_seat = state.turns, state.seat
        if has_questions:  # a tree would learn to answer options that no seat can see
            memory.agent.grows_tree &= not state._asking.is_at_once
        if has_sealed:
            dice.start(memory.seed, 0, 1)
            find_sealed(rules, state, spare, dice, memory)
        memory.tree.clear(memory.agent.iterations * memory.agent.grows_tree)
        dice.start(memory.seed, 0, 0)
        redeal(rules, guess, state.seat, dice, memory.dealing)
        memory.by_view = memory.agent.grows_tree and hides_well(
            rules, read_only(guess), dice, memory.dealing
        )
        adviser.player, adviser.dice = (
            memory.agent.rollouts[role_of(guess, state.seat)],
            memory.dice,
        )
        adviser.game = memory.game
        advice = rollout(rules, read_only(guess), moves, adviser, memory)
        seat.dice = adviser.dice
        for place, move in enumerate(moves):
            option = memory.options[place]
            option.move, option.worth, option.squares = move, 0.0, 0.0
            memory.swap(place, dice.below(place + 1))
        for place in range(len(moves)):
            if memory.options[place].move == advice:
                memory.swap(0, place)

    return prepare
