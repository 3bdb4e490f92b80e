"""What a redeal must know of a game besides its state. `engine/dealing.py` works it out."""

from typing import Annotated

from ...primitives.records import MAX_SEATS, Array, Column, Int16, Record

OWNERS = 1 + MAX_SEATS  # of a place's parts: the table, and then each seat
FACE_UP = -1  # in place of a pool's number


class CardPool(Record):
    """Secret cards that may be mistaken for one another.

    If cards come and go unseen, as when one is burnt, those in the piles would give that away. The
    pool then has a `stock`: the whole deck; or, if it `is_endless`, a sample to draw from.
    """

    stock: Column[Int16]
    is_endless: bool
    moves_unseen: bool  # whether its cards move by a secret, so that nobody can keep track of them


class ExampleWord(Record):
    """A word of the state that examples are compared by or copied from. The rest are masks."""

    place: int
    phase: int  # the question, and the seat that is asked
    public: int
    own: Annotated[Array[int], MAX_SEATS]  # what is private to each seat
    unseen: Annotated[Array[int], MAX_SEATS]  # the plain secrets that each seat cannot see


class Dealing(Record):
    """Which cards mix, and examples of the secrets that are not cards."""

    pools: Column[CardPool]
    pool_of: Column[int]  # by the number of a place, and then by owner
    words: Column[ExampleWord]
    key_words: int  # how many of the first have any `phase` or `own` bits
    examples: Column[int]  # by example, and then as `words`
