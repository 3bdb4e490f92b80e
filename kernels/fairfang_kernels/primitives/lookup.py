"""A dict as kernels read it."""

from collections.abc import Iterator, Mapping
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Self

from .intrinsics import checked_like_rules
from .records import BracketedField, Column, Record, Row, record_class


class Lookup(BracketedField, Record):
    """A setting that is a dict, as the rules read it: `Lookup[str, int]`."""

    usage = "Lookup[str, int]"

    if TYPE_CHECKING:
        _keys: Row[Any]
        _values: Row[Any]

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """The record class for `Lookup[key, value]`."""
        key, value = (GenericAlias(Column, each) for each in brackets)
        return record_class("dict", {"_keys": key, "_values": value}, cls)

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
    def items(self) -> list[tuple[Any, Any]]:
        """Its keys and values, as pairs."""
        return list(zip(self._keys, self._values))  # noqa: B905 (`strict` does not compile)

    @checked_like_rules
    def copy(self) -> dict[Any, Any]:
        """Its entries, as a dict that may be changed."""
        return dict(self.items())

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

    def __iter__(self) -> Iterator[Any]:
        return iter(self._keys)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lookup | dict) and dict(self.items()) == dict(other.items())

    def __repr__(self) -> str:
        return repr(dict(self.items()))
