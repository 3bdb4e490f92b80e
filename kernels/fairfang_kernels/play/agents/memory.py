"""All that an agent holds while it decides. It starts afresh at every decision."""

import math
from collections.abc import Callable, Sequence

from ...model.game import Game
from ...model.strategies import AGENTS, RANDOM, Search, StrategyChoice, choose_strategy
from ...primitives.dice import Dice
from ...primitives.in_numpy import room
from ...primitives.menus import MAX_MOVES
from ...primitives.records import Column, Record, UInt64, copy
from ..script import Script, script_for, words_in
from ..seats import Player
from ..secrets.dealing import Dealing
from .past import Past, past_for
from .tree import Edge, Node, Tree, edges_for, slots_for

# An agent's weight for the manner shrinks as fast as its noise: WEIGHT over the iterations' root.
WEIGHT, MOST_WEIGHT = 4, 0.5

Seater = Callable[[StrategyChoice], Player]  # gives the record for one of a match's strategies


class Manner(Record):
    """How much the manner of a win or a loss counts; see `payoff_reader`."""

    weight: float  # in wins
    scale: int  # what leads are measured against, once a first game has set it


class Agent(Record):
    """The parameters of one `search` or `flat`, as kernels read them."""

    iterations: int
    grows_tree: bool  # true of `search`, and not of `flat`
    exploration: float
    manner_weight: float
    is_advised: bool  # its rollout strategy is not `random`, so that one's move is worth heeding
    rollouts: Column[Player]  # by role, if roles have strategies of their own


class Option(Record):
    """A move in the real game, with sums over the deals that it has met."""

    move: int
    worth: float
    squares: float  # the squares of its leads over the first option


class AgentMemory(Record):
    """The working memory that a batch's agents share, each using it for one decision at a time."""

    max_turns: int
    agents: Column[Agent]
    options: Column[Option]
    tree: Tree
    past: Past
    script: Script
    dealing: Dealing

    # For the decision in hand
    agent: Agent
    dice: Dice  # the seat's, as they were before the decision
    seed: UInt64
    by_view: bool  # whether nodes go by what their seat sees, or by the moves made since the root
    is_chancy: bool  # an imagined game has drawn on the dice, if only to redeal
    manner: Manner
    game: int  # the real game's number
    thinking_seat: int
    sealed: int  # how many of the latest decisions were sealed, and are imagined again
    seen: Column[int]  # the words of the state, redealt; with `sealed` moves
    unseen: Column[int]  # the bits of those words that differ from one redeal to another
    first_turn: int  # from which imagined games start
    chosen: int  # the move, for a caller in Python to read

    # For the imagined game in hand
    deal: int  # its deal's number, from 1; 0 while the decision is being prepared
    option: int  # the place of the option that it tries
    has_moved: bool  # whether that option has been played
    in_tree: bool  # whether it still follows the tree, or is left to the rollout strategy
    history: int  # a key for the moves made so far

    def swap(self, one: int, other: int) -> None:
        """Exchange the options at two places."""
        kept = copy(self.options[one])
        self.options[one] = self.options[other]
        self.options[other] = kept

    def rank(self, first: int, last: int) -> None:
        """Sort the options from `first` up to `last`, best first. Level ones keep their order."""
        for start in range(first + 1, last):
            place = start
            while place > first and self.options[place].worth > self.options[place - 1].worth:
                self.swap(place, place - 1)
                place -= 1


def memory_for(
    game: Game, choices: Sequence[StrategyChoice], max_turns: int, seater: Seater, dealing: Dealing
) -> AgentMemory:
    """A memory with room for the largest of these agents."""
    agents = [_agent(game, choice, seater) for choice in choices]
    most = max(agent.iterations if agent.grows_tree else 0 for agent in agents)
    tree = Tree(nodes=room(Node, slots_for(most)), edges=room(Edge, edges_for(most)))
    return AgentMemory(
        max_turns=max_turns,
        agents=agents,
        options=room(Option, MAX_MOVES),
        tree=tree,
        past=past_for(game),
        script=script_for(game),
        dealing=dealing,
        seen=room(int, words_in(game)),
        unseen=room(int, words_in(game)),
    )


def rollout_roles(game: Game) -> Sequence[str]:
    """The roles that each need a rollout strategy: none, unless the game has `role_strategies`."""
    return game.roles if game.role_strategies else ()


def _agent(game: Game, choice: StrategyChoice, seater: Seater) -> Agent:
    """An agent's record. Roles that its rollout does not suit are imagined with their default."""
    assert choice.rollout
    labels = [game.strategy_as(choice.rollout.label, role) for role in rollout_roles(game)]
    rollouts = [choose_strategy(label, game.strategies) for label in labels]
    return Agent(
        **choice.values,
        grows_tree=AGENTS[choice.name] is Search,
        manner_weight=min(WEIGHT / math.sqrt(choice.values["iterations"]), MOST_WEIGHT),
        is_advised=choice.rollout.name != RANDOM,
        rollouts=list(map(seater, rollouts or [choice.rollout])),
    )
