"""What one seat can see of a state, to show a person: whatever no redeal changes."""

from typing import Any, NamedTuple

from ..model.narrator import UNSEEN, differences
from ..parts.piles import Pile
from ..parts.secret_piles import HiddenPile, SecretPile
from ..play.secrets.redealing import redealer
from ..primitives.dice import Dice
from ..primitives.records import copy
from .match import Match

REDEALS = 60  # a secret that has one value nine times in ten looks fixed in one view in 500


class SeatView(NamedTuple):
    """A state in which each unseen card is `UNSEEN`, and the names of its other secret parts."""

    state: Any
    secrets: frozenset[str]  # as `differences` names them; their values in `state` are made up


def seat_view(match: Match, state: Any, seat: int) -> SeatView:
    """A seat's view of a state. It is built from redeals alone, so it cannot show a secret."""
    if not match.game.has_secrets:
        return SeatView(copy(state), frozenset())
    redeal, dice = redealer(match.game), Dice()
    dice.start(1, state.turns, seat)
    shown, *others = (copy(state) for _ in range(REDEALS))
    for guess in shown, *others:
        redeal(match.rules, guess, seat, dice, match.dealing)
    secrets = set[str]()
    piles: dict[str, list[Pile]] = {}  # a pile as shown, and then as dealt otherwise
    for name, own, other in (part for guess in others for part in differences(shown, guess)):
        if isinstance(own, Pile):
            piles.setdefault(name, [own]).append(other)
        else:
            secrets.add(name)
    for pile, *dealt in piles.values():
        known = _known_cards(pile, dealt, seat)
        pile[:] = [*sorted(known), *[UNSEEN] * (len(pile) - len(known))]
    return SeatView(shown, frozenset(secrets))


def _known_cards(pile: Pile, dealt: list[Pile], seat: int) -> list[int]:
    """The cards that a seat is sure of in a pile, which other redeals have `dealt` otherwise."""
    is_in_view = not isinstance(pile, HiddenPile)  # even where its cards could be worked out
    if is_in_view and all(sorted(other) == sorted(pile) for other in dealt):
        return list(pile)
    if isinstance(pile, SecretPile):
        return [card for place, card in enumerate(pile) if pile._seen[place] >> seat & 1]
    return [
        card for n, card in enumerate(pile) if all(other[n : n + 1] == [card] for other in dealt)
    ]
