"""Text in a record. Each is held as a number, so kernels can store and compare it at no cost."""

import ctypes
import hashlib
from functools import cache
from typing import ClassVar, Self

_spellings = {0: ""}


@cache
def code(text: str) -> int:
    """The same in every process, since machine code outlives this one."""
    if not text:
        return 0
    hashed = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    number = int.from_bytes(hashed, signed=True)
    _spellings[number] = text
    return number


class Word(ctypes.c_int64):
    """A field of text. All zero, it reads as its first choice, or as "" if any text will do."""

    choices: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def zero(cls) -> int:
        return code(cls.choices[0]) if cls.choices else 0

    @classmethod
    def of(cls, text: object) -> Self:
        if not isinstance(text, str):
            raise TypeError(f"text is needed here, not {text!r}")
        if cls.choices and text not in cls.choices:
            raise ValueError(f'"{text}" is not one of {", ".join(cls.choices)}')
        return cls(code(text) ^ cls.zero())

    def text(self) -> str:
        return _spellings.get(self.value ^ self.zero(), "?")


@cache
def one_of(choices: tuple[str, ...]) -> type[Word]:
    return type("Word", (Word,), {"choices": choices})
