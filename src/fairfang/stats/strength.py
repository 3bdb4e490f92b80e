"""How `learned` fares against a game's best strategy, from the exams that ended its training."""

from collections.abc import Iterable, Sequence

from fairfang_kernels.engine.learners import Abstainer, Exam
from fairfang_kernels.model.strategies import LEARNED

from ..planning.cells import PlannedCell
from ..results.base import Strength
from ..text import as_json_value
from .training_luck import mean_of


def strengths(cells: Iterable[PlannedCell]) -> list[Strength]:
    """One for each set of rules that was learnt, at each effort, and in each role."""
    found = {}
    for cell in cells:
        for effort, panel in cell.match.learners.panels.items():
            if isinstance(effort, Abstainer):
                continue
            by_role = zip(*(learner.exams for learner in panel.learners), strict=True)
            for place, exams in enumerate(by_role):
                if (panel.digest, place) not in found:
                    found[panel.digest, place] = strength_of(cell, effort, exams)
    return list(found.values())


def strength_of(cell: PlannedCell, effort: float, exams: Sequence[Exam]) -> Strength:
    """What the exams of a cell's learners show, in one role."""
    gain = mean_of(exam.own.wins - exam.rival.wins for exam in exams)
    by_score = bool(cell.match.game.score) and gain.low == gain.high == 0
    if by_score:
        gain = mean_of(exam.own.score - exam.rival.score for exam in exams)
    own = (exam.own.score if by_score else exam.own.wins for exam in exams)
    rival = (exam.rival.score if by_score else exam.rival.wins for exam in exams)
    return Strength(
        variant=cell.variant,
        players=cell.players,
        sweep=as_json_value(cell.sweep),
        strategy=LEARNED if effort == 1 else f"{LEARNED}(effort={effort:.15g})",
        role=exams[0].role,
        against=exams[0].against,
        by_score=by_score,
        own=mean_of(own) if by_score else mean_of(own, (0, 1)),
        rival=mean_of(rival) if by_score else mean_of(rival, (0, 1)),
        gain=gain,
        verdict="better" if gain.low > 0 else "worse" if gain.high < 0 else "undecided",
    )
