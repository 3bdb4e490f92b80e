"""Dicts, Counters and defaultdicts. Each function here is compiled, never called."""

import operator
from collections import Counter, defaultdict
from typing import Any

from numba import types

from ..extension.containers import VALUES, new_container
from ..extension.unifying import make_room_for
from .calls import new_type, written
from .emitter import Emitter, Value
from .iterators import LOOPABLE
from .kinds import ANY, MAPPING, Kind
from .lists import same_flavour
from .operations import Operation, allow, explain
from .sets import rebuild, slot_in
from .storage import blank_for, expect, keys_of, slots_of, values_of

FACTORIES = {int: types.int64, float: types.float64, bool: types.boolean}


def _is(flavour: type) -> Any:
    return lambda entries, *others: entries.flavour is flavour


def _has_plain_dict(one: Any, other: Any) -> bool:
    """Whether an operator on two dicts is a plain dict's, and not a Counter's own."""
    return defaultdict not in (one.flavour, other.flavour) and dict in (one.flavour, other.flavour)


def _allow_new(flavour: type) -> None:
    allow(flavour, takes=(), gives=lambda: new_type(flavour))(_new)


def _new(out: Emitter, flavour: type, *factory: Value) -> Any:
    return new_container(out.context, out.builder, new_type(flavour))


_allow_new(dict)
_allow_new(Counter)


def _defaultdict_type(factory: Any) -> Any:
    function = factory.function if isinstance(factory, Operation) else None
    value = new_type(function) if function in (list, set, dict) else FACTORIES.get(function)  # type: ignore[arg-type]
    if value is None:
        return "a defaultdict takes int, float, bool, list, set or dict; or use .get(key, default)"
    make_room_for(new_type(defaultdict).parts[VALUES], value)
    return new_type(defaultdict)


allow(defaultdict, takes=(ANY,), gives=_defaultdict_type)(_new)


def _place_of(entries: Any, key: Any) -> int:
    """The place of a key in a dict's lists; or -1."""
    return int(slots_of(entries)[slot_in(entries, key)] - 1)


@written(operator.setitem, takes=(Kind.DICT, ANY, ANY))
def _put(entries: Any, key: Any, value: Any) -> None:
    expect(values_of(entries), value)
    slot, slots = slot_in(entries, key), slots_of(entries)
    if slots[slot]:
        values_of(entries)[slots[slot] - 1] = value
        return
    keys_of(entries).append(key)
    values_of(entries).append(value)
    slots[slot] = len(entries)
    if 3 * len(entries) > 2 * len(slots):
        rebuild(entries, 3 * len(entries))


@written(operator.getitem, takes=(Kind.DICT, ANY), when=_is(Counter))
def _count_of(counts: Any, key: Any) -> Any:
    return counts.get(key, 0)


@written(operator.getitem, takes=(Kind.DICT, ANY), when=_is(defaultdict))
def _value_or_blank(entries: Any, key: Any) -> Any:
    if key not in entries:
        entries[key] = blank_for(values_of(entries))
    return _value(entries, key)


@written(operator.getitem, takes=(Kind.DICT, ANY))
def _value(entries: Any, key: Any) -> Any:
    if (place := _place_of(entries, key)) < 0:
        raise KeyError
    return values_of(entries)[place]


@written("get", takes=(Kind.DICT, ANY))
def _get(entries: Any, key: Any, default: Any = None) -> Any:
    expect(values_of(entries), default)
    place = _place_of(entries, key)
    return default if place < 0 else values_of(entries)[place]


@written("setdefault", takes=(Kind.DICT, ANY, ANY))
def _get_or_put(entries: Any, key: Any, default: Any) -> Any:
    if key not in entries:
        entries[key] = default
    return _value(entries, key)


@written("pop", takes=(Kind.DICT, ANY, ANY))
def _pop_or_default(entries: Any, key: Any, default: Any) -> Any:
    return _pop(entries, key) if key in entries else default


@written(operator.delitem, takes=(Kind.DICT, ANY), when=_is(Counter))
def _forget(counts: Any, key: Any) -> None:
    counts.pop(key, 0)


@written("pop", operator.delitem, takes=(Kind.DICT, ANY))
def _pop(entries: Any, key: Any) -> Any:
    value, place = _value(entries, key), _place_of(entries, key)
    keys_of(entries).pop(place)
    values_of(entries).pop(place)
    rebuild(entries, len(slots_of(entries)) - 1)
    return value


@written("popitem", takes=(Kind.DICT,))
def _pop_last(entries: Any) -> Any:
    key = keys_of(entries)[-1]
    return key, entries.pop(key)


@written("clear", takes=(Kind.DICT,))
def _clear(entries: Any) -> None:
    keys_of(entries).clear()
    values_of(entries).clear()
    rebuild(entries, 0)


@written("update", takes=(Kind.DICT, MAPPING), when=_is(Counter))
def _add_counts(counts: Any, other: Any) -> None:
    for key, count in other.items():
        counts[key] += count


@written("update", takes=(Kind.DICT, LOOPABLE), when=_is(Counter))
def _count_all(counts: Any, items: Any) -> None:
    for each in items:
        counts[each] += 1


@written("update", takes=(Kind.DICT, MAPPING))
def _update(entries: Any, other: Any) -> None:
    entries.update(other.items())


@written("update", takes=(Kind.DICT, LOOPABLE))
def _put_all(entries: Any, pairs: Any) -> None:
    for key, value in pairs:
        entries[key] = value


@written(dict, takes=(LOOPABLE,), makes=dict)
@written(Counter, takes=(LOOPABLE,), makes=Counter)
@written("copy", takes=(Kind.DICT,), makes=same_flavour)
def _copy(made: Any, items: Any) -> None:
    made.update(items)


@written(
    "fromkeys",
    takes=(Kind.OTHER, LOOPABLE),
    makes=dict,
    when=lambda own, *_: own == Operation(dict),
)
def _with_keys(made: Any, _: Any, keys: Any, value: Any = None) -> None:
    for key in keys:
        made[key] = value


@written(operator.or_, takes=(Kind.DICT, Kind.DICT), makes=dict, when=_has_plain_dict)
def _both(made: Any, one: Any, other: Any) -> None:
    made.update(one)
    made.update(other)


@written(operator.ior, takes=(Kind.DICT, Kind.DICT), when=_is(dict))
def _updated(entries: Any, other: Any) -> Any:
    entries.update(other)
    return entries


@written(
    operator.eq,
    takes=(Kind.DICT, Kind.DICT),
    when=_has_plain_dict,
)
def _are_equal(one: Any, other: Any) -> bool:
    is_as_long = len(one) == len(other)
    return is_as_long and all(key in other and (own,) == (other[key],) for key, own in one.items())


@written(operator.eq, takes=(Kind.DICT, Kind.DICT), when=lambda *both: all(map(_is(Counter), both)))
def _count_alike(one: Any, other: Any) -> bool:
    return all(one[key] == other[key] for key in [*one, *other])


@written("total", takes=(Kind.DICT,), when=_is(Counter))
def _total(counts: Any) -> Any:
    return sum(counts.values())


@written("most_common", takes=(Kind.DICT,), makes=list, when=_is(Counter))
def _most_common(made: Any, counts: Any, n: int | None = None) -> None:
    ranked = sorted(counts.items(), key=_count_in, reverse=True)
    made.extend(ranked if n is None else ranked[: max(n, 0)])


def _count_in(pair: tuple[Any, int]) -> int:
    return pair[1]


for _kinds in (Kind.VIEW, ANY), (ANY, Kind.VIEW):
    explain(
        *(operator.or_, operator.and_, operator.sub, operator.xor),
        takes=_kinds,
        why="to use a dict's keys as a set, write set(...) around them",
    )
