"""Random numbers: SplitMix64, with separate streams for each game."""

from .records import Record, UInt64

WORD = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15


def mix(word: int) -> int:
    """One step of SplitMix64."""
    word = (word + GAMMA) & WORD
    word = ((word ^ word >> 30) * 0xBF58476D1CE4E5B9) & WORD
    word = ((word ^ word >> 27) * 0x94D049BB133111EB) & WORD
    return word ^ word >> 31


class Dice(Record):
    """One stream of chance."""

    word: UInt64
    drawn: UInt64  # one ahead, so that a processor need not wait for it after a wrong guess

    def start(self, seed: int, game: int, stream: int) -> None:
        # Each sum passes through the field, which keeps it unsigned when compiled.
        self.word = seed
        self.word = (mix(self.word) + game) & WORD
        self.word = (mix(self.word) + stream) & WORD
        self.word = mix(self.word)
        self.drawn = mix(self.word)

    def below(self, count: int) -> int:
        """One of 0 to count - 1, each as likely as the next to within count / 2**32."""
        if not 0 < count < 2**31:
            raise ValueError(f"dice choose among 1 to 2**31 - 1 things, not {count}")
        drawn = self.drawn
        self.word = (self.word + GAMMA) & WORD
        self.drawn = mix(self.word)
        return (drawn >> 32) * count >> 32

    def roll(self, sides: int) -> int:
        return self.below(sides) + 1
