"""Which constants and globals an author's code may use, and why not the others."""

import re
from enum import Enum, Flag
from types import ModuleType
from typing import Any

import numpy as np
from numba.core import ir
from numba.extending import is_jitted

from ...support.chance import NO_SEED, ignores_the_seed
from ..errors import RECURSION
from ..extension.records import ConstantRecord, copy
from ..extension.text import ConstantText
from .kinds import LongList
from .operations import ALLOWED, Operation

NO_LISTS = "keep things in an Array or a Pile, which is a field of the state or of a Record"
NO_TEXT = "text can only be stored and compared, not built or taken apart"
NO_LOOP = (
    "a generator, comprehension, `map` or `filter` compiles only where it is used up at once, as "
    "in sum(... for ...), max(... for ...) or any(... for ...); write a `for` loop"
)
NO_SOURCE = (
    "this is compiled from its file, which is missing or has changed since it was loaded; load the "
    "game again, or write a `for` loop"
)
NO_PRINT = "`print` and `breakpoint` work only with --interpreted"
NO_BITS = (
    "a whole number must lie between -2**63 and 2**63 - 1, so it has 63 bits to use; keep a "
    "larger board in two numbers, or in an Array"
)

BUILTIN_MODULES = "builtins", "numba.core.unsafe.eh"  # the second holds what `try` becomes
BUILTINS = {
    **dict.fromkeys(["print", "breakpoint", "input"], NO_PRINT),
    **dict.fromkeys(["list", "dict", "set"], f"this cannot be made here; {NO_LISTS}"),
    **dict.fromkeys(["str", "repr", "format"], NO_TEXT),
    **dict.fromkeys(["map", "filter"], NO_LOOP),
    "pow": "write a power with **",
    "slice": "a slice cannot be compiled; loop over a range of places",
    "sorted": "`sorted` makes a list; a Pile can `sort` itself",
    "reversed": "`reversed` cannot be compiled; count down, as in range(len(row) - 1, -1, -1)",
    "exception_check": "`try` cannot be compiled; test with `if` first",
    "exception_match": "`try` cannot be compiled; test with `if` first",
    "mark_try_block": "`try` cannot be compiled; test with `if` first",
}
# What compiled code may be given as it is. The last is the class of our own intrinsics.
PLAIN = bool, float, type(None), ConstantText, ConstantRecord, LongList, Operation, type(copy)


class RefusedValue:
    """What the compiler sees in place of a global that it cannot take. Using it is the error."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


def is_allowed_function(value: Any) -> bool:
    """Whether a global is one of Python's own functions that are on the list."""
    return value is not iter and any(value is function for function in ALLOWED)


def refusal_of_constant(name: str, value: Any) -> str | None:
    """Why a constant cannot be used, if it cannot. The value is as `Build` has translated it."""
    if value is ir.UNDEFINED:
        return f"`{name}` is not defined"
    if isinstance(value, RefusedValue):
        return f"`{name}` {value.cause}"
    if getattr(value, "is_compiling", False):
        return RECURSION
    if ignores_the_seed(value):
        return NO_SEED
    if type(value) is int:
        return None if -(2**63) <= value < 2**63 else NO_BITS
    if isinstance(value, tuple):
        return next(filter(None, (refusal_of_constant(name, each) for each in value)), None)
    if str(getattr(value, "__module__", "")) in BUILTIN_MODULES and not isinstance(value, type):
        return _refusal_of_other(name, value)
    if type(value) in PLAIN or isinstance(value, ModuleType) or is_jitted(value):
        return None
    return None if _is_plain_class(value) else _refusal_of_other(name, value)


def _is_plain_class(value: Any) -> bool:
    """Whether it is an error's class or a named tuple's, or an enum of ints or its member."""
    kind = type(value) if isinstance(value, Enum) else value
    if isinstance(kind, type) and issubclass(kind, Enum):
        return not issubclass(kind, Flag) and all(type(each.value) is int for each in kind)
    is_named_tuple = isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_fields")
    return is_named_tuple or (isinstance(kind, type) and issubclass(kind, BaseException))


def _refusal_of_other(name: str, value: Any) -> str:
    home, own_name = str(getattr(value, "__module__", "")), getattr(value, "__name__", "")
    if home in BUILTIN_MODULES and own_name in BUILTINS:
        return BUILTINS[own_name]
    if isinstance(value, np.ndarray | np.generic):
        return f"`{name}` holds NumPy's numbers, which are not Python's; take its .tolist()"
    if isinstance(value, np.ufunc) or re.match(r"numpy\b", home):
        return f"`{name}` cannot be compiled; use `math` in place of NumPy"
    if callable(value) and not isinstance(value, type(Enum)):
        return f"`{name}` is not among the functions that can be compiled"
    return f"`{name}` cannot be compiled; use numbers, text, records, and enums of whole numbers"
