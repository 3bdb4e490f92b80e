"""The report on any analysis."""

from collections.abc import Iterator

from ...results.base import About
from ...results.compare import Changes
from ...results.saved import AnyResult
from ...results.sensitivity import Sensitivity
from ...results.skill import Ladder, Tournament
from ...results.tune import Tuning
from ..document.blocks import Block, Chart, Curve, Heading, OnPage, Paragraph, command
from ..document.pictures import Picture
from . import compare, ladder, run, sensitivity, tournament, tune

MOST_PICTURES = 200


def report(result: AnyResult, full: bool = False) -> list[Block]:
    """With all that a terminal or a page might show."""
    if isinstance(result, Tuning):
        return list(tune.report(result, full))
    if isinstance(result, Sensitivity):
        return list(sensitivity.report(result, full))
    if isinstance(result, Tournament):
        return list(tournament.report(result, full))
    if isinstance(result, Ladder):
        return list(ladder.report(result, full))
    if isinstance(result, Changes):
        return list(compare.report(result, full))
    return list(run.report(result, full))


def illustrated(result: AnyResult, full: bool) -> list[Block]:
    """For a page, which is passed on, and so ends with its command."""
    blocks, pictures = list[Block](), 0
    for block in report(result, full):
        pictures += isinstance(block, Picture)
        if isinstance(block, Picture) and pictures > MOST_PICTURES:
            note = Paragraph(
                f"From here on there are only tables: a page has {MOST_PICTURES} charts at most."
            )
            blocks += [note] * (pictures == MOST_PICTURES + 1)
        elif not isinstance(block, Chart | Curve):
            blocks.append(block.block if isinstance(block, OnPage) else block)
    if kind := {Tuning: "a search for rules", Sensitivity: "under other guesses"}.get(type(result)):
        blocks[:1] = [
            Heading(f"{top.text} ({kind})", 1) for top in blocks[:1] if isinstance(top, Heading)
        ]
    about = result.result if isinstance(result, Tuning | Sensitivity) else result
    return [*blocks, *(reproduction(about) if about else ())]


def reproduction(about: About) -> Iterator[Block]:
    made = f"fairfang {about.version}".strip()
    yield Heading("To reproduce this")
    if about.command:
        yield Paragraph(f"With {made} and the same files, this gives the very same figures:")
        yield command(*about.command)
    else:
        yield Paragraph(f"It was made from Python with {made} and seed {about.seed}, and no file.")
