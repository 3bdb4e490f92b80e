"""All that is known about a few cells that differ only in their number of players."""

from collections.abc import Callable, Iterator

from fairfang_kernels.model.metrics import CONTEST_WON

from ...results.figures import (
    GAPS,
    SCORE,
    SHAPE,
    TABLE_WINS,
    TURNS,
    part_of,
    win_rate_of,
)
from ...results.run import Cell, Comparison, Result
from ...text import capital, counted
from ..charts.cells import lengths as lengths_pictures
from ..charts.cells import scores as score_pictures
from ..document.blocks import Block, TableBlock, TableRow, TextHistogram
from ..document.wording import (
    PERCENT,
    changed,
    interval,
    measured,
    percent,
    percentile,
    rival_title,
    spelt,
    titled,
)
from . import factions

Entry = Callable[[Cell], str]  # what one row of a table shows for a cell


def details(result: Result, cells: list[Cell], full: bool) -> Iterator[Block]:
    """Tables of win rates, changes, lengths, endings, metrics and games, a column for each cell."""
    if result.sides:
        sides = {capital(side): figure_entry(result, win_rate_of(side)) for side in result.sides}
        yield from _table("Win rate, %", cells, sides)
    elif not all(cell.table_win_rate for cell in cells):
        seats = range(max(cell.players for cell in cells))
        title = "Share of the wins, %" if any(c.whole_win_rate for c in cells) else "Win rate, %"
        yield from _table(title, cells, {_seat(s, cells): _win_rate(s) for s in seats})
    whole = {
        rival_title(rivalry, name): _whole_win_rate(name)
        for cell in cells
        for rivalry in cell.rivalries().values()
        for name in rivalry.rates
    }
    yield from _table("Wins alone or not, %", cells, whole)
    yield from optional_tables(result, cells, full)
    if cells[0].versus_baseline:
        yield from _table("Against baseline", cells, _changes(result, cells))
    lengths = {_percentile_name(p): _length(p) for p in cells[0].lengths.percentiles}
    yield from _table("Length, turns", cells, {"Mean": mean_length, **lengths})
    for cell in cells:
        longer = cell.lengths.histogram.longer
        beyond = f", {longer:,} longer not shown" if longer else ""
        title = f"{counted(cell.players, 'player')} (games by turns{beyond})"
        yield TextHistogram(title, cell.lengths.histogram)
    yield from lengths_pictures(cells)

    named = cells[0].endings if len(cells[0].endings) > 1 else ()
    endings = {spelt(name): figure_entry(result, name) for name in named}
    endings["Shared win"] = lambda cell: percent(cell.shared_rate) if cell.shared else ""
    endings["Drawn"] = lambda cell: percent(cell.draw_rate) if cell.draws else ""
    endings["Lost by all"] = lambda c: percent(c.loss_rate) if c.losses and c.seat_gap else ""
    endings["Unfinished"] = lambda cell: percent(cell.unfinished_rate) if cell.unfinished else ""
    yield from _table("Endings, %", cells, endings)
    names = [name for name in cells[0].metrics_by_seat if name not in result.standings]
    metrics = {titled(result.figures[name]): figure_entry(result, name) for name in names}
    yield from _table("Metrics", cells, metrics)
    if full:
        kinds = "typical", "shortest", "longest", "unfinished"
        examples = {kind.capitalize(): _example(kind) for kind in kinds}
        yield from _table("Games to replay", cells, {"--cell": lambda c: str(c.number), **examples})


def optional_tables(result: Result, cells: list[Cell], full: bool) -> Iterator[Block]:
    """The tables that only some games have: on losses, scores, standings and factions."""
    ways = dict.fromkeys(name for cell in cells if cell.table_win_rate for name in cell.lost_by)
    if len(cells[0].endings) > 1:
        lost = {spelt(name): _lost_by(name) for name in ways}
        yield from _table("How games are lost, % of all", cells, lost)
    if cells[0].score:
        scores = {_percentile_name(p): _score(p) for p in cells[0].score_percentiles}
        title = "Top score" if any(cell.seat_gap for cell in cells) else "Score"
        yield from _table(title, cells, {"Mean": _mean_score, **scores})
        yield from score_pictures(cells)
    if rivals := [cell for cell in cells if cell.seat_gap]:
        shown = [name for name in result.standings if name != CONTEST_WON]
        standings = {titled(result.figures[name]): figure_entry(result, name) for name in shown}
        yield from _table("Standings", rivals, standings)
    for cell in cells:
        yield from factions.tables(cell, full)


def _table(title: str, cells: list[Cell], entries: dict[str, Entry]) -> Iterator[TableBlock]:
    """A table with a row for each entry that is not blank; or nothing if all are."""
    rows: list[TableRow] = [[label, *map(entry, cells)] for label, entry in entries.items()]
    if rows := [row for row in rows if any(row[1:])]:
        yield TableBlock([title, *(counted(cell.players, "player") for cell in cells)], rows)


def _changes(result: Result, cells: list[Cell]) -> dict[str, Entry]:
    of_what = "'s share of the wins" if any(cell.whole_win_rate for cell in cells) else ""
    changes = {
        f"{rival_title(rivalry, name)}{of_what}, points": _win_rate_change(win_rate_of(name))
        for gap in GAPS
        for cell in cells
        if (rivalry := cell.rivalry(gap)) and rivalry.kind != "side"  # sides are added below
        for name in rivalry.rates
    }
    names = *result.side_rates, *GAPS, TABLE_WINS, TURNS, SCORE, *cells[0].metrics_by_seat
    for name in dict.fromkeys([*names, *(part_of(SHAPE, name) for name in cells[0].shape)]):
        if name in result.figures:
            changes[titled(result.figures[name], as_change=True)] = _change(result, name)
    return changes


def figure_entry(result: Result, name: str) -> Entry:
    """The entry that shows a cell's value of the named figure."""
    return lambda cell: measured(cell.figure(name), result.figures[name])


def mean_length(cell: Cell) -> str:
    """A cell's mean length in turns, after ">=" if unfinished games make it a lower bound."""
    return _at_least(cell) + interval(cell.turns)


def _at_least(cell: Cell) -> str:
    return ">= " if cell.lengths.lower_bounds else ""


def _seat(seat: int, cells: list[Cell]) -> str:
    """A seat at the head of a row, with any fixed role, and its strategy if the seats' differ."""
    roles = [role for cell in cells for role in (cell.roles or [])[seat : seat + 1]]
    mixed = [c.strategies for c in cells if c.no_verdict and len(set(c.strategy_labels())) > 1]
    labels = [label for own in mixed if isinstance(own, list) for label in own[seat : seat + 1]]
    notes = [" or ".join(dict.fromkeys(names)) for names in (roles, labels) if names]
    return f"Seat {seat + 1}" + (f" ({', '.join(notes)})" if notes else "")


def _win_rate(seat: int) -> Entry:
    return lambda cell: percent(cell.win_rate[seat]) if seat < cell.players else ""


def _whole_win_rate(name: str) -> Entry:
    return lambda cell: percent(rate) if (rate := cell.whole_win_rate.get(name)) else ""


def _percentile_name(percent: str) -> str:
    return "Median" if percent == "50" else f"{percent}th percentile"


def _length(percent: str) -> Entry:
    return lambda cell: _at_least(cell) + percentile(cell.lengths.percentiles[percent])


def _mean_score(cell: Cell) -> str:
    return interval(cell.score) if cell.score else ""


def _score(percent: str) -> Entry:
    return lambda cell: percentile(cell.score_percentiles[percent])


def _lost_by(ending: str) -> Entry:
    return lambda cell: percent(cell.lost_by[ending]) if ending in cell.lost_by else "none"


def _versus(cell: Cell) -> Comparison:
    assert cell.versus_baseline
    return cell.versus_baseline


def _win_rate_change(name: str) -> Entry:
    def entry(cell: Cell) -> str:
        value, stands = _versus(cell).figure(name), _versus(cell).differs.figure(name)
        return interval(value, PERCENT, "+") + (" *" if stands else "") if value else ""

    return entry


def _change(result: Result, name: str) -> Entry:
    def entry(cell: Cell) -> str:
        value, stands = _versus(cell).figure(name), _versus(cell).differs.figure(name)
        return changed(value, result.figures[name]) + (" *" if stands else "") if value else ""

    return entry


def _example(kind: str) -> Entry:
    def entry(cell: Cell) -> str:
        found = cell.examples.get(kind)
        return f"{found.game} ({counted(found.turns, 'turn')})" if found else ""

    return entry
