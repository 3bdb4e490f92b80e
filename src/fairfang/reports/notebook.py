"""How a result shows itself in a notebook. Each format is imported when it is first shown."""

from html import escape
from typing import Any

from ..results.check import Check
from ..results.saved import AnyResult
from ..results.story import Story

FRAME = "width: 100%; height: 900px; border: 0"


def as_html(result: AnyResult | Story) -> str:
    """A result's report with its charts; or a story in a frame, since that needs its script."""
    if isinstance(result, Story):
        from .replay_page import page

        return f'<iframe srcdoc="{escape(page(result))}" style="{FRAME}"></iframe>'
    from .formats.html import fragment

    return fragment(result)


def as_text(result: AnyResult | Story) -> str:
    """A result's report as Markdown, or a story's outcome, for a console that shows no HTML."""
    if isinstance(result, Story):
        return f"{result.title}, game {result.number:,}. {result.outcome}"
    from .formats.md import render

    return render(result, False, None)


def check_as_text(check: Check) -> str:
    """What `fairfang check` would print."""
    from .pages.check import report
    from .terminal import MAX_WIDTH, BlockPainter

    painter = BlockPainter(MAX_WIDTH)
    blocks: Any = report(check)
    return "\n\n".join("\n".join(line.plain for line in painter.lines(block)) for block in blocks)
