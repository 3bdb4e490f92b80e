"""Making it a failure to read a variable before it has a value, as it is in Python.

Numba would read a zero. So a variable that may be unset gets a flag beside it, which LLVM drops
wherever it can tell the answer.
"""

from typing import Any

from numba import types
from numba.core import ir
from numba.core.analysis import compute_cfg_from_blocks

from ..language.emitter import Emitter, Value
from ..language.kinds import Kind
from ..language.operations import Operation, allow, primitive


@primitive
def is_set(flag: bool) -> None:
    """Fail unless a variable's flag is true."""


@allow(is_set, takes=(Kind.FLAG,), gives=types.none)
def _require(out: Emitter, function: Any, flag: Value) -> Any:
    out.fail_if(out.builder.not_(out.cast(flag, types.boolean)))
    return out.context.get_dummy_value()


def guard_unset_variables(blocks: dict[int, Any]) -> None:
    """Put a test ahead of each read of a variable that some path leaves unset."""
    doubtful = _doubtful_reads(blocks)
    first = blocks[min(blocks)]
    names = sorted({name for own in doubtful.values() for name in own})
    flags = {name: first.scope.redefine(f"${name}_is_set", first.loc) for name in names}
    for block in blocks.values() if names else ():
        body = [_set(flag, False, block.loc) for flag in flags.values() if block is first]
        for step in block.body:
            for name in doubtful.get(id(step), ()):
                test = ir.Expr("unary", step.loc, fn=Operation(is_set), value=flags[name])
                body.append(ir.Assign(test, block.scope.make_temp(step.loc), step.loc))
            body.append(step)
            if isinstance(step, ir.Assign) and step.target.name in flags:
                body.append(_set(flags[step.target.name], True, step.loc))
        block.body = body


def _set(flag: Any, value: bool, loc: Any) -> Any:
    return ir.Assign(ir.Const(value, loc), flag, loc)


def reads_of(step: Any) -> list[str]:
    """The names of the variables that a statement reads."""
    value = step.value if isinstance(step, ir.Assign) else step
    if isinstance(value, ir.Var):
        return [value.name]
    return [each.name for each in value.list_vars()] if isinstance(value, ir.Inst) else []


def _doubtful_reads(blocks: dict[int, Any]) -> dict[int, list[str]]:
    """The author's variables that each statement reads and that may be unset, by its id."""
    flow = compute_cfg_from_blocks(blocks)
    sets = {
        label: {each.target.name for each in block.find_insts(ir.Assign) if not each.target.is_temp}
        for label, block in blocks.items()
    }
    # What may be unset as each block begins
    unset: dict[int, set[str]] = {label: set() for label in blocks}
    unset[min(blocks)], waiting = set().union(*sets.values()), [min(blocks)]
    while waiting:
        still = unset[label := waiting.pop()] - sets[label]
        for after, _ in flow.successors(label):
            if not still <= unset[after]:
                unset[after] |= still
                waiting.append(after)
    doubtful = {}
    for label, block in blocks.items():
        for step in block.body:
            if unset[label] and (names := unset[label].intersection(reads_of(step))):
                doubtful[id(step)] = sorted(names)
            if isinstance(step, ir.Assign):
                unset[label].discard(step.target.name)
    return doubtful
