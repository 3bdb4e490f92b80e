"""Reading the rows that a kernel writes, one for each game: as a `Tally`, or by column."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from fairfang_kernels.engine.cpu import Buffer, Device
from fairfang_kernels.engine.learners import games_by_learner
from fairfang_kernels.engine.match import Match, Rows
from fairfang_kernels.model.parties import RESULTS, TIED, who_won
from fairfang_kernels.play import reduce_rows
from fairfang_kernels.play.game_row import (
    ENDING,
    METRICS,
    RESULT,
    SCORE,
    TURNS,
    UNFINISHED,
    usage_start,
)
from fairfang_kernels.play.reduce_rows import (
    ALL,
    FAR,
    HALF,
    KINDS,
    LENGTHS,
    LINE_UPS,
    OUTCOMES,
    ROLE_BITS,
    SCORES,
    SPLIT,
    SUMS,
)
from fairfang_kernels.primitives.in_numpy import column
from fairfang_kernels.primitives.records import Int8, Int32, Numbers

from ..results import figures as names
from ..stats import usage
from ..stats.tally import GameOutcome, Products, RoleTally, Sums, Tally

FIRST_SLOTS = 2**11  # in each hash table that games are counted in
GROWTH = 8  # how many times larger the tables are made, when one proves too crowded

SumsKey = tuple[str, int | None]  # a figure, and a seat or None for all


def tally(
    device: Device, match: Match, seed: int, numbers: range, rows: Buffer, baseline: Buffer
) -> Tally:
    """Have a device sum up one cell's rows, paired game by game with the baseline's.

    For the baseline's own tally, pass the very same object as `rows` and as `baseline`.
    """
    return _tally(device, match, numbers, _seat_roles(match, seed, numbers), rows, baseline)


def tallies_by_learner(
    device: Device, match: Match, seed: int, numbers: range, rows: Rows, baseline: Rows
) -> dict[int, Tally]:
    """A `tally` of each learner's own games. The numbers of their examples mean nothing."""
    found, roles = {}, _seat_roles(match, seed, numbers)
    for learner, games in games_by_learner(numbers).items():
        own = rows[games]
        paired = own if rows is baseline else baseline[games]
        own_roles = roles[games] if match.rotates else roles
        found[learner] = _tally(device, match, range(len(own)), own_roles, own, paired)
    return found


def _seat_roles(match: Match, seed: int, numbers: range) -> Any:
    return match.line_ups.deal(seed, numbers) if match.line_ups and match.rotates else []


def _tally(
    device: Device, match: Match, numbers: range, seat_roles: Any, rows: Buffer, baseline: Buffer
) -> Tally:
    figures = _figures(match, is_paired=rows is not baseline)
    played = reduce_rows.Played(
        games=len(numbers),
        stretch=device.stretch,
        width=match.width,
        players=match.players,
        has_score=bool(match.game.score),
        rows=device.column(Int32, rows),
        baseline=device.column(Int32, baseline),
        roles=column(Int8, seat_roles),
        figures=column(reduce_rows.ColumnSpec, list(figures.values())),
    )
    totals, bounds, tables = _count(device, played, len(figures), match.rotates)
    sums, products = {}, {}
    ends = dict(zip(figures, bounds, strict=True))
    for metric in match.game.metrics:  # its least and most are of one seat, not of a game's total
        leasts, mosts = zip(
            *(ends[metric.name, seat] for seat in range(match.players)), strict=True
        )
        ends[metric.name, None] = min(leasts), max(mosts)
    for name, figure_sums in zip(figures, totals, strict=True):
        games, count, total, count_squares, mixed, low, high, *paired = figure_sums
        if games:
            squares = low + (high << SPLIT)
            sums[name] = Sums(games, count, total, count_squares, squares, mixed, *ends[name])
        if rows is not baseline and name[1] is None:
            products[name[0]] = Products(paired[0] + (paired[1] << SPLIT), *paired[2:])
    by_length = tables[LENGTHS]  # whose keys are twice the length, plus 1 if unfinished
    lengths, firsts = Counter[int](), []
    for is_unfinished in 0, 1:
        keys, games_of, from_end = by_length[:, by_length[0] % 2 == is_unfinished]
        turns = (keys // 2).tolist()
        lengths.update(dict(zip(turns, games_of.tolist(), strict=True)))
        firsts.append(dict(zip(turns, (numbers.stop - from_end).tolist(), strict=True)))
    return Tally(
        games=len(numbers),
        outcomes=Counter({_outcomes(key): games for key, games in _pairs(tables[OUTCOMES])}),
        lengths=lengths,
        scores=Counter(dict(_pairs(tables[SCORES]))),
        roles=_roles(match, *tables[LINE_UPS][:2]) if match.rotates else None,
        sums=sums,
        products=products,
        first_finished=firsts[0],
        first_unfinished=firsts[1],
    )


def _figures(match: Match, is_paired: bool) -> dict[SumsKey, tuple[Any, ...]]:
    """Every figure to be summed, by its key in a tally, as the fields of a `ColumnSpec`."""
    figures: dict[SumsKey, Any] = {(names.TURNS, None): (TURNS, 1, ALL, is_paired)}
    if match.game.score:
        figures[names.SCORE, None] = SCORE, 1, ALL, is_paired
    metrics = match.game.metrics
    firsts = {metric.name: METRICS + place * match.players for place, metric in enumerate(metrics)}
    for metric in metrics:
        first = firsts[metric.name]
        among = firsts[metric.among] - first if metric.among else ALL
        figures[metric.name, None] = first, match.players, among, is_paired
        for seat in range(match.players):
            figures[metric.name, seat] = first + seat, 1, among, False
    return figures | dict(usage.figures(match))


def _count(
    device: Device, played: reduce_rows.Played, figures: int, has_roles: bool
) -> tuple[Any, Any, list[Numbers]]:
    """Run the counting kernel, with larger hash tables until every game fits.

    It gives each figure's sums; each figure's least and most; and a table for each kind of key,
    with rows for the keys in order, their games, and how early the first of those came.
    """
    slots = FIRST_SLOTS
    is_counted = {
        OUTCOMES: True,
        LENGTHS: True,
        SCORES: played.has_score,
        LINE_UPS: has_roles,
    }
    expected = [played.games if is_counted[kind] else 0 for kind in KINDS]
    while True:
        ends = list(accumulate([figures * SUMS * 2, figures * 2, *[len(KINDS) * slots] * 3]))
        parts = list(map(slice, [0, *ends], ends))
        buffer = device.zeros(ends[-1])  # one, since a GPU takes long over each
        views = [buffer[part] for part in parts]
        halves, bounds, *tables = (device.column(int, view) for view in views)
        totals = reduce_rows.Totals(halves=halves, bounds=bounds)
        counts = reduce_rows.Counts(
            slots=slots, keys=tables[0], games=tables[1], earliest=tables[2]
        )
        device.count(played, totals, counts)
        fetched = device.fetch(buffer)
        entries = fetched[ends[1] :].reshape(3, len(KINDS), slots)  # keys, games and the earliest
        used = [entries[:, kind].take((entries[1, kind] > 0).nonzero()[0], 1) for kind in KINDS]
        if [table[1].sum() for table in used] == expected:
            break
        slots *= GROWTH
    low, high = fetched[parts[0]].reshape(figures, SUMS, 2).transpose(2, 0, 1)
    sums = low.astype(object) + (high.astype(object) << HALF) if high.any() else low
    extremes = (fetched[parts[1]].reshape(figures, 2) - FAR) * [-1, 1]
    return sums.tolist(), extremes.tolist(), [table[:, table[0].argsort()] for table in used]


def _pairs(table: Numbers) -> Any:
    """Each key of a table from `_count`, with its games."""
    return table[:2].T.tolist()


@lru_cache(maxsize=2**14)  # so that many cells share one copy
def _outcomes(key: int) -> tuple[GameOutcome, GameOutcome]:
    """Decode a key of the outcomes' table: how a game came out here, and in the baseline."""
    here, baseline = (
        GameOutcome(code % RESULTS, code // RESULTS + UNFINISHED) for code in divmod(key, 2**32)
    )
    return here, baseline


def _roles(match: Match, keys: Numbers, games: Numbers) -> RoleTally:
    """Decode keys that pack the seats' roles, the winners here and those in the baseline."""
    seats = np.arange(match.players)
    packed_roles = keys // TIED**2
    seat_roles = (packed_roles[:, None] >> (ROLE_BITS * seats)) & (2**ROLE_BITS - 1)
    shares, baseline_shares = map(match.parties.seat_shares, (keys // TIED, keys))
    return RoleTally.of(len(match.game.roles), seat_roles, shares, baseline_shares, games)


class GameColumns:
    """Consecutive games of one cell, as an array for each column of their rows."""

    def __init__(self, match: Match, rows: Rows, seed: int, numbers: range) -> None:
        game = match.game
        columns = rows[:, : usage_start(game, match.players)].T.astype(np.int64, order="C")
        self.match, self.first = match, numbers.start
        self.winners, self.tied = columns[RESULT] % TIED, columns[RESULT] & TIED > 0
        self.endings, self.turns = columns[ENDING], columns[TURNS]
        self.scores = columns[SCORE] if game.score else None
        blocks = list(columns[METRICS:].reshape(-1, match.players, len(rows)))
        self.roles = match.roles_in(rows, seed, numbers)
        by_name = {metric.name: blocks[place] for place, metric in enumerate(game.metrics)}
        # The values by seat and game, and which of them count
        self.metrics: dict[str, tuple[Numbers, Numbers | None]] = {
            metric.name: (
                by_name[metric.name],
                by_name[metric.among] != 0 if metric.among else None,
            )
            for metric in game.metrics
        }

    def won(self) -> Numbers:
        """Who won: a row for each game, with 1 or 0 for each seat."""
        return who_won(self.winners, self.match.players)
