"""Hands, decks and other heaps. A card is a whole number, such as its place in a card list."""

from types import GenericAlias
from typing import TYPE_CHECKING, Annotated, Any

from ..primitives.dice import Dice
from ..primitives.records import (
    MAX_SEATS,
    Array,
    BracketedField,
    GrowingRow,
    Int16,
    PerSeat,
    Record,
    Row,
    copy,
    record_class,
)

ALL_SEATS = 2**MAX_SEATS - 1  # as a bit for each


class Pile(GrowingRow[int]):
    """A field for cards in order, the top one last: `Pile[10]` has room for ten.

    A card is a whole number from -32,768 to 32,767. A pile does all that a list does, and has
    the methods here besides. To overfill it, or to draw from an empty one, is a fault.
    """

    usage = "Pile[10], with the most cards that it may hold"
    how_to_enlarge = "give the pile more"

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """The record class for `Pile[room]`."""
        (room,) = brackets
        return cls.holding(Int16, room)

    def add(self, card: int, copies: int = 1) -> None:
        """Put a card on top, or so many `copies` of it."""
        for _ in range(copies):
            if self._size == len(self._items):
                raise IndexError(f"this pile is full, with {self._size} cards; give it more room")
            self._items[self._size] = card
            self._size += 1

    def put_under(self, card: int) -> None:
        """Put a card at the bottom."""
        self.add(card)
        for place in range(self._size - 1, 0, -1):
            self._items[place] = self._items[place - 1]
        self._items[0] = card

    def top(self) -> int:
        """The top card, which stays where it is."""
        if not self._size:
            raise IndexError("there is no card left")
        return self._items[self._size - 1]

    def draw(self) -> int:
        """Take the top card off, and return it."""
        card = self.top()
        self._size -= 1
        self._items[self._size] = 0
        return card

    def draw_at_random(self, dice: Dice) -> int:
        """Take out any one card, and return it. The rest keep their order."""
        self.top()
        return self.take(dice.below(self._size))

    def take(self, place: int) -> int:
        """Take out the card at this place, counted from 0 at the bottom, and return it.

        To take out a card by its value, use `remove`.
        """
        card = self[place]
        self._size -= 1
        for later in range(place, self._size):
            self._items[later] = self._items[later + 1]
        self._items[self._size] = 0
        return card

    def remove(self, card: int) -> None:
        """Take out the lowest-lying copy of this card. It is a fault if there is none."""
        for place in range(self._size):
            if self._items[place] == card:
                self.take(place)
                return
        raise ValueError(f"card {card} is not in this pile")

    def count(self, card: int) -> int:
        """How many copies of this card the pile holds."""
        found = 0
        for each in self:
            found += each == card
        return found

    def clear(self) -> None:
        """Empty the pile."""
        for place in range(self._size):
            self._items[place] = 0
        self._size = 0

    def move_to(self, other: "Pile") -> None:
        """Move every card onto the top of another pile, in the same order."""
        cards, self._size = self._size, 0
        for place in range(cards):
            card, self._items[place] = self._items[place], 0
            other._receive(card, ALL_SEATS, 0)

    def show(self, seat: int) -> None:
        """Let a seat see the cards now in a `Hidden` or `Private` pile, and remember them."""

    def _receive(self, card: int, seen: int, doubted: int) -> None:
        """Take a card from another pile, where it was `seen` by some seats: see `SecretPile`."""
        self.add(card)

    def swap(self, other: "Pile") -> None:
        """Trade all cards with another pile."""
        kept = copy(self)
        self.clear()
        other.move_to(self)
        kept.move_to(other)

    def shuffle(self, dice: Dice) -> None:
        """Put the cards in a random order."""
        self._shuffle_from(0, dice)

    def sort(self, *, key: Any = None, reverse: Any = None) -> None:
        """Put the cards in order as a list's `sort` does, with the lowest at the bottom."""
        if key is None and reverse is None:
            self._sort_from(0)
        else:
            self._sort_by(key, reverse)

    def redeal(self, cards: int, dice: Dice) -> None:
        """Shuffle so many cards at the top, into an order that owes nothing to the old one.

        It is for a game's `redeal`, where the cards below them were seen going under.
        """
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


class HandSizes(Record):
    """Scratch space for `Deck.redeal`: how many cards each seat held."""

    by_seat: Annotated[Array[int], MAX_SEATS]


class Deck(BracketedField, Record):
    """A field for a draw pile and its discards: `Deck[52]` has room for 52 cards.

    `deck.pile` and `deck.discards` are each a Pile. A deck starts empty: in `setup`, `add` to it or
    `fill` it, and then `shuffle` it.
    """

    usage = "Deck[52], with the most cards that it may hold"

    if TYPE_CHECKING:
        pile: Pile
        discards: Pile

    @classmethod
    def shaped(cls, *brackets: Any) -> Any:
        """The record class for `Deck[room]`."""
        (room,) = brackets
        pile = GenericAlias(Pile, room)
        return record_class("Deck", {"pile": pile, "discards": pile}, cls)

    def add(self, card: int, copies: int = 1) -> None:
        """Put a card on top of the draw pile, or so many `copies` of it."""
        self.pile.add(card, copies)

    def _receive(self, card: int, seen: int, doubted: int) -> None:
        self.pile._receive(card, seen, doubted)

    def show(self, seat: int) -> None:
        """Let a seat see the draw pile of a `Hidden` deck, and remember its order."""
        self.pile.show(seat)

    def fill(self, cards: Row[Any]) -> None:
        """Add every copy in a card list to the draw pile, unshuffled: `fill(rules.cards)`."""
        for card in range(len(cards)):
            self.pile.add(card, cards[card].copies)

    def shuffle(self, dice: Dice) -> None:
        """Shuffle the draw pile, and leave the discards where they are."""
        self.pile.shuffle(dice)

    def reshuffle(self, dice: Dice) -> None:
        """Put the discards back into the draw pile, and shuffle it."""
        self.discards.move_to(self.pile)
        self.pile.shuffle(dice)

    def left(self) -> int:
        """How many cards could still be drawn, discards included."""
        return len(self.pile) + len(self.discards)

    def draw(self, dice: Dice) -> int:
        """Take the top card and return it, after a `reshuffle` if the draw pile is empty.

        For a deck that runs out, use `deck.pile.draw()`.
        """
        if not len(self.pile):
            self.reshuffle(dice)
        return self.pile.draw()

    def deal(self, hand: Pile, cards: int, dice: Dice) -> None:
        """Draw so many cards into a hand, or as many as are left."""
        for _ in range(min(cards, self.left())):
            hand.add(self.draw(dice))

    def discard(self, card: int) -> None:
        """Put a card on the discards. This does not take it out of any hand."""
        self.discards.add(card)

    def redeal(self, hands: PerSeat[Pile], seat: int, dice: Dice) -> None:
        """Mix the draw pile with all hands but this seat's, and deal each its size again."""
        sizes = HandSizes()
        for other in range(len(hands)):
            if other != seat:
                sizes.by_seat[other] = len(hands[other])
                hands[other].move_to(self.pile)
        self.pile.redeal(len(self.pile), dice)
        for other in range(len(hands)):
            self.deal(hands[other], sizes.by_seat[other], dice)
