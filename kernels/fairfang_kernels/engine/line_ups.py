"""Who takes which role, game by game.

Games come in blocks, one game for each role. A block takes one line-up and turns the roles round
by one place a game, so that each role sits in each seat once. A shuffle of the roles lies on top:
without it, a block could meet nothing but one winning matchup.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..primitives.dice import mix
from ..primitives.records import MAX_SEATS, Numbers

MOST_LISTED = 100_000  # line-ups; past this, each block draws its own


@dataclass(frozen=True)
class LineUps:
    roles: int
    players: int
    repeats: bool
    fixed: tuple[int, ...] | None  # by seat; None for every line-up

    @property
    def rotates(self) -> bool:
        return self.fixed is None

    @property
    def count(self) -> int:
        """Counting each seat order."""
        return self.roles**self.players if self.repeats else math.perm(self.roles, self.players)

    def plays_all(self, games: int) -> bool:
        return self.count <= min(games, MOST_LISTED)

    def inflation(self, games: int) -> float:
        """How far a variance may exceed that of independent games.

        Balancing a block over seats ties its matchups together, unless every line-up gets played.
        """
        is_sample = self.rotates and not self.plays_all(games)
        return self.roles / max(self.roles - 2, 1) if is_sample else 1

    @lru_cache(maxsize=8)  # noqa: B019 (a job asks again for each cell, and for its tally)
    def deal(self, seed: int, numbers: range) -> NDArray[np.int8]:
        """A row for each game, with each seat's role. It depends on the seed and number alone."""
        if self.fixed is not None:
            return np.tile(np.array(self.fixed, np.int8), (len(numbers), 1))
        block, turned = np.divmod(np.arange(numbers.start - 1, numbers.stop - 1), self.roles)
        blocks = np.arange(block[0], block[-1] + 1)
        # Seats that may hold the same role shuffle apart, or a block could be all mirror matches.
        decks = self.players if self.repeats else 1
        if self.count <= MOST_LISTED:
            listed = _starting_with_zero(self.roles, self.players, self.repeats)
            rounds, place = np.divmod(blocks, len(listed))
            starts = listed[place]
        else:
            rounds, spare = blocks, max(self.roles, self.players)
            starts = _draws(seed, blocks, decks * self.roles, spare).argsort()[:, : self.players]
        shuffles = _draws(seed, rounds, 0, decks * self.roles).reshape(-1, decks, self.roles)
        own, seats = block - blocks[0], np.arange(self.players) % decks
        places = (starts[own] + turned[:, None]) % self.roles
        cast: Numbers = shuffles.argsort()[own[:, None], seats, places]
        return cast.astype(np.int8)


def _draws(seed: int, numbers: Numbers, skipped: int, count: int) -> Numbers:
    """From streams that no seat uses."""
    mixed: Any = mix
    streams = np.arange(count, dtype=np.uint64) + (MAX_SEATS + 1 + skipped)
    drawn: Numbers = mixed(mixed(numbers.astype(np.uint64) + mix(seed))[:, None] + streams)
    return drawn


@lru_cache(maxsize=16)
def _starting_with_zero(roles: int, players: int, repeats: bool) -> Numbers:
    """In no order, so that a run that ends part of the way through has met a fair sample."""
    rest = (
        product(range(roles), repeat=players - 1)
        if repeats
        else permutations(range(1, roles), players - 1)
    )
    listed = np.array([(0, *others) for others in rest])
    return listed[_draws(0, np.arange(len(listed)), 0, 1)[:, 0].argsort()]
