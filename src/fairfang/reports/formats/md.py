"""The report as Markdown."""

import re
from dataclasses import replace

from ...results.saved import AnyResult
from ...text import printable
from ..document.blocks import (
    Attach,
    Block,
    Bullets,
    Heading,
    Paragraph,
    Summary,
    TableBlock,
    TableRow,
    TextCurve,
    TextHistogram,
    Verbatim,
)
from ..document.pictures import Picture
from ..pages.dispatch import illustrated, report

# An underscore inside a word is safe. The rest would start markup, HTML or a link.
MARKUP = re.compile(
    r"[\\`*\[\]<>|&~#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.IGNORECASE
)


def render(result: AnyResult, full: bool, attach: Attach | None) -> str:
    """The report on a result as Markdown.

    `attach` keeps each picture in a file. Without it, charts are drawn in characters.
    """
    blocks = illustrated(result, full) if attach else report(result, full)
    if isinstance(opening := blocks[0], Summary):
        blocks[:1] = replace(opening, next_step=None).in_full()
    return "\n\n".join(filter(None, (_block(block, attach) for block in blocks))) + "\n"


def _block(block: Block, attach: Attach | None) -> str:
    match block:
        case Picture(title, caption) if attach:
            from ..svg.render import svg

            image = f"![{_text(title)}]({attach(svg(block))})"
            return f"**{_text(title).strip()}.** {_text(caption)}\n\n{image}"
        case Heading(text, level):
            return f"{'#' * level} {_text(text)}"
        case Paragraph(text):
            return _text(text)
        case Bullets(items):
            return "\n".join(f"- {_text(item)}" for item in items)
        case Verbatim(lines):
            return "\n".join(f"    {printable(line)}" for line in lines)
        case TextHistogram() | TextCurve():
            legend = ["", _text(block.legend)] if isinstance(block, TextCurve) else []
            return "\n".join(["```text", *map(printable, block.lines()), "```", *legend])
        case TableBlock(header, rows, note):
            columns = len(header or rows[0])
            lines = [_row(row, columns) for row in (header, *rows)]
            table = "\n".join([lines[0], "|---" * columns + "|", *lines[1:]])
            return f"{table}\n\n{_text(note)}" if note else table
    return ""


def _row(row: TableRow, columns: int) -> str:
    entries = [f"**{_text(row[0]).strip()}**"] if len(row) == 1 else list(map(_text, row))
    return f"| {' | '.join(entries + [''] * (columns - len(entries)))} |"


def _text(text: object) -> str:
    """Text with all that Markdown would take for markup escaped."""
    return MARKUP.sub(r"\\\g<0>", printable(text))
