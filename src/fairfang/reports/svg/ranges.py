"""A chart with an interval on each row."""

from ..document.pictures import ChartMark, Ranges
from . import style
from .style import BLUE, FAINT, MUTED, WIDTH, width_of
from .vega import BELOW, Spec, along, bounded, chart, fields_of, layer, spanning

ROW = 20


def ranges(picture: Ranges) -> Spec:
    marks = [row for row in picture.rows if isinstance(row, ChartMark)]
    left = width_of(*(mark.label for mark in marks)) + 12
    right = width_of(*(fields_of(mark)["text"] for mark in marks)) + 10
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
                fields_of(row, place) | {"y": y, "words": y - 14 * is_stacked, "dots": row.dots}
            )
            height += ROW + 18 * is_stacked
    ends = [row[end] for row in rows for end in ("low", "high")]
    span = spanning([*ends, *picture.reach, picture.origin, *(picture.allowed or ())], floor=0)

    def x(field: str) -> Spec:
        return along(field, picture.axis, span, grid=not titles and not is_stacked)

    origin = [{"at": picture.origin}] * (picture.origin not in (None, span[0]))
    allowed = [
        dict(zip("ab", bounded(each, span), strict=True)) for each in [picture.allowed] if each
    ]
    filled = [_bar(row, picture.origin or 0) for row in rows] if picture.has_bars else []
    dots = [{"mean": dot, "y": row["y"]} for row in rows for dot in row["dots"]]
    ruled = [{"y": row["y"] + 11} for row in rows] * is_stacked
    halo = {"stroke": "white", "strokeWidth": 4, "strokeJoin": "round"}
    label = {"x": 0 if is_stacked else -8, "align": "left" if is_stacked else "right"}
    value = {"x": width + (0 if is_stacked else right - 2), "align": "right"}
    title = {"x": 2 - left, "align": "left", "fontWeight": "bold", "limit": WIDTH - 4}
    point = {"filled": True, "opacity": 1, "size": 28 if picture.has_bars else 48}
    return chart(
        [
            layer("rect", allowed, {"color": style.ALLOWED}, x=x("a"), x2="b"),
            layer("rect", filled, {}, x=x("at"), x2="mean", y="top", y2="bottom", color="fill"),
            layer("rule", ruled, {"color": FAINT}, y="y"),
            layer("rule", origin, {"color": MUTED}, x=x("at")),
            layer(
                "rule",
                rows,
                {"strokeWidth": 1.5},
                x=x("low"),
                x2="high",
                y="y",
                color="tone",
                description="said",
            ),
            layer(
                "point",
                [row for row in rows if not row["dots"]],
                point,
                x=x("mean"),
                y="y",
                color="tone",
            ),
            layer("circle", dots, {"color": BLUE, "opacity": 0.45, "size": 44}, x=x("mean"), y="y"),
            layer("text", titles, title | halo, y="y", text="text"),
            layer("text", titles, title, y="y", text="text"),
            layer(
                "text",
                rows * is_stacked,
                label | halo | {"limit": label_room},
                y="words",
                text="label",
            ),
            layer("text", rows, label | {"limit": label_room}, y="words", text="label"),
            layer("text", rows, value | {"color": MUTED}, y="words", text="text"),
        ],
        width=width,
        height=height,
        padding={"left": left, "right": right, "top": 2, "bottom": BELOW},
    )


def _bar(row: Spec, origin: float) -> Spec:
    fill = style.PALE_RED if row["mean"] < origin else style.PALE_BLUE
    return row | {"at": origin, "fill": fill, "top": row["y"] - 6, "bottom": row["y"] + 6}
