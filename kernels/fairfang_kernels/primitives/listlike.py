"""What a row shares with a list, in plain Python. The compiler has its own form of each method."""

import ctypes
import dis
import operator
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from types import CodeType
from typing import Any, Generic, Self, TypeVar, overload

from ..support.inputs import unknown_name

WHOLE_PARTS = ctypes.Structure, ctypes.Array  # records and rows
T = TypeVar("T")


class ReadsLikeAList(Generic[T]):
    """The methods of a list that leave its length alone, for a class with `_get` and `_put`."""

    _get: Any = None
    _put: Any = None

    def __len__(self) -> int:
        raise NotImplementedError

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and 0 <= index < len(self):
            return self._get(index)
        return self._get_any(index)

    def __setitem__(self, index: Any, value: Any) -> None:
        if type(index) is int and 0 <= index < len(self):
            self._put(index, value)
        else:
            self._put_any(index, value)

    def _get_any(self, index: Any) -> Any:
        return list(self)[index] if isinstance(index, slice) else self._get(self._place(index))

    def _put_any(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            self._changed_by(list.__setitem__, index, list(map(detached, value)))
        else:
            self._put(self._place(index), value)

    def __iter__(self) -> Iterator[T]:
        place = 0
        while place < len(self):  # as with a list, a change during the loop is seen
            yield self._get(place)
            place += 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ReadsLikeAList | list) and list(self) == list(other)

    def __add__(self, other: "ReadsLikeAList[T] | list[T]") -> list[T]:
        return [*self, *other] if isinstance(other, ReadsLikeAList | list) else NotImplemented

    def __radd__(self, other: list[T]) -> list[T]:
        return [*other, *self] if isinstance(other, list) else NotImplemented

    def __mul__(self, times: int) -> list[T]:
        return list(self) * times

    __rmul__ = __mul__

    def __repr__(self) -> str:
        return repr(list(self))

    def copy(self) -> list[T]:
        """Its items, as a list."""
        return list(self)

    def count(self, item: T) -> int:
        """How many of its items equal this one."""
        return list(self).count(item)

    def index(self, item: T) -> int:
        """The place of the first item that equals this one. It is a fault if there is none."""
        return list(self).index(item)

    def find(self: Any, name: str) -> int:
        """The number of the card with this name, in a card list: `rules.cards.find("Gold")`."""
        if name not in (names := [each.name for each in self]):
            raise LookupError(unknown_name("card", name, names))
        return names.index(name)

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        """Put the items in order, as a list's `sort` does."""
        self._sort_by(key, reverse)

    def reverse(self) -> None:
        """Turn the order of the items round."""
        self._changed_by(list.reverse)

    def _sort_by(self, key: Any, reverse: Any) -> None:
        self._refill(list(map(detached, sorted(self, key=key, reverse=bool(reverse)))))

    def _place(self, index: int) -> int:
        """The place that an index stands for, in the code that called `[]`.

        A negative one is most often a slip, such as -1 for "none", unless it is written out.
        """
        caller = sys._getframe(3)
        is_meant = index < 0 and _has_written_index(caller.f_code, caller.f_lasti)
        return checked_index(
            index + len(self) if is_meant and -index <= len(self) else index, len(self)
        )

    def _changed_by(self, change: Callable[..., Any], *given: Any) -> Any:
        """Make a change to a list of its items, and then hold those."""
        items = list(map(detached, self))
        result = change(items, *given)
        self._refill(items)
        return result

    def _refill(self, items: list[T]) -> None:
        self._resize(len(items))
        for place, item in enumerate(items):
            self._put(place, item)

    def _resize(self, length: int) -> None:
        if length != len(self):
            raise ValueError(f"this row always has {len(self)} items, and cannot take {length}")


class GrowsLikeAList(ReadsLikeAList[T]):
    """The rest of a list's methods, for a row whose `_resize` can change its length."""

    def append(self, item: T) -> None:
        """Put an item at the end."""
        self._resize(len(self) + 1)
        self._put(len(self) - 1, item)

    def extend(self, items: Iterable[T]) -> None:
        """Put these items at the end."""
        for item in list(self) if items is self else items:
            self.append(item)

    def insert(self, place: int, item: T) -> None:
        """Put an item ahead of the one at this place."""
        self._changed_by(list.insert, place, detached(item))

    def pop(self, place: int = -1) -> T:
        """Take out the last item, or the one at this place, and return it."""
        item: T = self._changed_by(list.pop, place)
        return item

    def remove(self, item: T) -> None:
        """Take out the first item that equals this one. It is a fault if there is none."""
        self.pop(self.index(item))

    def clear(self) -> None:
        """Take out every item."""
        self._resize(0)

    def __delitem__(self, index: int | slice) -> None:
        self._changed_by(list.__delitem__, index)

    def __iadd__(self, items: Iterable[T]) -> Self:  # type: ignore[override]
        self.extend(items)
        return self


def detached(item: T) -> T:
    """An item that stays as it is when its place is written over: for a record or a row, a copy."""
    kind: Any = type(item)
    return kind.from_buffer_copy(item) if isinstance(item, WHOLE_PARTS) else item


def checked_index(index: int, length: int) -> int:
    """An index into a row of this length. One that is out of range, or negative, is an error."""
    if not 0 <= index < length:
        span = f"outside 0 to {length - 1}" if length else "past the end of an empty row"
        hint = "; none may be negative, unless it is written out, as in [-1]" if index < 0 else ""
        raise IndexError(f"index {index} is {span}{hint}")
    return operator.index(index)


@cache
def _has_written_index(code: CodeType, offset: int) -> bool:
    """Whether the `[]` at this offset in some code has a constant between its brackets."""
    steps = list(dis.get_instructions(code))
    own = [step for step in steps if step.offset <= offset][-1]
    span = own.positions
    # From 3.12 on, each branch of `[0 if x else -1]` may end in its own copy of the `[]`.
    copies = [step for step in steps if (step.opname, step.positions) == (own.opname, span)]
    if own.opname.startswith("CALL") or any(copy.is_jump_target for copy in copies):
        return False
    inside = [step for step in steps if step.positions != span and _is_within(step.positions, span)]
    indexes = [
        next((step for step in reversed(inside) if step.offset < copy.offset), copy)
        for copy in copies
    ]
    return all(
        index.opname == "LOAD_CONST" and index.positions == indexes[0].positions
        for index in indexes
    )


def _is_within(inner: Any, outer: Any) -> bool:
    if None in inner or None in outer:
        return False
    starts = [(each.lineno, each.col_offset) for each in (outer, inner)]
    ends = [(each.end_lineno, each.end_col_offset) for each in (inner, outer)]
    return starts[0] <= starts[1] and ends[0] <= ends[1]
