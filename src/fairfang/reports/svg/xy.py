"""Charts with two axes: bars, lines and points."""

import math
from collections.abc import Sequence
from typing import Any

from ..document.pictures import Bars, Lines, Scatter
from . import style
from .style import INK, width_of
from .vega import AXIS_ROOM, Spec, axis_of, bounded, chart, layer, mark_fields, spanning

# The margins and the plot of the chart of chances, in pixels
CHANCES_LEFT, CHANCES_WIDTH, CHANCES_RIGHT = 34, 356, 10


def bars(picture: Bars) -> Spec:
    """The Vega-Lite chart for a `Bars`: the share of games at each value."""
    histogram = picture.histogram
    width = histogram.width
    total = sum(histogram.games) + histogram.longer
    rows: list[Spec] = []
    for place, games in enumerate(histogram.games):
        first = histogram.first + place * width
        values = f"{first} to {first + width - 1}" if width > 1 else f"{first}"
        bar = {"from": first - 0.5, "to": first + width - 0.5, "share": 100 * games / total}
        rows.append(bar | {"none": 0, "description": f"{picture.axis} {values}: {games} games"})
    span = spanning([*picture.reach, rows[0]["from"], rows[-1]["to"]])
    floor = min(histogram.first, *picture.reach, 0) - 0.5
    x = axis_of("from", picture.axis, (max(span[0], floor), span[1]), grid=False, tickMinStep=1)
    up = f"Games, %, in bars of {width}" if width > 1 else "Games, %"
    y = axis_of("share", up, spanning([0, *(row["share"] for row in rows)], floor=0), tickCount=4)
    look = {"color": style.PALE_BLUE, "stroke": "white", "strokeWidth": 0.5}
    median = {"color": INK, "strokeDash": [4, 3]}
    layers = [
        layer("rect", rows, look, x=x, x2="to", y=y, y2="none", description="description"),
        layer("rule", [{"from": picture.median}], median, x=x),
    ]
    return chart(layers) | {"height": 140}


def by_series(names: Sequence[str], values: Sequence[Any]) -> Spec:
    """The channel that gives each named series one of these colours, shapes or dashes, in turn."""
    return {"field": "series", "type": "nominal", "scale": {"domain": names, "range": values}}


def _points(rows: Sequence[Spec], names: Sequence[str], x: Spec, y: Spec, size: int) -> Spec:
    """A layer of points, in which each series has its own colour and shape."""
    colour, shape = by_series(names, style.SERIES), by_series(names, style.SHAPES)
    look = {"filled": True, "size": size, "opacity": 1}
    return layer(
        "point", rows, look, x=x, y=y, color=colour, shape=shape, description="description"
    )


def lines(picture: Lines) -> Spec:
    """The Vega-Lite chart for a `Lines`. Labels that are all numbers are spaced by value."""
    names = list(picture.series)
    rows: list[Spec] = [
        mark_fields(mark, name) | {"series": name}
        for name, marks in picture.series.items()
        for mark in marks
    ]
    x: Spec = {"field": "label", "type": "nominal", "sort": None, "title": picture.across}
    is_crowded = sum(map(width_of, {row["label"] for row in rows})) > 260
    x["axis"] = {"labelAngle": -40 if is_crowded else 0, "labelOverlap": True}
    if all(map(_is_number, (row["label"] for row in rows))):
        rows = [row | {"at": float(row["label"])} for row in rows]
        whole = {"tickMinStep": 1} if all(row["at"].is_integer() for row in rows) else {}
        x = axis_of("at", picture.across, spanning(row["at"] for row in rows), grid=False, **whole)
    span = spanning(row[end] for row in rows for end in ("low", "high"))
    y = axis_of("mean", picture.up, span)
    colour = by_series(names, style.SERIES)
    return chart(
        [
            layer("line", rows, {"strokeWidth": 1.5}, x=x, y=y, color=colour),
            layer("rule", rows, {}, x=x, y=y | {"field": "low"}, y2="high", color=colour),
            _points(rows, names, x, y, size=55),
        ]
    )


def _is_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False


def scatter(picture: Scatter) -> Spec:
    """The Vega-Lite chart for a `Scatter`: each point, with its interval along both axes."""
    rows: list[Spec] = [
        mark_fields(a)
        | {f"y_{k}": v for k, v in mark_fields(b).items()}
        | {"description": f"{a.label}: {a.text}, {b.text}"}
        for a, b in picture.points
    ]
    spans = [
        spanning([*(row[axis + end] for row in rows for end in ("low", "high")), *limits])
        for axis, limits in zip(("", "y_"), picture.allowed, strict=True)
    ]
    x, y = axis_of("mean", picture.across, spans[0]), axis_of("y_mean", picture.up, spans[1])
    corners = [end for pair in map(bounded, picture.allowed, spans) for end in pair]
    allowed = dict(zip(("low", "high", "y_low", "y_high"), corners, strict=True))
    low, y_low = x | {"field": "low"}, y | {"field": "y_low"}
    names = [row["label"] for row in rows]
    rows = [row | {"series": row["label"]} for row in rows]
    colour = by_series(names, style.SERIES)
    return chart(
        [
            layer(
                "rect", [allowed], {"color": style.ALLOWED}, x=low, x2="high", y=y_low, y2="y_high"
            ),
            layer("rule", rows, {}, x=low, x2="high", y=y, color=colour),
            layer("rule", rows, {}, x=x, y=y_low, y2="y_high", color=colour),
            _points(rows, names, x, y, size=70),
        ]
    )


def chances(series: Sequence[Sequence[float]], colours: Sequence[str]) -> Spec:
    """The Vega-Lite chart of each party's chance of winning by turn, given in percent.

    A replay's page moves a line over it, so its margins are fixed.
    """
    rows = [
        {"series": party, "turn": turn, "chance": chance}
        for party, by_turn in enumerate(series)
        for turn, chance in enumerate(by_turn)
    ]
    parties: Any = list(range(len(series)))
    colour = by_series(parties, colours) | {"legend": None}
    dash = by_series(parties, style.DASHES) | {"legend": None}
    x = axis_of("turn", "Turn", (0, max(len(series[0]) - 1, 1)), grid=False, tickMinStep=1)
    y = axis_of("chance", "", (0, 100), values=[0, 25, 50, 75, 100])
    return chart(
        [layer("line", rows, {"strokeWidth": 2}, x=x, y=y, color=colour, strokeDash=dash)],
        width=CHANCES_WIDTH,
        height=130,
        padding={"left": CHANCES_LEFT, "right": CHANCES_RIGHT, "top": 8, "bottom": AXIS_ROOM - 4},
    )
