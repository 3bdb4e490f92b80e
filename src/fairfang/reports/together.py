"""The answer for a table with no rivals: a co-operative game, or a solo one."""

from collections.abc import Callable, Iterator

from ..result import Cell, Estimate
from ..text import counted
from .wording import listed, percent, percentile, where


def sentences(cells: list[Cell], has_variants: bool) -> Iterator[str]:
    """`cells` are the baseline's."""
    subject = "the player" if all(cell.players == 1 for cell in cells) else "the table"
    opening = f"Under the baseline rules, {subject}" if has_variants else subject.capitalize()
    rates = _by_case(cells, lambda cell: cell.table_win_rate, lambda rate: percent(rate, "%"))
    yield f"{opening} wins {rates}."
    yield _losses(cells)
    if medians := _by_case(cells, lambda cell: cell.score_percentiles.get("50"), percentile):
        yield f"The median score is {medians}."


def _by_case(
    cells: list[Cell], figure: Callable[[Cell], Estimate | None], say: Callable[[Estimate], str]
) -> str:
    found = [(value, cell) for cell in cells if (value := figure(cell))]
    if len(found) > 1 and cells[0].sweep:
        found.sort(key=lambda each: each[0].mean)
        least, most = (f"{say(value)} with {where(cell)}" for value, cell in (found[0], found[-1]))
        return f"from {least}, to {most}"
    counts = [counted(cell.players, "player") for _, cell in found[:1]]
    counts += [str(cell.players) for _, cell in found[1:]]
    return listed((f"{say(v)} with {n}" for (v, _), n in zip(found, counts, strict=True)), most=8)


def _losses(cells: list[Cell]) -> str:
    if not (lost := [cell for cell in cells if cell.losses]):
        return "No game was lost."
    ways = list(dict.fromkeys(name for cell in lost for name in cell.lost_by))
    if len(ways) == 1:
        return "" if len(cells[0].endings) == 1 else f'Every loss ends as "{ways[0]}".'
    if first := next((w for w in ways if all(_leads(w, cell.lost_by) for cell in lost)), None):
        rates = _by_case(lost, lambda cell: cell.lost_by[first], lambda rate: percent(rate, "%"))
        return f'The commonest loss is "{first}": of all games, {rates}.'
    quoted = [f'"{way}"' for way in ways]
    return f"Games are lost as {listed(quoted, 'or')}, and no one of these is always the commonest."


def _leads(way: str, ways: dict[str, Estimate]) -> bool:
    return way in ways and all(ways[way].low > ways[other].high for other in ways if other != way)
