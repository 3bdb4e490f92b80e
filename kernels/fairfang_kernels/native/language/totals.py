"""`sum`, `min`, `max`, `any` and `all`."""

import math
import operator
import sys
from collections.abc import Sequence
from typing import Any

from numba import types

from ...support.chance import NO_ORDER
from ..extension.heap import WORD
from .arithmetic import as_float, as_whole, checked, on_floats
from .calls import written
from .comparisons import can_test, compared, truth
from .emitter import BIT, DOUBLE, Emitter, Value
from .iterators import LOOPABLE, foldable, item_types
from .kinds import ANY, INTEGER, NUMBER, ROW, Kind, kind_of, present
from .operations import allow, explain, is_kind, primitive
from .storage import ITEMS, in_any_order

# The versions of Python whose `sum` makes up for what it rounds away, from floats and from ints
COMPENSATES = {Kind.FRACTION: sys.version_info >= (3, 12), INTEGER: sys.version_info >= (3, 14)}

explain(sum, any, all, takes=(Kind.TEXT_SET, ...), why=NO_ORDER)


def _number_type(numbers: Sequence[Any]) -> Any:
    """The type that holds any of these numbers; None if they are not all numbers."""
    if any(kind_of(each) not in NUMBER or isinstance(each, types.Optional) for each in numbers):
        return None
    return types.float64 if Kind.FRACTION in map(kind_of, numbers) else types.int64


def _sum_type(items: Any, *start: Any) -> Any:
    return _number_type([*map(present, item_types(items)), *start])


@allow(sum, takes=(LOOPABLE, NUMBER), gives=_sum_type)
@allow(sum, takes=(LOOPABLE,), gives=_sum_type)
def _sum(out: Emitter, function: Any, items: Value, *start: Value) -> Any:
    builder, first = out.builder, start[0] if start else as_whole(WORD(0))
    if _sum_type(items.type, first.type) == types.int64:

        def add_whole(item: Value, total: Any) -> list[Any]:
            return [checked(out, operator.add, as_whole(total), item)]

        return out.fold(foldable(out, items), add_whole, out.whole(first))[0]

    def add(item: Value, total: Any, lost: Any, is_noted: Any, may_note: Any) -> list[Any]:
        item = Value(present(item.type), out.cast(item, present(item.type)))
        is_float = is_kind(items, ROW) and is_kind(item, Kind.FRACTION)
        more = as_float(item.code) if is_float else item
        new = on_floats(out, operator.add, Value(types.float64, total), more)
        parts = Value(types.boolean, is_noted), as_float(total), item, as_float(new)
        lost = builder.fadd(lost, _noted_loss(out, function, *parts))
        if isinstance(item.type, types.IntEnumMember):  # ahead of any fraction, it is like a start
            may_note = is_noted
        return [new, lost, may_note if is_kind(item, Kind.FRACTION) else is_noted, may_note]

    carried = out.cast(first, types.float64), DOUBLE(0), BIT(is_kind(first, Kind.FRACTION))
    total, lost, *_ = out.fold(foldable(out, items), add, *carried, _is_plain(out, function, first))
    return _made_up(out, function, Value(types.float64, total), Value(types.float64, lost))


@primitive
def is_fraction(number: float) -> Any:
    """Whether a number's type is that of a fraction."""


@primitive
def is_plain(start: float) -> Any:
    """Whether a start is just an int or a float. After a flag or a member, `sum` notes nothing."""


@primitive
def rounded_away(is_noted: bool, total: float, item: float, new: float) -> Any:
    """What `sum` notes of one addition's rounding."""


@primitive
def made_up(total: float, lost: float) -> Any:
    """A sum at its end, with all that it noted added."""


@allow(is_fraction, takes=(NUMBER,), gives=types.boolean)
def _is_fraction(out: Emitter, function: Any, number: Value) -> Any:
    return BIT(is_kind(number, Kind.FRACTION))


@allow(is_plain, takes=(NUMBER,), gives=types.boolean)
def _is_plain(out: Emitter, function: Any, start: Value) -> Any:
    return BIT(present(start.type) in (types.int64, types.float64))


explain(is_fraction, is_plain, takes=(ANY,), why="`sum` cannot start from {0}")


@allow(rounded_away, takes=(Kind.FLAG, NUMBER, NUMBER, NUMBER), gives=types.float64)
def _noted_loss(
    out: Emitter, function: Any, is_noted: Value, total: Value, item: Value, new: Value
) -> Any:
    own = Kind.FRACTION if is_kind(item, Kind.FRACTION) else INTEGER
    if not is_kind(new, Kind.FRACTION) or not COMPENSATES[own]:
        return DOUBLE(0)
    one = total.code if is_kind(total, Kind.FRACTION) else out.fraction(total)
    away = _rounded_away(out, one, out.fraction(item), new.code)
    # Python adds the first fraction to the whole numbers before it as `+` would.
    return out.builder.select(out.cast(is_noted, types.boolean), away, DOUBLE(0))


@allow(made_up, takes=(NUMBER, Kind.FRACTION), gives=lambda total, _: _number_type([total]))
def _made_up(out: Emitter, function: Any, total: Value, lost: Value) -> Any:
    if not is_kind(total, Kind.FRACTION):
        return out.whole(total)
    builder = out.builder
    is_lost = builder.fcmp_ordered("!=", lost.code, DOUBLE(0))
    is_lost = builder.and_(is_lost, out.is_under(lost.code, math.inf))
    return builder.select(is_lost, builder.fadd(total.code, lost.code), total.code)


def _rounded_away(out: Emitter, one: Any, other: Any, total: Any) -> Any:
    """Emit what the sum of two floats lost by rounding, as Neumaier finds it."""
    builder = out.builder
    is_larger = builder.fcmp_ordered(">=", out.on_float("fabs", one), out.on_float("fabs", other))
    larger, smaller = builder.select(is_larger, one, other), builder.select(is_larger, other, one)
    return builder.fadd(builder.fsub(larger, total), smaller)


def _extreme_type(*numbers: Any) -> Any:
    are_flags = numbers and all(types.unliteral(each) == types.boolean for each in numbers)
    return types.boolean if are_flags else _number_type(numbers)


def _further(out: Emitter, function: Any, one: Value, other: Value) -> Any:
    return compared(out, operator.lt if function is min else operator.gt, one, other)


@allow(min, max, takes=(NUMBER, NUMBER, ...), gives=_extreme_type)
def _extreme(out: Emitter, function: Any, *numbers: Value) -> Any:
    own = _extreme_type(*(each.type for each in numbers))
    best, *others = (Value(own, out.cast(each, own)) for each in numbers)
    for other in others:
        chosen = out.builder.select(_further(out, function, other, best), other.code, best.code)
        best = Value(own, chosen)
    return best.code


def _extreme_item_type(items: Any) -> Any:
    return _extreme_type(*item_types(items))


@allow(
    min,
    max,
    takes=(LOOPABLE,),
    gives=_extreme_item_type,
    when=lambda items: bool(_extreme_item_type(items)),
)
def _extreme_item(out: Emitter, function: Any, items: Value) -> Any:
    builder, own = out.builder, _extreme_type(*item_types(items.type))

    def step(item: Value, best: Any, is_first: Any) -> list[Any]:
        code = out.cast(item, own)
        is_best = builder.or_(is_first, _further(out, function, Value(own, code), Value(own, best)))
        return [builder.select(is_best, code, best), BIT(0)]

    best, is_empty = out.fold(
        foldable(out, items), step, out.context.get_constant_null(own), BIT(1)
    )
    out.fail_if(is_empty)
    return best


@written(min, takes=(ITEMS,), when=lambda *given: len(given) == 1)
def _least(items: Any) -> Any:
    best: Any
    is_first = True
    for each in in_any_order(items):
        if is_first or each < best:  # noqa: F821
            best, is_first = each, False
    return best


@written(max, takes=(ITEMS,), when=lambda *given: len(given) == 1)
def _greatest(items: Any) -> Any:
    best: Any
    is_first = True
    for each in in_any_order(items):
        if is_first or each > best:  # noqa: F821
            best, is_first = each, False
    return best


@written(min, takes=(ANY, ANY))
def _least_of(*items: Any) -> Any:
    return min(items)


@written(max, takes=(ANY, ANY))
def _greatest_of(*items: Any) -> Any:
    return max(items)


def _testing_type(items: Any) -> Any:
    return types.boolean if all(can_test(t) == types.boolean for t in item_types(items)) else None


@allow(any, all, takes=(LOOPABLE,), gives=_testing_type)
def _any_or_all(out: Emitter, function: Any, items: Value) -> Any:
    def step(item: Value, is_found: Any) -> list[Any]:
        return [
            out.builder.or_(is_found, truth(out, bool if function is any else operator.not_, item))
        ]

    (is_found,) = out.fold(foldable(out, items), step, BIT(0), is_done=lambda is_found: is_found)
    return is_found if function is any else out.builder.not_(is_found)
