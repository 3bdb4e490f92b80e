"""One imagined game: secrets dealt again, one option, the tree's moves, and then a rollout."""

from collections.abc import Callable
from typing import Annotated, Any

from ...model.game import Game
from ...primitives.dice import Dice
from ...primitives.moves import Moves
from ...primitives.records import MAX_SEATS, Array, copy
from ..script import Rewind
from ..seats import Chooser, GameContext, Seat
from ..secrets.redealing import Redeal
from ..strategy_calls import role_finder
from ..turn_loop import Imagining, turn_loop
from .information_sets import View, mixed_into
from .memory import AgentMemory, rollout_roles
from .past import may_seal
from .payoff import payoff_reader
from .tree import MAX_DEPTH

# Amid chance, a node chooses only after so many visits for each move. Sooner, it would add noise.
PATIENCE = 4


class RolloutContext(GameContext):
    """The context of an imagined game, in which each seat's turns have dice of their own."""

    luck: Annotated[Array[Dice], MAX_SEATS]  # each seat's source of dice for its turns
    worth: Annotated[Array[float], MAX_SEATS]  # of the finished game, to each seat
    unrolled: Dice  # the dice as they were when the turn began
    has_rolled: bool  # whether the dice were drawn on before this turn
    rewind: Rewind

    def met_chance(self) -> bool:
        """Whether this game has drawn on the rules' dice so far."""
        return self.has_rolled or self.dice._word != self.unrolled._word


def use_own_luck(context: RolloutContext, seat: int) -> None:
    """Take the dice for a turn from its seat's own luck.

    So a seat's nth turn has the same dice under every option, however many rolls came before.
    """
    context.has_rolled = context.met_chance()
    context.dice.branch(context.luck[seat])
    context.unrolled = context.dice
    context.seats[seat].dice.branch(context.luck[seat])


def rollout_player(
    game: Game, rollout: Chooser, redeal: Redeal, view: View, imagine_sealed: Any
) -> Callable[[Any, Any, Moves, AgentMemory], float]:
    """A function that imagines `memory.option` in `memory.deal`, and gives the game's worth.

    The tree learns only at the end, so a game that fails can be imagined again to find out why.
    """
    worth = payoff_reader(game)
    role_of, has_sealed = role_finder(rollout_roles(game)), may_seal(game)

    def arrive(
        rules: Any, state: Any, moves: Moves, context: RolloutContext, memory: AgentMemory
    ) -> None:
        if has_sealed and memory.sealed:
            imagine_sealed(rules, state, moves, context, memory)
        else:
            redeal(rules, state, state.seat, context.dice, memory.dealing)
        for seat in range(state.players):
            context.seats[seat].player = memory.agent.rollouts[role_of(state, seat)]

    play_on = turn_loop(game, _explorer(game, rollout, view), Imagining(arrive, use_own_luck))

    def imagine(rules: Any, real: Any, moves: Moves, memory: AgentMemory) -> float:
        state, context, tree = copy(real), RolloutContext(), memory.tree
        context.dice.start(memory.seed, memory.deal, 0)
        context.seats._size = real.players
        for seat in range(real.players):
            context.seats[seat].dice.branch(context.dice)
            context.luck[seat].branch(context.dice)
            context.seats[seat].game = memory.game
        context.unrolled = context.dice
        tree.depth, memory.has_moved, memory.in_tree = 0, False, True
        play_on(rules, state, moves, context, memory, memory.max_turns)
        memory.is_chancy |= context.met_chance()
        for seat in range(real.players):
            context.worth[seat] = worth(
                state, seat, state.turns - memory.first_turn + 1, memory.manner
            )
        for depth in range(tree.depth):
            tree.learn(tree.path[depth], context.worth[tree.path[depth].seat])
        return float(context.worth[real.seat])

    return imagine


def _explorer(game: Game, rollout: Chooser, view: View) -> Chooser:
    """What picks an imagined game's moves: the option being tried, the tree, and then `rollout`."""
    has_questions = bool(game.turn)

    def key_of(rules: Any, state: Any, moves: Moves, memory: AgentMemory) -> int:
        """The key of this position's node. It is never 0, which marks a free slot."""
        if not memory.by_view:
            key = mixed_into(memory.history, state.seat)
        elif has_questions:  # whose options may follow from variables
            key = view(rules, state, state.seat, memory.dealing)
        else:
            return mixed_into(view(rules, state, state.seat, memory.dealing), len(moves)) | 1
        for move in moves:
            key = mixed_into(key, move)
        return key | 1

    def in_tree(rules: Any, state: Any, moves: Moves, usual: int, memory: AgentMemory) -> int:
        """The tree's move here, adding a node if need be. `usual` is the rollout strategy's."""
        tree, key = memory.tree, key_of(rules, state, moves, memory)
        slot, place = tree.find(key), moves.place_of(usual)
        node = tree.nodes[slot]
        if not node.key and tree.edges_left >= len(moves):
            tree.grow(node, key, len(moves))
        if node.key:
            if node.visits > PATIENCE * len(moves) * memory.is_chancy:
                place = tree.most_promising(node, len(moves), place, memory.agent.exploration)
            tree.follow(slot, place, state.seat)
        memory.in_tree = node.key != 0 and node.visits > 0 and tree.depth < MAX_DEPTH
        memory.history = mixed_into(key, place)
        moves._picked = moves[place]
        return moves._picked

    def explore(rules: Any, state: Any, moves: Moves, seat: Seat, memory: AgentMemory) -> int:
        usual = rollout(rules, state, moves, seat, memory)
        if not memory.in_tree:
            return usual
        is_others = memory.has_moved or state.seat != memory.thinking_seat
        if has_questions and state._asking.is_at_once and is_others:
            memory.in_tree = not memory.has_moved
            return usual
        if memory.has_moved:
            return in_tree(rules, state, moves, usual, memory)
        move = memory.history = memory.options[memory.option].move
        if not moves.has(move):
            raise ValueError("`redeal` changes the moves of the seat that it is called for")
        memory.has_moved, memory.in_tree = True, memory.agent.grows_tree
        return move

    return explore
