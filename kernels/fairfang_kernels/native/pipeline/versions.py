"""Compiling a function once for each set of argument types, even where it calls itself."""

import inspect
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import Any

from numba import TypingError, typeof, types

from ..extension.records import Reference
from ..extension.text import TextType
from ..language.calls import Compilable, NeedsWiderArguments, Version
from ..language.kinds import POINTING, holds_any
from ..language.operations import RefusedCode
from ..units import symbol
from .attempt import Attempt, WrongGuess
from .diagnostics import explained
from .inference import UNSETTLED
from .passes import compile_function

MOST_GUESSES = 5  # at what a recursive function returns
MOST_UNDER_WAY = 8  # versions of one function, each inside the last

_serials = count()
_finished: list[tuple["Function", tuple[Any, ...]]] = []  # versions made inside those under way


class Function(Compilable):
    """One of a `Build`'s clones, with each version of it that has been compiled or refused."""

    depth = 0  # of functions that are being compiled, one inside another

    def __init__(self, clone: Any) -> None:
        self.clone = clone
        self.known: dict[tuple[Any, ...], Version | TypingError] = {}
        self.under_way: dict[tuple[Any, ...], Attempt] = {}

    @cached_property
    def parameters(self) -> inspect.Signature:  # type: ignore[override]
        """Its parameters, with their defaults as compiled code sees them."""
        return inspect.signature(self.clone)

    def version(self, takes: Sequence[Any], returns: Any = None) -> Version:
        """Compile it for arguments of these closed types, unless that has been done.

        If it is a unit that takes such arguments, this is the call to that unit. So a unit that is
        given other types is compiled again, inside its caller.
        """
        takes, unit = tuple(takes), self.clone.unit
        if unit and all(map(_fits, takes, self.clone.signature.args)):
            return Version(
                symbol(unit.call_key), self.clone.signature.args, self.clone.signature.return_type
            )
        if attempt := self.under_way.get(takes):
            guess = attempt.guess_at_result()
            return Version(
                attempt.symbol, takes, guess, attempt.library, holds_any(guess, POINTING), True
            )
        if len(self.under_way) == MOST_UNDER_WAY:
            raise RefusedCode(UNSETTLED)
        if takes not in self.known:
            self.known[takes] = self._compiled(takes, returns)
            _finished.append((self, takes))
            if not Function.depth:
                _finished.clear()
        if isinstance(found := self.known[takes], TypingError):
            raise found.with_traceback(None)
        return found

    def _compiled(self, takes: tuple[Any, ...], returns: Any) -> Version | TypingError:
        guess = None
        for _ in range(MOST_GUESSES):
            attempt = Attempt(
                self.clone, f"{self.clone.__qualname__}_{next(_serials)}", takes, returns, guess
            )
            first = len(_finished)
            outcome = self._tried(attempt)
            if isinstance(outcome, Version):
                return outcome
            while attempt.is_recursive and len(_finished) > first:  # these may call what has failed
                function, own = _finished.pop()
                del function.known[own]
            if not isinstance(outcome, WrongGuess):
                return outcome
            guess = outcome.returns
        return explained(RefusedCode(UNSETTLED), self.clone, takes)

    def _tried(self, attempt: Attempt) -> Version | TypingError:
        self.under_way[attempt.takes] = attempt
        Function.depth += 1
        try:
            return compile_function(attempt)
        except (NeedsWiderArguments, WrongGuess) as error:
            return error
        except Exception as error:
            return explained(error, self.clone, attempt.takes)
        finally:
            Function.depth -= 1
            del self.under_way[attempt.takes]


def _fits(given: Any, wanted: Any) -> bool:
    if isinstance(given, Reference):
        return type(given) is type(wanted) and (wanted.frozen or not given.frozen)
    own = typeof(given.value) if isinstance(given, types.Omitted) else given
    is_text = isinstance(own, TextType) and isinstance(wanted, TextType)
    return is_text or own == wanted or (own, wanted) == (types.int64, types.float64)
