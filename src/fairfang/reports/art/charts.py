"""Each kind of chart, in Vega-Lite. Users' text goes in as data, and never into an expression."""

import math
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..pictures import Bars, Limits, Lines, Mark, Matrix, Picture, Ranges, Scatter
from . import style
from .style import BLUE, FAINT, INK, MUTED, WIDTH, width_of

Spec = dict[str, Any]

ROW = 20
HEIGHT = 190
BELOW = 42  # for an axis and its title
WIDEST_LABEL = 150
CHANCES_LEFT, CHANCES_WIDTH, CHANCES_RIGHT = 34, 356, 10

CONFIG = {
    "font": style.FONT,
    "view": {"stroke": None},
    "text": {"fontSize": 12, "color": INK, "baseline": "middle"},
    "axis": {
        **{"labelFontSize": 11, "labelColor": MUTED, "tickCount": 6, "labelLimit": 110},
        **{"titleFontSize": 11, "titleColor": MUTED, "titleFontWeight": "normal"},
        **{"gridColor": FAINT, "domain": False, "ticks": False, "labelPadding": 5},
    },
    "legend": {
        "orient": "bottom",
        "title": None,
        "columns": 3,
        "labelFontSize": 11,
        "labelLimit": 95,
    },
}


def spec(picture: Picture) -> Spec:
    kinds: dict[type, Any] = {
        Ranges: ranges,
        Matrix: matrix,
        Bars: bars,
        Lines: lines,
        Scatter: scatter,
    }
    made: Spec = kinds[type(picture)](picture)
    return made


def _chart(layers: Iterable[Spec], **size: Any) -> Spec:
    """Unless it is given its own padding, it fits its axes and legend into the usual width."""
    fitted = {
        "width": WIDTH,
        "height": HEIGHT,
        "autosize": {"type": "fit-x", "contains": "padding"},
    }
    whole = {"autosize": {"type": "none", "contains": "content"}} | size if size else fitted
    return {"config": CONFIG, "layer": [each for each in layers if each["data"]["values"]], **whole}


def _layer(kind: str, rows: Iterable[Mapping[str, Any]], look: Spec, **channels: Any) -> Spec:
    """A channel that is given as text takes that field as it is: as pixels, a colour or words."""
    values = list(rows)
    encoding = {
        name: _as_it_is(name, c) if isinstance(c, str) else c for name, c in channels.items()
    }
    mark = {"type": kind, "aria": "description" in channels, **look}
    return {"data": {"values": values}, "mark": mark, "encoding": encoding}


def _as_it_is(channel: str, field: str) -> Spec:
    if channel in ("x2", "y2", "text", "description", "detail"):
        return {"field": field}
    return {"field": field, "type": "quantitative" if channel in "xy" else "nominal", "scale": None}


def _along(field: str, title: str, domain: Sequence[float], **axis: Any) -> Spec:
    scale = {"domain": list(domain), "nice": False, "zero": False}
    return {"field": field, "type": "quantitative", "scale": scale, "title": title, "axis": axis}


def _span(values: Iterable[float | None], floor: float | None = None) -> tuple[float, float]:
    """With a little room at each end, but for one that lies at the floor."""
    known = [value for value in values if value is not None]
    least, most = min(known), max(known)
    room = (most - least) * 0.05 or abs(most) * 0.1 or 1
    return least - room * (least != floor), most + room


def _within(limits: Limits, span: Sequence[float]) -> tuple[float, float]:
    return span[0] if limits[0] is None else limits[0], span[1] if limits[1] is None else limits[1]


def _fields(mark: Mark, place: str = "") -> Spec:
    text = " ".join(filter(None, [mark.text, mark.verdict]))
    return {
        **{"mean": mark.value.mean, "low": mark.value.low, "high": mark.value.high},
        **{"label": mark.label, "text": text, "tone": style.TONES.get(mark.verdict, INK)},
        "said": f"{place}{', ' * bool(place)}{mark.label}: {text}",
    }


def ranges(picture: Ranges) -> Spec:
    marks = [row for row in picture.rows if isinstance(row, Mark)]
    left = width_of(*(mark.label for mark in marks)) + 12
    right = width_of(*(_fields(mark)["text"] for mark in marks)) + 10
    is_stacked = left + right > 0.6 * WIDTH  # the words then take a line of their own
    label_room = WIDTH - right - 16 if is_stacked else left
    left, right = (10, 10) if is_stacked else (left, right)
    width, height, rows, titles = WIDTH - left - right, 0, list[Spec](), list[Spec]()
    for row in picture.rows:
        if isinstance(row, str):
            titles.append({"text": row, "y": height + 14})
            height += ROW + 4
        else:
            y = height + ROW / 2 + 15 * is_stacked
            place = titles[-1]["text"] if titles else ""
            rows.append(
                _fields(row, place) | {"y": y, "words": y - 14 * is_stacked, "dots": row.dots}
            )
            height += ROW + 18 * is_stacked
    ends = [row[end] for row in rows for end in ("low", "high")]
    span = _span([*ends, *picture.reach, picture.origin, *(picture.allowed or ())], floor=0)

    def x(field: str) -> Spec:
        return _along(field, picture.axis, span, grid=not titles and not is_stacked)

    origin = [{"at": picture.origin}] * (picture.origin is not None)
    allowed = [
        dict(zip("ab", _within(each, span), strict=True)) for each in [picture.allowed] if each
    ]
    filled = [_bar(row, picture.origin or 0) for row in rows] if picture.has_bars else []
    dots = [{"mean": dot, "y": row["y"]} for row in rows for dot in row["dots"]]
    ruled = [{"y": row["y"] + 11} for row in rows] * is_stacked
    halo = {"stroke": "white", "strokeWidth": 4, "strokeJoin": "round"}
    label = {"x": 0 if is_stacked else -8, "align": "left" if is_stacked else "right"}
    value = {"x": width + (0 if is_stacked else right - 2), "align": "right"}
    title = {"x": 2 - left, "align": "left", "fontWeight": "bold", "limit": WIDTH - 4}
    point = {"filled": True, "opacity": 1, "size": 28 if picture.has_bars else 48}
    return _chart(
        [
            _layer("rect", allowed, {"color": style.ALLOWED}, x=x("a"), x2="b"),
            _layer("rect", filled, {}, x=x("at"), x2="mean", y="top", y2="bottom", color="fill"),
            _layer("rule", ruled, {"color": FAINT}, y="y"),
            _layer("rule", origin, {"color": MUTED}, x=x("at")),
            _layer(
                "rule",
                rows,
                {"strokeWidth": 1.5},
                x=x("low"),
                x2="high",
                y="y",
                color="tone",
                description="said",
            ),
            _layer(
                "point",
                [row for row in rows if not row["dots"]],
                point,
                x=x("mean"),
                y="y",
                color="tone",
            ),
            _layer(
                "circle", dots, {"color": BLUE, "opacity": 0.45, "size": 44}, x=x("mean"), y="y"
            ),
            _layer("text", titles, title | halo, y="y", text="text"),
            _layer("text", titles, title, y="y", text="text"),
            _layer(
                "text",
                rows * is_stacked,
                label | halo | {"limit": label_room},
                y="words",
                text="label",
            ),
            _layer("text", rows, label | {"limit": label_room}, y="words", text="label"),
            _layer("text", rows, value | {"color": MUTED}, y="words", text="text"),
        ],
        width=width,
        height=height,
        padding={"left": left, "right": right, "top": 2, "bottom": BELOW},
    )


def _bar(row: Spec, origin: float) -> Spec:
    fill = style.PALE_RED if row["mean"] < origin else style.PALE_BLUE
    return row | {"at": origin, "fill": fill, "top": row["y"] - 6, "bottom": row["y"] + 6}


def matrix(picture: Matrix) -> Spec:
    marks, across = [m for _, own in picture.rows for m in own if m], len(picture.columns)

    def words(mark: Mark) -> list[str]:
        figure = mark.text.split(" ", 1) if across > 3 else [mark.text]
        return figure + [mark.verdict] * bool(mark.verdict)

    left = min(width_of(*(label for label, _ in picture.rows)), WIDEST_LABEL) + 10
    least = width_of(*(line for mark in marks for line in words(mark))) * 11 / 12 + 6
    wide = min(max((WIDTH - left) / across, least), 110)
    high = 13 * max((len(words(mark)) for mark in marks), default=1) + 11
    height, tiles, labels = 0, list[Spec](), list[Spec]()
    for place, own in picture.rows:
        labels.append(_wrapped(place, left - 10, high // 13, height + high / 2))
        for column, mark in enumerate(own):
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
                tiles.append(_fields(mark, place) | box | middle | {"lines": words(mark)})
        height += high
    heads: list[Spec] = [
        _wrapped(name, wide - 2, 3, 0) | {"x": (column + 0.5) * wide}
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
    return _chart(
        [
            _layer(
                "rect",
                tiles,
                edges,
                x="x",
                x2="x2",
                y="y",
                y2="y2",
                color=shade,
                description="said",
            ),
            _layer("text", tiles, small, x="mid", y="first", text="lines"),
            _layer("text", heads, small | {"color": MUTED}, x="x", y="y", text="lines"),
            _layer(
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
    letters = max(int(room / style.LETTER + 0.5), 4)
    parts = textwrap.wrap(text, letters) or [""]
    shown = parts[:most]
    if len(parts) > most:
        shown[-1] = shown[-1][: letters - 1] + "…"
    return {"lines": shown, "y": middle - 6.5 * (len(shown) - 1)}


def bars(picture: Bars) -> Spec:
    own, rows = picture.histogram, list[Spec]()
    total = sum(own.games) + own.longer
    for place, games in enumerate(own.games):
        first = own.first + place * own.width
        turns = f"{first}" + f" to {first + own.width - 1}" * (own.width > 1)
        bar = {"from": first - 0.5, "to": first + own.width - 0.5, "share": 100 * games / total}
        rows.append(bar | {"none": 0, "said": f"{turns} turns: {games} games"})
    span = _span([*picture.reach, rows[0]["from"], rows[-1]["to"]])
    x = _along("from", "Turns", (max(span[0], -0.5), span[1]), grid=False, tickMinStep=1)
    up = "Games, %" + f", in bars of {own.width} turns" * (own.width > 1)
    y = _along("share", up, _span([0, *(row["share"] for row in rows)], floor=0), tickCount=4)
    look = {"color": style.PALE_BLUE, "stroke": "white", "strokeWidth": 0.5}
    median = {"color": INK, "strokeDash": [4, 3]}
    layers = [
        _layer("rect", rows, look, x=x, x2="to", y=y, y2="none", description="said"),
        _layer("rule", [{"from": picture.median}], median, x=x),
    ]
    return _chart(layers) | {"height": 140}


def _by_series(names: Sequence[str], values: Sequence[Any]) -> Spec:
    return {"field": "series", "type": "nominal", "scale": {"domain": names, "range": values}}


def lines(picture: Lines) -> Spec:
    names = list(picture.series)
    rows: list[Spec] = [
        _fields(m, name) | {"series": name} for name, own in picture.series.items() for m in own
    ]
    x: Spec = {"field": "label", "type": "nominal", "sort": None, "title": picture.across}
    x["axis"] = {
        "labelAngle": -40 * (sum(map(width_of, {r["label"] for r in rows})) > 260),
        "labelOverlap": True,
    }
    if all(map(_is_number, (row["label"] for row in rows))):
        rows = [row | {"at": float(row["label"])} for row in rows]
        whole = {"tickMinStep": 1} if all(row["at"].is_integer() for row in rows) else {}
        x = _along("at", picture.across, _span(row["at"] for row in rows), grid=False, **whole)
    span = _span(row[end] for row in rows for end in ("low", "high"))
    y, colour = _along("mean", picture.up, span), _by_series(names, style.SERIES)
    point = {"filled": True, "size": 55, "opacity": 1}
    return _chart(
        [
            _layer("line", rows, {"strokeWidth": 1.5}, x=x, y=y, color=colour),
            _layer("rule", rows, {}, x=x, y=y | {"field": "low"}, y2="high", color=colour),
            _layer(
                "point",
                rows,
                point,
                x=x,
                y=y,
                color=colour,
                shape=_by_series(names, style.SHAPES),
                description="said",
            ),
        ]
    )


def _is_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False


def scatter(picture: Scatter) -> Spec:
    rows: list[Spec] = [
        _fields(a)
        | {f"y_{k}": v for k, v in _fields(b).items()}
        | {"said": f"{a.label}: {a.text}, {b.text}"}
        for a, b in picture.points
    ]
    spans = [
        _span([*(row[axis + end] for row in rows for end in ("low", "high")), *limits])
        for axis, limits in zip(("", "y_"), picture.allowed, strict=True)
    ]
    x, y = _along("mean", picture.across, spans[0]), _along("y_mean", picture.up, spans[1])
    corners = [end for pair in map(_within, picture.allowed, spans) for end in pair]
    allowed = dict(zip(("low", "high", "y_low", "y_high"), corners, strict=True))
    low, y_low = x | {"field": "low"}, y | {"field": "y_low"}
    names = [row["label"] for row in rows]
    rows = [row | {"series": row["label"]} for row in rows]
    colour = _by_series(names, style.SERIES)
    point = {"filled": True, "size": 70, "opacity": 1}
    return _chart(
        [
            _layer(
                "rect", [allowed], {"color": style.ALLOWED}, x=low, x2="high", y=y_low, y2="y_high"
            ),
            _layer("rule", rows, {}, x=low, x2="high", y=y, color=colour),
            _layer("rule", rows, {}, x=x, y=y_low, y2="y_high", color=colour),
            _layer(
                "point",
                rows,
                point,
                x=x,
                y=y,
                color=colour,
                shape=_by_series(names, style.SHAPES),
                description="said",
            ),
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
    colour, dash = (
        _by_series(parties, each) | {"legend": None} for each in (colours, style.DASHES)
    )
    x = _along("turn", "Turn", (0, max(len(series[0]) - 1, 1)), grid=False, tickMinStep=1)
    y = _along("chance", "", (0, 100), values=[0, 25, 50, 75, 100])
    return _chart(
        [_layer("line", rows, {"strokeWidth": 2}, x=x, y=y, color=colour, strokeDash=dash)],
        width=CHANCES_WIDTH,
        height=130,
        padding={"left": CHANCES_LEFT, "right": CHANCES_RIGHT, "top": 8, "bottom": BELOW - 4},
    )
