"""Usage: how often each card or action is taken, and how its takers fare."""

import math
from collections.abc import Iterator
from typing import Any

from fairfang_kernels.engine.match import Match
from fairfang_kernels.model.parties import WHOLE_WIN
from fairfang_kernels.model.usage import Usage
from fairfang_kernels.play.game_row import usage_start
from fairfang_kernels.play.reduce_rows import ALL
from fairfang_kernels.play.usage import COLUMNS, GAINS, TAKERS, TIMES, WINS

from ..results.base import Estimate
from ..results.run import Use
from . import intervals
from .tally import Sums, Tally
from .training_luck import UNBOUNDED, widened

USAGE = "."  # the key of a usage sum in a tally is this, which is no figure's name, and a column


def figures(match: Match) -> Iterator[tuple[tuple[str, int], tuple[Any, ...]]]:
    """The sums that usage needs: each one's key in a tally, and its `ColumnSpec`'s fields."""
    for usage, _, first in _kinds(match):
        for part in TIMES, TAKERS:
            yield (USAGE, first + part), (first + part, 1, ALL, False)
        for part in (WINS, GAINS) if usage.gains else (WINS,):
            yield (USAGE, first + part), (first + part, 0, TIMES - part, False)


def uses_in(match: Match, tally: Tally, z: float) -> dict[str, dict[str, Use]]:
    """Work out how each card or action was used, by its table's title and its name."""
    found = _uses(match, tally, z)
    by_learner = [_uses(match, own, 0) for own in tally.by_learner.values() if match.efforts]
    for title, table in found.items() if by_learner else ():
        for name, use in table.items():
            owns = [dict(own[title][name]) for own in by_learner]
            bounds = {"times": (0, math.inf), "gain": UNBOUNDED}
            wider = {
                key: widened(value, (own[key] for own in owns), z, bounds.get(key, (0, 1)))
                for key, value in use
            }
            table[name] = use.model_copy(update=wider)
    return found


def _uses(match: Match, tally: Tally, z: float) -> dict[str, dict[str, Use]]:
    found: dict[str, dict[str, Use]] = {}
    seats = 1 if match.usage_seat else match.players
    for usage, name, first in _kinds(match):
        times, takers = (tally.sums[USAGE, first + part] for part in (TIMES, TAKERS))
        wins, gains = (tally.sums.get((USAGE, first + part)) for part in (WINS, GAINS))
        table = found.setdefault(usage.title, {})
        while name in table:
            name += " again"
        times_bounds = intervals.likely_bounds(times.least, times.most, times.games)
        table[name] = Use(
            times=_mean(times, times_bounds, seats, z),
            takers=_mean(takers, (0, seats), seats, z),
            win_rate=_mean(wins, (0, WHOLE_WIN), WHOLE_WIN, z) if wins else None,
            gain=_mean(gains, _gain_bounds(gains), 1, z) if gains else None,
        )
    return found


def _kinds(match: Match) -> Iterator[tuple[Usage, str, int]]:
    """Each card or action that is counted: its table, its name, and its first column in a row."""
    start = usage_start(match.game, match.players)
    for usage, room in match.game.usage_tables().items():
        for kind, name in enumerate(usage.names_in(match.settings)[:room]):
            if name or not usage.question:
                yield usage, name, start + kind * len(COLUMNS)
        start += room * len(COLUMNS)


def _gain_bounds(gains: Sums) -> intervals.Bounds:
    """Bounds on the gain from one taking, which lies between nothing and its game's total."""
    return intervals.likely_bounds(min(gains.least, 0), max(gains.most, 0), gains.games)


def _mean(sums: Sums, bounds: intervals.Bounds, whole: int, z: float) -> Estimate:
    """An average and its interval, divided by `whole`."""
    found = intervals.average(sums, bounds, z)
    return Estimate(found.mean / whole, found.low / whole, found.high / whole)
