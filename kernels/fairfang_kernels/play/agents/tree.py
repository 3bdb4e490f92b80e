"""What `search` has learnt about later choices, in room that is fixed in advance."""

import math
from typing import Annotated

from ...primitives.menus import MAX_MOVES
from ...primitives.records import Array, Column, Int32, Record

MAX_DEPTH = 64  # choices, in the part of an imagined game that the tree follows
EDGES_EACH = 8  # for each iteration; when they run out, the tree stops growing
UNTRIED = 1e9  # as a worth


class Node(Record):
    """All the positions that look alike to the seat that is to choose."""

    key: int  # 0 marks a free slot
    visits: Int32
    edges: Int32  # where its own begin: one for each legal move, in their order


class Edge(Record):
    visits: int
    worth: float  # on average; later visits know more, and count for more
    doubt: float  # 1 / sqrt(visits)


class PathStep(Record):
    node: int
    edge: int
    seat: int


class Tree(Record):
    nodes: Column[Node]  # a hash table
    edges: Column[Edge]
    slots: int  # of `nodes`, a power of two
    edges_left: int
    depth: int
    path: Annotated[Array[PathStep], MAX_DEPTH]  # of the game in hand

    def clear(self, iterations: int) -> None:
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
        self.edges_left -= moves
        node.key, node.visits, node.edges = key, 0, self.edges_left
        for place in range(moves):
            edge = self.edges[node.edges + place]
            edge.visits, edge.worth, edge.doubt = 0, UNTRIED, 0.0

    def most_promising(self, node: Node, moves: int, usual: int, exploration: float) -> int:
        """The move with the highest upper bound on its worth; among equals, from `usual` on.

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
        step = self.path[self.depth]
        step.node, step.edge, step.seat = node, self.nodes[node].edges + place, seat
        self.depth += 1

    def learn(self, step: PathStep, worth: float) -> None:
        edge = self.edges[step.edge]
        self.nodes[step.node].visits += 1
        edge.worth = (edge.worth * edge.visits + 2 * worth) / (edge.visits + 2)
        edge.visits += 1
        edge.doubt = 1 / math.sqrt(edge.visits)


def slots_for(iterations: int) -> int:
    """An iteration adds one node at most, so half stay free."""
    slots = 1
    while slots < 2 * iterations:
        slots *= 2
    return slots


def edges_for(iterations: int) -> int:
    return EDGES_EACH * iterations + MAX_MOVES
