"""Lists, sets and dicts in compiled code: a pointer to a header on the heap, or to a constant.

a list:           size, room, the address of its items
a set or a dict:  four such lists, which are its keys, values, slots and counts
"""

import operator
from collections import Counter, defaultdict, deque
from collections.abc import Collection, ItemsView, KeysView, Sequence, ValuesView
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, lower_cast, models, register_model

from ..errors import HEAP_BYTES, HEAP_FULL
from .heap import BYTE, WORD, allocate, load, moved, note_change, store
from .records import fail_if

HEADER_BYTES = 24  # of a list
FIRST_ROOM = 8  # items
KEYS, VALUES, SLOTS, COUNTS = range(4)  # the lists of a set or a dict
USED, FILLED, NEXT_POPPED = range(3)  # a set's counts: its items, its slots ever used, and a slot
DICTS = dict, Counter, defaultdict
VIEWS = KeysView, ValuesView, ItemsView
# The Python class that a container stands for is its flavour. A set's items in no order that
# matters are a Collection.
NAMES: dict[type, str] = {
    **{each: f"a {each.__name__}" for each in (list, tuple, deque, set, *DICTS)},
    **dict.fromkeys((*VIEWS, Collection), "a dict's keys or values"),
}


class ItemType:
    """The type of a container's items while a function's types are worked out. It can widen."""

    changes = 0  # to any of them, so far

    def __init__(self, known: Any = None) -> None:
        self.known = known
        self.was_guessed = False  # whether it was read while nothing was known

    def become(self, kind: Any) -> None:
        """Take this type from now on."""
        self.known = kind
        ItemType.changes += 1


def known(part: Any) -> Any:
    """The type that one of a container's `parts` stands for; None if that is still open."""
    return part.known if isinstance(part, ItemType) else part


class Container(types.IterableType):
    """Numba's type for a list, a set, a dict or the like. A `frozen` one is a constant.

    Its `parts` are the type of its items, or those of its keys and values. Each is a Numba type, an
    `ItemType`, or None: see `unifying`.
    """

    def __init__(self, flavour: type, parts: Sequence[Any], frozen: bool = False) -> None:
        self.flavour, self.parts, self.frozen = flavour, tuple(parts), frozen
        super().__init__(NAMES[flavour])

    @property
    def key(self) -> Any:
        """What Numba tells it from other types by."""
        return self.flavour, self.parts, self.frozen

    def type_of(self, part: int) -> Any:
        """The type of its items or keys, or of its values."""
        own = self.parts[part]
        if isinstance(own, ItemType) and own.known is None:
            own.was_guessed = True
        return types.int64 if known(own) is None else known(own)

    @property
    def item_type(self) -> Any:
        """The type of what a loop over it gives."""
        if self.flavour is ItemsView:
            return types.Tuple([self.type_of(KEYS), self.type_of(VALUES)])
        return self.type_of(VALUES if self.flavour is ValuesView else KEYS)

    @property
    def iterator_type(self) -> "Cursor":
        """The Numba type of a loop over it."""
        return Cursor(self)

    def inner_list(self, which: int) -> "Container":
        """The type of one of the lists of a set or a dict."""
        return Container(
            list, [[*self.parts, None][which] if which <= VALUES else types.int64], self.frozen
        )


class Cursor(types.SimpleIteratorType):
    """Numba's type for a loop over a container, or backwards over any sequence."""

    def __init__(self, items: Any, is_backwards: bool = False) -> None:
        self.inner, self.is_backwards = (items,), is_backwards
        item = items.item_type if isinstance(items, Container) else items.iterator_type.yield_type
        super().__init__("an iterator", item)

    @property
    def key(self) -> Any:
        """What Numba tells it from other types by."""
        return self.inner, self.is_backwards, self.yield_type

    def rebuilt(self, inner: Sequence[Any]) -> "Cursor":
        """The same, with other types inside."""
        return Cursor(inner[0], self.is_backwards)


register_model(Container)(models.OpaqueModel)


@register_model(Cursor)
class _CursorModel(models.StructModel):
    def __init__(self, manager: Any, kind: Cursor) -> None:
        place = "place", types.EphemeralPointer(types.int64)
        super().__init__(manager, kind, [("items", kind.inner[0]), place, ("size", types.int64)])


@lower_cast(Container, Container)
def _same_container(context: Any, builder: Any, source: Any, target: Any, pointer: Any) -> Any:
    return pointer


class ListCode:
    """Emits the reads and writes of one list."""

    def __init__(self, context: Any, builder: Any, item: Any, header: Any) -> None:
        self.context, self.builder, self.item, self.header = context, builder, item, header
        self.model = context.data_model_manager[item]
        self.stride = context.get_abi_sizeof(self.model.get_data_type())

    @classmethod
    def inside(
        cls, context: Any, builder: Any, kind: Container, code: Any, which: int = KEYS
    ) -> "ListCode":
        """One of the lists of a set or a dict; or by default, a list itself."""
        header = moved(builder, code, which * HEADER_BYTES)
        return cls(context, builder, kind.inner_list(which).item_type, header)

    def start(self, items: Any, size: int, room: int) -> None:
        """Emit the filling of a new header."""
        for place, value in enumerate([WORD(size), WORD(room), items]):
            self._write(place, value)

    def size(self) -> Any:
        """Emit its number of items."""
        return self._read(0)

    def get(self, place: Any) -> Any:
        """Emit a read of the item at a place, which is not checked."""
        data = load(self.builder, self._address(place), self.model.get_data_type(), "list's item")
        return self.model.from_data(self.builder, data)

    def put(self, place: Any, code: Any) -> None:
        """Emit a write to a place, which is not checked."""
        data = self.model.as_data(self.builder, code)
        store(self.builder, self._address(place), data, "list's item")
        if "*" in str(data.type) or "ptr" in str(data.type):
            note_change(self.builder, self.header)

    def checked_place(self, index: Any) -> Any:
        """Emit the place that an index stands for, which fails if there is none."""
        builder, size = self.builder, self.size()
        is_negative = builder.icmp_signed("<", index, WORD(0))
        place = builder.select(is_negative, builder.add(index, size), index)
        fail_if(self.context, builder, builder.icmp_unsigned(">=", place, size))
        return place

    def resize(self, size: Any) -> None:
        """Emit a change in its number of items. Any new ones hold nothing yet."""
        builder = self.builder
        with builder.if_then(builder.icmp_unsigned(">", size, self._read(1)), likely=False):
            self.context.refuse_if(builder.icmp_unsigned(">", size, WORD(HEAP_BYTES)), HEAP_FULL)
            room = builder.and_(builder.add(builder.add(size, self.size()), WORD(7)), WORD(-8))
            items = allocate(self.context, builder, builder.mul(room, WORD(self.stride)))
            cgutils.raw_memcpy(builder, items, self._address(WORD(0)), self.size(), self.stride)
            self._write(1, room)
            self._write(2, items)
            note_change(builder, self.header)
        self._write(0, size)

    def _address(self, place: Any) -> Any:
        offset = self.builder.mul(place, WORD(self.stride))
        return moved(self.builder, self._read(2, BYTE.as_pointer()), offset)

    def _read(self, word: int, kind: Any = WORD) -> Any:
        return load(
            self.builder, moved(self.builder, self.header, 8 * word), kind, f"list's {word}"
        )

    def _write(self, word: int, value: Any) -> None:
        store(self.builder, moved(self.builder, self.header, 8 * word), value, f"list's {word}")


def new_container(context: Any, builder: Any, kind: Container, size: int = 0) -> Any:
    """Emit a new container, which is empty; or a list that has `size` places to fill."""
    shapes = {
        KEYS: (size, -(-max(size, 1) // FIRST_ROOM) * FIRST_ROOM)
    }  # each list's size and room
    if kind.flavour in (set, *DICTS):
        values = 0 if kind.flavour is set else FIRST_ROOM
        shapes |= {VALUES: (0, values), SLOTS: (8, 8), COUNTS: (3, 3)}
    strides = (
        ListCode(context, builder, kind.inner_list(n).item_type, None).stride for n in shapes
    )
    starts = [len(shapes) * HEADER_BYTES]
    for (_, room), stride in zip(shapes.values(), strides, strict=True):
        starts.append(starts[-1] + room * stride)
    made = allocate(context, builder, WORD(starts[-1]))
    for which, shape in shapes.items():
        own = ListCode.inside(context, builder, kind, made, which)
        own.start(moved(builder, made, starts[which]), *shape)
    if SLOTS in shapes:
        cgutils.memset(
            builder, moved(builder, made, starts[SLOTS]), WORD(starts[-1] - starts[SLOTS]), 0
        )
    return made


def size_of(context: Any, builder: Any, kind: Container, code: Any) -> Any:
    """Emit the number of items in a container."""
    if kind.flavour in (set, Collection):
        return ListCode.inside(context, builder, kind, code, COUNTS).get(WORD(USED))
    return ListCode.inside(context, builder, kind, code).size()


def list_header(items: Any, size: int) -> Any:
    """LLVM's constant for the header of a list whose items lie at this address."""
    return ir.Constant.literal_struct([WORD(size), WORD(size), items])


@infer_global(len)
@infer_global(operator.getitem)
class _ContainerTypes(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        """The signature of `len(items)` or `items[index]`, for the core's own code."""
        items, *index = args
        if not isinstance(items, Container) or (
            index and items.flavour not in (list, tuple, deque)
        ):
            return None
        return items.item_type(items, types.int64) if index else types.int64(items)


@lower_builtin(len, Container)
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return size_of(context, builder, signature.args[0], args[0])


@lower_builtin(operator.getitem, Container, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    items = ListCode.inside(context, builder, signature.args[0], args[0])
    return items.get(items.checked_place(args[1]))
