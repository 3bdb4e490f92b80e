"""Users' text, kept as text in a terminal or a spreadsheet."""

import json
import unicodedata
from typing import Any

from fairfang_kernels.support.inputs import toml


def bare(value: Any) -> str:
    return value if isinstance(value, str) else toml(value)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def plain(value: Any) -> Any:
    """As JSON holds it: a scenario given from Python may have paths and tuples."""
    return json.loads(json.dumps(value, default=str))


def printable(text: object) -> str:
    """With control characters spelt out, so that a name cannot steer a terminal."""
    return "".join(ascii(char)[1:-1] if _steers(char) else char for char in str(text))


def _steers(char: str) -> bool:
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
    """Without it at the start of a file, Excel reads anything beyond ASCII in a local code page."""
    return "" if text.isascii() else "\ufeff"
