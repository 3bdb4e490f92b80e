"""Lowering Numba's IR to LLVM's: cheap failures, and the checks that Numba does not make."""

import operator
from typing import Any

from numba import types
from numba.core import cgutils, ir, lowering
from numba.core.analysis import compute_cfg_from_blocks

from ...primitives.intrinsics import seldom
from ...primitives.records import fields
from ..errors import MAX_LAPS, RUNAWAY
from ..extension.records import WORD
from ..language.emitter import Emitter, Value
from ..language.kinds import Kind, kind_of
from ..language.operations import Operation
from .calls import fail_at
from .diagnostics import constant_value, definition

DEEPEST = 12  # variables, in the search for where a fraction came from


class FastLower(lowering.Lower):
    """Numba's lowering, with changes for speed. It serves the core's own code as it is."""

    def init(self) -> None:
        """Have constant arrays written into the code, whatever their size.

        For a large one Numba writes only its address, which the cache would carry to a later run.
        """
        super().init()
        without_addresses = self.context.subtarget(allow_dynamic_globals=False)
        self.context.make_constant_array = without_addresses.make_constant_array

    def return_exception(self, *error: Any, **where: Any) -> None:
        """Report only that it failed: the details would take up registers all through play."""
        self.call_conv.return_exc(self.builder)

    def setup_function(self, description: Any) -> None:
        """Start the LLVM function, with the inlining that `Build` chose for it."""
        super().setup_function(description)
        self.function.attributes.remove("alwaysinline")
        if inlining := self.func_ir.func_id.func.inlining:
            self.function.attributes.add(inlining)

    def lower_inst(self, step: Any) -> None:
        """Lower a statement, and mark as unlikely a branch that raises or is taken `seldom`."""
        super().lower_inst(step)
        if isinstance(step, ir.Branch):
            ends = [self.blocks[label].terminator for label in step.get_targets()]
            weights = [1 if isinstance(end, ir.StaticRaise) else 2000 for end in ends]
            if self._is_seldom(step.cond):
                weights = [1, 2000]
            if 1 in weights:
                self.builder.block.terminator.set_weights(weights)

    def lower_expr(self, kind: Any, expr: Any) -> Any:
        """Lower an expression, by our own code if it is an `Operation` or a step of a `range`."""
        operation, given = self._operation_in(expr)
        if operation:
            out = self._emitter()
            values = [self._value(each) for each in given]
            if expr.op == "call" and expr.vararg:
                values += out.parts(self._value(expr.vararg))
            return out.cast(operation.emit(out, values), kind)
        own = self.typeof(expr.value.name) if expr.op == "iternext" else None
        if isinstance(own, types.RangeIteratorType):
            return self._step_of_range(own, kind, expr)
        return super().lower_expr(kind, expr)

    def _step_of_range(self, own: Any, kind: Any, expr: Any) -> Any:
        """Numba's own steps only if the range is not spent, which costs each lap a few selects."""
        builder, make = self.builder, self.context.make_helper
        cursor, pair = make(builder, own, self.loadvar(expr.value.name)), make(builder, kind)
        left, pair.first = builder.load(cursor.count), builder.load(cursor.iter)
        pair.second = builder.icmp_signed(">", left, left.type(0))
        builder.store(builder.sub(left, left.type(1), flags=["nsw"]), cursor.count)
        builder.store(builder.add(pair.first, cursor.step), cursor.iter)
        return pair._getvalue()

    def _operation_in(self, value: Any) -> tuple[Operation | None, list[Any]]:
        """The `Operation` that an expression uses, if any, with the variables that it is given."""
        op = getattr(value, "op", "")
        if op not in ("call", "unary", "binop"):
            return None, []
        called = self.typeof(value.func.name) if op == "call" else value.fn
        if not isinstance(called, Operation):
            return None, []
        if op == "call":
            return called, value.args
        return called, [value.value] if op == "unary" else [value.lhs, value.rhs]

    def _value(self, variable: Any) -> Value:
        own = self.typeof(variable.name)
        is_float = kind_of(own) is Kind.FRACTION and self._is_float(variable, set())
        return Value(own, self.loadvar(variable.name), is_float)

    def _is_float(self, variable: Any, assumed: set[str]) -> bool:
        """Whether a variable is sure to hold a float in Python too, and never an int."""
        if variable.name in assumed:
            return True
        made, assumed = self.func_ir._definitions[variable.name], assumed | {variable.name}
        is_fraction = kind_of(self.typeof(variable.name)) is Kind.FRACTION
        return (
            is_fraction
            and len(assumed) < DEEPEST
            and all(self._gives_float(v, assumed) for v in made)
        )

    def _gives_float(self, value: Any, assumed: set[str]) -> bool:
        if isinstance(value, ir.Var):
            return self._is_float(value, assumed)
        if isinstance(value, ir.Const | ir.Global | ir.FreeVar):
            return isinstance(value.value, float)
        operation, given = self._operation_in(value)
        if not operation:
            is_read = getattr(value, "op", "") == "getattr"
            owner = getattr(self.typeof(value.value.name), "ctype", None) if is_read else None
            return bool(owner) and value.attr in fields(owner)
        function, are_floats = operation.function, (self._is_float(v, assumed) for v in given)
        if function is operator.getitem:
            return kind_of(self.typeof(given[0].name)) is Kind.ROW
        if function in (min, max):
            return bool(given) and all(are_floats) and not value.vararg
        return (
            function in (float, operator.truediv)
            or function.__module__ == "math"
            or any(are_floats)
        )

    def _is_seldom(self, variable: Any) -> bool:
        made = definition(self.func_ir, variable)
        called = (
            constant_value(self.func_ir, made.func) if getattr(made, "op", "") == "call" else None
        )
        called = called.function if isinstance(called, Operation) else called
        return called is seldom or (called is bool and any(map(self._is_seldom, made.args)))

    def _emitter(self) -> Emitter:
        return Emitter(self.context, self.builder, self._refuse_if)

    def _refuse_if(self, condition: Any, cause: int) -> None:
        """Emit a fault that Python would not meet, which carries its own line in the status."""
        function = self.func_ir.func_id.func
        line = max(self.loc.line - function.__code__.co_firstlineno, 0)
        with self.builder.if_then(condition, likely=False):
            fail_at(self.builder, function.source, line, cause)


class CheckedLower(FastLower):
    """The lowering for an author's code, with checks that fail where C would go on in silence."""

    def init(self) -> None:
        """Find the function's `while` loops, and have each change of a value's type checked."""
        super().init()
        unchecked = self.context.cast

        def cast(builder: Any, code: Any, own: Any, wanted: Any) -> Any:
            if builder is not self.builder:  # Numba's helpers get copies of this context
                return unchecked(builder, code, own, wanted)
            return self._emitter().cast(Value(own, code), wanted)

        self.context.cast = cast
        self.whiles = {}  # each `while` loop's first line, by the id of its first block
        for header, loop in compute_cfg_from_blocks(self.blocks).loops().items():
            if not any(self.blocks[header].find_exprs("iternext")):
                places = [step.loc for label in loop.body for step in self.blocks[label].body]
                self.whiles[id(self.blocks[header])] = min(places, key=lambda p: p.line)

    def pre_block(self, block: Any) -> None:
        """Count the laps of a `while` loop, and fail past `MAX_LAPS`."""
        super().pre_block(block)
        if id(block) in self.whiles:
            counter = cgutils.alloca_once(self.builder, WORD)
            laps = self.builder.add(self.builder.load(counter), WORD(1))
            self.builder.store(laps, counter)
            self.loc = self.whiles[id(block)]
            self._refuse_if(self.builder.icmp_unsigned(">", laps, WORD(MAX_LAPS)), RUNAWAY)
