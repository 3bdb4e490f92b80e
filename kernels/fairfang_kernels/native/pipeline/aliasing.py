"""Finding `a[0], a[1] = a[1], a[0]` on records, which would lose one of the two.

A variable points at a record, and storing it copies what lies there by then.
"""

from collections.abc import Iterator
from typing import Any

from numba.core import ir

from ..extension.records import Reference
from .diagnostics import constant_value

STORES = ir.SetAttr, ir.SetItem, ir.StaticSetItem


def stale_stores(func_ir: Any, types: Any) -> Iterator[Any]:
    """The stores of a record that another store may have written over since it was looked up."""
    steps = [step for block in func_ir.blocks.values() for step in block.body]
    assignments = {step.target.name: step for step in steps if isinstance(step, ir.Assign)}

    def source(store: Any) -> Any:
        step = assignments[store.value.name]
        while isinstance(step.value, ir.Var):
            step = assignments[step.value.name]
        return step

    stores = [
        s for s in steps if isinstance(s, STORES) and isinstance(types[s.value.name], Reference)
    ]
    for store in stores:
        found, kind = source(store), types[store.value.name]
        is_call = getattr(found.value, "op", "") == "call"
        if kind.frozen or (
            is_call and hasattr(constant_value(func_ir, found.value.func), "makes_a_record")
        ):
            continue
        later = _reached(func_ir, found, found)
        for other in stores:
            may_overwrite = (
                types[other.value.name].ctype is kind.ctype and source(other) is not found
            )
            if (
                may_overwrite
                and id(other) in later
                and id(store) in _reached(func_ir, other, found)
            ):
                yield store


def _reached(func_ir: Any, start: Any, barrier: Any) -> set[int]:
    """The ids of the steps that may run after `start`, before `barrier` next does."""
    (own,) = (b.body for b in func_ir.blocks.values() if any(step is start for step in b.body))
    waiting, seen = [own[[id(step) for step in own].index(id(start)) + 1 :]], set[int]()
    while waiting:
        for step in waiting.pop():
            if step is barrier or id(step) in seen:
                break
            seen.add(id(step))
            if step.is_terminator:
                waiting += [func_ir.blocks[label].body for label in step.get_targets()]
    return seen
