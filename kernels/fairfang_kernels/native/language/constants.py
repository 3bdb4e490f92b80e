"""Which constants and globals an author's code may use, and why not the others."""

import re
from collections.abc import Hashable
from enum import Enum
from types import ModuleType
from typing import Any

import numpy as np
from numba.core import ir

from ...support.chance import NO_SEED, ignores_the_seed
from ..extension.records import ConstantRecord, copy
from ..extension.text import ConstantText
from .calls import Compilable
from .constant_containers import ConstantContainer
from .operations import ALLOWED, Operation

NO_TEXT = "a number cannot be turned into text here; compare the numbers, or tuples of them"
NO_GENERATOR = (
    "a generator, `map` or `filter` compiles only where it is used up at once; to keep its items "
    "or hand them on, make a list, as in [... for ...]"
)
NO_SOURCE = (
    "this is compiled from its file, which is missing or has changed since it was loaded; load the "
    "game again"
)
NO_PRINT = "`print` and `breakpoint` work only with --interpreted"
NO_BITS = (
    "a whole number must lie between -2**63 and 2**63 - 1, so it has 63 bits to use; keep a "
    "larger board in two numbers, or in an Array"
)
# Why each of these functions is refused, by its module and name
REMEDIES = {
    **dict.fromkeys(["builtins.print", "builtins.breakpoint", "builtins.input"], NO_PRINT),
    **dict.fromkeys(["builtins.str", "builtins.repr", "builtins.format"], NO_TEXT),
    **dict.fromkeys(["builtins.map", "builtins.filter", "builtins.iter"], NO_GENERATOR),
    "builtins.next": "`next` takes a generator; for a list, write next(iter(items), default)",
    "builtins.pow": "write a power with **",
    "builtins.slice": "write a slice between brackets, as in items[1:3]",
    "builtins.frozenset": "use a set here, or as a key tuple(sorted(...))",
    "builtins.isinstance": "`isinstance` cannot be compiled; give each variable one kind of value",
    **dict.fromkeys(
        ["builtins.getattr", "builtins.setattr"],
        "a field cannot be picked by its name; use `if`, or keep such fields in one Array",
    ),
    **dict.fromkeys(
        ["copy.copy", "copy.deepcopy"],
        "to copy a record, use fairfang's `copy`; for a list, a set or a dict, its .copy()",
    ),
    "functools.partial": "`partial` cannot be compiled; write a lambda",
}
# What compiled code may be given as it is. The last is the class of our own intrinsics.
PLAIN = bool, float, type(None), range, ConstantText, ConstantRecord, Operation, type(copy)


class RefusedValue:
    """What the compiler sees in place of a global that it cannot take. Using it is the error."""

    def __init__(self, cause: str) -> None:
        self.cause = cause  # in which {name} is the global's


def is_allowed_function(value: Any) -> bool:
    """Whether a global is one of Python's own functions that are on the list."""
    return (
        callable(value) and isinstance(value, Hashable) and value is not iter and value in ALLOWED
    )


def refusal_of_constant(name: str, value: Any) -> str | None:
    """Why a constant cannot be used, if it cannot. The value is as `Build` has translated it."""
    if value is ir.UNDEFINED:
        return f"`{name}` is not defined"
    if isinstance(value, RefusedValue):
        return value.cause.replace("{name}", name)
    if isinstance(value, ConstantContainer):
        return refusal_of_constant(name, tuple(each for own in value.lists[:2] for each in own))
    if type(value) is int:
        return None if -(2**63) <= value < 2**63 else NO_BITS
    if ignores_the_seed(value):
        return NO_SEED
    if isinstance(value, tuple):
        return next(filter(None, (refusal_of_constant(name, each) for each in value)), None)
    if type(value) in PLAIN or isinstance(value, ModuleType | Compilable):
        return None
    return None if _is_plain_class(value) else _refusal_of_other(name, value)


def _is_plain_class(value: Any) -> bool:
    """Whether it is an error's class or a named tuple's, or an enum or its member."""
    kind = type(value) if isinstance(value, Enum) else value
    if isinstance(kind, type) and issubclass(kind, Enum):
        return True
    is_named_tuple = isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_fields")
    return is_named_tuple or (isinstance(kind, type) and issubclass(kind, BaseException))


def _refusal_of_other(name: str, value: Any) -> str:
    home, own_name = str(getattr(value, "__module__", "")), getattr(value, "__name__", "")
    if remedy := REMEDIES.get(f"{home}.{own_name}"):
        return remedy
    if home == "itertools":
        return f"`{own_name}` cannot be compiled; write it as `for` loops"
    if isinstance(value, np.ndarray | np.generic):
        return f"`{name}` holds NumPy's numbers, which are not Python's; take its .tolist()"
    if isinstance(value, np.ufunc) or re.match(r"numpy\b", home):
        return f"`{name}` cannot be compiled; use `math` in place of NumPy"
    if callable(value) and (home == "builtins" or not isinstance(value, type)):
        return f"`{name}` is not among the functions that can be compiled; write your own"
    return f"`{name}` cannot be compiled; for a class of your own, use a named tuple or a Record"
