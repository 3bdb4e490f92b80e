"""What compiled code may ask Python about text, of which it holds only a hash.

Each answer is kept, so Python is asked once, and a later question costs about one lookup.
"""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from ..primitives.text import code, text_of

MOST_ARGUMENTS = 4


class TextQuestion(NamedTuple):
    """A function of Python's own, with the types that it takes and gives: str, int or bool."""

    operation: Any  # the function, or a method's name
    takes: tuple[type, ...]
    gives: type
    function: Callable[..., Any]

    def answer(self, *words: int) -> int:
        """Its result for these arguments, all as machine code holds them."""
        pairs = list(zip(self.takes, words, strict=False))
        if any(kind is str and code(text_of(word)) != word for kind, word in pairs):
            raise ValueError("this process has never met that text")
        result = self.function(*(text_of(word) if kind is str else word for kind, word in pairs))
        return code(result) if self.gives is str else int(result)


def count_pieces(text: str, separator: str, most: int) -> int:
    """How many pieces `split` gives. The separator "" stands for any white space."""
    return len(text.split(separator or None, most))


def piece(text: str, separator: str, most: int, place: int) -> str:
    """One of those pieces."""
    return text.split(separator or None, most)[place]


def letters(text: str, start: int, stop: int, step: int) -> str:
    """The letters at a range of places."""
    return "".join(text[place] for place in range(start, stop, step))


def _questions(operations: Any, takes: tuple[type, ...], gives: type) -> list[TextQuestion]:
    named = operations.split() if isinstance(operations, str) else operations
    return [
        TextQuestion(each, takes, gives, getattr(str, each) if isinstance(each, str) else each)
        for each in named
    ]


TEXT_QUESTIONS = [
    *_questions([operator.lt, operator.le, operator.gt, operator.ge], (str, str), bool),
    *_questions([operator.contains], (str, str), bool),
    *_questions([operator.add], (str, str), str),
    *_questions([operator.getitem], (str, int), str),
    *_questions([len, int], (str,), int),
    *_questions("startswith endswith", (str, str), bool),
    *_questions("isdigit isalpha isupper islower", (str,), bool),
    *_questions("lower upper title capitalize casefold strip lstrip rstrip", (str,), str),
    *_questions("strip lstrip rstrip removeprefix removesuffix", (str, str), str),
    *_questions("count find index", (str, str), int),
    *_questions("replace", (str, str, str), str),
    *_questions([count_pieces], (str, str, int), int),
    *_questions([piece], (str, str, int, int), str),
    *_questions([letters], (str, int, int, int), str),
]
