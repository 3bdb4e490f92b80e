"""The report on a tournament."""

from collections.abc import Iterator

from ...results.base import Estimate
from ...results.skill import Contest, Duel, Tournament, Tuned
from ...text import counted
from ...utils import grouped
from ..charts.studies import contest_pictures
from ..document.blocks import Block, Bullets, Heading, Judged, Paragraph, TableBlock, TableRow
from ..document.wording import MOST_ROWS, PERCENT, count_of, interval, listed, percent
from ..sections.factions import rate_tables
from ..sections.no_verdict import SAME_GAME_ADVICE
from ..sections.skill import (
    DETAILED_CASES,
    case_name,
    closing,
    opening,
    par_note,
    sides_note,
    unfinished,
)


def report(tournament: Tournament, full: bool) -> Iterator[Block]:
    """The report on a tournament: which strategies beat which, over all cases and in each."""
    contests, tuned = tournament.contests, tournament.tuned
    yield from opening(tournament, "tournament")
    stopped = sum(contest.unfinished for contest in contests)
    roles = grouped(contests, lambda contest: contest.role)
    answer = [unfinished(tournament, stopped), _tuning(tuned, tournament) if tuned else ""]
    if same := sum(contest.same_game for contest in contests):
        place = f" in {count_of(same, len(contests))}" if len(contests) > 1 else ""
        answer.append(
            f"Every game of a line-up was the same{place}, so each figure is just that one "
            f"game's. {SAME_GAME_ADVICE}"
        )
    for role, cases in roles.items():
        answer += [f"Role {role}: {line}" if role else line for line in _answer(cases)]
    if answer := list(filter(None, answer)):
        yield Bullets(answer)
    if not full and len(contests) > DETAILED_CASES:
        for cases in roles.values():
            yield from contest_pictures(cases[0], case_name(cases[0]))
    if len(contests) > len(roles):
        for role, cases in roles.items():
            whose = f" as {role}" if role else ""
            yield Heading(f"Head to head{whose}, over {counted(len(cases), 'case')}")
            yield _over_cases(tournament, cases)
        yield Heading("The leader in each case")
        rows = list(map(_leader, contests if full else contests[:MOST_ROWS]))
        yield TableBlock(["Case", "Leader", "Wins, %", "Beats"], rows)
    for contest in contests if full or len(contests) <= DETAILED_CASES else []:
        yield from _details(contest)
    if not full and len(contests) > DETAILED_CASES:
        yield Paragraph(f"Add --full for all {len(contests):,} cases in detail.")
    yield from closing(
        tournament,
        contests,
        [*_method(contests), *(_tuning_method(tuned) if tuned else ())],
        tournament.strategies,
    )


def _answer(contests: list[Contest]) -> Iterator[str]:
    def place(cases: list[Contest]) -> str:
        if len(cases) == len(contests):
            return f" in {count_of(len(cases), len(cases))}" if len(cases) > 1 else ""
        if len(cases) > 2:
            return f" in {count_of(len(cases), len(contests))}"
        return " with " + ", and with ".join(case_name(case, with_role=False) for case in cases)

    for name, cases in grouped(contests, lambda contest: contest.dominant).items():
        if name:
            yield f"{name} dominates{place(cases)}: it beats every other strategy head to head."
        else:
            why = _why_none_dominates(cases[0]) if len(cases) == 1 else ""
            yield f"No strategy is shown to dominate{place(cases)}.{why}"
    for circle, cases in grouped(contests, lambda contest: tuple(contest.circle)).items():
        if circle:
            beaten = ", which beats ".join([*circle[1:], circle[0]])
            chain = f"{circle[0]} beats {beaten}"
            yield f"Strategies beat each other in a circle{place(cases)}: {chain}."
    if contests:
        yield _top_two(contests[0], len(contests) > 1)
    if scored := [contest for contest in contests if any(duel.by_score for duel in contest.duels)]:
        duel = next(duel for duel in scored[0].duels if duel.by_score and duel.beats)
        assert duel.score_lead
        case = f" with {case_name(scored[0])}" if len(contests) > 1 else ""
        yield (
            f"Where wins cannot tell strategies apart, the score does{place(scored)}: "
            f"{duel.strategy} scores {interval(duel.score_lead)} more than {duel.against}{case}."
        )


def _why_none_dominates(contest: Contest) -> str:
    leader, *others = (entrant.strategy for entrant in contest.standings)
    duels = _duels(contest)
    better = [other for other in others if duels[other, leader].beats]
    close = [other for other in others if not duels[leader, other].beats and other not in better]
    reasons = [f"loses to {listed(better)}"] if better else []
    if close:
        reasons.append(f"is too close to call with {listed(close)}")
    merit = "wins most duels" if any(d.by_score for d in contest.duels) else "has the best average"
    return f" {leader} {merit}, but {', and '.join(reasons)}."


def _top_two(contest: Contest, is_one_of_many: bool) -> str:
    """A sentence on how the best two strategies compare, and on the seat gap if there is one."""
    first, second = (entrant.strategy for entrant in contest.standings[:2])
    start = f"With {case_name(contest, with_role=False)}, " if is_one_of_many else ""
    if not contest.seat_gap:
        rates = [percent(entrant.win_rate, "%") for entrant in contest.standings[:2]]
        if contest.role:
            return f"{start}its side wins {rates[0]} with {first}, and {rates[1]} with {second}."
        return f"{start}{first} wins {rates[0]} of games and {second} {rates[1]}."
    duels = _duels(contest)
    seats = [rate.mean for rate in contest.seat_win_rate]
    duel = max(duels[first, second], duels[second, first], key=lambda duel: duel.lead.mean)
    ahead = f", with seat {seats.index(max(seats)) + 1} ahead" if contest.seat_gap.low > 0 else ""
    return (
        f"{start}{duel.strategy} wins {percent(duel.win_rate, '%')} against {duel.against} over "
        f"all seats, a lead of {percent(duel.lead)} points. On average over these line-ups, the "
        f"seat gap is {percent(contest.seat_gap)} points{ahead}; uneven matches narrow it, so ask "
        "`run` whether the seats are fair."
    )


def _duels(contest: Contest) -> dict[tuple[str, str], Duel]:
    return {(duel.strategy, duel.against): duel for duel in contest.duels}


def _over_cases(tournament: Tournament, contests: list[Contest]) -> TableBlock:
    """A table of each pair of strategies: the cases that each wins, and the range of the lead."""
    duels = list(map(_duels, contests))
    entered = {entrant.strategy for entrant in contests[0].standings}
    field = [strategy for strategy in tournament.strategies if strategy in entered]
    rows: list[TableRow] = []
    for place, first in enumerate(field[:-1]):
        rows.append([f"{first} against"])
        for second in field[place + 1 :]:
            wins = [
                sum(case[pair].beats for case in duels)
                for pair in ((first, second), (second, first))
            ]
            leads = sorted((case[first, second].lead for case in duels), key=lambda lead: lead.mean)
            ends = [interval(lead, PERCENT, "+") for lead in (leads[0], leads[-1])]
            rows.append([second, *map(str, wins), *ends])
    return TableBlock(["Cases, and points", "Better", "Worse", "Least lead", "Most lead"], rows)


def _leader(contest: Contest) -> TableRow:
    leader = contest.standings[0]
    others = len(contest.standings) - 1
    beaten = sum(duel.beats for duel in contest.duels if duel.strategy == leader.strategy)
    return [case_name(contest), leader.strategy, percent(leader.win_rate), f"{beaten} of {others}"]


def _details(contest: Contest) -> Iterator[Block]:
    yield Heading(f"With {case_name(contest)}")
    yield from contest_pictures(contest, case_name(contest))
    seats = [f"Seat {seat + 1}" for seat in range(len(contest.seat_win_rate))]
    rows: dict[str, list[Estimate | None]] = {
        entrant.strategy: [entrant.win_rate, *entrant.by_seat] for entrant in contest.standings
    }
    whole = "Any seat" if seats else "Its side" if contest.role else "The table"
    if seats:
        rows["All line-ups"] = [None, *contest.seat_win_rate]
    yield from rate_tables("Win rate, %", [whole, *seats], rows)
    if scores := [[e.strategy, interval(e.score)] for e in contest.standings if e.score]:
        yield TableBlock(["Score", whole], scores)
    duels = _duels(contest)
    order = [entrant.strategy for entrant in contest.standings]
    lines: list[TableRow] = []
    for place, first in enumerate(order[:-1]):
        lines.append([f"{first} against"])
        for second in order[place + 1 :]:
            ours, theirs = duels[first, second], duels[second, first]
            verdict = "better" if ours.beats else "worse" if theirs.beats else "undecided"
            lead = interval(ours.lead, PERCENT, "+")
            leads: TableRow = [Judged(lead, verdict)]
            if ours.score_lead:
                scored = interval(ours.score_lead, sign="+")
                leads = [lead, Judged(scored, verdict)] if ours.by_score else [*leads, scored]
            lines.append([second, percent(ours.win_rate), percent(theirs.win_rate), *leads])
    header = ["Head to head", "Wins, %", "The other's", "Lead, points"]
    yield TableBlock([*header, "Lead in score"] if scores else header, lines)


def _tuning(tuned: Tuned, tournament: Tournament) -> str:
    gains = sorted(
        (c.tuned_gain for c in tournament.contests if c.tuned_gain), key=lambda g: g.mean
    )
    if not tuned.rounds:
        return "Tuning was stopped before it had finished a round."
    if tournament.partial and not gains:
        return f"{tuned.best} led the tuning so far, and has not been measured on fresh games."
    if tuned.best == tuned.start:
        return f"Tuning found nothing better than {tuned.start} against the field."
    least, most = (interval(gain, PERCENT, "+") for gain in (gains[0], gains[-1]))
    start = f"Tuning chose {tuned.best} over {tuned.start}. On fresh games against the field, that"
    better = sum(gain.low > 0 for gain in gains)
    worse = sum(gain.high < 0 for gain in gains)
    scored = [gain for c in tournament.contests if (gain := c.tuned_score_gain)]
    scored.sort(key=lambda gain: gain.mean)
    ends = [interval(gain, sign="+") for gain in scored[:1] + scored[1:][-1:]]
    in_score = f" Its score gains {'from ' if ends[1:] else ''}{' to '.join(ends)}." if ends else ""
    if len(gains) == 1:
        doubt = "" if better else ", which may be luck"
        return f"{start} gains {least} points of win rate{doubt}.{in_score}"
    return (
        f"{start} gains from {least} to {most} points of win rate. It is clearly better in "
        f"{count_of(better, len(gains))}{f', and worse in {worse}' if worse else ''}.{in_score}"
    )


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


def _tuning_method(tuned: Tuned) -> Iterator[str]:
    rounds = [f"{stage.candidates:,} on {stage.games_per_cell:,}" for stage in tuned.rounds]
    varied = listed(f"`{key}`" for key in tuned.opened)
    yield (
        f"Tuning varied {varied}, against a field of {listed(tuned.field)}."
        + (f" Its rounds tried {listed(rounds)} deals, on other dice." if rounds else "")
    )
