"""What `search` has learnt about later choices, in room that is fixed in advance."""

import math
from typing import Annotated

from ...primitives.menus import MAX_MOVES
from ...primitives.records import Array, Column, Int32, Record

MAX_DEPTH = 64  # choices, in the part of an imagined game that the tree follows
EDGES_PER_ITERATION = 8  # when they run out, the tree stops growing
UNTRIED = 1e9  # the worth of a move that has not been tried, so that it comes first


class Node(Record):
    """All the positions that look alike to the seat that is to choose."""

    key: int  # 0 marks a free slot
    visits: Int32
    edges: Int32  # where its edges begin: one for each legal move, in their order


class Edge(Record):
    """One move from a node, with what it has been worth to the seat that chooses there."""

    visits: int
    worth: float  # on average; later visits know more, and count for more
    doubt: float  # 1 / sqrt(visits)


class PathStep(Record):
    """One choice that an imagined game made in the tree, kept until the game's worth is known."""

    node: int
    edge: int
    seat: int


class Tree(Record):
    """The nodes and edges of one decision's search, and the path of the game being imagined."""

    nodes: Column[Node]  # a hash table
    edges: Column[Edge]
    slots: int  # how many of `nodes` are in use, a power of two
    edges_left: int
    depth: int  # how many steps of `path` are filled
    path: Annotated[Array[PathStep], MAX_DEPTH]  # of the imagined game in hand

    def clear(self, iterations: int) -> None:
        """Empty the tree, for a search of so many iterations."""
        self.slots, self.edges_left = slots_for(iterations), edges_for(iterations)
        for slot in range(self.slots):
            self.nodes[slot].key = 0

    def find(self, key: int) -> int:
        """The slot of the node with this key, or a free one for it."""
        slot = key >> 32 & self.slots - 1
        while self.nodes[slot].key and self.nodes[slot].key != key:
            slot = slot + 1 & self.slots - 1
        return slot

    def grow(self, node: Node, key: int, moves: int) -> None:
        """Make a free slot the node for this key, with an untried edge for each of its moves."""
        self.edges_left -= moves
        node.key, node.visits, node.edges = key, 0, self.edges_left
        for place in range(moves):
            edge = self.edges[node.edges + place]
            edge.visits, edge.worth, edge.doubt = 0, UNTRIED, 0.0

    def most_promising(self, node: Node, moves: int, usual: int, exploration: float) -> int:
        """The place of the move with the highest upper bound; among equals, from `usual` on.

        Starting from the first would make a seat favour some moves for their numbers alone.
        """
        # A fourth root in place of UCB's root of a logarithm: every machine rounds it alike.
        bonus = exploration * math.sqrt(math.sqrt(node.visits))
        best, highest, place = usual, -UNTRIED, usual
        for _ in range(moves):
            edge = self.edges[node.edges + place]
            bound = edge.worth + bonus * edge.doubt
            best, highest = place if bound > highest else best, max(bound, highest)
            place = 0 if place + 1 == moves else place + 1
        return best

    def follow(self, node: int, place: int, seat: int) -> None:
        """Add a step to the path: at the node in this slot, `seat` took the move at `place`."""
        step = self.path[self.depth]
        step.node, step.edge, step.seat = node, self.nodes[node].edges + place, seat
        self.depth += 1

    def learn(self, step: PathStep, worth: float) -> None:
        """Count a finished game's worth towards the move that was taken at one step of its path."""
        edge = self.edges[step.edge]
        self.nodes[step.node].visits += 1
        edge.worth = (edge.worth * edge.visits + 2 * worth) / (edge.visits + 2)
        edge.visits += 1
        edge.doubt = 1 / math.sqrt(edge.visits)


def slots_for(iterations: int) -> int:
    """How many slots a search needs. An iteration adds one node at most, so half stay free."""
    slots = 1
    while slots < 2 * iterations:
        slots *= 2
    return slots


def edges_for(iterations: int) -> int:
    """How many edges a search gets: a few for each iteration, and the most that one node needs."""
    return EDGES_PER_ITERATION * iterations + MAX_MOVES
