"""Which report each kind of result gets, and how a page's differs from a terminal's.

A new kind of result needs a module in this folder and in `summaries`, and a row in `REPORTS`. It
also goes in `results.saved`, to be read back, and in `formats.csv`, to have rows there.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from ...results.base import About
from ...results.compare import Changes
from ...results.learning import Learning
from ...results.run import Result
from ...results.saved import AnyResult
from ...results.sensitivity import Sensitivity
from ...results.skill import Ladder, Tournament
from ...results.tune import Tuning
from ...results.worth import Worth
from ..document.blocks import (
    Block,
    Heading,
    OnPage,
    Paragraph,
    Summary,
    TableBlock,
    TextCurve,
    TextHistogram,
    command,
)
from ..document.margins import with_one_margin
from ..document.naming import renamed
from ..document.pictures import Picture
from ..summaries.compare import summary as compare_summary
from ..summaries.ladder import summary as ladder_summary
from ..summaries.learn import summary as learn_summary
from ..summaries.run import summary as run_summary
from ..summaries.sensitivity import summary as sensitivity_summary
from ..summaries.tournament import summary as tournament_summary
from ..summaries.tune import summary as tune_summary
from ..summaries.worth import summary as worth_summary
from . import compare, ladder, learn, run, sensitivity, tournament, tune, worth

MOST_PICTURES = 200  # on a page


class ReportKind(NamedTuple):
    """How one kind of result is reported."""

    summary: Callable[[Any], Summary]
    sections: Callable[[Any, bool], Iterable[Block]]  # given the result, and whether it is in full


REPORTS: dict[type[AnyResult], ReportKind] = {
    Result: ReportKind(run_summary, run.sections),
    Tuning: ReportKind(tune_summary, tune.sections),
    Sensitivity: ReportKind(sensitivity_summary, sensitivity.sections),
    Tournament: ReportKind(tournament_summary, tournament.sections),
    Ladder: ReportKind(ladder_summary, ladder.sections),
    Learning: ReportKind(learn_summary, learn.sections),
    Worth: ReportKind(worth_summary, worth.sections),
    Changes: ReportKind(compare_summary, compare.sections),
}


def _kind_of(result: AnyResult) -> ReportKind:
    for result_type, kind in REPORTS.items():
        if isinstance(result, result_type):
            return kind
    raise TypeError(f"there is no report on a {type(result).__name__}")


def about_of(result: AnyResult) -> About | None:
    """What a result says of its game and scenario; None for a tuning that was stopped."""
    return result if isinstance(result, About) else result.result


def _for_a_reader(result: AnyResult) -> AnyResult:
    about = about_of(result)
    return renamed(result, about.names) if about and about.names else result


def summary(result: AnyResult) -> Summary:
    """What the report on any result opens with, which is all that a terminal shows by default."""
    about = about_of(result)
    found = _kind_of(result).summary(_for_a_reader(result))
    return replace(found, conclusion=about.conclusion if about else "")


def report(result: AnyResult, full: bool = False) -> list[Block]:
    """The whole report on any result, with every block that a terminal or a page might show."""
    opening = summary(result)
    sections = _kind_of(result).sections(_for_a_reader(result), full)
    return [opening, *(with_one_margin(b) if isinstance(b, TableBlock) else b for b in sections)]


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
        elif isinstance(block, Summary):
            pictures += bool(block.picture)
            blocks.append(block)
        elif isinstance(block, OnPage):
            blocks.append(block.block)
        elif not isinstance(block, TextHistogram | TextCurve):
            blocks.append(block)
    about = about_of(result)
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
