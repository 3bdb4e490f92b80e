"""The report on what changed between two results."""

from collections.abc import Iterator, Sequence

from ...results.compare import TITLE, USAGE, Changes, Difference, Edit
from ...results.figures import FigureName
from ...text import counted
from ...utils import grouped
from ..charts.marks import MOST_MARKS, WHISKERS, change_mark, first_of
from ..document.blocks import Block, Bullets, Heading, Judged, Paragraph, Row, TableBlock
from ..document.pictures import Ranges
from ..document.wording import MOST_ROWS, changed, listed, measured, share, titled
from ..sections.assumptions import INTERVALS, guesses

MOST_PICTURES = 4
LONGEST = 200  # characters of a value


def report(changes: Changes, full: bool) -> Iterator[Block]:
    standing = [each for each in changes.figures if each.stands]
    standing.sort(
        key=lambda each: FigureName.parse(each.figure).base == USAGE
    )  # which has many rows
    yield Heading(f"{changes.title}: what changed", 1)
    yield Bullets(list(_answer(changes, standing)))
    yield from _edits("What was played", changes.inputs, full)
    yield from _edits("Verdicts", changes.verdicts, full)
    if shown := changes.figures if full else standing:
        yield Heading("Figures" if full else "Figures that changed")
        yield from _pictures(changes, standing)
        rows = list[Row]()
        for case, own in grouped(shown if full else shown[:MOST_ROWS], lambda d: d.case).items():
            rows += [[case], *map(_row, own)]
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
    moved = any(each.before != each.after for each in figures)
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
        count = share(len(standing), len(figures), "figure")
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
            more = f"; and {len(cases) - 3:,} more" * (len(cases) > 3)
            yield f"Played only {when}: {'; '.join(cases[:3])}{more}."
    if changes.partial:
        yield "One of the two is a partial result."


def _edits(title: str, edits: Sequence[Edit], full: bool) -> Iterator[Block]:
    if edits:
        rows: list[Row] = [
            [
                e.what,
                _cut(e.before),
                _cut(e.after),
                e.cases[0] if len(e.cases) == 1 else counted(len(e.cases), "case") * bool(e.cases),
            ]
            for e in (edits if full else edits[:MOST_ROWS])
        ]
        yield from (Heading(title), TableBlock(["What", "Before", "After", "Where"], rows))
        if len(rows) < len(edits):
            yield Paragraph(f"Add --full for all {len(edits):,}.")


def _cut(value: str) -> str:
    return value if len(value) <= LONGEST else value[: LONGEST - 3] + "..."


def _label(own: Difference) -> str:
    return titled(own.shown_as)


def _way(own: Difference) -> str:
    return ("higher" if own.change.mean > 0 else "lower") * own.stands


def _row(own: Difference) -> Row:
    change = changed(own.change, own.shown_as) if own.before != own.after else "same"
    values = (measured(value, own.shown_as) for value in (own.before, own.after))
    return [_label(own), *values, Judged(change, _way(own)) if own.stands else change]


def _pictures(changes: Changes, standing: Sequence[Difference]) -> Iterator[Block]:
    by_figure = grouped(changes.figures, lambda each: each.figure)
    for name in list(dict.fromkeys(each.figure for each in standing))[:MOST_PICTURES]:
        own = by_figure[name]
        title = titled(own[0].shown_as, as_change=True)
        yield Ranges(
            title,
            f"{WHISKERS} A word marks a change that stands.{first_of(MOST_MARKS, len(own))}",
            "After, less before",
            [change_mark(d.case, d.change, d.shown_as, _way(d)) for d in own[:MOST_MARKS]],
            origin=0,
        )
