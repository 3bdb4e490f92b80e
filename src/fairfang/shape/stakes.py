"""Whether a turn offers a real choice: one whose options differ in their player's chances."""

import math
from typing import Any

import numpy as np

from fairfang_kernels.records import Numbers

from ..figures import STAKE
from .chances import QUARTERS, Watched, by_quarter, rounds, without_noise

DEPTH = 2  # times a position's playouts, for each option
BUDGET = 16  # options at that depth, for a whole turn
ERRORS = 3.5
STREAMS = 2**40  # of decisions, clear of those of positions


def is_real(game: Watched, trace: Any, playouts: int) -> tuple[float, float, float]:
    """As seen, and the least and the most without noise. All options meet the same luck."""
    posed = min(trace.decisions, len(trace.options))
    worths = {d: np.zeros((trace.options[d], 0)) for d in range(posed)}  # by option and playout
    budget, has_more = BUDGET * DEPTH * playouts, posed < trace.decisions
    first = budget // sum(map(len, worths.values())) // QUARTERS * QUARTERS
    lots = rounds(DEPTH * playouts)
    for lot in lots if first >= lots[0].stop else [range(max(first, QUARTERS))]:
        budget -= len(lot) * sum(map(len, worths.values()))
        if budget < 0 and lot.start:
            break
        for decision, own in list(worths.items()):
            starts = [(decision, option, STREAMS + decision) for option in range(len(own))]
            more = game.worth(game.winners(trace.posed, starts, lot), trace.posed[decision].seat)
            own = worths[decision] = np.hstack([own, more])
            stake, doubt = float(np.ptp(own.mean(axis=1))), ERRORS * _error(own)
            if stake - doubt > STAKE:
                return 1, 1, 1
            if stake + doubt < STAKE:
                del worths[decision]
    if any(own.shape[1] < lots[-1].stop for own in worths.values()):  # too many options to tell
        return any(map(_holds_up, worths.values())), 0, 1
    seen, *parts = np.any([[False] * (1 + QUARTERS), *map(_seems_real, worths.values())], axis=0)
    end = without_noise(int(seen), parts)
    return int(seen), end, 1 if has_more else end


def _error(worths: Numbers) -> float:
    """Of the difference between two options, with room for a rare one that has not turned up."""
    means, playouts = worths.mean(axis=1), worths.shape[1]
    variance = max(
        (worths - worths[end]).var(axis=1).max() for end in (means.argmax(), means.argmin())
    )
    return math.sqrt((variance + ERRORS / playouts) / playouts)


def _seems_real(worths: Numbers) -> list[bool]:
    """On all the playouts, and then on each quarter."""
    quarters = by_quarter(worths) * QUARTERS / worths.shape[1]
    return [bool(np.ptp(means) >= STAKE) for means in (quarters.mean(axis=0), *quarters)]


def _holds_up(worths: Numbers) -> bool:
    """Half of the playouts pick the best and the worst option, and the others compare those."""
    picking, testing = worths[:, ::2].mean(axis=1), worths[:, 1::2].mean(axis=1)
    return bool(testing[picking.argmax()] - testing[picking.argmin()] >= STAKE)
