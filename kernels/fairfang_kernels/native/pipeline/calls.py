"""Calls from one unit to another, and statuses that name their line across such calls.

Units share Numba's work on a function, but each numbers it differently. So a function reads its
number from a constant, which `unit_module` gives its value.
"""

from types import CodeType, FunctionType
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ..errors import fault_status
from ..extension.records import Reference
from ..units import Unit, UnitPlan, symbol

STATUS = ir.IntType(32)


def forwarder(unit: Unit) -> FunctionType:
    """A function that hands its arguments on to its global `callee`."""
    body = "return callee({0})" if unit.returns_int else "callee({0})"
    return _define(unit, "def made({0}): " + body)


def _define(unit: Unit, source: str, **scope: Any) -> FunctionType:
    """Run the source of a function `made`, with `{0}` for its arguments: Numba needs each named."""
    names = ", ".join(f"a{place}" for place in range(len(unit.takes)))
    exec(compile(source.format(names), __file__, "exec"), scope)
    made: FunctionType = scope["made"]
    return made


def function_to_compile(clone: Any, given: Any) -> Any:
    """What to compile for a call to `clone` with these types: a call to its unit, or else itself.

    So a unit that is given other types than it takes is compiled again, inside its caller.
    """
    if clone.call_to_unit and all(map(_fits, given, clone.signature.args)):
        return clone.call_to_unit
    return clone


def _fits(given: Any, wanted: Any) -> bool:
    if isinstance(given, Reference):
        return type(given) is type(wanted) and (wanted.frozen or not given.frozen)
    own = types.maybe_literal(given.value) if isinstance(given, types.Omitted) else given
    plain = types.unliteral(own or types.float64)  # a default that is a float has no literal type
    return bool(plain == wanted or (plain, wanted) == (types.int64, types.float64))


def call_by_symbol(callee: UnitPlan, signature: Any) -> Any:
    """A Numba intrinsic that calls another unit, and renumbers a fault's status for the caller."""

    def call(context: Any, builder: Any, own: Any, args: Any) -> Any:
        shape = signature.return_type, signature.args
        kind = context.call_conv.get_function_type(*shape)
        function = cgutils.get_or_insert_function(builder.module, kind, symbol(callee.call_key))
        status, result = context.call_conv.call_function(builder, function, *shape, args)
        with builder.if_then(status.is_error, likely=False):
            moved = builder.add(status.code, _status_offset(builder, callee.call_key))
            names_a_line = builder.icmp_signed(">", status.code, STATUS(1))
            builder.ret(builder.select(names_a_line, moved, status.code))
        return result

    return intrinsic(_define(callee.unit, "def made(_, {0}): return how", how=(signature, call)))


def fail_at(builder: Any, code: CodeType, line: int, cause: int) -> None:
    """Emit a return with the status of a fault at this line of this function."""
    status = STATUS(fault_status(0, line, cause))
    builder.ret(builder.add(_status_offset(builder, id(code)), status))


def _status_offset(builder: Any, owner: object) -> Any:
    """Emit a load of what a function's or a callee's number adds to a status in this unit."""
    name, module = f"status.{owner}", builder.module
    return builder.load(module.globals.get(name) or ir.GlobalVariable(module, STATUS, name))


def unit_module(library: Any, entry: str, plan: UnitPlan) -> Any:
    """A unit's whole LLVM module, with its functions numbered.

    It shows only the unit's symbol, since two versions of a game must share no code.
    """
    module = library.with_callees()
    numbers = {id(code): number for number, code in enumerate(plan.codes)} | plan.first_codes
    first = fault_status(0, 0, 0)
    values = (
        f'@"status.{owner}" = constant i32 {fault_status(number, 0, 0) - first}\n'
        for owner, number in numbers.items()
    )
    module.link_in(llvm.parse_assembly("".join(values)))
    for each in *module.functions, *module.global_variables:
        assert not (each.is_declaration and each.name.startswith("status.")), "the digest missed it"
        if not each.is_declaration:
            each.linkage = "external" if each.name == entry else "internal"
    module.get_function(entry).name = symbol(plan.key)
    return module
