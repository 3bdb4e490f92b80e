"""The details of a skill ladder."""

from collections.abc import Iterator
from itertools import pairwise

from fairfang_kernels.model.strategies import RANDOM, is_agent

from ...results.base import Estimate
from ...results.figures import (
    DRAWS,
    FACTION_GAP,
    SCORE,
    SEAT_GAP,
    TABLE_WINS,
    TURNS,
    win_rate_of,
)
from ...results.run import Cell
from ...results.skill import Climb, DuelVerdict, Ladder
from ..charts.studies import climb_pictures
from ..document.blocks import (
    Block,
    Bullets,
    Heading,
    Judged,
    Paragraph,
    TableBlock,
    TableRow,
)
from ..document.wording import (
    NO_VERDICT,
    case_name,
    changed,
    interval,
    listed,
    measured,
    percent,
    points,
    rung_name,
    titled,
)
from ..sections.assumptions import case_explained
from ..sections.skill import (
    DETAILED_CASES,
    closing,
    par_note,
    sides_note,
    split_note,
)

TRENDS = {
    "rises": "rises",
    "falls": "falls",
    "varies": "moves both ways, rung by rung, as the table below shows",
    "unclear": "shows no clear change",
}
VERBS = {"better": "beats", "worse": "loses to", "undecided": "is not shown to beat"}
FIGURES_ACROSS = 3  # in one table


def sections(ladder: Ladder, full: bool) -> Iterator[Block]:
    """The sections on a ladder: how much skill decides, and how the game changes with it."""
    if not (climbs := ladder.climbs):
        return
    yield Paragraph(
        "Each rung of the ladder is a strategy, from random play up. The yardstick is the best of "
        "the game's own, and search thinks ahead by trying games in its head. "
        f"{case_explained(climbs)}".strip()
    )
    yield from split_note(any(c.rungs[0].whole_versus_random for c in climbs))
    if len(climbs) > 1:
        yield Heading("At the top of the ladder")
        figures = [name for name in (SEAT_GAP, TURNS) if name in ladder.figures]
        header = [
            "Case",
            "Skill over random, %",
            *(titled(ladder.figures[name]) for name in figures),
        ]
        yield TableBlock(header, [_summary(ladder, climb, figures) for climb in climbs])
    shown = climbs if full or len(climbs) <= DETAILED_CASES else climbs[:1]
    for climb in shown:
        yield Heading(f"With {case_name(ladder, climb)}")
        yield Bullets(list(_findings(ladder, climb)))
        yield from climb_pictures(ladder, climb)
        yield from _duels_table(ladder, climb)
        yield from _figure_tables(ladder, climb)
    yield from closing(ladder, climbs, list(_method(ladder)))


def _summary(ladder: Ladder, climb: Climb, figures: list[str]) -> TableRow:
    top = climb.rungs[-1]
    return [
        case_name(ladder, climb),
        percent(top.skill[RANDOM]),
        *(_entry(ladder, top.table, f) for f in figures),
    ]


def _findings(ladder: Ladder, climb: Climb) -> Iterator[str]:
    bottom, top = climb.rungs[0], climb.rungs[-1]
    if top is bottom:
        yield "Only random play was measured."
        return
    best, named = rung_name(ladder, top), ladder.names.strategy
    skills = {name: skill for name, skill in top.skill.items() if not is_agent(name)}
    shares = [
        f"{percent(skill, '%')}{' of games' if name == RANDOM else ''} against {named(name)}"
        for name, skill in skills.items()
        if skill.low > 0
    ]
    by_score = [name for name in skills if name in top.by_score]
    if unclear := [name for name in skills if skills[name].low <= 0 and name not in by_score]:
        shares.append(f"no clear share against {listed(unclear, 'or')}")
    if by_score:
        leads = [f"{interval(top.score_lead[name], sign='+')} against {name}" for name in by_score]
        yield (
            f"Where wins cannot tell strategies apart, the score does: for {best}, it is "
            f"{listed(leads, most=16)}."
        )
    if shares:
        yield (
            f"For {best}, skill decides {listed(shares, most=16)}. The rest is luck"
            + (", or the other roles' play" if climb.role else "")
            + (", or a draw" if any(rung.table.draws for rung in climb.rungs) else "")
            + "."
        )
    if same := [
        rung_name(ladder, rung) for rung in climb.rungs if rung.table.no_verdict == "same game"
    ]:
        yield (
            f"Every game was the same at a table of {listed(same, 'or')}, so that has no verdict, "
            "and each figure is just that one game's."
        )
    if top.verdict_on_yardstick and climb.yardstick != RANDOM:
        verb = VERBS[top.verdict_on_yardstick]
        yield f"Search {verb} the yardstick: {named(climb.yardstick)}, the best strategy below it."
    elif top.verdict_on_yardstick and len(skills) > 1:
        yield "No strategy below search did better than random."
    steps = [rung_name(ladder, rung) for rung in climb.rungs if rung.verdict_on_below == "better"]
    yield f"Clearly better than the rung below: {listed(steps, most=12) or 'none'}."
    for name in *(_side_win_rates(ladder, climb) or [SEAT_GAP]), FACTION_GAP, TURNS:
        if name in climb.trends:
            yield _trend(ladder, name, climb)


def _side_win_rates(ladder: Ladder, climb: Climb) -> list[str]:
    """The name of the win rate of the side whose role climbs; nothing if there are no sides."""
    return [win_rate_of(side) for side, roles in ladder.sides.items() if climb.role in roles]


def _trend(ladder: Ladder, name: str, climb: Climb) -> str:
    figure, top = ladder.figures[name], climb.rungs[-1]
    unit = "points" if figure.in_points else "percent" if figure.is_rate else "turns"
    label = f"share of {figure.label}" if unit == "percent" else figure.label
    what = "length" if name == TURNS else label
    start = f"As {'this role' if climb.role else 'the whole table'} gets better, the {what}"
    values = [
        f"{measured(rung.table.figure(name), figure)} with {rung_name(ladder, rung)}"
        for rung in climb.rungs
        if rung.strategy in (RANDOM, climb.yardstick, top.strategy)
    ]
    sentence = f"{start} {TRENDS[climb.trends[name]]}. In {unit}, it is {listed(values)}"
    if top.table.versus_baseline and (change := top.table.versus_baseline.figure(name)):
        return f"{sentence}; on the same dice, that last step is {changed(change, figure)}."
    return f"{sentence}."


def _duels_table(ladder: Ladder, climb: Climb) -> Iterator[TableBlock]:
    """Each rung's win rate among random players, the rung below and the yardstick."""

    def entry(
        rate: Estimate | None, verdict: DuelVerdict | None, by_score: bool = False
    ) -> str | Judged:
        figure = percent(rate) if rate else ""
        if not verdict or verdict == "undecided":
            return figure
        return Judged(f"{figure}, score" if by_score else figure, verdict)

    if not climb.has_rivals:  # its win rate is the table's
        return
    rungs = climb.rungs
    columns = {
        "Random": [entry(rung.versus_random, None) for rung in rungs],
        "The rung below": [
            "",
            *(
                entry(rung.versus_below, rung.verdict_on_below, below.strategy in rung.by_score)
                for below, rung in pairwise(rungs)
            ),
        ],
    }
    if climb.yardstick != RANDOM and rungs[-1].versus_yardstick:
        columns["The yardstick"] = [
            entry(r.versus_yardstick, r.verdict_on_yardstick, climb.yardstick in r.by_score)
            for r in rungs
        ]
    rows = list(zip((rung_name(ladder, rung) for rung in rungs), *columns.values(), strict=True))
    yield TableBlock(["One player's wins, %, among", *columns], rows)


def _figure_tables(ladder: Ladder, climb: Climb) -> Iterator[TableBlock]:
    """The game's figures at each rung, with every seat, or one role, playing that strategy."""
    drawn = [DRAWS] if any(rung.table.draws for rung in climb.rungs) else []
    corner = f"Role {climb.role} playing" if climb.role else "Every seat playing"
    wanted = (
        *_side_win_rates(ladder, climb),
        TABLE_WINS,
        *([SCORE] if climb.rungs[0].score_lead else []),
        SEAT_GAP,
        FACTION_GAP,
        TURNS,
        *drawn,
        *ladder.watch,
    )
    names = [name for name in wanted if any(rung.table.figure(name) for rung in climb.rungs)]
    for start in range(0, len(names), FIGURES_ACROSS):
        some = names[start : start + FIGURES_ACROSS]
        rows = [
            [rung_name(ladder, r), *(_entry(ladder, r.table, name) for name in some)]
            for r in climb.rungs
        ]
        yield TableBlock([corner, *(titled(ladder.figures[name]) for name in some)], rows)


def _entry(ladder: Ladder, table: Cell, name: str) -> str | Judged:
    value = measured(table.figure(name), ladder.figures[name])
    if name == TURNS and table.lengths.lower_bounds:
        value = f">= {value}"
    rivalry = table.rivalry(name)
    return Judged(value, rivalry.verdict or NO_VERDICT) if rivalry else value


def _method(ladder: Ladder) -> Iterator[str]:
    sizes = dict.fromkeys(f"{r.table.games:,}" for climb in ladder.climbs for r in climb.rungs)
    unit = " games" if len(sizes) == 1 else ""
    yield f"Each figure rests on {' games, or for search on '.join(sizes)}{unit}."
    if tops := dict.fromkeys(c.rungs[-1].strategy for c in ladder.climbs if c.rungs[1:]):
        yield f"The top rung is {listed(tops, 'or')}."
    if any(climb.has_rivals for climb in ladder.climbs):
        yield (
            "Skill is how much more often one player wins at a weaker table than its rivals do, "
            f"over all seats. {par_note(ladder.climbs)} Fair means win rates within "
            f"{points(ladder.tolerance)}."
        )
    if ladder.sides:
        yield f"{sides_note(ladder.climbs)} Skill is the gain in that win rate."
    elif not all(climb.has_rivals for climb in ladder.climbs):
        yield "With no rivals, skill is the gain in the table's win rate."
