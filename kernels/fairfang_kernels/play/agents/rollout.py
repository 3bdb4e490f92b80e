"""One imagined game: secrets dealt again, one option, the tree's moves, and then a rollout."""

from collections.abc import Callable
from typing import Annotated, Any

from ...model.game import Game
from ...primitives.dice import Dice
from ...primitives.moves import Moves
from ...primitives.records import MAX_SEATS, Array, copy
from ..turn_loop import Chooser, GameContext, Seat, role_finder, turn_loop
from .information_sets import View, nothing_is_secret, stirred
from .memory import AgentMemory, rollout_roles
from .payoff import appraiser
from .tree import MAX_DEPTH

PATIENCE = 4  # visits for each move. Amid chance, a node that chooses sooner only adds noise


class Imagined(GameContext):
    luck: Annotated[Array[Dice], MAX_SEATS]
    worth: Annotated[Array[float], MAX_SEATS]
    unrolled: Dice  # the dice as they were when the turn began
    has_rolled: bool

    def met_chance(self) -> bool:
        return self.has_rolled or self.dice._word != self.unrolled._word


def own_luck(sitting: Imagined, seat: int) -> None:
    """A seat's nth turn has the same dice under every option, however many came before."""
    sitting.has_rolled = sitting.met_chance()
    sitting.dice.branch(sitting.luck[seat])
    sitting.unrolled = sitting.dice
    sitting.seats[seat].dice.branch(sitting.luck[seat])


def imaginer(
    game: Game, rollout: Chooser, view: View
) -> Callable[[Any, Any, Moves, AgentMemory], float]:
    """It plays `mind.option` in `mind.deal`, and gives its worth.

    The tree learns only at the end, so a game that fails can be imagined again to find out why.
    """
    redeal, worth = game.redeal or nothing_is_secret, appraiser(game)
    play_on = turn_loop(game, _explorer(rollout, view), own_luck)
    role_of = role_finder(rollout_roles(game))

    def imagine(rules: Any, real: Any, moves: Moves, mind: AgentMemory) -> float:
        state, sitting, tree = copy(real), Imagined(), mind.tree
        sitting.dice.start(mind.seed, mind.deal, 0)
        sitting.seats._size = real.players
        for seat in range(real.players):
            sitting.seats[seat].dice.branch(sitting.dice)
            sitting.luck[seat].branch(sitting.dice)
        sitting.unrolled = sitting.dice
        redeal(rules, state, real.seat, sitting.dice)
        for seat in range(real.players):
            sitting.seats[seat].player = mind.agent.rollouts[role_of(state, seat)]
        tree.depth, mind.has_moved, mind.in_tree = 0, False, True
        play_on(rules, state, moves, sitting, mind, mind.max_turns)
        mind.is_chancy |= sitting.met_chance()
        for seat in range(real.players):
            sitting.worth[seat] = worth(state, seat, state.turns - real.turns + 1, mind)
        for depth in range(tree.depth):
            tree.learn(tree.path[depth], sitting.worth[tree.path[depth].seat])
        return sitting.worth[real.seat]

    return imagine


def _explorer(rollout: Chooser, view: View) -> Chooser:
    def key_of(rules: Any, state: Any, moves: Moves, mind: AgentMemory) -> int:
        if mind.by_view:
            return stirred(view(rules, state, state.seat), len(moves)) | 1
        key = stirred(mind.history, state.seat)
        for move in moves:
            key = stirred(key, move)
        return key | 1

    def in_tree(rules: Any, state: Any, moves: Moves, usual: int, mind: AgentMemory) -> int:
        tree, key = mind.tree, key_of(rules, state, moves, mind)
        slot, place = tree.find(key), moves.place_of(usual)
        node = tree.nodes[slot]
        if not node.key and tree.edges_left >= len(moves):
            tree.grow(node, key, len(moves))
        if node.key:
            if node.visits > PATIENCE * len(moves) * mind.is_chancy:
                place = tree.most_promising(node, len(moves), place, mind.agent.exploration)
            tree.follow(slot, place, state.seat)
        mind.in_tree = node.key != 0 and node.visits > 0 and tree.depth < MAX_DEPTH
        mind.history = stirred(key, place)
        moves._picked = moves[place]
        return moves._picked

    def explore(rules: Any, state: Any, moves: Moves, seat: Seat, mind: AgentMemory) -> int:
        usual = rollout(rules, state, moves, seat, mind)
        if not mind.in_tree:
            return usual
        if mind.has_moved:
            return in_tree(rules, state, moves, usual, mind)
        move = mind.history = mind.options[mind.option].move
        if not moves.has(move):
            raise ValueError("`redeal` changes the moves of the seat that it is called for")
        mind.has_moved, mind.in_tree = True, mind.agent.grows_tree
        return move

    return explore
