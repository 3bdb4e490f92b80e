"""The report on the skill ladder."""

from collections.abc import Iterator

from fairfang_kernels.strategies import AGENTS, RANDOM

from ..contests import Climb, Ladder, Rung
from ..result import DRAWS, FACTION_GAP, SEAT_GAP, TABLE_WINS, TURNS, Cell, Estimate, Figure
from .document import Block, Bullets, Heading, Judged, Paragraph, Row, Table
from .studies import DETAILED, case_name, closing, opening, unfinished
from .wording import changed, listed, measured, percent, points, titled

TRENDS = {
    "rises": "rises",
    "falls": "falls",
    "varies": "moves both ways",
    "unclear": "shows no clear change",
}
FIGURES_ACROSS = 3


def report(ladder: Ladder, full: bool) -> Iterator[Block]:
    yield from opening(ladder, "skill ladder")
    climbs = ladder.climbs
    if stopped := unfinished(sum(rung.unfinished for climb in climbs for rung in climb.rungs)):
        yield Paragraph(stopped)
    if len(climbs) > 1:
        yield Heading("At the top of the ladder")
        figures = [name for name in (SEAT_GAP, TURNS) if name in ladder.figures]
        header = [
            "Case",
            "Skill over random, %",
            *(titled(ladder.figures[name]) for name in figures),
        ]
        yield Table(header, [_summary(ladder, climb, figures) for climb in climbs])
    for climb in climbs if full or len(climbs) <= DETAILED else []:
        yield Heading(f"With {case_name(climb)}")
        yield Bullets(list(_answer(ladder, climb)))
        yield from _strength(climb)
        yield from _whole_table(ladder, climb)
    if not full and len(climbs) > DETAILED:
        yield Paragraph(f"Add --full for the rungs of all {len(climbs):,} cases.")
    labels = [rung.strategy for climb in climbs for rung in climb.rungs]
    yield from closing(ladder, climbs, list(_method(ladder)), labels)


def _name(rung: Rung) -> str:
    """Less its rollouts, which the answer gives once."""
    head, has_rollout, _ = rung.strategy.partition(", rollout=")
    return head + ")" * bool(has_rollout)


def _summary(ladder: Ladder, climb: Climb, figures: list[str]) -> Row:
    top = climb.rungs[-1]
    return [
        case_name(climb),
        percent(top.skill[RANDOM]),
        *(_entry(ladder, top.table, f) for f in figures),
    ]


def _answer(ladder: Ladder, climb: Climb) -> Iterator[str]:
    bottom, top = climb.rungs[0], climb.rungs[-1]
    if top is bottom:
        yield "Only random play was measured."
        return
    own = [each for each in top.skill if each.partition("(")[0] not in AGENTS]
    shares = [f"{percent(top.skill[each], '%')} against {each}" for each in own[1:]]
    yield (
        f"Skill decides {percent(top.skill[RANDOM], '%')} of games between {top.strategy} and "
        f"random play{'; ' * bool(shares)}{listed(shares, most=16)}. The rest is luck"
        + ", or a draw" * any(rung.table.draws for rung in climb.rungs)
        + "."
    )
    if top.versus_yardstick and climb.yardstick != RANDOM:
        finding = "beats" if top.beats_yardstick else "is not shown to beat"
        yield f"Search {finding} {climb.yardstick}, the best of the game's own strategies."
    steps = [_name(rung) for rung in climb.rungs if rung.beats_below]
    yield f"Clearly better than the rung below: {listed(steps, most=12) or 'none'}."
    for name in SEAT_GAP, FACTION_GAP, TURNS:
        if name in climb.trends:
            yield _trend(ladder.figures[name], name, climb)


def _trend(figure: Figure, name: str, climb: Climb) -> str:
    top, unit = climb.rungs[-1], "points" if figure.in_points else "turns"
    versus = top.table.versus_baseline
    marks = RANDOM, climb.yardstick, None if versus else top.strategy
    values = [
        f"{measured(rung.table.figure(name), figure)} with {rung.strategy}"
        for rung in climb.rungs
        if rung.strategy in marks
    ]
    said = (
        f"As the whole table gets better, the {'length' if name == TURNS else figure.label} "
        f"{TRENDS[climb.trends[name]]}. In {unit}, it is {listed(values)}."
    )
    change = versus.figure(name) if versus else None
    further = (
        f" On the same dice, {_name(top)} moves that by {changed(change, figure)}."
        if change
        else ""
    )
    return said + further


def _strength(climb: Climb) -> Iterator[Table]:
    def entry(rate: Estimate | None, beats: bool) -> str | Judged:
        return Judged(percent(rate), "better") if rate and beats else percent(rate) if rate else ""

    if not climb.has_rivals:  # its win rate is the table's
        return
    columns = {
        "Random": [percent(rung.versus_random) for rung in climb.rungs],
        "The rung below": [entry(rung.versus_below, rung.beats_below) for rung in climb.rungs],
    }
    if climb.yardstick != RANDOM and climb.rungs[-1].versus_yardstick:
        columns[climb.yardstick] = [
            entry(r.versus_yardstick, r.beats_yardstick) for r in climb.rungs
        ]
    rows = list(zip(map(_name, climb.rungs), *columns.values(), strict=True))
    yield Table(["One player's wins, %, among", *columns], rows)


def _whole_table(ladder: Ladder, climb: Climb) -> Iterator[Table]:
    drawn = [DRAWS] * any(rung.table.draws for rung in climb.rungs)
    wanted = TABLE_WINS, SEAT_GAP, FACTION_GAP, TURNS, *drawn, *ladder.watch
    names = [name for name in wanted if any(rung.table.figure(name) for rung in climb.rungs)]
    for start in range(0, len(names), FIGURES_ACROSS):
        some = names[start : start + FIGURES_ACROSS]
        rows = [[_name(r), *(_entry(ladder, r.table, name) for name in some)] for r in climb.rungs]
        yield Table(["Every seat playing", *(titled(ladder.figures[name]) for name in some)], rows)


def _entry(ladder: Ladder, table: Cell, name: str) -> str | Judged:
    value = ">= " * (name == TURNS and table.lengths.lower_bounds) + measured(
        table.figure(name), ladder.figures[name]
    )
    verdict = table.verdict_on(name) if name in (SEAT_GAP, FACTION_GAP) else None
    return Judged(value, verdict) if verdict else value


def _method(ladder: Ladder) -> Iterator[str]:
    sizes = dict.fromkeys(f"{r.table.games:,}" for climb in ladder.climbs for r in climb.rungs)
    yield (
        f"Each figure rests on {' games, or for search on '.join(sizes)}"
        + " games" * (len(sizes) == 1)
        + f". Fair means win rates within {points(ladder.tolerance)}."
    )
    yield (
        "Skill is one player's win rate at a weaker table, over all seats, less that of each "
        "other player there. With no rivals, it is the gain in the table's win rate."
    )
    tops = dict.fromkeys(climb.rungs[-1].strategy for climb in ladder.climbs)
    yield f"The top rung is {listed(tops, 'or')}. Stronger play might find more skill."
