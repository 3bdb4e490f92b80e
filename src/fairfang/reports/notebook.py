"""How a result shows itself in a notebook. Each format is imported when it is first shown."""

from html import escape

from ..results.saved import AnyResult
from ..results.story import Story

FRAME = "width: 100%; height: 900px; border: 0"


def as_html(result: AnyResult | Story) -> str:
    """The report with its charts. A story needs its script, so it gets a frame of its own."""
    if isinstance(result, Story):
        from .replay_page import page

        return f'<iframe srcdoc="{escape(page(result))}" style="{FRAME}"></iframe>'
    from .formats.html import fragment

    return fragment(result)


def as_text(result: AnyResult | Story) -> str:
    """The report as Markdown, for a console that shows no HTML."""
    if isinstance(result, Story):
        return f"{result.title}, game {result.number:,}. {result.outcome}"
    from .formats.md import render

    return render(result, False, None)
