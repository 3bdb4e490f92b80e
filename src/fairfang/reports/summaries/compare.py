"""The summary of what changed between two results."""

from collections.abc import Iterator, Sequence

from ...results.compare import TITLE, USAGE, Changes, Difference
from ...results.figures import FigureName
from ...text import capital, counted
from ..charts.studies import change_pictures
from ..document.blocks import Claim, Evidence, Summary, TableBlock
from ..document.wording import count_of, listed, plainly
from .phrases import guessed, subject_of

FIGURES, PLAYED, VERDICTS = "figures", "played", "verdicts"


def summary(changes: Changes) -> Summary:
    """Whether anything changed by more than luck, what changed most, and what was played."""
    standing = standing_changes(changes)
    return Summary(
        f"{changes.title}: what changed",
        list(_answer(changes, standing)),
        warnings=list(_warnings(changes)),
        picture=next(change_pictures(changes, standing), None),
        evidence=list(_evidence(changes, standing)),
        grounds=[
            f"Before is {changes.sources[0]}, and after is {changes.sources[1]}.",
            *filter(None, [guessed(changes.cases)]),
        ],
    )


def standing_changes(changes: Changes) -> list[Difference]:
    """The figures that changed by more than luck. Usage goes last, since it has many rows."""
    standing = [difference for difference in changes.figures if difference.stands]
    return sorted(standing, key=lambda each: FigureName.parse(each.figure).base == USAGE)


def _answer(changes: Changes, standing: Sequence[Difference]) -> Iterator[Claim]:
    figures = changes.figures
    moved = any(difference.before != difference.after for difference in figures)
    verdicts = (
        f", and so did {counted(len(changes.verdicts), 'verdict')}" if changes.verdicts else ""
    )
    if not figures:
        yield Claim("The two have no case in common, so there is nothing to compare.")
    elif not moved:
        yield Claim(f"No figure changed: all {len(figures):,} are exactly the same.")
    elif not standing:
        yield Claim(
            f"None of the {len(figures):,} figures changed by more than luck could explain."
        )
    else:
        count = count_of(len(standing), len(figures), "figure")
        yield Claim(capital(f"{count} changed by more than luck could explain{verdicts}."), FIGURES)
        alike = (each for each in standing if each.figure == standing[0].figure)
        first = max(alike, key=lambda each: abs(each.change.mean))
        figure = first.shown_as
        values = " to ".join(plainly(value, figure) for value in (first.before, first.after))
        unit = " points" if figure.in_points else ""
        yield Claim(f"With {first.case}, {subject_of(figure)} went from {values}{unit}.", FIGURES)
    if changes.inputs:
        keys = listed(dict.fromkeys(edit.what for edit in changes.inputs))
        yield Claim(f"What was played differs in {keys}.", PLAYED)
    elif moved:
        yield Claim("No setting differs, so the game's code, or a file that it reads, has changed.")


def _warnings(changes: Changes) -> Iterator[str]:
    for edit in changes.inputs:
        if edit.what == TITLE:
            yield f"These may be two different games: {edit.before}, and then {edit.after}."
    for when, cases in ("before", changes.only_before), ("after", changes.only_after):
        if cases:
            more = f"; and {len(cases) - 3:,} more" if len(cases) > 3 else ""
            yield f"Played only {when}: {'; '.join(cases[:3])}{more}."
    if changes.partial:
        yield "One of the two is a partial result."


def _evidence(changes: Changes, standing: Sequence[Difference]) -> Iterator[Evidence]:
    header = ["", "Before", "After"]
    for key, title, edits in (
        (PLAYED, "What was played", changes.inputs),
        (VERDICTS, "Verdicts", changes.verdicts),
    ):
        if edits:
            rows = [[edit.what, edit.before, edit.after] for edit in edits]
            yield Evidence(key, title, TableBlock(header, rows))
    if standing:
        rows = [
            [
                f"{capital(d.shown_as.label)}, {d.case}",
                *(plainly(v, d.shown_as) for v in (d.before, d.after)),
            ]
            for d in standing
        ]
        yield Evidence(FIGURES, "Figures that changed", TableBlock(header, rows))
