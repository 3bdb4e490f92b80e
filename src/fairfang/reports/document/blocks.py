"""The parts of a report, for a terminal or a page to show. Their text is never markup."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...results.base import Status
from ...results.run import Histogram
from ...text import as_typed
from .pictures import Picture

CONCLUSION = "The designer's conclusion"
MOST_EVIDENCE = 12  # rows
BAR_LENGTH = 24  # characters, for a full one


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
    """A list of points."""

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
        return f"{self.figure} {self.verdict}".strip()


@dataclass(frozen=True)
class Bar:
    """A table entry that is a bar, which fills this share of its column."""

    share: float

    def __str__(self) -> str:
        return "█" * round(self.share * BAR_LENGTH)


TableRow = Sequence[str | Judged | Bar]


@dataclass(frozen=True)
class TableBlock:
    """A table whose first column names the rows. A row with one entry titles those below it."""

    header: Sequence[str]
    rows: Sequence[TableRow]
    note: str = ""  # goes below it


@dataclass(frozen=True)
class TextHistogram:
    """A histogram of lengths or scores, drawn in characters. A page has a picture in its place."""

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
        return [self.title, *rows, axis]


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


@dataclass(frozen=True)
class Claim:
    """One sentence of an answer, with the `key` of the evidence for it."""

    text: str
    evidence: str = ""


@dataclass(frozen=True)
class Evidence:
    """A small table that bears out an answer. A screen that is short of room cuts its last rows."""

    key: str
    title: str
    table: TableBlock  # its header may be empty

    def in_short(self) -> TableBlock:
        """Its table, with no more rows than a page shows before its details."""
        rows = self.table.rows
        note = f"And {len(rows) - MOST_EVIDENCE:,} more." if len(rows) > MOST_EVIDENCE else ""
        return TableBlock(self.table.header, rows[:MOST_EVIDENCE], note)


@dataclass(frozen=True)
class Summary:
    """What a report opens with: all that a terminal shows by default, and a page's first screen."""

    title: str
    claims: Sequence[Claim]  # the answer, in three sentences at most
    status: Status | None = None  # whether the answer is good news, bad news or not yet known
    warnings: Sequence[str] = ()
    picture: Picture | None = None  # the one that shows the answer
    evidence: Sequence[Evidence] = ()  # the most telling first
    histogram: TextHistogram | None = None
    grounds: Sequence[str] = ()  # what was played, in short
    next_step: tuple[str, Verbatim] | None = None  # for a terminal: what to type, and to what end
    conclusion: str = ""  # the designer's own

    def in_full(self) -> Iterator["PlainBlock"]:
        """The summary as plain blocks, with none of its words cut."""
        yield Heading(self.title, 1)
        yield Paragraph(" ".join(claim.text for claim in self.claims))
        if self.conclusion:
            yield Paragraph(f"{CONCLUSION}: {' '.join(self.conclusion.split())}")
        if self.warnings:
            yield Bullets(self.warnings)
        if self.picture:
            yield self.picture
        for evidence in self.evidence:
            yield from (Paragraph(f"{evidence.title}:"), evidence.in_short())
        if self.grounds:
            yield Paragraph(" ".join(self.grounds))
        if self.next_step:
            yield from (Paragraph(self.next_step[0]), self.next_step[1])


PlainBlock = (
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
Block = PlainBlock | Summary
Attach = Callable[[str], str]  # keeps an SVG beside a file, and gives the link to it


def command(*words: str) -> Verbatim:
    """A command line for the reader to copy, from the words that follow `fairfang`."""
    return Verbatim([as_typed(["fairfang", *words])])
