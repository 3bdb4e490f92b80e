"""Piles that are face down, and that keep track of who has seen which of their cards.

A mark on a card says that a seat knows it. Forgetting is always safe, so marks are dropped wherever
they could tell a seat more than it saw.
"""

from types import GenericAlias
from typing import TYPE_CHECKING, Any

from ..primitives.dice import Dice
from ..primitives.intrinsics import checked_like_rules, seldom
from ..primitives.records import MAX_SEATS, Array, Int16, Record, record_class
from .piles import ALL_SEATS, Deck, Pile


class Traffic(Record):
    """The cards that came or went as bare numbers in this turn, so that no mark went with them."""

    count: int
    cards: int  # a bit for each card's number, modulo 63

    def note(self, card: int) -> None:
        """Count one card."""
        self.count += 1
        self.cards |= 1 << card % 63

    def include(self, other: "Traffic") -> None:
        """Count all that another has."""
        self.count += other.count
        self.cards |= other.cards


class SecretPile(Pile):
    """The base of `HiddenPile` and `PrivatePile`."""

    if TYPE_CHECKING:
        _seen: Array[int]  # for each card, a bit for each seat that knows it
        _marked: int  # those bits, OR-ed together
        _doubted: int  # the seats whose marks hold only if what left in this turn left in the open
        _owner: int  # the bit of the seat that sees it all, or 0
        _came: Traffic
        _left: Traffic
        _received: int  # cards, in this turn
        _home: int  # its number among the state's piles, as the turn began
        _others_key: int  # of the secrets that lie in no pile, as they were when the turn began
        _is_edited: bool  # as a list is, so that the marks may be out of place

    @classmethod
    def with_room(cls, room: int) -> Any:
        """Make the record class for so many cards."""
        hints = {"_seen": GenericAlias(Array, (Int16, room)), "_came": Traffic, "_left": Traffic}
        hints |= {
            "_received": int,
            "_home": int,
            "_others_key": int,
            "_marked": Int16,
            "_doubted": Int16,
            "_owner": Int16,
            "_is_edited": bool,
        }
        return record_class("Pile", hints, cls.holding(Int16, room))

    def show(self, seat: int) -> None:
        """Let a seat see the cards that are now in the pile, and remember them."""
        if not 0 <= seat < MAX_SEATS:
            raise IndexError(f"seat {seat} is not at the table")
        self._has_marks()
        for place in range(self._size):
            self._seen[place] |= 1 << seat
            self._marked |= 1 << seat
        self._doubted &= ~(1 << seat)

    def add(self, card: int, copies: int = 1) -> None:
        """Put a card on top, or so many `copies` of it. No other seat sees which."""
        for _ in range(copies):
            self._receive(card, 0, 0)
            self._came.note(card)

    def append(self, item: int) -> None:
        """Put a card on top, as `add` does."""
        self.add(item)

    @checked_like_rules
    def extend(self, items: Any) -> None:
        """Put these cards on top, as `add` does."""
        for card in list(items):
            self.add(card)

    def put_under(self, card: int) -> None:
        """Put a card at the bottom."""
        self.add(card)
        for place in range(self._size - 1, 0, -1):
            self._items[place], self._seen[place] = self._items[place - 1], self._seen[place - 1]
        self._items[0], self._seen[0] = card, 0

    def draw(self) -> int:
        """Take the top card off, and return it."""
        self.top()
        return self.take(self._size - 1)

    def pop(self, place: int = -1) -> int:
        """Take out the top card, or the one at this place, and return it."""
        return self.take(place + self._size if place < 0 else place)

    def take(self, place: int) -> int:
        """Take out the card at this place, counted from 0 at the bottom, and return it."""
        card = self[place]
        self._left.note(card)
        if self._has_marks():
            self._lose(place)
        self._cut(place)
        return card

    def clear(self) -> None:
        """Empty the pile."""
        self._forget(ALL_SEATS)
        for place in range(self._size):
            self._items[place] = 0
        self._size = 0

    def move_to(self, other: Pile) -> None:
        """Move every card onto the top of another pile. Whoever knew one still does."""
        self._has_marks()
        cards, doubted = self._size, self._doubted & ~self._owner
        self._size = self._marked = self._doubted = 0
        for place in range(cards):
            card, seen = self._items[place], self._seen[place]
            self._items[place] = self._seen[place] = 0
            other._receive(card, self._carried(seen, cards), doubted)

    def _receive(self, card: int, seen: int, doubted: int) -> None:
        if self._size == len(self._items):
            raise IndexError(f"this pile is full, with {self._size} cards; give it more room")
        self._items[self._size] = card
        self._size += 1
        self._received += 1
        if seen:
            self._has_marks()
            self._seen[self._size - 1] = self._kept(seen) & ALL_SEATS
            self._marked |= self._seen[self._size - 1]
            self._doubted |= doubted

    def _cut(self, place: int) -> None:
        """Close up the cards and their marks over one place."""
        self._size -= 1
        for later in range(place, self._size):
            self._items[later] = self._items[later + 1]
        for later in range(place, self._size if self._marked else 0):
            self._seen[later] = self._seen[later + 1]
        self._items[self._size] = self._seen[self._size] = 0

    def _course(self) -> tuple[int, ...]:
        """In plain Python: what has been done with the pile in this turn, whatever its cards."""
        return self._home, self._received, self._left.count, self._is_edited or self._came.cards < 0

    def _has_marks(self) -> bool:
        """Whether any card may have a mark. After an edit as a list, none has."""
        if seldom(self._is_edited):
            self._is_edited, self._came.cards = False, -1
            self._forget(ALL_SEATS)
        return self._marked != 0

    def _forget(self, seats: int) -> None:
        if self._marked & seats:
            for place in range(len(self._seen)):
                self._seen[place] &= ~seats
        self._marked &= ~seats
        self._doubted &= ~seats

    def _lose(self, place: int) -> None:
        """Put the marks right for the loss of the card at this place."""

    def _lose_unseen(self) -> None:
        """Put the marks right for the loss of the top card, face down."""

    def _carried(self, seen: int, cards: int) -> int:
        """The marks that a card takes along to another pile, out of so many `cards`.

        Those of seats that do not know its place among them are shifted up by MAX_SEATS.
        """
        return seen

    def _kept(self, seen: int) -> int:
        """The marks that a card gets here, of those that it brings."""
        return seen

    def _put(self, index: int, value: Any) -> None:
        super()._put(index, value)
        self._is_edited = True

    def _resize(self, length: int) -> None:
        super()._resize(length)
        self._is_edited = True


class HiddenPile(SecretPile):
    """What holds a `Hidden[Pile[n]]`. A mark says that a seat knows the card at that place."""

    def draw_at_random(self, dice: Dice) -> int:
        """Take out any one card, and return it. The rest keep their order."""
        self.top()
        self._forget(ALL_SEATS)
        return self.take(dice.below(self._size))

    def remove(self, card: int) -> None:
        """Take out the lowest-lying copy of this card. It is a fault if there is none."""
        self._forget(ALL_SEATS)
        _remove(self, card)

    def _shuffle_from(self, first: int, dice: Dice) -> None:
        self._forget(ALL_SEATS)
        _shuffle_from(self, first, dice)

    def _sort_from(self, first: int) -> None:
        self._forget(ALL_SEATS)
        _sort_from(self, first)


class PrivatePile(SecretPile):
    """What holds a `Private[Pile[n]]`. A mark says only that a seat knows of such a card in it."""

    def _lose(self, place: int) -> None:
        # Whoever knew of such a card must take it that this was the one.
        unaware = ~self._seen[place]
        for other in range(self._size):
            if self._items[other] == self._items[place]:
                dropped = self._seen[other] & unaware
                self._seen[other] &= ~dropped
                unaware &= ~dropped
        self._doubted |= self._marked

    def _lose_unseen(self) -> None:
        self._forget(ALL_SEATS)

    def _carried(self, seen: int, cards: int) -> int:
        return self._owner | (seen if cards == 1 else seen << MAX_SEATS)

    def _kept(self, seen: int) -> int:
        return seen | seen >> MAX_SEATS

    def _shuffle_from(self, first: int, dice: Dice) -> None:
        self._has_marks()
        for place in range(first + 1, self._size):
            self._exchange(place, first + dice.below(place - first + 1))

    def _sort_from(self, first: int) -> None:
        self._has_marks()
        for start in range(first + 1, self._size):
            place = start
            while place > first and self._items[place - 1] > self._items[place]:
                self._exchange(place, place - 1)
                place -= 1

    def _exchange(self, one: int, other: int) -> None:
        self._items[one], self._items[other] = self._items[other], self._items[one]
        self._seen[one], self._seen[other] = self._seen[other], self._seen[one]


_remove, _shuffle_from, _sort_from = Pile.remove, Pile._shuffle_from, Pile._sort_from


class SecretDeck(Deck):
    """What holds a `Hidden[Deck[n]]` or a `Private[Deck[n]]`. Its discards are face up."""

    if TYPE_CHECKING:
        pile: SecretPile

    def deal(self, hand: Pile, cards: int, dice: Dice) -> None:
        """Draw so many cards into a hand, or as many as are left. Whoever knew one still does."""
        pile = self.pile
        for _ in range(min(cards, self.left())):
            if not len(pile):
                self.reshuffle(dice)
            top, seen = len(pile) - 1, 0
            if pile._has_marks():
                seen = pile._carried(pile._seen[top], len(pile)) & ALL_SEATS
                pile._lose_unseen()
            card = pile[top]
            pile._cut(top)
            hand._receive(card, seen, 0)
