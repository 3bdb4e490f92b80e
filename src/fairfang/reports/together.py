"""The answer for a table with no rivals: a co-operative game, or a solo one."""

from collections.abc import Iterator

from ..result import Cell, Estimate
from .wording import by_case, listed, percent, percentile


def sentences(cells: list[Cell], has_variants: bool) -> Iterator[str]:
    """`cells` are the baseline's."""
    subject = "the player" if all(cell.players == 1 for cell in cells) else "the table"
    opening = f"Under the baseline rules, {subject}" if has_variants else subject.capitalize()
    rates = by_case(cells, lambda cell: cell.table_win_rate, lambda rate: percent(rate, "%"))
    yield f"{opening} wins {rates}."
    yield _losses(cells)
    if medians := by_case(cells, lambda cell: cell.score_percentiles.get("50"), percentile):
        yield f"The median score is {medians}."


def _losses(cells: list[Cell]) -> str:
    if not (lost := [cell for cell in cells if cell.losses]):
        return "No game was lost."
    ways = list(dict.fromkeys(name for cell in lost for name in cell.lost_by))
    if len(ways) == 1:
        return "" if len(cells[0].endings) == 1 else f'Every loss ends as "{ways[0]}".'
    if first := next((w for w in ways if all(_leads(w, cell.lost_by) for cell in lost)), None):
        rates = by_case(lost, lambda cell: cell.lost_by[first], lambda rate: percent(rate, "%"))
        return f'The commonest loss is "{first}": of all games, {rates}.'
    quoted = [f'"{way}"' for way in ways]
    return f"Games are lost as {listed(quoted, 'or')}, and no one of these is always the commonest."


def _leads(way: str, ways: dict[str, Estimate]) -> bool:
    return way in ways and all(ways[way].low > ways[other].high for other in ways if other != way)
