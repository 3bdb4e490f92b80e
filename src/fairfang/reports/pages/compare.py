"""The report on what changed between two results."""

from collections.abc import Iterator, Sequence

from ...results.compare import TITLE, USAGE, Changes, Difference, Edit
from ...results.figures import FigureName
from ...text import counted
from ...utils import grouped
from ..charts.marks import INTERVALS_NOTE, MOST_MARKS, change_mark, first_of
from ..document.blocks import Block, Bullets, Heading, Judged, Paragraph, TableBlock, TableRow
from ..document.pictures import Ranges
from ..document.wording import MOST_ROWS, changed, count_of, listed, measured, titled
from ..sections.assumptions import INTERVALS, guesses

MOST_PICTURES = 4
LONGEST_VALUE = 200  # in characters


def report(changes: Changes, full: bool) -> Iterator[Block]:
    """The report on two results: what was played differently, and what that moved."""
    standing = [difference for difference in changes.figures if difference.stands]
    # Usage goes last, since it has many rows.
    standing.sort(key=lambda difference: FigureName.parse(difference.figure).base == USAGE)
    yield Heading(f"{changes.title}: what changed", 1)
    yield Bullets(list(_answer(changes, standing)))
    yield from _edits("What was played", changes.inputs, full)
    yield from _edits("Verdicts", changes.verdicts, full)
    if shown := changes.figures if full else standing:
        yield Heading("Figures" if full else "Figures that changed")
        yield from _pictures(changes, standing)
        rows = list[TableRow]()
        by_case = grouped(shown if full else shown[:MOST_ROWS], lambda difference: difference.case)
        for case, differences in by_case.items():
            rows += [[case], *map(_row, differences)]
        yield TableBlock(["Figure", "Before", "After", "Change"], rows)
    if len(changes.figures) > min(len(shown), MOST_ROWS) and not full:
        yield Paragraph(f"Add --full for all {len(changes.figures):,} figures.")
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


def _answer(changes: Changes, standing: Sequence[Difference]) -> Iterator[str]:
    figures = changes.figures
    moved = any(difference.before != difference.after for difference in figures)
    for edit in changes.inputs:
        if edit.what == TITLE:
            yield f"These may be two different games: {edit.before}, and then {edit.after}."
    if not figures:
        yield "The two have no case in common, so there is nothing to compare."
    elif not moved:
        yield f"No figure changed: all {len(figures):,} are exactly the same."
    elif not standing:
        yield f"None of the {len(figures):,} figures changed by more than luck could explain."
    else:
        count = count_of(len(standing), len(figures), "figure")
        yield f"Changed by more than luck could explain: {count}."
        first = max(
            (d for d in standing if d.figure == standing[0].figure),
            key=lambda d: abs(d.change.mean),
        )
        values = (measured(value, first.shown_as) for value in (first.before, first.after))
        yield f"{_label(first)}: from {' to '.join(values)}, with {first.case}."
    if changes.verdicts:
        yield f"{counted(len(changes.verdicts), 'verdict')} changed."
    if changes.inputs:
        yield f"What was played differs in {listed(dict.fromkeys(e.what for e in changes.inputs))}."
    elif moved:
        yield "No setting differs, so the game's code, or a file that it reads, has changed."
    for when, cases in ("before", changes.only_before), ("after", changes.only_after):
        if cases:
            more = f"; and {len(cases) - 3:,} more" if len(cases) > 3 else ""
            yield f"Played only {when}: {'; '.join(cases[:3])}{more}."
    if changes.partial:
        yield "One of the two is a partial result."


def _edits(title: str, edits: Sequence[Edit], full: bool) -> Iterator[Block]:
    if edits:
        rows: list[TableRow] = [
            [edit.what, _cut(edit.before), _cut(edit.after), _cases(edit)]
            for edit in (edits if full else edits[:MOST_ROWS])
        ]
        yield from (Heading(title), TableBlock(["What", "Before", "After", "Where"], rows))
        if len(rows) < len(edits):
            yield Paragraph(f"Add --full for all {len(edits):,}.")


def _cases(edit: Edit) -> str:
    if not edit.cases:
        return ""
    return edit.cases[0] if len(edit.cases) == 1 else counted(len(edit.cases), "case")


def _cut(value: str) -> str:
    return value if len(value) <= LONGEST_VALUE else value[: LONGEST_VALUE - 3] + "..."


def _label(difference: Difference) -> str:
    return titled(difference.shown_as)


def _direction(difference: Difference) -> str:
    if not difference.stands:
        return ""
    return "higher" if difference.change.mean > 0 else "lower"


def _row(difference: Difference) -> TableRow:
    figure, before, after = difference.shown_as, difference.before, difference.after
    change = changed(difference.change, figure) if before != after else "same"
    entry = Judged(change, _direction(difference)) if difference.stands else change
    return [_label(difference), measured(before, figure), measured(after, figure), entry]


def _pictures(changes: Changes, standing: Sequence[Difference]) -> Iterator[Block]:
    by_figure = grouped(changes.figures, lambda d: d.figure)
    for name in list(dict.fromkeys(d.figure for d in standing))[:MOST_PICTURES]:
        cases = by_figure[name]
        title = titled(cases[0].shown_as, as_change=True)
        yield Ranges(
            title,
            f"{INTERVALS_NOTE} A word marks a change that stands."
            + first_of(MOST_MARKS, len(cases)),
            "After, less before",
            [change_mark(d.case, d.change, d.shown_as, _direction(d)) for d in cases[:MOST_MARKS]],
            origin=0,
        )
