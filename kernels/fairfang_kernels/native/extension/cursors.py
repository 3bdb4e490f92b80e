"""Loops in compiled code: over a container, backwards, and over one of several types."""

import operator
from collections.abc import Collection, ItemsView, Sequence, ValuesView
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, call_iternext, iternext_impl
from numba.extending import lower_builtin, register_model

from .compounds import Either, EitherModel, by_option
from .containers import KEYS, SLOTS, VALUES, Container, Cursor, ListCode, size_of
from .heap import WORD
from .records import fail_if
from .unifying import unify_all

LISTS_READ: dict[type, list[int]] = {ItemsView: [KEYS, VALUES], ValuesView: [VALUES]}


def new_cursor(context: Any, builder: Any, kind: Cursor, code: Any) -> Any:
    """Emit the start of a loop."""
    cursor = context.make_helper(builder, kind)
    cursor.items, cursor.size = code, _size(context, builder, kind.inner[0], code)
    first = builder.sub(cursor.size, WORD(1)) if kind.is_backwards else WORD(0)
    cursor.place = cgutils.alloca_once_value(builder, first)
    return cursor._getvalue()


@lower_builtin("getiter", Container)
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return new_cursor(context, builder, signature.return_type, args[0])


@lower_builtin("iternext", Cursor)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    cursor = context.make_helper(builder, signature.args[0], args[0])
    (kind,), step = signature.args[0].inner, WORD(-1 if signature.args[0].is_backwards else 1)
    flavour, size = getattr(kind, "flavour", list), _size(context, builder, kind, cursor.items)
    if flavour not in (list, tuple):  # Python raises if any other changes its size in a loop
        fail_if(context, builder, builder.icmp_signed("!=", size, cursor.size))
    if flavour in (set, Collection):
        slots = ListCode.inside(context, builder, kind, cursor.items, SLOTS)
        size = _skip_free_slots(builder, slots, cursor.place)
    place = builder.load(cursor.place)
    more = builder.icmp_unsigned("<", place, size)
    result.set_valid(more)
    with builder.if_then(more):
        builder.store(builder.add(place, step), cursor.place)
        if flavour in (set, Collection):
            place = builder.sub(slots.get(place), WORD(1))
        result.yield_(_item_at(context, builder, kind, cursor.items, place))


def _size(context: Any, builder: Any, kind: Any, code: Any) -> Any:
    if isinstance(kind, Container):
        return size_of(context, builder, kind, code)
    return context.get_function(len, types.int64(kind))(builder, [code])


def _item_at(context: Any, builder: Any, kind: Any, code: Any, place: Any) -> Any:
    if not isinstance(kind, Container):
        signature = kind.iterator_type.yield_type(kind, types.int64)
        return context.get_function(operator.getitem, signature)(builder, [code, place])
    wanted = LISTS_READ.get(kind.flavour, [KEYS])
    found = [ListCode.inside(context, builder, kind, code, which).get(place) for which in wanted]
    return context.make_tuple(builder, kind.item_type, found) if found[1:] else found[0]


def _skip_free_slots(builder: Any, slots: ListCode, counter: Any) -> Any:
    """Emit a loop that moves a counter on to the next slot with an item; give the slots' number."""
    test, look, end = (builder.append_basic_block() for _ in range(3))
    size = slots.size()
    builder.branch(test)
    with builder.goto_block(test):
        place = builder.load(counter)
        builder.cbranch(builder.icmp_unsigned("<", place, size), look, end)
    with builder.goto_block(look):
        is_free = builder.icmp_signed("<=", slots.get(place), WORD(0))
        builder.store(builder.add(place, builder.zext(is_free, WORD)), counter)
        builder.cbranch(is_free, test, end)
    builder.position_at_end(end)
    return size


class EitherCursor(Either, types.IteratorType):
    """Numba's type for a loop over an `Either`: one of several iterators."""

    def __init__(self, inner: Sequence[Any]) -> None:
        super().__init__(inner)
        self.name = "an iterator"

    @property
    def yield_type(self) -> Any:
        """The type that holds the items of any of them; None if there is no such type."""
        return unify_all([each.yield_type for each in self.inner])


register_model(EitherCursor)(EitherModel)


@lower_builtin("iternext", EitherCursor)
def _next_of_either(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    def step(kind: Any, code: Any) -> Any:
        pair = context.make_helper(builder, signature.return_type)
        own = call_iternext(context, builder, kind, code)
        pair.second = own.is_valid()
        with builder.if_then(pair.second):
            wanted = signature.return_type.first_type
            pair.first = context.cast(builder, own.yielded_value(), kind.yield_type, wanted)
        return pair._getvalue()

    return by_option(context, builder, signature.args[0], args[0], signature.return_type, step)
