"""The kinds of value that compiled rules can hold, and their names in plain words."""

import re
from collections import namedtuple
from collections.abc import Iterable
from enum import Flag, auto
from functools import cache
from typing import Any

import numpy as np
from numba import types

from ...primitives.lookup import Lookup
from ..extension.records import Reference
from ..extension.rows import RowReference
from ..extension.text import TextType


class Kind(Flag):
    """A kind of value, or with `|` a choice of kinds."""

    FLAG = auto()  # True or False
    WHOLE = auto()  # an int of 64 bits, or a member of an IntEnum
    FRACTION = auto()  # a float; or in a variable that holds both, an int that a float can hold
    TEXT = auto()
    NONE = auto()
    MEMBER = auto()  # of an Enum
    RECORD = auto()
    ROW = auto()
    DICT = auto()
    TUPLE = auto()
    LIST = auto()
    SET = auto()
    TEXT_SET = auto()  # a set whose order differs from one run of Python to the next
    RANGE = auto()
    ITERATOR = auto()
    OTHER = auto()  # such as a function, which can only be called or passed on


INTEGER = Kind.FLAG | Kind.WHOLE
NUMBER = INTEGER | Kind.FRACTION
ORDERED = Kind.ROW | Kind.TUPLE | Kind.LIST | Kind.SET | Kind.RANGE  # what a loop can go through
SIZED = ORDERED | Kind.TEXT_SET | Kind.DICT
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
    TextType: Kind.TEXT,
    RowReference: Kind.ROW,
    types.Array: Kind.LIST,
    types.RangeType: Kind.RANGE,
    types.IteratorType: Kind.ITERATOR,
}
# Numba's names for types, and ours
PLAIN_TYPES = {
    r"Literal\[\w+\]\((.*?)\)": r"\1",
    r"OptionalType\((.*)\)( i\.e.*)?": r"\1 or None",
    r"^(LIST|readonly array|array)\(.*\)": "a list of constants",
    r"^(TEXT_)?SET\(.*\)": "a set",
    r"^(Uni)?Tuple\(.*\)": "a tuple",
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


class LongList(np.ndarray):
    """A long constant list of numbers, which compiles faster as an array."""


def marked(kind: Kind, items: Iterable[Any]) -> tuple[Any, ...]:
    """A constant list or set as Numba sees it: a tuple, whose class tells which it was."""
    items = tuple(items)
    made: tuple[Any, ...] = _marker(kind, len(items))(*items)
    return made


@cache
def _marker(kind: Kind, length: int) -> Any:
    return namedtuple(str(kind.name), [f"item{place}" for place in range(length)], module=__name__)


def present(numba_type: Any) -> Any:
    """A type as it is when the value is not None, and with no constant's value."""
    return types.unliteral(
        numba_type.type if isinstance(numba_type, types.Optional) else numba_type
    )


def kind_of(numba_type: Any) -> Kind:
    """The kind of a Numba type. One that may be None has the kind that it has otherwise."""
    own = present(numba_type)
    if isinstance(own, types.BaseTuple):
        made: Any = getattr(own, "instance_class", tuple)
        return Kind[made.__name__] if made.__module__ == __name__ else Kind.TUPLE
    if isinstance(own, Reference) and not isinstance(own, RowReference):
        return Kind.DICT if issubclass(own.ctype, Lookup) else Kind.RECORD
    by_class = (kind for base, kind in CLASS_KINDS.items() if isinstance(own, base))
    return PLAIN_KINDS.get(own) or next(by_class, Kind.OTHER)


def holds_any(numba_type: Any, kinds: Kind) -> bool:
    """Whether a value is of one of these kinds, or is a tuple with one somewhere inside."""
    own = present(numba_type)
    inside = own.types if isinstance(own, types.BaseTuple) else ()
    return kind_of(own) in kinds or any(holds_any(each, kinds) for each in inside)


def described(kind: object) -> str:
    """A Numba type, or any text that names some, in plain words."""
    text = str(kind).strip()
    for pattern, plain in PLAIN_TYPES.items():
        text = re.sub(pattern, plain, text)
    return text
