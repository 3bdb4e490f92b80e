"""Reading the states of many games at once, as `Inspector.states` gives them."""

from typing import Any

import numpy as np

from ..model.parties import winning_seats
from ..parts.bag import Bag
from ..primitives.in_numpy import items_of
from ..primitives.records import Numbers
from .match import Match


def seats_values(states: Numbers, field: str, match: Match) -> Numbers:
    """Each seat's value in a field, along a further axis. A field for the table goes for all."""
    if match.game.is_by_seat(field):
        return items_of(states[field])[..., : match.players].astype(np.int64)
    return states[field][..., None].repeat(match.players, axis=-1).astype(np.int64)


def shares_in(ends: Numbers, match: Match) -> Numbers:
    """Each seat's share of the win in games that have stopped, along a further axis."""
    winners = winning_seats(ends.view(np.recarray), match.game.cooperative)
    return match.parties.seat_shares(np.asarray(winners))


def holding(parts: Numbers, kind: Any, cards: int) -> Numbers:
    """Whether each of some piles or bags of this class holds each card below `cards`."""
    held = np.zeros((len(parts), cards), bool)
    if issubclass(kind, Bag):
        counts = parts["_counts"][:, :cards]
        held[:, : counts.shape[1]] = counts > 0
        return held
    items = items_of(parts)
    is_card = (np.arange(items.shape[1]) < parts["_size"][:, None]) & (items >= 0) & (items < cards)
    held[is_card.nonzero()[0], items[is_card]] = True
    return held
