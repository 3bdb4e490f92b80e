"""Finding a hand-written `redeal` that changes what the seat plainly sees, or loses a card."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ..model.game import Game
from ..parts.bag import Bag
from ..parts.piles import Pile
from ..parts.secrets import Private, places_in

SEEN_BY_ALL = "players", "seat", "turns", "over", "winners"


def cards_of(part: Any) -> Counter[int]:
    """The cards in a pile or a bag."""
    return +Counter(dict(enumerate(part._counts))) if isinstance(part, Bag) else Counter(part)


def cards_in(state: Any, kind: Any) -> Counter[int]:
    """The cards in all of a state's parts of this kind."""
    places = (place for place in places_in(type(state)) if issubclass(place.kind, kind))
    return sum((cards_of(part) for own in places for part, _ in own.parts_of(state)), Counter())


def has_fixed_cards(states: Iterable[Any]) -> bool:
    """Whether the piles of all these states hold the same cards between them."""
    return len({frozenset(cards_in(state, Pile).items()) for state in states}) == 1


def plain_changes(game: Game, state: Any, redealt: Any, is_fixed: bool) -> Iterator[str]:
    """What a redeal for the mover did wrong, as the rest of a sentence that begins with its name.

    Unless the game's set of cards `is_fixed`, it may deal cards that are in no pile.
    """
    before, after = (cards_in(each, Pile if is_fixed else Pile | Bag) for each in (state, redealt))
    if before.total() != after.total() or (is_fixed and before != after):
        lost, gained = sorted(before - after), sorted(after - before)
        change = f"loses card {lost[0]}" if lost else f"adds card {gained[0]}"
        yield f"{change}: there were {before.total()} cards before it, and {after.total()} after"
    seen = f"which seat {state.seat + 1} plainly sees"
    for name in *SEEN_BY_ALL, "_out":
        if getattr(state, name) != getattr(redealt, name):
            yield f"changes {'who is out' if name == '_out' else f'`{name}`'}, {seen}"
    for place in (place for place in places_in(game.state) if place.has_cards):
        pairs = zip(place.parts_of(state), place.parts_of(redealt), strict=True)
        parts = [(cards_of(old), cards_of(new), owner) for (old, owner), (new, _) in pairs]
        changed = {owner for old, new, owner in parts if old != new}
        if any(old.total() != new.total() for old, new, _ in parts):
            yield f"changes the number of cards in `{place.name}`, {seen}"
        if changed and place.steps[-1] == "discards":
            yield f"changes `{place.name}`, {seen}; keep face-down discards in a Pile of their own"
        # Where only its own changes, the seat may be one that holds its cards facing out.
        is_hand = "hand" in place.name and not place.secret and len(changed) > 1
        if state.seat in changed and (is_hand or place.secret is Private):
            yield f"changes its own `{place.name}`, {seen}"
