"""The parts of a report, for a terminal or a page to show. Their text is never markup."""

import shlex
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from ..result import Histogram


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Command:
    """A line to copy, so it is never wrapped."""

    text: str


@dataclass(frozen=True)
class Judged:
    """A table entry that ends in a verdict, which a terminal may colour."""

    figure: str
    verdict: str

    def __str__(self) -> str:
        return f"{self.figure} {self.verdict}"


Row = Sequence[str | Judged]


@dataclass(frozen=True)
class Table:
    """The first column names the rows. A row with one entry titles those below it."""

    header: Sequence[str]
    rows: Sequence[Row]


@dataclass(frozen=True)
class Chart:
    title: str
    histogram: Histogram

    def lines(self, blocks: str = " ▁▂▃▄▅▆▇█", height: int = 3) -> list[str]:
        bars, steps = self.histogram, len(blocks) - 1
        levels = [-(-games * height * steps // max(bars.games)) for games in bars.games]
        rows = [
            "".join(blocks[min(max(level - floor * steps, 0), steps)] for level in levels).rstrip()
            for floor in reversed(range(height))
        ]
        axis = ""
        for bar in range(0, len(bars.games), 10):
            axis = f"{axis:{bar}}{bars.first + bar * bars.width}"
        beyond = f", {bars.longer:,} longer not shown" if bars.longer else ""
        return [f"{self.title} (games by turns{beyond})", *rows, axis]


Block = Heading | Paragraph | Bullets | Command | Table | Chart


def command(*words: str) -> Command:
    return Command(shlex.join(["fairfang", *words]))


def printable(text: object) -> str:
    """With control characters spelt out, so that a name cannot steer a terminal."""
    return "".join(ascii(char)[1:-1] if _steers(char) else char for char in str(text))


def _steers(char: str) -> bool:
    reorders = unicodedata.bidirectional(char) in ("LRO", "RLO", "LRE", "RLE", "LRI", "RLI", "FSI")
    return reorders or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
