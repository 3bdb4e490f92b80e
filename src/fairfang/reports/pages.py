"""The report on any analysis."""

from ..contests import Ladder, Tournament
from ..findings import Findings, Sensitivity, Tuning, WithGoals
from . import ladder, layout, sensitivity, terminal, tournament, tuning
from .document import Block
from .wording import listed


def report(result: Findings, full: bool = False) -> list[Block]:
    if isinstance(result, Tuning):
        return list(tuning.report(result, full))
    if isinstance(result, Sensitivity):
        return list(sensitivity.report(result, full))
    if isinstance(result, Tournament):
        return list(tournament.report(result, full))
    if isinstance(result, Ladder):
        return list(ladder.report(result, full))
    return list(layout.report(result, full))


def show(result: Findings, full: bool = False) -> None:
    """Print its report, as the command would."""
    terminal.show(report(result, full))


def unmet(result: WithGoals) -> str:
    """In one line, why it does not meet its goals."""
    if isinstance(result, Tuning):
        return "no finalist is shown to meet every goal"
    if isinstance(result, Sensitivity):
        sets = listed(each.number for each in result.sets if each.goals != "met")
        return f"the goals are not all shown to be met in these sets: {sets}"
    failing = [each for each in result.goals if each.status != "met"]
    return listed((f'"{j.goal.text}" is {j.status} in {j.variant}' for j in failing), most=3)
