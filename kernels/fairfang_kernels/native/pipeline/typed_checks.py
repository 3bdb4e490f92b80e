"""Refusing what has types that Numba accepts, and would then do harm or behave unlike Python."""

import operator
from collections import Counter
from itertools import chain
from typing import Any

from numba import types
from numba.core import ir

from ...primitives.moves import MoveSet
from ...primitives.records import OLD_NAME_REMEDY
from ...support.inputs import did_you_mean
from ..extension.compounds import Closure
from ..extension.records import Reference
from ..extension.text import ConstantText, TextType
from ..language.constants import NO_BITS
from ..language.kinds import Kind, described, holds_any, kind_of, present
from ..language.operations import Operation, RefusedCode
from ..language.storage import READ_ONLY
from .aliasing import STORES, Aliases
from .diagnostics import constant_value, unknown_attribute
from .inference import Inference, is_filled_by_items

NO_FRACTION = "a whole number is needed here, not a fraction; use //, `round` or `int`"


def refusals_by_type(state: Any, inference: Inference) -> dict[Any, Exception]:
    """What is wrong with each statement that has been given types, if anything is."""
    steps = (step for block in state.func_ir.blocks.values() for step in block.body)
    names = {step: [variable.name for variable in step.list_vars()] for step in steps}
    typed = [
        step
        for step in inference.steps
        if step not in inference.errors and all(name in state.typemap for name in names[step])
    ]
    mentions = Counter(chain.from_iterable(names.values()))
    causes = {
        step: _bad_store(step, state)
        if isinstance(step, STORES)
        else _cut_fraction(step, state)
        or (state.func_id.func.is_checked and _bad_expression(step, state, mentions))
        for step in typed
    }
    return {step: RefusedCode(cause) for step, cause in causes.items() if cause}


def stale_uses(state: Any, sites: dict[Any, Any]) -> dict[Any, Exception]:
    """Each use of a record that may have been written over. It notes what the function replaces."""
    function, aliases = state.func_id.func, Aliases(state, sites)
    function.replaces |= aliases.replaced_outside()
    cause = "a record that this uses may have been written over, at line {}; " + OLD_NAME_REMEDY
    found = aliases.stale_uses() if function.is_checked and not function.is_library else ()
    return {use: RefusedCode(cause.format(store.loc.line)) for use, store in found}


def _bad_expression(step: Any, state: Any, mentions: Counter[str]) -> str | None:
    """The further checks on an author's code."""
    own, op, name = state.typemap[step.target.name], getattr(step.value, "op", ""), step.target.name
    if isinstance(present(own), types.Integer) and present(own) != types.int64:
        return NO_BITS
    if isinstance(own, Closure | types.BoundFunction) and op == "getattr" and mentions[name] == 1:
        return f"`{step.value.attr}` does nothing without its ()"
    if (op == "cast" or (op == "phi" and not step.target.is_temp)) and holds_any(
        own, Kind.ITERATOR
    ):
        return "`enumerate`, `zip` and the like cannot be kept for later; make this a list(...)"
    check = EXPRESSION_CHECKS.get(op)
    return check(step.value, state) if check else None


def _cut_fraction(step: Any, state: Any) -> str | None:
    """Refuse a fraction that Numba would cut short, as it is passed or returned."""
    value, pairs = step.value, []
    if getattr(value, "op", "") == "cast":
        pairs = [(value.value, state.metadata["attempt"].returns)]
    elif getattr(value, "op", "") == "call" and value in state.calltypes:
        pairs = list(zip(value.args, state.calltypes[value].args, strict=False))
    is_cut = any(
        kind_of(state.typemap[variable.name]) is Kind.FRACTION and isinstance(wanted, types.Integer)
        for variable, wanted in pairs
    )
    return NO_FRACTION if is_cut else None


def _bad_store(store: Any, state: Any) -> str | None:
    if store not in state.calltypes:  # so it is to a list or a dict, which has seen to it
        return None
    target, value = present(state.typemap[store.target.name]), state.typemap[store.value.name]
    field, is_fraction = state.calltypes[store].args[-1], kind_of(value) is Kind.FRACTION
    if target.frozen or (isinstance(store, ir.SetItem) and issubclass(target.ctype, MoveSet)):
        return READ_ONLY
    if is_fraction and kind_of(field) is Kind.WHOLE:
        return "this field holds whole numbers; use //, `round` or `int`"
    is_numbered = isinstance(present(field), types.IntEnumMember) and present(value) == types.int64
    fits = (
        is_numbered or is_filled_by_items(field, value) or state.typingctx.can_convert(value, field)
    )
    if not fits or (is_fraction and field == types.boolean):
        remedy = (
            "; for it to hold None too, add `| None` to its type" if value == types.none else ""
        )
        return f"this field holds {described(field)}, not {described(value)}{remedy}"
    return _misspelling(present(field), store.value, state)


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
        state.metadata["attempt"].inference.is_member(expr)
        or isinstance(owner, Reference | types.EnumClass)
        or (kind is Kind.WHOLE and name == "bit_count")
        or (kind is Kind.TUPLE and name in getattr(owner, "fields", ()))
    )
    return None if is_allowed else unknown_attribute(owner, name)


EXPRESSION_CHECKS = {"binop": _misspelt_comparison, "getattr": _unknown_attribute}
