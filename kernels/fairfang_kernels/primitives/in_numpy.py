"""Between records and NumPy: Columns that lie over arrays, and many records read as one array."""

import ctypes
from types import GenericAlias
from typing import Any

import numpy as np

from .records import MAX_ITEMS, Array, Column, Numbers, Record, cached, ctype_of, fields


def column(item: Any, values: Any) -> Column[Any]:
    """Make the value for a `Column[item]` field from a NumPy array or a list.

    As in `column(Int16, distances)`. The items are numbers, or flat records given as tuples. An
    array that has the right dtype and no gaps is shared, not copied.
    """
    shape = _column_of(item)
    data = np.ascontiguousarray(values, dtype=_layout(shape._type_))
    if data.dtype.names and data is not values:  # the gaps between its fields hold stray bytes
        given, data = data, np.zeros(data.shape, data.dtype)
        for name in data.dtype.names or ():
            data[name] = given[name]
    if data.size > MAX_ITEMS:
        raise OverflowError(f"a Column holds at most {MAX_ITEMS:,} items")
    return _lying_over(shape, data, data.size)


def room(item: Any, items: int) -> Column[Any]:
    """A Column of so many blank items. The system hands over its pages only as they are used."""
    return over(item, np.zeros(items * ctypes.sizeof(ctype_of(item)), np.uint8))


def over(item: Any, data: Numbers) -> Column[Any]:
    """A Column of such items that lies over an array's bytes, whatever the array's own type."""
    shape = _column_of(item)
    return _lying_over(shape, data, data.nbytes // max(ctypes.sizeof(shape._type_), 1))


def _lying_over(shape: Any, data: Numbers, items: int) -> Column[Any]:
    """It points by way of an empty array, since ctypes takes long to make a class for each size."""
    made: Column[Any] = shape(_no_items(shape._type_).from_buffer(data), items)
    return made


@cached
def _no_items(item: Any) -> Any:
    return item * 0


@cached
def _column_of(item: Any) -> Any:
    return ctype_of(GenericAlias(Column, item))


def records_in(data: Numbers, kind: Any) -> Numbers:
    """Bytes as records of this class, whose fields are read by name. The last axis is a record."""
    records: Numbers = np.ascontiguousarray(data).view(_layout(kind))[..., 0]
    return records


def bytes_of(records: Numbers) -> Numbers:
    """The reverse of `records_in`."""
    return records[..., None].view(np.uint8)


def items_of(rows: Numbers) -> Numbers:
    """All the room in each of some rows, such as a `PerSeat` or an `Array`, as a further axis."""
    return rows["_items"] if rows.dtype.names else rows


@cached
def _layout(kind: Any) -> Any:
    """The dtype for a ctype. NumPy's own leaves out the fields that a record inherits."""
    if issubclass(kind, Array):
        return np.dtype((_layout(kind._type_), (kind._length_,)))
    if not issubclass(kind, Record):
        return np.dtype(kind._type_)
    own = fields(kind)
    layout: Any = {
        "names": list(own),
        "formats": list(map(_layout, own.values())),
        "offsets": [getattr(kind, name).offset for name in own],
        "itemsize": ctypes.sizeof(kind),
    }
    return np.dtype(layout)
