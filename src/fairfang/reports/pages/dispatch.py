"""Which report each kind of result gets, and how a page's differs from a terminal's.

A new kind of result needs a module in this folder, and a row in `REPORTS`. It also goes in
`results.saved`, to be read back, and in `formats.csv`, to have rows there.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ...results.base import About
from ...results.compare import Changes
from ...results.run import Result
from ...results.saved import AnyResult
from ...results.sensitivity import Sensitivity
from ...results.skill import Ladder, Tournament
from ...results.tune import Tuning
from ..document.blocks import Block, Heading, OnPage, Paragraph, TextCurve, TextHistogram, command
from ..document.pictures import Picture
from . import compare, ladder, run, sensitivity, tournament, tune

MOST_PICTURES = 200  # on a page


class ReportKind(NamedTuple):
    """How one kind of result is reported."""

    blocks: Callable[[Any, bool], Iterable[Block]]  # given the result, and whether it is in full
    subtitle: str = ""  # for a page whose title would otherwise be just like a run's


REPORTS: dict[type[AnyResult], ReportKind] = {
    Result: ReportKind(run.report),
    Tuning: ReportKind(tune.report, "a search for rules"),
    Sensitivity: ReportKind(sensitivity.report, "under other guesses"),
    Tournament: ReportKind(tournament.report),
    Ladder: ReportKind(ladder.report),
    Changes: ReportKind(compare.report),
}


def _kind_of(result: AnyResult) -> ReportKind:
    for result_type, kind in REPORTS.items():
        if isinstance(result, result_type):
            return kind
    raise TypeError(f"there is no report on a {type(result).__name__}")


def report(result: AnyResult, full: bool = False) -> list[Block]:
    """The report on any result, with every block that a terminal or a page might show."""
    return list(_kind_of(result).blocks(result, full))


def illustrated(result: AnyResult, full: bool) -> list[Block]:
    """The report on any result as a page has it, with pictures in place of charts in characters.

    A page is passed on, so it ends with the command that gives it again.
    """
    blocks: list[Block] = []
    pictures = 0
    for block in report(result, full):
        if isinstance(block, Picture):
            pictures += 1
            if pictures <= MOST_PICTURES:
                blocks.append(block)
            elif pictures == MOST_PICTURES + 1:
                limit = f"a page has {MOST_PICTURES} charts at most"
                blocks.append(Paragraph(f"From here on there are only tables: {limit}."))
        elif isinstance(block, OnPage):
            blocks.append(block.block)
        elif not isinstance(block, TextHistogram | TextCurve):
            blocks.append(block)
    if (subtitle := _kind_of(result).subtitle) and isinstance(title := blocks[0], Heading):
        blocks[0] = Heading(f"{title.text} ({subtitle})", 1)
    about = result if isinstance(result, About) else result.result
    return [*blocks, *(reproduction(about) if about else ())]


def reproduction(about: About) -> Iterator[Block]:
    """The last section of a page, which says how to get the same figures again."""
    made = f"fairfang {about.version}".strip()
    yield Heading("To reproduce this")
    if about.command:
        yield Paragraph(f"With {made} and the same files, this gives the very same figures:")
        yield command(*about.command)
    else:
        yield Paragraph(f"It was made from Python with {made} and seed {about.seed}, and no file.")
