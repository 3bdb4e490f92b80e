"""Making and changing lists, and rows as lists. Each function here is compiled, never called."""

import operator
from collections import deque
from typing import Any

from numba import types

from ...support.chance import NO_ORDER
from ..extension.containers import new_container
from .calls import new_type, written
from .emitter import Emitter, Value
from .iterators import LOOPABLE, item_types
from .kinds import ANY, GROWING, INTEGER, LISTLIKE, ORDERED, ROW, SEQUENCE, TUPLES, Kind, kind_of
from .operations import allow, explain, primitive
from .storage import ITEMS, LISTS, detached, in_any_order, keys_of, resize, wipe

CHANGING = GROWING | ROW
BOUND = INTEGER | Kind.NONE

explain(list, tuple, deque, takes=(Kind.TEXT_SET,), why=NO_ORDER)


def same_flavour(items: Any) -> type:
    """The class of what is made from these items by a slice, a copy or a sum."""
    return tuple if kind_of(items) in TUPLES else getattr(items, "flavour", list)


@allow(deque, takes=(), gives=lambda: new_type(deque))
def _new_deque(out: Emitter, function: Any) -> Any:
    return new_container(out.context, out.builder, new_type(deque))


allow(tuple, takes=(Kind.TUPLE,), gives=lambda items: types.Tuple(list(items)))(
    lambda out, _, items: out.tuple_of(out.parts(items)).code
)


@written("extend", takes=(GROWING, ORDERED))
def _extend(items: Any, more: Any) -> None:
    first, last = len(items), len(items) + len(more)
    resize(items, last)
    for place, each in zip(range(first, last), more):  # noqa: B905 (`more` may be growing)
        items[place] = each


@written("extend", takes=(GROWING, LOOPABLE))
def _extend_one_by_one(items: Any, more: Any) -> None:
    for each in more:
        items.append(each)


@written(list, takes=(LOOPABLE,), makes=list)
@written(tuple, takes=(LOOPABLE,), makes=tuple)
@written(deque, takes=(LOOPABLE,), makes=deque)
@written("copy", takes=(LISTS | ROW,), makes=same_flavour)
def _copy(made: Any, items: Any) -> None:
    keys_of(made).extend(items)


@written("append", takes=(Kind.GROWING_ROW, ANY))
def _append(row: Any, item: Any) -> None:
    resize(row, len(row) + 1)
    row[len(row) - 1] = item


@written(operator.iadd, takes=(GROWING, LOOPABLE))
def _extended(items: Any, more: Any) -> Any:
    items.extend(more)
    return items


def _has_long_tuple(*given: Any) -> bool:
    return Kind.LONG_TUPLE in map(kind_of, given)


@written(operator.add, takes=(LISTLIKE, LISTLIKE), makes=list)
@written(operator.add, takes=(TUPLES, TUPLES), makes=tuple, when=_has_long_tuple)
def _sum_of(made: Any, one: Any, other: Any) -> None:
    keys_of(made).extend(one)
    keys_of(made).extend(other)


@written(operator.imul, takes=(Kind.LIST, INTEGER))
def _multiplied(items: Any, times: int) -> Any:
    _refill(items, items * times)
    return items


@written(operator.mul, takes=(LISTLIKE | TUPLES, INTEGER), makes=same_flavour)
def _repeat(made: Any, items: Any, times: int) -> None:
    for _ in range(times if items else 0):
        keys_of(made).extend(items)


@written(operator.mul, takes=(INTEGER, LISTLIKE), makes=list)
def _repeat_after(made: Any, times: int, items: Any) -> None:
    _repeat(made, items, times)


@written("insert", takes=(GROWING, INTEGER, ANY))
def _insert(items: Any, index: int, item: Any) -> None:
    kept, first = detached(items, item), _clamped(index, len(items), 0)
    items.append(kept)
    for place in range(len(items) - 1, first, -1):
        items[place] = items[place - 1]
    items[first] = kept


@written("appendleft", takes=(Kind.DEQUE, ANY))
def _put_first(items: Any, item: Any) -> None:
    _insert(items, 0, item)


@written("pop", takes=(GROWING,))
@written(operator.delitem, takes=(GROWING, INTEGER))
def _pop(items: Any, index: int = -1) -> Any:
    first = index + len(items) if index < 0 else index
    if first < 0:
        raise IndexError
    item = detached(items, items[first])
    for place in range(first, len(items) - 1):
        items[place] = items[place + 1]
    resize(items, len(items) - 1)
    return item


@written("popleft", takes=(Kind.DEQUE,))
def _take_first(items: Any) -> Any:
    return _pop(items, 0)


@written("remove", takes=(GROWING, ANY))
def _remove(items: Any, item: Any) -> None:
    _pop(items, items.index(item))


@written("clear", takes=(GROWING,))
def _clear(items: Any) -> None:
    resize(items, 0)


@written("reverse", takes=(CHANGING,))
def _reverse(items: Any) -> None:
    _refill(items, list(reversed(items)))


def _refill(items: Any, new: Any) -> None:
    """Have a list or a row hold other items, which may lie in it now."""
    for place, each in enumerate(new):
        new[place] = detached(items, each)
    resize(items, len(new))
    for place, each in enumerate(new):
        items[place] = each


@primitive
def assign(row: Any, items: Any) -> None:
    """Store a list, or a row of another class, in the field or the item that is this row."""


@written(assign, takes=(ROW, LISTLIKE | TUPLES | Kind.RANGE))
def _assign(row: Any, items: Any) -> None:
    kept = [detached(row, each) for each in items]
    wipe(row, len(kept))
    for place, each in enumerate(kept):
        row[place] = each


explain(assign, takes=(ROW, ANY), why="this field takes a list, not {1}")


@primitive
def slice_of(items: Any, start: Any, stop: Any, step: Any) -> Any:
    """What `items[start:stop:step]` gives."""


@primitive
def set_slice(new: Any, items: Any, start: Any, stop: Any) -> None:
    """What `items[start:stop] = new` does, with its arguments in the order of their evaluation."""


@primitive
def delete_slice(items: Any, start: Any, stop: Any) -> None:
    """What `del items[start:stop]` does."""


def _written_slice(items: Any, *bounds: Any) -> slice | None:
    """The slice that these bounds make, if each is a constant."""
    if all(isinstance(each, types.IntegerLiteral | types.NoneType) for each in bounds):
        return slice(*(getattr(each, "literal_value", None) for each in bounds))
    return None


@allow(
    slice_of,
    takes=(Kind.TUPLE, ANY, ANY, ANY),
    gives=lambda items, *bounds: types.Tuple(list(items)[_written_slice(items, *bounds) or 0]),
    when=lambda *given: bool(_written_slice(*given)) and getattr(given[3], "literal_value", 1) != 0,
)
def _slice_of_tuple(out: Emitter, function: Any, items: Value, *bounds: Value) -> Any:
    own: Any = _written_slice(items.type, *(each.type for each in bounds))
    return out.tuple_of(out.parts(items)[own]).code


@written(slice_of, takes=(SEQUENCE & ~Kind.DEQUE,), makes=same_flavour)
def _slice(made: Any, items: Any, start: Any, stop: Any, step: Any) -> None:
    first, last, stride = slice_bounds(len(items), start, stop, step)
    for place in range(first, last, stride):
        keys_of(made).append(items[place])


@written(set_slice, takes=(LOOPABLE, LISTLIKE))
def _set_slice(new: Any, items: Any, start: Any, stop: Any) -> None:
    first, last, _ = slice_bounds(len(items), start, stop, None)
    _refill(items, items[:first] + list(new) + items[max(first, last) :])


@written(delete_slice, takes=(Kind.LIST | Kind.GROWING_ROW,))
def _delete_slice(items: Any, start: Any, stop: Any) -> None:
    _set_slice(items[:0], items, start, stop)


explain(
    slice_of,
    takes=(ANY & ~Kind.TEXT, ANY, ANY, ANY),
    why="{0} cannot be sliced; make a list of it first",
)


def slice_bounds(length: int, start: Any, stop: Any, step: Any) -> tuple[int, int, int]:
    """The arguments of the `range` of places that a slice picks."""
    stride = 1 if step is None else +step
    floor = 0 if stride > 0 else -1
    first = (0 if stride > 0 else length - 1) if start is None else _clamped(+start, length, floor)
    last = (length if stride > 0 else -1) if stop is None else _clamped(+stop, length, floor)
    return first, last, stride


def _clamped(index: int, length: int, floor: int) -> int:
    return max(index + length, floor) if index < 0 else min(index, length + floor)


def _is_of_wholes(items: Any, *more: Any) -> bool:
    return kind_of(items) is Kind.TEXT_SET or all(t == types.int64 for t in item_types(items))


@written(sorted, takes=(ITEMS,), makes=list, when=_is_of_wholes)
def _sorted_plainly(made: Any, items: Any, *, key: Any = None, reverse: bool = False) -> None:
    """With no key, equal items cannot be told apart, so their old order does not matter."""
    if key is None:
        made.extend(in_any_order(items))
        _shell_sort(made)
        if reverse:
            for place in range(len(made) // 2):
                made[place], made[~place] = made[~place], made[place]
    else:
        _sorted(made, items, key=key, reverse=reverse)


@written(sorted, takes=(LOOPABLE,), makes=list)
def _sorted(made: Any, items: Any, *, key: Any = None, reverse: bool = False) -> None:
    unsorted, way = list(items), -1 if reverse else 1
    ranks = [(each if key is None else key(each), way * n) for n, each in enumerate(unsorted)]
    for rank in ranks:
        if rank != rank:  # which stops at a NaN, where the order would depend on the method
            raise ValueError
    _shell_sort(ranks)
    for place in range(len(ranks)):
        made.append(unsorted[abs(ranks[~place if reverse else place][1])])


def _shell_sort(items: Any) -> None:
    gap = 1
    while gap < len(items) // 9:
        gap = 3 * gap + 1
    while gap:
        for start in range(gap, len(items)):
            item, place = items[start], start
            for earlier in range(start - gap, -1, -gap):
                if not item < items[earlier]:
                    break
                items[place], place = items[earlier], earlier
            items[place] = item
        gap //= 3


@written("sort", takes=(Kind.LIST,))
def _sort_list(items: Any, *, key: Any = None, reverse: bool = False) -> None:
    """As in Python, the list is empty while its keys are worked out."""
    unsorted = items.copy()
    items.clear()
    ordered = sorted(unsorted, key=key, reverse=reverse)
    if items:
        raise ValueError
    items.extend(ordered)


@written("sort", "_sort_by", takes=(ROW,))
def _sort_row(row: Any, key: Any = None, reverse: Any = False) -> None:
    _refill(row, sorted(row, key=key, reverse=bool(reverse)))
