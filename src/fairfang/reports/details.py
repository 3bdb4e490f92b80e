"""All that is known about a few cells that differ only in their number of players."""

from collections.abc import Callable, Iterator

from ..result import SEAT_GAP, TURNS, Cell, Comparison, Result
from .document import Block, Chart, Row, Table
from .wording import PERCENT, changed, counted, interval, measured, percent, titled

Entry = Callable[[Cell], str]


def details(result: Result, cells: list[Cell]) -> Iterator[Block]:
    header = [counted(cell.players, "player") for cell in cells]

    def table(title: str, entries: dict[str, Entry]) -> Table:
        rows: list[Row] = [[label, *map(entry, cells)] for label, entry in entries.items()]
        return Table([title, *header], [row for row in rows if any(row[1:])])

    seats = range(max(cell.players for cell in cells))
    yield table("Win rate, %", {f"Seat {seat + 1}": _win_rate(seat) for seat in seats})
    if cells[0].versus_baseline:
        changes = {f"Seat {seat + 1}, points": _win_rate_change(seat) for seat in seats}
        for name in SEAT_GAP, TURNS, *cells[0].metrics_by_seat:
            changes[titled(result.figures[name], as_change=True)] = _change(result, name)
        yield table("Against baseline", changes)
    percentiles = {_percentile_name(p): _percentile(p) for p in cells[0].lengths.percentiles}
    yield table("Length, turns", {"Mean": mean_length, **percentiles})
    for title, cell in zip(header, cells, strict=True):
        yield Chart(title, cell.lengths.histogram)

    endings = {name.capitalize(): figure(result, name) for name in cells[0].endings}
    endings["Shared win"] = lambda cell: percent(cell.shared_rate) if cell.shared else ""
    endings["Drawn"] = lambda cell: percent(cell.draw_rate) if cell.draws else ""
    endings["Unfinished"] = lambda cell: percent(cell.unfinished_rate) if cell.unfinished else ""
    yield table("Endings, %", endings)
    if names := cells[0].metrics_by_seat:
        yield table("Metrics", {titled(result.figures[n]): figure(result, n) for n in names})
    kinds = "typical", "shortest", "longest", "unfinished"
    examples = {kind.capitalize(): _example(kind) for kind in kinds}
    yield table("Games to replay", {"Cell": lambda cell: str(cell.number), **examples})


def figure(result: Result, name: str) -> Entry:
    return lambda cell: measured(cell.figure(name), result.figures[name])


def mean_length(cell: Cell) -> str:
    return _at_least(cell) + interval(cell.turns)


def _at_least(cell: Cell) -> str:
    return ">= " * cell.lengths.lower_bounds


def _win_rate(seat: int) -> Entry:
    return lambda cell: percent(cell.win_rate[seat]) if seat < cell.players else ""


def _percentile_name(percentile: str) -> str:
    return "Median" if percentile == "50" else f"{percentile}th percentile"


def _percentile(percentile: str) -> Entry:
    def entry(cell: Cell) -> str:
        value = cell.lengths.percentiles[percentile]
        span = "±0" if value.low == value.high else f"({value.low:.0f}–{value.high:.0f})"
        return f"{_at_least(cell)}{value.mean:.0f} {span}"

    return entry


def _versus(cell: Cell) -> Comparison:
    assert cell.versus_baseline
    return cell.versus_baseline


def _win_rate_change(seat: int) -> Entry:
    def entry(cell: Cell) -> str:
        if seat >= cell.players:
            return ""
        stands = _versus(cell).differs.win_rate[seat]
        return interval(_versus(cell).win_rate[seat], PERCENT, "+") + " *" * stands

    return entry


def _change(result: Result, name: str) -> Entry:
    def entry(cell: Cell) -> str:
        value, stands = _versus(cell).figure(name), bool(_versus(cell).differs.figure(name))
        return changed(value, result.figures[name]) + " *" * stands if value else ""

    return entry


def _example(kind: str) -> Entry:
    def entry(cell: Cell) -> str:
        found = cell.examples.get(kind)
        return f"{found.game} ({counted(found.turns, 'turn')})" if found else ""

    return entry
