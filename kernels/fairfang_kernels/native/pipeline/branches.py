"""Dropping the branches that can never be taken, since their code need not suit the types.

Numba's own pass does more, and can go wrong: it takes any constant of ours for true.
"""

import operator
from typing import Any

from numba import types
from numba.core import ir, ir_utils
from numba.core.analysis import compute_cfg_from_blocks

from .diagnostics import constant_value, definition

COMPARISONS = operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge
UNKNOWN = object()


def drop_dead_branches(func_ir: Any, arguments: Any) -> None:
    """Drop those that test a constant number, or test for None an argument that is None."""
    blocks, is_changed = func_ir.blocks, False
    for block in blocks.values():
        if isinstance(branch := block.terminator, ir.Branch):
            known = _known(func_ir, arguments, branch.cond)
            if known is not UNKNOWN:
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


def _known(func_ir: Any, arguments: Any, variable: Any) -> Any:
    """A variable's value, if that is a number or None whenever the code runs."""
    made = definition(func_ir, variable)
    op = getattr(made, "op", "")
    if isinstance(made, ir.Const | ir.Global | ir.FreeVar):
        return made.value if type(made.value) in (bool, int, float, type(None)) else UNKNOWN
    if isinstance(made, ir.Arg):
        return None if arguments[made.index] in (types.none, types.Omitted(None)) else UNKNOWN
    if (
        op == "phi"
        and len(made.incoming_values) == 1
        and made.incoming_values[0] is not ir.UNDEFINED
    ):
        return _known(func_ir, arguments, *made.incoming_values)
    if op == "call" and constant_value(func_ir, made.func) is bool and len(made.args) == 1:
        known = _known(func_ir, arguments, *made.args)
        return known if known is UNKNOWN else bool(known)
    if op == "binop":
        both = [_known(func_ir, arguments, each) for each in (made.lhs, made.rhs)]
        tests = (operator.is_, operator.is_not) if None in both else COMPARISONS
        return made.fn(*both) if UNKNOWN not in both and made.fn in tests else UNKNOWN
    return UNKNOWN
