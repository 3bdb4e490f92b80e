"""One try at compiling a function, and the guess that a recursive one rests on."""

from dataclasses import dataclass, field
from typing import Any

from numba import TypingError, types


@dataclass
class Attempt:
    """One try at compiling a function for arguments of certain types, which our passes fill in."""

    clone: Any
    symbol: str
    takes: tuple[Any, ...]
    returns: Any  # the type that it must return, if any
    guess: Any  # at what it returns, for any call of itself
    is_recursive: bool = False
    leaves_memory: bool = False
    library: Any = None
    refused: dict[Any, Exception] = field(default_factory=dict)  # by statement
    inference: Any = None

    def guess_at_result(self) -> Any:
        """The type to assume for a call of itself: that of the other results, or a whole number."""
        self.is_recursive = True
        if self.guess is None:
            self.guess = self.inference.returns()
        if self.guess is None:
            self.guess = types.int64
        return self.guess


class WrongGuess(TypingError):
    """Raised where a recursive function `returns` another type than was assumed."""

    def __init__(self, returns: Any) -> None:
        super().__init__("it must be compiled again")
        self.returns = returns
