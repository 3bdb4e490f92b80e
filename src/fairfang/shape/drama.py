"""From a game's chances: how the lead changes, and when the result is settled."""

from itertools import groupby
from typing import Any

import numpy as np

from fairfang_kernels.onlooker import judge
from fairfang_kernels.records import Numbers

from ..figures import LEAD, LOOKS, SURE
from .chances import QUARTERS, Watched, by_quarter, rounds, without_noise

NOBODY = -1
ERRORS = 3  # a chance that is so many standard errors from every limit needs no more playouts
SLACK = 1e-9  # so that rounding does not decide a chance that lies right at a limit


def looks(turns: int) -> list[int]:
    return sorted({turns * look // LOOKS for look in range(LOOKS * bool(turns))})


def drama(game: Watched, kept: Any, end: Any, playouts: int) -> list[tuple[float, ...]]:
    """The readings of lead changes, comebacks and being settled. `kept` has the `looks`."""
    turns, result = looks(end.turns), game.shares(np.array([judge(game.match.game)(end)]))[0]
    quarters = _chances(game, kept, result > 0, playouts)

    def read(chances: Numbers) -> tuple[float, float, float]:
        leaders = _leaders(game, np.vstack([chances, result]))[0].tolist()
        changes = len(list(groupby(each for each in leaders if each != NOBODY))) - 1
        halfway = leaders[turns.index(end.turns // 2) if turns else -1]
        open_until = np.flatnonzero(chances[:, result > 0].sum(axis=1) < SURE - SLACK)
        settled = [*turns, end.turns][open_until[-1] + 1] / end.turns if len(open_until) else 0
        return max(changes, 0), is_won and halfway != NOBODY and not result[halfway], settled

    # With no rivals, the game itself wins what the table does not.
    is_won = not result[-1] or game.parties == 1
    whole, *parts = map(read, [quarters.mean(axis=0), *quarters])
    ends = list(map(without_noise, whole, zip(*parts, strict=True)))
    return list(zip((1, is_won, 1), whole, ends, ends, strict=True))


def _leaders(game: Watched, chances: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """By position: who leads, and the two best chances."""
    running = chances[:, : max(game.parties, 2)]
    second, first = np.sort(running)[:, -2:].T
    return np.where(first - second >= LEAD - SLACK, running.argmax(axis=1), NOBODY), first, second


def _chances(game: Watched, kept: Any, result: Numbers, most: int) -> Numbers:
    """By quarter, look and party. Where noise cannot matter, all quarters hold their mean."""
    sums, open_looks = np.zeros((QUARTERS, len(kept), len(result))), np.arange(len(kept))
    chances = sums.copy()
    for lot in rounds(most):
        if not len(open_looks):
            break
        sums[:, open_looks] += by_quarter(game.outcomes(kept, open_looks.tolist(), lot))
        own = chances[:, open_looks] = sums[:, open_looks] * QUARTERS / lot.stop
        mean = own.mean(axis=0)
        _, first, second = _leaders(game, mean)
        lead_error = np.sqrt((np.maximum(first + second, LEAD)) / lot.stop)
        result_error = np.sqrt(SURE * (1 - SURE) / lot.stop)
        is_clear = abs(first - second - LEAD) > ERRORS * lead_error
        is_clear &= abs(mean[:, result].sum(axis=1) - SURE) > ERRORS * result_error
        chances[:, open_looks[is_clear]] = mean[is_clear]
        open_looks = open_looks[~is_clear]
    return chances
