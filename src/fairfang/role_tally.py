"""How each role fared, as whole numbers that add up."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from fairfang_kernels.model.usage import WHOLE_WIN
from fairfang_kernels.primitives.records import Numbers


def won_by_seat(winners: Numbers, players: int) -> Numbers:
    """By game and seat, 1 or 0."""
    won: Numbers = winners[:, None] >> np.arange(players) & 1
    return won


def shares_of(winners: Numbers, players: int, has_rivals: bool) -> Numbers:
    """By game and seat, out of WHOLE_WIN."""
    won = won_by_seat(winners, players)
    rivals = np.maximum(won.sum(axis=1, keepdims=True), 1) if has_rivals else 1
    shares: Numbers = won * (WHOLE_WIN // rivals)
    return shares


@dataclass(frozen=True, eq=False)
class RoleTally:
    """Each game gives each role a count of seats, and a total of their shares in the win."""

    sums: Numbers  # of each role's total, then its total in the baseline, then its count
    products: Numbers  # of each of those with each
    by_seat: Numbers  # [moment, role, seat]
    matchups: Numbers  # [moment, role, opponent]; a game counts once for each such pair of seats

    @classmethod
    def of(
        cls, roles: int, cast: Numbers, shares: Numbers, baseline_shares: Numbers, times: Numbers
    ) -> Self:
        """The arrays have a row for each kind of game, which came so many times, and a column for
        each seat. The sums are of floats, for speed, and exact since each is under 2**53.
        """
        kinds, players = cast.shape
        weights = times[:, None]

        def by_role(values: Numbers) -> Numbers:
            places = (np.arange(kinds)[:, None] * roles + cast).ravel()
            return np.bincount(places, values.ravel(), kinds * roles).reshape(kinds, roles)

        def by_seat(values: Numbers) -> Numbers:
            places, own = (cast * players + np.arange(players)).ravel(), (values * weights).ravel()
            return np.bincount(places, own, roles * players).reshape(roles, players)

        total, count = by_role(shares), by_role(np.ones(cast.shape))
        every = np.hstack([total, by_role(baseline_shares), count])
        seated, won = by_seat(np.ones(cast.shape)), by_seat(shares)
        pairs = [(count, count), (total, count), (count**2, count**2)]
        pairs += [(total**2, count**2), (total * count, count**2)]
        parts = (
            times @ every,
            every.T @ (every * weights),
            np.array([seated, won, seated, by_seat(shares**2), won]),
            np.array([own.T @ (other * weights) for own, other in pairs]),
        )
        return cls(*(part.astype(np.int64).astype(object) for part in parts))

    def __eq__(self, other: object) -> bool:
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))

    def __add__(self, other: Self) -> Self:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*(ours + theirs for ours, theirs in pairs))
