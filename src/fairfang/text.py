"""Values as text, and users' text made safe for a terminal or a spreadsheet."""

import json
import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable
from typing import Any

from fairfang_kernels.support.inputs import toml


def bare(value: Any) -> str:
    """A value as a scenario file spells it, but with no quotes if it is a string."""
    return value if isinstance(value, str) else toml(value)


def capital(text: str) -> str:
    """The text with its first letter in upper case. Unlike `str.capitalize`, it keeps the rest."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 game" or "2,000 games"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def as_json_value(value: Any) -> Any:
    """A value as JSON would hold it. A scenario given from Python may have paths and tuples."""
    return json.loads(json.dumps(value, default=str))


def printable(text: object) -> str:
    """The text with its control characters spelt out, so that a name cannot steer a terminal."""
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in str(text))


def _is_control(char: str) -> bool:
    reorders = unicodedata.bidirectional(char) in ("LRO", "RLO", "LRE", "RLE", "LRI", "RLI", "FSI")
    return (
        reorders or char in "\ufffe\uffff" or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
    )


def for_spreadsheet(value: Any) -> str | float:
    """A number as it is, and anything else as text that will not run as a formula."""
    if isinstance(value, int | float):
        return value
    text = printable(bare(value))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def excel_mark(text: str) -> str:
    """The byte order mark to start a file of this text with, or "" if the text is ASCII.

    Without it, Excel reads anything beyond ASCII in a local code page.
    """
    return "" if text.isascii() else "\ufeff"


def as_typed(words: Iterable[str]) -> str:
    """A command line that `cmd`, PowerShell and a POSIX shell all read as these words.

    Only double quotes do for all three, so TOML's texts inside them get single ones.
    """
    return " ".join(map(_as_one_word, words))


def _as_one_word(word: str) -> str:
    if re.fullmatch(r"[\w./:=+-]+", word):
        return word
    if "'" not in word and "\\" not in word:
        word = word.replace('"', "'")
    if word and not re.search(r'["$`!%\\]', word):
        return f'"{word}"'
    if sys.platform != "win32":
        return shlex.quote(word)
    return '"' + re.sub(r'(\\*)("|$)', lambda m: 2 * m[1] + (m[2] and '\\"'), word) + '"'
