"""How each role fared, as whole numbers that add up."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fairfang_kernels.records import MAX_SEATS

WHOLE_WIN = math.lcm(*range(1, MAX_SEATS + 1))  # so that any share of one is a whole number

Numbers = NDArray[Any]


@dataclass(frozen=True)
class RoleTally:
    """Each game gives each role a count of seats, and a total of their shares in the win."""

    sums: Numbers  # of each role's total, then its total in the baseline, then its count
    products: Numbers  # of each of those with each
    by_seat: Numbers  # [moment, role, seat]
    matchups: Numbers  # [moment, role, opponent]; a game counts once for each such pair of seats

    @classmethod
    def of(cls, roles: int, cast: Numbers, shares: Numbers, baseline_shares: Numbers) -> Self:
        """The arrays have a row for each game and a column for each seat.

        The sums are of floats, for speed, and exact since each is far under 2**53.
        """
        games, players = cast.shape

        def by_role(values: Numbers | None) -> Numbers:
            places = (np.arange(games)[:, None] * roles + cast).ravel()
            weights = np.ones(cast.size) if values is None else values.ravel()
            return np.bincount(places, weights, games * roles).reshape(games, roles)

        def by_seat(values: Numbers) -> Numbers:
            places = (cast.astype(int) * players + np.arange(players)).ravel()
            return np.bincount(places, values.ravel(), roles * players).reshape(roles, players)

        total, count = by_role(shares), by_role(None)
        every = np.hstack([total, by_role(baseline_shares), count])
        seated, won = by_seat(np.ones(cast.shape)), by_seat(shares)
        pairs = [(count, count), (total, count), (count**2, count**2)]
        pairs += [(total**2, count**2), (total * count, count**2)]
        parts = (
            every.sum(axis=0),
            every.T @ every,
            np.array([seated, won, seated, by_seat(shares**2), won]),
            np.array([own.T @ other for own, other in pairs]),
        )
        return cls(*(part.astype(np.int64).astype(object) for part in parts))

    def __add__(self, other: Self) -> Self:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*(ours + theirs for ours, theirs in pairs))
