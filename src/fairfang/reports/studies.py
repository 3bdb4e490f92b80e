"""What the reports on a tournament and on a ladder share."""

from collections.abc import Iterator, Sequence

from ..contests import Climb, Contest, Study
from ..result import BASELINE, Conditions
from ..text import counted
from .answer import MOST_NOTICES
from .document import Block, Bullets, Heading, Paragraph
from .grounds import INTERVALS, changes, guesses, open_secrets
from .wording import listed, where

DETAILED = 6  # cases; past this, a report is a summary unless it is asked for in full


def opening(study: Study, kind: str) -> Iterator[Block]:
    yield Heading(f"{study.title}: {kind}", 1)
    if study.partial:
        yield Paragraph(f"PARTIAL RESULT: stopped after {counted(study.games, 'game')}.")


def case_name(case: Conditions) -> str:
    return where(case) + f", {case.variant}" * (case.variant != BASELINE)


def par(cases: Sequence[Contest | Climb]) -> str:
    counts = sorted({case.players for case in cases if case.has_rivals})
    shares = listed((f"{1 / count:.0%} with {count}" for count in counts), most=8)
    return f"A shared win is split, so par is {shares} players, less any draws."


def unfinished(games: int) -> str:
    return (
        f"Unfinished at max_turns: {counted(games, 'game')}. Nobody wins those, and a verdict "
        "stands only if it would whoever won them. Raise max_turns to let them finish."
    ) * bool(games)


def closing(
    study: Study, cases: Sequence[Conditions], method: list[str], strategies: Sequence[str]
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
                *study.notices[:MOST_NOTICES],
            ]
        )
