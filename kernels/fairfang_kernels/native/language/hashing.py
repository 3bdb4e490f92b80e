"""The hash of a key, and the search for its slot. Both are CPython's, for a set's order."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from numba import types

from ...primitives.text import code
from ..extension.heap import WORD
from ..extension.text import ConstantText
from ..extension.unifying import types_in
from .arithmetic import as_whole
from .emitter import Emitter, Value
from .iterators import foldable
from .kinds import ANY, INTEGER, NUMBER, TUPLES, Kind, described, kind_of
from .operations import allow, emit_for_each_option, is_kind, primitive

FREE, VACATED = 0, -1  # a slot that was never used, and one whose key was taken out
PRIME = 2**61 - 1  # numbers are hashed modulo this
INFINITY, NONE = 314159, 271828  # the first is Python's own
# The constants of the xxHash with which Python combines the items of a tuple
XX_1, XX_2, XX_5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
HASHABLE = NUMBER | TUPLES | Kind.TEXT | Kind.MEMBER | Kind.NONE | Kind.EITHER


def slot_for(slots: Sequence[int], keys: Sequence[Any], key: Any, hashed: int) -> int:
    """The slot that has this key, or else the one that it would be put in."""
    mask, vacated = len(slots) - 1, -1
    start, stirring = hashed & mask, hashed >> 5 & 2**59 - 1
    while True:
        for slot in range(start, start + (10 if start + 9 <= mask else 1)):
            if slots[slot] == FREE:
                return slot if vacated < 0 else vacated
            if slots[slot] == VACATED:
                vacated = slot
            elif (keys[slots[slot] - 1],) == (key,):
                return slot
        start, stirring = (5 * start + 1 + stirring) & mask, stirring >> 5


def hash_of_constant(key: Any) -> int:
    """What `hash_of` gives for a constant, as `Build` has translated it."""

    def as_number(own: Any) -> Any:
        if isinstance(own, ConstantText):
            return code(own.text) & 2**60 - 1
        if isinstance(own, tuple):
            return tuple(map(as_number, own))
        return NONE if own is None else own.value if isinstance(own, Enum) else own

    return hash(as_number(key))


@primitive
def hash_of(key: Any) -> Any:
    """A key's hash. For numbers, and tuples of them, it is Python's own."""


def _hash_type(key: Any) -> Any:
    for each in types_in(key):
        if kind_of(each) not in HASHABLE:
            return f"{described(each)} cannot be in a set, or a key; use a number, text or a tuple"
    return types.int64


@allow(hash_of, takes=(ANY,), gives=_hash_type)
def _hash(out: Emitter, function: Any, key: Value) -> Any:
    def of_present(own: Value) -> Any:
        if is_kind(own, Kind.EITHER):
            return emit_for_each_option(
                out, own, types.int64, lambda each: as_whole(of_present(each))
            ).code
        if is_kind(own, Kind.TEXT):
            return out.builder.and_(own.code, WORD(2**60 - 1))
        if is_kind(own, TUPLES):
            return _hash_of_tuple(out, own)
        if is_kind(own, Kind.FRACTION):
            return _hash_of_fraction(out, own.code)
        return _hash_of_whole(out, out.whole(own) if is_kind(own, INTEGER) else own.code)

    return out.unless_none(key, of_present, WORD(NONE))


def _hash_of_whole(out: Emitter, whole: Any) -> Any:
    builder = out.builder
    is_negative = builder.icmp_signed("<", whole, WORD(0))
    size = builder.select(is_negative, builder.neg(whole), whole)
    return _signed(out, is_negative, _modulo_prime(out, size))


def _hash_of_fraction(out: Emitter, fraction: Any) -> Any:
    """A float is digits * 2**power, and to double modulo the prime is to rotate 61 bits."""
    builder, bits = out.builder, out.builder.bitcast(fraction, WORD)
    exponent = builder.and_(builder.lshr(bits, WORD(52)), WORD(2047))
    is_normal = builder.icmp_unsigned("!=", exponent, WORD(0))
    digits = builder.and_(bits, WORD(2**52 - 1))
    digits = builder.or_(digits, builder.shl(builder.zext(is_normal, WORD), WORD(52)))
    power = builder.add(builder.select(is_normal, exponent, WORD(1)), WORD(-1075 % 61))
    turns = builder.urem(power, WORD(61))
    low = builder.and_(builder.shl(digits, turns), WORD(PRIME))
    size = builder.or_(low, builder.lshr(digits, builder.sub(WORD(61), turns)))
    size = builder.select(builder.icmp_unsigned("==", exponent, WORD(2047)), WORD(INFINITY), size)
    return _signed(out, builder.icmp_signed("<", bits, WORD(0)), size)


def _modulo_prime(out: Emitter, size: Any) -> Any:
    builder = out.builder
    folded = builder.add(builder.and_(size, WORD(PRIME)), builder.lshr(size, WORD(61)))
    is_over = builder.icmp_unsigned(">=", folded, WORD(PRIME))
    return builder.select(is_over, builder.sub(folded, WORD(PRIME)), folded)


def _signed(out: Emitter, is_negative: Any, size: Any) -> Any:
    return _never_minus_one(out, out.builder.select(is_negative, out.builder.neg(size), size), -2)


def _never_minus_one(out: Emitter, hashed: Any, instead: int) -> Any:
    return out.builder.select(
        out.builder.icmp_signed("==", hashed, WORD(-1)), WORD(instead), hashed
    )


def _hash_of_tuple(out: Emitter, items: Value) -> Any:
    builder = out.builder

    def step(item: Value, so_far: Any) -> list[Any]:
        mixed = builder.add(so_far, builder.mul(_hash(out, hash_of, item), WORD(XX_2)))
        turned = builder.or_(builder.shl(mixed, WORD(31)), builder.lshr(mixed, WORD(33)))
        return [builder.mul(turned, WORD(XX_1))]

    (hashed,) = out.fold(foldable(out, items), step, WORD(XX_5))
    length = builder.xor(out.numbas(len, items), WORD(XX_5 ^ 3527539))
    return _never_minus_one(out, builder.add(hashed, length), 1546275796)
