"""How often each of a game's cards or actions is taken, and by whom."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from ..parts.bag import Bag
from ..primitives.records import INT_RANGES, Array, PerSeat, fields
from .questions import OptionNames, option_names

MAX_KINDS = 1000  # cards or actions, over all of a game's usage tables


@dataclass(frozen=True, eq=False)
class Usage:
    """A table for reports: how often each card or action is taken, and how its takers fare.

    List these under a Game's `usage`, as in `Usage("bought", "cards")`. Your rules do the counting,
    as with `state.bought[state.seat].add(card)` for a field `bought: PerSeat[Bag[20]]`.

        field   A PerSeat of a Bag or an Array in the state, with what each seat has taken.
        names   A name for each kind, in order; or the name of a setting that has them: a card
                list, a table or a list. Kinds with no name, and names with no room, are left out.
        label   The table's title, if not the field's name.
        gains   Another such field, with what each kind has brought in all, such as its damage.
                The table then has the gain for one time.
        unit    What those gains are counted in.
    """

    field: str
    names: OptionNames
    label: str = ""
    gains: str | None = None
    unit: str = ""
    question: str = ""  # in the table that fairfang makes for one of a Game's `questions`

    @property
    def title(self) -> str:
        """The table's heading: its label, or else its field's name with spaces for underscores."""
        return self.label or self.field.replace("_", " ")

    def names_in(self, settings: Any) -> list[str]:
        """The name of each kind, looked up in these settings if `names` names one of them."""
        names, seen = [], Counter[str]()
        for name in option_names(self.names, settings):
            seen[name] += 1
            names.append(f"{name} ({seen[name]})" if name and seen[name] > 1 else name)
        return names


def kinds_counted(field: Any) -> int:
    """How many kinds a field of this type counts for each seat; 0 if it does no such thing."""
    per_seat = field._type_ if issubclass(field, PerSeat) else object
    row: Any = fields(per_seat)["_counts"] if issubclass(per_seat, Bag) else per_seat
    return int(row._length_) if issubclass(row, Array) and vars(row)["_type_"] in INT_RANGES else 0
