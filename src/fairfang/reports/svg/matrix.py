"""A chart of shaded tiles."""

import re
import textwrap

from ..document.pictures import ChartMark, Matrix
from . import style
from .style import MUTED, WIDTH, width_of
from .vega import Spec, chart, layer, mark_fields

WIDEST_LABEL = 150


def matrix(picture: Matrix) -> Spec:
    """The Vega-Lite chart for a `Matrix`, with each tile as wide as its words need."""
    marks = [mark for _, row in picture.rows for mark in row if mark]
    across = len(picture.columns)
    left = min(width_of(*(label for label, _ in picture.rows)), WIDEST_LABEL) + 10
    is_tight = left + across * width_of(*(mark.text for mark in marks)) > WIDTH

    def words(mark: ChartMark) -> list[str]:
        figure = mark.text.split(" ", 1) if is_tight else [mark.text]
        return [*figure, mark.verdict] if mark.verdict else figure

    least = width_of(*(line for mark in marks for line in words(mark))) * 11 / 12 + 6
    wide = max(min((WIDTH - left) / across, 110), least)
    high = 13 * max((len(words(mark)) for mark in marks), default=1) + 11
    height = 0
    tiles: list[Spec] = []
    labels: list[Spec] = []
    for row_label, row in picture.rows:
        labels.append(_wrapped(row_label, left - 10, high // 13, height + high / 2))
        for column, mark in enumerate(row):
            if mark:
                box = {
                    "x": column * wide,
                    "x2": (column + 1) * wide,
                    "y": height,
                    "y2": height + high,
                }
                middle = {
                    "mid": (column + 0.5) * wide,
                    "first": height + high / 2 - 6.5 * (len(words(mark)) - 1),
                }
                tiles.append(mark_fields(mark, row_label) | box | middle | {"lines": words(mark)})
        height += high
    heads: list[Spec] = [
        _wrapped(name, wide - 2, 4, 0) | {"x": (column + 0.5) * wide}
        for column, name in enumerate(picture.columns)
    ]
    for head in heads:
        head["y"] = 3 - 13 * len(head["lines"])
    means = [*picture.reach, *(mark.value.mean for mark in marks)] or [0]
    shades: Spec = {
        "domain": [min(0, *means), max(means) or 1],
        "range": [style.PAPER, style.PALE_RED],
    }
    if (centre := picture.centre) is not None:
        reach = max(5, *(abs(mean - centre) for mean in means))
        colours = [style.PALE_RED, style.PAPER, style.PALE_BLUE]
        shades = {"domain": [centre - reach, centre, centre + reach], "range": colours}
    shade = {
        "field": "mean",
        "type": "quantitative",
        "scale": shades | {"interpolate": "rgb"},
        "legend": None,
    }
    small = {"fontSize": 11, "lineHeight": 13}
    edges = {"stroke": "white", "strokeWidth": 2}
    return chart(
        [
            layer(
                "rect",
                tiles,
                edges,
                x="x",
                x2="x2",
                y="y",
                y2="y2",
                color=shade,
                description="description",
            ),
            layer("text", tiles, small, x="mid", y="first", text="lines"),
            layer("text", heads, small | {"color": MUTED}, x="x", y="y", text="lines"),
            layer(
                "text", labels, {"x": -8, "align": "right", "lineHeight": 13}, y="y", text="lines"
            ),
        ],
        width=wide * across,
        height=height,
        padding={
            "left": left,
            "right": max(WIDTH - left - wide * across, 0),
            "top": 6 - min(head["y"] for head in heads),
            "bottom": 2,
        },
    )


def _wrapped(text: str, room: float, most: int, middle: float) -> Spec:
    """A label's fields: at most `most` lines that fit in `room`, centred on the height `middle`."""
    letters = max(int(room / style.LETTER + 0.5), 4)
    # Names from code have no spaces, but may part after an underscore or before a bracket.
    spaced = re.sub(r"(?<=[_=])|(?=\()", "\t", text)
    wrapped = textwrap.wrap(spaced, letters + 1, expand_tabs=False, replace_whitespace=False)
    parts = [part.replace("\t", "") for part in wrapped] or [""]
    shown = parts[:most]
    if len(parts) > most:
        shown[-1] = shown[-1][: letters - 1] + "…"
    return {"lines": shown, "y": middle - 6.5 * (len(shown) - 1)}
