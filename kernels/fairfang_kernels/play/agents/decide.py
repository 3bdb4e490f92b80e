"""One decision. Every option meets the same deals, and each round the worse half drop out."""

import math
from collections.abc import Callable
from typing import Any

from ...model.game import Game
from ...primitives.dice import Dice
from ...primitives.moves import Moves
from ...primitives.records import copy, read_only
from ..turn_loop import Chooser, Seat, chooser, role_finder
from .information_sets import View, nothing_is_secret, viewer
from .memory import AgentMemory, rollout_roles
from .rollout import rollout_player

ERRORS = 2  # to overrule its rollouts' own choice, a move must lead by so many standard errors
ENOUGH = 25  # deals, for a tree to have learnt anything
PROBES = 12  # redeals, to see whether views can be trusted


def thinker(game: Game, rollout: Chooser) -> Chooser:
    """`rollout` plays any of the game's own strategies."""
    imagine, prepare = _steps(game, rollout)

    def think(rules: Any, state: Any, moves: Moves, seat: Seat, memory: AgentMemory) -> int:
        # Only its advice draws on the seat's dice. So until it first overrules that, a game goes
        # just as the adviser's own would, and the two compare closely.
        seat.player.values[1] += 1
        memory.agent, memory.dice = memory.agents[int(seat.player.values[0])], seat.dice
        memory.seed = seat.dice.seed_for(int(seat.player.values[1]))
        own, left, options = Moves(), memory.agent.iterations, memory.options
        prepare(rules, state, moves, seat, memory)
        alive = min(len(moves), left)
        while left >= alive > 1:
            for _ in range(max(left // (alive * halvings(alive)), 1)):
                memory.deal, first, left = memory.deal + 1, 0.0, left - alive
                for place in range(alive):
                    memory.option = place
                    worth = imagine(rules, state, own, memory)
                    first = first if place else worth
                    options[place].worth += worth
                    options[place].squares += (worth - first) * (worth - first)
            memory.rank(int(memory.agent.is_advised), alive)  # the advice stays in to the end
            alive = (alive + 1) // 2
        return options[int(memory.agent.is_advised and overrules(memory))].move

    return think


def rethinker(game: Game) -> Callable[[Any, Any, Moves, AgentMemory], None]:
    """It takes again just the step at which a memory stopped."""
    imagine, prepare = _steps(game, chooser(game))

    def rethink(rules: Any, state: Any, moves: Moves, memory: AgentMemory) -> None:
        if memory.deal:
            imagine(rules, state, Moves(), memory)
        else:
            prepare(rules, state, moves, Seat(), memory)

    return rethink


def overrules(memory: AgentMemory) -> bool:
    """A tree that met no chance has seen for itself. Elsewhere a lead may be luck."""
    advice, rival = memory.options[0], memory.options[1]
    has_seen = memory.agent.grows_tree and not memory.is_chancy and memory.deal >= ENOUGH
    return rival.worth - advice.worth > (0 if has_seen else ERRORS * math.sqrt(rival.squares))


def halvings(options: int) -> int:
    rounds = 1
    while 1 << rounds < options:
        rounds += 1
    return rounds


def _steps(game: Game, rollout: Chooser) -> tuple[Callable[..., float], Callable[..., None]]:
    view = viewer(game)
    return rollout_player(game, rollout, view), _preparer(game, rollout, view)


def _preparer(game: Game, rollout: Chooser, view: View) -> Callable[..., None]:
    redeal = game.redeal or nothing_is_secret
    probes, role_of = PROBES if game.redeal else 0, role_finder(rollout_roles(game))

    def hides_well(rules: Any, state: Any, dice: Dice) -> bool:
        """A `redeal` that only shuffles leaves a trace of the old order in a view."""
        guess = copy(state)
        for probe in range(probes):
            before = view(rules, read_only(guess), probe % state.players)
            redeal(rules, guess, probe % state.players, dice)
            if view(rules, read_only(guess), probe % state.players) != before:
                return False
        return True

    def prepare(rules: Any, state: Any, moves: Moves, real: Seat, memory: AgentMemory) -> None:
        """The options are shuffled, with the rollouts' own choice first."""
        guess, adviser, dice = copy(state), Seat(), Dice()
        memory.deal, memory.scale, memory.is_chancy = 0, 0, False
        memory.tree.clear(memory.agent.iterations * memory.agent.grows_tree)
        dice.start(memory.seed, 0, 0)
        redeal(rules, guess, state.seat, dice)
        memory.by_view = memory.agent.grows_tree and hides_well(rules, read_only(guess), dice)
        adviser.player, adviser.dice = (
            memory.agent.rollouts[role_of(guess, state.seat)],
            memory.dice,
        )
        advice = rollout(rules, read_only(guess), moves, adviser, memory)
        real.dice = adviser.dice
        for place, move in enumerate(moves):
            option = memory.options[place]
            option.move, option.worth, option.squares = move, 0.0, 0.0
            memory.swap(place, dice.below(place + 1))
        for place in range(len(moves)):
            if memory.options[place].move == advice:
                memory.swap(0, place)

    return prepare
