"""Putting the body of each comprehension's helper in for its call, in Numba's IR.

Then a list that it makes has its type worked out with the rest of the function, and can widen.
"""

from collections.abc import Callable
from typing import Any

from numba.core import ir, ir_utils


def inline_loops(func_ir: Any, read: Callable[[Any], Any]) -> None:
    """Put them all in. `read` gives the IR of a helper's clone."""
    blocks, waiting = func_ir.blocks, list(func_ir.blocks.values())
    helpers: dict[str, Any] = {}  # the clones, by the variable that is called
    while waiting:
        block = waiting.pop()
        for place, step in enumerate(block.body):
            value: Any = getattr(step, "value", None)
            clone = getattr(value.value, "clone", None) if isinstance(value, ir.Global) else None
            if clone and clone.is_a_loop:
                helpers[step.target.name] = clone
            elif getattr(value, "op", "") == "call" and value.func.name in helpers:
                added = _spliced(
                    block, place, read(helpers[value.func.name]).blocks, max(blocks) + 1
                )
                blocks.update(added)
                waiting += added.values()
                break


def _spliced(block: Any, place: int, inner: dict[int, Any], first: int) -> dict[int, Any]:
    """Cut a block at a call, and give the blocks that now follow it, labelled from `first` on."""
    call, scope = block.body[place], block.scope
    inner = ir_utils.add_offset_to_labels(inner, first)
    names = {each.name for own in inner.values() for step in own.body for each in step.list_vars()}
    ir_utils.replace_vars(
        inner, {name: scope.define(f"{name}.in{first}", call.loc) for name in sorted(names)}
    )
    rest, end = ir.Block(scope, call.loc), max(inner) + 1
    rest.body, block.body = (
        block.body[place + 1 :],
        [*block.body[:place], ir.Jump(min(inner), call.loc)],
    )
    for own in inner.values():
        own.scope = scope
        for step in own.find_insts(ir.Assign):
            if isinstance(step.value, ir.Arg):
                step.value = call.value.args[step.value.index]
            elif getattr(step.value, "op", "") == "cast":
                step.value = step.value.value
        if isinstance(last := own.terminator, ir.Return):
            own.body[-1:] = ir.Assign(last.value, call.target, last.loc), ir.Jump(end, last.loc)
    return inner | {end: rest}
