"""Lowering Numba's IR to LLVM's: cheap failures, and the checks that Numba does not make."""

import math
import operator
from functools import reduce
from typing import Any

from numba import types
from numba.core import cgutils, ir, ir_utils, lowering
from numba.core.analysis import compute_cfg_from_blocks
from numba.extending import intrinsic

from ..errors import MAX_LAPS, NEGATIVE, RUNAWAY, TOO_BIG
from ..extension.arithmetic import is_bad_power, is_under, whole_power
from ..extension.records import TRUE, WORD, fail_if
from .calls import fail_at
from .diagnostics import constant_value

CHECKED_OPERATIONS = {
    operator.add: "sadd_with_overflow",
    operator.sub: "ssub_with_overflow",
    operator.mul: "smul_with_overflow",
}


@intrinsic
def seldom(typing_context: Any, happens: Any) -> Any:
    """The compiled `seldom`. It gives its argument; `FastLower` marks a branch on it unlikely."""
    if isinstance(happens, types.Float):
        return None  # a mistake for `seldom(dice.chance(...))`
    return types.boolean(types.boolean), lambda context, builder, signature, args: args[0]


class FastLower(lowering.Lower):
    """Numba's lowering, with changes for speed. It serves the core's own code as it is."""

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
        """Lower an expression, with a cheaper step for a loop over a `range`.

        Numba's own steps only if the range is not spent, which costs each lap a few selects.
        """
        own = self.typeof(expr.value.name) if expr.op == "iternext" else None
        if not isinstance(own, types.RangeIteratorType):
            return super().lower_expr(kind, expr)
        builder, make = self.builder, self.context.make_helper
        cursor, pair = make(builder, own, self.loadvar(expr.value.name)), make(builder, kind)
        left, pair.first = builder.load(cursor.count), builder.load(cursor.iter)
        pair.second = builder.icmp_signed(">", left, left.type(0))
        builder.store(builder.sub(left, left.type(1), flags=["nsw"]), cursor.count)
        builder.store(builder.add(pair.first, cursor.step), cursor.iter)
        return pair._getvalue()

    def _is_seldom(self, variable: Any) -> bool:
        made = ir_utils.guard(ir_utils.get_definition, self.func_ir, variable)
        called = (
            constant_value(self.func_ir, made.func) if getattr(made, "op", "") == "call" else None
        )
        return called is seldom or (called is bool and self._is_seldom(made.args[0]))


class CheckedLower(FastLower):
    """The lowering for an author's code, with checks that fail where C would go on in silence.

    A fault that Python would not meet carries its own line in the status.
    """

    def init(self) -> None:
        """Find the function's `while` loops."""
        super().init()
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
            self._fail_if(self.builder.icmp_unsigned(">", laps, WORD(MAX_LAPS)), RUNAWAY)

    def lower_getitem(self, kind: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        """Lower `[]`, and fail on a negative index into a constant list."""
        if isinstance(signature.args[0], types.BaseTuple | types.Array):
            given, place = self.typeof(index.name), self.loadvar(index.name)
            parts = [(given, place)]
            if isinstance(given, types.BaseTuple):
                parts = list(zip(given, cgutils.unpack_tuple(self.builder, place), strict=True))
            # One that is written out, as in [-1], is meant.
            for own, part in parts if expr.op == "getitem" else ():
                if isinstance(own, types.Integer) and own.signed:
                    self._fail_if(self.builder.icmp_signed("<", part, part.type(0)), NEGATIVE)
        return super().lower_getitem(kind, expr, value, index, signature)

    def lower_call(self, kind: Any, expr: Any) -> Any:
        """Lower a call, and fail where Python's `math` raises but C's gives NaN or infinity."""
        called, result = constant_value(self.func_ir, expr.func), super().lower_call(kind, expr)
        is_maths = called is int or called is round or getattr(called, "__module__", "") == "math"
        if is_maths and expr.args:
            self._check_fractions(expr.args, kind, result)
        return result

    def _check_fractions(self, args: Any, kind: Any, result: Any) -> None:
        """Fail if finite numbers gave NaN or infinity, or if a float cannot become an int."""
        numbers = [each for each in args if isinstance(self.typeof(each.name), types.Number)]
        given, builder = [self._load_as(each, types.float64) for each in numbers], self.builder
        if kind == types.float64:
            finite = [is_under(builder, each, math.inf) for each in given]
            is_lost = builder.not_(is_under(builder, result, math.inf))
            was_finite = reduce(builder.and_, finite, TRUE)
            fail_if(self.context, builder, builder.and_(was_finite, is_lost))
        elif isinstance(kind, types.Integer) and self.typeof(args[0].name) == types.float64:
            fail_if(self.context, builder, builder.not_(is_under(builder, given[0], math.inf)))
            self._fail_if(builder.not_(is_under(builder, given[0], 2.0**63)), TOO_BIG)

    def lower_binop(self, kind: Any, expr: Any, op: Any) -> Any:
        """Lower an operator, and fail if a whole number overflows, or a shift or power is bad."""
        signature, builder = self.fndesc.calltypes[expr], self.builder
        plain = expr.immutable_fn if expr.op == "inplace_binop" else expr.fn
        if signature.return_type == types.int64:
            left, right = (self._load_as(each, types.int64) for each in (expr.lhs, expr.rhs))
            if plain in CHECKED_OPERATIONS:
                pair = getattr(builder, CHECKED_OPERATIONS[plain])(left, right)
                self._fail_if(builder.extract_value(pair, 1), TOO_BIG)
                return self.context.cast(builder, builder.extract_value(pair, 0), types.int64, kind)
            if plain in (operator.lshift, operator.rshift):
                self._fail_if(builder.icmp_unsigned(">=", right, WORD(64)), TOO_BIG)
            if plain is operator.lshift:
                restored = builder.ashr(builder.shl(left, right), right)
                self._fail_if(builder.icmp_signed("!=", restored, left), TOO_BIG)
            if plain is operator.pow:
                test = types.boolean(types.int64, types.int64)
                too_big = self.context.compile_internal(builder, is_bad_power, test, (left, right))
                self._fail_if(too_big, TOO_BIG)
                power = types.int64(types.int64, types.int64)
                own = self.context.compile_internal(builder, whole_power, power, (left, right))
                return self.context.cast(builder, own, types.int64, kind)
        result = super().lower_binop(kind, expr, op)
        if plain is operator.pow:
            self._check_fractions((expr.lhs, expr.rhs), kind, result)
        return result

    def _load_as(self, variable: Any, kind: Any) -> Any:
        value, own = self.loadvar(variable.name), self.typeof(variable.name)
        return self.context.cast(self.builder, value, own, kind)

    def _fail_if(self, condition: Any, cause: int) -> None:
        function = self.func_ir.func_id.func
        line = max(self.loc.line - function.__code__.co_firstlineno, 0)
        with self.builder.if_then(condition, likely=False):
            fail_at(self.builder, function.source, line, cause)
