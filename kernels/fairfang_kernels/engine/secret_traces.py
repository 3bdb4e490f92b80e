"""Testing that a `redeal` forgets the secrets, since `learned` and the agents see what it deals.

Deal a position again twice, apart, and then deal the first of those again. If nothing is left of
the secrets, that last deal is no more like the first than it is like the second.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from ..model.game import Game
from ..model.narrator import differences
from ..parts.piles import Pile
from ..parts.secret_piles import SecretPile
from ..parts.secrets import StatePlace
from ..play.referee import Position
from ..play.secrets.dealing import Dealing
from ..play.secrets.redealing import redealer
from ..primitives.dice import Dice
from ..primitives.records import Record, Row, copy, holds, public_fields
from ..support.faults import GameError, Line, authors_code
from .plain_sight import has_fixed_cards, plain_changes

SURE = 5.0  # standard errors, which luck alone reaches in under one field in a million
OFTEN = 30  # times that a place in a pile must hold a card, to say that it is never dealt again
LEAK = (
    "leaves a trace of the secret in `{}`: what it deals is too often like what was there, so "
    "`learned` and `search` would peek. Deal all of it afresh, from only what the seat knows"
)


class Redealt(NamedTuple):
    """What a `redeal` was seen to do. Fields go by name, for all their seats and items at once."""

    dealt: list[str]  # the fields that it deals again
    partly: list[str]  # the piles among those in which some place is always left as it is
    untouched: list[str]  # the piles that it leaves as they are
    remembered: list[str]  # the declared piles in which a seat knew a card that was not its own
    fault: GameError | None  # if it deals too like what was there, or changes what all can see


def try_redeal(game: Game, positions: Sequence[Position]) -> Redealt:
    """See what a game's redeal does in some positions. Only one by hand can be at fault."""
    redeal, dice = redealer(game), Dice()
    nearer, further, changed = (Counter[str]() for _ in range(3))
    kept, moved = Counter[tuple[str, int]](), set[tuple[str, int]]()  # places in piles
    dice.start(1, 1, 0)

    def dealt_again(rules: Any, state: Any, dealing: Dealing) -> Any:
        guess = copy(state)
        with authors_code():
            redeal(rules, guess, state.seat, dice, dealing)
        return guess

    slips: list[str] = []
    declared, remembered = {place.name: place for place in game.declared_secrets}, dict[str, None]()
    is_fixed = has_fixed_cards(each.state for each in positions)
    for rules, state, dealing in positions:
        first, second = (dealt_again(rules, state, dealing) for _ in range(2))
        last = dealt_again(rules, first, dealing)
        remembered |= {name: None for name, own in declared.items() if _is_remembered(own, first)}
        if game.redeal and not slips:
            slips += plain_changes(game, state, first, is_fixed)
        from_first, from_second = _distances(last, first), _distances(last, second)
        nearer.update((from_second - from_first).keys())
        further.update((from_first - from_second).keys())
        changed += from_second
        for (field, pile), (_, dealt) in zip(_piles_in(state), _piles_in(first), strict=True):
            for place, (card, other) in enumerate(zip(pile, dealt, strict=False)):
                kept[field, place] += card == other
                moved |= set() if card == other else {(field, place)}
    in_view = dict.fromkeys(at[0] for at in kept if kept[at] >= OFTEN and at not in moved)
    leaks = [
        f for f, n in nearer.most_common() if n - further[f] > SURE * math.sqrt(n + further[f])
    ]
    slips += [LEAK.format(field) for field in leaks]
    own = game.redeal
    return Redealt(
        dealt=list(changed),
        partly=[field for field in in_view if field in changed and field not in declared],
        untouched=[field for field in in_view if field not in changed and field not in declared],
        remembered=list(remembered),
        fault=GameError(f"`{own.__name__}` {slips[0]}", Line.of(own)) if own and slips else None,
    )


def _is_remembered(place: StatePlace, state: Any) -> bool:
    """Whether the mover knows a card at this place, in a pile that it cannot see."""
    return issubclass(place.kind, SecretPile) and any(
        pile._seen[at] >> state.seat & 1
        for pile, _ in place.parts_of(state)
        for at in range(0 if pile._owner >> state.seat & 1 else len(pile))
    )


def _piles_in(part: Any, name: str = "") -> Iterator[tuple[str, Pile]]:
    if isinstance(part, Pile):
        yield name, part
    elif isinstance(part, Row) and holds(type(part), Pile):
        for item in part:
            yield from _piles_in(item, name)
    elif isinstance(part, Record):
        for field in public_fields(type(part)):
            yield from _piles_in(getattr(part, field), f"{name}.{field}".lstrip("."))


def _distances(one: Any, other: Any) -> Counter[str]:
    """For each field, the number of values or cards in which two states differ."""
    counts = Counter[str]()
    if bytes(one) != bytes(other):
        for name, *both in differences(one, other):
            pairs = zip_longest(*both) if isinstance(both[0], Pile) else [both]
            counts[re.sub(r" \(seat \d+\)|\[\d+\]", "", name)] += sum(a != b for a, b in pairs)
    return counts
