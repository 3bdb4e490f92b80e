"""Calls from one unit to another, and statuses that name their line across such calls.

Units share Numba's work on a function, but each numbers it differently. So a function reads its
number from a constant, which `finish` gives its value.
"""

from types import CodeType, FunctionType
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ..errors import site
from ..extension.records import Place
from ..units import Outline, Unit, symbol

STATUS = cgutils.int32_t


def relay(unit: Unit) -> FunctionType:
    """A function that hands its arguments on to its global `callee`."""
    return _define(unit, "def made({0}): " + "return " * unit.gives_int + "callee({0})")


def _define(unit: Unit, source: str, **scope: Any) -> FunctionType:
    """Numba needs each argument spelt out."""
    names = ", ".join(f"a{place}" for place in range(len(unit.takes)))
    exec(compile(source.format(names), __file__, "exec"), scope)
    made: FunctionType = scope["made"]
    return made


def stand_in_for(twin: Any, given: Any) -> Any:
    """A unit that is given other kinds than it takes is compiled again, inside its caller."""
    return twin.stand_in if twin.stand_in and all(map(_fits, given, twin.signature.args)) else twin


def _fits(given: Any, wanted: Any) -> bool:
    if isinstance(given, Place):
        return type(given) is type(wanted) and given.frozen <= wanted.frozen
    own = types.maybe_literal(given.value) if isinstance(given, types.Omitted) else given
    plain = types.unliteral(own or types.float64)  # which has no literals
    return bool(plain == wanted or (plain, wanted) == (types.int64, types.float64))


def by_symbol(callee: Outline, signature: Any) -> Any:
    def call(context: Any, builder: Any, own: Any, args: Any) -> Any:
        shape = signature.return_type, signature.args
        kind = context.call_conv.get_function_type(*shape)
        function = cgutils.get_or_insert_function(builder.module, kind, symbol(callee.called))
        status, result = context.call_conv.call_function(builder, function, *shape, args)
        with builder.if_then(status.is_error, likely=False):
            moved = builder.add(status.code, _constant(builder, callee.called))
            has_site = builder.icmp_signed(">", status.code, STATUS(1))
            builder.ret(builder.select(has_site, moved, status.code))
        return result

    return intrinsic(_define(callee.unit, "def made(_, {0}): return how", how=(signature, call)))


def fail_at(builder: Any, code: CodeType, line: int, cause: int) -> None:
    builder.ret(builder.add(_constant(builder, id(code)), STATUS(site(0, line, cause))))


def _constant(builder: Any, owner: object) -> Any:
    name, module = f"site.{owner}", builder.module
    return builder.load(module.globals.get(name) or ir.GlobalVariable(module, STATUS, name))


def finish(library: Any, entry: str, outline: Outline) -> Any:
    """A module that shows only the unit's symbol: two versions of a game must share no code."""
    module = library.with_callees()
    places = {id(code): place for place, code in enumerate(outline.codes)} | outline.starts
    values = (
        f'@"site.{owner}" = constant i32 {site(place, 0, 0) - site(0, 0, 0)}\n'
        for owner, place in places.items()
    )
    module.link_in(llvm.parse_assembly("".join(values)))
    for each in *module.functions, *module.global_variables:
        if not each.is_declaration:
            each.linkage = "external" if each.name == entry else "internal"
    module.get_function(entry).name = symbol(outline.key)
    return module
