"""Telling chance that does not come from the seed, so that no two runs would agree."""

import re
from enum import Enum
from types import ModuleType
from typing import Any

NO_SEED = "`random` and `np.random` ignore the seed; draw from `dice`, as in dice.roll(6)"
NO_ORDER = (
    "a set of text has no fixed order, so each run would differ; write sorted(...) "
    "around it, or make it a list"
)


def is_unseeded_module(name: str) -> bool:
    """Whether the module of this name has random numbers of its own."""
    return bool(re.match(r"numpy\.random|(_?random|secrets)$", name))


def ignores_the_seed(value: Any) -> bool:
    """Whether this is such a module, or one of its functions or generators."""
    owner = getattr(value, "__self__", value)  # of a method, or the module of a built-in
    home = getattr(owner, "__name__" if isinstance(owner, ModuleType) else "__module__", "")
    return is_unseeded_module(str(home or type(owner).__module__))


def has_no_order(value: Any) -> bool:
    """Whether this is a set whose order differs from one run of Python to the next."""
    return isinstance(value, set | frozenset) and len(value) > 1 and not _hashes_alike(value)


def _hashes_alike(items: Any) -> bool:
    return all(
        _hashes_alike(each)
        if isinstance(each, tuple | frozenset)
        else isinstance(each, int | float) and (not isinstance(each, Enum) or hash(each) == each)
        for each in items
    )
