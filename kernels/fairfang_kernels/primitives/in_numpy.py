"""Many records as one NumPy array, so that Python can read a field of them all at once."""

import ctypes
from typing import Any

import numpy as np

from .records import Array, Numbers, Record, cached, fields


def records_in(data: Numbers, kind: Any) -> Numbers:
    """Bytes as records of this class, whose fields are read by name. The last axis is a record."""
    return np.ascontiguousarray(data).view(_layout(kind))[..., 0]


def bytes_of(records: Numbers) -> Numbers:
    """The reverse of `records_in`."""
    return records[..., None].view(np.uint8)


def items_of(rows: Numbers) -> Numbers:
    """All the room in each of some rows, such as a `PerSeat` or an `Array`, as a further axis."""
    return rows["_items"] if rows.dtype.names else rows


@cached
def _layout(kind: Any) -> np.dtype[Any]:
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
    made: np.dtype[Any] = np.dtype(layout)
    return made
