"""Warnings that go right under an answer, since they limit or muddy it."""

from collections.abc import Iterator

from ...results.base import About, Status
from ...results.figures import FACTION_GAP, FigureName
from ...results.run import Result
from ..document.wording import count_of, listed, points
from . import no_verdict
from .assumptions import no_secrets_note
from .strength import weakness_warnings

MOST_NOTICES = 5
MOST_UNTAKEN = 5  # variants that get a sentence each


def cautions(result: Result, status: Status | None) -> Iterator[str]:
    """The warnings on a run, the gravest first. An answer of undecided `status` gets advice."""
    cells = result.cells
    yield from no_verdict.sentences(result)
    if stopped := sum(cell.unfinished for cell in cells):
        limits = listed(result.limits, "or")
        yield (
            f"Unfinished at {limits}: {stopped:,} of {sum(cell.games for cell in cells):,} games. "
            "Nobody wins those, and every figure counts only the turns that they got. "
            f"Raise {limits} to let them finish."
        )
    yield from weakness_warnings(result)
    yield from no_secrets_note(result, (label for c in cells for label in c.strategy_labels()))
    yield from _untaken(result)
    yield from result.notices[:MOST_NOTICES]
    if result.capped and result.precision:
        yield (
            f"The precision of {points(result.precision)} was not reached in "
            f"{count_of(len(result.capped), len(cells), 'part')} of the run: play stopped at "
            f"max_games, {result.games_per_cell:,}."
        )
    if result.precision and result.strengths:
        yield "The precision covers the dice. A margin may be wider, as the learners differ too."
    yield from _mixed_causes(result)
    if status == "undecided" and not stopped and not any(cell.no_verdict for cell in cells):
        is_open = (j.goal.figure for j in result.goals if j.status == "undecided" and j.worst)
        if any(FigureName.parse(figure).is_shape for figure in is_open):
            yield "To decide a goal on the shape, raise games and playouts under [shape]."
        else:
            yield how_to_settle(result)


def how_to_settle(result: About) -> str:
    """A sentence on what would narrow a result's margins."""
    if result.strengths:
        return (
            "More games may settle what is undecided. But the margins also allow for how the "
            "learners differ, which only more effort can narrow."
        )
    return "More games may settle what is undecided: four times as many halve each margin."


def _untaken(result: Result) -> Iterator[str]:
    """A sentence for each of the first variants that change something which nobody then takes."""
    standings = [standing for standing in result.ranking if standing.untaken]
    for standing in standings[:MOST_UNTAKEN]:
        cells = [cell for cell in result.cells if cell.variant == standing.variant]
        cases = sum(bool(cell.untaken) for cell in cells)
        place = f" in {count_of(cases, len(cells))}" if len(cells) > 1 else ""
        yield (
            f"Variant {standing.variant} changes {listed(standing.untaken)}, which nobody took"
            f"{place}. So its figures may show the game without that, and not what the change "
            "does: try a strategy that takes it."
        )
    if rest := [standing.variant for standing in standings[MOST_UNTAKEN:]]:
        yield f"Also changing something that nobody took: {listed(rest)}."


def _mixed_causes(result: Result) -> Iterator[str]:
    """Sentences on gaps that have a verdict, but more than one cause."""
    uneven = [cell for cell in result.cells if len(set(cell.strategy_labels())) > 1]
    by_role = (c for c in uneven if isinstance(c.strategies, dict) and c.verdict_on(FACTION_GAP))
    if mixed := dict.fromkeys(cell.variant for cell in by_role):
        yield (
            f"In {listed(mixed)}, factions play different strategies, so the faction gap there "
            "mixes skill with strength."
        )
    if any(cell.verdict and len(set(cell.roles or ())) > 1 for cell in result.cells):
        yield (
            "Roles are fixed by seat, so the seat gap mixes their strength with seat order. "
            'roles = "all" tells the two apart.'
        )
