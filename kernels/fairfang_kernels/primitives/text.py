"""Text in a record. Each is held as a number, so kernels can store and compare it at no cost."""

import hashlib
from functools import cache
from typing import ClassVar, Self

from .coded import CodedField

_texts = {0: ""}  # all that this process has met, by code


@cache
def code(text: str) -> int:
    """The 64-bit hash that stands for a text.

    It is the same in every process, since machine code outlives this one.
    """
    if not text:
        return 0
    hashed = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    number = int.from_bytes(hashed, signed=True)
    _texts[number] = text
    return number


def text_of(number: int) -> str:
    """The text that a `code` stands for."""
    return _texts.get(number, "?")


class TextField(CodedField):
    """The ctype of a field of text. All zero, it reads as its first choice, or else as ""."""

    choices: ClassVar[tuple[str, ...]] = ()
    _zero: ClassVar[int] = 0

    @classmethod
    def zero(cls) -> int:
        """The code of the text that a zeroed field holds. Each code is stored XOR-ed with this."""
        return cls._zero

    @classmethod
    def of(cls, text: object) -> Self:
        """A text as this field stores it. If there are `choices`, it must be one of them."""
        if not isinstance(text, str):
            raise TypeError(f"text is needed here, not {text!r}")
        if cls.choices and text not in cls.choices:
            raise ValueError(f'"{text}" is not one of {", ".join(cls.choices)}')
        return cls(code(text) ^ cls._zero)

    def decoded(self) -> str:
        """The text that it holds."""
        return _texts.get(self.value ^ self._zero, "?")


@cache
def one_of(choices: tuple[str, ...]) -> type[TextField]:
    """The ctype of a field that holds only these texts, as for a `Literal`."""
    return type("TextField", (TextField,), {"choices": choices, "_zero": code(choices[0])})
