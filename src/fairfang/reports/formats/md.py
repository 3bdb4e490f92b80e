"""The report as Markdown."""

import re

from ...findings import Findings
from ...text import printable
from ..document import Block, Bullets, Chart, Curve, Heading, Paragraph, Row, Table, Verbatim
from ..pages import report

# An underscore inside a word is safe. The rest would start markup, HTML or a link.
MARKUP = re.compile(
    r"[\\`*\[\]<>|&~#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.IGNORECASE
)


def render(result: Findings, full: bool) -> str:
    return "\n\n".join(map(_block, report(result, full))) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_text(text)}"
        case Paragraph(text):
            return _text(text)
        case Bullets(items):
            return "\n".join(f"- {_text(item)}" for item in items)
        case Verbatim(lines):
            return "\n".join(f"    {printable(line)}" for line in lines)
        case Chart() | Curve():
            return "\n".join(["```text", *map(printable, block.lines()), "```"])
        case Table(header, rows):
            lines = [_row(row, len(header)) for row in (header, *rows)]
            return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def _row(row: Row, columns: int) -> str:
    entries = [f"**{_text(row[0]).strip()}**"] if len(row) == 1 else list(map(_text, row))
    return f"| {' | '.join(entries + [''] * (columns - len(entries)))} |"


def _text(text: object) -> str:
    return MARKUP.sub(r"\\\g<0>", printable(text))
