"""Information sets: one key for all the positions that look alike to a seat."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...model.game import Game
from ...primitives.dice import Dice, mix
from ...primitives.records import copy
from ...primitives.words import word_at
from ..script import words_in_view
from ..secrets.dealing import Dealing
from ..secrets.redealing import Redeal

KEY_MASK = 2**63 - 1  # keeps a key from being negative
KEY_FACTOR = 0x5851F42D4C957F2D  # a large odd number, to scatter a key's bits
LOW_HALF = 2**32 - 1  # with its sign shifted in, -1 would fold to the same as 0

View = Callable[[Any, Any, int, Dealing], int]  # (rules, state, seat, dealing) -> key


def viewer(game: Game, redeal: Redeal) -> View:
    """A function that gives the key of a seat's view: the same for all states that look alike.

    What is secret from the seat is dealt again, always with the same dice, and all is hashed.
    """
    factors = np.array([mix(place) & KEY_MASK | 1 for place in range(words_in_view(game))])

    def view(rules: Any, state: Any, seat: int, dealing: Dealing) -> int:
        seen, dice, key = copy(state), Dice(), 0
        dice.start(0, 0, 0)
        redeal(rules, seen, seat, dice, dealing)
        for place in range(len(factors)):
            word = word_at(seen, place)
            key += (word ^ word >> 32 & LOW_HALF) * int(factors[place])
        return key & KEY_MASK

    return view


def mixed_into(key: int, more: int) -> int:
    """A new key, from a key and one more number.

    The key is scattered first, since it may be as small as a move, and so cancel out the number.
    """
    scattered = ((key ^ key >> 29) * KEY_FACTOR & KEY_MASK) ^ more + 1
    return (scattered ^ scattered >> 32) * KEY_FACTOR & KEY_MASK
