"""A dict as kernels read it."""

from collections.abc import Mapping
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Self

from .records import Array, Column, Record, Row, Shaped, record_class


class Lookup(Shaped, Record):
    """It takes `[]`, `in` and `len` too. `Lookup[str, int]` has any size; a third part fixes it."""

    usage = "Lookup[str, int]"

    if TYPE_CHECKING:
        _keys: Row[Any]
        _values: Row[Any]

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        key, value, *size = brackets
        row = Array if size else Column
        hints = {"_keys": (key, *size), "_values": (value, *size)}
        return record_class("dict", {name: GenericAlias(row, h) for name, h in hints.items()}, cls)

    @classmethod
    def of(cls, entries: Mapping[Any, Any]) -> Self:
        return cls(_keys=list(entries), _values=list(entries.values()))

    def keys(self) -> Row[Any]:
        return self._keys

    def values(self) -> Row[Any]:
        return self._values

    def get(self, key: Any, default: Any = None) -> Any:
        for place, each in enumerate(self._keys):
            if each == key:
                return self._values[place]
        return default

    def at(self, key: Any) -> Any:
        for place, each in enumerate(self._keys):
            if each == key:
                return self._values[place]
        raise LookupError(f"there is no key {key} here, only {self._keys}")

    def has(self, key: Any) -> bool:
        return key in self._keys

    __getitem__, __contains__ = at, has

    def __len__(self) -> int:
        return len(self._keys)

    def __repr__(self) -> str:
        return repr(dict(zip(self._keys, self._values, strict=True)))
