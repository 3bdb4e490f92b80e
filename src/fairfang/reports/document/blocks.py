"""The parts of a report, for a terminal or a page to show. Their text is never markup."""

import math
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ...results.run import Histogram
from .pictures import Picture


@dataclass(frozen=True)
class Heading:
    """A title: of the whole report at level 1, or of a section at level 2."""

    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    """Running text, which is wrapped to fit."""

    text: str


@dataclass(frozen=True)
class Bullets:
    """A list of points. An HTML page sets off a list that opens the report as its answer."""

    items: Sequence[str]


@dataclass(frozen=True)
class Verbatim:
    """Lines for the reader to copy, which are never wrapped."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Judged:
    """A table entry that ends in a verdict, which a terminal may colour."""

    figure: str
    verdict: str

    def __str__(self) -> str:
        return f"{self.figure} {self.verdict}".lstrip()


TableRow = Sequence[str | Judged]


@dataclass(frozen=True)
class TableBlock:
    """A table whose first column names the rows. A row with one entry titles those below it."""

    header: Sequence[str]
    rows: Sequence[TableRow]


@dataclass(frozen=True)
class TextHistogram:
    """A histogram of game lengths, drawn in characters. A page has a picture in its place."""

    title: str
    histogram: Histogram

    def lines(self, blocks: str = " ▁▂▃▄▅▆▇█", height: int = 3) -> list[str]:
        """The title, `height` rows of bars, and the axis. `blocks` run from empty to full."""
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


@dataclass(frozen=True)
class TextCurve:
    """Figures against the values of one setting, drawn in characters. A page has a picture."""

    title: str
    labels: Sequence[str]  # along the bottom
    series: Mapping[str, Sequence[float | None]]  # by the character that plots it
    legend: str

    def lines(self, height: int = 10, width: int = 68) -> list[str]:
        """The title, about `height` rows of points, and the axis. A "*" is where series meet."""
        values = [value for series in self.series.values() for value in series if value is not None]
        step = _round_step((max(values) - min(values)) / (height - 1) or 1)
        top, bottom = round(max(values) / step), round(min(values) / step)
        stride = min(width / len(self.labels), max(map(len, self.labels)) + 4)
        rows = [[" "] * width for _ in range(top - bottom + 1)]
        for mark, series in self.series.items():
            for place, value in enumerate(series):
                if value is not None:
                    row, column = rows[top - round(value / step)], int(place * stride)
                    row[column] = mark if row[column] in (" ", mark) else "*"
        axis = ""
        for place, label in enumerate(self.labels):
            if len(axis) <= int(place * stride) <= width - len(label):
                axis = f"{axis:{int(place * stride)}}{label} "
        plotted = [f"{(top - i) * step:8g} | {''.join(row)}".rstrip() for i, row in enumerate(rows)]
        return [self.title, *plotted, f"{'':11}{axis}".rstrip()]


def _round_step(least: float) -> float:
    """The smallest step of 1, 2 or 5 times a power of ten that is no less than this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


@dataclass(frozen=True)
class OnPage:
    """Words that go with pictures, so a page shows them and a terminal does not."""

    block: Heading | Paragraph | Bullets


Block = (
    Heading
    | Paragraph
    | Bullets
    | Verbatim
    | TableBlock
    | TextHistogram
    | TextCurve
    | Picture
    | OnPage
)
Attach = Callable[[str], str]  # keeps an SVG beside a file, and gives the link to it


def command(*words: str) -> Verbatim:
    """A command line for the reader to copy, from the words that follow `fairfang`."""
    return Verbatim([shlex.join(["fairfang", *words])])
