"""The report on a run: the answer, the grids, the details, and what it all rests on."""

from collections.abc import Callable, Iterator

from ..result import BASELINE, Cell, Result
from .answer import answer, grouped
from .details import details, figure, mean_length
from .document import Block, Bullets, Heading, Judged, Paragraph, Row, Table, command
from .grounds import grounds
from .wording import bare, conditions, counted, percent, titled

DETAILED_CELLS = 8  # past this, a report is a summary unless it is asked for in full
GRID_ROWS = 40
COLUMNS = 3  # player counts that fit side by side in 80 characters


def report(result: Result, full: bool = False) -> list[Block]:
    blocks: list[Block] = [Heading(": ".join(filter(None, [result.title, result.question])), 1)]
    played = sum(cell.games for cell in result.cells)
    if result.partial:
        blocks.append(Paragraph(f"PARTIAL RESULT: stopped after {counted(played, 'game')}."))
    if not result.cells:
        return blocks
    rows = list(grouped(result.cells, lambda cell: (repr(cell.sweep), cell.variant)).values())
    shown = rows if full else rows[:GRID_ROWS]
    blocks += [Bullets(answer(result)), Heading("Seat gap, points"), *_grid(shown, _verdict)]
    if full or len(result.cells) <= DETAILED_CELLS:
        blocks += _details(result, rows)
    else:
        blocks += _summary(result, shown, len(rows))
    return [
        *blocks,
        *_replay(result),
        Heading("What this rests on"),
        Bullets(grounds(result, full)),
    ]


def _verdict(cell: Cell) -> str | Judged:
    return Judged(percent(cell.seat_gap), str(cell.verdict)) if cell.seat_gap else "no rivals"


def _grid(rows: list[list[Cell]], entry: Callable[[Cell], str | Judged]) -> Iterator[Table]:
    """Variants down, player counts across, under a title for each point of the sweep."""
    counts = list(dict.fromkeys(cell.players for row in rows for cell in row))
    for start in range(0, len(counts), COLUMNS):
        across = counts[start : start + COLUMNS]
        lines: list[Row] = []
        only_baseline = all(row[0].variant == BASELINE for row in rows)
        for row in rows:
            label, point = row[0].variant, conditions(row[0].sweep)
            if point and only_baseline:
                label = ", ".join(map(bare, row[0].sweep.values()))
            elif point and label == BASELINE:
                lines.append([point])
            entries = {cell.players: entry(cell) for cell in row}
            lines.append([label, *(entries.get(count, "") for count in across)])
        corner = ", ".join(rows[0][0].sweep) * only_baseline or "Variant"
        yield Table([corner, *(counted(count, "player") for count in across)], lines)


def _details(result: Result, rows: list[list[Cell]]) -> Iterator[Block]:
    for row in rows:
        name = ", ".join(filter(None, [row[0].variant, conditions(row[0].sweep)]))
        yield Heading(f"Details: {name}" if len(rows) > 1 else "Details")
        for start in range(0, len(row), COLUMNS):
            yield from details(result, row[start : start + COLUMNS])
    if any(cell.versus_baseline for cell in result.cells):
        yield Paragraph("* marks a change that stands after allowing for all the comparisons made.")


def _summary(result: Result, shown: list[list[Cell]], rows: int) -> Iterator[Block]:
    for name in result.watch:
        yield Heading(titled(result.figures[name]))
        yield from _grid(shown, figure(result, name))
    yield Heading("Mean length, turns")
    yield from _grid(shown, mean_length)
    cut = f"The grids show {len(shown)} of {rows:,} rows. " * (len(shown) < rows)
    yield Paragraph(
        f"{cut}This is a summary of {len(result.cells):,} cells. Add --full for each cell's win "
        "rates, lengths, endings, metrics and games worth a look."
    )


def _replay(result: Result) -> Iterator[Block]:
    cell = next((cell for cell in result.cells if cell.unfinished), result.cells[0])
    kind = "unfinished" if cell.unfinished else "typical"
    found = (f"{name} {example.game}" for name, example in cell.examples.items())
    yield Heading("Replay")
    yield Paragraph(f"Games of cell {cell.number}: {', '.join(found)}. To watch the {kind} one:")
    which = "--cell", str(cell.number), "--game", str(cell.examples[kind].game)
    yield command("replay", result.scenario or "SCENARIO", *result.overrides, *which)
