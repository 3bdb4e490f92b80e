"""How often each of a game's cards or actions is taken, and by whom."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..parts.bag import Bag
from ..primitives.records import MAX_SEATS, SPANS, Array, Column, PerSeat, fields

MAX_KINDS = 1000  # in all of a game's usage
MOST_TIMES = 250_000  # for one seat in one game; past it, sums would not fit
WHOLE_WIN = math.lcm(*range(1, MAX_SEATS + 1))  # so that any share of one is a whole number

# A kind's columns in a game's row: totals over the seats. Each time counts its taker's win.
TIMES, TAKERS, WINS, GAINS = COLUMNS = range(4)


@dataclass(frozen=True, eq=False)
class Usage:
    """`field` of the state has a Bag or an Array for each seat, which counts what it has taken."""

    field: str
    names: Sequence[str] | str  # or the setting that has them: a card list, a table or a list
    label: str = ""
    gains: str | None = None  # a field like the first, with what each kind has brought in all
    unit: str = ""  # of those

    @property
    def title(self) -> str:
        return self.label or self.field.replace("_", " ")

    def names_in(self, settings: Any) -> list[str]:
        listed = getattr(settings, self.names) if isinstance(self.names, str) else self.names
        return [str(getattr(each, "name", each)) for each in listed]


def room_of(field: Any) -> int:
    """The kinds that a field of this type counts for each seat; 0 if it does no such thing."""
    own = field._type_ if issubclass(field, PerSeat) else object
    row: Any = fields(own)["_counts"] if issubclass(own, Bag) else own
    return int(row._length_) if issubclass(row, Array) and vars(row)["_type_"] in SPANS else 0


def capped(times: int, field: str) -> int:
    if times < 0:
        raise ValueError(f"`{field}` holds {times}, but a count for `usage` cannot be negative")
    return min(times, MOST_TIMES)


def write_use(rows: Column[int], at: int, times: int, takers: int, wins: int, gains: int) -> None:
    rows[at + TIMES], rows[at + TAKERS] = times, takers
    rows[at + WINS], rows[at + GAINS] = wins, gains
