"""A chart with an interval on each row."""

from ..document.pictures import ChartMark, Ranges
from . import style
from .style import BLUE, FAINT, MUTED, WIDTH, width_of
from .vega import AXIS_ROOM, Spec, axis_of, bounded, chart, layer, mark_fields, spanning

ROW_HEIGHT = 20


def ranges(picture: Ranges) -> Spec:
    """The Vega-Lite chart for a `Ranges`: each row's label, interval and figure."""
    marks = [row for row in picture.rows if isinstance(row, ChartMark)]
    left = width_of(*(mark.label for mark in marks)) + 12
    right = width_of(*(mark_fields(mark)["text"] for mark in marks)) + 10
    is_stacked = left + right > 0.6 * WIDTH  # the words then take a line of their own
    label_room = WIDTH - right - 16 if is_stacked else left
    left, right = (10, 10) if is_stacked else (left, right)
    width = WIDTH - left - right
    height = 0
    rows: list[Spec] = []
    titles: list[Spec] = []
    for row in picture.rows:
        if isinstance(row, str):
            titles.append({"text": row, "y": height + 14})
            height += ROW_HEIGHT + 4
        else:
            y = height + ROW_HEIGHT / 2 + (15 if is_stacked else 0)
            words_y = y - 14 if is_stacked else y
            group = titles[-1]["text"] if titles else ""
            rows.append(mark_fields(row, group) | {"y": y, "words": words_y, "dots": row.dots})
            height += ROW_HEIGHT + (18 if is_stacked else 0)
    ends = [row[end] for row in rows for end in ("low", "high")]
    span = spanning(
        [*ends, *picture.reach, picture.origin, picture.line, *(picture.allowed or ())], floor=0
    )

    def x(field: str) -> Spec:
        return axis_of(field, picture.axis, span, grid=not titles and not is_stacked)

    origin = [{"at": at} for at in (picture.origin, picture.line) if at not in (None, span[0])]
    allowed = []
    if picture.allowed:
        least, most = bounded(picture.allowed, span)
        allowed.append({"a": least, "b": most})
    filled = [_bar(row, picture.origin or 0) for row in rows] if picture.has_bars else []
    dots = [{"mean": dot, "y": row["y"]} for row in rows for dot in row["dots"]]
    ruled = [{"y": row["y"] + 11} for row in rows] if is_stacked else []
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
                description="description",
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
                rows if is_stacked else [],
                label | halo | {"limit": label_room},
                y="words",
                text="label",
            ),
            layer("text", rows, label | {"limit": label_room}, y="words", text="label"),
            layer("text", rows, value | {"color": MUTED}, y="words", text="text"),
        ],
        width=width,
        height=height,
        padding={"left": left, "right": right, "top": 2, "bottom": AXIS_ROOM},
    )


def _bar(row: Spec, origin: float) -> Spec:
    fill = style.PALE_RED if row["mean"] < origin else style.PALE_BLUE
    return row | {"at": origin, "fill": fill, "top": row["y"] - 6, "bottom": row["y"] + 6}
