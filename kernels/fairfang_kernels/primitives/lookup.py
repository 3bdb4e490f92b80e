"""A dict as kernels read it."""

from collections.abc import Mapping
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Self

from .intrinsics import checked_like_rules
from .records import Array, BracketedField, Column, Record, Row, record_class


class Lookup(BracketedField, Record):
    """A dict that compiled code can read, with `[]`, `in`, `len` and the methods here.

    `Lookup[str, int]` has any size, and `Lookup[str, int, 5]` has just that many entries.
    """

    usage = "Lookup[str, int]"

    if TYPE_CHECKING:
        _keys: Row[Any]
        _values: Row[Any]

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """The record class for `Lookup[key, value]` or `Lookup[key, value, size]`."""
        key, value, *size = brackets
        row = Array if size else Column
        hints = {"_keys": (key, *size), "_values": (value, *size)}
        return record_class("dict", {name: GenericAlias(row, h) for name, h in hints.items()}, cls)

    @classmethod
    def of(cls, entries: Mapping[Any, Any]) -> Self:
        """A lookup with the entries of a dict."""
        return cls(_keys=list(entries), _values=list(entries.values()))

    def keys(self) -> Row[Any]:
        """Its keys, as a row."""
        return self._keys

    def values(self) -> Row[Any]:
        """Its values, as a row in the order of the keys."""
        return self._values

    @checked_like_rules
    def get(self, key: Any, default: Any = None) -> Any:
        """The value for this key, or `default` if there is none."""
        for place, each in enumerate(self._keys):
            if each == key:
                return self._values[place]
        return default

    @checked_like_rules
    def at(self, key: Any) -> Any:
        """The value for this key, which must be there. It is the same as `lookup[key]`."""
        for place, each in enumerate(self._keys):
            if each == key:
                return self._values[place]
        raise LookupError(f"there is no key {key} here, only {self._keys}")

    @checked_like_rules
    def has(self, key: Any) -> bool:
        """Whether this is one of its keys. It is the same as `key in lookup`."""
        return key in self._keys

    __getitem__, __contains__ = at, has

    def __len__(self) -> int:
        return len(self._keys)

    def __repr__(self) -> str:
        return repr(dict(zip(self._keys, self._values, strict=True)))


class CountLookup(Lookup):
    """A `collections.Counter` that compiled code can read."""

    def at(self, key: Any) -> Any:
        """The count for this key, which is 0 if it is not there."""
        return self.get(key, 0)
