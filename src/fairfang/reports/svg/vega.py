"""The parts of a chart in Vega-Lite. Users' text goes in as data, never into an expression."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..document.pictures import ChartMark, Limits
from . import style
from .style import FAINT, INK, MUTED, WIDTH

Spec = dict[str, Any]  # a Vega-Lite chart, a part of one, or a row of its data

HEIGHT = 190
AXIS_ROOM = 42  # pixels below a chart, for an axis and its title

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


def chart(layers: Iterable[Spec], **size: Any) -> Spec:
    """A chart of those layers that have data.

    Unless it is given its own size and padding, it fits its axes and legend into the usual width.
    """
    fitted = {
        "width": WIDTH,
        "height": HEIGHT,
        "autosize": {"type": "fit-x", "contains": "padding"},
    }
    whole = {"autosize": {"type": "none", "contains": "content"}} | size if size else fitted
    with_data = [part for part in layers if part["data"]["values"]]
    return {"config": CONFIG, "layer": with_data, **whole}


def layer(kind: str, rows: Iterable[Mapping[str, Any]], look: Spec, **channels: Any) -> Spec:
    """One layer of a chart: a mark of this `kind` and `look` for each row of data.

    A channel that is given as text takes that field as it is: as pixels, a colour or words.
    """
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


def axis_of(field: str, title: str, domain: Sequence[float], **axis: Any) -> Spec:
    """The channel that places a numeric field along an axis, which covers exactly `domain`."""
    scale = {"domain": list(domain), "nice": False, "zero": False}
    return {"field": field, "type": "quantitative", "scale": scale, "title": title, "axis": axis}


def spanning(values: Iterable[float | None], floor: float | None = None) -> tuple[float, float]:
    """The ends of an axis that takes in these values, with some room except at the `floor`."""
    known = [value for value in values if value is not None]
    least, most = min(known), max(known)
    room = (most - least) * 0.05 or abs(most) * 0.1 or 1
    return least if least == floor else least - room, most + room


def bounded(limits: Limits, span: Sequence[float]) -> tuple[float, float]:
    """Limits with each open end closed at that end of an axis's `span`."""
    return span[0] if limits[0] is None else limits[0], span[1] if limits[1] is None else limits[1]


def mark_fields(mark: ChartMark, group: str = "") -> Spec:
    """A mark as a row of a chart's data. `group` begins its description, for screen readers."""
    text = " ".join(filter(None, [mark.text, mark.verdict]))
    name = f"{group}, {mark.label}" if group else mark.label
    return {
        **{"mean": mark.value.mean, "low": mark.value.low, "high": mark.value.high},
        **{"label": mark.label, "text": text, "tone": style.VERDICT_COLOURS.get(mark.verdict, INK)},
        "description": f"{name}: {text}",
    }
