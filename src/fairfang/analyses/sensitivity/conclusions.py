"""The questions that a result can answer, and whether another result answers them the same way."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ...results.base import BASELINE, Estimate
from ...results.figures import FACTION_GAP, SEAT_GAP, TABLE_WINS
from ...results.run import Cell, Result, Rivalry
from ...results.sensitivity import ClaimStatus
from ...text import capital, counted
from ...utils import grouped

Answer = bool | None  # None is undecided


@dataclass(frozen=True)
class Question:
    if_yes: str
    if_no: str
    answers: Callable[[Result], list[Answer]]  # one for each point of the sweep, or one for all

    def claim(self, result: Result) -> "Claim | None":
        """What most of the decided answers say."""
        votes = Counter(self.answers(result))
        if not votes[True] and not votes[False]:
            return None
        return Claim(self, yes=votes[True] >= votes[False])


@dataclass(frozen=True)
class Claim:
    question: Question
    yes: bool

    @property
    def text(self) -> str:
        return self.question.if_yes if self.yes else self.question.if_no

    def test(self, result: Result) -> ClaimStatus:
        answers = set(self.question.answers(result))
        if (not self.yes) in answers:
            return "fails"
        return "holds" if answers == {self.yes} else "undecided"


def questions(result: Result) -> Iterator[Question]:
    counts = grouped(_cells(result), lambda cell: cell.players)
    rivals = {players: cells for players, cells in counts.items() if cells[0].verdict}
    twins = [standing.variant for standing in result.ranking if standing.unchanged]
    for gap in FACTION_GAP, SEAT_GAP:
        judged = [players for players, cells in counts.items() if cells[0].figure(gap)]
        if len(judged) > 1:
            yield _fair_everywhere(result, BASELINE, gap)
        yield from (_fair(result, players, gap) for players in judged)
    for gap in FACTION_GAP, SEAT_GAP:
        for players, cells in counts.items():
            found = [own for cell in cells if (own := cell.rivalry(gap))]
            if leaders := Counter(own.leader for own in found if own.leader):
                yield _wins_most(players, gap, found[0].kind, leaders.most_common(1)[0][0])
    rates = [TABLE_WINS] * (not rivals) + result.side_rates[:1]
    if len(counts) > 1:
        yield from (_trend(result, name, min(counts), max(counts)) for name in rates + result.watch)
    order = [each.variant for each in result.ranking if not each.unchanged]
    label = result.figures[result.headline].label
    if len(order) > 2 and rivals:
        yield _best(order[0], order[1:], label)
    for name in order:
        if name != BASELINE:
            eased = (_eases(result, name, figure) for figure in rates)
            yield from (each for each in eased if not {True, False} <= set(each.answers(result)))
        if name != BASELINE and rivals:
            yield from (_narrows(name, label), _fair_everywhere(result, name, result.headline))
    for place, judgement in enumerate(result.goals):
        if judgement.variant not in twins:
            yield _meets(result, place)
            if judgement.goal.measure != "value" and judgement.variant != BASELINE:
                yield _evens(result, place)


def _either(pattern: tuple[str, str], yes: str, no: str) -> tuple[str, str]:
    before, after = pattern
    return f"{before} {yes} {after}", f"{before} {no} {after}"


def _all(answers: Iterable[Answer]) -> Answer:
    seen = set(answers)
    return False if False in seen else True if seen == {True} else None


def _above(first: Estimate | None, second: Estimate | None) -> Answer:
    if not first or not second:
        return None
    return True if first.low > second.high else False if first.high < second.low else None


def _cells(result: Result, variant: str = BASELINE, players: int | None = None) -> list[Cell]:
    return [c for c in result.cells if c.variant == variant and players in (None, c.players)]


def _is_fair(cell: Cell, gap: str) -> Answer:
    return {"fair": True, "unfair": False}.get(str(cell.verdict_on(gap)))


def _fair_everywhere(written: Result, variant: str, gap: str) -> Question:
    subject = written.subject(gap)
    subject = capital(subject) if variant == BASELINE else f"In {variant}, {subject}"
    return Question(
        f"{subject} fair in every case",
        f"{subject} unfair in at least one case",
        lambda result: [_all(_is_fair(c, gap) for c in _cells(result, variant) if c.figure(gap))],
    )


def _fair(written: Result, players: int, gap: str) -> Question:
    pattern = capital(written.subject(gap)), f"with {counted(players, 'player')}"
    return Question(
        *_either(pattern, "fair", "unfair"),
        lambda result: [_is_fair(cell, gap) for cell in _cells(result, BASELINE, players)],
    )


def _wins_most(players: int, gap: str, kind: str, name: str) -> Question:
    def leads(rivalry: Rivalry) -> Answer:
        if rivalry.leader:
            return rivalry.leader == name
        is_beaten = any(_above(rate, rivalry.rates.get(name)) for rate in rivalry.rates.values())
        return False if is_beaten and kind != "side" else None

    def answers(result: Result) -> list[Answer]:
        return [leads(own) for c in _cells(result, BASELINE, players) if (own := c.rivalry(gap))]

    count = counted(players, "player")
    if kind == "side":
        pattern = f"With {count}, the side that wins most", name
        return Question(*_either(pattern, "is", "is not"), answers)
    pattern = f"{capital(kind)} {name}", f"most with {count}"
    return Question(*_either(pattern, "wins", "does not win"), answers)


def _eases(written: Result, variant: str, name: str) -> Question:
    def eases(result: Result) -> list[Answer]:
        versus = [cell.versus_baseline for cell in _cells(result, variant) if cell.versus_baseline]
        return [
            change.mean > 0 if (change := each.figure(name)) and each.differs.figure(name) else None
            for each in versus
        ]

    what = "the win rate" if name == TABLE_WINS else f"the share of {written.figures[name].label}"
    return Question(*_either((_subject(variant), what), "raises", "lowers"), eases)


def _trend(written: Result, name: str, fewest: int, most: int) -> Question:
    def rises(result: Result) -> list[Answer]:
        ends = zip(_cells(result, BASELINE, most), _cells(result, BASELINE, fewest), strict=True)
        return [_above(more.figure(name), fewer.figure(name)) for more, fewer in ends]

    figure = written.figures[name]
    subject = f"The {'share' if figure.is_rate else 'average'} of {figure.label} is"
    subject = "The win rate is" if name == TABLE_WINS else subject
    pattern = subject, f"with {most} players than with {fewest}"
    return Question(*_either(pattern, "higher", "lower"), rises)


def _best(variant: str, others: list[str], gap: str) -> Question:
    def is_best(result: Result) -> list[Answer]:
        gaps = {each.variant: each.worst_gap.value for each in result.ranking if each.worst_gap}
        return [_all(_above(gaps[other], gaps[variant]) for other in others)]

    pattern = _subject(variant), f"the smallest worst {gap}"
    return Question(*_either(pattern, "has", "does not have"), is_best)


def _narrows(variant: str, gap: str) -> Question:
    def narrows(result: Result) -> list[Answer]:
        changes = [each.worst_gap_change for each in result.ranking if each.variant == variant]
        return [{"better": True, "worse": False}.get(each.verdict) for each in changes if each]

    pattern = _subject(variant), f"the worst {gap}"
    return Question(*_either(pattern, "narrows", "widens"), narrows)


def _meets(written: Result, place: int) -> Question:
    judgement = written.goals[place]
    pattern = _subject(judgement.variant), f"the goal: {judgement.goal.text}"
    return Question(
        *_either(pattern, "meets", "misses"),
        lambda result: [{"met": True, "missed": False}.get(result.goals[place].status)],
    )


def _evens(written: Result, place: int) -> Question:
    judgement = written.goals[place]
    baseline = [each.goal for each in written.goals].index(judgement.goal)

    def narrows(result: Result) -> list[Answer]:
        before, after = (result.goals[at].worst for at in (baseline, place))
        return [_above(before.value, after.value) if before and after else None]

    pattern = _subject(judgement.variant), f"the {judgement.goal.shown_as.label}"
    return Question(*_either(pattern, "narrows", "widens"), narrows)


def _subject(variant: str) -> str:
    return "The baseline" if variant == BASELINE else f"Variant {variant}"
