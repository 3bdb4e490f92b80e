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
    """The way that a match gives out its factions: fixed by seat, or every line-up in turn."""

    roles: int  # how many the game has
    players: int
    repeats: bool  # several seats may take the same role
    fixed: tuple[int, ...] | None  # each seat's role; None to play every line-up

    @property
    def rotates(self) -> bool:
        """Whether roles change seats from game to game."""
        return self.fixed is None

    @property
    def count(self) -> int:
        """How many line-ups there are, counting each order of the seats as another."""
        return self.roles**self.players if self.repeats else math.perm(self.roles, self.players)

    def plays_all(self, games: int) -> bool:
        """Whether so many games are enough for every line-up to be played."""
        return self.count <= min(games, MOST_LISTED)

    def inflation(self, games: int) -> float:
        """The factor by which a variance over so many games may exceed that of independent ones.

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
            line_ups = listed[place]
        else:
            rounds = blocks
            drawn = max(self.roles, self.players)
            line_ups = _draws(seed, blocks, decks * self.roles, drawn).argsort()[:, : self.players]
        shuffles = _draws(seed, rounds, 0, decks * self.roles).reshape(-1, decks, self.roles)
        in_blocks = block - blocks[0]
        seat_decks = np.arange(self.players) % decks
        places = (line_ups[in_blocks] + turned[:, None]) % self.roles
        dealt: Numbers = shuffles.argsort()[in_blocks[:, None], seat_decks, places]
        return dealt.astype(np.int8)


def _draws(seed: int, numbers: Numbers, skipped: int, count: int) -> Numbers:
    """`count` random words for each of `numbers`, from streams that no seat uses.

    It passes over the first `skipped` of those streams.
    """
    mixed: Any = mix
    streams = np.arange(count, dtype=np.uint64) + (MAX_SEATS + 1 + skipped)
    drawn: Numbers = mixed(mixed(numbers.astype(np.uint64) + mix(seed))[:, None] + streams)
    return drawn


@lru_cache(maxsize=16)
def _starting_with_zero(roles: int, players: int, repeats: bool) -> Numbers:
    """Every line-up in which the first seat has role 0.

    They are shuffled, so that a run that ends part of the way through has met a fair sample.
    """
    rest = (
        product(range(roles), repeat=players - 1)
        if repeats
        else permutations(range(1, roles), players - 1)
    )
    listed = np.array([(0, *others) for others in rest])
    return listed[_draws(0, np.arange(len(listed)), 0, 1)[:, 0].argsort()]
