"""Dealing again all that a seat cannot know, into a state that owes nothing to the secrets."""

import math
from collections.abc import Callable
from types import GenericAlias
from typing import Any

from ...model.game import Game
from ...parts.bag import Bag
from ...parts.piles import ALL_SEATS, Pile
from ...parts.secret_piles import HiddenPile, PrivatePile, SecretPile
from ...parts.secrets import Private, StatePlace, places_in
from ...primitives.dice import Dice
from ...primitives.intrinsics import out_of_line
from ...primitives.records import Column, Record, fields, record_class
from ...primitives.words import set_word, word_at
from ..codegen import for_each_part
from .dealing import FACE_UP, OWNERS, CardPool, Dealing
from .forgetting import settler

BAG_ROOM = 500  # tokens that a secret bag may hold
TRIES, RIVALS = 200, 8  # examples that are looked at, and that are compared closely

Redeal = Callable[[Any, Any, int, Dice, Dealing], None]  # (rules, state, seat, dice, dealing)


class Dealer(Record):
    """Scratch for a redeal. Each game has a subclass that adds `cards`, a Pile."""

    seat: int
    number: int  # of the pool in hand
    pool: CardPool
    pool_of: Column[int]
    private: int  # a bit for each place that is private
    dice: Dice

    def deals(self, place: int, owner: int) -> bool:
        """Whether a part is in this pool, and is not the seat's own to see."""
        is_own = owner == self.seat and self.private >> place & 1 == 1
        return self.pool_of[place * OWNERS + 1 + owner] == self.number and not is_own

    def next_card(self: Any) -> int:
        """A card for an unseen place."""
        card: int = self.dice.pick(self.pool.stock) if self.pool.is_endless else self.cards.draw()
        return card


def nothing_is_secret(rules: Any, state: Any, seat: int, dice: Dice, dealing: Dealing) -> None:
    """Leave the state as it is: the redeal of a game that has no secrets."""


def redealer(game: Game) -> Redeal:
    """A game's redeal: of its declared secrets, and then by its own `redeal`, if it has one."""
    if not game.has_secrets:
        return nothing_is_secret
    own: Any = game.redeal
    secrets = game.declared_secrets
    has_cards = any(place.has_cards for place in secrets)
    has_fields, has_own = any(not place.has_cards for place in secrets), bool(own)
    redeal_cards = _card_dealer(game) if has_cards else own

    @out_of_line
    def redeal(rules: Any, state: Any, seat: int, dice: Dice, dealing: Dealing) -> None:
        if has_cards:
            redeal_cards(state, seat, dice, dealing)
        if has_fields:
            _copy_an_example(state, seat, dice, dealing)
        if has_own:
            own(rules, state, seat, dice)

    return redeal


def card_places(game: Game) -> list[StatePlace]:
    """The places that a `Dealing` numbers: each secret pile or bag, and then each face-up pile."""
    every = [place for place in places_in(game.state) if place.has_cards]
    face_up = [place for place in every if not place.secret and issubclass(place.kind, Pile)]
    return [place for place in every if place.secret] + face_up


def room_for_cards(game: Game) -> int:
    """The most cards that all of a game's secret piles and bags may hold."""
    return sum(
        (fields(place.kind)["_items"]._length_ if issubclass(place.kind, Pile) else BAG_ROOM)
        * math.prod(step or max(game.players) for step in place.steps if isinstance(step, int))
        for place in card_places(game)
        if place.secret
    )


def _card_dealer(game: Game) -> Callable[[Any, int, Dice, Dealing], None]:
    every = dict(enumerate(card_places(game)))
    secret = {number: place for number, place in every.items() if place.secret}
    private = sum(1 << number for number, place in secret.items() if place.secret is Private)
    strike = for_each_part(every, {Pile: _strike_pile, Bag: _strike_bag})
    gather = for_each_part(secret, {HiddenPile: _gather, PrivatePile: _gather_hand, Bag: _empty})
    refill = for_each_part(secret, {HiddenPile: _refill, PrivatePile: _refill_hand, Bag: _fill})
    cards = GenericAlias(Pile, 2 * room_for_cards(game))  # with room for a stock
    new_dealer, settle = record_class("GameDealer", {"cards": cards}, Dealer), settler(game)

    def redeal_cards(state: Any, seat: int, dice: Dice, dealing: Dealing) -> None:
        settle(state)
        dealer = new_dealer()
        dealer.seat, dealer.pool_of, dealer.private, dealer.dice = (
            seat,
            dealing.pool_of,
            private,
            dice,
        )
        for number, pool in enumerate(dealing.pools):
            dealer.number, dealer.pool, dealer.cards._size = number, pool, 0
            if len(pool.stock) and not pool.is_endless:
                for card in pool.stock:
                    dealer.cards.add(card)
                strike(state, dealer)
            gather(state, dealer)
            if not pool.is_endless:
                dealer.cards.redeal(len(dealer.cards), dealer.dice)
            refill(state, dealer)
        dice._follow(dealer.dice)

    return redeal_cards


def _strike_pile(pile: Pile, place: int, owner: int, dealer: Any) -> None:
    """Take a pile's cards out of the stock, which leaves those that are nowhere in the state."""
    if dealer.pool_of[place * OWNERS + 1 + owner] in (dealer.number, FACE_UP):
        for card in pile:
            if dealer.cards.count(card):
                dealer.cards.remove(card)


def _strike_bag(bag: Bag, place: int, owner: int, dealer: Any) -> None:
    if dealer.pool_of[place * OWNERS + 1 + owner] == dealer.number:
        for kind in range(len(bag._counts)):
            for _ in range(min(bag.count(kind), dealer.cards.count(kind))):
                dealer.cards.remove(kind)


def _gather(pile: SecretPile, place: int, owner: int, dealer: Any) -> None:
    pile._others_key = 0
    if dealer.deals(place, owner):
        # Which cards the others know is a secret too.
        pile._forget(ALL_SEATS if dealer.pool.moves_unseen else ALL_SEATS ^ 1 << dealer.seat)
        for at in range(len(pile)):
            if not pile._seen[at]:
                dealer.cards.add(pile[at])


def _refill(pile: SecretPile, place: int, owner: int, dealer: Any) -> None:
    if dealer.deals(place, owner):
        for at in range(len(pile)):
            if not pile._seen[at]:
                pile._items[at] = dealer.next_card()


def _gather_hand(hand: PrivatePile, place: int, owner: int, dealer: Any) -> None:
    """As `_gather`; but the seat cannot know where the cards that it knows lie."""
    _gather(hand, place, owner, dealer)
    if hand._marked and dealer.deals(place, owner):
        for at in range(len(hand)):
            hand._items[at] = hand[at] if hand._seen[at] else -(2**15)
        hand._sort_from(0)


def _refill_hand(hand: PrivatePile, place: int, owner: int, dealer: Any) -> None:
    _refill(hand, place, owner, dealer)
    if hand._marked and dealer.deals(place, owner):
        hand.shuffle(dealer.dice)


def _empty(bag: Bag, place: int, owner: int, dealer: Any) -> None:
    if dealer.deals(place, owner):
        if bag._size > BAG_ROOM:
            raise ValueError(f"a secret Bag holds at most {BAG_ROOM}; for more, use an Array")
        for kind in range(len(bag._counts)):
            dealer.cards.add(kind, bag._counts[kind])
            bag._counts[kind] = 0


def _fill(bag: Bag, place: int, owner: int, dealer: Any) -> None:
    if dealer.deals(place, owner):
        for _ in range(bag._size):
            bag._counts[dealer.next_card()] += 1


def _copy_an_example(state: Any, seat: int, dice: Dice, dealing: Dealing) -> None:
    """Give the plain secrets their values in an example that looks alike to the seat."""
    width = len(dealing.words)
    best, least_misfit, rivals, nearest = 0, 4, 0, 0
    for _ in range(TRIES):
        first = dice.below(len(dealing.examples) // width) * width
        misfit = 0
        for place in range(dealing.key_words):
            word = dealing.words[place]
            differs = word_at(state, word.place) ^ dealing.examples[first + place]
            misfit |= 2 * (differs & word.phase != 0) | (differs & word.own[seat] != 0)
        if misfit < least_misfit:
            least_misfit, rivals, nearest = misfit, 0, width + 1
        if misfit == least_misfit and rivals < RIVALS:
            distance, rivals = 0, rivals + 1
            for place, word in enumerate(dealing.words):
                differs = word_at(state, word.place) ^ dealing.examples[first + place]
                distance += differs & word.public != 0
            if distance < nearest:
                best, nearest = first, distance
        if least_misfit == 0 and rivals == RIVALS:
            break
    for place, word in enumerate(dealing.words):
        kept, unseen = word_at(state, word.place), word.unseen[seat]
        set_word(state, word.place, kept & ~unseen | dealing.examples[best + place] & unseen)
