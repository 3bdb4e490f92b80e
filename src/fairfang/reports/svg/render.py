"""Pictures as SVG. Nothing imports this, or the libraries behind it, until a page is asked for."""

import re
from functools import cache
from typing import Any

import jinja2
import vl_convert

from ...text import printable
from ..document.pictures import Bars, Lines, Map, Matrix, Picture, Ranges, Scatter
from . import board, matrix, ranges, xy

PACKAGE = "fairfang.reports.svg"  # which holds the templates
CHARTS: dict[type, Any] = {
    Ranges: ranges.ranges,
    Matrix: matrix.matrix,
    Bars: xy.bars,
    Lines: xy.lines,
    Scatter: xy.scatter,
}


def svg(picture: Picture) -> str:
    if isinstance(picture, Map):
        return filled("board.svg", board=board.draw(picture), title=picture.title)
    return charted(CHARTS[type(picture)](picture))


def charted(spec: dict[str, Any]) -> str:
    drawn = vl_convert.vegalite_to_svg(_as_text(spec), allowed_base_urls=[])
    drawn = re.sub(r'<path class="(?:back|fore)ground"[^>]*/>', "", drawn)  # none is painted
    return re.sub(r'(?<= d=")[^"]*|(?<= transform=")[^"]*', _rounded, drawn)


def _rounded(numbers: re.Match[str]) -> str:
    return re.sub(r"(\.\d\d)\d+(?![\de])", r"\1", numbers[0])


def _as_text(value: Any) -> Any:
    """SVG cannot hold control characters."""
    if isinstance(value, dict):
        return {key: _as_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_text, value))
    return printable(value) if isinstance(value, str) else value


def filled(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)


@cache
def _templates() -> jinja2.Environment:
    def shown(value: Any) -> Any:
        if isinstance(value, float):
            return f"{value:.1f}".removesuffix(".0")
        return value if hasattr(value, "__html__") else printable(value)

    return jinja2.Environment(
        loader=jinja2.PackageLoader(PACKAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
