"""The tables and pictures of what options are worth, for a summary and for its details."""

from collections.abc import Sequence
from typing import TypeVar

from ...results.base import Figure
from ...results.worth import InCase, OptionWorth, Price, Worth, WorthCase
from ..charts.marks import INTERVALS_NOTE, MOST_MARKS, UPRIGHT_INTERVALS_NOTE, change_mark, mark
from ..document.blocks import Judged, TableBlock, TableRow
from ..document.pictures import Lines, Ranges
from ..document.wording import RATE, SCORE_FIGURE, case_name, changed, measured

T = TypeVar("T", bound=InCase)
OFFERED_TAKE = "Takers, % of those offered it"


def in_case(found: Sequence[T], case: WorthCase) -> list[T]:
    """Those of the options, pairs or prices that were measured in one case."""
    keys = InCase.model_fields
    return [each for each in found if all(getattr(each, k) == getattr(case, k) for k in keys)]


def first_cases(result: Worth) -> list[WorthCase]:
    """The cases that a summary is about: the first, with each of its roles."""
    first = result.cases[0]
    return [c for c in result.cases if (c.players, c.sweep) == (first.players, first.sweep)]


def unit_of(case: WorthCase) -> tuple[Figure, str]:
    """What worths are measured in, as a figure and in words."""
    return (SCORE_FIGURE, "score") if case.by_score else (RATE, "points of win rate")


def weightiest_first(options: Sequence[OptionWorth]) -> list[OptionWorth]:
    """Those with a verdict, by the size of their worth either way; and then the undecided."""
    return sorted(options, key=lambda own: (own.verdict == "undecided", -abs(own.worth.mean)))


def option_table(options: Sequence[OptionWorth], case: WorthCase) -> TableBlock:
    """Each option's worth and verdict, and how many players take it."""
    figure = unit_of(case)[0]
    rows: list[TableRow] = [
        [
            option.name + ("" if option.table else " (dealt)"),
            changed(option.worth, figure),
            measured(option.taken, RATE),
            Judged("", option.verdict),
        ]
        for option in options
    ]
    have = "take it" if any(option.table for option in options) else "are dealt it"
    return TableBlock(["", "Worth", f"Players who {have}, %", ""], rows)


def option_picture(result: Worth, case: WorthCase) -> Ranges:
    """Each option's worth, as a bar."""
    (figure, unit), options = unit_of(case), in_case(result.options, case)
    shown = weightiest_first(options)[:MOST_MARKS]
    marks = [change_mark(each.name, each.worth, figure) for each in options if each in shown]
    cut = f" These are the {len(shown)} of {len(options):,} that matter most."
    caption = INTERVALS_NOTE + (cut if len(shown) < len(options) else "")
    title = f"What each is worth: {case_name(result, case)}"
    return Ranges(title, caption, f"Worth, in {unit}", marks, origin=0, has_bars=True)


def field_of(price: Price) -> str:
    """The field that a price is of, such as "cost"."""
    return price.key.rpartition(".")[2].replace("_", " ")


def price_table(price: Price) -> TableBlock:
    """How many players take a card at each value."""
    rows: list[TableRow] = [
        [
            f"{point.value:g}" + (" (now)" if point.value == price.now else ""),
            measured(point.taken, RATE),
            "a real choice" if point.value in price.real_choice else "",
        ]
        for point in price.curve
    ]
    return TableBlock([field_of(price), OFFERED_TAKE, ""], rows)


def price_picture(price: Price) -> Lines:
    """That table as a curve."""
    marks = [mark(f"{point.value:g}", point.taken) for point in price.curve]
    title = f"Who takes {price.name}, by its {field_of(price)}"
    caption = f"From 20% to 80%, it is a real choice. {UPRIGHT_INTERVALS_NOTE}"
    return Lines(title, caption, field_of(price), OFFERED_TAKE, {price.name: marks})
