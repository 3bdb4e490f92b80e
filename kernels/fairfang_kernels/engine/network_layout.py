"""Which parts of a game's state a network reads, chosen by looking at positions from real games."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from ..model.game import Game
from ..model.table import Table
from ..parts.piles import Pile
from ..play.bans import Ban
from ..play.network import (
    ADVICE,
    FIRST_FREE_ROW,
    MOST_KINDS,
    UNKNOWN_MOVE,
    Input,
    Network,
    PileInput,
)
from ..play.strategy_calls import StrategyCall, as_values
from ..primitives.in_numpy import column, over
from ..primitives.records import Array, Int32, Numbers, PerSeat, Record, fields
from ..primitives.text import TextField
from ..primitives.vectors import Wholes

FINE, COARSE = 256, 16  # the most values of one input; a wider range is also read in so many steps
BITS_FROM = 4096  # a number with a wider range may be a set of bits, so those are read as well
FLOAT_SHIFT = 50  # keeps the sign, the exponent and two more bits, so four steps to a doubling
TEXT_MASK = 63
PILE_ROWS = 10  # about how many a pile adds
STRAYS = 0.01  # the share of values that may lie outside an input, before it needs a wider one
NOISE = 0.9  # an input is secret if redeals differ on it this often, next to different positions


class Sample(NamedTuple):
    """Positions from some games, and the moves that were offered in those games."""

    words: Numbers  # by position, redeal and word; each position has two redeals
    seats: Numbers  # who chooses in each
    moves: Numbers

    def read(self, bits: tuple[int, ...], mask: int, sign: int) -> Numbers:
        """The number that lies at each seat's own bit, as an `Input` reads it: by position."""
        bit = np.array(bits)[self.seats]
        words = self.words[np.arange(len(bit)), :, bit >> 6]
        values: Numbers = ((words >> (bit & 63)[:, None] & mask) ^ sign) - sign
        return values


class NumberReading(NamedTuple):
    """An `Input` for every seat."""

    mask: int
    sign: int
    low: int
    high: int
    usual: int
    bits: tuple[int, ...]  # by seat

    @property
    def rows(self) -> int:
        """How many rows of weights it has."""
        return self.high - self.low + 1

    def serves_for(self, other: "NumberReading", sample: Sample) -> bool:
        """Whether it reads the same bits as another, and has a row for nearly all their values."""
        if (self.bits, self.mask) != (other.bits, other.mask):
            return False
        values = sample.read(self.bits, self.mask, self.sign).clip(other.low, other.high)
        return bool(np.mean((values < self.low) | (values > self.high)) <= STRAYS)


class PileReading(NamedTuple):
    """A `PileInput` for every seat."""

    words: tuple[int, ...]  # by seat
    low: int
    kinds: int
    copies: int
    shows_top: int

    @property
    def rows(self) -> int:
        """How many rows of weights it has."""
        return self.kinds * (self.copies + self.shows_top)

    def serves_for(self, other: "PileReading", sample: Sample) -> bool:
        """Whether it reads the same pile as another, and knows all of its cards."""
        ends = self.low + self.kinds, other.low + other.kinds
        return self.words == other.words and self.low <= other.low and ends[0] >= ends[1]


@dataclass(frozen=True)
class Layout:
    """What each row of a network's weights is for. Each part is listed with its first row."""

    numbers: list[tuple[NumberReading, int]] = field(default_factory=list)
    piles: list[tuple[PileReading, int]] = field(default_factory=list)
    moves: list[tuple[int, int]] = field(default_factory=list)
    rows: int = FIRST_FREE_ROW
    advisers: list[tuple[int, list[Any]]] = field(default_factory=list)  # as `StrategyCall`s
    bans: list[tuple[int, int]] = field(default_factory=list)  # as `Ban`s
    but_once: bool = False

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Layout":
        """The layout whose `vars` were saved as JSON."""
        numbers = [(NumberReading(*own[:5], tuple(own[5])), row) for own, row in data["numbers"]]  # type: ignore[call-arg]
        piles = [(PileReading(tuple(own[0]), *own[1:]), row) for own, row in data["piles"]]
        return cls(numbers, piles, data["moves"], data["rows"], data["advisers"], data["bans"])

    def extended(self, game: Game, players: int, sample: Sample) -> "Layout":
        """This layout, with further rows for whatever it cannot tell apart in a sample."""
        numbers, piles, rows = list(self.numbers), list(self.piles), self.rows
        for part in _parts(game, players, sample) if len(sample.seats) else ():
            old, new = (
                (self.piles, piles) if isinstance(part, PileReading) else (self.numbers, numbers)
            )
            if not any(own.serves_for(part, sample) for own, _ in old):  # type: ignore[arg-type]
                new.append((part, rows))  # type: ignore[arg-type]
                rows += part.rows
        unknown = sorted({*sample.moves.tolist()} - {move for move, _ in self.moves})
        moves = self.moves + [(move, row) for row, move in enumerate(unknown, rows)]
        return replace(self, numbers=numbers, piles=piles, moves=moves, rows=rows + len(unknown))

    @property
    def most_rows(self) -> int:
        """The most rows that one position can add up."""
        return 1 + len(self.numbers) + sum(pile.kinds + 1 for pile, _ in self.piles)

    @property
    def usual_rows(self) -> int:
        """About how many rows one position adds up, which is most of what a decision costs."""
        return 1 + len(self.numbers) + PILE_ROWS * len(self.piles)

    @property
    def scoring_rows(self) -> list[int]:
        """The rows that score moves."""
        return [UNKNOWN_MOVE, ADVICE, *(row for _, row in self.moves)]

    @property
    def clock_rows(self) -> list[int]:
        """The rows that stand for the number of turns so far."""
        clocks = (
            (n, row) for n, row in self.numbers if n.bits[0] // 64 == _offset(Table, "turns") // 8
        )
        return [row + value for number, row in clocks for value in range(number.rows)]

    def network(self, players: int, weights: Numbers, temperature: int) -> Network:
        """The record that kernels read, for these weights, which it shares."""
        seats = range(players)
        move_rows = np.full(max((move + 1 for move, _ in self.moves), default=0), UNKNOWN_MOVE)
        for move, row in self.moves:
            move_rows[move] = row
        numbers = [(*own[:-1], own.bits[s], row) for s in seats for own, row in self.numbers]
        piles = [(own.words[s], *own[1:], row) for s in seats for own, row in self.piles]
        return Network(
            weights=over(Wholes, weights),
            inputs=column(Input, numbers),
            piles=column(PileInput, piles),
            inputs_each=len(self.numbers),
            piles_each=len(self.piles),
            move_rows=column(Int32, move_rows),
            advisers=[StrategyCall(strategy=n, values=as_values(own)) for n, own in self.advisers],
            temperature=temperature,
            but_once=self.but_once,
            bans=[Ban(table=table, kind=kind) for table, kind in self.bans],
        )


def _parts(game: Game, players: int, sample: Sample) -> Iterator[NumberReading | PileReading]:
    """The inputs for each field of the state that changes, and that a seat can see."""
    seats = np.arange(players)
    for step in range(players):  # who is out
        bits = 8 * _offset(Table, "_out") + (seats + step) % players
        yield from _number(sample, bits, mask=1)
    for kind, places in _fields_in(game.state, np.zeros(players, int), max(game.players)):
        if issubclass(kind, Pile):
            yield from _cards(sample, places // 8)
            yield from _whole_number(sample, 8 * places, 64)
        elif issubclass(getattr(kind, "inner", kind), TextField):
            yield from _text(sample, 8 * places)
        elif kind is ctypes.c_double:
            yield from _fraction(sample, 8 * places)
        else:
            yield from _whole_number(sample, 8 * places, 8 * ctypes.sizeof(kind))


def _offset(record: Any, name: str) -> int:
    return int(getattr(record, name).offset)


def _fields_in(kind: Any, places: Numbers, most_seats: int) -> Iterator[tuple[Any, Numbers]]:
    """The piles and plain fields in a ctype, each with the byte at which each seat finds it.

    A row with an item for each seat is turned, so that every seat finds its own item first.
    """
    players = len(places)
    if issubclass(kind, PerSeat) or (issubclass(kind, Array) and kind._length_ == most_seats):
        first = places + (_offset(kind, "_items") if issubclass(kind, PerSeat) else 0)
        spare = range(players, most_seats) if issubclass(kind, Array) else ()
        for item in *((np.arange(players) + step) % players for step in range(players)), *spare:
            yield from _fields_in(
                kind._type_, first + item * ctypes.sizeof(kind._type_), most_seats
            )
    elif issubclass(kind, Array):
        for item in range(kind._length_):
            yield from _fields_in(
                kind._type_, places + item * ctypes.sizeof(kind._type_), most_seats
            )
    elif issubclass(kind, Record) and not issubclass(kind, Pile):
        for name, inner in fields(kind).items():
            if not (issubclass(kind, Table) and name in ("_out", "_skips", "_asking")):
                yield from _fields_in(inner, places + _offset(kind, name), most_seats)
    else:
        yield kind, places


def _number(
    sample: Sample, bits: Numbers, mask: int, sign: int = 0, floor: int = -(2**63)
) -> Iterator[NumberReading]:
    """The input for some bits, unless they never change or are secret. It starts at `floor`."""
    starts = tuple(bits.tolist())
    values = np.maximum(sample.read(starts, mask, sign), floor)
    seen, times = np.unique(values, return_counts=True)
    if len(seen) > 1 and not _is_secret(values):
        low, high = int(seen[0]), int(seen[-1])
        # Better play than was watched may go higher.
        high = min(high + (high - low) // 4, low + FINE - 1)
        yield NumberReading(mask, sign, low, high, min(int(seen[times.argmax()]), high), starts)


def _is_secret(values: Numbers) -> bool:
    """Whether two redeals of a position differ about as often as two positions do."""
    shares = np.unique(values, return_counts=True)[1] / values.size
    return bool(np.mean(values[:, 0] != values[:, 1]) > NOISE * (1 - shares @ shares))


def _whole_number(sample: Sample, bits: Numbers, width: int) -> Iterator[NumberReading]:
    """Inputs for a whole number: exactly if it has few values, and in coarser steps if many."""
    mask, sign = (-1, 0) if width == 64 else (2**width - 1, 2 ** (width - 1))
    values = sample.read(tuple(bits), mask, sign)
    span = int(values.max()) - int(values.min())
    shifts = {(span // steps).bit_length() for steps in (FINE - 1, COARSE - 1)}
    if span >= BITS_FROM:
        shifts = {max(shifts)}
        for shift in range(0, min(span.bit_length(), width), 4):
            yield from _number(sample, bits + shift, 15)
    for shift in sorted(shift for shift in shifts if span):
        yield from _number(sample, bits + shift, mask >> shift, sign >> shift)


def _fraction(sample: Sample, bits: Numbers) -> Iterator[NumberReading]:
    """An input for a fraction's size. Very small ones, zero and negative ones count as alike."""
    sizes = sample.read(tuple(bits + FLOAT_SHIFT), -1, 0)
    yield from _number(sample, bits + FLOAT_SHIFT, -1, floor=int(sizes.max()) - 3 * COARSE)


def _text(sample: Sample, bits: Numbers) -> Iterator[NumberReading]:
    """An input for a text: those few bits of its hash that best tell the texts apart."""
    texts = np.unique(sample.read(tuple(bits), -1, 0))
    shift = max(range(58), key=lambda shift: len(np.unique(texts >> shift & TEXT_MASK)))
    for number in _number(sample, bits + shift, TEXT_MASK):
        yield number._replace(low=0, high=TEXT_MASK)


def _cards(sample: Sample, words: Numbers) -> Iterator[PileReading]:
    """The input for the cards of a pile, unless it was always empty."""
    sizes = sample.read(tuple(64 * words), -1, 0)
    depths = np.arange(sizes.max())
    by_depth = [sample.read(tuple(64 * words + 64 + 16 * d), 0xFFFF, 0x8000) for d in depths]
    if not by_depth:
        return
    cards, is_held = np.stack(by_depth, axis=-1), depths < sizes[..., None]
    low = int(cards[is_held].min())
    kinds = min(int(cards[is_held].max()) - low + 1, MOST_KINDS)
    positions = np.nonzero(is_held[:, 0])[0]
    held = positions * MOST_KINDS + (cards[:, 0][is_held[:, 0]] - low).clip(0, kinds - 1)
    copies = np.unique(held, return_counts=True)[1].max(initial=1)
    tops = np.take_along_axis(cards, np.maximum(sizes - 1, 0)[..., None], -1)[..., 0] * (sizes > 0)
    shows_top = np.mean(tops[:, 0] != tops[:, 1]) <= STRAYS
    yield PileReading(tuple(words.tolist()), low, kinds, min(int(copies), COARSE), int(shows_top))
