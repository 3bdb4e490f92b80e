"""The tables on what a learned player does, which its summary and its details share."""

from collections.abc import Callable

from ...results.base import Estimate
from ...results.learning import Circumstance, LearnedPlay, Learning
from ..document.blocks import Judged, TableBlock, TableRow
from ..document.wording import case_name, figure_of, in_words, measured

HABITS_TITLE = "What it chooses, as % of its choices"
DEPARTURES_TITLE = "Where it differs from {}, as % of its choices"


def strength_table(learning: Learning) -> TableBlock:
    """A row for each case, with the player's figure beside that of the strategy it must beat."""
    rows: list[TableRow] = []
    for play in learning.cases:
        strength, figure = play.strength, figure_of(play.strength)
        own, rival = (measured(each, figure, "%") for each in (strength.own, strength.rival))
        against = learning.names.strategy(strength.against)
        rows.append([case_name(learning, play), Judged(own, strength.verdict), against, rival])
    does = "scores" if all(play.strength.by_score for play in learning.cases) else "wins"
    return TableBlock(["With", f"It {does}", "Its rival", f"The rival {does}"], rows)


def habit_table(
    learning: Learning, play: LearnedPlay, text: Callable[[Estimate], str]
) -> TableBlock:
    """A row for each move: its share early, late and in all, and the rival's in its place."""
    early, late = f"Early, to turn {play.early_until}", f"Late, from turn {play.late_from}"
    header = ["", early, late, "In all", f"By {learning.names.strategy(play.strength.against)}"]
    rows = [[h.move, *map(text, (h.early, h.late, h.overall, h.rival))] for h in play.habits]
    return TableBlock(header, rows)


def departure_table(play: LearnedPlay, text: Callable[[Estimate], str]) -> TableBlock:
    """A row for each move that it makes in place of another."""
    rows = [[d.move, d.instead_of, text(d.share), _when(d.when)] for d in play.departures]
    return TableBlock(["It chooses", "In place of", "Share", "Typically when"], rows)


def _when(when: Circumstance | None) -> str:
    if not when:
        return ""
    return f"{in_words(when.field)} = {when.value:,.0f} (else {when.otherwise:,.0f})"
