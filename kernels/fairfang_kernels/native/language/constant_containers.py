"""Lists, sets and dicts that were made outside any function, as constants in the machine code."""

import ctypes
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.core.registry import cpu_target
from numba.extending import typeof_impl

from ...primitives.text import code
from ...support.chance import has_no_order
from ..extension.compounds import Either
from ..extension.containers import Container, list_header
from ..extension.heap import BYTE, WORD
from ..extension.records import ConstantRecord, constant_at
from ..extension.text import ConstantText
from ..extension.unifying import as_item, option_for, types_in, unify_all
from .hashing import FREE, HASHABLE, VACATED, hash_of_constant, slot_for
from .kinds import Kind, kind_of

SAMPLES = {int: 0, float: 0.0, bool: False, ConstantText: ConstantText("")}  # of a whole type
ARRAY_TYPES = {types.int64: np.int64, types.float64: np.float64, types.boolean: np.bool_}


@dataclass(frozen=True, eq=False)
class ConstantContainer:
    """What the compiler sees in place of a list, a set or a dict whose items are of one type."""

    type: Container
    lists: Sequence[Sequence[Any]]  # its items; or its keys, values, slots and counts


@typeof_impl.register(ConstantContainer)
def _type_of(value: ConstantContainer, context: Any) -> Container:
    return value.type


def constant_container(value: Any, translate: Callable[[Any], Any]) -> ConstantContainer | None:
    """A list, a set or a dict as a constant, with its items translated; None if they are mixed."""
    is_dict, is_set = isinstance(value, dict), isinstance(value, set | frozenset)
    own = sorted(value, key=repr) if has_no_order(value) else value
    lists = [list(map(translate, each)) for each in ([own, value.values()] if is_dict else [own])]
    parts = list(map(_item_type, lists))
    if None in parts:
        return None
    if not is_dict and not is_set:
        return ConstantContainer(
            Container(tuple if isinstance(value, tuple) else list, parts, frozen=True), lists
        )
    if any(kind_of(each) not in HASHABLE for each in types_in(parts[0])):
        return None
    kind = Container(
        set if is_set else Counter if isinstance(value, Counter) else dict, parts, True
    )
    slots = _pythons_slots(value) if kind_of(kind) is Kind.SET else _slots_for(lists[0])
    counts = [len(value), sum(each != FREE for each in slots), 0]
    return ConstantContainer(kind, [lists[0], lists[1] if is_dict else [], slots, counts])


def _item_type(items: Sequence[Any]) -> Any:
    """The type that holds each of these constants; None if there is none."""
    plain = {kind: SAMPLES[kind] for kind in map(type, items) if kind in SAMPLES}
    samples = [*plain.values(), *(each for each in items if type(each) not in plain)]
    try:
        kinds = dict.fromkeys(
            as_item(cpu_target.typing_context.resolve_value_type(v)) for v in samples
        )
    except ValueError:
        return None
    whole = unify_all([*kinds] or [types.int64])
    is_held = whole is not None and all(
        kind_of(t) not in Kind.OTHER | Kind.ENUM for t in types_in(whole)
    )
    return whole if is_held else None


def first_odd_one(items: Sequence[Any]) -> int | None:
    """The place of the first of these constants that cannot be held with those before it."""
    place = bisect_left(
        range(len(items)), True, key=lambda last: _item_type(items[: last + 1]) is None
    )
    return place if place < len(items) else None


def _slots_for(keys: Sequence[Any]) -> list[int]:
    slots = [FREE] * max(8, 1 << (2 * len(keys)).bit_length())
    for place, key in enumerate(keys):
        slots[slot_for(slots, keys, key, hash_of_constant(key))] = place + 1
    return slots


def _pythons_slots(items: set[Any]) -> list[int]:
    """The slots of one of Python's own sets, on which the order of any set made from it depends."""
    head = (ctypes.c_ssize_t * 4).from_address(id(items) + object.__basicsize__)
    _, used, mask, table = head
    assert used == len(items) and sys.implementation.name == "cpython"
    entries = (ctypes.c_ssize_t * 2 * (mask + 1)).from_address(table)
    places = iter(range(1, used + 1))
    return [
        FREE if not key else VACATED if hashed == -1 else next(places) for key, hashed in entries
    ]


@lower_constant(Container)
def _constant(context: Any, builder: Any, kind: Container, value: ConstantContainer) -> Any:
    return _data(context, builder.module, kind, value)


def _data(context: Any, module: Any, kind: Any, value: Any) -> Any:
    """LLVM's constant for a value of this type, as a list holds it."""
    shape = context.get_data_type(kind)
    if isinstance(kind, types.Optional) and value is not None:
        return shape([_data(context, module, kind.type, value), BYTE(1)])
    if isinstance(kind, Either):
        number = option_for(kind, cpu_target.typing_context.resolve_value_type(value))
        places = [each(None) for each in shape.elements[1:]]
        places[number] = _data(context, module, kind.inner[number], value)
        return shape([WORD(number), *places])
    match value:
        case ConstantContainer():
            kinds = (kind.inner_list(which).item_type for which in range(len(value.lists)))
            headers = [
                _header(context, module, *each) for each in zip(kinds, value.lists, strict=True)
            ]
            return constant_at(module, ir.Constant.literal_struct(headers))
        case ConstantRecord():
            return constant_at(module, cgutils.make_bytearray(value.data))
        case ConstantText():
            return WORD(code(value.text))
        case tuple() if isinstance(kind, Container):
            return constant_at(module, _header(context, module, kind.item_type, value))
        case tuple():
            return shape([_data(context, module, *each) for each in zip(kind, value, strict=True)])
        case Enum() | int() | float():
            own: Any = value.value if isinstance(value, Enum) else value
            return shape(float(own) if kind == types.float64 else int(own))
    return shape(None)  # None, or a function


def _header(context: Any, module: Any, item: Any, items: Sequence[Any]) -> Any:
    if item in ARRAY_TYPES and not any(
        isinstance(each, Enum) for each in items
    ):  # far quicker, for a long list
        data = cgutils.make_bytearray(np.array(items, ARRAY_TYPES[item]).tobytes())
    else:
        shape = ir.ArrayType(context.get_data_type(item), len(items))
        data = shape([_data(context, module, item, each) for each in items])
    return list_header(constant_at(module, data), len(items))
