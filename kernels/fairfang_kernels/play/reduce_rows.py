"""The kernel that reduces games' rows to sums and counts, on a processor or a GPU.

It suits every game. Each task takes a stretch of games, and any number of lanes may share them.
"""

from ..model.game import MAX_ROLES
from ..model.parties import RESULTS, TIED
from ..primitives.intrinsics import add_to, claim, raise_to
from ..primitives.records import MAX_SEATS, Column, Int8, Int32, Record, copy
from .game_row import ENDING, RESULT, SCORE, TURNS, UNFINISHED

STRETCH = 512  # games; no sum over so few can pass 64 bits
SPLIT = 16  # a product of two totals could, so one of them is taken in two parts
HALF = 32  # and each sum is kept in two halves, which leaves room for any number of stretches
SUMS = 12  # of one figure; `add_up` lists them
FAR = 2**40  # beyond any value, so that the least and the most can both be raised from 0
ALL = 2**31  # as a figure's `among`

OUTCOMES, LENGTHS, SCORES, CASTS = KINDS = range(4)  # of keys
ROLE_BITS = (MAX_ROLES - 1).bit_length()
SCORE_DIGITS = 4  # for percentiles, so that a tally stays small
PROBES = 100
SCATTER = 0x61C8864680B583EB


class ColumnSpec(Record):
    """A game's total is of so many columns of its row."""

    column: int
    seats: int  # 0 for one column, whose count is the value in its `among`
    among: int  # a column counts only if the one so far on is not 0; ALL if every one does
    is_paired: bool  # with the baseline's


class Played(Record):
    games: int
    width: int
    players: int
    has_score: bool
    rows: Column[Int32]
    baseline: Column[Int32]
    roles: Column[Int8]  # empty unless they change seats
    figures: Column[ColumnSpec]


class Totals(Record):
    halves: Column[int]  # [figure][sum][low, high]
    bounds: Column[int]  # [figure][FAR - least, FAR + most], of a game's total


class Counts(Record):
    """How many games have each key: a hash table for each kind of key."""

    slots: int  # in each, a power of two; the first is for the key 0, which marks the others free
    keys: Column[int]  # [kind][slot]
    games: Column[int]
    earliest: Column[int]  # how many games there are from the first such one on


def count(played: Played, totals: Totals, counts: Counts, lane: int, lanes: int) -> None:
    """A table that is too crowded leaves games out."""
    played = copy(played)  # a lane's own can stay in registers
    for task in range(lane, tasks(played), lanes):
        stretch, index = divmod(task, len(played.figures) + 1)
        games = range(stretch * STRETCH, min(stretch * STRETCH + STRETCH, played.games))
        if index == len(played.figures):
            for game in games:
                sort(played, game, counts)
            continue
        # The commonest cases are spelt out, so that each compiles to a short loop of its own.
        figure = played.figures[index]
        if figure.seats == 0:
            add_up(played, games, index, totals, 0, figure.among, False)
        elif figure.seats == 1 and not figure.is_paired and figure.among == ALL:
            add_up(played, games, index, totals, 1, ALL, False)
        elif figure.seats == 1 and not figure.is_paired:
            add_up(played, games, index, totals, 1, figure.among, False)
        elif figure.among == ALL:
            add_up(played, games, index, totals, figure.seats, ALL, figure.is_paired)
        else:
            add_up(played, games, index, totals, figure.seats, figure.among, figure.is_paired)


def tasks(played: Played) -> int:
    return -(-played.games // STRETCH) * (len(played.figures) + 1)


def add_up(
    played: Played, stretch: range, index: int, totals: Totals, seats: int, among: int, pairs: bool
) -> None:
    """A figure's mean is a total over a count, and each game adds to both."""
    column, least, most = played.figures[index].column, FAR, -FAR
    games = counts = total = count_squares = products = low_squares = high_squares = 0
    low_pairs = high_pairs = count_pairs = total_by_count = count_by_total = 0
    for first in range(
        stretch.start * played.width + column, stretch.stop * played.width, played.width
    ):
        own, count = read(played.rows, first, seats, among)
        low, high = own & 2**SPLIT - 1, own >> SPLIT
        least, most = min(least, own if count else FAR), max(most, own if count else -FAR)
        games += count > 0
        counts += count
        total += own
        count_squares += count * count
        products += count * own
        low_squares += low * own
        high_squares += high * own
        if pairs:
            base, base_count = read(played.baseline, first, seats, among)
            low_pairs += low * base
            high_pairs += high * base
            count_pairs += count * base_count
            total_by_count += own * base_count
            count_by_total += count * base
    alone = games, counts, total, count_squares, products, low_squares, high_squares
    paired = low_pairs, high_pairs, count_pairs, total_by_count, count_by_total
    for place, value in enumerate((*alone, *paired), index * SUMS):
        if low := value % 2**HALF:
            add_to(totals.halves, 2 * place, low)
        if high := value >> HALF:
            add_to(totals.halves, 2 * place + 1, high)
    raise_to(totals.bounds, 2 * index, FAR - least)
    raise_to(totals.bounds, 2 * index + 1, FAR + most)


def read(rows: Column[int], first: int, seats: int, among: int) -> tuple[int, int]:
    """One game's total and count."""
    if seats == 0:
        return rows[first], rows[first + among]
    total = count = 0
    for seat in range(MAX_SEATS):  # a fixed bound, so that the loop unrolls
        if seat == seats:
            break
        counts = among == ALL or rows[first + seat + among] != 0
        total += rows[first + seat] * counts
        count += counts
    return total, count


def sort(played: Played, game: int, counts: Counts) -> None:
    rows, baseline, row, rest = (
        played.rows,
        played.baseline,
        game * played.width,
        played.games - game,
    )
    note(counts, OUTCOMES, outcome(rows, row) << 32 | outcome(baseline, row), rest)
    note(counts, LENGTHS, 2 * rows[row + TURNS] + (rows[row + ENDING] == UNFINISHED), rest)
    if played.has_score:
        note(
            counts,
            SCORES,
            rows[row + SCORE] - rows[row + SCORE] % score_step(rows[row + SCORE]),
            rest,
        )
    if len(played.roles):
        cast = 0
        for seat in range(played.players):
            cast |= played.roles[game * played.players + seat] << ROLE_BITS * seat
        cast = (cast * TIED + rows[row + RESULT] % TIED) * TIED + baseline[row + RESULT] % TIED
        note(counts, CASTS, cast, rest)


def outcome(rows: Column[int], row: int) -> int:
    return (rows[row + ENDING] - UNFINISHED) * RESULTS + rows[row + RESULT]


def score_step(score: int) -> int:
    """How finely scores of this size are told apart."""
    step = 1
    while abs(score) >= step * 10**SCORE_DIGITS:
        step *= 10
    return step


def note(counts: Counts, kind: int, key: int, rest: int) -> None:
    slot = key and key * SCATTER >> 32
    for _ in range(PROBES):
        slot &= counts.slots - 1
        place = kind * counts.slots + slot
        held = counts.keys[place]
        if not key or (slot and (held == key or (not held and claim(counts.keys, place, key)))):
            add_to(counts.games, place, 1)
            if counts.earliest[place] < rest:
                raise_to(counts.earliest, place, rest)
            return
        slot += 1
