"""All that an agent holds while it decides. It starts afresh at every decision."""

from collections.abc import Sequence

from ...model.game import Game
from ...model.strategies import AGENTS, RANDOM, Search, StrategyChoice, choose_strategy
from ...primitives.dice import Dice
from ...primitives.menus import MAX_MOVES
from ...primitives.records import Column, Record, UInt64, copy, room
from ..turn_loop import Player, player_record
from .tree import Edge, Node, Tree, edges_for, slots_for


class Agent(Record):
    iterations: int
    grows_tree: bool
    exploration: float
    is_advised: bool  # its rollouts are no random ones, so their own choice counts for something
    rollouts: Column[Player]  # by role, if roles have strategies of their own


class Option(Record):
    """A move in the real game, with sums over the deals that it has met."""

    move: int
    worth: float
    squares: float  # of its lead over the first option


class AgentMemory(Record):
    max_turns: int
    agents: Column[Agent]
    options: Column[Option]
    tree: Tree

    # This decision
    agent: Agent
    dice: Dice  # the seat's, as they were before it
    seed: UInt64
    by_view: bool  # nodes go by what their seat sees; or else by the moves since the real one
    is_chancy: bool  # an imagined game has drawn on the dice, if only to redeal
    scale: int  # see `worth`
    chosen: int  # for Python to read

    # This imagined game
    deal: int
    option: int
    has_moved: bool
    in_tree: bool
    history: int

    def swap(self, one: int, other: int) -> None:
        kept = copy(self.options[one])
        self.options[one] = self.options[other]
        self.options[other] = kept

    def rank(self, first: int, last: int) -> None:
        """These options, best first. Those that are level keep their order."""
        for start in range(first + 1, last):
            place = start
            while place > first and self.options[place].worth > self.options[place - 1].worth:
                self.swap(place, place - 1)
                place -= 1


def memory_for(game: Game, choices: Sequence[StrategyChoice], max_turns: int) -> AgentMemory:
    if not choices:
        return AgentMemory()
    agents = [_agent(game, choice) for choice in choices]
    most = max(agent.iterations * agent.grows_tree for agent in agents)
    tree = Tree(nodes=room(Node, slots_for(most)), edges=room(Edge, edges_for(most)))
    return AgentMemory(
        max_turns=max_turns, agents=agents, options=room(Option, MAX_MOVES), tree=tree
    )


def rollout_roles(game: Game) -> Sequence[str]:
    return game.roles if game.role_strategies else ()


def _agent(game: Game, choice: StrategyChoice) -> Agent:
    """Roles that its rollout does not suit are imagined with their own default."""
    assert choice.rollout
    labels = [game.strategy_as(choice.rollout.label, role) for role in rollout_roles(game)]
    rollouts = [choose_strategy(label, game.strategies) for label in labels]
    return Agent(
        **choice.values,
        grows_tree=AGENTS[choice.name] is Search,
        is_advised=choice.rollout.name != RANDOM,
        rollouts=list(map(player_record, rollouts or [choice.rollout])),
    )
