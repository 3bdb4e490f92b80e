"""Dropping the marks on cards that would tell a seat more than it could know.

A seat that knows a rival's hand may keep track of it while cards leave in the open. But a card that
leaves as a bare number may go face down elsewhere, and only the whole state shows whether one did.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ...model.game import Game
from ...parts.piles import ALL_SEATS
from ...parts.secret_piles import HiddenPile, PrivatePile, SecretPile, Traffic
from ...primitives.records import MAX_SEATS, Numbers, Record
from ...primitives.words import word_at
from ..codegen import for_each_part

KEYS = 2**47 - 115  # a prime


class TurnsTraffic(Record):
    """What has happened to all the secret piles since they were last settled."""

    came: Traffic
    drawn: Traffic  # from those that are hidden
    others_key: int
    is_muddled: bool  # a pile that took in cards, or was edited, was assigned to another seat
    settled: int  # piles


def bits_at(game: Game, places: Any, owners: Any = range(-1, MAX_SEATS)) -> Numbers:
    """A mask for each word of the state, of the parts at these places that have these owners."""
    spans = (each for place in places for each in place.spans_in(game.state, MAX_SEATS))
    return bits_in(game, (span for span, owner in spans if owner in owners))


def bits_in(game: Game, spans: Iterable[slice]) -> Numbers:
    """A mask for each word of the state, of the bytes in these spans."""
    mask = np.zeros(len(bytes(game.state())), np.uint8)  # type: ignore[call-overload]
    for span in spans:
        mask[span] = 255
    return mask.view(np.int64)


def _add_up(pile: SecretPile, place: int, owner: int, traffic: TurnsTraffic) -> None:
    pile._has_marks()
    traffic.came.include(pile._came)
    if pile._owner and pile._owner != 1 << owner:  # so it was assigned, as hands are passed on
        traffic.is_muddled |= pile._received > 0 or pile._came.cards < 0
        for at in range(len(pile)):
            pile._seen[at] |= pile._owner
        pile._marked |= pile._owner
        pile._doubted |= pile._owner if pile._left.count else 0


def _add_up_hidden(pile: SecretPile, place: int, owner: int, traffic: TurnsTraffic) -> None:
    _add_up(pile, place, 0, traffic)
    traffic.drawn.include(pile._left)


def _settle_hidden(pile: SecretPile, place: int, owner: int, traffic: TurnsTraffic) -> None:
    came, drawn = traffic.came, traffic.drawn
    went_face_down = came.count > drawn.count or came.cards & ~drawn.cards != 0
    if traffic.is_muddled:
        pile._forget(ALL_SEATS)
    elif went_face_down or pile._others_key != traffic.others_key:
        pile._forget(pile._doubted)
    pile._came.count = pile._came.cards = pile._left.count = pile._left.cards = 0
    traffic.settled += 1
    pile._doubted, pile._received, pile._home = 0, 0, traffic.settled
    pile._others_key = traffic.others_key


def _settle(pile: SecretPile, place: int, owner: int, traffic: TurnsTraffic) -> None:
    _settle_hidden(pile, place, owner, traffic)
    pile._owner = 1 << owner


def _settle_nothing(state: Any) -> None:
    pass


def settler(game: Game) -> Callable[[Any], None]:
    """A function that drops a state's doubtful marks. It runs as a turn begins, and in a redeal."""
    secrets = game.declared_secrets
    piles = {n: place for n, place in enumerate(secrets) if issubclass(place.kind, SecretPile)}
    if not piles:
        return _settle_nothing
    add_up = for_each_part(piles, {HiddenPile: _add_up_hidden, PrivatePile: _add_up})
    settle_each = for_each_part(piles, {HiddenPile: _settle_hidden, PrivatePile: _settle})
    masks = bits_at(game, [place for n, place in enumerate(secrets) if n not in piles])
    words = masks.nonzero()[0]
    masks, has_others = masks[words], bool(len(words))

    def settle(state: Any) -> None:
        traffic = TurnsTraffic()
        if has_others:
            for place in range(len(words)):
                word = word_at(state, int(words[place])) & int(masks[place])
                traffic.others_key = (traffic.others_key * 1009 + word % KEYS) % KEYS
        add_up(state, traffic)
        settle_each(state, traffic)

    return settle
