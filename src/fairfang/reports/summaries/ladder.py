"""The summary of a skill ladder."""

import re
from collections.abc import Iterator

from fairfang_kernels.model.strategies import RANDOM

from ...results.base import Status
from ...results.figures import FACTION_GAP, SEAT_GAP, TURNS
from ...results.skill import Climb, Ladder, Rung
from ...text import capital
from ..charts.studies import climb_pictures
from ..document.blocks import Claim, Evidence, Summary, TableBlock, TableRow
from ..document.wording import PERCENT, case_name, number, points, rung_name
from ..sections import skill
from ..sections.cautions import how_to_settle
from ..sections.strength import strength_notes
from .evidence import badness, bars, gap_entries
from .phrases import (
    STATUS_OF,
    asks_if_sound,
    gap_phrase,
    guessed,
    played,
    share,
    some_of,
    title_of,
    verdict_sentence,
    within,
)

QUESTION = "does skill count?"
ON_SKILL = re.compile("skill|luck|lottery", re.IGNORECASE)  # to any other question, fairness leads
SKILL, TABLES, CASES = "skill", "tables", "cases"
TRENDS = {"rises": "widens", "falls": "narrows", "varies": "moves both ways"}


def summary(ladder: Ladder) -> Summary:
    """How much skill counts, and whether the game is fair when all play well."""
    title, climbs = title_of(ladder, QUESTION, "as play gets better"), ladder.climbs
    if not any(climb.rungs[1:] for climb in climbs):
        reason = skill.stopped(ladder) or "Not yet known: only random play was measured."
        return Summary(title, [Claim(reason)], "undecided")
    climbs = [climb for climb in climbs if climb.rungs[1:]]
    own = [climb for climb in climbs if climb.variant == climbs[0].variant]  # the baseline's
    gap = FACTION_GAP if _strongest(own[0]).table.verdict_on(FACTION_GAP) else SEAT_GAP
    judged = [c for c in own if not c.role and _strongest(c).table.verdict_on(gap)]
    climb = min(judged, key=lambda c: badness(_strongest(c).table, gap), default=own[0])
    status, statement = _skill(
        ladder, climb, f" with {case_name(ladder, climb)}" if own[1:] else ""
    )
    on_fairness = bool(judged and ladder.question) and not ON_SKILL.search(ladder.question)
    skill_claim = Claim(verdict_sentence(status, statement, not ladder.question), SKILL)
    claims = [skill_claim, Claim(_length(climb), TABLES)]
    if judged:
        fairness, statement = _fairness(ladder, judged, climb, gap)
        trend = Claim(_trend(ladder, climb, gap), TABLES)
        claims = [skill_claim, Claim(capital(f"{statement}."), TABLES), trend]
        if on_fairness:
            status = fairness
            claims = [
                Claim(verdict_sentence(status, statement, asks_if_sound(ladder)), TABLES),
                trend,
                skill_claim,
            ]
    pictures = list(climb_pictures(ladder, climb, gap))
    labels = [rung.strategy for each in climbs for rung in each.rungs]
    unfinished = sum(rung.unfinished for each in climbs for rung in each.rungs)
    same = [rung_name(ladder, r) for r in climb.rungs if r.table.no_verdict == "same game"]
    return Summary(
        title,
        claims,
        status,
        warnings=[
            *(
                f"Every game was the same at a table of {name}, so that has no verdict."
                for name in same
            ),
            *skill.cautions(ladder, unfinished, labels),
            *(
                [how_to_settle(ladder)]
                if status == "undecided" and not (unfinished or same)
                else []
            ),
        ],
        picture=pictures[-1 if on_fairness else 0],
        evidence=list(_evidence(ladder, climbs, climb, gap)),
        grounds=[
            "The strongest play tried is not perfect, and stronger play could change this.",
            *filter(None, [guessed(climbs)]),
            *strength_notes(ladder),
            *ladder.caveats,
            played(ladder, ladder.games, []),
        ],
    )


def _strongest(climb: Climb) -> Rung:
    """The top rung; or the yardstick's, if that clearly beats it."""
    if climb.rungs[-1].verdict_on_yardstick == "worse":
        return next(rung for rung in climb.rungs if rung.strategy == climb.yardstick)
    return climb.rungs[-1]


def _skill(ladder: Ladder, climb: Climb, place: str) -> tuple[Status, str]:
    """Whether good play clearly beats random play, and a statement of by how much."""

    def is_ahead(rung: Rung) -> bool:
        return (rung.score_lead if RANDOM in rung.by_score else rung.skill)[RANDOM].low > 0

    strongest = _strongest(climb)
    # Search plays few games. If those cannot tell, a lower rung's many may.
    top = next(filter(is_ahead, [strongest, *reversed(climb.rungs[1:])]), strongest)
    player = "the strongest player tried" if top is strongest else rung_name(ladder, top)
    wins = f"wins {share(top.games_won)} of games"
    if RANDOM in top.by_score:
        figures = f"scores {number(top.score_lead[RANDOM], sign='+')} against random play"
    elif climb.has_rivals:
        figures = f"{wins} against random players"
    else:
        figures = f"{wins}, where random play wins {share(climb.rungs[0].games_won)}"
    if top.verdict_on_yardstick and top.versus_yardstick and climb.yardstick != RANDOM:
        simple = f"{ladder.names.strategy(climb.yardstick)}, the best simple strategy"
        is_better = top.verdict_on_yardstick == "better"
        figures += (
            f", and also beats {simple}"
            if is_better
            else f", though that player is not shown to beat {simple}"
        )
    if is_ahead(top):
        return "met", f"skill counts{place}, as {player} {figures}"
    if top.skill[RANDOM].high < ladder.tolerance and not top.score_lead:
        return "missed", f"skill hardly counts{place}, as {player} {figures}"
    return "undecided", f"skill is not shown to count{place}, as {player} {figures}"


def _fairness(ladder: Ladder, climbs: list[Climb], worst: Climb, gap: str) -> tuple[Status, str]:
    """The verdict on a gap among the strongest players, and a statement of who gains at `worst`."""
    table = _strongest(worst).table
    verdict = table.verdict_on(gap)
    alike = sum(_strongest(climb).table.verdict_on(gap) == verdict for climb in climbs)
    subject = "the factions" if gap == FACTION_GAP else "the seats"
    how = "may or may not be fair" if verdict == "undecided" else f"are {verdict}"
    place = f" in {some_of(alike, len(climbs))}" if alike < len(climbs) else ""
    example = f"at worst, with {case_name(ladder, worst)}, " if climbs[1:] else ""
    finding = gap_phrase(table, gap, ladder.tolerance)
    return STATUS_OF[
        verdict
    ], f"among the strongest players, {subject} {how}{place}; {example}{finding}"


def _trend(ladder: Ladder, climb: Climb, gap: str) -> str:
    """A sentence on how a gap moves from a table of random players to one of the strongest."""
    # Search plays few games. If those cannot tell, the yardstick's many may.
    is_open = _strongest(climb).table.verdict_on(gap) == "undecided"
    rungs = [
        r
        for r in climb.rungs
        if r.strategy == RANDOM or (is_open and r.strategy == climb.yardstick)
    ]
    sizes = []
    for rung in rungs:
        rivalry, size = rung.table.rivalry(gap), rung.table.figure(gap)
        assert rivalry and size
        leader = f" ({rivalry.label(rivalry.leader)} ahead)" if rivalry.leader else ""
        play = "random play" if rung.strategy == RANDOM else rung_name(ladder, rung)
        sizes.append(f"{number(size, PERCENT)} points under {play}{leader}")
    lower_down = f"it is {', and '.join(sizes)}"
    if way := TRENDS.get(climb.trends[gap]):
        return f"The gap {way} as play gets better: {lower_down}."
    return (
        f"By comparison {lower_down}, but these games cannot show that better play changes the gap."
    )


def _length(climb: Climb) -> str:
    first, last = (number(rung.table.turns) for rung in (climb.rungs[0], _strongest(climb)))
    if climb.trends[TURNS] == "unclear":
        return f"Better play is not shown to change the length, of about {last} turns."
    return f"A game takes {first} turns with random play, and {last} with the strongest."


def _evidence(ladder: Ladder, climbs: list[Climb], climb: Climb, gap: str) -> Iterator[Evidence]:
    rungs = {rung_name(ladder, rung): rung for rung in reversed(climb.rungs)}
    case = case_name(ladder, climb)
    if RANDOM in _strongest(climb).by_score:
        leads = {name: rung.score_lead[RANDOM] for name, rung in rungs.items()}
        rows: list[TableRow] = [[name, number(lead, sign="+")] for name, lead in leads.items()]
        title = f"Score against random play, with {case}{within(leads.values(), 1)}"
        yield Evidence(SKILL, title, TableBlock([], rows))
    else:
        against = " against random players" if climb.has_rivals else ""
        rates = {name: rung.games_won for name, rung in rungs.items()}
        yield bars(SKILL, f"Games won{against}, with {case}", rates)
    has_gap = climb.has_rivals and all(rung.table.figure(gap) for rung in climb.rungs)
    header = ["Wins most", "Least", "Gap"] if has_gap else []
    rows = [
        [name, *(gap_entries(rung.table, gap) if has_gap else []), number(rung.table.turns)]
        for name, rung in rungs.items()
    ]
    sizes = (size for rung in climb.rungs if (size := rung.table.figure(gap)))
    title = capital(f"when {f'the role {climb.role} plays' if climb.role else 'all play'} this way")
    title += f": a fair gap is under {points(ladder.tolerance)}{within(sizes)}" if has_gap else ""
    yield Evidence(TABLES, title, TableBlock(["", *header, "Turns"], rows))
    if climbs[1:]:
        tops = {case_name(ladder, each): _strongest(each) for each in climbs}
        rows = [
            [name, share(top.games_won), *(gap_entries(top.table, gap)[::2] if has_gap else [])]
            for name, top in tops.items()
        ]
        table = TableBlock(["", "Against random", *header[::2]], rows)
        yield Evidence(CASES, "The strongest play, in each situation", table)
