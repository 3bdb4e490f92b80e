"""Hands, decks and other heaps. A card is a whole number, such as its place in a card list."""

from types import GenericAlias
from typing import TYPE_CHECKING, Annotated, Any

from ..primitives.dice import Dice
from ..primitives.records import (
    MAX_SEATS,
    Array,
    Int16,
    PerSeat,
    Rack,
    Record,
    Row,
    Shaped,
    copy,
    record_class,
)


class Pile(Rack[int]):
    """Cards in order, the top one last: `Pile[10]` has room for ten.

    A card leaves no trace in its place, so that `search` sees equal piles as equal.
    """

    usage = "Pile[10], with the most cards that it may hold"

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        (room,) = brackets
        return cls.holding(Int16, room)

    def add(self, card: int, copies: int = 1) -> None:
        for _ in range(copies):
            if self._size == len(self._items):
                raise IndexError(f"this pile is full, with {self._size} cards; give it more room")
            self._items[self._size] = card
            self._size += 1

    def put_under(self, card: int) -> None:
        self.add(card)
        for place in range(self._size - 1, 0, -1):
            self._items[place] = self._items[place - 1]
        self._items[0] = card

    def top(self) -> int:
        if not self._size:
            raise IndexError("there is no card left")
        return self._items[self._size - 1]

    def draw(self) -> int:
        card = self.top()
        self._size -= 1
        self._items[self._size] = 0
        return card

    def draw_at_random(self, dice: Dice) -> int:
        self.top()
        return self.take(dice.below(self._size))

    def take(self, place: int) -> int:
        card = self[place]
        self._size -= 1
        for later in range(place, self._size):
            self._items[later] = self._items[later + 1]
        self._items[self._size] = 0
        return card

    def remove(self, card: int) -> None:
        for place in range(self._size):
            if self._items[place] == card:
                self.take(place)
                return
        raise ValueError(f"card {card} is not in this pile")

    def count(self, card: int) -> int:
        found = 0
        for each in self:
            found += each == card
        return found

    def clear(self) -> None:
        for place in range(self._size):
            self._items[place] = 0
        self._size = 0

    def move_to(self, other: "Pile") -> None:
        """All of it, onto the top of the other."""
        cards, self._size = self._size, 0
        for place in range(cards):
            card, self._items[place] = self._items[place], 0
            other.add(card)

    def swap(self, other: "Pile") -> None:
        kept = copy(self)
        self.clear()
        other.move_to(self)
        kept.move_to(other)

    def shuffle(self, dice: Dice) -> None:
        self._shuffle_from(0, dice)

    def sort(self) -> None:
        """Lowest first."""
        self._sort_from(0)

    def redeal(self, cards: int, dice: Dice) -> None:
        """So many from the top, into an order that owes nothing to the old one."""
        if not 0 <= cards <= self._size:
            raise IndexError(f"this pile has {self._size} cards to redeal, not {cards}")
        self._sort_from(self._size - cards)
        self._shuffle_from(self._size - cards, dice)

    def _shuffle_from(self, first: int, dice: Dice) -> None:
        for place in range(first + 1, self._size):
            other = first + dice.below(place - first + 1)
            self._items[place], self._items[other] = self._items[other], self._items[place]

    def _sort_from(self, first: int) -> None:
        for start in range(first + 1, self._size):
            card, place = self._items[start], start
            while place > first and self._items[place - 1] > card:
                self._items[place] = self._items[place - 1]
                place -= 1
            self._items[place] = card


class Sizes(Record):
    by_seat: Annotated[Array[int], MAX_SEATS]


class Deck(Shaped, Record):
    """A draw pile and its discards: `Deck[52]` has room for 52 cards."""

    usage = "Deck[52], with the most cards that it may hold"

    if TYPE_CHECKING:
        pile: Pile
        discards: Pile

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        (room,) = brackets
        pile = GenericAlias(Pile, room)
        return record_class("Deck", {"pile": pile, "discards": pile}, cls)

    def add(self, card: int, copies: int = 1) -> None:
        self.pile.add(card, copies)

    def fill(self, cards: Row[Any]) -> None:
        """With every copy in a card list."""
        for card in range(len(cards)):
            self.pile.add(card, cards[card].copies)

    def shuffle(self, dice: Dice) -> None:
        self.pile.shuffle(dice)

    def reshuffle(self, dice: Dice) -> None:
        """With the discards back in."""
        self.discards.move_to(self.pile)
        self.pile.shuffle(dice)

    def left(self) -> int:
        """The cards that could still be drawn, discards included."""
        return len(self.pile) + len(self.discards)

    def draw(self, dice: Dice) -> int:
        if not len(self.pile):
            self.reshuffle(dice)
        return self.pile.draw()

    def deal(self, hand: Pile, cards: int, dice: Dice) -> None:
        """Or as many as are left."""
        for _ in range(min(cards, self.left())):
            hand.add(self.draw(dice))

    def discard(self, card: int) -> None:
        self.discards.add(card)

    def redeal(self, hands: PerSeat[Pile], seat: int, dice: Dice) -> None:
        """Mix the draw pile with all hands but this seat's, and deal each its size again."""
        sizes = Sizes()
        for other in range(len(hands)):
            if other != seat:
                sizes.by_seat[other] = len(hands[other])
                hands[other].move_to(self.pile)
        self.pile.redeal(len(self.pile), dice)
        for other in range(len(hands)):
            self.deal(hands[other], sizes.by_seat[other], dice)
