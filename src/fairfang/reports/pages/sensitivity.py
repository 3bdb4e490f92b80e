"""The details of how a scenario's conclusions stand up to other guesses."""

from collections.abc import Iterator

from ...results.figures import SEAT_GAP, TURNS
from ...results.sensitivity import Conclusion, FigureRange, Sensitivity
from ...text import bare, counted
from ...utils import grouped
from ..charts.studies import range_pictures
from ..document.blocks import Block, Bullets, Heading, Paragraph, TableBlock, TableRow, command
from ..document.wording import briefly_where, first_of, in_words, listed, measured, refusals, titled
from ..sections.assumptions import is_large, terms_explained
from ..summaries.sensitivity import baseline_ranges, range_in_words, reworded

MOST_ROWS = 40
FIGURES_PICTURED = 3


def sections(sensitivity: Sensitivity, full: bool) -> Iterator[Block]:
    """The sections on a sensitivity analysis: which conclusions hold, and how far figures range."""
    if not sensitivity.sets:
        return
    yield Paragraph(
        "A set gives each guess one of the values that it might have. A conclusion is drawn from "
        "the scenario as written, and tried again in each set. "
        + terms_explained(sensitivity.result)
    )
    yield from _conclusions(sensitivity, full)
    yield from _ranges(sensitivity, full)
    yield from _sets(sensitivity, full)
    yield Heading("What this rests on")
    yield Bullets(list(_rests_on(sensitivity)))


def _main_figures(sensitivity: Sensitivity) -> list[str]:
    result = sensitivity.result
    return list(
        dict.fromkeys([*result.side_rates, result.headline, SEAT_GAP, TURNS, *result.watch])
    )


def _conclusions(sensitivity: Sensitivity, full: bool) -> Iterator[Block]:
    def row(claim: Conclusion) -> TableRow:
        return [
            reworded(sensitivity.result, claim.text),
            *(f"{n:,}" for n in (claim.holds, claim.fails, claim.undecided)),
        ]

    if sensitivity.conclusions:
        yield Heading(f"Conclusions, in {counted(len(sensitivity.sets), 'set')} of guesses")
        shown = sensitivity.conclusions if full else sensitivity.conclusions[:MOST_ROWS]
        note = first_of(len(shown), len(sensitivity.conclusions)).strip()
        yield TableBlock(["Conclusion", "Holds", "Fails", "Undecided"], list(map(row, shown)), note)
        if left_open := sensitivity.left_open:
            yield Paragraph(
                f"The scenario as written leaves {counted(left_open, 'question')} undecided, with "
                "no conclusion to test."
            )


def _ranges(sensitivity: Sensitivity, full: bool) -> Iterator[Block]:
    """A table of ranges. Unless `full`: the baseline's main figures, and each variant's first."""
    main = _main_figures(sensitivity)
    by_figure_and_variant = grouped(sensitivity.ranges, lambda r: (r.figure, r.variant))
    rows: list[TableRow] = []
    for (name, variant), cells in by_figure_and_variant.items():
        is_main = name in main and (variant == sensitivity.result.baseline or name == main[0])
        if full or (is_main and len(rows) < MOST_ROWS):
            whose = f": {variant}" if sensitivity.result.ranking else ""
            rows.append([titled(cells[0].shown_as) + whose])
            rows += map(_range_row, cells if full else cells[:MOST_ROWS])
    yield Heading("Ranges")
    pictured = list(filter(None, (baseline_ranges(sensitivity, name) for name in main)))
    yield Bullets(list(map(range_in_words, pictured)))
    for cells in pictured[:FIGURES_PICTURED]:
        yield from range_pictures(cells)
    header = ["Case", "Lowest", "Highest", "Moved most by, on average"]
    if not any(cell.moved_by for cell in sensitivity.ranges):  # no guess was changed alone
        header, rows = header[:-1], [row[: len(header) - 1] for row in rows]
    yield TableBlock(header, rows)


def _range_row(cell: FigureRange) -> TableRow:
    figure, guess = cell.shown_as, cell.moved_most_by
    mover = (
        f"{in_words(guess)}, {measured(cell.moved_by[guess], figure)}" if guess else "none clearly"
    )
    return [
        briefly_where(cell),
        measured(cell.lowest, figure),
        measured(cell.highest, figure),
        mover,
    ]


def _sets(sensitivity: Sensitivity, full: bool) -> Iterator[Block]:
    failures = [
        sum(c.by_set[place] == "fails" for c in sensitivity.conclusions)
        for place in range(len(sensitivity.sets))
    ]
    yield Heading("Sets")
    if full:
        rows = [
            [
                str(guess_set.number),
                "; ".join(f"{k} = {_guess(v)}" for k, v in guess_set.values.items()),
                str(failed),
            ]
            for guess_set, failed in zip(sensitivity.sets, failures, strict=True)
        ]
        yield TableBlock(["Set", "Guesses", "Failed"], rows)
    worst = sensitivity.sets[failures.index(max(failures))]
    why = f", in which the most conclusions fail ({max(failures)})" if any(failures) else ""
    yield Paragraph(f"To look into set {worst.number}{why}:")
    yield command("run", sensitivity.result.scenario or "SCENARIO", *worst.overrides)


def _guess(value: object) -> str:
    return "as written" if value == {} else bare(value)


def _rests_on(sensitivity: Sensitivity) -> Iterator[str]:
    result = sensitivity.result
    yield (
        f"{counted(sensitivity.games, 'game')}, seed {result.seed}: the scenario as written, "
        f"which the conclusions are drawn from, and then {sensitivity.games_per_cell:,} in each "
        "case of each set. Each ± or range in brackets is a 95% interval."
    )
    varied = [
        f"{key}, in {len(values)} forms"
        if any(map(is_large, values))
        else f"{key} = {listed(map(_guess, values), 'or', 5)}"
        for key, values in sensitivity.varied.items()
    ]
    yield f"Varied, each value as likely as the next: {'; '.join(varied)}."
    held = [f"{key} ({reason})" for key, reason in sensitivity.held.items()]
    if result.rulings:
        held.append(f"{counted(len(result.rulings), 'ruling')} that no setting changes")
    if held:
        yield f"Not varied: {'; '.join(held)}."
    if sensitivity.refused:
        yield refusals(sensitivity.refused, "set", sensitivity.first_refusal)
