"""Pictures as SVG, and the templates filled in.

Nothing imports this, or the libraries behind it, until a page is asked for.
"""

import re
from functools import cache
from typing import Any

import jinja2

from ...text import printable
from ..document.pictures import Bars, Lines, Map, Matrix, Picture, Ranges, Scatter
from . import board, chart_process, matrix, ranges, xy

PACKAGE = "fairfang.reports.svg"  # which holds the templates
# What makes the Vega-Lite chart for each kind of picture. A `Map` has a template of its own.
CHARTS: dict[type, Any] = {
    Ranges: ranges.ranges,
    Matrix: matrix.matrix,
    Bars: xy.bars,
    Lines: xy.lines,
    Scatter: xy.scatter,
}


def svg(picture: Picture) -> str:
    """Draw any picture as the text of an SVG file."""
    if isinstance(picture, Map):
        return fill_template("board.svg", board=board.draw(picture), title=picture.title)
    return chart_svg(CHARTS[type(picture)](picture))


def chart_svg(spec: dict[str, Any]) -> str:
    """Draw a Vega-Lite chart as SVG, fetching nothing, with its coordinates cut short."""
    drawn = chart_process.to_svg(_as_text(spec))
    drawn = re.sub(r'<path class="(?:back|fore)ground"[^>]*/>', "", drawn)  # none is painted
    return re.sub(r'(?<= d=")[^"]*|(?<= transform=")[^"]*', _rounded, drawn)


def _rounded(numbers: re.Match[str]) -> str:
    return re.sub(r"(\.\d\d)\d+(?![\de])", r"\1", numbers[0])


def _as_text(value: Any) -> Any:
    """A chart's data with its control characters spelt out, since SVG cannot hold them."""
    if isinstance(value, dict):
        return {key: _as_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_text, value))
    return printable(value) if isinstance(value, str) else value


def fill_template(template: str, **values: Any) -> str:
    """One of the files in `templates`, filled in. Any text that is not `Markup` is escaped."""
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
