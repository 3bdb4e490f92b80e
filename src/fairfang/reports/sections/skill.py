"""What the reports on a tournament and on a ladder share."""

from collections.abc import Iterator, Sequence

from ...results.base import BASELINE, Conditions
from ...results.skill import SkillConditions, SkillResult
from ...text import counted
from ..document.blocks import Block, Bullets, Heading, Paragraph
from ..document.wording import listed, where
from .answer import MOST_NOTICES
from .assumptions import INTERVALS, changes, guesses, open_secrets

DETAILED = 6  # cases; past this, a report is a summary unless it is asked for in full


def opening(study: SkillResult, kind: str) -> Iterator[Block]:
    yield Heading(f"{study.title}: {kind}", 1)
    if study.partial:
        yield Paragraph(f"PARTIAL RESULT: stopped after {counted(study.games, 'game')}.")


def case_name(case: SkillConditions, with_role: bool = True) -> str:
    role = f", as {case.role}" * bool(case.role and with_role)
    return where(case) + f", {case.variant}" * (case.variant != BASELINE) + role


def sides_method(cases: Sequence[SkillConditions]) -> str:
    played: dict[str, dict[str, None]] = {}
    for role, label in (pair for case in cases for pair in case.others.items()):
        played.setdefault(role, {})[label] = None
    others = "; ".join(f"{role}: {listed(labels, 'or')}" for role, labels in played.items())
    return (
        "Each strategy takes every seat of one role, and its win rate is that role's side's. "
        f"The other roles play as the scenario has them ({others})."
    )


def par(cases: Sequence[SkillConditions]) -> str:
    counts = sorted({case.players for case in cases if case.has_rivals})
    shares = listed((f"{1 / count:.0%} with {count}" for count in counts), most=8)
    return f"A shared win is split, so par is {shares} players, less any draws."


def unfinished(study: SkillResult, games: int) -> str:
    limits = listed(study.limits, "or")
    return (
        f"Unfinished at {limits}: {counted(games, 'game')}. Nobody wins those, and a verdict "
        f"stands only if it would whoever won them. Raise {limits} to let them finish."
    ) * bool(games)


def closing(
    study: SkillResult, cases: Sequence[Conditions], method: list[str], strategies: Sequence[str]
) -> Iterator[Block]:
    if cases:
        yield Heading("What this rests on")
        yield Bullets(
            [
                f"{counted(study.games, 'game')} in all, seed {study.seed}. {INTERVALS}",
                *method,
                *open_secrets(study, strategies),
                *changes(cases, study.defaults, lambda case: case.settings),
                *guesses(study, cases),
                *study.caveats,
                *study.notices[:MOST_NOTICES],
            ]
        )
