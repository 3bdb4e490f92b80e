"""What the reports on a tournament and on a ladder share."""

from collections.abc import Iterator, Sequence

from ...results.base import Conditions
from ...results.skill import Duel, SkillConditions, SkillResult
from ...text import counted
from ..document.blocks import Block, Bullets, Heading, Judged, Paragraph
from ..document.wording import listed
from .assumptions import INTERVALS, changed_settings, guesses, no_secrets_note
from .cautions import MOST_NOTICES
from .strength import weakness_warnings

DETAILED_CASES = 6  # past this, a report is a summary unless it is asked for in full


def stopped(result: SkillResult) -> str:
    """A warning that the result is partial; "" if it is whole."""
    return (
        f"PARTIAL RESULT: stopped after {counted(result.games, 'game')}." if result.partial else ""
    )


def cautions(result: SkillResult, unfinished: int, strategies: Sequence[str]) -> Iterator[str]:
    """The warnings that go under the answer. `unfinished` games were stopped at a limit."""
    if result.partial:
        yield stopped(result)
    if unfinished:
        limits = listed(result.limits, "or")
        yield (
            f"Unfinished at {limits}: {counted(unfinished, 'game')}. Nobody wins those, and a "
            f"verdict stands only if it would whoever won them. Raise {limits} to let them finish."
        )
    yield from weakness_warnings(result)
    yield from no_secrets_note(result, strategies)
    yield from result.notices[:MOST_NOTICES]


def duel_verdict(ours: Duel, theirs: Duel, figure: str = "") -> Judged:
    """A table's entry that says how a strategy does against another, given both their duels."""
    return Judged(figure, "better" if ours.beats else "worse" if theirs.beats else "undecided")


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


def split_note(has_many_winners: bool) -> Iterator[Block]:
    """A paragraph on what the tables count, if games usually have several winners."""
    if has_many_winners:
        yield Paragraph(
            "Games usually have several winners. The tables below split each win among them, so "
            "they give a share of the wins, and not of the games."
        )


def par_note(cases: Sequence[SkillConditions]) -> str:
    """A sentence that gives par, the win rate of a player among equals, at each player count."""
    counts = sorted({case.players for case in cases if case.has_rivals})
    shares = listed((f"{1 / count:.0%} with {count}" for count in counts), most=8)
    return f"A shared win is split, so par is {shares} players, less any draws."


def closing(result: SkillResult, cases: Sequence[Conditions], method: list[str]) -> Iterator[Block]:
    """The section "What this rests on", with the report's own `method` among its points."""
    if cases:
        yield Heading("What this rests on")
        yield Bullets(
            [
                f"{counted(result.games, 'game')} in all, seed {result.seed}. {INTERVALS}",
                *method,
                *changed_settings(cases, result.defaults, lambda case: case.settings),
                *guesses(result, cases),
            ]
        )
