"""The details of what each card or action is worth."""

from collections.abc import Iterator

from ...results.worth import Worth
from ..document.blocks import Block, Bullets, Heading, Paragraph, TableBlock, TableRow
from ..document.wording import case_name, changed, measured
from ..sections.assumptions import INTERVALS, changed_settings, guesses
from ..sections.worth import (
    first_cases,
    in_case,
    option_picture,
    option_table,
    price_picture,
    price_table,
    unit_of,
)


def sections(result: Worth, full: bool) -> Iterator[Block]:
    """The sections on worth: each case's options, pairs and prices, and what they rest on."""
    for case in result.cases:
        figure, unit = unit_of(case)
        yield Heading(f"With {case_name(result, case)}")
        if case is not result.cases[0] or result.prices:
            yield option_picture(result, case)
        par = f"{'scores' if case.by_score else 'wins'} {measured(case.par, figure, '%')}"
        yield Paragraph(f"Worths are in {unit}. A player who gives nothing up {par}.")
        if case not in first_cases(result):  # whose tables the summary has
            yield option_table(in_case(result.options, case), case)
        rows: list[TableRow] = [
            [
                " with ".join(p.names),
                changed(p.synergy, figure),
                "yes" if p.are_better_together else "no",
            ]
            for p in in_case(result.pairs, case)
        ]
        if rows:
            yield TableBlock(["Pair", "Worth more together by", "Proven"], rows)
            yield Paragraph("Below zero, either one does some of the other's job.")
        for price in in_case(result.prices, case):
            if price is not result.prices[0]:
                yield price_picture(price)
            if case not in first_cases(result):
                yield from (Paragraph(f"{price.name}:"), price_table(price))
    tables = dict.fromkeys(f'"{option.table}"' for option in result.options if option.table)
    yield Heading("What this rests on")
    yield Bullets(
        [
            f"Four learners, trained apart, seed {result.seed}. {INTERVALS} It allows for how they "
            "differ. A verdict also allows for the number of options.",
            *(
                [f"A ban applies to {' or '.join(tables)}, unless the player has no other move."]
                if tables
                else []
            ),
            "An option that the learners never found a use for may have one. Where another will do "
            "in its place, an option is worth little, however often it is taken.",
            *changed_settings(result.cases, result.defaults, lambda case: case.settings),
            *guesses(result, result.cases),
        ]
    )
