"""Loops: `for`, unpacking, `range`, `enumerate`, `zip` and `reversed`."""

from collections.abc import Sequence
from typing import Any

from numba import types
from numba.core.imputils import lower_constant
from numba.extending import typeof_impl

from ...support.chance import NO_ORDER
from ..errors import TOO_BIG
from ..extension.compounds import as_option, by_option
from ..extension.containers import Cursor
from ..extension.cursors import EitherCursor, new_cursor
from ..extension.heap import WORD
from .arithmetic import as_whole
from .emitter import Emitter, Value
from .kinds import ANY, INTEGER, NUMBER, ORDERED, SEQUENCE, Kind, described, kind_of
from .members import emit_method, method_type
from .operations import RefusedCode, allow, explain, one_type, primitive

LOOPABLE = ORDERED | Kind.ITERATOR | Kind.LOOKUP | Kind.ENUM | Kind.TEXT
FURTHEST = 2**62  # of a `range` or an `enumerate` from zero, so that their own sums cannot overflow


def uniform_type(items: Any) -> Any:
    """The type of a tuple once its items are all of one type, as a loop or an index needs."""
    if not isinstance(items, types.BaseTuple):
        return items
    if not len(items):
        raise RefusedCode("an empty tuple has no kind of item; use an empty list")
    return types.UniTuple(one_type(list(map(types.unliteral, items))), len(items))


def uniform(out: Emitter, items: Value) -> Value:
    """Emit a tuple with its items all of one type. Anything else stays as it is."""
    if not isinstance(items.type, types.BaseTuple):
        return items
    own = uniform_type(items.type).dtype
    return out.tuple_of([Value(own, out.cast(each, own)) for each in out.parts(items)])


def iterator_type(items: Any) -> Any:
    """The type of a loop over a value."""
    match kind_of(items):
        case Kind.EITHER:
            cursor = EitherCursor(list(map(iterator_type, items.inner)))
            one_type([each.yield_type for each in cursor.inner])
            return cursor
        case Kind.LOOKUP:
            return method_type(items, "keys").iterator_type
        case Kind.TEXT:
            return method_type(items, "_letters").iterator_type
        case Kind.ENUM:
            return types.UniTuple(items.member_type, len(items.instance_class)).iterator_type
        case Kind.TEXT_SET:
            raise RefusedCode(NO_ORDER)
        case kind if kind not in LOOPABLE:
            raise RefusedCode(f"`for` cannot loop over {described(items)}")
    return uniform_type(items).iterator_type


@allow(iter, takes=(ANY & ~Kind.NONE,), gives=iterator_type)
def iterator(out: Emitter, function: Any, items: Value) -> Any:
    """Emit the start of a loop over a value."""
    match kind_of(items.type):
        case Kind.EITHER:
            cursor = iterator_type(items.type)

            def start(own: Any, code: Any) -> Any:
                number = items.type.inner.index(own)
                return as_option(
                    out.context,
                    out.builder,
                    cursor,
                    number,
                    iterator(out, function, Value(own, code)),
                )

            return by_option(out.context, out.builder, items.type, items.code, cursor, start)
        case Kind.LOOKUP:
            items = emit_method(out, items, "keys")
        case Kind.TEXT:
            items = emit_method(out, items, "_letters")
        case Kind.ENUM:
            own = items.type.member_type
            items = out.tuple_of([Value(own, WORD(each.value)) for each in own.instance_class])
    return out.numbas("getiter", uniform(out, items))


def as_iterator(out: Emitter, items: Value) -> Value:
    """Emit the start of a loop over a value, with its type."""
    return Value(iterator_type(items.type), iterator(out, iter, items))


def item_types(items: Any) -> Sequence[Any]:
    """The types of the items in a row, a tuple or the like."""
    return list(items) if isinstance(items, types.BaseTuple) else [iterator_type(items).yield_type]


def foldable(out: Emitter, items: Value) -> Value:
    """Emit what `Emitter.fold` can go through."""
    return items if isinstance(items.type, types.BaseTuple) else as_iterator(out, items)


@primitive
def unpackable(items: Any) -> Any:
    """What several variables can be filled from: a tuple as it is, or else a loop."""


def _unpackable_type(items: Any) -> Any:
    return items if isinstance(items, types.BaseTuple) else iterator_type(items)


@allow(unpackable, takes=(ANY & ~Kind.NONE,), gives=_unpackable_type)
def _unpackable(out: Emitter, function: Any, items: Value) -> Any:
    return foldable(out, items).code


@primitive
def spread(items: Any) -> Any:
    """What follows a * in a call, which must be a tuple."""


allow(spread, takes=(Kind.TUPLE | Kind.MIXED_LIST,), gives=lambda items: items)(
    lambda out, _, items: items.code
)
explain(
    spread,
    takes=(ANY,),
    why="* in a call needs a known number of items, and {0} has none; pass it whole, with no *, "
    "or take its items first, as in a, b = items",
)


def _near_zero(out: Emitter, number: Value) -> Value:
    whole = out.whole(number)
    shifted = out.builder.add(whole, WORD(FURTHEST))
    out.refuse_if(out.builder.icmp_signed("<=", shifted, WORD(0)), TOO_BIG)
    return as_whole(whole)


@allow(range, takes=(INTEGER, INTEGER, INTEGER), gives=types.range_state64_type)
@allow(range, takes=(INTEGER, INTEGER), gives=types.range_state64_type)
@allow(range, takes=(INTEGER,), gives=types.range_state64_type)
def _range(out: Emitter, function: Any, *numbers: Value) -> Any:
    if len(numbers) == 1:
        return out.numbas(range, as_whole(out.whole(*numbers)))
    ends = [_near_zero(out, each) for each in numbers]
    for step in ends[2:]:
        out.fail_if(out.builder.icmp_signed("==", step.code, WORD(0)))
    return out.numbas(range, *ends)


explain(range, takes=(NUMBER, ...), why="`range` takes whole numbers; use //, `round` or `int`")


typeof_impl.register(range)(lambda numbers, context: types.range_state64_type)


@lower_constant(types.RangeType)
def _constant_range(context: Any, builder: Any, kind: Any, numbers: range) -> Any:
    made = context.make_helper(builder, kind)
    made.start, made.stop, made.step = map(WORD, (numbers.start, numbers.stop, numbers.step))
    return made._getvalue()


def _enumerate_type(items: Any, *start: Any) -> Any:
    return types.EnumerateType(iterator_type(items))


@allow(enumerate, takes=(ANY & ~Kind.NONE, INTEGER), gives=_enumerate_type)
@allow(enumerate, takes=(ANY & ~Kind.NONE,), gives=_enumerate_type)
def _enumerate(out: Emitter, function: Any, items: Value, *start: Value) -> Any:
    return out.numbas(function, as_iterator(out, items), *(_near_zero(out, each) for each in start))


@allow(
    zip,
    takes=(ANY & ~Kind.NONE, ...),
    gives=lambda *rows: types.ZipType(list(map(iterator_type, rows))),
)
def _zip(out: Emitter, function: Any, *rows: Value) -> Any:
    return out.numbas(function, *(as_iterator(out, each) for each in rows))


def _backwards_type(items: Any) -> Any:
    return Cursor(uniform_type(items), is_backwards=True)


@allow(reversed, takes=(SEQUENCE | Kind.DICT | Kind.VIEW,), gives=_backwards_type)
def _backwards(out: Emitter, function: Any, items: Value) -> Any:
    return new_cursor(
        out.context, out.builder, _backwards_type(items.type), uniform(out, items).code
    )


@allow(reversed, takes=(Kind.RANGE,), gives=lambda numbers: numbers.iterator_type)
def _range_backwards(out: Emitter, function: Any, numbers: Value) -> Any:
    builder, own = out.builder, out.context.make_helper(out.builder, numbers.type, numbers.code)
    steps = builder.sub(out.numbas(len, numbers), WORD(1))
    last = builder.add(own.start, builder.mul(steps, own.step))
    ends = last, builder.sub(own.start, own.step), builder.neg(own.step)
    return out.numbas("getiter", Value(numbers.type, out.numbas(range, *map(as_whole, ends))))
