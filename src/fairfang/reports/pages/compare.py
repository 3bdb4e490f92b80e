"""The details of what changed between two results."""

from collections.abc import Iterator, Sequence

from ...results.compare import Changes, Difference, Edit
from ...text import counted
from ...utils import grouped
from ..charts.studies import change_pictures
from ..document.blocks import Block, Bullets, Heading, Judged, TableBlock, TableRow
from ..document.wording import MOST_ROWS, changed, first_of, measured, titled
from ..sections.assumptions import INTERVALS, guesses
from ..summaries.compare import standing_changes

LONGEST_VALUE = 200  # in characters


def sections(changes: Changes, full: bool) -> Iterator[Block]:
    """The sections on two results: what was played differently, and what that moved."""
    standing = standing_changes(changes)
    yield from _edits("What was played", changes.inputs, full)
    yield from _edits("Verdicts", changes.verdicts, full)
    if shown := changes.figures if full else standing:
        yield Heading("Figures" if full else "Figures that changed")
        yield from change_pictures(changes, standing)
        rows = list[TableRow]()
        by_case = grouped(shown if full else shown[:MOST_ROWS], lambda difference: difference.case)
        for case, differences in by_case.items():
            rows += [[case], *map(_row, differences)]
        note = "" if full else first_of(MOST_ROWS, len(shown)).strip()
        yield TableBlock(["Figure", "Before", "After", "Change"], rows, note)
    yield Heading("What this rests on")
    yield Bullets(
        [
            f"Before is {changes.sources[0]}, and after is {changes.sources[1]}. {INTERVALS}",
            "A change stands if it does after allowing for all the figures compared. "
            + (
                "Both met the same dice, but their games cannot be paired here, so these intervals "
                "are wide. For a closer answer, play both as variants of one scenario."
                if changes.same_dice
                else "The two met different dice."
            ),
            *guesses(changes, changes.cases),
        ]
    )


def _edits(title: str, edits: Sequence[Edit], full: bool) -> Iterator[Block]:
    if edits:
        rows: list[TableRow] = [
            [edit.what, _cut(edit.before), _cut(edit.after), _cases(edit)]
            for edit in (edits if full else edits[:MOST_ROWS])
        ]
        yield Heading(title)
        yield TableBlock(
            ["What", "Before", "After", "Where"], rows, first_of(len(rows), len(edits)).strip()
        )


def _cases(edit: Edit) -> str:
    if not edit.cases:
        return ""
    return edit.cases[0] if len(edit.cases) == 1 else counted(len(edit.cases), "case")


def _cut(value: str) -> str:
    return value if len(value) <= LONGEST_VALUE else value[: LONGEST_VALUE - 3] + "..."


def _row(difference: Difference) -> TableRow:
    figure, before, after = difference.shown_as, difference.before, difference.after
    change = changed(difference.change, figure) if before != after else "same"
    entry = Judged(change, difference.direction) if difference.stands else change
    return [titled(figure), measured(before, figure), measured(after, figure), entry]
