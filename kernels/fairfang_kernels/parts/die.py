"""A die as a setting, written as gamers write it."""

import re
from dataclasses import dataclass
from itertools import product
from typing import Any

from ..primitives.dice import Dice
from ..primitives.records import Column, Int8, Record
from ..support.inputs import InputError, as_written, written_as

MAX_FACES = 1000
MAX_FACE = 100
HOW = 'write a die as "d6", "2d4", "d6+1" or a list of faces such as [1, 1, 2, 3]'


class DieFaces(Record):
    """A Die as the rules read it. In a record that `prepare` makes, it is a Die's field.

    `from_settings` fills `red_die: DieFaces` from the setting `red_die: Die`.
    """

    faces: Column[Int8]

    def roll(self, dice: Dice) -> int:
        """Roll the die, and return the face that it shows."""
        return self.faces[dice.below(len(self.faces))]


@dataclass(frozen=True)
class Die:
    """A setting that holds a die: `die: Die = rule("2d6", "...")`, for `rules.die.roll(dice)`.

    A scenario writes it as "d6", "2d4", "d6+1" or a list of faces, each from 0 to 100. Do not mix
    it up with Dice, the source of random numbers that every rule is given.
    """

    faces: tuple[int, ...]  # equally likely; several dice are listed by all their sums
    notation: str = ""

    def written(self) -> str | list[int]:
        """The die as a scenario would write it: its notation, or else its faces."""
        return self.notation or list(self.faces)

    def __str__(self) -> str:
        return str(self.written())

    @classmethod
    def __get_pydantic_core_schema__(cls, *details: Any) -> Any:
        return written_as(lambda value, folder: read_die(value), cls.written)

    @classmethod
    def in_kernels(cls) -> type:
        """The type that the rules read it as."""
        return DieFaces

    def for_kernels(self) -> DieFaces:
        """The record that the rules roll."""
        return DieFaces(faces=self.faces)


def read_die(value: Any) -> Die:
    """The Die for a value as a scenario may write it, such as "2d6" or [1, 1, 2]; or InputError.

    A setting of the type Die needs no call to it. It is for a validator of your own.
    """
    if isinstance(value, Die):
        return value
    if isinstance(value, str):
        die = _from_text(value)
    elif isinstance(value, list | tuple) and all(type(face) is int for face in value):
        die = Die(tuple(value))
    else:
        raise InputError(f"{as_written(value)} is not a die; {HOW}")
    if not die.faces:
        raise InputError(f"{as_written(value)} is a die with no faces; {HOW}")
    if len(die.faces) > MAX_FACES:
        raise InputError(f"a die may have at most {MAX_FACES} faces")
    if not 0 <= min(die.faces) <= max(die.faces) <= MAX_FACE:
        raise InputError(f"{as_written(value)} must roll from 0 to {MAX_FACE}")
    return die


def _from_text(text: str) -> Die:
    if re.fullmatch(r"\s*\d{1,9}(\s*,\s*\d{1,9})+\s*", text):
        return Die(tuple(int(face) for face in text.split(",")))
    match = re.fullmatch(r"\s*(\d{0,9}) ?[dD] ?(\d{1,9}|%) ?([+-] ?\d{1,9})?\s*", text)
    if not match:
        raise InputError(f"{as_written(text)} is not a die; {HOW}")
    count, sides = int(match[1] or 1), int(match[2].replace("%", "100"))
    bonus = int((match[3] or "0").replace(" ", ""))
    if not count or not sides:
        return Die(())
    if count > MAX_FACE or sides**count > MAX_FACES:
        raise InputError(f"{as_written(text)} can fall in more than {MAX_FACES} ways, the limit")
    faces = sorted(sum(roll) + bonus for roll in product(range(1, sides + 1), repeat=count))
    notation = f"{count if count > 1 else ''}d{sides}{f'{bonus:+}' if bonus else ''}"
    return Die(tuple(faces), notation)
