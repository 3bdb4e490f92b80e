"""Picking tables and charts, by their titles, out of the report on a kept result.

It reads what `fairfang.save` writes as Markdown, so it needs none of the analyzer's internals.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

import fairfang

MARGIN = re.compile(r"Each is within ±[\d.]+\.")  # follows a table whose figures share one


class NotDrawn(Exception):
    """A table or chart cannot be drawn. The message says what to mend."""


@dataclass(frozen=True)
class Excerpt:
    """A chart, or the tables under one heading."""

    title: str
    markdown: str  # with the title; for a chart, its caption alone
    svg: str = ""


def excerpt(command, kind, words):
    """The "table" or "chart" whose title is these words, or else the only one that has them all."""
    if not command.kept.exists():
        raise NotDrawn(f"no result is kept; run `python reports/refresh.py {command}`")
    every, wanted = _excerpts(command.kept)[kind], words_in(words)
    found = [each for each in every if words_in(each.title) == wanted]
    found = found or [each for each in every if {*wanted} <= {*words_in(each.title)}]
    if len(found) != 1:
        raise NotDrawn(
            f'`fairfang {command}` has {len(found)} {kind}s with "{words}" in the title. '
            "Give words that pick one of these:"
            + "".join(f"\n  {each.title}" for each in found or every)
        )
    return found[0]


def words_in(title):
    """Its words in lower case, with no punctuation."""
    return re.findall(r"[^\W_]+", title.lower())


@cache
def _excerpts(result_file):
    with TemporaryDirectory() as folder:
        report = Path(folder, "report.md")
        fairfang.save(fairfang.load(result_file), report)
        text = report.read_text("utf-8")
        lines = text.splitlines()

        def source(block):
            return "\n".join(lines[slice(*block.map)])

        heading, tables, charts = None, {}, []
        for block in SyntaxTreeNode(MarkdownIt().enable("table").parse(text)).children:
            if block.type == "heading":
                heading = block.children[0]
            elif block.type == "table":
                tables.setdefault(heading, [f"**{heading.content}.**"]).append(source(block))
            elif margin := heading in tables and MARGIN.match(source(block)):
                tables[heading].append(margin[0])
            for image in (node for node in block.walk() if node.type == "image"):
                svg = Path(folder, image.attrs["src"]).read_text("utf-8")
                charts.append(Excerpt(_plain(image), source(block.previous_sibling), svg))
    return {
        "table": [Excerpt(_plain(heading), "\n\n".join(own)) for heading, own in tables.items()],
        "chart": charts,
    }


def _plain(node):
    return "".join(child.content for child in node.children)
