"""Conditions: truth, `not`, `==`, `<`, `is` and `in`."""

import operator
from functools import partial
from typing import Any

from numba import types
from numba.core import cgutils

from ...primitives import intrinsics
from ...primitives.moves import MoveSet
from ...primitives.records import Record
from ..errors import INEXACT, TWO_NANS
from ..extension.compounds import options_of
from ..extension.containers import Container
from ..extension.heap import WORD
from .arithmetic import as_whole
from .emitter import BIT, DOUBLE, Emitter, Value
from .iterators import foldable, item_types
from .kinds import (
    ANY,
    INTEGER,
    LISTLIKE,
    NUMBER,
    ROW,
    SETS,
    SIZED,
    TUPLES,
    Kind,
    described,
    kind_of,
    present,
)
from .members import emit_method, method_type
from .operations import (
    SYMBOLS,
    Operation,
    allow,
    emit_for_each_option,
    explain,
    is_kind,
    primitive,
)

ORDERINGS = operator.lt, operator.le, operator.gt, operator.ge
TESTABLE = NUMBER | SIZED | Kind.TEXT | Kind.NONE | Kind.MEMBER
REFERENCE = Kind.RECORD | ROW | Kind.LOOKUP
ALWAYS_TRUE = Kind.RECORD | Kind.MEMBER | Kind.FUNCTION
WORDLIKE = NUMBER | Kind.TEXT | Kind.MEMBER | Kind.RECORD  # compared with no look inside


def _flag_if(is_allowed: bool) -> Any:
    return types.boolean if is_allowed else None


def can_test(given: Any) -> Any:
    """The type of a value's truth; or why it has none. A record has one only beside None."""
    own = present(given)
    kinds = {kind_of(each) for each in options_of(own)}
    if all(each in TESTABLE for each in kinds):
        return types.boolean
    if kinds == {Kind.FUNCTION}:
        return (
            types.boolean
            if own != given
            else "a function is neither True nor False; call it with ()"
        )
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


@allow(bool, operator.not_, intrinsics.seldom, takes=(ANY,), gives=can_test)
def truth(out: Emitter, function: Any, value: Value) -> Any:
    """Emit whether a value counts as true; or for `not`, as false."""

    def is_true(own: Value) -> Any:
        if is_kind(own, Kind.FLAG):
            return out.cast(own, types.boolean)
        if is_kind(own, Kind.FRACTION):
            return out.builder.fcmp_unordered("!=", own.code, DOUBLE(0))
        if is_kind(own, ALWAYS_TRUE):
            return BIT(1)
        if is_kind(own, Kind.EITHER):
            return emit_for_each_option(
                out, own, types.boolean, lambda each: Value(types.boolean, is_true(each))
            ).code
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


def _can_equal(left: Any, right: Any, is_item: bool = False) -> bool:
    one, other = present(left), present(right)
    kinds = kind_of(one) | kind_of(other)
    if kinds is Kind.TUPLE:
        return all(map(partial(_can_equal, is_item=True), one, other))
    if kinds is Kind.MEMBER:
        return bool(one == other)
    if kinds is Kind.RECORD:  # which equal only themselves, as `hero in heroes` needs
        return is_item and one.ctype is other.ctype and one.ctype.__eq__ is Record.__eq__
    if Kind.NONE in kinds:
        return not kinds & (Kind.RECORD | Kind.OTHER)
    if kinds in SIZED | Kind.EITHER:
        return bool(Operation(operator.eq).result_type([one, other]))
    return kinds in NUMBER or kinds is Kind.TEXT


def _equality_type(left: Any, right: Any, is_item: bool = False) -> Any:
    if kind_of(left) | kind_of(right) is Kind.RECORD and not is_item:
        return "to see if two records are the same one, use `is`; or else compare their fields"
    return _flag_if(_can_equal(left, right, is_item))


def _is_tuple_and_list(left: Any, right: Any) -> bool:
    kinds = kind_of(left) | kind_of(right)
    return bool(kinds & TUPLES and kinds & LISTLIKE)


def _is_for_here(left: Any, right: Any) -> bool:
    """Whether `==` is one of those below, and not left to the forms for lists, sets and dicts."""
    kinds = kind_of(left) | kind_of(right)
    may_be_none = any(isinstance(each, types.Optional) for each in (left, right))
    return may_be_none or kinds is Kind.TUPLE or kinds not in SIZED | Kind.EITHER


def _equal(out: Emitter, left: Value, right: Value, is_item: bool = False) -> Any:
    """Emit `left == right`. As an item, Python takes a NaN to equal itself, but not another."""

    def both_present(one: Value, other: Value) -> Any:
        if not is_kind(one, WORDLIKE) and kind_of(one.type) | kind_of(other.type) is not Kind.TUPLE:
            return Operation(operator.eq).emit(out, [one, other]).code
        if is_kind(one, Kind.TUPLE):
            pairs = zip(out.parts(one), out.parts(other), strict=False)
            is_as_long = BIT(len(one.type) == len(other.type))
            return out.all_of([is_as_long, *(_equal(out, a, b, is_item=True) for a, b in pairs)])
        if not is_kind(one, NUMBER):
            return out.builder.icmp_signed("==", one.code, other.code)
        if is_item and is_kind(one, Kind.FRACTION) and is_kind(other, Kind.FRACTION):
            out.refuse_if(out.all_of([out.is_nan(one.code), out.is_nan(other.code)]), TWO_NANS)
        return compared(out, operator.eq, one, other)

    def left_present(one: Value) -> Any:
        return out.unless_none(right, partial(both_present, one), BIT(0))

    return out.unless_none(left, left_present, out.is_none(right))


@allow(operator.eq, operator.ne, takes=(ANY, ANY), gives=_equality_type, when=_is_for_here)
def _equality(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    answer = _equal(out, left, right)
    return out.builder.not_(answer) if function is operator.ne else answer


allow(operator.ne, takes=(ANY, ANY), gives=_equality_type)(_equality)
explain(
    operator.eq,
    takes=(ANY, ANY),
    why="a tuple is never equal to a list; make them both lists, or both tuples",
    when=_is_tuple_and_list,
)


def _ordering_type(left: Any, right: Any) -> Any:
    for pair in zip(left, right, strict=False):
        Operation(operator.lt).result_type(pair)
    return _equality_type(left, right)


@allow(*ORDERINGS, takes=(NUMBER, NUMBER), gives=types.boolean)
def _ordering(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    return compared(out, function, left, right)


@allow(*ORDERINGS, takes=(Kind.TUPLE, Kind.TUPLE), gives=_ordering_type)
def _ordering_of_tuples(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    def from_place(place: int) -> Any:
        if place == len(pairs):
            return BIT(function(len(left.type), len(right.type)))
        answer, (one, other) = cgutils.alloca_once(builder, BIT), pairs[place]
        with builder.if_else(_equal(out, one, other, is_item=True)) as (if_level, otherwise):
            with if_level:
                builder.store(from_place(place + 1), answer)
            with otherwise:
                builder.store(Operation(function).emit(out, [one, other]).code, answer)
        return builder.load(answer)

    builder, pairs = out.builder, list(zip(out.parts(left), out.parts(right), strict=False))
    return from_place(0)


def _identity_type(left: Any, right: Any) -> Any:
    kinds, own = kind_of(left) | kind_of(right), present(left)
    is_member = isinstance(own, types.EnumMember) and own == present(right)
    if Kind.NONE in kinds or kinds is Kind.FLAG or is_member:
        return types.boolean
    if kinds in REFERENCE and own.ctype is present(right).ctype:
        return types.boolean
    if all(isinstance(each, Container) and not each.frozen for each in (own, present(right))):
        return _flag_if(kinds in Kind.LIST | Kind.DEQUE | SETS | Kind.DICT)
    return "`is` cannot be used on {0} and {1}; to compare values, use =="


@allow(operator.is_, operator.is_not, takes=(ANY, ANY), gives=_identity_type)
def _identity(out: Emitter, function: Any, left: Value, right: Value) -> Any:
    def is_same(one: Value) -> Any:
        return out.unless_none(
            right, lambda other: out.builder.icmp_signed("==", one.code, other.code), BIT(0)
        )

    answer = out.unless_none(left, is_same, out.is_none(right))
    return out.builder.not_(answer) if function is operator.is_not else answer


@primitive
def not_none(value: Any) -> Any:
    """A value that has just been found not to be None, as a type that cannot be."""


@allow(not_none, takes=(ANY,), gives=present)
def _not_none(out: Emitter, function: Any, value: Value) -> Any:
    return out.cast(value, present(value.type))


def _membership_type(items: Any, wanted: Any) -> Any:
    if kind_of(items) is Kind.LOOKUP:
        return method_type(items, "has", wanted)
    for item in item_types(items):
        if not isinstance(gives := _equality_type(item, wanted, is_item=True), types.Type):
            return gives or f"`in` cannot compare {{1}} with {described(item)}"
    return types.boolean


@allow(operator.contains, takes=(SIZED & ~(SETS | Kind.DICT), ANY), gives=_membership_type)
def _membership(out: Emitter, function: Any, items: Value, wanted: Value) -> Any:
    builder = out.builder
    if is_kind(items, Kind.LOOKUP):
        return emit_method(out, items, "has", wanted).code
    is_moves = is_kind(items, ROW) and issubclass(items.type.ctype, MoveSet)
    if (is_moves or is_kind(items, Kind.RANGE)) and is_kind(wanted, INTEGER):

        def has(own: Value) -> Any:
            whole = as_whole(out.whole(own))
            return (
                emit_method(out, items, "has", whole).code
                if is_moves
                else out.numbas(function, items, whole)
            )

        return out.unless_none(wanted, has, BIT(0))

    def step(item: Value, is_found: Any) -> list[Any]:
        return [builder.or_(is_found, _equal(out, item, wanted, is_item=True))]

    return out.fold(foldable(out, items), step, BIT(0), is_done=lambda is_found: is_found)[0]
