"""The kernel that reduces games' rows to sums and counts, on a processor or a GPU.

It suits every game. Each task takes a stretch of games, and any number of lanes may share them.
"""

from ..model.parties import RESULTS, TIED
from ..model.table import MAX_ROLES
from ..primitives.intrinsics import add_to, claim, raise_to
from ..primitives.records import MAX_SEATS, Column, Int8, Int32, Record, copy
from .game_row import ENDING, RESULT, SCORE, TURNS, UNFINISHED

LONGEST_STRETCH = 512  # games in one task; no sum over so few can pass 64 bits
SPLIT = 16  # bits: a product of two totals could pass 64, so one of them is split in two here
HALF = 32  # bits: each sum is kept in two halves, which leaves room for any number of stretches
SUMS = 12  # how many are kept for one figure; `add_up` lists them
FAR = 2**40  # beyond any value, so that the least and the most can both be raised from 0
ALL = 2**31  # the `among` of a figure in which every seat counts

# What games are counted by, each in a hash table of its own; `count_game` makes the keys.
OUTCOMES, LENGTHS, SCORES, LINE_UPS = KINDS = range(4)
ROLE_BITS = (MAX_ROLES - 1).bit_length()  # for each seat, in a line-up's key
SCORE_DIGITS = 4  # significant ones that are kept for percentiles, so that a tally stays small
FIRST_ROUNDED = 10**SCORE_DIGITS
PROBES = 100  # slots to try in a hash table, before a game is left out
SCATTER = 0x61C8864680B583EB  # a key is hashed by multiplying it by this


class ColumnSpec(Record):
    """Where a figure lies in a game's row: the columns that add up to its total for the game."""

    column: int  # the first of them
    seats: int  # how many there are; 0 for one column, whose count lies `among` columns on
    among: int  # a column counts only if the one so many further on is not 0; ALL if every one does
    is_paired: bool  # whether to sum its products with the baseline's too


class Played(Record):
    """The rows of some games that have been played, and which figures to take from them."""

    games: int
    stretch: int  # games in one task
    width: int  # columns in a row
    players: int
    has_score: bool
    rows: Column[Int32]
    baseline: Column[Int32]  # the baseline's rows, for the games with the same numbers
    roles: Column[Int8]  # by game and seat; empty unless they change seats
    figures: Column[ColumnSpec]


class Totals(Record):
    """The sums and the extremes of each figure, which `count` adds to."""

    halves: Column[int]  # [figure][sum][low, high]
    bounds: Column[int]  # [figure][FAR - least, FAR + most], of a game's total


class Counts(Record):
    """How many games have each key: a hash table for each kind of key."""

    slots: int  # in each table, a power of two; the first is for the key 0, which marks others free
    keys: Column[int]  # [kind][slot]
    games: Column[int]  # how many have each slot's key
    earliest: Column[int]  # the first game with that key, counted back from the end of the rows


def count(played: Played, totals: Totals, counts: Counts, lane: int, lanes: int) -> None:
    """Do one lane's share of the tasks that add these games into `totals` and `counts`.

    A hash table that is too crowded leaves games out, which the caller must notice.
    """
    played = copy(played)  # a lane's own can stay in registers
    for task in range(lane, task_count(played), lanes):
        stretch, index = divmod(task, len(played.figures) + 1)
        first = stretch * played.stretch
        games = range(first, min(first + played.stretch, played.games))
        if index == len(played.figures):
            for game in games:
                count_game(played, game, counts)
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


def task_count(played: Played) -> int:
    """How many tasks there are: for each stretch, one for each figure and one for the keys."""
    return -(-played.games // played.stretch) * (len(played.figures) + 1)


def add_up(
    played: Played, stretch: range, index: int, totals: Totals, seats: int, among: int, pairs: bool
) -> None:
    """Add a stretch of games into the sums and bounds of the figure at `index`.

    A figure's mean is a total over a count, and each game adds to both. The last three arguments
    repeat its `ColumnSpec`, so that a caller can give them as constants.
    """
    column, least, most = played.figures[index].column, FAR, -FAR
    games = counts = total = count_squares = products = low_squares = high_squares = 0
    low_pairs = high_pairs = count_pairs = total_by_count = count_by_total = 0
    for first in range(
        stretch.start * played.width + column, stretch.stop * played.width, played.width
    ):
        in_game, count = total_and_count(played.rows, first, seats, among)
        low, high = in_game & (1 << SPLIT) - 1, in_game >> SPLIT
        least, most = min(least, in_game if count else FAR), max(most, in_game if count else -FAR)
        games += count > 0
        counts += count
        total += in_game
        count_squares += count * count
        products += count * in_game
        low_squares += low * in_game
        high_squares += high * in_game
        if pairs:
            base, base_count = total_and_count(played.baseline, first, seats, among)
            low_pairs += low * base
            high_pairs += high * base
            count_pairs += count * base_count
            total_by_count += in_game * base_count
            count_by_total += count * base
    alone = games, counts, total, count_squares, products, low_squares, high_squares
    paired = low_pairs, high_pairs, count_pairs, total_by_count, count_by_total
    for place, value in enumerate((*alone, *paired), index * SUMS):
        if low := value % (1 << HALF):
            add_to(totals.halves, 2 * place, low)
        if high := value >> HALF:
            add_to(totals.halves, 2 * place + 1, high)
    raise_to(totals.bounds, 2 * index, FAR - least)
    raise_to(totals.bounds, 2 * index + 1, FAR + most)


def total_and_count(rows: Column[int], first: int, seats: int, among: int) -> tuple[int, int]:
    """One game's total for a figure whose columns begin at `first`, and how many count in it."""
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


def count_game(played: Played, game: int, counts: Counts) -> None:
    """Count one game by its outcome and its length, and by its score and line-up if it has them."""
    rows, baseline, row, from_end = (
        played.rows,
        played.baseline,
        game * played.width,
        played.games - game,
    )
    count_key(counts, OUTCOMES, outcome_key(rows, row) << 32 | outcome_key(baseline, row), from_end)
    count_key(counts, LENGTHS, 2 * rows[row + TURNS] + (rows[row + ENDING] == UNFINISHED), from_end)
    if played.has_score:
        count_key(
            counts,
            SCORES,
            rows[row + SCORE] - rows[row + SCORE] % score_step(rows[row + SCORE]),
            from_end,
        )
    if len(played.roles):
        key = 0
        for seat in range(played.players):
            key |= played.roles[game * played.players + seat] << ROLE_BITS * seat
        key = (key * TIED + rows[row + RESULT] % TIED) * TIED + baseline[row + RESULT] % TIED
        count_key(counts, LINE_UPS, key, from_end)


def outcome_key(rows: Column[int], row: int) -> int:
    """A game's ending and result as one number. `row` is where its row begins."""
    return (rows[row + ENDING] - UNFINISHED) * RESULTS + rows[row + RESULT]


def score_step(score: int) -> int:
    """The step to which a score of this size is rounded down, to keep SCORE_DIGITS of it."""
    step = 1
    while abs(score) >= step * FIRST_ROUNDED:
        step *= 10
    return step


def count_key(counts: Counts, kind: int, key: int, from_end: int) -> None:
    """Count one more game under a key, in the hash table for its kind."""
    slot = key and key * SCATTER >> 32
    for _ in range(PROBES):
        slot &= counts.slots - 1
        place = kind * counts.slots + slot
        held = counts.keys[place]
        if not key or (slot and (held == key or (not held and claim(counts.keys, place, key)))):
            add_to(counts.games, place, 1)
            if counts.earliest[place] < from_end:
                raise_to(counts.earliest, place, from_end)
            return
        slot += 1
