"""What the reports on a tournament and on a ladder share."""

from collections.abc import Iterator, Sequence

from ...results.base import BASELINE, Conditions
from ...results.skill import SkillConditions, SkillResult
from ...text import counted
from ..document.blocks import Block, Bullets, Heading, Paragraph
from ..document.wording import listed, where
from .answer import MOST_NOTICES
from .assumptions import INTERVALS, changed_settings, guesses, no_secrets_note

DETAILED_CASES = 6  # past this, a report is a summary unless it is asked for in full


def opening(result: SkillResult, kind: str) -> Iterator[Block]:
    """The report's title, and a warning if the result is partial."""
    yield Heading(f"{result.title}: {kind}", 1)
    if result.partial:
        yield Paragraph(f"PARTIAL RESULT: stopped after {counted(result.games, 'game')}.")


def case_name(case: SkillConditions, with_role: bool = True) -> str:
    """A case by its players and sweep, then any variant and role: "4 players, d6, as hunter"."""
    name = where(case)
    if case.variant != BASELINE:
        name += f", {case.variant}"
    if case.role and with_role:
        name += f", as {case.role}"
    return name


def sides_note(cases: Sequence[SkillConditions]) -> str:
    """Sentences on how strategies are compared in a game with sides, and what other roles play."""
    played: dict[str, dict[str, None]] = {}
    for role, label in (pair for case in cases for pair in case.others.items()):
        played.setdefault(role, {})[label] = None
    others = "; ".join(f"{role}: {listed(labels, 'or')}" for role, labels in played.items())
    return (
        "Each strategy takes every seat of one role, and its win rate is that role's side's. "
        f"The other roles play as the scenario has them ({others})."
    )


def par_note(cases: Sequence[SkillConditions]) -> str:
    """A sentence that gives par, the win rate of a player among equals, at each player count."""
    counts = sorted({case.players for case in cases if case.has_rivals})
    shares = listed((f"{1 / count:.0%} with {count}" for count in counts), most=8)
    return f"A shared win is split, so par is {shares} players, less any draws."


def unfinished(result: SkillResult, games: int) -> str:
    """A warning that this many games were stopped at a limit; or "" if none were."""
    if not games:
        return ""
    limits = listed(result.limits, "or")
    return (
        f"Unfinished at {limits}: {counted(games, 'game')}. Nobody wins those, and a verdict "
        f"stands only if it would whoever won them. Raise {limits} to let them finish."
    )


def closing(
    result: SkillResult, cases: Sequence[Conditions], method: list[str], strategies: Sequence[str]
) -> Iterator[Block]:
    """The section "What this rests on", with the report's own `method` among its points."""
    if cases:
        yield Heading("What this rests on")
        yield Bullets(
            [
                f"{counted(result.games, 'game')} in all, seed {result.seed}. {INTERVALS}",
                *method,
                *no_secrets_note(result, strategies),
                *changed_settings(cases, result.defaults, lambda case: case.settings),
                *guesses(result, cases),
                *result.caveats,
                *result.notices[:MOST_NOTICES],
            ]
        )
