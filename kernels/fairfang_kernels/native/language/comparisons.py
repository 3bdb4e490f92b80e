"""Conditions: truth, `not`, `==`, `<`, `is` and `in`."""

import operator
from functools import partial
from typing import Any

from numba import types

from ...primitives import intrinsics
from ...primitives.moves import MoveSet
from ...primitives.records import Record
from ..errors import INEXACT
from ..extension.records import WORD
from .arithmetic import as_whole
from .emitter import BIT, DOUBLE, Emitter, Value, method_signature
from .kinds import ANY, INTEGER, NUMBER, SIZED, Kind, described, kind_of, present
from .operations import SYMBOLS, Operation, allow, explain, is_kind

ORDERINGS = operator.lt, operator.le, operator.gt, operator.ge
TESTABLE = NUMBER | SIZED | Kind.TEXT | Kind.NONE
REFERENCE = Kind.RECORD | Kind.ROW | Kind.DICT


def _flag_if(is_allowed: bool) -> Any:
    return types.boolean if is_allowed else None


def can_test(given: Any) -> Any:
    """The type of a value's truth; or why it has none. A record has one only beside None."""
    own = present(given)
    if kind_of(own) in TESTABLE:
        return types.boolean
    if kind_of(own) is Kind.RECORD and isinstance(given, types.Optional):
        hooks = "__bool__", "__len__"
        if all(hasattr(own.ctype, name) == hasattr(Record, name) for name in hooks):
            return types.boolean
    return "{0} is neither True nor False; test one of its fields, or compare it"


explain(
    intrinsics.seldom,
    takes=(Kind.FRACTION,),
    why="`seldom` takes a condition, as in `if seldom(dice.chance(0.05)):`",
)


@allow(bool, operator.not_, intrinsics.seldom, takes=(ANY,), gives=can_test, takes_none=True)
def truth(out: Emitter, function: Any, value: Value) -> Any:
    """Emit whether a value counts as true; or for `not`, as false."""

    def is_true(own: Value) -> Any:
        if is_kind(own, Kind.FLAG):
            return out.cast(own, types.boolean)
        if is_kind(own, Kind.FRACTION):
            return out.builder.fcmp_unordered("!=", own.code, DOUBLE(0))
        if is_kind(own, Kind.RECORD):
            return BIT(1)
        if is_kind(own, SIZED):
            own = Operation(len).emit(out, [own])
        code = own.code if is_kind(own, Kind.TEXT) else out.whole(own)
        return out.builder.icmp_signed("!=", code, WORD(0))

    answer = out.unless_none(value, is_true, BIT(0))
    return out.builder.not_(answer) if function is operator.not_ else answer


def compared(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    """Emit a comparison of two numbers. Python's is exact, even of an int with a float."""
    builder, symbol = out.builder, SYMBOLS[function]
    wholes = [out.whole(each) for each in (left, right) if is_kind(each, INTEGER)]
    if len(wholes) == 2:
        return builder.icmp_signed(symbol, *wholes)
    fractions = out.fraction(left), out.fraction(right)
    for whole in wholes:
        with builder.if_then(out.is_inexact(whole), likely=False):
            out.refuse_if(builder.fcmp_ordered("==", *fractions), INEXACT)
    return builder.fcmp_ordered(symbol, *fractions)


def _can_equal(left: Any, right: Any) -> bool:
    kinds = kind_of(left) | kind_of(right)
    if kinds is Kind.TUPLE:
        return all(map(_can_equal, present(left), present(right)))
    if kinds is Kind.MEMBER:
        return bool(present(left) == present(right))
    is_beside_none = Kind.NONE in kinds and not kinds & (Kind.RECORD | Kind.OTHER)
    return kinds in NUMBER or kinds is Kind.TEXT or is_beside_none


def _equality_type(left: Any, right: Any) -> Any:
    if kind_of(left) | kind_of(right) is Kind.TUPLE | Kind.LIST:
        return "a tuple is never equal to a list; make them both tuples"
    if kind_of(left) | kind_of(right) is Kind.RECORD:
        return "to see if two records are the same one, use `is`; or else compare their fields"
    return _flag_if(_can_equal(left, right))


def _equal(out: Emitter, left: Value, right: Value, is_item: bool = False) -> Any:
    """Emit `left == right`. As an item, Python takes a NaN to equal itself, but not another."""

    def both_present(one: Value, other: Value) -> Any:
        if is_kind(one, Kind.TUPLE):
            pairs = zip(out.parts(one), out.parts(other), strict=False)
            is_as_long = BIT(len(one.type) == len(other.type))
            return out.all_of([is_as_long, *(_equal(out, a, b, is_item=True) for a, b in pairs)])
        if not is_kind(one, NUMBER):
            return out.builder.icmp_signed("==", one.code, other.code)
        if is_item and is_kind(one, Kind.FRACTION) and is_kind(other, Kind.FRACTION):
            out.refuse_if(out.all_of([out.is_nan(one.code), out.is_nan(other.code)]), INEXACT)
        return compared(out, operator.eq, one, other)

    def left_present(one: Value) -> Any:
        return out.unless_none(right, partial(both_present, one), BIT(0))

    return out.unless_none(left, left_present, out.is_none(right))


@allow(operator.eq, operator.ne, takes=(ANY, ANY), gives=_equality_type, takes_none=True)
def _equality(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    answer = _equal(out, left, right)
    return out.builder.not_(answer) if function in (operator.ne, operator.is_not) else answer


def _can_order(left: Any, right: Any) -> bool:
    kinds = kind_of(left) | kind_of(right)
    if isinstance(left, types.Optional) or isinstance(right, types.Optional):
        return False
    return all(map(_can_order, left, right)) if kinds is Kind.TUPLE else kinds in NUMBER


@allow(*ORDERINGS, takes=(Kind.TUPLE, Kind.TUPLE), gives=lambda *both: _flag_if(_can_order(*both)))
@allow(*ORDERINGS, takes=(NUMBER, NUMBER), gives=types.boolean)
def _ordering(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    if is_kind(left, NUMBER):
        return compared(out, function, left, right)
    answer = BIT(function(len(left.type), len(right.type)))
    for pair in reversed(list(zip(out.parts(left), out.parts(right), strict=False))):
        is_level = _equal(out, pair[0], pair[1], is_item=True)
        answer = out.builder.select(is_level, answer, _ordering(out, function, *pair))
    return answer


def _identity_type(left: Any, right: Any) -> Any:
    kinds, own = kind_of(left) | kind_of(right), present(left)
    is_member = isinstance(own, types.EnumMember) and own == present(right)
    if Kind.NONE in kinds or kinds is Kind.FLAG or is_member:
        return types.boolean
    if kinds in REFERENCE and own.ctype is present(right).ctype:
        return types.boolean
    return "`is` cannot be used on {0} and {1}; to compare values, use =="


@allow(operator.is_, operator.is_not, takes=(ANY, ANY), gives=_identity_type, takes_none=True)
def _identity(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    return _equality(out, function, left, right)  # for records, that compares their addresses


def item_types(items: Any) -> list[Any]:
    """The types of the items in a row, a tuple or the like."""
    return list(items) if isinstance(items, types.BaseTuple) else [items.iterator_type.yield_type]


def _membership_type(items: Any, wanted: Any) -> Any:
    if items == types.none or isinstance(items, types.Optional):
        return "`in` cannot look through what may be None"
    if kind_of(items) is Kind.DICT:
        return method_signature(items, "has", wanted)[1].return_type
    for item in item_types(items):
        if not isinstance(gives := _equality_type(item, wanted), types.Type):
            return gives or f"`in` cannot compare {{1}} with {described(item)}"
    return types.boolean


@allow(operator.contains, takes=(SIZED, ANY), gives=_membership_type, takes_none=True)
def _membership(out: Emitter, function: Any, items: Value, wanted: Value) -> Any:
    builder = out.builder
    if is_kind(items, Kind.DICT):
        return out.method(items, "has", wanted).code
    is_moves = is_kind(items, Kind.ROW) and issubclass(items.type.ctype, MoveSet)
    if (is_moves or is_kind(items, Kind.RANGE)) and is_kind(wanted, INTEGER):

        def has(own: Value) -> Any:
            whole = as_whole(out.whole(own))
            return (
                out.method(items, "has", whole).code
                if is_moves
                else out.numbas(function, items, whole)
            )

        return out.unless_none(wanted, has, BIT(0))

    def step(item: Value, is_found: Any) -> list[Any]:
        return [builder.or_(is_found, _equal(out, item, wanted, is_item=True))]

    return out.fold(items, step, BIT(0), is_done=lambda is_found: is_found)[0]
