"""Random numbers: SplitMix64, with separate streams for each game."""

from typing import Any

from .intrinsics import checked_like_rules
from .records import Record, Row, T, UInt64, unchecked

WORD = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15


def mix(word: int) -> int:
    """One step of SplitMix64: a 64-bit number that looks random, but follows from `word`."""
    return _scrambled((word + GAMMA) & WORD)


def _scrambled(word: int) -> int:
    word = ((word ^ word >> 30) * 0xBF58476D1CE4E5B9) & WORD
    word = ((word ^ word >> 27) * 0x94D049BB133111EB) & WORD
    return word ^ word >> 31


@unchecked
class Dice(Record):
    """The source of all chance in a game. The rules and the strategies are handed one, as `dice`.

        dice.roll(6)       # 1 to 6
        dice.below(6)      # 0 to 5
        dice.chance(0.25)  # True one time in four
        dice.pick(moves)   # any item of a list, a row or a tuple
        dice.shuffle(order)

    Draw from it, and never from `random` or `np.random`: it follows from the run's seed and the
    game's number, so any game can be played again.
    """

    _word: UInt64
    _drawn: UInt64  # one ahead, so that a processor need not wait for it after a wrong guess

    def start(self, seed: int, game: int, stream: int) -> None:
        """Begin the stream of chance that this seed, game number and stream number stand for."""
        # Each sum passes through the field, which keeps it unsigned when compiled.
        self._word = seed
        self._word = (mix(self._word) + game) & WORD
        self._word = (mix(self._word) + stream) & WORD
        self._word = mix(self._word)
        self._draw()

    def _draw(self) -> None:
        self._word = (self._word + GAMMA) & WORD
        self._drawn = _scrambled(self._word)

    def word(self) -> int:
        """A random whole number of 64 bits. For a die, use `roll` or `below`."""
        drawn = self._drawn
        self._draw()
        return drawn

    def seed_for(self, purpose: int) -> int:
        """A seed for further streams, one for each `purpose`. It draws nothing from this one."""
        other = Dice()
        other.start(self._word, purpose, 0)
        return other.word()

    def branch(self, other: "Dice") -> None:
        """Begin a new stream, seeded by one draw from `other`."""
        self._word = other.word()
        self._draw()

    def _follow(self, other: "Dice") -> None:
        """Take up the stream where `other` has it. To assign it would end the old name's use."""
        self._word, self._drawn = other._word, other._drawn

    def below(self, count: int) -> int:
        """A whole number from 0 to count - 1, all equally likely to within count / 2**32."""
        if not 0 < count < 2**31:
            raise ValueError(f"dice choose among 1 to 2**31 - 1 things, not {count}")
        return (self.word() >> 32) * count >> 32

    def roll(self, sides: int) -> int:
        """Roll one die: a whole number from 1 to `sides`. For "2d6", roll twice and add."""
        return self.below(sides) + 1

    def chance(self, share: float) -> bool:
        """True with this probability, which is from 0 to 1: 0.25 is one time in four."""
        if not 0 <= share <= 1:
            raise ValueError(f"a chance is from 0 to 1, not {share}")
        return self.below(2**30) < share * 2**30

    @checked_like_rules
    def pick(self, row: Row[T]) -> T:
        """One item, at random, of a list, a tuple, or a row such as `moves`. It removes nothing."""
        return row[self.below(len(row))]

    @checked_like_rules
    def shuffle(self, items: Any) -> None:
        """Put a list, or a row of numbers or text, in a random order."""
        for place in range(1, len(items)):
            other = self.below(place + 1)
            items[place], items[other] = items[other], items[place]
