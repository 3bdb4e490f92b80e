"""The kernel that reduces games' rows to sums and counts, on a processor or a GPU.

It suits every game. Each task takes a stretch of games, and any number of lanes may share them.
"""

from .atomics import add_to, claim, raise_to
from .playout import ENDING, SCORE, TIED, TURNS, UNFINISHED, WINNERS
from .records import Column, Int8, Int32, Record

STRETCH = 512  # games; no sum over so few can pass 64 bits
SPLIT = 16  # a product of two totals could, so one of them is taken in two parts
HALF = 32  # and each sum is kept in two halves, which leaves room for any number of stretches
SUMS = 12  # of one figure; `add_up` lists them
FAR = 2**32  # beyond any value, so that the least and the most can both be raised from 0

OUTCOMES, LENGTHS, SCORES, CASTS = range(4)
ROLE_BITS = 6
SCORE_DIGITS = 4  # for percentiles, so that a tally stays small
PROBES = 100
SCATTER = 0x61C8864680B583EB


class Figure(Record):
    """A game's total is of so many columns of its row."""

    column: int
    seats: int
    among: int  # a column counts only if the one so far on is not 0
    is_partial: bool  # or else they all count
    is_paired: bool  # with the baseline's


class Played(Record):
    games: int
    width: int
    players: int
    has_score: bool
    rows: Column[Int32]
    baseline: Column[Int32]
    roles: Column[Int8]  # empty unless they change seats
    figures: Column[Figure]


class Totals(Record):
    halves: Column[int]  # [figure][sum][low, high]
    bounds: Column[int]  # [figure][FAR - least, FAR + most]


class Counts(Record):
    """How many games have each key: a hash table for each kind of key."""

    slots: int  # in each, a power of two; the first is for the key 0, which marks the others free
    keys: Column[int]  # [kind][slot]
    games: Column[int]
    earliest: Column[int]  # how many games there are from the first such one on


def count(played: Played, totals: Totals, counts: Counts, lane: int, lanes: int) -> None:
    """A table that is too crowded leaves games out."""
    for task in range(lane, tasks(played), lanes):
        stretch, figure = divmod(task, len(played.figures) + 1)
        first, last = stretch * STRETCH, min(stretch * STRETCH + STRETCH, played.games)
        if figure < len(played.figures):
            add_up(played, figure, first, last, totals)
        else:
            for game in range(first, last):
                sort(played, game, counts)


def tasks(played: Played) -> int:
    return -(-played.games // STRETCH) * (len(played.figures) + 1)


def add_up(played: Played, index: int, first: int, last: int, totals: Totals) -> None:
    """A figure's mean is a total over a count, and each game adds to both."""
    figure, least, most = played.figures[index], FAR, -FAR
    games = counts = total = count_squares = products = low_squares = high_squares = 0
    low_pairs = high_pairs = count_pairs = total_by_count = count_by_total = 0
    for game in range(first, last):
        own, seats, lowest, highest = read(played.rows, game * played.width, figure)
        low, high = own % 2**SPLIT, own >> SPLIT
        least, most = min(least, lowest), max(most, highest)
        games += seats > 0
        counts += seats
        total += own
        count_squares += seats * seats
        products += seats * own
        low_squares += low * own
        high_squares += high * own
        if figure.is_paired:
            base, base_seats, _, _ = read(played.baseline, game * played.width, figure)
            low_pairs += low * base
            high_pairs += high * base
            count_pairs += seats * base_seats
            total_by_count += own * base_seats
            count_by_total += seats * base
    alone = games, counts, total, count_squares, products, low_squares, high_squares
    paired = low_pairs, high_pairs, count_pairs, total_by_count, count_by_total
    for place, value in enumerate((*alone, *paired), index * SUMS):
        if value:
            add_to(totals.halves, 2 * place, value % 2**HALF)
            add_to(totals.halves, 2 * place + 1, value >> HALF)
    raise_to(totals.bounds, 2 * index, FAR - least)
    raise_to(totals.bounds, 2 * index + 1, FAR + most)


def read(rows: Column[int], row: int, figure: Figure) -> tuple[int, int, int, int]:
    """One game's total, count, least and most."""
    first = row + figure.column
    if figure.seats == 1 and not figure.is_partial:
        return rows[first], 1, rows[first], rows[first]
    total, seats, least, most = 0, 0, FAR, -FAR
    for place in range(first, first + figure.seats):
        value, counts = rows[place], not figure.is_partial or rows[place + figure.among] != 0
        total, seats = total + value * counts, seats + counts
        least, most = min(least, value if counts else FAR), max(most, value if counts else -FAR)
    return total, seats, least, most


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
        cast = (cast * TIED + rows[row + WINNERS] % TIED) * TIED + baseline[row + WINNERS] % TIED
        note(counts, CASTS, cast, rest)


def outcome(rows: Column[int], row: int) -> int:
    return (rows[row + ENDING] - UNFINISHED) * 2 * TIED + rows[row + WINNERS]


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
