"""Why some cells get no verdict, and what their games show instead."""

from collections.abc import Iterator
from statistics import fmean

from ...results.run import Cell, Result
from ...utils import grouped
from ..document.wording import PERCENT, count_of, listed, number, where

MOST_COMPARED = 3  # cells whose strategies get a sentence
SAME_GAME_ADVICE = (
    "Neither the dice nor a choice changed anything: look for a missing shuffle or roll, or have "
    "the strategies vary, as with `mistakes=0.1`."
)


def sentences(result: Result) -> Iterator[str]:
    """The warnings on cells whose games were all the same, or that mix strategies."""
    by_reason = grouped(result.cells, lambda cell: cell.no_verdict)
    if same := by_reason.get("same game"):
        yield (
            f"Every game was the same{_place(result, same)}, so there is no verdict, and each "
            f"figure is just that one game's. {SAME_GAME_ADVICE}"
        )
    mixed = by_reason.get("different strategies", [])
    if by_seat := [cell for cell in mixed if isinstance(cell.strategies, list)]:
        yield (
            f"Seats play different strategies{_place(result, by_seat)}, so there is no verdict on "
            "seat order. `fairfang tournament` puts each strategy in every seat."
        )
    if by_faction := [cell for cell in mixed if isinstance(cell.strategies, dict)]:
        yield (
            f"Factions play different strategies{_place(result, by_faction)}, so there is no "
            "verdict on their strength. For one, give them all the same strategy."
        )


def comparisons(result: Result) -> Iterator[str]:
    """A sentence for each of the first cells that mix strategies, on how often each wins."""
    mixed = [cell for cell in result.cells if cell.no_verdict == "different strategies"]
    return (comparison(result, cell) for cell in mixed[:MOST_COMPARED])


def _place(result: Result, cells: list[Cell]) -> str:
    """Words that say which of the result's cells these are; or "" if they are all of them."""
    if len(cells) == len(result.cells):
        return ""
    variants = dict.fromkeys(cell.variant for cell in cells)
    if len(cells) == sum(cell.variant in variants for cell in result.cells):
        return f" in {listed(variants)}"
    if len(cells) == 1:
        return f" with {_name(result, cells[0])}"
    share = count_of(len(cells), len(result.cells))
    return f" in {share} (the first with {_name(result, cells[0])})"


def _name(result: Result, cell: Cell) -> str:
    return where(cell) + (f", {cell.variant}" if result.ranking else "")


def comparison(result: Result, cell: Cell) -> str:
    """A sentence on how often each strategy wins in a cell, and where, with the best first."""
    if isinstance(cell.strategies, dict):
        assert cell.factions
        each = cell.factions.each
        played = [
            (label, f"as {r}", cell.whole_win_rate.get(r, each[r].win_rate))
            for r, label in cell.strategies.items()
        ]
    else:
        seats = enumerate(zip(cell.strategies, cell.win_rate, strict=True), 1)
        played = [
            (label, f"in seat {seat}", cell.whole_win_rate.get(str(seat), rate))
            for seat, (label, rate) in seats
        ]
    by_label = grouped([(s, place, rate) for s, place, rate in played if rate], lambda p: p[0])
    ranked = sorted(by_label.values(), key=lambda own: -fmean(rate.mean for *_, rate in own))
    phrases = [
        f"{result.names.strategy(own[0][0])} wins "
        + listed(f"{number(rate, PERCENT)}% {place}" for _, place, rate in own)
        for own in ranked
    ]
    return f"With {_name(result, cell)}: {'; '.join(phrases)}."
