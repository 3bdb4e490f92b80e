"""The blocks that only a page, in HTML or Markdown, can show. Figures are in the units shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fairfang_kernels.parts.drawing import Drawing

from ...results.base import Estimate
from ...results.run import Histogram

Limits = tuple[float | None, float | None]  # the least and the most; None for an open end


@dataclass(frozen=True)
class Picture:
    """A chart or a map, as data. `reports.svg` draws each kind."""

    title: str
    caption: str


@dataclass(frozen=True)
class ChartMark:
    """One figure in a picture, with its interval and any verdict on it."""

    label: str
    value: Estimate
    text: str  # the figure as a reader sees it
    verdict: str = ""
    dots: Sequence[float] = ()  # values to draw in place of the mean


@dataclass(frozen=True)
class Ranges(Picture):
    """A chart with an interval on each row. A row of text titles those below it."""

    axis: str  # its title
    rows: Sequence[ChartMark | str]
    origin: float | None = None  # where a line is drawn
    has_bars: bool = False  # from the origin
    line: float | None = None  # where one more is drawn, such as at par
    allowed: Limits | None = None  # the part of the axis to shade
    reach: Sequence[float] = ()  # values that the axis must take in


@dataclass(frozen=True)
class Matrix(Picture):
    """A grid of tiles, each shaded by its value."""

    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[ChartMark | None]]]
    centre: float | None = None  # the shades go two ways from it
    reach: Sequence[float] = ()  # values that the shades must take in
    has_table: bool = False  # the tables that follow say just the same


@dataclass(frozen=True)
class Bars(Picture):
    """A histogram of game lengths or scores, with a line at the median."""

    axis: str  # its title
    histogram: Histogram
    median: float
    reach: Sequence[float] = ()  # values that the axis must take in


@dataclass(frozen=True)
class Lines(Picture):
    """A chart with a line for each series. `across` and `up` are the titles of its axes."""

    across: str
    up: str
    series: Mapping[str, Sequence[ChartMark]]  # each mark's label is its place across


@dataclass(frozen=True)
class Scatter(Picture):
    """A chart of one figure against another. `across` and `up` are the titles of its axes."""

    across: str
    up: str
    points: Sequence[tuple[ChartMark, ChartMark]]
    allowed: tuple[Limits, Limits]  # the part of each axis to shade


@dataclass(frozen=True)
class Map(Picture):
    """A board, perhaps shaded by a figure for each square."""

    board: Drawing
    marks: Sequence[ChartMark] = ()
