"""What each allowed operation writes its LLVM code with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import for_iter
from numba.core.registry import cpu_target

from ..errors import INEXACT
from ..extension.containers import KEYS, ListCode
from ..extension.heap import WORD
from ..extension.records import fail_if
from .kinds import INTEGER, kind_of, present

DOUBLE, BIT = ir.DoubleType(), ir.IntType(1)
EXACT = 2**53  # a float holds every whole number that is smaller than this


class Value(NamedTuple):
    """A value in compiled code."""

    type: Any  # Numba's
    code: Any  # LLVM's
    is_float: bool = False  # in Python too, on every path; a variable may hold both kinds in turn


def numbas_signature(function: Any, *given: Any) -> Any:
    """The signature of Numba's own form of a function, for arguments of these types."""
    typing_context = cpu_target.typing_context
    own = function if isinstance(function, str) else typing_context.resolve_value_type(function)
    return typing_context.resolve_function_type(own, given, {})


@dataclass
class Emitter:
    """Writes LLVM code at the present place in one function."""

    context: Any
    builder: Any

    def refuse_if(self, condition: Any, cause: int) -> None:
        """Emit a fault that Python would carry on from. Its status names the cause and the line."""
        self.context.refuse_if(condition, cause)

    def fail_if(self, condition: Any) -> None:
        """Emit a failure that Python meets too, and will explain."""
        fail_if(self.context, self.builder, condition)

    def cast(self, value: Value, wanted: Any) -> Any:
        """Emit a value as another type, which fails unless it is still the same value."""
        own, code = value.type, value.code
        if isinstance(own, types.IntEnumMember) and isinstance(
            wanted, types.Number | types.Boolean
        ):
            own = types.int64
        if wanted == types.float64 and types.unliteral(own) == types.int64:
            self.refuse_if(self.is_inexact(self.whole(Value(own, code))), INEXACT)
        if wanted == types.boolean and types.unliteral(own) == types.int64:
            self.fail_if(self.builder.icmp_unsigned(">", self.whole(Value(own, code)), WORD(1)))
        return type(self.context).cast(self.context, self.builder, code, own, wanted)

    def whole(self, value: Value) -> Any:
        """Emit True, False or a whole number as 64 bits."""
        return type(self.context).cast(
            self.context, self.builder, value.code, value.type, types.int64
        )

    def fraction(self, value: Value) -> Any:
        """Emit any number as Python's `float` gives it."""
        is_whole = kind_of(value.type) in INTEGER
        return self.builder.sitofp(self.whole(value), DOUBLE) if is_whole else value.code

    def is_inexact(self, whole: Any) -> Any:
        """Emit a test that a whole number is too large for a float to stand for it."""
        shifted = self.builder.add(whole, WORD(EXACT - 1))
        return self.builder.icmp_unsigned(">", shifted, WORD(2 * EXACT - 2))

    def is_under(self, fraction: Any, size: float) -> Any:
        """Emit a test that a float lies between -size and size. NaN does not."""
        return self.builder.fcmp_ordered("<", self.on_float("fabs", fraction), DOUBLE(size))

    def is_nan(self, fraction: Any) -> Any:
        """Emit a test that a float is not a number."""
        return self.builder.fcmp_unordered("uno", fraction, fraction)

    def all_of(self, conditions: Sequence[Any]) -> Any:
        """Emit a test that all of these hold."""
        return reduce(self.builder.and_, conditions, BIT(1))

    def on_float(self, name: str, fraction: Any) -> Any:
        """Emit a call of one of LLVM's own functions of a float, such as "floor"."""
        function = self.builder.module.declare_intrinsic(f"llvm.{name}", [DOUBLE])
        return self.builder.call(function, [fraction])

    def numbas(self, function: Any, *values: Value) -> Any:
        """Emit Numba's own form of a function, for arguments on which it agrees with Python."""
        signature = numbas_signature(function, *(types.unliteral(each.type) for each in values))
        codes = [self.cast(*each) for each in zip(values, signature.args, strict=True)]
        if not isinstance(function, str):
            function = cpu_target.typing_context.resolve_value_type(function)
        return self.context.get_function(function, signature)(self.builder, codes)

    def call(self, function: Any, gives: Any, *values: Value) -> Any:
        """Emit a call of a small Python function of our own, which Numba compiles as it is."""
        signature, codes = gives(*(each.type for each in values)), [each.code for each in values]
        return self.context.compile_internal(self.builder, function, signature, codes)

    def parts(self, value: Value) -> list[Value]:
        """Emit the items of a tuple."""
        codes = cgutils.unpack_tuple(self.builder, value.code, len(value.type))
        return list(map(Value, value.type, codes))

    def constant(self, value: Any) -> Value:
        """Emit a constant, as `Build` has translated it."""
        own = cpu_target.typing_context.resolve_value_type(value)
        return Value(own, self.context.get_constant_generic(self.builder, own, value))

    def tuple_of(self, values: Sequence[Value]) -> Value:
        """Emit a tuple of these items."""
        own = types.Tuple([each.type for each in values])
        return Value(
            own, self.context.make_tuple(self.builder, own, [each.code for each in values])
        )

    def list_in(self, value: Value, which: int = KEYS) -> ListCode:
        """What emits the reads and writes of a list, or of one of those in a set or a dict."""
        return ListCode.inside(self.context, self.builder, value.type, value.code, which)

    def is_none(self, value: Value) -> Any:
        """Emit a test that a value is None."""
        if not isinstance(value.type, types.Optional):
            return BIT(value.type == types.none)
        return self.builder.not_(self._optional(value).valid)

    def unless_none(self, value: Value, test: Callable[[Value], Any], otherwise: Any) -> Any:
        """Emit a test of a value that may be None, in which case the answer is `otherwise`."""
        if not isinstance(value.type, types.Optional):
            return otherwise if value.type == types.none else test(value)
        optional, answer = self._optional(value), cgutils.alloca_once_value(self.builder, otherwise)
        with self.builder.if_then(optional.valid):
            self.builder.store(test(Value(present(value.type), optional.data)), answer)
        return self.builder.load(answer)

    def _optional(self, value: Value) -> Any:
        return self.context.make_helper(self.builder, value.type, value.code)

    def fold(
        self,
        items: Value,
        step: Callable[..., Sequence[Any]],
        *start: Any,
        is_done: Callable[..., Any] | None = None,
    ) -> Sequence[Any]:
        """Emit a loop that carries some values along, as `step(item, *values)` changes them."""
        if isinstance(items.type, types.BaseTuple):
            return reduce(lambda so_far, item: [*step(item, *so_far)], self.parts(items), [*start])
        builder = self.builder
        slots = [cgutils.alloca_once_value(builder, each) for each in start]
        with for_iter(self.context, builder, items.type, items.code) as loop:
            item = Value(items.type.iterator_type.yield_type, loop.value)
            values = step(item, *map(builder.load, slots))
            for value, slot in zip(values, slots, strict=True):
                builder.store(value, slot)
            if is_done:
                with builder.if_then(is_done(*values)):
                    loop.do_break()
        return [builder.load(slot) for slot in slots]
