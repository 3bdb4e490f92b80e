"""The details of a search for better rules."""

from collections.abc import Iterator

from ...results.figures import GAPS, SCORE, TABLE_WINS, TURNS
from ...results.tune import Finalist, Tuning
from ...text import as_typed, bare
from ..charts.variants import trade_offs
from ..document.blocks import (
    Block,
    Bullets,
    Heading,
    Judged,
    Paragraph,
    TableBlock,
    TableRow,
)
from ..document.wording import listed, refusals
from ..sections import goals, ranking, shape
from ..sections.assumptions import rests_on, terms_explained
from ..sections.details import figure_entry
from ..summaries.tune import lines_of
from .run import overview, rows_of


def sections(tuning: Tuning, full: bool) -> Iterator[Block]:
    """The sections on a tuning: its finalists, how they meet the goals, and the rules to paste."""
    if not (result := tuning.result):
        yield from _to_paste(tuning)
        return
    names = [finalist.name for finalist in tuning.finalists]
    yield Paragraph(terms_explained(result))
    yield Heading("Finalists, measured again on fresh games")
    rows: list[TableRow] = [
        [finalist.name, _changes(finalist), Judged("", finalist.status)]
        for finalist in tuning.finalists
    ]
    yield TableBlock(["Finalist", "Changes", "Goals"], rows)
    yield from trade_offs(result)
    yield from goals.table(result, names, full)
    if result.headline == TABLE_WINS:
        yield from overview(result, TABLE_WINS, figure_entry(result, TABLE_WINS), full)
    standings = sorted(result.ranking, key=lambda standing: names.index(standing.variant))
    main_figures = {
        *GAPS,
        TABLE_WINS,
        SCORE,
        TURNS,
        *ranking.RARE,
        *result.watch,
        *(j.goal.figure for j in result.goals),
    }
    yield from ranking.effects(result, standings, result.figures if full else main_figures)
    yield from shape.section(result, rows_of(result), full)
    yield from _to_paste(tuning)
    yield Heading("What this rests on")
    yield Bullets([*_method(tuning), *rests_on(result, full, variants=False)])


def _changes(finalist: Finalist) -> str:
    return "; ".join(f"{key} = {bare(value)}" for key, value in finalist.changes.items()) or "none"


def _to_paste(tuning: Tuning) -> Iterator[Block]:
    if rivals := [finalist for finalist in tuning.finalists if finalist.changes]:
        yield Heading("To paste")
        words = tuning.result.overrides if tuning.result else []
        typed = as_typed(words[words.index("--set") :]) if "--set" in words else ""
        advice = (
            "Add one to the scenario as it is. To adopt it under [rules], also remove any line "
            "there, or under for_players, that sets the same key."
        )
        if typed:
            advice += f" Each was measured on top of {typed}, which is not in these lines."
        yield Paragraph(advice)
        for finalist in rivals:
            is_best = finalist is tuning.finalists[0]
            first = "Recommended:" if finalist.status == "met" else "The nearest to the goals:"
            yield Paragraph(first if is_best else f"Another finalist, {finalist.name}:")
            yield lines_of(finalist)


def _method(tuning: Tuning) -> Iterator[str]:
    rounds = [f"{stage.candidates:,} on {stage.games_per_cell:,}" for stage in tuning.rounds]
    yield (
        f"The search tried {tuning.tried:,} of {_large_count(tuning.candidates)} candidates, over "
        f"{listed(tuning.opened)}."
        + (f" Its rounds played {listed(rounds)} games in each case." if rounds else "")
        + f" With the finalists that made {tuning.games:,} games, where measuring every candidate "
        f"would take {_large_count(tuning.grid_games)}."
    )
    if tuning.refused:
        yield refusals(tuning.refused, "candidate", tuning.first_refusal)
    if tuning.ignored_variants:
        yield f"The scenario's own variants took no part: {listed(tuning.ignored_variants)}."


def _large_count(number: int) -> str:
    return f"{number:,}" if number < 10**15 else f"over 10^{len(str(number)) - 1}"
