"""Sets. Each function here is compiled, never called.

A loop over a set follows its slots, so each step that decides them is the one that CPython takes.
"""

import operator
from typing import Any

from ...support.chance import NO_ORDER
from ..extension.containers import FILLED, NEXT_POPPED, USED, new_container
from .calls import new_type, written
from .emitter import Emitter
from .hashing import FREE, VACATED, hash_of, slot_for
from .iterators import LOOPABLE
from .kinds import ANY, SETS, Kind
from .operations import allow, explain
from .storage import (
    ITEMS,
    TABLES,
    counts_of,
    expect,
    in_any_order,
    is_same,
    keys_of,
    resize,
    slots_of,
)

BOTH_SETS = SETS, SETS


def slot_in(table: Any, key: Any) -> int:
    """The slot that has this key in a set or a dict, or else the one that it would be put in."""
    expect(keys_of(table), key)
    return slot_for(slots_of(table), keys_of(table), key, hash_of(key))


def rebuild(table: Any, least: int) -> None:
    """Give a set or a dict the fewest slots that are more than `least`, and fill them again."""
    kept, keys, slots, size = list(in_any_order(table)), keys_of(table), slots_of(table), 8
    while size <= least:
        size *= 2
    resize(slots, size)
    for slot in range(size):
        slots[slot] = FREE
    resize(keys, len(kept))
    for place, key in enumerate(kept):
        keys[place] = key
        slots[slot_in(table, key)] = place + 1
    counts_of(table)[FILLED] = len(kept)


@written(operator.contains, takes=(TABLES, ANY))
def _has(table: Any, key: Any) -> bool:
    return bool(slots_of(table)[slot_in(table, key)] > 0)


@allow(set, takes=(), gives=lambda: new_type(set))
def _new_set(out: Emitter, function: Any) -> Any:
    return new_container(out.context, out.builder, new_type(set))


@written("add", takes=(SETS, ANY))
def _add(items: Any, item: Any) -> None:
    slot, slots, counts = slot_in(items, item), slots_of(items), counts_of(items)
    if slots[slot] <= 0:
        is_new = slots[slot] == FREE
        keys_of(items).append(item)
        slots[slot] = len(keys_of(items))
        counts[USED] += 1
        counts[FILLED] += is_new
        if is_new and 5 * counts[FILLED] >= 3 * (len(slots) - 1):
            _spread(items)


def _spread(items: Any) -> None:
    rebuild(items, len(items) * (2 if len(items) > 50_000 else 4))


def _make_room(items: Any, more: int) -> None:
    if 5 * (counts_of(items)[FILLED] + more) >= 3 * (len(slots_of(items)) - 1):
        rebuild(items, 2 * (len(items) + more))


@written("update", takes=BOTH_SETS)
def _merge(items: Any, other: Any) -> None:
    if not other or is_same(items, other):
        return
    _make_room(items, len(other))
    slots, counts = slots_of(items), counts_of(items)
    is_clean = counts_of(other)[FILLED] == len(other)
    if counts[FILLED] or len(slots) != len(slots_of(other)) or not is_clean:
        for each in in_any_order(other):
            items.add(each)
    else:
        _take_slots(items, other)


def _take_slots(items: Any, other: Any) -> None:
    """Make a set just like another, slot for slot."""
    keys_of(items).clear()
    keys_of(items).extend(keys_of(other))
    slots_of(items).clear()
    slots_of(items).extend(slots_of(other))
    counts_of(items)[USED], counts_of(items)[FILLED] = len(other), counts_of(other)[FILLED]


@written("update", takes=(SETS, Kind.DICT), when=lambda items, other: other.flavour is dict)
def _add_keys(items: Any, other: Any) -> None:
    _make_room(items, len(other))
    _add_all(items, other)


@written("update", takes=(SETS, LOOPABLE))
def _add_all(items: Any, more: Any) -> None:
    for each in more:
        items.add(each)


@written(set, takes=(ITEMS,), makes=set)
@written("copy", takes=(SETS,), makes=set)
def _copy(made: Any, items: Any) -> None:
    made.update(items)


@written("discard", takes=(SETS, ANY))
def _discard(items: Any, item: Any) -> None:
    slot = slot_in(items, item)
    if slots_of(items)[slot] > 0:
        slots_of(items)[slot] = VACATED
        counts_of(items)[USED] -= 1


@written("remove", takes=(SETS, ANY))
def _remove(items: Any, item: Any) -> None:
    if item not in items:
        raise KeyError
    items.discard(item)


@written("pop", takes=(Kind.SET,))
def _pop(items: Any) -> Any:
    slots, counts = slots_of(items), counts_of(items)
    for step in range(len(slots)):
        slot = (counts[NEXT_POPPED] + step) % len(slots)
        if slots[slot] > 0:
            item, counts[NEXT_POPPED] = keys_of(items)[slots[slot] - 1], slot + 1
            items.discard(item)
            return item
    raise KeyError


explain("pop", takes=(Kind.TEXT_SET,), why=NO_ORDER)


@written("clear", takes=(SETS,))
def _clear(items: Any) -> None:
    for slot in range(len(slots_of(items))):
        slots_of(items)[slot] = FREE
    counts_of(items)[USED] = 0
    rebuild(items, 0)


@written("union", takes=(SETS, ITEMS), makes=set)
@written(operator.or_, takes=BOTH_SETS, makes=set)
def _union(made: Any, one: Any, other: Any) -> None:
    made.update(one)
    if not is_same(one, other):
        made.update(other)


@written("intersection", operator.and_, takes=BOTH_SETS, makes=set)
def _common_to_sets(made: Any, one: Any, other: Any) -> None:
    if is_same(one, other):
        made.update(one)
    elif len(other) > len(one):
        _common(made, other, one)
    else:
        _common(made, one, other)


@written("intersection", takes=(SETS, LOOPABLE), makes=set)
def _common(made: Any, one: Any, other: Any) -> None:
    for each in in_any_order(other):
        if each in one:
            made.add(each)


@written("difference", operator.sub, takes=BOTH_SETS, makes=set)
def _difference_of_sets(made: Any, one: Any, other: Any) -> None:
    if len(one) >> 2 > len(other):
        _difference(made, one, other)
    else:
        for each in in_any_order(one):
            if each not in other:
                made.add(each)


@written("difference", takes=(SETS, LOOPABLE & ~Kind.DICT), makes=set)
def _difference(made: Any, one: Any, other: Any) -> None:
    made.update(one)
    made.difference_update(other)


@written("difference_update", takes=(SETS, ITEMS))
def _discard_all(items: Any, other: Any) -> None:
    if is_same(items, other):
        items.clear()
        return
    for each in in_any_order(other):
        items.discard(each)
    if counts_of(items)[FILLED] - len(items) > (len(slots_of(items)) - 1) // 4:
        _spread(items)


@written("symmetric_difference", operator.xor, takes=BOTH_SETS, makes=set)
def _in_just_one(made: Any, one: Any, other: Any) -> None:
    made.update(other)
    made ^= one


@written(operator.ixor, takes=BOTH_SETS)
def _toggled(items: Any, other: Any) -> Any:
    if is_same(items, other):
        items.clear()
    for each in in_any_order(other):
        if each in items:
            items.discard(each)
        else:
            items.add(each)
    return items


@written(operator.ior, takes=BOTH_SETS)
def _updated(items: Any, other: Any) -> Any:
    items.update(other)
    return items


@written(operator.isub, takes=BOTH_SETS)
def _lessened(items: Any, other: Any) -> Any:
    items.difference_update(other)
    return items


@written(operator.iand, takes=BOTH_SETS)
def _narrowed(items: Any, other: Any) -> Any:
    items.intersection_update(other)
    return items


@written("intersection_update", takes=(SETS, ITEMS))
def _narrow(items: Any, other: Any) -> None:
    _take_slots(items, items.intersection(other))


@written("issubset", takes=(SETS, ITEMS))
def _is_among(items: Any, other: Any) -> bool:
    return bool(items <= set(other))


@written("issuperset", takes=(SETS, ITEMS))
@written(operator.ge, takes=BOTH_SETS)
def _has_all(items: Any, other: Any) -> bool:
    return all(each in items for each in in_any_order(other))


@written("isdisjoint", takes=(SETS, ITEMS))
def _has_none(items: Any, other: Any) -> bool:
    return not any(each in items for each in in_any_order(other))


@written(operator.le, takes=BOTH_SETS)
def _is_subset(one: Any, other: Any) -> bool:
    return bool(other >= one)


@written(operator.lt, takes=BOTH_SETS)
def _is_smaller_subset(one: Any, other: Any) -> bool:
    return bool(len(one) < len(other) and other >= one)


@written(operator.gt, takes=BOTH_SETS)
def _is_larger_superset(one: Any, other: Any) -> bool:
    return bool(other < one)


@written(operator.eq, takes=BOTH_SETS)
def _are_equal(one: Any, other: Any) -> bool:
    return bool(len(one) == len(other) and one >= other)
