"""A report's summary, fitted to one screen of a terminal."""

from collections.abc import Sequence

from rich.text import Text

from .document.blocks import CONCLUSION, Bar, Bullets, Evidence, Paragraph, Summary
from .terminal import GUTTER, VERDICT_COLOURS, BlockPainter

WIDTH, HEIGHT = 80, 45
# The most lines for each part in words. The tables share what is left.
TITLE, ANSWER, DESIGNERS, WARNINGS, GROUNDS, NEXT_STEP = 2, 9, 3, 8, 7, 7
FEWEST_ROWS = 3  # of a table, for it to be worth showing
SHORT_TABLE = 7  # rows, which a table gets all at once if there is room
NARROWEST = 8  # that a column is cut to
INDENT, CUT = "  ", "..."
MORE = "For the rest, add --full, or --out report.html for a page with charts."

Lines = list[Text]


def show(summary: Summary) -> None:
    """Print a summary in `HEIGHT` lines of `WIDTH` columns at most."""
    screen = Screen(WIDTH)
    opening, ending = screen.opening(summary), screen.ending(summary)
    room = HEIGHT + 1 - sum(len(lines) + 1 for lines in [*opening, ending])
    histogram = screen.histogram(summary) if room > HEIGHT // 2 else []
    tables = screen.tables(summary.evidence, room - (len(histogram) + 1 if histogram else 0))
    screen.print(filter(None, [*opening, *tables, histogram, ending]))


class Screen(BlockPainter):
    """Paints the parts of a summary, each in no more lines than it may have."""

    def opening(self, summary: Summary) -> list[Lines]:
        """The title, the answer with its verdict in colour, any conclusion, and the warnings."""
        verdict, *rest = (claim.text for claim in summary.claims)
        colour = VERDICT_COLOURS.get(summary.status or "", "")
        answer = Text(" ").join([self.text(verdict, f"bold {colour}"), *map(self.text, rest)])
        parts = [
            self.cut(self.wrapped(self.text(summary.title, "bold")), TITLE),
            self.cut(self.wrapped(answer), ANSWER),
        ]
        if summary.conclusion:
            own = Paragraph(f"{CONCLUSION}: {' '.join(summary.conclusion.split())}")
            parts.append(self.cut(self.lines(own), DESIGNERS))
        if summary.warnings:
            parts.append(self.cut(self.lines(Bullets(summary.warnings)), WARNINGS))
            for line in parts[-1]:
                line.stylize("yellow")
        return parts

    def ending(self, summary: Summary) -> Lines:
        """What was played, and what to do next. Lines to copy are given whole or not at all."""
        grounds = self.wrapped(self.text(" ".join(summary.grounds), "dim"))
        lines = [
            *self.cut(grounds if summary.grounds else [], GROUNDS),
            *self.wrapped(Text(MORE, "dim")),
        ]
        if summary.next_step:
            purpose, to_copy = (
                self.wrapped(self.text(summary.next_step[0], "dim")),
                self.lines(summary.next_step[1]),
            )
            if len(to_copy) < NEXT_STEP and all(line.cell_len <= self.width for line in to_copy):
                is_short = (
                    len(to_copy) == 1 and purpose[-1].cell_len + to_copy[0].cell_len <= self.width
                )
                lines += (
                    [*purpose[:-1], purpose[-1] + to_copy[0][1:]] if is_short else purpose + to_copy
                )
        return lines

    def histogram(self, summary: Summary) -> Lines:
        """A histogram's title and a row of bars between its ends; with one bar, only its title."""
        if not (block := summary.histogram):
            return []
        title, bars, _ = block.lines(" .:#", 1) if self.ascii_only else block.lines(height=1)
        own = block.histogram
        last = own.first + len(own.games) * own.width - 1
        drawn = Text.assemble(f"{INDENT}{own.first:,} ", (bars, "blue"), f" {last:,}")
        heading = self.cut(self.wrapped(self.text(title, "bold")), TITLE)
        return [*heading, self.clipped(drawn, self.width)] if own.games[1:] else heading

    def tables(self, evidence: Sequence[Evidence], room: int) -> list[Lines]:
        """The tables, in so many lines. Each gets its first rows, in turn, before any gets more."""
        drawn = [self.table(each) for each in evidence]
        allowed = []
        for head, rows in drawn:
            sizes = len(rows) if len(rows) <= SHORT_TABLE else 0, min(len(rows), FEWEST_ROWS + 1)
            allowed.append(max(size if len(head) + size + 1 <= room else 0 for size in sizes))
            room -= len(head) + allowed[-1] + 1 if allowed[-1] else 0
        tables = []
        for (head, rows), least in zip(drawn, allowed, strict=True):
            if least:
                shown = min(len(rows), least + room)
                room -= shown - least
                rest = Text(f"{INDENT}and {len(rows) - shown + 1:,} more", "dim")
                tables.append(
                    [*head, *(rows if shown == len(rows) else [*rows[: shown - 1], rest])]
                )
        return tables

    def table(self, evidence: Evidence) -> tuple[Lines, Lines]:
        """A table's title and header, and its rows, each on one line."""
        header, table = evidence.table.header, evidence.table
        rows = [[self.text(entry) for entry in row] for row in table.rows]
        rows = [[self.text(name, "dim") for name in header], *rows] if header else rows
        widths = [max(entry.cell_len for entry in column) for column in zip(*rows, strict=True)]
        # A bar must keep its length, or it would mislead.
        words = [place for place, entry in enumerate(table.rows[0]) if not isinstance(entry, Bar)]
        room = self.width - len(INDENT) - GUTTER * (len(widths) - 1)
        while (
            sum(widths) > room and widths[widest := max(words, key=widths.__getitem__)] > NARROWEST
        ):
            widths[widest] -= 1
        if header:
            rows[:1] = self.header_rows(rows[0], widths)
        lines = []
        for row in rows:
            entries = (self.clipped(*pair, pad=True) for pair in zip(row, widths, strict=True))
            line = Text(INDENT) + Text(" " * GUTTER).join(entries)
            line.rstrip()
            lines.append(self.clipped(line, self.width))
        title = self.cut(self.wrapped(self.text(evidence.title, "bold")), TITLE)
        top = len(rows) - len(table.rows)
        return [*title, *lines[:top]], lines[top:]

    def header_rows(self, header: Lines, widths: Sequence[int]) -> list[Lines]:
        """A table's header on one line; or on two, if a column is narrower than its name."""
        upper, lower = [], []
        for name, width in zip(header, widths, strict=True):
            space = name.plain.rfind(" ", 0, width + 1) if name.cell_len > width else -1
            upper.append(name[: max(space, 0)])
            lower.append(name[space + 1 :])
        return [upper, lower] if any(upper) else [lower]

    def cut(self, lines: Lines, most: int) -> Lines:
        """The first of some lines, which end in dots if there were more."""
        if len(lines) <= most:
            return lines
        return [*lines[: most - 1], self.clipped(lines[most - 1] + Text(f" {CUT}"), self.width)]

    @staticmethod
    def clipped(line: Text, width: int, pad: bool = False) -> Text:
        """A line in so many columns at most, or with `pad` exactly. If cut, it ends in dots."""
        line = line.copy()
        if line.cell_len > width:
            line.truncate(width - len(CUT), overflow="crop")
            line.append(CUT)
        line.truncate(width, overflow="crop", pad=pad)
        return line
