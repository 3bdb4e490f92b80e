"""The summary of a tournament."""

from collections import Counter
from collections.abc import Iterator

from ...results.base import Status
from ...results.skill import Contest, Duel, Tournament, Tuned
from ...text import capital
from ...utils import grouped
from ..charts.studies import contest_pictures
from ..document.blocks import Claim, Evidence, Summary, TableBlock, TableRow
from ..document.wording import PERCENT, case_name, listed, number
from ..sections import skill
from ..sections.no_verdict import SAME_GAME_ADVICE
from ..sections.strength import strength_notes
from .evidence import bars
from .phrases import guessed, played, share, some_of, title_of, verdict_sentence, within

QUESTION = "does one strategy beat all the others?"
STANDINGS, DUELS, LEADERS = "standings", "duels", "leaders"


def summary(tournament: Tournament) -> Summary:
    """Which strategy is best, by how much at the least, and what any tuning found."""
    title, contests = title_of(tournament, QUESTION, "strategies compared"), tournament.contests
    tuning = [Claim(_tuning(tournament, tournament.tuned))] if tournament.tuned else []
    if not contests:
        return Summary(title, [Claim(skill.stopped(tournament)), *tuning], "undecided")
    roles = grouped(contests, lambda contest: contest.role)
    answers = [_answer(tournament, cases) for cases in roles.values()]
    status, statement, contest = answers[0]
    key = LEADERS if contests[1:] else STANDINGS
    if contest.role:
        claims = [
            Claim(f"As {contest.role}, {statement}: {_lead(tournament, contest)}.", key)
            for _, statement, contest in answers[: 3 - len(tuning)]
        ]
    else:
        place = f"with {case_name(tournament, contest)}, " if contests[1:] else ""
        claims = [
            Claim(verdict_sentence(status, statement, not tournament.question), key),
            Claim(capital(f"{place}{_lead(tournament, contest)}."), DUELS),
        ]
    same = [
        "Every game of a line-up was the same, so each figure is just that one game's. "
        + SAME_GAME_ADVICE
    ]
    return Summary(
        title,
        [*claims, *tuning],
        "undecided" if status == "undecided" else None,
        warnings=[
            *(same if any(contest.same_game for contest in contests) else []),
            *skill.cautions(tournament, sum(c.unfinished for c in contests), tournament.strategies),
        ],
        picture=next(contest_pictures(tournament, contest)),
        evidence=list(_evidence(tournament, contest)),
        grounds=[
            *filter(None, [guessed(contests)]),
            *strength_notes(tournament),
            *tournament.caveats,
            played(tournament, tournament.games, []),
        ],
    )


def _answer(tournament: Tournament, contests: list[Contest]) -> tuple[Status, str, Contest]:
    """Whether one strategy is best in these contests, in words, and the one that shows it least."""
    name = tournament.names.strategy
    winners = Counter(contest.dominant for contest in contests if contest.dominant).most_common()
    if winners:
        best, cases = winners[0]
        own = [contest for contest in contests if contest.dominant == best]
        closest = min(own, key=lambda contest: _closest(contest).lead.mean)
        place = f" in {some_of(cases, len(contests))}" if contests[1:] else ""
        if cases == len(contests):
            return (
                "met",
                f"the best strategy is {name(best)}, which beats every other{place}",
                closest,
            )
        others = "".join(f", and {name(other)} does in {n:,}" for other, n in winners[1:2])
        is_beaten = any(d.beats and d.against == best for c in contests for d in c.duels)
        rest = "" if others or is_beaten else ", and is too close to call in the rest"
        statement = f"the strategy {name(best)} beats every other{place}{others}{rest}"
        return "missed" if is_beaten else "undecided", statement, closest
    if contest := next((contest for contest in contests if contest.circle), None):
        first, *beaten = map(name, contest.circle)
        chain = ", which beats ".join([*beaten, first])
        return (
            "missed",
            f"strategies beat each other in a circle, where {first} beats {chain}",
            contest,
        )
    contest = contests[0]
    duel = _closest(contest)
    is_beaten = _reverse(contest, duel).beats
    how = "loses to" if is_beaten else "is too close to call with"
    statement = (
        f"the strategy {name(duel.strategy)} does best overall, but {how} {name(duel.against)}"
    )
    return "undecided", statement, contest


def _closest(contest: Contest) -> Duel:
    """The duel in which a contest's leader does least well."""
    leader = contest.dominant or contest.standings[0].strategy

    def lead(duel: Duel) -> tuple[bool, bool, float]:
        size = duel.score_lead if duel.by_score and duel.score_lead else duel.lead
        return duel.beats, not duel.by_score, size.mean

    return min((duel for duel in contest.duels if duel.strategy == leader), key=lead)


def _reverse(contest: Contest, duel: Duel) -> Duel:
    return next(
        d for d in contest.duels if (d.against, d.strategy) == (duel.strategy, duel.against)
    )


def _lead(tournament: Tournament, contest: Contest) -> str:
    """A phrase on how a contest's leader does against its closest rival."""
    duel = _closest(contest)
    one, other = map(tournament.names.strategy, (duel.strategy, duel.against))
    ours, theirs = share(duel.games_won), share(_reverse(contest, duel).games_won)
    rival = f"its closest rival, {other}" if len(contest.standings) > 2 else other
    if duel.by_score and duel.score_lead:
        return f"wins cannot tell it from {rival}, but it scores {number(duel.score_lead)} more"
    if not contest.has_rivals:
        whose = "its side" if contest.role else "it"
        return f"{whose} wins {ours} of games, against {theirs} with {rival}"
    if contest.players == 2:
        return f"it wins {ours} of games against {rival}, which wins {theirs}"
    return (
        f"one such player wins {ours} of games at a table of {rival}, and that rival "
        f"wins {theirs} at a table of {one}"
    )


def _tuning(tournament: Tournament, tuned: Tuned) -> str:
    """A sentence on the parameters that tuning chose, and what they gain on fresh games."""
    gains = [contest.tuned_gain for contest in tournament.contests if contest.tuned_gain]
    scored = [c.tuned_score_gain for c in tournament.contests if c.tuned_score_gain]
    if not tuned.rounds:
        return "Tuning was stopped before it had finished a round."
    if not gains and tournament.partial:
        return f"{tuned.best} led the tuning so far, and has not been measured on fresh games."
    if tuned.best == tuned.start:
        return f"Tuning found nothing better than {tuned.start} against the field."
    found = []
    for values, scale, unit in (gains, PERCENT, "points of win rate"), (scored, 1, "in score"):
        if any(gain.low > 0 or gain.high < 0 for gain in values):
            ends = (pick(values, key=lambda gain: gain.mean) for pick in (min, max))
            sizes = dict.fromkeys(number(gain, scale, "+") for gain in ends)
            found.append(f"{' to '.join(sizes)} {unit}")
    gain = f"gains {listed(found)}" if found else "is not shown to gain anything"
    return f"Tuning chose {tuned.best} over {tuned.start}, which on fresh games {gain}."


def _evidence(tournament: Tournament, contest: Contest) -> Iterator[Evidence]:
    name, contests = tournament.names.strategy, tournament.contests
    case, leader = case_name(tournament, contest), _closest(contest).strategy
    if any(duel.by_score for duel in contest.duels):
        scores = {name(e.strategy): e.score for e in contest.standings if e.score}
        rows: list[TableRow] = [[label, number(score)] for label, score in scores.items()]
        title = f"Average score with {case}{within(scores.values(), 1)}"
        yield Evidence(STANDINGS, title, TableBlock([], rows))
    else:
        rates = {name(entrant.strategy): entrant.games_won for entrant in contest.standings}
        against = " against all the others" if contest.has_rivals else ""
        yield bars(STANDINGS, f"Games won{against}, with {case}", rates)
    if duels := [duel for duel in contest.duels if duel.strategy == leader and not contest.role]:
        rows = [
            [
                name(d.against),
                share(d.games_won),
                share(_reverse(contest, d).games_won),
                skill.duel_verdict(d, _reverse(contest, d)),
            ]
            for d in duels
        ]
        title = f"How {name(leader)} does head to head{within(duel.games_won for duel in duels)}"
        yield Evidence(DUELS, title, TableBlock(["Against", "It wins", "The other wins", ""], rows))
    if contests[1:]:
        rows = [
            [
                case_name(tournament, c),
                name(_closest(c).strategy),
                "beats all" if c.dominant else "not clearly",
            ]
            for c in contests
        ]
        yield Evidence(LEADERS, "The best strategy in each situation", TableBlock([], rows))
