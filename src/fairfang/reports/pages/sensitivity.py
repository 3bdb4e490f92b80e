"""The report on how a scenario's conclusions stand up to other guesses."""

from collections import Counter
from collections.abc import Iterator

from ...results.base import BASELINE
from ...results.figures import SEAT_GAP, TURNS
from ...results.sensitivity import Conclusion, FigureRange, Sensitivity
from ...text import bare, counted
from ...utils import grouped
from ..charts.studies import range_pictures
from ..document.blocks import Block, Bullets, Heading, Paragraph, TableBlock, TableRow, command
from ..document.wording import briefly_where, count_of, listed, measured, refusals, titled
from ..sections import no_verdict, ranking
from ..sections.answer import MOST_NOTICES
from ..sections.assumptions import is_large
from .run import title

MOST_ROWS = 40
FIGURES_PICTURED = 3


def report(sensitivity: Sensitivity, full: bool) -> Iterator[Block]:
    """The report on a sensitivity analysis: which conclusions hold, and how far figures range."""
    yield title(sensitivity.result)
    if sensitivity.partial:
        yield Paragraph(
            f"PARTIAL RESULT: stopped after {counted(len(sensitivity.sets), 'set')} of guesses."
        )
    if not sensitivity.sets:
        return
    yield Bullets(list(_answer(sensitivity)))
    for name in _main_figures(sensitivity)[:FIGURES_PICTURED]:
        if cells := _baseline_ranges(sensitivity, name):
            yield from range_pictures(cells)
    yield from _conclusions(sensitivity, full)
    yield from _ranges(sensitivity, full)
    yield from _sets(sensitivity, full)
    yield Heading("What this rests on")
    yield Bullets(list(_rests_on(sensitivity)))


def _answer(sensitivity: Sensitivity) -> Iterator[str]:
    sets = len(sensitivity.sets)
    claims = sensitivity.conclusions
    shaky = sorted((claim for claim in claims if claim.fails), key=lambda claim: -claim.fails)
    fates = Counter(map(_fate, claims))
    yield from no_verdict.sentences(sensitivity.result)
    yield from ranking.untaken(sensitivity.result)
    if claims:
        yield (
            f"Of {counted(len(claims), 'conclusion')}, on {counted(sets, 'set')} of guesses: "
            f"{listed(f'{count:,} {fate}' for fate, count in fates.most_common())}."
        )
    if shaky:
        weakest = shaky[0]
        failed = count_of(weakest.fails, sets, "set")
        yield f'The weakest is "{weakest.text}". It fails in {failed}.'
    for name in _main_figures(sensitivity):
        if cells := _baseline_ranges(sensitivity, name):
            yield _range_in_words(cells)
    if sensitivity.left_open:
        questions = counted(sensitivity.left_open, "question")
        them = "it" if sensitivity.left_open == 1 else "them"
        yield (
            f"The scenario as written leaves {questions} undecided, so "
            f"there was no conclusion on {them} to test."
        ) + (
            ""
            if all(cell.no_verdict for cell in sensitivity.result.cells)
            else f" More games may settle {them}."
        )
    if sensitivity.result.goals:
        met = sum(guess_set.goals == "met" for guess_set in sensitivity.sets)
        whom = " by every variant" if sensitivity.result.ranking else ""
        yield f"Every goal is met{whom} in {count_of(met, sets, 'set')}."


def _baseline_ranges(sensitivity: Sensitivity, name: str) -> list[FigureRange]:
    return [r for r in sensitivity.ranges if (r.figure, r.variant) == (name, BASELINE)]


def _main_figures(sensitivity: Sensitivity) -> list[str]:
    result = sensitivity.result
    return list(
        dict.fromkeys([*result.side_rates, result.headline, SEAT_GAP, TURNS, *result.watch])
    )


def _fate(claim: Conclusion) -> str:
    if claim.fails:
        return "failed in at least one"
    if not claim.holds:
        return "could not be decided in any"
    return "held wherever the games could tell" if claim.undecided else "held in every one"


def _range_in_words(cells: list[FigureRange]) -> str:
    figure = cells[0].shown_as
    least = min((cell.lowest for cell in cells), key=lambda value: value.mean)
    most = max((cell.highest for cell in cells), key=lambda value: value.mean)
    movers = Counter(cell.moved_most_by for cell in cells if cell.moved_most_by)
    cause = f"moved most by {listed((guess for guess, _ in movers.most_common()), 'or')}"
    moved = f"; {cause if movers else 'no one guess clearly moves it'}" if cells[0].moved_by else ""
    return (
        f"{titled(figure)}: from {measured(least, figure)} to {measured(most, figure)} under the "
        f"baseline rules{moved}."
    )


def _conclusions(sensitivity: Sensitivity, full: bool) -> Iterator[Block]:
    def row(claim: Conclusion) -> TableRow:
        return [claim.text, *(f"{n:,}" for n in (claim.holds, claim.fails, claim.undecided))]

    if sensitivity.conclusions:
        yield Heading(f"Conclusions, in {counted(len(sensitivity.sets), 'set')} of guesses")
        shown = sensitivity.conclusions if full else sensitivity.conclusions[:MOST_ROWS]
        yield TableBlock(["Conclusion", "Holds", "Fails", "Undecided"], list(map(row, shown)))
        if len(shown) < len(sensitivity.conclusions):
            yield Paragraph(f"Add --full for all {len(sensitivity.conclusions):,}.")


def _ranges(sensitivity: Sensitivity, full: bool) -> Iterator[Block]:
    """A table of ranges. Unless `full`: the baseline's main figures, and each variant's first."""
    main = _main_figures(sensitivity)
    by_figure_and_variant = grouped(sensitivity.ranges, lambda r: (r.figure, r.variant))
    rows: list[TableRow] = []
    for (name, variant), cells in by_figure_and_variant.items():
        is_main = name in main and (variant == BASELINE or name == main[0])
        if full or (is_main and len(rows) < MOST_ROWS):
            whose = f": {variant}" if sensitivity.result.ranking else ""
            rows.append([titled(cells[0].shown_as) + whose])
            rows += map(_range_row, cells if full else cells[:MOST_ROWS])
    yield Heading("Ranges")
    header = ["Case", "Lowest", "Highest", "Moved most by, on average"]
    if not any(cell.moved_by for cell in sensitivity.ranges):  # no guess was changed alone
        header, rows = header[:-1], [row[: len(header) - 1] for row in rows]
    yield TableBlock(header, rows)
    if not full:
        yield Paragraph("Add --full for every figure, and for the sets.")


def _range_row(cell: FigureRange) -> TableRow:
    figure, guess = cell.shown_as, cell.moved_most_by
    mover = f"{guess}, {measured(cell.moved_by[guess], figure)}" if guess else "none clearly"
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
        "cell of each set. Each ± or range in brackets is a 95% interval."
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
    yield from result.caveats
    yield from result.notices[:MOST_NOTICES]
