"""The kinds of value that compiled rules can hold, and their names in plain words."""

import re
from collections import deque, namedtuple
from collections.abc import Collection, Iterable
from enum import Flag, auto
from functools import cache, lru_cache
from typing import Any

from numba import types

from ...primitives.lookup import Lookup
from ...primitives.records import GrowingRow
from ..extension.compounds import Closure, Either
from ..extension.containers import DICTS, VIEWS, Container
from ..extension.records import Reference
from ..extension.rows import RowReference
from ..extension.text import TextType
from ..extension.unifying import types_in


class Kind(Flag):
    """A kind of value, or with `|` a choice of kinds."""

    FLAG = auto()  # True or False
    WHOLE = auto()  # an int of 64 bits, or a member of an IntEnum
    FRACTION = auto()  # a float; or in a variable that holds both, an int that a float can hold
    TEXT = auto()
    NONE = auto()
    MEMBER = auto()  # of an Enum
    ENUM = auto()  # the class itself
    NAMED_TUPLE_CLASS = auto()
    RECORD = auto()
    FIXED_ROW = auto()  # such as an Array
    GROWING_ROW = auto()  # a Pile, or a field that is a list
    LOOKUP = auto()  # a setting that is a dict
    TUPLE = auto()
    LONG_TUPLE = auto()  # one whose length is not known until it is made, as by tuple(items)
    MIXED_LIST = auto()  # a constant list whose items have no one type
    LIST = auto()
    DEQUE = auto()
    SET = auto()
    TEXT_SET = auto()  # a set whose order differs from one run of Python to the next
    DICT = auto()
    VIEW = auto()  # of a dict's keys, values or items
    RANGE = auto()
    ITERATOR = auto()
    FUNCTION = auto()
    EITHER = auto()  # one of several types
    OTHER = auto()  # such as a module


INTEGER = Kind.FLAG | Kind.WHOLE
NUMBER = INTEGER | Kind.FRACTION
ROW = Kind.FIXED_ROW | Kind.GROWING_ROW
LISTLIKE = Kind.LIST | ROW
GROWING = Kind.LIST | Kind.DEQUE | Kind.GROWING_ROW
TUPLES = Kind.TUPLE | Kind.LONG_TUPLE
SEQUENCE = LISTLIKE | TUPLES | Kind.DEQUE | Kind.MIXED_LIST  # what has an item at each place
SETS = Kind.SET | Kind.TEXT_SET
MAPPING = Kind.DICT | Kind.LOOKUP
ORDERED = SEQUENCE | Kind.SET | Kind.DICT | Kind.VIEW | Kind.RANGE  # what a loop can go through
SIZED = ORDERED | Kind.TEXT_SET | Kind.LOOKUP
# What leads to memory, and so may show a later change there
POINTING = (SIZED | Kind.RECORD | Kind.ITERATOR) & ~(Kind.TUPLE | Kind.MIXED_LIST | Kind.RANGE)
ANY = ~Kind(0)

PLAIN_KINDS = {
    types.boolean: Kind.FLAG,
    types.int64: Kind.WHOLE,
    types.float64: Kind.FRACTION,
    types.none: Kind.NONE,
}
# The first class that fits is used.
CLASS_KINDS = {
    types.IntEnumMember: Kind.WHOLE,
    types.EnumMember: Kind.MEMBER,
    types.EnumClass: Kind.ENUM,
    types.NamedTupleClass: Kind.NAMED_TUPLE_CLASS,
    TextType: Kind.TEXT,
    types.RangeType: Kind.RANGE,
    types.IteratorType: Kind.ITERATOR,
    Closure: Kind.FUNCTION,
    Either: Kind.EITHER,
}
CONTAINER_KINDS: dict[type, Kind] = {
    **{list: Kind.LIST, tuple: Kind.LONG_TUPLE, deque: Kind.DEQUE, set: Kind.SET},
    **dict.fromkeys(DICTS, Kind.DICT),
    **dict.fromkeys((*VIEWS, Collection), Kind.VIEW),
}
# Numba's names for types, and ours
PLAIN_TYPES = {
    r"Literal\[\w+\]\((.*?)\)": r"\1",
    r"OptionalType\((.*)\)( i\.e.*)?": r"\1 or None",
    r"^MixedList\(.*\)": "a list of mixed items",
    r"^(StarArg)?(Uni)?Tuple\(.*\)": "a tuple",
    r"^(zip|enumerate|iter|cursor)\(.*\)": "an iterator",
    r"\w*Enum class<int64>\((\w+)\)": r"the class \1",
    r"\w*Enum<int64>\((\w+)\)": r"a \1",
    r"^class\(<class '(?:\w+\.)*(\w+)'>\)": r"the class \1",
    r"range_state_\w+": "a range",
    r"Module\(<module '([\w.]+)'.*": r"\1",
    r"\b(\w+?)_\d+_[0-9a-f]{32}(_frozen)?": r"\1",
    r"\btext(\[[-\d, ]*\])?": "text",
    r"\buint64\b": "a number of 64 bits with no sign",
    r"\bu?int\d+\b": "a whole number",
    r"\bfloat\d+\b": "a fraction",
    r"\bbool\b": "True or False",
    r"\bnone\b": "None",
}


def mixed_list(items: Iterable[Any]) -> tuple[Any, ...]:
    """A constant list of mixed items as Numba sees it: a tuple, whose class tells what it was."""
    items = tuple(items)
    made: tuple[Any, ...] = _marker(len(items))(*items)
    return made


@cache
def _marker(length: int) -> Any:
    return namedtuple("MixedList", [f"item{place}" for place in range(length)], module=__name__)


def present(numba_type: Any) -> Any:
    """A type as it is when the value is not None, and with no constant's value."""
    return types.unliteral(
        numba_type.type if isinstance(numba_type, types.Optional) else numba_type
    )


def kind_of(numba_type: Any) -> Kind:
    """The kind of a Numba type. One that may be None has the kind that it has otherwise."""
    own = present(numba_type)
    if not isinstance(own, Container):
        return _kind_of_closed(own)
    is_unordered = own.flavour is set and not _hashes_alike(own.item_type)
    return Kind.TEXT_SET if is_unordered else CONTAINER_KINDS[own.flavour]


@lru_cache(maxsize=2**12)
def _kind_of_closed(own: Any) -> Kind:
    if isinstance(own, types.BaseTuple):
        made: Any = getattr(own, "instance_class", tuple)
        return Kind.MIXED_LIST if made.__module__ == __name__ else Kind.TUPLE
    if isinstance(own, RowReference):
        return Kind.GROWING_ROW if issubclass(own.ctype, GrowingRow) else Kind.FIXED_ROW
    if isinstance(own, Reference):
        return Kind.LOOKUP if issubclass(own.ctype, Lookup) else Kind.RECORD
    by_class = (kind for base, kind in CLASS_KINDS.items() if isinstance(own, base))
    return PLAIN_KINDS.get(own) or next(by_class, Kind.OTHER)


def _hashes_alike(item: Any) -> bool:
    """Whether such a value has the same hash in every run of Python."""
    inside = list(types_in(item))
    may_be_none = any(isinstance(each, types.Optional) for each in inside)
    return not may_be_none and all(kind_of(t) in NUMBER | TUPLES | Kind.EITHER for t in inside)


def holds_any(numba_type: Any, kinds: Kind) -> bool:
    """Whether a value is of one of these kinds, or has one anywhere inside it."""
    return any(kind_of(each) in kinds for each in types_in(numba_type))


def described(kind: Any) -> str:
    """A Numba type, or any text that names some, in plain words."""
    is_named = hasattr(kind, "fields") and kind_of(kind) is Kind.TUPLE
    text = f"a {kind.instance_class.__name__}" if is_named else str(kind).strip()
    for pattern, plain in PLAIN_TYPES.items():
        text = re.sub(pattern, plain, text)
    return text
