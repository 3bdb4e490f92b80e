"""The parts of a report that only a page can show. Figures are in the units that are shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fairfang_kernels.parts.drawing import Drawing

from ...results.base import Estimate
from ...results.run import Histogram

Limits = tuple[float | None, float | None]


@dataclass(frozen=True)
class Picture:
    title: str
    caption: str


@dataclass(frozen=True)
class ChartMark:
    label: str
    value: Estimate
    text: str  # the same, as a reader sees it
    verdict: str = ""
    dots: Sequence[float] = ()  # in place of the mean


@dataclass(frozen=True)
class Ranges(Picture):
    """An interval on each row. A row of text titles those below it."""

    axis: str
    rows: Sequence[ChartMark | str]
    origin: float | None = None  # where a line is drawn
    has_bars: bool = False  # from the origin
    allowed: Limits | None = None
    reach: Sequence[float] = ()  # values that the axis must take in


@dataclass(frozen=True)
class Matrix(Picture):
    """Shaded by value."""

    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[ChartMark | None]]]
    centre: float | None = None  # the shades go two ways from it
    reach: Sequence[float] = ()  # values that the shades must take in
    has_table: bool = False  # the tables that follow say just the same


@dataclass(frozen=True)
class Bars(Picture):
    histogram: Histogram
    median: float
    reach: Sequence[float] = ()


@dataclass(frozen=True)
class Lines(Picture):
    across: str
    up: str
    series: Mapping[str, Sequence[ChartMark]]  # each mark's label is its place across


@dataclass(frozen=True)
class Scatter(Picture):
    across: str
    up: str
    points: Sequence[tuple[ChartMark, ChartMark]]
    allowed: tuple[Limits, Limits]


@dataclass(frozen=True)
class Map(Picture):
    """A board, perhaps shaded by a figure for each square."""

    board: Drawing
    marks: Sequence[ChartMark] = ()
