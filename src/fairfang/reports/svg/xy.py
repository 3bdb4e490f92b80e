"""Charts with two axes: bars, lines and points."""

import math
from collections.abc import Sequence
from typing import Any

from ..document.pictures import Bars, Lines, Scatter
from . import style
from .style import INK, width_of
from .vega import BELOW, Spec, along, bounded, chart, fields_of, layer, spanning

CHANCES_LEFT, CHANCES_WIDTH, CHANCES_RIGHT = 34, 356, 10


def bars(picture: Bars) -> Spec:
    own, rows = picture.histogram, list[Spec]()
    total = sum(own.games) + own.longer
    for place, games in enumerate(own.games):
        first = own.first + place * own.width
        turns = f"{first}" + f" to {first + own.width - 1}" * (own.width > 1)
        bar = {"from": first - 0.5, "to": first + own.width - 0.5, "share": 100 * games / total}
        rows.append(bar | {"none": 0, "said": f"{turns} turns: {games} games"})
    span = spanning([*picture.reach, rows[0]["from"], rows[-1]["to"]])
    x = along("from", "Turns", (max(span[0], -0.5), span[1]), grid=False, tickMinStep=1)
    up = "Games, %" + f", in bars of {own.width} turns" * (own.width > 1)
    y = along("share", up, spanning([0, *(row["share"] for row in rows)], floor=0), tickCount=4)
    look = {"color": style.PALE_BLUE, "stroke": "white", "strokeWidth": 0.5}
    median = {"color": INK, "strokeDash": [4, 3]}
    layers = [
        layer("rect", rows, look, x=x, x2="to", y=y, y2="none", description="said"),
        layer("rule", [{"from": picture.median}], median, x=x),
    ]
    return chart(layers) | {"height": 140}


def by_series(names: Sequence[str], values: Sequence[Any]) -> Spec:
    return {"field": "series", "type": "nominal", "scale": {"domain": names, "range": values}}


def _points(rows: Sequence[Spec], names: Sequence[str], x: Spec, y: Spec, size: int) -> Spec:
    """Each series has its own colour and shape."""
    colour, shape = by_series(names, style.SERIES), by_series(names, style.SHAPES)
    look = {"filled": True, "size": size, "opacity": 1}
    return layer("point", rows, look, x=x, y=y, color=colour, shape=shape, description="said")


def lines(picture: Lines) -> Spec:
    names = list(picture.series)
    rows: list[Spec] = [
        fields_of(m, name) | {"series": name} for name, own in picture.series.items() for m in own
    ]
    x: Spec = {"field": "label", "type": "nominal", "sort": None, "title": picture.across}
    x["axis"] = {
        "labelAngle": -40 * (sum(map(width_of, {r["label"] for r in rows})) > 260),
        "labelOverlap": True,
    }
    if all(map(_is_number, (row["label"] for row in rows))):
        rows = [row | {"at": float(row["label"])} for row in rows]
        whole = {"tickMinStep": 1} if all(row["at"].is_integer() for row in rows) else {}
        x = along("at", picture.across, spanning(row["at"] for row in rows), grid=False, **whole)
    span = spanning(row[end] for row in rows for end in ("low", "high"))
    y, colour = along("mean", picture.up, span), by_series(names, style.SERIES)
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
    rows: list[Spec] = [
        fields_of(a)
        | {f"y_{k}": v for k, v in fields_of(b).items()}
        | {"said": f"{a.label}: {a.text}, {b.text}"}
        for a, b in picture.points
    ]
    spans = [
        spanning([*(row[axis + end] for row in rows for end in ("low", "high")), *limits])
        for axis, limits in zip(("", "y_"), picture.allowed, strict=True)
    ]
    x, y = along("mean", picture.across, spans[0]), along("y_mean", picture.up, spans[1])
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
    """By party and turn, in percent. A page moves a line over it, so its margins are fixed."""
    rows = [
        {"series": party, "turn": turn, "chance": chance}
        for party, own in enumerate(series)
        for turn, chance in enumerate(own)
    ]
    parties: Any = list(range(len(series)))
    colour, dash = (by_series(parties, each) | {"legend": None} for each in (colours, style.DASHES))
    x = along("turn", "Turn", (0, max(len(series[0]) - 1, 1)), grid=False, tickMinStep=1)
    y = along("chance", "", (0, 100), values=[0, 25, 50, 75, 100])
    return chart(
        [layer("line", rows, {"strokeWidth": 2}, x=x, y=y, color=colour, strokeDash=dash)],
        width=CHANCES_WIDTH,
        height=130,
        padding={"left": CHANCES_LEFT, "right": CHANCES_RIGHT, "top": 8, "bottom": BELOW - 4},
    )
