"""The report on how a scenario's conclusions stand up to other guesses."""

from collections import Counter
from collections.abc import Iterator

from ...results.base import BASELINE
from ...results.figures import SEAT_GAP, TURNS
from ...results.sensitivity import Conclusion, FigureRange, Sensitivity
from ...text import bare, counted
from ...utils import grouped
from ..charts.studies import ranges
from ..document.blocks import Block, Bullets, Heading, Paragraph, Row, TableBlock, command
from ..document.wording import briefly_where, listed, measured, refusals, share, titled
from ..sections.answer import MOST_NOTICES
from ..sections.assumptions import is_large
from .run import title

MOST_ROWS = 40
MOST_PICTURED = 3  # figures


def report(study: Sensitivity, full: bool) -> Iterator[Block]:
    yield title(study.result)
    if study.partial:
        yield Paragraph(
            f"PARTIAL RESULT: stopped after {counted(len(study.sets), 'set')} of guesses."
        )
    if not study.sets:
        return
    yield Bullets(list(_answer(study)))
    for name in _main(study)[:MOST_PICTURED]:
        if own := _baseline(study, name):
            yield from ranges(own)
    yield from _conclusions(study, full)
    yield from _ranges(study, full)
    yield from _sets(study, full)
    yield Heading("What this rests on")
    yield Bullets(list(_grounds(study)))


def _answer(study: Sensitivity) -> Iterator[str]:
    sets, claims = len(study.sets), study.conclusions
    shaky = sorted((claim for claim in claims if claim.fails), key=lambda claim: -claim.fails)
    fates = Counter(map(_fate, claims))
    if claims:
        yield (
            f"Of {counted(len(claims), 'conclusion')}, on {counted(sets, 'set')} of guesses: "
            f"{listed(f'{count:,} {fate}' for fate, count in fates.most_common())}."
        )
    if shaky:
        yield f'The weakest is "{shaky[0].text}". It fails in {share(shaky[0].fails, sets, "set")}.'
    for name in _main(study):
        if own := _baseline(study, name):
            yield _range_in_words(own)
    if study.left_open:
        them = "it" if study.left_open == 1 else "them"
        yield (
            f"The scenario as written leaves {counted(study.left_open, 'question')} undecided, so "
            f"there was no conclusion on {them} to test. More games may settle {them}."
        )
    if study.result.goals:
        met = sum(each.goals == "met" for each in study.sets)
        whom = " by every variant" * bool(study.result.ranking)
        yield f"Every goal is met{whom} in {share(met, sets, 'set')}."


def _baseline(study: Sensitivity, name: str) -> list[FigureRange]:
    return [each for each in study.ranges if (each.figure, each.variant) == (name, BASELINE)]


def _main(study: Sensitivity) -> list[str]:
    result = study.result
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
    least = min((each.lowest for each in cells), key=lambda value: value.mean)
    most = max((each.highest for each in cells), key=lambda value: value.mean)
    movers = Counter(each.moved_most_by for each in cells if each.moved_most_by)
    cause = f"moved most by {listed((guess for guess, _ in movers.most_common()), 'or')}"
    moved = f"; {cause if movers else 'no one guess clearly moves it'}" * bool(cells[0].moved_by)
    return (
        f"{titled(figure)}: from {measured(least, figure)} to {measured(most, figure)} under the "
        f"baseline rules{moved}."
    )


def _conclusions(study: Sensitivity, full: bool) -> Iterator[Block]:
    def row(claim: Conclusion) -> Row:
        return [claim.text, *(f"{n:,}" for n in (claim.holds, claim.fails, claim.undecided))]

    if study.conclusions:
        yield Heading(f"Conclusions, in {counted(len(study.sets), 'set')} of guesses")
        shown = study.conclusions if full else study.conclusions[:MOST_ROWS]
        yield TableBlock(["Conclusion", "Holds", "Fails", "Undecided"], list(map(row, shown)))
        if len(shown) < len(study.conclusions):
            yield Paragraph(f"Add --full for all {len(study.conclusions):,}.")


def _ranges(study: Sensitivity, full: bool) -> Iterator[Block]:
    """In brief: the baseline's main figures, and the first of them for each variant."""
    main, rows = _main(study), list[Row]()
    for (name, variant), cells in grouped(study.ranges, lambda r: (r.figure, r.variant)).items():
        if full or (
            name in main and (variant == BASELINE or name == main[0]) and len(rows) < MOST_ROWS
        ):
            rows.append([titled(cells[0].shown_as) + f": {variant}" * bool(study.result.ranking)])
            rows += map(_range, cells if full else cells[:MOST_ROWS])
    yield Heading("Ranges")
    header = ["Case", "Lowest", "Highest", "Moved most by, on average"]
    if not any(each.moved_by for each in study.ranges):  # no guess was changed alone
        header, rows = header[:-1], [row[: len(header) - 1] for row in rows]
    yield TableBlock(header, rows)
    if not full:
        yield Paragraph("Add --full for every figure, and for the sets.")


def _range(each: FigureRange) -> Row:
    figure, guess = each.shown_as, each.moved_most_by
    mover = f"{guess}, {measured(each.moved_by[guess], figure)}" if guess else "none clearly"
    return [
        briefly_where(each),
        measured(each.lowest, figure),
        measured(each.highest, figure),
        mover,
    ]


def _sets(study: Sensitivity, full: bool) -> Iterator[Block]:
    failures = [
        sum(c.by_set[place] == "fails" for c in study.conclusions)
        for place in range(len(study.sets))
    ]
    yield Heading("Sets")
    if full:
        rows = [
            [
                str(each.number),
                "; ".join(f"{k} = {_guess(v)}" for k, v in each.values.items()),
                str(n),
            ]
            for each, n in zip(study.sets, failures, strict=True)
        ]
        yield TableBlock(["Set", "Guesses", "Failed"], rows)
    worst = study.sets[failures.index(max(failures))]
    failed = f", in which the most conclusions fail ({max(failures)})" * any(failures)
    yield Paragraph(f"To look into set {worst.number}{failed}:")
    yield command("run", study.result.scenario or "SCENARIO", *worst.overrides)


def _guess(value: object) -> str:
    return "as written" if value == {} else bare(value)


def _grounds(study: Sensitivity) -> Iterator[str]:
    result = study.result
    yield (
        f"{counted(study.games, 'game')}, seed {result.seed}: the scenario as written, which the "
        f"conclusions are drawn from, and then {study.games_per_cell:,} in each cell of each set. "
        "Each ± or range in brackets is a 95% interval."
    )
    varied = [
        f"{key}, in {len(values)} forms"
        if any(map(is_large, values))
        else f"{key} = {listed(map(_guess, values), 'or', 5)}"
        for key, values in study.varied.items()
    ]
    yield f"Varied, each value as likely as the next: {'; '.join(varied)}."
    held = [f"{key} ({reason})" for key, reason in study.held.items()]
    if result.rulings:
        held.append(f"{counted(len(result.rulings), 'ruling')} that no setting changes")
    if held:
        yield f"Not varied: {'; '.join(held)}."
    if study.refused:
        yield refusals(study.refused, "set", study.first_refusal)
    yield from result.caveats
    yield from result.notices[:MOST_NOTICES]
