"""Figures as the marks that pictures are made of, and the words that captions share."""

from ...results.base import Estimate, Figure
from ..document.pictures import ChartMark
from ..document.wording import PERCENT, RATE, changed, measured, scale

INTERVALS_NOTE = "Each line is a 95% interval."
UPRIGHT_INTERVALS_NOTE = "Each upright line is a 95% interval."
MOST_MARKS = 30  # in a picture
MOST_PANELS = 4  # charts of one kind for one figure


def scaled(value: Estimate, factor: float = PERCENT, less: float = 0) -> Estimate:
    """An estimate with `less` taken from it, and then multiplied by `factor`."""
    return Estimate(*((number - less) * factor for number in (value.mean, value.low, value.high)))


def mark(
    label: str, value: Estimate, figure: Figure = RATE, verdict: str | None = None
) -> ChartMark:
    """The mark for a figure's value, in the units that are shown."""
    return ChartMark(label, scaled(value, scale(figure)), measured(value, figure), verdict or "")


def change_mark(label: str, value: Estimate, figure: Figure, verdict: str = "") -> ChartMark:
    """The mark for a change in a figure, whose text has a sign."""
    return ChartMark(label, scaled(value, scale(figure)), changed(value, figure), verdict)
