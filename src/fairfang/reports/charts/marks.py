"""Figures, ready to be drawn."""

from ...results.base import Estimate, Figure
from ..document.pictures import ChartMark
from ..document.wording import PERCENT, changed, measured, scale

RATE = Figure(label="rate", is_rate=True)
WHISKERS = "Each line is a 95% interval."
MOST_MARKS = 30  # in a picture


def scaled(value: Estimate, factor: float = PERCENT, less: float = 0) -> Estimate:
    return Estimate(*((each - less) * factor for each in (value.mean, value.low, value.high)))


def mark(
    label: str, value: Estimate, figure: Figure = RATE, verdict: str | None = None
) -> ChartMark:
    return ChartMark(label, scaled(value, scale(figure)), measured(value, figure), verdict or "")


def change_mark(label: str, value: Estimate, figure: Figure, verdict: str = "") -> ChartMark:
    return ChartMark(label, scaled(value, scale(figure)), changed(value, figure), verdict)


def first_of(shown: int, whole: int) -> str:
    return f" These are the first {shown:,} of {whole:,}." * (shown < whole)
