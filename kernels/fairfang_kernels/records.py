"""Fixed-size records: the same bytes serve plain Python and compiled kernels.

Both refuse an index out of range, a negative one included, and a value too big for its field.
"""

import ctypes
import inspect
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar, get_args, get_origin

import numpy as np

MAX_SEATS = 8

T = TypeVar("T")
Int8 = Annotated[int, ctypes.c_int8]
Int16 = Annotated[int, ctypes.c_int16]
Int32 = Annotated[int, ctypes.c_int32]
UInt64 = Annotated[int, ctypes.c_uint64]


class Array(Generic[T]):
    """A row of a fixed length, stored inside its record: `Annotated[Array[int], 12]`."""

    def __getitem__(self: Any, index: int) -> T:
        value: T = ctypes.Array.__getitem__(self, _in_range(index, self._length_))
        return value

    def __setitem__(self: Any, index: int, value: T) -> None:
        ctypes.Array.__setitem__(self, _in_range(index, self._length_), value)
        _check_fit(self[index], value)


PerSeat = Annotated[Array[T], MAX_SEATS]


class Column(Generic[T]):
    """A row as long as its data needs, stored outside its record. Fill it with `column`."""

    def __getitem__(self: Any, index: int) -> T:
        value: T = self.start[_in_range(index, self.length)]
        return value

    def __setitem__(self: Any, index: int, value: T) -> None:
        self.start[_in_range(index, self.length)] = value
        _check_fit(self[index], value)


def column(item: Any, values: Any) -> Column[Any]:
    """A Column of numbers, or of flat records given as tuples. It shares a NumPy array's memory."""
    kind = _storage(item)
    data = np.ascontiguousarray(values, dtype=np.dtype(kind))
    made: Column[Any] = _column_of(kind)((kind * data.size).from_buffer(data), data.size)
    return made


if TYPE_CHECKING:

    class Record:
        """Annotated fields, all zero at first, and methods that kernels may call."""

        def __init__(self, **fields: object) -> None: ...

else:

    class _RecordType(type(ctypes.Structure)):
        def __init__(cls, name, bases, namespace):
            super().__init__(name, bases, namespace)
            own = inspect.get_annotations(cls, eval_str=True)
            if preset := sorted(own.keys() & namespace.keys()):
                raise TypeError(f"{name}.{preset[0]}: a field starts at zero and takes no default")
            cls._fields_ = [(field, _storage(hint)) for field, hint in own.items()]

    class Record(ctypes.Structure, metaclass=_RecordType):
        def __setattr__(self, name, value):
            getattr(type(self), name)  # a misspelt field is an error, not a new attribute
            super().__setattr__(name, tuple(value) if isinstance(value, list) else value)
            _check_fit(getattr(self, name), value)


R = TypeVar("R", bound=Record)


def copy(record: R) -> R:
    kind: Any = type(record)
    twin: R = kind.from_buffer_copy(record)
    return twin


def fields(record: Any) -> dict[str, Any]:
    """A record class's fields and their ctypes, inherited ones first."""
    return {
        name: kind
        for base in reversed(record.__mro__)
        for name, kind in vars(base).get("_fields_", ())
    }


def methods(record: type) -> dict[str, Any]:
    members = inspect.getmembers(record, inspect.isfunction)
    return {name: method for name, method in members if not name.startswith("__")}


def _storage(hint: Any) -> Any:
    """The ctype that holds a field with this annotation."""
    if get_origin(hint) is Annotated:
        plain, detail = get_args(hint)
        if get_origin(plain) is Array:
            return _array_of(_storage(get_args(plain)[0]), detail)
        return detail
    if get_origin(hint) is Column:
        return _column_of(_storage(get_args(hint)[0]))
    if isinstance(hint, type) and issubclass(hint, Record):
        return hint
    plain = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}
    if hint not in plain:
        raise TypeError(f"a record holds int, float, bool, sized arrays and records, not {hint}")
    return plain[hint]


@cache
def _array_of(item: Any, length: int) -> Any:
    return type("Array", (Array, ctypes.Array), {"_type_": item, "_length_": length})


@cache
def _column_of(item: Any) -> Any:
    layout = [("start", ctypes.POINTER(item)), ("length", ctypes.c_int64)]
    return type("Column", (Column, ctypes.Structure), {"_type_": item, "_fields_": layout})


def _in_range(index: int, length: int) -> int:
    if not 0 <= index < length:
        raise IndexError(f"index {index} is outside 0 to {length - 1}")
    return index


def _check_fit(stored: object, value: object) -> None:
    if type(stored) is int and stored != value:
        raise OverflowError(f"{value} does not fit its field")
