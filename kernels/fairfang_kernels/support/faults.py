"""Faults in a game's own code, told at its author's file and line."""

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
BUNDLED = "fairfang_kernels.games"  # the package of our own games, whose code is an author's
LIBRARIES = {"fairfang", "fairfang_kernels", "numpy", "pydantic"}


class Line(NamedTuple):
    file: str
    number: int

    @classmethod
    def of(cls, function: Callable[..., Any]) -> "Line":
        return cls(function.__code__.co_filename, function.__code__.co_firstlineno)

    @property
    def is_authors(self) -> bool:
        path = Path(self.file)
        return not path.is_relative_to(CORE) or path.is_relative_to(CORE / "games")

    def __str__(self) -> str:
        return f"{self.file.removeprefix(f'{Path.cwd()}{os.sep}')}, line {self.number}"

    def text(self) -> str:
        linecache.checkcache(self.file)
        return linecache.getline(self.file, self.number).strip()


class Fault(Exception):
    """Raised by the core, when it knows better than a traceback which line to blame."""

    def __init__(self, cause: str, line: Line | None = None) -> None:
        super().__init__(cause)
        self.line = line


class DataError(InputError):
    """A fault in a game's own settings, or in the files that they name."""


class GameError(Exception):
    """A fault in a game's own code."""

    def __init__(self, cause: str, line: Line | None = None, game: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.line, self.game = cause, line, game
        self.advice: list[str] = []

    def __str__(self) -> str:
        places = [f"game {self.game}"] * bool(self.game) + [str(self.line)] * bool(self.line)
        source = [f"    {text}"] if self.line and (text := self.line.text()) else []
        return "\n".join([": ".join([*places, self.cause]), *source, *self.advice])


def blame(error: Exception, game: int | None = None) -> GameError:
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return GameError(f"this is not Python: {error.msg}", Line(error.filename, error.lineno))
    passed = [
        (Line(frame.f_code.co_filename, number), str(frame.f_globals.get("__name__")))
        for frame, number in traceback.walk_tb(error.__traceback__)
    ]
    own = [line for line, module in passed if not _is_a_librarys(module, line.file)]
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
    """Around play. `game` gives the number of the one that was under way."""
    try:
        yield
    except (BdbQuit, BrokenPipeError, GameError):
        raise
    except Exception as error:
        fault = blame(error, game())
        fault.advice += getattr(error, "__notes__", ())
        raise fault from error


def _is_a_librarys(module: str, file: str) -> bool:
    is_ours = module.partition(".")[0] in LIBRARIES and not module.startswith(f"{BUNDLED}.")
    return is_ours or is_standard(module, file)


@contextmanager
def authors_code() -> Iterator[None]:
    """Around a call to plain Python that an author wrote, which may refuse input too."""
    try:
        yield
    except (InputError, GameError):
        raise
    except Exception as error:
        raise blame(error) from error
