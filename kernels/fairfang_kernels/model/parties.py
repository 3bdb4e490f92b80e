"""Who can win a game, and what share of a win each gets.

A party is whoever wins or loses as one: a seat, a side, or the whole table in a co-operative or
solo game. The rest of fairfang asks `Parties`, and need not know which kind a game has.

How a game came out is one number, its result:

    bits 0 to 7    one for each seat that won
    bit 8          TIED: it was a draw
    bit 9          STOPPED: the game called itself off
    bits 10 to 17  one for each side that won
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Literal, TypeVar

import numpy as np

from ..primitives.records import MAX_SEATS, Numbers

MAX_SIDES = 8
TIED, STOPPED, FIRST_SIDE = 1 << MAX_SEATS, 2 << MAX_SEATS, 4 << MAX_SEATS
RESULTS = FIRST_SIDE << MAX_SIDES  # every result is less than this
WHOLE_WIN = math.lcm(*range(1, MAX_SEATS + 1))  # so that any share of a win is a whole number

Results = TypeVar("Results", int, Numbers)


def winners_share(winners: int, is_split: bool) -> int:
    """What each winner gets, out of WHOLE_WIN. Rivals split a win, and partners each get it all.

    `winners` has one bit for each. This is the one definition, for kernels and statistics alike.
    """
    return WHOLE_WIN // max(winners.bit_count(), 1) if is_split else WHOLE_WIN


def draw_share(parties: int) -> float:
    """What a draw is worth to a player who is choosing a move: an even share of a win."""
    return 1 / max(parties, 2)


def winning_seats(state: Any, cooperative: bool) -> int:
    """One bit for each seat that has won. In a co-operative game, a win for one is for all."""
    winners: int = state.winners
    everybody: int = (1 << state.players) - 1
    return everybody * (winners != 0) if cooperative else winners  # which suits arrays too


def who_won(winners: Numbers, count: int) -> Numbers:
    """The lowest `count` bits of each number, as 1 or 0 along a further axis."""
    won: Numbers = winners[..., None] >> np.arange(count) & 1
    return won


@cache
def _shares_by_winners(count: int, is_split: bool) -> Numbers:
    each = np.array([winners_share(winners, is_split) for winners in range(TIED)])
    shares: Numbers = who_won(np.arange(TIED), count) * each[:, None]
    return shares


def win_shares(winners: Numbers, count: int, is_split: bool = True) -> Numbers:
    """The share of each of `count` contenders, out of WHOLE_WIN, along a further axis."""
    return _shares_by_winners(count, is_split).take(winners & TIED - 1, axis=0)


@dataclass(frozen=True)
class Parties:
    """Those who can win a game at one number of players: its seats, its sides, or the table."""

    kind: Literal["seat", "side", "table"]
    players: int
    roles: Mapping[str, Sequence[str]] = field(default_factory=dict)  # of each side

    @property
    def names(self) -> list[str]:
        """Each party's name in a figure, as in "win_rate.2". The table has none."""
        return [str(seat + 1) for seat in range(self.players)] if self.are_seats else [*self.roles]

    @cached_property
    def count(self) -> int:
        """How many parties there are. The table is one."""
        return len(self.names) or 1

    @property
    def are_rivals(self) -> bool:
        """Whether they play against each other, so that there can be a gap between them."""
        return self.kind != "table"

    @property
    def are_seats(self) -> bool:
        """Whether each seat plays for itself, so that seats which win together split the win."""
        return self.kind == "seat"

    def place_of(self, seat: int, role: str | None) -> int:
        """The place, among the parties, of the one that a seat with this role belongs to."""
        if self.are_seats:
            return seat
        return next((place for place, roles in enumerate(self.roles.values()) if role in roles), 0)

    def winners(self, results: Results) -> Results:
        """One bit for each party that won, from one game's result or an array of them."""
        return results // FIRST_SIDE if self.roles else results & (1 << self.count) - 1

    def shares(self, results: Numbers) -> Numbers:
        """Each party's share of each win, out of WHOLE_WIN, along a further axis."""
        return win_shares(self.winners(results), self.count)

    def seat_shares(self, results: Numbers) -> Numbers:
        """Each seat's share of each win, out of WHOLE_WIN, along a further axis."""
        return win_shares(results, self.players, is_split=self.are_seats)
