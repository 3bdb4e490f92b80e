"""The report as one HTML page, which needs no network and runs no script."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from markupsafe import Markup

from ...results.saved import AnyResult
from ..document.blocks import CONCLUSION, Block, Heading, Summary, TableBlock
from ..document.pictures import Matrix, Picture
from ..pages.dispatch import illustrated
from ..svg.render import fill_template, svg

WIDE = 560  # pixels, past which a picture takes a row to itself


def render(result: AnyResult, full: bool, attach: object) -> str:
    """The report on a result as an HTML file, with its pictures inside it."""
    return page(illustrated(result, full))


def without_pictures(result: AnyResult, full: bool) -> str:
    """The report on a result as an HTML file that has only its words and tables."""
    blocks = illustrated(result, full)
    kept = (replace(b, picture=None) if isinstance(b, Summary) else b for b in blocks)
    return page([block for block in kept if not isinstance(block, Picture)])


def fragment(result: AnyResult) -> str:
    """The report as HTML to embed in a notebook. Its styles reach nothing outside it."""
    return _body(illustrated(result, False), has_links=False)


def page(blocks: Sequence[Block]) -> str:
    """Any blocks as an HTML file. The first is its title, or a summary that has one."""
    first = blocks[0]
    assert isinstance(first, Summary | Heading)
    return html_file(first.title if isinstance(first, Summary) else first.text, _body(blocks))


def _body(blocks: Sequence[Block], has_links: bool = True) -> str:
    """The HTML for some blocks. If a summary opens them, each section after it is folded away.

    A notebook may hold many reports, whose links would lead into each other, so it gets none.
    """
    summary, *rest = blocks
    if not isinstance(summary, Summary):
        return fill_template("plain.html", sections=sections(blocks))
    titles, parts = [""], [list[Block]()]  # what comes before the first heading explains the rest
    for block in rest:
        if isinstance(block, Heading):
            titles.append(block.text)
            parts.append([])
        else:
            parts[-1].append(block)
    preface, *folds = map(sections, parts)
    return fill_template(
        "report.html",
        summary=summary,
        conclusion_title=CONCLUSION,
        figure=summary.picture and _figure(summary.picture),
        linked={evidence.key for evidence in summary.evidence if has_links},
        has_links=has_links,
        preface=preface,
        folds=[fold for fold in zip(titles[1:], folds, strict=True) if fold[1]],
    )


def html_file(title: str, body: str, scripts: str = "'none'") -> str:
    """A body of HTML as a whole file. `scripts` is what its security policy lets run."""
    return (
        fill_template("page.html", title=title, body=Markup(body), scripts=Markup(scripts)) + "\n"
    )


def sections(blocks: Iterable[Block]) -> list[tuple[str, list[Any]]]:
    """The blocks in runs of one kind, each with the name that `blocks.html` knows it by."""
    runs = groupby(_by_kind(blocks), lambda pair: pair[0])
    return [(kind, [block for _, block in run]) for kind, run in runs]


def _by_kind(blocks: Iterable[Block]) -> Iterator[tuple[str, Any]]:
    """Each block with its kind. A table that only repeats the matrix above it is "Folded"."""
    follows_matrix = False
    folded_corner = None  # a wide table comes in parts, which all have the same corner
    for block in blocks:
        if isinstance(block, TableBlock) and follows_matrix:
            folded_corner = block.header[0]
        if isinstance(block, Picture):
            yield "Picture", _figure(block)
        elif isinstance(block, TableBlock) and block.header[0] == folded_corner:
            yield "Folded", block
        else:
            folded_corner = None
            yield type(block).__name__, block
        follows_matrix = isinstance(block, Matrix) and block.has_table


def _figure(picture: Picture) -> dict[str, Any]:
    drawn = svg(picture)
    width = float(re.findall(r' width="([\d.]+)"', drawn)[0])
    return {"svg": Markup(drawn), "width": width, "is_wide": width > WIDE} | vars(picture)
