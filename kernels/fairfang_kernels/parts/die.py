"""A die as a setting, written as gamers write it."""

import re
from collections import Counter
from functools import cached_property
from itertools import accumulate
from types import GenericAlias
from typing import Any

from ..primitives.dice import Dice
from ..primitives.intrinsics import seldom
from ..primitives.records import Column, Int32, Record
from ..support.inputs import InputError, as_written, errors_in, written_as
from .dice_notation import (
    COUNTS_NOT_TOTALS,
    combines_forms,
    reads_as_digits,
    terms_of,
    ways_to_fall,
    with_plain_signs,
    written,
)

MAX_FACES = 10_000  # that are listed one by one; a die that falls in more ways has their chances
MAX_FACE = 10**9
HOW = 'write a die as "d6", "2d6+1", "4d6kh3" or a list of faces such as [1, 1, 2, 3]'


class DieFaces(Record):
    """A Die as the rules read it. In a record that `prepare` makes, it is a Die's field.

    `from_settings` fills `red_die: DieFaces` from the setting `red_die: Die`.
    """

    _faces: Column[Int32]  # equally likely; or none, if there would be too many
    _totals: Column[Int32]  # then each total, from the lowest up
    _chances: Column[float]  # and the chance of that total or a lower one

    def roll(self, dice: Dice) -> int:
        """Roll the die, and return the face that it shows."""
        if seldom(len(self._faces) == 0):
            drawn, low, high = (dice.word() >> 11) * 2.0**-53, 0, len(self._totals) - 1
            while low < high:
                middle = (low + high) // 2
                low, high = (low, middle) if drawn < self._chances[middle] else (middle + 1, high)
            return self._totals[low]
        return self._faces[dice.below(len(self._faces))]

    @property
    def faces(self) -> Column[int]:
        """Its equally likely faces. It is a fault if it falls in too many ways to list."""
        if not len(self._faces):
            raise ValueError("this die falls in too many ways to list its `faces`")
        return self._faces


class SymbolFaces(Record):
    """A Die with symbols as the rules read it."""

    faces: Column[str]

    def roll(self, dice: Dice) -> str:
        """Roll the die, and return the symbol that it shows."""
        return self.faces[dice.below(len(self.faces))]


class Die:
    """A setting that holds a die: `die: Die = rule("2d6", "...")`, for `rules.die.roll(dice)`.

    A scenario writes it as "d6", "2d6+1d4", "4d6kh3", "d6!", "5d6>=5" or a list of faces. If the
    default's faces are text, as in ["hit", "miss"], or the type is `Die[str]`, a roll gives text.
    Do not mix it up with Dice, the source of random numbers that every rule is given.
    """

    # It is no dataclass, since pydantic would then pass over its schema for `Die[str]`.
    def __init__(self, listed: tuple[Any, ...], notation: str = "") -> None:
        self.listed = listed  # its faces, if they were given one by one
        self.notation = notation

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Die) and self.written() == other.written()

    def __hash__(self) -> int:
        return hash((self.listed, self.notation))

    def __repr__(self) -> str:
        return f"Die(listed={self.listed!r}, notation={self.notation!r})"

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    @cached_property
    def ways(self) -> dict[Any, int]:
        """How many of its equally likely rolls give each face or total."""
        return (
            dict(Counter(self.listed))
            if self.listed or not self.notation
            else ways_to_fall(self.notation)
        )

    @cached_property
    def faces(self) -> tuple[Any, ...]:
        """Its equally likely faces; for several dice, the total of each way that they can fall."""
        if sum(self.ways.values()) > MAX_FACES:
            raise InputError(
                f"{self} falls in more than {MAX_FACES:,} ways, which this game cannot take"
            )
        return self.listed or tuple(total for total, ways in self.ways.items() for _ in range(ways))

    def check_range(self, lowest: int, highest: int) -> "Die":
        """For a validator: the die itself, or an InputError if it can roll outside these bounds."""
        if not all(isinstance(each, int) and lowest <= each <= highest for each in self.ways):
            raise InputError(
                f"{as_written(self.written())} must roll from {lowest:,} to {highest:,}"
            )
        return self

    def written(self) -> str | list[Any]:
        """The die as a scenario would write it: its notation, or else its faces."""
        return self.notation or list(self.listed)

    def __str__(self) -> str:
        return as_written(list(self.listed)) if self.has_symbols else str(self.written())

    @property
    def has_symbols(self) -> bool:
        """Whether its faces are text."""
        return bool(self.listed) and isinstance(self.listed[0], str)

    @classmethod
    def __get_pydantic_core_schema__(cls, *details: Any) -> Any:
        return written_as(lambda value, folder: read_die(value), cls.written)

    @classmethod
    def in_kernels(cls, face: type = int) -> type:
        """The type that the rules read it as."""
        return SymbolFaces if face is str else DieFaces

    def for_kernels(self) -> DieFaces | SymbolFaces:
        """The record that the rules roll."""
        if self.has_symbols:
            return SymbolFaces(faces=self.faces)
        if (rolls := sum(self.ways.values())) <= MAX_FACES:
            return DieFaces(_faces=self.faces)
        chances = [ways / rolls for ways in accumulate(self.ways.values())]
        return DieFaces(_totals=list(self.ways), _chances=chances)


def read_die(value: Any) -> Die:
    """The Die for a value as a scenario may write it, such as "2d6" or [1, 1, 2]; or InputError.

    A setting of the type Die needs no call to it. It is for a validator of your own.
    """
    if isinstance(value, Die):
        return value
    if isinstance(value, str):
        die = _from_text(value)
    elif isinstance(value, list | tuple) and set(map(type, value)) in (set(), {int}, {str}):
        die = Die(tuple(value))
    else:
        raise InputError(f"{as_written(value)} is not a die; {HOW}")
    if len(die.listed) > MAX_FACES:
        raise InputError(f"a die may have at most {MAX_FACES:,} faces")
    with errors_in(as_written(value)):
        ways = die.ways
    if not ways:
        raise InputError(f"{as_written(value)} is a die with no faces; {HOW}")
    return die if die.has_symbols else die.check_range(-MAX_FACE, MAX_FACE)


def _from_text(text: str) -> Die:
    plain = with_plain_signs(text)
    if re.fullmatch(r"\s*\[?\s*-?\d{1,9}(\s*,\s*-?\d{1,9})+\s*\]?\s*", plain):
        return Die(tuple(map(int, re.findall(r"-?\d+", plain))))
    if combines_forms(text):
        raise InputError(
            f"{as_written(text)} is not a die; exploding (!), keeping or dropping (kh3) and "
            "counting successes (>=5) cannot be combined, as dice rollers differ on what that "
            'means. Use one of them, and do the rest in the rules with a plain die such as "d10"'
        )
    if not (terms := terms_of(text)):
        how = COUNTS_NOT_TOTALS if re.search("[<>=]", plain) else HOW
        raise InputError(f"{as_written(text)} is not a die; {how}")
    for sides in (
        own["sides"] for own in terms if not own["count"] and reads_as_digits(own["sides"] or "")
    ):
        digits = "+".join([*(f"d6*{10**place}" for place in range(len(sides) - 1, 0, -1)), "d6"])
        raise InputError(
            f'"d{sides}" could mean two things; write "{digits}" for a die for each digit, '
            f'or "1d{sides}" for 1 to {sides}'
        )
    return Die((), written(terms))
