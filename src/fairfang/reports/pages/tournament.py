"""The report on a tournament."""

from collections.abc import Iterator

from ...results.base import Estimate
from ...results.skill import Contest, Duel, Tournament, Tuned
from ...text import counted
from ...utils import grouped
from ..charts.studies import contest as pictures
from ..document.blocks import Block, Bullets, Heading, Judged, Paragraph, Row, TableBlock
from ..document.wording import MOST_ROWS, PERCENT, interval, listed, percent, share
from ..sections.factions import matrix
from ..sections.skill import DETAILED, case_name, closing, opening, par, sides_method, unfinished


def report(tournament: Tournament, full: bool) -> Iterator[Block]:
    contests, tuned = tournament.contests, tournament.tuned
    yield from opening(tournament, "tournament")
    stopped = sum(contest.unfinished for contest in contests)
    roles = grouped(contests, lambda contest: contest.role)
    said = [unfinished(tournament, stopped), _tuning(tuned, tournament) if tuned else ""]
    said += [f"Role {role}: " * bool(role) + s for role in roles for s in _answer(roles[role])]
    if said := list(filter(None, said)):
        yield Bullets(said)
    if not full and len(contests) > DETAILED:
        for own in roles.values():
            yield from pictures(own[0], case_name(own[0]))
    if len(contests) > len(roles):
        for role, own in roles.items():
            whose = f" as {role}" * bool(role)
            yield Heading(f"Head to head{whose}, over {counted(len(own), 'case')}")
            yield _over_cases(tournament, own)
        yield Heading("The leader in each case")
        rows = list(map(_leader, contests if full else contests[:MOST_ROWS]))
        yield TableBlock(["Case", "Leader", "Wins, %", "Beats"], rows)
    for contest in contests if full or len(contests) <= DETAILED else []:
        yield from _details(contest)
    if not full and len(contests) > DETAILED:
        yield Paragraph(f"Add --full for all {len(contests):,} cases in detail.")
    yield from closing(
        tournament,
        contests,
        [*_method(contests), *(_search(tuned) if tuned else ())],
        tournament.strategies,
    )


def _answer(contests: list[Contest]) -> Iterator[str]:
    def place(own: list[Contest]) -> str:
        if len(own) == len(contests):
            return f" in {share(len(own), len(own))}" * (len(own) > 1)
        if len(own) > 2:
            return f" in {share(len(own), len(contests))}"
        return " with " + ", and with ".join(case_name(each, with_role=False) for each in own)

    for name, own in grouped(contests, lambda contest: contest.dominant).items():
        if name:
            yield f"{name} dominates{place(own)}: it beats every other strategy head to head."
        else:
            yield f"No strategy is shown to dominate{place(own)}.{_close(own[0]) * (len(own) == 1)}"
    for circle, own in grouped(contests, lambda contest: tuple(contest.circle)).items():
        if circle:
            beaten = ", which beats ".join([*circle[1:], circle[0]])
            yield f"Strategies beat each other in a circle{place(own)}: {circle[0]} beats {beaten}."
    if contests:
        yield _effects(contests[0], len(contests) > 1)


def _close(contest: Contest) -> str:
    leader, duels = contest.standings[0].strategy, _duels(contest)
    others = [each.strategy for each in contest.standings[1:]]
    better = [other for other in others if duels[other, leader].beats]
    close = [other for other in others if not duels[leader, other].beats and other not in better]
    doubts = [f"loses to {listed(better)}"] * bool(better)
    doubts += [f"is too close to call with {listed(close)}"] * bool(close)
    return f" {leader} has the best average, but {', and '.join(doubts)}."


def _effects(contest: Contest, is_one_of_many: bool) -> str:
    first, second = (each.strategy for each in contest.standings[:2])
    start = f"With {case_name(contest, with_role=False)}, " * is_one_of_many
    if not contest.seat_gap:
        rates = [percent(each.win_rate, "%") for each in contest.standings[:2]]
        if contest.role:
            return f"{start}its side wins {rates[0]} with {first}, and {rates[1]} with {second}."
        return f"{start}{first} wins {rates[0]} of games and {second} {rates[1]}."
    duels, seats = _duels(contest), [rate.mean for rate in contest.seat_win_rate]
    duel = max(duels[first, second], duels[second, first], key=lambda each: each.lead.mean)
    ahead = f", with seat {seats.index(max(seats)) + 1} ahead" * (contest.seat_gap.low > 0)
    return (
        f"{start}{duel.strategy} wins {percent(duel.win_rate, '%')} against {duel.against} over "
        f"all seats, a lead of {percent(duel.lead)} points. On average over these line-ups, the "
        f"seat gap is {percent(contest.seat_gap)} points{ahead}; uneven matches narrow it, so ask "
        "`run` whether the seats are fair."
    )


def _duels(contest: Contest) -> dict[tuple[str, str], Duel]:
    return {(duel.strategy, duel.against): duel for duel in contest.duels}


def _over_cases(tournament: Tournament, contests: list[Contest]) -> TableBlock:
    duels, rows = list(map(_duels, contests)), list[Row]()
    entered = {each.strategy for each in contests[0].standings}
    field = [each for each in tournament.strategies if each in entered]
    for place, first in enumerate(field[:-1]):
        rows.append([f"{first} against"])
        for second in field[place + 1 :]:
            wins = [
                sum(each[pair].beats for each in duels)
                for pair in ((first, second), (second, first))
            ]
            leads = sorted((each[first, second].lead for each in duels), key=lambda lead: lead.mean)
            ends = [interval(lead, PERCENT, "+") for lead in (leads[0], leads[-1])]
            rows.append([second, *map(str, wins), *ends])
    return TableBlock(["Cases, and points", "Better", "Worse", "Least lead", "Most lead"], rows)


def _leader(contest: Contest) -> Row:
    leader, others = contest.standings[0], len(contest.standings) - 1
    beaten = sum(duel.beats for duel in contest.duels if duel.strategy == leader.strategy)
    return [case_name(contest), leader.strategy, percent(leader.win_rate), f"{beaten} of {others}"]


def _details(contest: Contest) -> Iterator[Block]:
    yield Heading(f"With {case_name(contest)}")
    yield from pictures(contest, case_name(contest))
    seats = [f"Seat {seat + 1}" for seat in range(len(contest.seat_win_rate))]
    rows: dict[str, list[Estimate | None]] = {
        each.strategy: [each.win_rate, *each.by_seat] for each in contest.standings
    }
    whole = "Any seat" if seats else "Its side" if contest.role else "The table"
    if seats:
        rows["All line-ups"] = [None, *contest.seat_win_rate]
    yield from matrix("Win rate, %", [whole, *seats], rows)
    duels, order = _duels(contest), [each.strategy for each in contest.standings]
    lines: list[Row] = []
    for place, first in enumerate(order[:-1]):
        lines.append([f"{first} against"])
        for second in order[place + 1 :]:
            ours, theirs = duels[first, second], duels[second, first]
            verdict = "better" if ours.beats else "worse" if theirs.beats else "undecided"
            lead = Judged(interval(ours.lead, PERCENT, "+"), verdict)
            lines.append([second, percent(ours.win_rate), percent(theirs.win_rate), lead])
    yield TableBlock(["Head to head", "Wins, %", "The other's", "Lead, points"], lines)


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
    said = f"Tuning chose {tuned.best} over {tuned.start}. On fresh games against the field, that"
    better, worse = sum(g.low > 0 for g in gains), sum(g.high < 0 for g in gains)
    if len(gains) == 1:
        return f"{said} gains {least} points of win rate{', which may be luck' * (not better)}."
    return (
        f"{said} gains from {least} to {most} points of win rate. It is clearly better in "
        f"{share(better, len(gains))}{f', and worse in {worse}' * bool(worse)}."
    )


def _method(contests: list[Contest]) -> Iterator[str]:
    if any(contest.has_rivals for contest in contests):
        yield (
            "Head to head, one player of a strategy takes each seat in turn, and the other "
            f"strategy takes the rest. {par(contests)}"
        )
    if any(contest.role for contest in contests):
        yield sides_method(contests)
    elif not all(contest.has_rivals for contest in contests):
        yield "With no rivals, each strategy takes every seat, and its win rate is the table's."
    if contests:
        yield (
            f"Each line-up played the same {counted(min(c.games for c in contests), 'deal')}. A "
            "verdict allows for all the comparisons made, so is stricter than an interval."
        )


def _search(tuned: Tuned) -> Iterator[str]:
    rounds = [f"{each.candidates:,} on {each.games_per_cell:,}" for each in tuned.rounds]
    varied = listed(f"`{key}`" for key in tuned.opened)
    yield (
        f"Tuning varied {varied}, against a field of {listed(tuned.field)}."
        + f" Its rounds tried {listed(rounds)} deals, on other dice." * bool(rounds)
    )
