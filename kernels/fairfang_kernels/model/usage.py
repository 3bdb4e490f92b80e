"""How often each of a game's cards or actions is taken, and by whom."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..parts.bag import Bag
from ..primitives.records import SPANS, Array, PerSeat, fields

MAX_KINDS = 1000  # in all of a game's usage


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


def kinds_counted(field: Any) -> int:
    """The kinds that a field of this type counts for each seat; 0 if it does no such thing."""
    own = field._type_ if issubclass(field, PerSeat) else object
    row: Any = fields(own)["_counts"] if issubclass(own, Bag) else own
    return int(row._length_) if issubclass(row, Array) and vars(row)["_type_"] in SPANS else 0
