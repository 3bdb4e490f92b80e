"""The report on any analysis."""

from collections.abc import Iterator

from ..contests import Ladder, Tournament
from ..findings import Changes, Findings, Sensitivity, Tuning, WithGoals, as_findings
from ..result import About
from . import changes, ladder, layout, sensitivity, terminal, tournament, tuning
from .document import Block, Chart, Curve, Heading, OnPage, Paragraph, command
from .pictures import Picture
from .wording import listed

MOST_PICTURES = 200


def report(result: Findings, full: bool = False) -> list[Block]:
    """With all that a terminal or a page might show."""
    if isinstance(result, Tuning):
        return list(tuning.report(result, full))
    if isinstance(result, Sensitivity):
        return list(sensitivity.report(result, full))
    if isinstance(result, Tournament):
        return list(tournament.report(result, full))
    if isinstance(result, Ladder):
        return list(ladder.report(result, full))
    if isinstance(result, Changes):
        return list(changes.report(result, full))
    return list(layout.report(result, full))


def illustrated(result: Findings, full: bool) -> list[Block]:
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


def show(result: Findings, full: bool = False) -> None:
    """Print its report, as the command would."""
    terminal.show(report(as_findings(result), full))


def unmet(result: WithGoals) -> str:
    """In one line, why it does not meet its goals."""
    if isinstance(result, Tuning):
        return "no finalist is shown to meet every goal"
    if isinstance(result, Sensitivity):
        sets = listed(each.number for each in result.sets if each.goals != "met")
        return f"the goals are not all shown to be met in these sets: {sets}"
    failing = [each for each in result.goals if each.status != "met"]
    return listed((f'"{j.goal.text}" is {j.status} in {j.variant}' for j in failing), most=3)
