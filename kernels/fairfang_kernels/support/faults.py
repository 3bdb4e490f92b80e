"""Faults in a game's own code, reported at its author's file and line."""

import linecache
import os
import re
import traceback
from bdb import BdbQuit
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from .importer import is_standard
from .inputs import InputError

CORE = Path(__file__).parents[1]
CORE_FILES, BUNDLED_FILES = f"{CORE}{os.sep}", f"{CORE / 'games'}{os.sep}"
BUNDLED = "fairfang_kernels.games"  # the package of our own games, whose code is an author's
LIBRARIES = {"fairfang", "fairfang_kernels", "numpy", "pydantic"}  # never blamed
TO_WATCH = "To watch it: "  # and then a command
# Said by the compiler and by plain Python alike
HOW_TO_BREAK_A_TIE = (
    "to break a tie, give `win_highest` one tuple for each seat, as in "
    "state.win_highest([(state.points[s], state.coins[s]) for s in range(state.players)])"
)


class Line(NamedTuple):
    """A line of source code: its file, and its number there."""

    file: str
    number: int

    @classmethod
    def of(cls, function: Callable[..., Any]) -> "Line":
        """The line on which a function begins."""
        return cls(function.__code__.co_filename, function.__code__.co_firstlineno)

    @property
    def is_authors(self) -> bool:
        """Whether it lies outside the core: in a user's file, or in a bundled game."""
        return not self.file.startswith(CORE_FILES) or self.file.startswith(BUNDLED_FILES)

    def __str__(self) -> str:
        return f"{self.file.removeprefix(f'{Path.cwd()}{os.sep}')}, line {self.number}"

    def text(self) -> str:
        """The line as it stands in its file, stripped, or "" if that cannot be read."""
        linecache.checkcache(self.file)
        return linecache.getline(self.file, self.number).strip()


class Fault(Exception):
    """An error that the core raises, when it knows better than a traceback which line to blame."""

    def __init__(self, cause: str, line: Line | None = None) -> None:
        super().__init__(cause)
        self.line = line


class DataError(InputError):
    """A fault in a game's own settings, or in the files that they name."""


class GameError(Exception):
    """Raised for a fault in a game's own code, such as a bad index or a rule that cannot compile.

    Printed, it says where and why. `cause` is the why, in words. `line` has the `file` and the
    `number` of the line at fault, and `game` is the number of the game in which it happened, for
    `replay`; either is None if it is not known. `advice` lists what to try next. Where several
    lines do not compile, `others` has an error for each after the first.

    For a mistake in a scenario or a setting, which needs no change to the code, see `InputError`.
    """

    def __init__(self, cause: str, line: Line | None = None, game: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.line, self.game = cause, line, game
        self.advice: list[str] = []
        self.others: list[GameError] = []

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: no traceback, and no advice for a shell."""
        lines = [line for line in str(self).splitlines() if not line.startswith(TO_WATCH)]
        text = "\n".join(lines).replace("--interpreted", "interpreted=True")
        return [f"GameError: {text}"]

    def __str__(self) -> str:
        places = [f"game {self.game}"] if self.game else []
        places += [str(self.line)] if self.line else []
        source = [f"    {text}"] if self.line and (text := self.line.text()) else []
        return "\n".join(
            [": ".join([*places, self.cause]), *source, *map(str, self.others), *self.advice]
        )


def blame(error: Exception, game: int | None = None) -> GameError:
    """Turn any error into a `GameError`, at the last line of an author's that it passed through."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return GameError(f"this is not Python: {error.msg}", Line(error.filename, error.lineno))
    passed = [
        (Line(frame.f_code.co_filename, number), str(frame.f_globals.get("__name__")))
        for frame, number in traceback.walk_tb(error.__traceback__)
    ]
    own = [line for line, module in passed if not _is_library_code(module, line.file)]
    line = error.line if isinstance(error, Fault) and error.line else own[-1] if own else None
    if isinstance(error, ZeroDivisionError):
        return GameError("division by zero", line, game)
    if untyped := re.search(r"Field '(\w+)' requires a type|non-annotated .*?`(\w+)", str(error)):
        name = untyped[1] or untyped[2]  # as pydantic puts it
        return GameError(f"`{name}` needs a type, as in `{name}: int = ...`", line, game)
    if isinstance(error, AssertionError):
        return GameError(": ".join(filter(None, ["an assertion fails", str(error)])), line, game)
    is_our_wording = isinstance(error, Fault) or not passed[-1][0].is_authors
    return GameError(
        str(error) if is_our_wording else f"{type(error).__name__}: {error}", line, game
    )


@contextmanager
def blamed_on(game: Callable[[], int]) -> Iterator[None]:
    """Turn an error during play into a `GameError`. `game()` gives the game that was under way."""
    try:
        yield
    except (BdbQuit, BrokenPipeError, GameError, MemoryError):
        raise
    except Exception as error:
        fault = blame(error, game())
        fault.advice += getattr(error, "__notes__", ())
        raise fault from error


def _is_library_code(module: str, file: str) -> bool:
    is_ours = module.partition(".")[0] in LIBRARIES and not module.startswith(f"{BUNDLED}.")
    return is_ours or is_standard(module, file)


@contextmanager
def authors_code() -> Iterator[None]:
    """Turn an error in an author's plain Python into a `GameError`. An `InputError` stays so."""
    try:
        yield
    except (InputError, GameError):
        raise
    except Exception as error:
        raise blame(error) from error
