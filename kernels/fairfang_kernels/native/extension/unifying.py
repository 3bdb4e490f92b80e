"""Finding one type for values of several, and widening a container's type to take an item.

While a function's types are worked out, its containers are *open*: their items have an `ItemType`.
Calls and machine code see them *closed*, with plain types in their place.

Items count as whole numbers until something else is put in, and None stands for that. So a function
that only moves the items of an empty list about decides nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, reduce
from typing import Any

from numba import types
from numba.core.registry import cpu_target
from numba.extending import lower_cast

from .compounds import Closure, Either, as_option, by_option, options_of
from .containers import Container, ItemType, ListCode, known, new_container
from .heap import WORD
from .rows import RowReference
from .text import TextType

OPTION_TYPES = Container, RowReference, types.RangeType, types.BaseTuple, Closure  # of an `Either`


def unify(one: Any, other: Any) -> Any:
    """The type that holds a value of either type; None if there is none. Open ones may widen."""
    if one == other:
        return one
    one, other = as_item(one), as_item(other)
    if any(isinstance(each, types.Optional | types.NoneType) for each in (one, other)):
        both = [getattr(each, "type", each) for each in (one, other) if each != types.none]
        inner = unify_all(both)
        return None if inner is None else types.Optional(inner)
    if one != other and all(
        isinstance(each, types.IntEnumMember | types.Boolean) for each in (one, other)
    ):
        return types.int64
    if not all(isinstance(each, (Either, *OPTION_TYPES)) for each in (one, other)):
        return cpu_target.typing_context.unify_pairs(one, other)
    options = list(options_of(one))
    for new in options_of(other):
        for place, old in enumerate(options):
            if (merged := _merged(old, new)) is not None:
                options[place] = merged
                break
        else:
            options.append(new)
    if len({isinstance(each, Closure) for each in options}) > 1:
        return None
    return Either(options) if options[1:] else options[0]


def as_item(kind: Any) -> Any:
    """A type as a container holds it: with no constant's value, and a built-in as a function."""
    return Closure(kind) if getattr(kind, "is_built_in", False) else types.unliteral(kind)


def unify_all(kinds: Sequence[Any]) -> Any:
    """The type that holds a value of any of these types; None if there is none."""
    return reduce(lambda one, other: None if one is None else unify(one, other), kinds)


def _merged(one: Any, other: Any) -> Any:
    """The type that holds either, with no `Either` around it; or None."""
    if one == other:
        return one
    if isinstance(one, Container) and isinstance(other, Container):
        if one.flavour is not other.flavour or not all(map(_agree, one.parts, other.parts)):
            return None
        parts = one.parts if isinstance(one.parts[0], ItemType) else other.parts
        return Container(one.flavour, parts, one.frozen or other.frozen)
    if isinstance(one, RowReference):
        return one.unify(None, other)
    if _shape(one) is None or _shape(one) != _shape(other):
        return _as_long_tuple(one, other)
    inner = list(map(unify, inner_types(one), inner_types(other)))
    return None if None in inner else _rebuilt(one, inner)


def _as_long_tuple(*both: Any) -> Any:
    """The type that holds two tuples whose lengths may differ, if their items are of one kind."""
    long = [each for each in both if getattr(each, "flavour", None) is tuple]
    short = [each for each in both if isinstance(each, types.Tuple | types.UniTuple)]
    if len(long) + len(short) < 2:
        return None
    whole = long[0] if long else Container(tuple, [ItemType()])
    if not all(make_room_for(whole.parts[0], item) for each in short for item in each):
        return None
    return whole if long else closed(whole)


@lower_cast(types.BaseTuple, Container)
def _onto_the_heap(context: Any, builder: Any, source: Any, target: Container, code: Any) -> Any:
    made = new_container(context, builder, target, len(source))
    items = ListCode.inside(context, builder, target, made)
    for place, own in enumerate(source):
        item = builder.extract_value(code, place)
        items.put(WORD(place), context.cast(builder, item, own, items.item))
    return made


def _shape(kind: Any) -> Any:
    if isinstance(kind, types.BaseTuple):
        return getattr(kind, "instance_class", tuple), len(kind)
    return (kind.function, len(kind.inner)) if isinstance(kind, Closure) else None


def _agree(*parts: Any, item: Any = None) -> bool:
    """Widen these parts of containers to one type that holds any `item` too, if they can be."""
    kinds = [own for own in (*map(_settled, parts), item) if own is not None]
    if not kinds:
        return True
    both = unify_all(kinds)
    fixed = (_settled(part) for part in parts if not isinstance(part, ItemType))
    if both is None or any(settled(both) != settled(each) for each in fixed):
        return False
    for part in parts:
        if both == types.int64 and known(part) is None:
            continue
        if isinstance(part, ItemType) and (
            part.known is None or closed(part.known) != closed(both)
        ):
            part.become(both)
    return True


def _settled(part: Any) -> Any:
    return types.int64 if part is None else known(part)


def make_room_for(part: Any, item: Any) -> bool:
    """Widen one of a container's parts, so that it takes such an item. False if it cannot."""
    item = as_item(item)
    item = TextType() if isinstance(item, TextType) else item
    return _agree(part, item=item)


def inner_types(kind: Any) -> Sequence[Any]:
    """The types of the values that lie directly inside one, but for a container's items."""
    match kind:
        case types.BaseTuple():
            return tuple(kind.types)
        case types.Optional():
            return (kind.type,)
        case types.Pair():
            return kind.first_type, kind.second_type
        case types.ZipType():
            return tuple(kind.source_types)
        case types.EnumerateType():
            return (kind.source_type,)
        case types.UniTupleIter():
            return (kind.container,)
    return getattr(kind, "inner", ())


def _rebuilt(kind: Any, inner: Sequence[Any]) -> Any:
    match kind:
        case types.BaseTuple():
            return type(kind).from_types(inner, getattr(kind, "instance_class", None))
        case types.Optional() | types.Pair() | types.EnumerateType() | types.UniTupleIter():
            return type(kind)(*inner)
        case types.ZipType():
            return types.ZipType(inner)
    return kind.rebuilt(inner)


def types_in(kind: Any) -> Iterator[Any]:
    """A type, and all the types that lie anywhere inside it."""
    yield kind
    inside = map(known, kind.parts) if isinstance(kind, Container) else inner_types(kind)
    for each in inside:
        yield from () if each is None else types_in(each)


@lru_cache(maxsize=2**12)
def has_container(kind: Any) -> bool:
    """Whether a type is a container's, or has one anywhere inside."""
    return isinstance(kind, Container) or any(map(has_container, inner_types(kind)))


def with_containers(kind: Any, change: Callable[[Container], Container]) -> Any:
    """A type with each of its outermost containers changed."""
    if isinstance(kind, Container):
        return change(kind)
    if not has_container(kind):
        return kind
    return _rebuilt(kind, [with_containers(each, change) for each in inner_types(kind)])


def closed(kind: Any, unknown: Any = None) -> Any:
    """A type as it stands now, which no longer widens. `unknown` takes the place of None."""

    def close(own: Container) -> Container:
        for place in range(len(own.parts)):
            own.type_of(place)  # which notes a guess
        parts = (unknown if known(p) is None else closed(known(p), unknown) for p in own.parts)
        return Container(own.flavour, list(parts), own.frozen)

    return with_containers(kind, close)


def settled(kind: Any) -> Any:
    """A closed type with no None in it, to compare with another."""
    return closed(kind, types.int64)


def opened(kind: Any) -> Any:
    """A closed type made open again, but for constants."""

    def open_up(own: Container) -> Container:
        parts = (ItemType(None if part is None else opened(part)) for part in own.parts)
        return own if own.frozen else Container(own.flavour, list(parts))

    return with_containers(kind, open_up)


def option_for(either: Either, kind: Any) -> int:
    """The number of the option in which an `Either` holds a value of this closed type."""
    for number, option in enumerate(either.inner):
        merged = _merged(option, as_item(kind))
        if merged is not None and settled(merged) == settled(option):
            return number
    raise AssertionError(f"{either} does not hold {kind}")


def _into_either(context: Any, builder: Any, source: Any, target: Either, code: Any) -> Any:
    number = option_for(target, source)
    own = context.cast(builder, code, source, target.inner[number])
    return as_option(context, builder, target, number, own)


for _option in OPTION_TYPES:
    lower_cast(_option, Either)(_into_either)


def _from_either(context: Any, builder: Any, source: Either, target: Any, code: Any) -> Any:
    def cast(option: Any, own: Any) -> Any:
        return context.cast(builder, own, option, target)

    return by_option(context, builder, source, code, target, cast)


for _option in (Either, *OPTION_TYPES):
    lower_cast(Either, _option)(_from_either)
