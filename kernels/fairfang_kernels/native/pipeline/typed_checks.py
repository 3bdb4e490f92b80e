"""Refusing what has types that Numba accepts, and would then do harm or behave unlike Python."""

import operator
from collections import Counter
from typing import Any

from numba import types
from numba.core import ir
from numba.core.analysis import compute_cfg_from_blocks

from ...primitives.records import OLD_NAME_REMEDY
from ...support.chance import NO_ORDER
from ...support.inputs import did_you_mean
from ..extension.records import Reference
from ..extension.text import ConstantText, TextType
from ..language.constants import NO_BITS
from ..language.kinds import Kind, described, holds_any, kind_of, present
from ..language.operations import Operation, RefusedCode
from .aliasing import POINTING, STORES, Aliases
from .diagnostics import NO_GLOBALS, constant_value

NO_FRACTION = "a whole number is needed here, not a fraction; use //, `round` or `int`"


def check_any_function(state: Any) -> None:
    """Make the checks that the core's own code needs too, since it is handed authors' values."""
    for block in state.func_ir.blocks.values():
        for store in block.find_insts(STORES):
            _check_store(store, state)
        for step in block.find_insts(ir.Assign):
            _check_fractions(step, state)
    _check_new_records(state)
    function, aliases = state.func_id.func, Aliases(state)
    function.replaces |= aliases.replaced_outside()
    for use, store in aliases.stale_uses() if function.is_checked else ():
        raise RefusedCode(
            f"a record that this uses may have been written over, at line {store.loc.line}; "
            + OLD_NAME_REMEDY,
            use.loc,
        )


def check_authors_function(state: Any) -> None:
    """Make the further checks on an author's code."""
    steps = [step for block in state.func_ir.blocks.values() for step in block.body]
    mentions = Counter(variable.name for step in steps for variable in step.list_vars())
    for step in (each for each in steps if isinstance(each, ir.Assign)):
        own, op = state.typemap[step.target.name], getattr(step.value, "op", "")
        check = EXPRESSION_CHECKS.get(op)
        cause = check and check(step.value, state)
        if isinstance(present(own), types.Integer) and present(own) != types.int64:
            cause = NO_BITS
        if (
            isinstance(own, types.BoundFunction)
            and op == "getattr"
            and mentions[step.target.name] == 1
        ):
            cause = f"`{step.value.attr}` does nothing without its ()"
        is_kept = op == "cast" or (
            not step.target.is_temp and len(state.func_ir._definitions[step.target.name]) > 1
        )
        if is_kept and holds_any(own, Kind.ITERATOR):
            cause = "`enumerate` and `zip` cannot be kept for later; loop over them here"
        if cause:
            raise RefusedCode(cause, step.loc)


def _check_new_records(state: Any) -> None:
    """A new record lies on its function's stack, in one place for each line that makes one."""
    calls = (
        (label, call)
        for label, block in state.func_ir.blocks.items()
        for call in block.find_exprs("call")
    )
    for label, call in calls:
        if hasattr(constant_value(state.func_ir, call.func), "makes_a_record") and (
            holds_any(state.return_type, POINTING)
            or compute_cfg_from_blocks(state.func_ir.blocks).in_loops(label)
        ):
            cause = "make or copy a record outside any loop, in a function that returns none"
            raise RefusedCode(cause, call.loc)


def _check_fractions(step: Any, state: Any) -> None:
    """Refuse a fraction that Numba would cut short, as it is passed or returned."""
    value, pairs = step.value, []
    if getattr(value, "op", "") == "cast":
        pairs = [(value.value, state.typemap[step.target.name])]
    elif getattr(value, "op", "") == "call":
        pairs = list(zip(value.args, state.calltypes[value].args, strict=False))
    for variable, wanted in pairs:
        if kind_of(state.typemap[variable.name]) is Kind.FRACTION and isinstance(
            wanted, types.Integer
        ):
            raise RefusedCode(NO_FRACTION, step.loc)


def _check_store(store: Any, state: Any) -> None:
    target, value = present(state.typemap[store.target.name]), state.typemap[store.value.name]
    if not isinstance(target, Reference):
        raise RefusedCode(NO_GLOBALS, store.loc)
    if target.frozen:
        raise RefusedCode(
            "this changes what may only be read: the rules and constants never change, and "
            "`legal` and strategies leave the state as it is (they may change a `copy` of it)",
            store.loc,
        )
    field = state.calltypes[store].args[-1]
    is_fraction = kind_of(value) is Kind.FRACTION
    if is_fraction and isinstance(field, types.Integer):
        raise RefusedCode("this field holds whole numbers; use //, `round` or `int`", store.loc)
    if not state.typingctx.can_convert(value, field) or (is_fraction and field == types.boolean):
        raise RefusedCode(f"this field holds {described(field)}, not {described(value)}", store.loc)
    if cause := _misspelling(field, store.value, state):
        raise RefusedCode(cause, store.loc)


def _misspelling(kind: Any, variable: Any, state: Any) -> str | None:
    value = constant_value(state.func_ir, variable)
    for word in value if isinstance(value, tuple) else [value]:
        is_known = not isinstance(kind, TextType) or not kind.choices
        if not is_known and isinstance(word, ConstantText) and word.text not in kind.choices:
            return f'this is never "{word.text}"; {did_you_mean(word.text, kind.choices)}'
    return None


def _misspelt_comparison(expr: Any, state: Any) -> str | None:
    if expr.fn not in map(Operation, (operator.eq, operator.ne, operator.contains)):
        return None
    pairs = (expr.lhs, expr.rhs), (expr.rhs, expr.lhs)
    found = (_misspelling(state.typemap[one.name], other, state) for one, other in pairs)
    return next(filter(None, found), None)


def _unknown_attribute(expr: Any, state: Any) -> str | None:
    owner, name = present(state.typemap[expr.value.name]), expr.attr
    kind = kind_of(owner)
    is_allowed = (
        isinstance(owner, Reference | types.EnumClass)
        or (isinstance(owner, types.EnumMember) and name == "value")
        or (kind is Kind.WHOLE and name == "bit_count")
        or (kind is Kind.TUPLE and name in getattr(owner, "fields", ()))
        or (kind in Kind.TUPLE | Kind.LIST and name == "index")
    )
    return None if is_allowed else f"{described(owner)} has no `{name}` that can be compiled"


def _bad_call(expr: Any, state: Any) -> str | None:
    if expr.vararg and kind_of(state.typemap[expr.vararg.name]) is Kind.TEXT_SET:
        return NO_ORDER
    items = getattr(state.typemap[expr.func.name], "this", None)
    if isinstance(items, types.BaseTuple):  # so this is its `index`
        (wanted,) = map(types.unliteral, state.calltypes[expr].args)
        is_loose = holds_any(wanted, Kind.FRACTION | Kind.RECORD | Kind.ROW)
        if is_loose or (wanted != types.unliteral(items.dtype) and kind_of(wanted) != Kind.TEXT):
            return f"`index` cannot look for {described(wanted)} among {described(items.dtype)}"
    return None


def _bad_unpacking(expr: Any, state: Any) -> str | None:
    return NO_ORDER if kind_of(state.typemap[expr.value.name]) is Kind.TEXT_SET else None


EXPRESSION_CHECKS = {
    "binop": _misspelt_comparison,
    "getattr": _unknown_attribute,
    "call": _bad_call,
    "exhaust_iter": _bad_unpacking,
}
