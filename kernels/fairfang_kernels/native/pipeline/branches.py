"""What a branch tells about types: that its code is never run, or that a value is not None.

Numba's own pass for dead branches can go wrong: it takes any constant of ours for true.
"""

import operator
from typing import Any

from numba import types
from numba.core import ir, ir_utils
from numba.core.analysis import compute_cfg_from_blocks

from ..language.comparisons import not_none
from ..language.operations import Operation
from .diagnostics import constant_value, definition

COMPARISONS = operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge
UNKNOWN, NOT_NONE = object(), object()  # all that can be said of two sorts of value


def drop_dead_branches(func_ir: Any, arguments: Any) -> None:
    """Drop those that test a constant number, or test an argument for None where its type tells."""
    blocks, is_changed = func_ir.blocks, False
    for block in blocks.values():
        if isinstance(branch := block.terminator, ir.Branch):
            known = _known(func_ir, arguments, branch.cond)
            if known not in (UNKNOWN, NOT_NONE):
                block.body[-1] = ir.Jump(branch.truebr if known else branch.falsebr, branch.loc)
                is_changed = True
    if not is_changed:
        return
    flow = compute_cfg_from_blocks(blocks)
    for label in flow.dead_nodes():
        del blocks[label]
    for label, block in blocks.items():
        before = {each for each, _ in flow.predecessors(label)}
        for phi in block.find_exprs("phi"):
            pairs = zip(phi.incoming_blocks, phi.incoming_values, strict=True)
            kept = {each: value for each, value in pairs if each in before}
            phi.incoming_blocks, phi.incoming_values = list(kept), list(kept.values())
    func_ir._definitions = ir_utils.build_definitions(blocks)
    drop_dead_branches(func_ir, arguments)


def narrow_after_tests_for_none(func_ir: Any) -> None:
    """Where a variable has been found not to be None, put one in its place that cannot be."""
    blocks = func_ir.blocks
    tests = [
        found for block in blocks.values() if (found := _test_for_none(func_ir, block.terminator))
    ]
    flow = compute_cfg_from_blocks(blocks) if tests else None
    for test, label in tests:
        assert flow
        if len(list(flow.predecessors(label))) == 1:
            old, first = test.lhs, blocks[label]
            new = first.scope.redefine(old.name, first.loc)
            after = {
                each: blocks[each] for each, before in flow.dominators().items() if label in before
            }
            ir_utils.replace_vars(after, {old.name: new})
            narrowed = ir.Expr("unary", first.loc, fn=Operation(not_none), value=old)
            first.body.insert(0, ir.Assign(narrowed, new, first.loc))


def _test_for_none(func_ir: Any, branch: Any) -> tuple[Any, int] | None:
    """The `is` that a branch tests, with the label that it takes if the value is not None."""
    call: Any = definition(func_ir, branch.cond) if isinstance(branch, ir.Branch) else None
    test: Any = (
        definition(func_ir, call.args[0])
        if getattr(call, "op", "") == "call" and constant_value(func_ir, call.func) is bool
        else None
    )
    if getattr(test, "op", "") != "binop" or test.fn not in (operator.is_, operator.is_not):
        return None
    if not isinstance(other := definition(func_ir, test.rhs), ir.Const) or other.value is not None:
        return None
    return test, branch.falsebr if test.fn is operator.is_ else branch.truebr


def _known(func_ir: Any, arguments: Any, variable: Any) -> Any:
    """A variable's value, if that is a number or None whenever the code runs."""
    made = definition(func_ir, variable)
    op = getattr(made, "op", "")
    if isinstance(made, ir.Const | ir.Global | ir.FreeVar):
        return made.value if type(made.value) in (bool, int, float, type(None)) else UNKNOWN
    if isinstance(made, ir.Arg):
        own = arguments[made.index]
        if own == types.none:
            return None
        if isinstance(own, types.Omitted) and (own.value is None or type(own.value) is bool):
            return own.value
        return UNKNOWN if isinstance(own, types.Optional) else NOT_NONE
    if (
        op == "phi"
        and len(made.incoming_values) == 1
        and made.incoming_values[0] is not ir.UNDEFINED
    ):
        return _known(func_ir, arguments, *made.incoming_values)
    if op == "call" and constant_value(func_ir, made.func) is bool and len(made.args) == 1:
        known = _known(func_ir, arguments, *made.args)
        return UNKNOWN if known in (UNKNOWN, NOT_NONE) else bool(known)
    if op == "binop":
        both = [_known(func_ir, arguments, each) for each in (made.lhs, made.rhs)]
        tests = (
            (operator.is_, operator.is_not)
            if None in both
            else ()
            if NOT_NONE in both
            else COMPARISONS
        )
        return made.fn(*both) if UNKNOWN not in both and made.fn in tests else UNKNOWN
    return UNKNOWN
