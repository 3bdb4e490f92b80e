"""Statuses that name the line of a fault, across calls from one unit to another too.

Units share Numba's work on a function, but each numbers it differently. So a function reads its
number from a constant, which `unit_module` gives its value.
"""

from types import CodeType
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir

from ..errors import fault_status
from ..language.callbacks import unheard_relays
from ..units import UnitPlan, symbol

STATUS = ir.IntType(32)
UNPLACED = fault_status(-1, 1, 0)  # plus a cause: from the language's own Python, which has no line


def status_at(builder: Any, code: CodeType, line: int, cause: int) -> Any:
    """Emit the status of a fault at this line of this function."""
    status = STATUS(fault_status(0, max(line - code.co_firstlineno, 0), cause))
    return builder.add(_status_offset(builder, id(code)), status)


def placed(builder: Any, status: Any, code: CodeType, line: int) -> Any:
    """Emit a callee's status, with this line in it if it names a cause and no line."""
    cause = builder.sub(status, STATUS(UNPLACED))
    own = builder.add(status_at(builder, code, line, 0), cause)
    return builder.select(builder.icmp_unsigned("<", cause, STATUS(UNPLACED)), own, status)


def renumbered(builder: Any, status: Any, callee: UnitPlan) -> Any:
    """Emit another unit's status, with its function numbered as in this unit."""
    moved = builder.add(status, _status_offset(builder, callee.call_key))
    return builder.select(builder.icmp_signed(">", status, STATUS(1)), moved, status)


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
    module.link_in(llvm.parse_assembly("".join(values) + unheard_relays(module)))
    for each in *module.functions, *module.global_variables:
        assert not (each.is_declaration and each.name.startswith("status.")), "the digest missed it"
        if not each.is_declaration:
            each.linkage = "external" if each.name == entry else "internal"
    module.get_function(entry).name = symbol(plan.key)
    return module
