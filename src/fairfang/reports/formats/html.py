"""The report as one page, which needs no network and runs no script."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup

from ...results.saved import AnyResult
from ..document.blocks import Block, Bullets, Heading, TableBlock
from ..document.pictures import Matrix, Picture
from ..pages.dispatch import illustrated
from ..svg.render import filled, svg

WIDE = 560  # past which a picture takes a row to itself


def render(result: AnyResult, full: bool, attach: object) -> str:
    return page(illustrated(result, full))


def fragment(result: AnyResult) -> str:
    """For a notebook. Its styles reach nothing outside it."""
    return filled("report.html", sections=sections(illustrated(result, False)))


def page(blocks: Sequence[Block]) -> str:
    title = next(block.text for block in blocks if isinstance(block, Heading))
    return whole(title, filled("report.html", sections=sections(blocks)))


def whole(title: str, body: str, scripts: str = "'none'") -> str:
    return filled("page.html", title=title, body=Markup(body), scripts=Markup(scripts)) + "\n"


def sections(blocks: Iterable[Block]) -> list[tuple[str, list[Any]]]:
    """Runs of blocks of one kind, as the template names them."""
    runs = groupby(_by_kind(blocks), lambda each: each[0])
    return [(kind, [block for _, block in own]) for kind, own in runs]


def _by_kind(blocks: Iterable[Block]) -> Iterator[tuple[str, Any]]:
    has_answered, has_table, corner = False, False, None
    for block in blocks:
        corner = block.header[0] if isinstance(block, TableBlock) and has_table else corner
        if isinstance(block, Picture):
            yield "Picture", _figure(block)
        elif (
            isinstance(block, TableBlock) and block.header[0] == corner
        ):  # a wide one comes in parts
            yield "Folded", block
        else:
            is_answer, corner = isinstance(block, Bullets) and not has_answered, None
            yield "Answer" if is_answer else type(block).__name__, block
            has_answered |= is_answer or (isinstance(block, Heading) and block.level > 1)
        has_table = isinstance(block, Matrix) and block.has_table


def _figure(picture: Picture) -> dict[str, Any]:
    drawn = svg(picture)
    width = float(re.findall(r' width="([\d.]+)"', drawn)[0])
    return {"svg": Markup(drawn), "width": width, "is_wide": width > WIDE} | vars(picture)
