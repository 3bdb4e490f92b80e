"""The details of a tournament."""

from collections.abc import Iterator

from ...results.base import Estimate
from ...results.skill import Contest, Duel, Tournament
from ...text import counted
from ...utils import grouped
from ..charts.studies import contest_curves, contest_pictures
from ..document.blocks import Block, Heading, Paragraph, TableBlock, TableRow
from ..document.wording import (
    MOST_ROWS,
    PERCENT,
    case_name,
    first_of,
    interval,
    listed,
    percent,
)
from ..sections.assumptions import case_explained
from ..sections.factions import rate_tables
from ..sections.skill import (
    DETAILED_CASES,
    closing,
    duel_verdict,
    par_note,
    sides_note,
    split_note,
)


def sections(tournament: Tournament, full: bool) -> Iterator[Block]:
    """The sections on a tournament: which strategies beat which, over all cases and in each."""
    if not (contests := tournament.contests):
        return
    roles = grouped(contests, lambda contest: contest.role)
    is_detailed = full or len(contests) <= DETAILED_CASES
    yield Paragraph(
        "A strategy's lead is its win rate at a table of the other, less the other's at a table of "
        f"it, in percentage points. {case_explained(contests)}".strip()
    )
    yield from split_note(any(c.standings[0].whole_win_rate for c in contests))
    if len(contests) > len(roles):
        for role, cases in roles.items():
            whose = f" as {role}" if role else ""
            yield Heading(f"Head to head{whose}, over {counted(len(cases), 'case')}")
            yield from () if is_detailed else contest_pictures(tournament, cases[0])
            yield _over_cases(tournament, cases)
        yield Heading("The leader in each case")
        yield from contest_curves(tournament)
        rows = [_leader(tournament, each) for each in (contests if full else contests[:MOST_ROWS])]
        note = first_of(len(rows), len(contests)).strip()
        yield TableBlock(["Case", "Leader", "Wins, %", "Beats"], rows, note)
    for contest in contests if is_detailed else []:
        yield from _details(tournament, contest)
    tuning = _tuning_method(tournament) if tournament.tuned else ()
    yield from closing(tournament, contests, [*_method(contests), *tuning])


def _duels(contest: Contest) -> dict[tuple[str, str], Duel]:
    return {(duel.strategy, duel.against): duel for duel in contest.duels}


def _over_cases(tournament: Tournament, contests: list[Contest]) -> TableBlock:
    """A table of each pair of strategies: the cases that each wins, and the range of the lead."""
    duels, name = list(map(_duels, contests)), tournament.names.strategy
    entered = {entrant.strategy for entrant in contests[0].standings}
    field = [strategy for strategy in tournament.strategies if strategy in entered]
    rows: list[TableRow] = []
    for place, first in enumerate(field[:-1]):
        rows.append([f"{name(first)} against"])
        for second in field[place + 1 :]:
            wins = [
                sum(case[pair].beats for case in duels)
                for pair in ((first, second), (second, first))
            ]
            leads = sorted((case[first, second].lead for case in duels), key=lambda lead: lead.mean)
            ends = [interval(lead, PERCENT, "+") for lead in (leads[0], leads[-1])]
            rows.append([name(second), *map(str, wins), *ends])
    return TableBlock(["Cases, and points", "Better", "Worse", "Least lead", "Most lead"], rows)


def _leader(tournament: Tournament, contest: Contest) -> TableRow:
    leader = contest.standings[0]
    beaten = sum(duel.beats for duel in contest.duels if duel.strategy == leader.strategy)
    return [
        case_name(tournament, contest),
        tournament.names.strategy(leader.strategy),
        percent(leader.win_rate),
        f"{beaten} of {len(contest.standings) - 1}",
    ]


def _details(tournament: Tournament, contest: Contest) -> Iterator[Block]:
    name = tournament.names.strategy
    yield Heading(f"With {case_name(tournament, contest)}")
    if contest.circle:
        first, *rest = map(name, contest.circle)
        chain = ", which beats ".join([*rest, first])
        yield Paragraph(f"Strategies beat each other in a circle: {first} beats {chain}.")
    yield from contest_pictures(tournament, contest)
    seats = [f"Seat {seat + 1}" for seat in range(len(contest.seat_win_rate))]
    rows: dict[str, list[Estimate | None]] = {
        name(entrant.strategy): [entrant.win_rate, *entrant.by_seat]
        for entrant in contest.standings
    }
    whole = "Any seat" if seats else "Its side" if contest.role else "The table"
    if seats:
        rows["All line-ups"] = [None, *contest.seat_win_rate]
    yield from rate_tables(
        "Win rate against the others, %" if seats else "Win rate, %", [whole, *seats], rows
    )
    if contest.seat_gap:
        yield Paragraph(
            f"Over all these line-ups, the seat gap is {percent(contest.seat_gap)} points. Uneven "
            "matches narrow it, so it does not say whether the seats are fair."
        )
    if scores := [[name(e.strategy), interval(e.score)] for e in contest.standings if e.score]:
        yield TableBlock(["Score", whole], scores)
    duels = _duels(contest)
    order = [entrant.strategy for entrant in contest.standings]
    lines: list[TableRow] = []
    for place, first in enumerate(order[:-1]):
        lines.append([f"{name(first)} against"])
        for second in order[place + 1 :]:
            ours, theirs = duels[first, second], duels[second, first]
            lead = interval(ours.lead, PERCENT, "+")
            leads: TableRow = [duel_verdict(ours, theirs, lead)]
            if ours.score_lead:
                scored = interval(ours.score_lead, sign="+")
                by_score: TableRow = [lead, duel_verdict(ours, theirs, scored)]
                leads = by_score if ours.by_score else [*leads, scored]
            lines.append([name(second), percent(ours.win_rate), percent(theirs.win_rate), *leads])
    header = ["Head to head", "Wins, %", "The other's", "Lead, points"]
    yield TableBlock([*header, "Lead in score"] if scores else header, lines)


def _method(contests: list[Contest]) -> Iterator[str]:
    if any(contest.has_rivals for contest in contests):
        yield (
            "Head to head, one player of a strategy takes each seat in turn, and the other "
            f"strategy takes the rest. {par_note(contests)}"
        )
    if any(contest.role for contest in contests):
        yield sides_note(contests)
    elif not all(contest.has_rivals for contest in contests):
        yield "With no rivals, each strategy takes every seat, and its win rate is the table's."
    if contests:
        yield (
            f"Each line-up played the same {counted(min(c.games for c in contests), 'deal')}. A "
            "verdict allows for all the comparisons made, so is stricter than an interval."
        )


def _tuning_method(tournament: Tournament) -> Iterator[str]:
    tuned = tournament.tuned
    assert tuned
    rounds = [f"{stage.candidates:,} on {stage.games_per_cell:,}" for stage in tuned.rounds]
    varied = listed(f"`{key}`" for key in tuned.opened)
    yield (
        f"Tuning varied {varied}, against a field of {listed(tuned.field)}."
        + (f" Its rounds tried {listed(rounds)} deals, on other dice." if rounds else "")
    )
