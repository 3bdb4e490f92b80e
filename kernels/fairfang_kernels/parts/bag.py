"""Cards or tokens whose order does not matter, counted by kind."""

from types import GenericAlias
from typing import TYPE_CHECKING, Any

from ..primitives.dice import Dice
from ..primitives.records import Array, BracketedField, Record, record_class

MOST = 2**63 - 1


class Bag(BracketedField, Record):
    """A field for cards or tokens in no order: `Bag[4]` holds any number of the kinds 0 to 3.

    The number in brackets counts kinds, not cards. Where order matters, use a Pile.
    """

    usage = "Bag[4], with the number of kinds that it may hold"

    if TYPE_CHECKING:
        _counts: Array[int]
        _size: int

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """The record class for `Bag[kinds]`."""
        (kinds,) = brackets
        return record_class(
            "Bag", {"_counts": GenericAlias(Array, (int, kinds)), "_size": int}, cls
        )

    def size(self) -> int:
        """How many it holds, of all kinds together."""
        return self._size

    def count(self, kind: int) -> int:
        """How many it holds of this kind."""
        return self._counts[kind]

    def add(self, kind: int, copies: int = 1) -> None:
        """Put in one of this kind, or so many `copies`."""
        if copies < 0:
            raise ValueError(f"cannot add {copies} to a bag; use `remove`")
        if copies > MOST - self._size:
            raise OverflowError("a bag holds less than 2**63")
        self._counts[kind] += copies
        self._size += copies

    def _receive(self, card: int, seen: int, doubted: int) -> None:
        self.add(card)

    def remove(self, kind: int, copies: int = 1) -> None:
        """Take out one of this kind, or so many `copies`. It is a fault if there are too few."""
        if not 0 <= copies <= self._counts[kind]:
            raise ValueError(f"this bag has {self._counts[kind]} of kind {kind}, not {copies}")
        self._counts[kind] -= copies
        self._size -= copies

    def draw_at_random(self, dice: Dice) -> int:
        """Take one out, each as likely as any other, and return its kind."""
        if not self._size:
            raise IndexError("this bag is empty")
        place, kind = dice.below(self._size), 0
        while place >= self._counts[kind]:
            place -= self._counts[kind]
            kind += 1
        self.remove(kind)
        return kind

    def clear(self) -> None:
        """Empty the bag."""
        for kind in range(len(self._counts)):
            self._counts[kind] = 0
        self._size = 0

    def move_to(self, other: "Bag") -> None:
        """Move all that it holds into another bag."""
        for kind in range(len(self._counts)):
            copies = self._counts[kind]
            self.remove(kind, copies)
            other.add(kind, copies)

    def __repr__(self) -> str:
        return repr({kind: copies for kind, copies in enumerate(self._counts) if copies})
