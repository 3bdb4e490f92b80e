"""Fixed-size records: the same bytes serve plain Python and compiled kernels.

Both refuse an index out of range, a stray negative one included, and a value too big for its field.
In Python, each record and row inside another keeps one object, so that `is` means what it should.
"""

import ctypes
import inspect
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import cache
from types import FunctionType, GenericAlias, NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Literal,
    Self,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
)

from numpy.typing import NDArray

from .coded import CodedField, member_of, or_none
from .listlike import WHOLE_PARTS, GrowsLikeAList, ReadsLikeAList, detached
from .text import TextField, one_of

MAX_SEATS = 8
MAX_BYTES = 500_000  # in one record: kernels keep theirs on the stack
MAX_ITEMS = 2**31 - 1  # in a Column; the compiler counts on it, to drop checks
OLD_NAME_REMEDY = "keep a `copy` from before, or look it up again after (two piles can `swap`)"
EDITED = "_is_edited"  # a row that has such a field gets it set by `[] =` and a list's methods
LIST_ROOM = 128  # items, in a `list[...]` field that states no room of its own
# The least and the most that each ctype of whole number holds
INT_RANGES = {
    getattr(ctypes, f"c_int{bits}"): (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
    for bits in (8, 16, 32, 64)
} | {ctypes.c_uint64: (0, 2**64 - 1)}

T = TypeVar("T")
Numbers = NDArray[Any]
Int8 = Annotated[int, ctypes.c_int8]
Int16 = Annotated[int, ctypes.c_int16]
Int32 = Annotated[int, ctypes.c_int32]
UInt64 = Annotated[int, ctypes.c_uint64]
# The ctype for each of Python's plain types
PLAIN = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool, str: TextField}
# What to use in place of these, as a field
FIELD_REMEDIES = {
    set: "; use a list, or count kinds in a Bag",
    dict: "; use a PerSeat, a Bag, or an Array with a place for each key",
    tuple: "; use an Array, or a Record with a field for each item",
}

F = TypeVar("F", bound=Callable[..., Any])


def cached(function: F) -> F:
    """`functools.cache`, for a function of classes, which mypy takes to have no hash."""
    return cast(F, cache(function))


class BracketedField:
    """The base of each kind of field that takes its item or its size in brackets."""

    usage = ""  # an example, for an error's message

    if not TYPE_CHECKING:
        __class_getitem__ = classmethod(GenericAlias)

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """Make the ctype for this kind of field, given what its brackets hold."""
        raise NotImplementedError


class Row(BracketedField, ReadsLikeAList[T]):
    """Items in order, read like a list: the base of `Array`, `Column`, `PerSeat` and others."""

    def __reduce__(self) -> Any:
        return _bytes_alone(self)


class Array(Row[T]):
    """A field that holds a fixed number of items, as in `squares: Array[int, 12]`.

    The items may be anything that a field may hold, so a grid is `Array[Array[int, 8], 8]`, read as
    `grid[row][column]`. Each starts at zero. It is read and sorted as a list is, but cannot grow.
    For items that come and go, use a `list` or a `Pile`. For mypy, write
    `Annotated[Array[int], 12]`.
    """

    usage = "Array[int, 10]"
    __len__: Any = ctypes.Array.__len__

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """Make the ctype for `Array[item, length]`."""
        item, length = brackets
        access = _item_access(ctype_of(item), ctypes.Array.__getitem__, ctypes.Array.__setitem__)
        brackets_of = _array_brackets(access["_type_"], length, access["_get"])
        return type("Array", (cls, ctypes.Array), {"_length_": length, **access, **brackets_of})

    if not TYPE_CHECKING:  # as `ReadsLikeAList` has it, but quicker

        def __iter__(self):
            for place in range(self._length_):
                yield self._get(place)  # looked up each time, which fails once it is written over

    @classmethod
    def of(cls: Any, values: Sequence[T]) -> Any:
        """An array of this class that begins with these values. Any other items are zero."""
        return _filled(cls(), values)


class Room(Array[T]):
    """The `Array` inside one of the core's own rows, whose methods never read at a stray index."""

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """Make the ctype, which leaves it to ctypes to read a number."""
        made = super().shaped(*brackets)
        made.__getitem__ = made._get
        return made


class Column(Row[T]):
    """A field of the rules that is as long as the list that fills it, as in `costs: Column[int]`.

    Use it for a table that `prepare` works out: its data lies outside the record, so a longer list
    or a larger board compiles nothing again. It is read as an `Array` is. Only the rules may hold
    one; in the state, use an `Array` or a `Pile`.
    """

    usage = "Column[int]"

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """Make the ctype for `Column[item]`: a pointer and a length."""
        (item,) = map(ctype_of, brackets)
        layout = [("start", ctypes.POINTER(item)), ("length", ctypes.c_int64)]
        access = _item_access(item, cls._get, cls._put)
        return type("Column", (cls, ctypes.Structure), {"_fields_": layout, **access})

    @classmethod
    def of(cls: Any, values: Sequence[T]) -> Any:
        """A column of this class that holds a copy of these values."""
        items = (cls._type_ * len(values))(*(_stored(cls._type_, v, "its row") for v in values))
        return cls(items, len(values))

    def __len__(self: Any) -> int:
        length: int = self.length
        return length

    def _get(self: Any, index: int) -> Any:
        return self.start[index]

    def _put(self: Any, index: int, value: Any) -> None:
        self.start[index] = value


if TYPE_CHECKING:

    class _Structure:
        def __init__(self, **fields: object) -> None: ...

else:

    class _RecordMeta(type(ctypes.Structure)):
        """Lays out a record class's annotated fields as a C structure, and refuses bad ones."""

        def __init__(cls, name, bases, namespace):
            super().__init__(name, bases, namespace)
            layout = []
            for field, hint in inspect.get_annotations(cls, eval_str=True).items():
                try:
                    if field in namespace:
                        raise TypeError(
                            "a field starts at zero; drop the default, and set it in `setup`"
                        )
                    if hasattr(cls, field) and field not in getattr(cls, "__may_be_hidden__", ()):
                        raise TypeError(f"{bases[0].__name__} has this name already; take another")
                    layout.append((field, ctype_of(hint)))
                except TypeError as error:
                    raise TypeError(f"{name}.{field}: {error}") from None
            for field, value in namespace.items():
                if field[0] != "_" and isinstance(value, int | float | list | dict):
                    raise TypeError(f"{name}.{field}: write `{field}: int`, and set it in `setup`")
            cls._fields_ = layout
            if ctypes.sizeof(cls) > MAX_BYTES:
                raise TypeError(f"{name} takes more than the limit of {MAX_BYTES:,} bytes")
            cls.__setters__ = dict(getattr(cls, "__setters__", {}))
            for field, kind in layout:
                cls.__setters__[field] = _field_setter(field, kind, vars(cls)[field].__set__)
                if issubclass(kind, CodedField):
                    setattr(cls, field, _DecodedField(vars(cls)[field]))
                elif issubclass(kind, WHOLE_PARTS):
                    setattr(cls, field, _PartField(vars(cls)[field], field))

    def _field_setter(name, kind, put):
        """The `_plain_values` of a field, ctypes' way to `put` them, and a way for any value."""

        def put_checked(record, value):
            stored = _stored(kind, value, name)
            if is_part:
                _replace(record, name, stored)
            put(record, stored)

        def put_coded(record, value):
            put(record, known(value) if type(value) is str else kind.of(value))

        is_part, is_coded = issubclass(kind, WHOLE_PARTS), issubclass(kind, CodedField)
        known = is_coded and cache(kind.of)
        return *_plain_values(kind), put, put_coded if is_coded else put_checked

    class _PartField:
        """A field that holds a record or a row. Its object is kept, and found first thereafter.

        That makes a cycle, so do not read one in Python from a record that each job makes anew.
        """

        def __init__(self, field, name):
            self.field, self.name, self.offset = field, name, field.offset

        def __get__(self, record, owner=None):
            if record is None:
                return self
            return record.__dict__.setdefault(self.name, self.field.__get__(record, owner))

    class _DecodedField:
        """A field that reads as what it stands for, such as text, and not as a number."""

        def __init__(self, field):
            self.get, self.offset = field.__get__, field.offset

        def __get__(self, record, owner=None):
            return self if record is None else self.get(record).decoded()

    class _Structure(ctypes.Structure, metaclass=_RecordMeta):
        def __setattr__(self, name, value):
            try:
                plain, least, most, put, put_checked = self.__setters__[name]
            except KeyError:
                raise AttributeError(f"{type(self).__name__} has no field `{name}`") from None
            (put if type(value) is plain and least <= value <= most else put_checked)(self, value)

        def __reduce__(self):
            return _bytes_alone(self)

        def __repr__(self):
            own = (f"{name}={getattr(self, name)!r}" for name in public_fields(type(self)))
            return f"{type(self).__name__}({', '.join(own)})"


class Record(_Structure):
    """A group of named fields that compiled rules can use: build a class of your own on it.

        class Hero(Record):
            health: int
            mood: Literal["calm", "angry"]

            def is_dead(self):
                return self.health <= 0

    Use it as a field of the state, as in `heroes: PerSeat[Hero]`, or make one for scratch with
    `Hero()`. A field holds an int, a float, a bool, text, an enum, a `list`, an
    `Array`, a `PerSeat`, a `Pile`, a `Deck`, a `Bag` or another record, and no set or dict.

    Unlike a dataclass's, a field takes no default. It starts at zero, False, "", None, empty, or
    its first choice; give it its value in `setup`. Assigning a record to a field copies it,
    but a variable such as `hero = state.heroes[seat]` is the thing itself: see `copy`.
    """


class SizedRow(Row[T], Record):
    """A row whose length can change: it holds `_size` items, in a fixed amount of room."""

    if TYPE_CHECKING:
        _size: int
        _items: Array[T]

    @classmethod
    def holding(cls, item: Any, room: int) -> Any:
        """Make a subclass that has room for so many items of this type."""
        hints = {"_size": int, "_items": GenericAlias(Room, (item, room))}
        return record_class(cls.__name__, hints, cls, _type_=ctype_of(item))

    @classmethod
    def of(cls, values: Sequence[T]) -> Self:
        """A row of this class that holds these values."""
        return cls(_items=values, _size=len(values))

    def __len__(self) -> int:
        return self._size

    if not TYPE_CHECKING:  # as `ReadsLikeAList` has it, but quicker

        def __getitem__(self, index):
            if type(index) is int and 0 <= index < self._size:
                return self._items._get(index)
            return self._get_any(index)

        def copy(self):
            """Its items, as a list."""
            return list(map(self._items._get, range(self._size)))

    def __iter__(self) -> Iterator[T]:
        place, get = 0, self._items._get
        while place < self._size:
            yield get(place)
            place += 1

    def _get(self, index: int) -> Any:
        return self._items._get(index)

    def _put(self, index: int, value: Any) -> None:
        self._items._put(index, value)


class GrowingRow(SizedRow[T], GrowsLikeAList[T]):
    """A row with all of a list's methods, within its room: the base of `Pile` and `ListField`.

    An item leaves no trace in its place, so that `search` sees equal rows as equal.
    """

    how_to_enlarge = ""  # the end of the message when it is full

    @classmethod
    def of(cls, values: Sequence[T]) -> Self:
        """A row of this class that holds these values."""
        made = cls()
        made._refill(list(values))
        return made

    def _resize(self, length: int) -> None:
        items: Any = self._items
        if length > len(items):
            raise IndexError(f"this has room for {len(items)} items; {self.how_to_enlarge}")
        for place in range(length, self._size):
            _replace(items, place, None)
            size = ctypes.sizeof(items._type_)
            ctypes.memset(ctypes.addressof(items) + place * size, 0, size)
        self._size = length


class ListField(GrowingRow[T]):
    """What holds a field such as `queue: list[int]`, or `Annotated[list[int], 500]`."""

    usage = "list[int], or with room for 500 items Annotated[list[int], 500]"
    how_to_enlarge = "give its field more, as in Annotated[list[int], 500]"

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """Make the ctype for `list[item]`, with any room that is stated."""
        item, room = brackets if len(brackets) == 2 else (*brackets, LIST_ROOM)
        return cls.holding(item, room)


class PerSeat(SizedRow[T]):
    """A field of the state with an item for each seat at the table, as in `coins: PerSeat[int]`.

    Seats count from 0, so `state.coins[state.seat]` belongs to the player whose choice it is. Its
    length is the number of players, and `for`, `sum`, `max` and the like see no empty seat. The
    items may be anything that a field may hold, as in `PerSeat[Pile[7]]`. Each starts at zero.
    """

    usage = "PerSeat[int]"

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """Make the ctype for `PerSeat[item]`, with room for the largest table."""
        (item,) = brackets
        return cls.holding(item, MAX_SEATS)


R = TypeVar("R", bound=Record)


def copy(record: R) -> R:
    """A separate copy of the state, or of any record or row in it, which may be changed freely.

    A strategy cannot change the state, but it may try a move on `trial = copy(state)`.
    """
    return detached(record)


def unchecked(record: type[R]) -> type[R]:
    """Spare a core record's own fields the checks in Python, where its methods keep them right."""
    kind: Any = record
    kind.__setattr__ = ctypes.Structure.__setattr__
    return record


def read_only(record: R) -> R:
    """The same record, but that code which writes to it through this does not compile."""
    return record


def record_class(name: str, hints: dict[str, Any], base: Any = Record, /, **more: Any) -> Any:
    """Make a record class from its fields' annotations. `more` are its class attributes."""
    return type(base)(name, (base,), {"__annotations__": hints, "__module__": __name__, **more})


@cached
def fields(record: Any) -> dict[str, Any]:
    """A record class's fields and their ctypes, inherited ones first."""
    return {
        name: kind
        for base in reversed(record.__mro__)
        for name, kind in vars(base).get("_fields_", ())
    }


def public_fields(record: Any) -> list[str]:
    """The names of a record class's fields, but for those that start with an underscore."""
    return [name for name in fields(record) if not name.startswith("_")]


def methods(record: type) -> dict[str, Any]:
    """A record class's methods that kernels may call, by name. A property is given as itself."""
    names = {name for base in record.__mro__ for name in vars(base) if not name.startswith("__")}
    members = {name: getattr(record, name) for name in sorted(names)}
    own = {name: m for name, m in members.items() if type(m) in (FunctionType, property)}
    if not issubclass(record, Row):
        return own
    for_python = {
        m for base in (*GrowingRow.__mro__, Column) for m in vars(base).values() if callable(m)
    }
    return {
        name: m
        for name, m in own.items()
        if m not in for_python and name not in ("_get", "_put", "_resize")
    }


@cached
def holds(kind: Any, part: Any) -> bool:
    """Whether a ctype is such a part, or has one anywhere inside it."""
    return issubclass(kind, part) or any(holds(each, part) for each in parts(kind))


def parts(kind: Any) -> list[Any]:
    """The ctypes that lie directly inside this one: a record's fields, and a row's item."""
    own = list(fields(kind).values()) if issubclass(kind, Record) else []
    return [*own, kind._type_] if issubclass(kind, Row) else own


def ctype_of(hint: Any) -> Any:
    """The ctype that holds a field with this annotation."""
    hint, *notes = get_args(hint) if get_origin(hint) is Annotated else [hint]
    kind, brackets = get_origin(hint) or hint, get_args(hint)
    if kind is Literal and all(type(choice) is str for choice in brackets):
        return one_of(brackets)
    if hint in (int, float, bool, str):
        return notes[0] if notes else PLAIN[hint]
    if kind in (Union, UnionType) and len(brackets) == 2 and NoneType in brackets:
        return or_none(ctype_of(brackets[brackets[0] is NoneType]))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return member_of(kind)
    kind = ListField if kind is list else kind
    if isinstance(kind, type) and issubclass(kind, BracketedField) and not fields(kind):
        return _shaped(kind, *brackets, *notes)
    if isinstance(kind, type) and issubclass(kind, Record):
        return kind
    raise TypeError(
        "a field holds int, float, bool, str, a Literal, an enum, a list, an Array, a PerSeat, a "
        f"Pile, a Deck, a Bag or a Record, not {getattr(kind, '__name__', kind)}"
        + FIELD_REMEDIES.get(kind, "")
    )


@cached
def _shaped(kind: type[BracketedField], *brackets: Any) -> Any:
    try:
        return kind.shaped(*brackets)
    except (ValueError, OverflowError):
        raise TypeError(f"write it as in {kind.usage}") from None


def _item_access(item: Any, get: Any, put: Any) -> dict[str, Any]:
    """A row's class attributes for items of this ctype, given ctypes' own ways to reach them."""

    def get_decoded(row: Any, index: int) -> Any:
        return get(row, index).decoded()

    def get_part(row: Any, index: int) -> Any:
        kept = row.__dict__
        return kept[index] if index in kept else kept.setdefault(index, get(row, index))

    def put_checked(row: Any, index: int, value: Any) -> None:
        if type(value) is plain and least <= value <= most:
            put(row, index, value)
            return
        stored = _stored(item, value, "its row")
        if is_part:
            _replace(row, index, stored)
        put(row, index, stored)

    is_part, (plain, least, most) = issubclass(item, WHOLE_PARTS), _plain_values(item)
    own_get = get_part if is_part else get_decoded if issubclass(item, CodedField) else get
    return {"_type_": item, "_get": own_get, "_put": put_checked}


def _array_brackets(item: Any, length: int, get: Any) -> dict[str, Any]:
    """An array's `[]`, as `ReadsLikeAList` has it, but quick in the usual case."""
    (plain, least, most), put = _plain_values(item), ctypes.Array.__setitem__

    def get_item(row: Any, index: Any) -> Any:
        if type(index) is int and 0 <= index < length:
            return get(row, index)
        return row._get_any(index)

    def set_item(row: Any, index: Any, value: Any) -> None:
        if type(index) is not int or not 0 <= index < length:
            row._put_any(index, value)
        elif type(value) is plain and least <= value <= most:
            put(row, index, value)
        else:
            row._put(index, value)

    return {"__getitem__": get_item, "__setitem__": set_item}


def _plain_values(kind: Any) -> tuple[Any, int, int]:
    """The values that ctypes can be given unchecked for this ctype: their type, least and most."""
    if kind in INT_RANGES:
        least, most = INT_RANGES[kind]
        return int, least, most
    return (bool if kind is ctypes.c_bool else None), 0, 1


def _bytes_alone(part: Any) -> Any:
    """How `copy` and `pickle` make a record or a row again, without the objects of its parts."""
    return type(part).from_buffer_copy, (bytes(part),)


def _replace(owner: Any, key: str | int, new: Any) -> None:
    """Retire the object of a part that `new` is about to be copied over."""
    getattr(new, "__dict__", None)  # which fails if it has been retired itself
    if owner.__dict__.get(key, new) is not new:
        _retire(owner.__dict__.pop(key))


def _retire(part: Any) -> None:
    """Make it an error to use a record or a row, or any inside it: its bytes are another's now."""
    for inner in part.__dict__.values():
        _retire(inner)
    part.__dict__.clear()
    object.__setattr__(part, "__class__", _retired(type(part)))


@cached
def _retired(kind: Any) -> Any:
    def refuse(self: Any, *anything: Any) -> None:
        raise ValueError(f"a record that this uses has been written over; {OLD_NAME_REMEDY}")

    ways = "__getattribute__", "__setattr__", "__getitem__", "__setitem__"
    return type(kind)(kind.__name__, (kind,), dict.fromkeys(ways, refuse))


def _filled(row: Any, values: Sequence[Any]) -> Any:
    for place, value in enumerate(values):
        row[place] = value
    return row


def _stored(kind: Any, value: Any, name: str) -> Any:
    """A value checked and converted for ctypes, which would cut a number short in silence."""
    if span := INT_RANGES.get(kind):
        if not span[0] <= value <= span[1]:
            raise OverflowError(f"{value} does not fit {name}, which holds {span[0]} to {span[1]}")
    elif kind is ctypes.c_bool and value not in (0, 1):
        raise TypeError(f"{value} does not fit {name}, which holds True or False; use bool(...)")
    elif issubclass(kind, CodedField):
        return kind.of(value)
    elif issubclass(kind, BracketedField) and not isinstance(value, kind):
        return kind.of(value) if isinstance(value, list | tuple | dict | range | Row) else value
    return value
