"""The report on any analysis."""

from ..findings import Findings, Sensitivity, Tuning
from . import layout, sensitivity, tuning
from .document import Block


def report(result: Findings, full: bool = False) -> list[Block]:
    if isinstance(result, Tuning):
        return list(tuning.report(result, full))
    if isinstance(result, Sensitivity):
        return list(sensitivity.report(result, full))
    return list(layout.report(result, full))
