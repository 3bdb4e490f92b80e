"""`Hidden` and `Private`, which declare what is secret; and the places that they mark."""

import ctypes
import inspect
from collections.abc import Iterator
from types import GenericAlias
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from ..primitives.records import (
    LIST_ROOM,
    Array,
    BracketedField,
    ListField,
    PerSeat,
    Record,
    cached,
    ctype_of,
    fields,
    holds,
    record_class,
)
from .bag import Bag
from .piles import Deck, Pile
from .secret_piles import HiddenPile, PrivatePile, SecretDeck, SecretPile


class Secret(BracketedField):
    """The base of `Hidden` and `Private`."""

    pile: type[SecretPile]

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """The ctype of the field inside the brackets, with each of its piles a secret one."""
        inner, back = brackets if len(brackets) == 2 else (*brackets, "")
        if not isinstance(back, str):
            raise ValueError(back)
        kind, item, more = _taken_apart(inner)
        if kind in (PerSeat, Array):
            return ctype_of(GenericAlias(kind, (GenericAlias(cls, item), *more)))
        if kind is list and item is int:
            return cls.pile.with_room(more[0] if more else LIST_ROOM)
        own = ctype_of(inner)
        if issubclass(own, Pile):
            return cls.pile.with_room(fields(own)["_items"]._length_)
        if issubclass(own, Deck):
            plain = fields(own)["discards"]
            pile = ctype_of(GenericAlias(cls, plain))
            return record_class("Deck", {"pile": pile, "discards": plain}, SecretDeck)
        if not issubclass(own, Bag) and (holds(own, Pile) or holds(own, Bag)):
            raise TypeError(f"put {cls.__name__} on each of this record's own fields")
        return own


class Hidden(Secret):
    """Marks a field of the state as face down to all, as in `deck: Hidden[Deck[52]]`.

    It suits a Pile, a Deck, a Bag or any plain field. A deck's discards stay face up, and so does
    the number of cards in a pile. Agents and `learned` then cannot see it, and `check` catches a
    strategy that looks. Cards with other backs mix only with each other: name those, as in
    `Hidden[Deck[30], "events"]`.
    """

    usage = 'Hidden[Deck[52]], or Hidden[Deck[30], "events"] for cards with other backs'
    pile = HiddenPile


class Private(Secret):
    """Marks a field as seen by its own seat alone, as in `hand: PerSeat[Private[Pile[7]]]`.

    It is otherwise like `Hidden`. To let another seat look, call `state.hand[seat].show(other)`.
    """

    usage = 'PerSeat[Private[Pile[7]]], or PerSeat[Private[Pile[7], "events"]]'
    pile = PrivatePile


class StatePlace(NamedTuple):
    """A pile, a bag or a secret plain field, in every row of the state that it lies in."""

    steps: tuple[str | int, ...]  # a field's name; an Array's length; or 0 for a PerSeat
    kind: Any  # its ctype
    secret: type[Secret] | None
    back: str

    @property
    def name(self) -> str:
        """Its fields' names, as in "deck.pile"."""
        return ".".join(step for step in self.steps if isinstance(step, str))

    @property
    def has_cards(self) -> bool:
        """Whether it is a pile or a bag."""
        return issubclass(self.kind, Pile | Bag)

    def parts_of(self, state: Any) -> list[tuple[Any, int]]:
        """Each part of a state that lies here, with the seat that it belongs to, or else -1."""
        found = [(state, -1)]
        for step in self.steps:
            if isinstance(step, str):
                found = [(getattr(part, step), owner) for part, owner in found]
            else:
                found = [
                    (item, place if not step and owner < 0 else owner)
                    for row, owner in found
                    for place, item in enumerate(row)
                ]
        return found

    def spans_in(self, state: Any, players: int) -> list[tuple[slice, int]]:
        """The bytes that each of its parts takes in a class of state, with that part's seat."""
        kind, found = state, [(0, -1)]
        for step in self.steps:
            if isinstance(step, str):
                found = [(start + getattr(kind, step).offset, owner) for start, owner in found]
                kind = fields(kind)[step]
                continue
            first, kind = 0 if step else kind._items.offset, kind._type_
            found = [
                (start + first + n * ctypes.sizeof(kind), n if not step and owner < 0 else owner)
                for start, owner in found
                for n in range(step or players)
            ]
        return [(slice(start, start + ctypes.sizeof(kind)), owner) for start, owner in found]


@cached
def places_in(state: Any) -> list[StatePlace]:
    """Every pile, bag and secret field in a class of state."""
    places = list(_places(state, state, (), None, ""))
    for place in places:
        if place.secret is Private and 0 not in place.steps:
            raise TypeError(
                f"`{place.name}` is Private, but is no seat's own; write PerSeat[Private[...]], or "
                "Hidden[...] if no seat sees it"
            )
    return places


def _places(hint: Any, own: Any, steps: Any, secret: Any, back: str) -> Iterator[StatePlace]:
    """The places within a field, given its annotation and its ctype."""
    kind, item, more = _taken_apart(hint)
    if kind in (Hidden, Private):
        yield from _places(item, own, steps, kind, more[0] if more else "")
    elif issubclass(own, Deck):
        yield StatePlace((*steps, "pile"), fields(own)["pile"], secret, back)
        yield StatePlace((*steps, "discards"), fields(own)["discards"], None, back)
    elif issubclass(own, Pile | Bag):
        yield StatePlace(steps, own, secret, back)
    elif issubclass(own, PerSeat | Array) and (not secret or holds(own, PerSeat | Pile | Bag)):
        step = 0 if issubclass(own, PerSeat) else own._length_
        yield from _places(item, own._type_, (*steps, step), secret, back)
    elif secret:
        yield StatePlace(steps, own, secret, back)
    elif issubclass(own, ListField):
        if any(place.secret for place in _places(item, own._type_, (), None, "")):
            raise TypeError("what is Hidden or Private cannot lie in a list; use an Array")
    elif issubclass(own, Record):
        for base in reversed(own.__mro__):
            hints = inspect.get_annotations(base, eval_str=True) if "_fields_" in vars(base) else {}
            for name, inner in hints.items():
                yield from _places(inner, fields(own)[name], (*steps, name), None, "")


def _taken_apart(hint: Any) -> tuple[Any, Any, tuple[Any, ...]]:
    """An annotation's class, what comes first in its brackets, and the rest there."""
    hint, *notes = get_args(hint) if get_origin(hint) is Annotated else [hint]
    item, *more = get_args(hint) or [None]
    return get_origin(hint) or hint, item, (*more, *notes)
