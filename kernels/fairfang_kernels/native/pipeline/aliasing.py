"""Finding `a[0], a[1] = a[1], a[0]` on records, which would lose one of the two.

A variable points at a record, and storing it copies what lies there by then.
"""

from collections.abc import Iterator
from typing import Any

from numba.core import ir

from ..extension.records import Place
from .diagnostics import fixed

STORES = ir.SetAttr, ir.SetItem, ir.StaticSetItem


def stale_stores(function: Any, types: Any) -> Iterator[Any]:
    """Those of a record that an earlier store may have written over since it was looked up."""
    steps = [step for block in function.blocks.values() for step in block.body]
    made = {step.target.name: step for step in steps if isinstance(step, ir.Assign)}

    def source(store: Any) -> Any:
        step = made[store.value.name]
        while isinstance(step.value, ir.Var):
            step = made[step.value.name]
        return step

    stores = [s for s in steps if isinstance(s, STORES) and isinstance(types[s.value.name], Place)]
    for store in stores:
        found, kind = source(store), types[store.value.name]
        is_call = getattr(found.value, "op", "") == "call"
        if kind.frozen or (
            is_call and hasattr(fixed(function, found.value.func), "makes_a_record")
        ):
            continue
        later = _reached(function, found, found)
        for other in stores:
            is_rival = types[other.value.name].ctype is kind.ctype and source(other) is not found
            if is_rival and id(other) in later and id(store) in _reached(function, other, found):
                yield store


def _reached(function: Any, start: Any, barrier: Any) -> set[int]:
    """The steps that may run after `start`, before `barrier` next does."""
    (own,) = (b.body for b in function.blocks.values() if any(step is start for step in b.body))
    waiting, seen = [own[[id(step) for step in own].index(id(start)) + 1 :]], set[int]()
    while waiting:
        for step in waiting.pop():
            if step is barrier or id(step) in seen:
                break
            seen.add(id(step))
            if step.is_terminator:
                waiting += [function.blocks[label].body for label in step.get_targets()]
    return seen
