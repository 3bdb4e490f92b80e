"""Putting our `Operation` in the place of each operator and built-in function, in Numba's IR."""

import operator
from collections.abc import Iterator
from typing import Any

from numba.core import ir

from ..language.constant_containers import ConstantContainer
from ..language.constants import is_allowed_function
from ..language.iterators import unpackable
from ..language.operations import IN_PLACE, Operation
from ..language.sequences import from_the_end
from .diagnostics import constant_value, definition
from .inference import CONSTANTS

KEYWORDS = {round: "ndigits", enumerate: "start", sum: "start"}  # each is the second argument
LONGEST_UNROLLED = 16  # items of a constant list or set, which `in` compares with one by one


def use_operations(func_ir: Any) -> None:
    """Replace them all in one function."""
    steps = [step for block in func_ir.blocks.values() for step in block.find_insts(ir.Assign)]
    for call in (step.value for step in steps if getattr(step.value, "op", "") == "call"):
        called = constant_value(func_ir, call.func)
        keyword = KEYWORDS.get(called) if is_allowed_function(called) else None
        if len(call.args) == 1 and [name for name, _ in call.kws] == [keyword]:
            call.args, call.kws = [*call.args, call.kws[0][1]], []
    for block in func_ir.blocks.values():
        block.body = [own for step in block.body for own in _prepared(func_ir, block, step)]
    for step in steps:
        step.value = _as_operation(step.value)


def _prepared(func_ir: Any, block: Any, step: Any) -> Iterator[Any]:
    """A statement, after any new ones that work out an operand of it in another form."""

    def temporary(value: Any) -> Any:
        added.append(ir.Assign(value, block.scope.make_temp(step.loc), step.loc))
        return added[-1].target

    added: list[Any] = []
    value: Any = getattr(step, "value", None)
    op = getattr(value, "op", "")
    if op == "getitem" or isinstance(step, ir.SetItem):
        access, items = (value, value.value) if op == "getitem" else (step, step.target)
        written = (
            definition(func_ir, access.index) if _is_never_named(func_ir, access.index) else None
        )
        if isinstance(written, ir.Const) and type(written.value) is int and written.value < 0:
            access.index = temporary(
                ir.Expr("binop", step.loc, fn=Operation(from_the_end), lhs=items, rhs=access.index)
            )
    elif op == "exhaust_iter":
        value.value = temporary(
            ir.Expr("unary", step.loc, fn=Operation(unpackable), value=value.value)
        )
    elif op == "binop" and value.fn is operator.contains:
        items = constant_value(func_ir, value.lhs)
        if isinstance(items, ConstantContainer) and len(items.lists[0]) <= LONGEST_UNROLLED:
            value.lhs = temporary(ir.Const(tuple(items.lists[0]), step.loc))
    yield from (*added, step)


def _is_never_named(func_ir: Any, variable: Any) -> bool:
    made = func_ir._definitions[variable.name]
    return variable.is_temp and len(made) == 1 and not isinstance(made[0], ir.Var)


def _as_operation(value: Any) -> Any:
    if isinstance(value, CONSTANTS) and is_allowed_function(value.value):
        return ir.Global("operation", Operation(value.value), value.loc)
    if isinstance(value, CONSTANTS) and type(value.value) is int:
        return ir.Const(value.value, value.loc)  # a global's type is too narrow for its methods
    op = getattr(value, "op", "")
    if op in ("binop", "inplace_binop") and not isinstance(value.fn, Operation):
        function = Operation(
            value.fn if op == "binop" or value.fn in IN_PLACE else value.immutable_fn
        )
        return ir.Expr("binop", value.loc, fn=function, lhs=value.lhs, rhs=value.rhs)
    if op == "getitem":
        function = Operation(operator.getitem)
        return ir.Expr("binop", value.loc, fn=function, lhs=value.value, rhs=value.index)
    if op == "getiter" or (op == "unary" and not isinstance(value.fn, Operation)):
        function = Operation(value.fn if op == "unary" else iter)
        return ir.Expr("unary", value.loc, fn=function, value=value.value)
    return value
