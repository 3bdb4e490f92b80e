"""A report's blocks printed on a terminal, or into a pipe."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.console import Console, Group, RenderableType
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from ..text import printable
from .document.blocks import (
    Bar,
    Block,
    Bullets,
    Heading,
    Judged,
    OnPage,
    Paragraph,
    Summary,
    TableBlock,
    TextCurve,
    TextHistogram,
    Verbatim,
)
from .document.pictures import Picture

MAX_WIDTH = 100
MIN_LABEL = 16  # a table's first column is narrowed to this before any other is
GUTTER = 2  # between columns
TO_ASCII = str.maketrans({"–": "-", "±": "+/-", "█": "#"})
Printable = Heading | Paragraph | Bullets | Verbatim | TextHistogram | TextCurve | TableBlock
VERDICT_COLOURS = {
    **dict.fromkeys(["fair", "met", "better"], "green"),
    **dict.fromkeys(["unfair", "missed", "worse"], "red"),
    "undecided": "yellow",
}


def show(blocks: Iterable[Block]) -> None:
    """Print blocks with a blank line between them, but for those that only a page can show."""
    painter = BlockPainter(MAX_WIDTH)
    parts = (part for b in blocks for part in (b.in_full() if isinstance(b, Summary) else [b]))
    painter.print(painter.lines(part) for part in parts if not isinstance(part, Picture | OnPage))


def say(line: str) -> None:
    """Print one line of a replay, wrapped under its own indent."""
    indent = " " * (len(line) - len(line.lstrip()) + 2)
    width = min(shutil.get_terminal_size().columns, MAX_WIDTH)
    print(textwrap.fill(printable(line), width, subsequent_indent=indent, break_on_hyphens=False))


class BlockPainter:
    """Turns blocks into what Rich prints, to suit a console's width and characters."""

    def __init__(self, most_columns: int) -> None:
        self.console = Console(highlight=False)
        self.width = self.console.width = min(self.console.width, most_columns)
        self.ascii_only = self.console.options.ascii_only

    def print(self, paragraphs: Iterable[Sequence[Text]]) -> None:
        """Print groups of lines, with a blank line between them."""
        with self.console:  # which prints all at once, so that a notebook gets one output
            for index, lines in enumerate(paragraphs):
                self.console.print(
                    Text("\n").join([Text(), *lines] if index else lines), soft_wrap=True
                )

    def lines(self, block: Printable) -> list[Text]:
        """One block as lines that fit the width. Lines to copy stay whole, however long."""
        if isinstance(block, Verbatim):
            return [self.text(f"  {line}", "cyan") for line in block.lines]
        return self.wrapped(*self.parts(block))

    def wrapped(self, *parts: RenderableType) -> list[Text]:
        """Anything that Rich can print, as lines that fit the width."""
        lines = []
        for segments in self.console.render_lines(Group(*parts), pad=False):
            lines.append(Text.assemble(*((part.text, part.style or "") for part in segments)))
            lines[-1].rstrip()  # rich pads, and the padding would end up in files
        return lines

    def parts(
        self, block: Heading | Paragraph | Bullets | TextHistogram | TextCurve | TableBlock
    ) -> list[RenderableType]:
        """The pieces that show one block, from top to bottom."""
        match block:
            case Heading(text, level):
                title = self.text(text, "bold")
                return (
                    [title, Text("=" * min(title.cell_len, self.width))] if level == 1 else [title]
                )
            case Paragraph(text):
                return [self.text(text)]
            case Bullets(items):
                bullets = Grid.grid(Column(), Column(overflow="fold"), padding=(0, 1))
                for item in items:
                    bullets.add_row("-", self.text(item))
                return [bullets]
            case TextHistogram():
                return [Text("\n".join(block.lines(" .:#") if self.ascii_only else block.lines()))]
            case TextCurve():
                return [self.text(line) for line in (*block.lines(), "", block.legend)]
            case TableBlock():
                return [
                    *self._table(block),
                    *([self.text(block.note, "dim")] if block.note else []),
                ]

    def _table(self, table: TableBlock) -> list[RenderableType]:
        """A table as one grid for the rows under each title, since Rich cannot span columns."""
        header = table.header or [""] * len(table.rows[0])
        rows = [[self.text(entry) for entry in row] for row in (header, *table.rows)]
        widths = self._widths([row for row in rows if len(row) > 1])
        rule = "-" if self.ascii_only else "─"
        parts: list[RenderableType] = [
            _grid(rows[:1], widths, "bold"),
            Text(rule * (sum(widths) + GUTTER * (len(widths) - 1)), "dim"),
        ]
        parts = parts if table.header else []
        for is_title, run in groupby(rows[1:], lambda row: len(row) == 1):
            if is_title:
                parts += [Text.assemble(title, style="italic") for (title,) in run]
            else:
                parts.append(_grid(run, widths))
        return parts

    def _widths(self, rows: list[list[Text]]) -> list[int]:
        """Each column's width. If room is short, names wrap first; then figures, at a bracket."""
        widths = [max(entry.cell_len for entry in column) for column in zip(*rows, strict=True)]
        longest = max((len(word) for row in rows for word in row[0].plain.split()), default=0)
        spared = min(max(longest - MIN_LABEL, 0), MIN_LABEL)  # so that a long word stays whole
        widths[0] -= spared
        while sum(widths) + spared + GUTTER * (len(widths) - 1) > self.width and max(widths) > 1:
            first = 1 if max(widths[1:], default=0) > MIN_LABEL // 2 else 0
            widest = widths.index(max(widths[first:]), first)
            widths[0 if widths[0] > MIN_LABEL else widest] -= 1
        widths[0] += spared
        return widths

    def text(self, entry: str | Judged | Bar, style: str = "") -> Text:
        """An entry as text that is safe to print, with any verdict in its colour."""
        text = printable(entry)
        style = "blue" if isinstance(entry, Bar) else style
        painted = Text(text.translate(TO_ASCII) if self.ascii_only else text, style)
        if isinstance(entry, Judged) and entry.verdict:
            painted.stylize(VERDICT_COLOURS.get(entry.verdict, ""), -len(entry.verdict))
        return painted


def _grid(rows: Iterable[list[Text]], widths: list[int], style: str = "") -> Grid:
    columns = [Column(width=width, overflow="fold", style=style) for width in widths]
    grid = Grid.grid(*columns, padding=(0, GUTTER, 0, 0))
    for row in rows:
        grid.add_row(*row)
    return grid
