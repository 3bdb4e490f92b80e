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
    """A yes-or-no question about a result, with the sentence for each answer."""

    if_yes: str
    if_no: str
    answers: Callable[[Result], list[Answer]]  # one for each point of the sweep, or one for all

    def claim(self, result: Result) -> "AnsweredQuestion | None":
        """What most of this result's decided answers say; None if it decides none."""
        votes = Counter(self.answers(result))
        if not votes[True] and not votes[False]:
            return None
        return AnsweredQuestion(self, yes=votes[True] >= votes[False])


@dataclass(frozen=True)
class AnsweredQuestion:
    """A question with the answer that the scenario as written gives it."""

    question: Question
    yes: bool

    @property
    def text(self) -> str:
        """The sentence that states the claim."""
        return self.question.if_yes if self.yes else self.question.if_no

    def test(self, result: Result) -> ClaimStatus:
        """Whether another result bears it out. One answer to the contrary makes it fail."""
        answers = set(self.question.answers(result))
        if (not self.yes) in answers:
            return "fails"
        return "holds" if answers == {self.yes} else "undecided"


def questions(result: Result) -> Iterator[Question]:
    """Every question worth asking of a result: on fairness, trends, variants and goals."""
    by_players = grouped(_cells(result), lambda cell: cell.players)
    has_rivals = any(cells[0].seat_gap for cells in by_players.values())
    unchanged = [standing.variant for standing in result.ranking if standing.unchanged]
    for gap in FACTION_GAP, SEAT_GAP:
        judged = [
            players
            for players, cells in by_players.items()
            if any(cell.verdict_on(gap) for cell in cells)
        ]
        if len(judged) > 1:
            yield _fair_everywhere(result, BASELINE, gap)
        yield from (_fair_with(result, players, gap) for players in judged)
    for gap in FACTION_GAP, SEAT_GAP:
        for players, cells in by_players.items():
            found = [rivalry for cell in cells if (rivalry := cell.rivalry(gap))]
            if leaders := Counter(rivalry.leader for rivalry in found if rivalry.leader):
                yield _wins_most(players, gap, found[0].kind, leaders.most_common(1)[0][0])
    rates = result.side_rates[:1] if has_rivals else [TABLE_WINS, *result.side_rates[:1]]
    if len(by_players) > 1:
        yield from (
            _rises_with_players(result, name, min(by_players), max(by_players))
            for name in rates + result.watch
        )
    ranked = [standing.variant for standing in result.ranking if not standing.unchanged]
    label = result.figures[result.headline].label
    by_gap = [row.variant for row in result.ranking if row.worst_gap and not row.unchanged]
    if len(by_gap) > 2:
        yield _has_smallest_gap(by_gap[0], by_gap[1:], label)
    for name in ranked:
        if name != BASELINE:
            for figure in rates:
                question = _raises_rate(result, name, figure)
                if not {True, False} <= set(question.answers(result)):  # no two cases disagree
                    yield question
        if name != BASELINE and name in by_gap:
            yield from (_narrows_gap(name, label), _fair_everywhere(result, name, result.headline))
    for place, judgement in enumerate(result.goals):
        if judgement.variant not in unchanged:
            yield _meets_goal(result, place)
            if judgement.goal.measure != "value" and judgement.variant != BASELINE:
                yield _narrows_spread(result, place)


def _sentences(around: tuple[str, str], yes: str, no: str) -> tuple[str, str]:
    """The sentence for each answer: its own words, with the same two parts around them."""
    before, after = around
    return f"{before} {yes} {after}", f"{before} {no} {after}"


def _all_yes(answers: Iterable[Answer]) -> Answer:
    """No if any answer is no; yes if every one is yes; and otherwise undecided."""
    seen = set(answers)
    return False if False in seen else True if seen == {True} else None


def _is_above(first: Estimate | None, second: Estimate | None) -> Answer:
    """Whether the first is the higher; undecided unless their intervals are apart."""
    if not first or not second:
        return None
    return True if first.low > second.high else False if first.high < second.low else None


def _cells(result: Result, variant: str = BASELINE, players: int | None = None) -> list[Cell]:
    return [c for c in result.cells if c.variant == variant and players in (None, c.players)]


def _is_fair(cell: Cell, gap: str) -> Answer:
    return {"fair": True, "unfair": False}.get(str(cell.verdict_on(gap)))


# Each function below makes one kind of question. `as_written` is the result that gives its wording.


def _fair_everywhere(as_written: Result, variant: str, gap: str) -> Question:
    subject = as_written.subject(gap)
    subject = capital(subject) if variant == BASELINE else f"In {variant}, {subject}"
    return Question(
        f"{subject} fair in every case",
        f"{subject} unfair in at least one case",
        lambda result: [
            _all_yes(_is_fair(c, gap) for c in _cells(result, variant) if c.figure(gap))
        ],
    )


def _fair_with(as_written: Result, players: int, gap: str) -> Question:
    around = capital(as_written.subject(gap)), f"with {counted(players, 'player')}"
    return Question(
        *_sentences(around, "fair", "unfair"),
        lambda result: [_is_fair(cell, gap) for cell in _cells(result, BASELINE, players)],
    )


def _wins_most(players: int, gap: str, kind: str, name: str) -> Question:
    def leads(rivalry: Rivalry) -> Answer:
        if not rivalry.verdict:
            return None
        if rivalry.leader:
            return rivalry.leader == name
        is_beaten = any(_is_above(rate, rivalry.rates.get(name)) for rate in rivalry.rates.values())
        return False if is_beaten and kind != "side" else None

    def answers(result: Result) -> list[Answer]:
        rivalries = (cell.rivalry(gap) for cell in _cells(result, BASELINE, players))
        return [leads(rivalry) for rivalry in rivalries if rivalry]

    count = counted(players, "player")
    if kind == "side":
        around = f"With {count}, the side that wins most", name
        return Question(*_sentences(around, "is", "is not"), answers)
    around = f"{capital(kind)} {name}", f"most with {count}"
    return Question(*_sentences(around, "wins", "does not win"), answers)


def _raises_rate(as_written: Result, variant: str, name: str) -> Question:
    def raises(result: Result) -> list[Answer]:
        changes = [cell.versus_baseline for cell in _cells(result, variant) if cell.versus_baseline]
        return [
            move.mean > 0 if (move := versus.figure(name)) and versus.differs.figure(name) else None
            for versus in changes
        ]

    what = (
        "the win rate" if name == TABLE_WINS else f"the share of {as_written.figures[name].label}"
    )
    return Question(*_sentences((_variant_as_subject(variant), what), "raises", "lowers"), raises)


def _rises_with_players(as_written: Result, name: str, fewest: int, most: int) -> Question:
    def rises(result: Result) -> list[Answer]:
        ends = zip(_cells(result, BASELINE, most), _cells(result, BASELINE, fewest), strict=True)
        return [_is_above(more.figure(name), fewer.figure(name)) for more, fewer in ends]

    figure = as_written.figures[name]
    subject = f"The {'share' if figure.is_rate else 'average'} of {figure.label} is"
    subject = "The win rate is" if name == TABLE_WINS else subject
    around = subject, f"with {most} players than with {fewest}"
    return Question(*_sentences(around, "higher", "lower"), rises)


def _has_smallest_gap(variant: str, others: list[str], gap: str) -> Question:
    def is_best(result: Result) -> list[Answer]:
        gaps = {row.variant: row.worst_gap.value for row in result.ranking if row.worst_gap}
        return [_all_yes(_is_above(gaps.get(other), gaps.get(variant)) for other in others)]

    around = _variant_as_subject(variant), f"the smallest worst {gap}"
    return Question(*_sentences(around, "has", "does not have"), is_best)


def _narrows_gap(variant: str, gap: str) -> Question:
    def narrows(result: Result) -> list[Answer]:
        changes = [row.worst_gap_change for row in result.ranking if row.variant == variant]
        return [{"better": True, "worse": False}.get(move.verdict) for move in changes if move]

    around = _variant_as_subject(variant), f"the worst {gap}"
    return Question(*_sentences(around, "narrows", "widens"), narrows)


def _meets_goal(as_written: Result, place: int) -> Question:
    judgement = as_written.goals[place]
    around = _variant_as_subject(judgement.variant), f"the goal: {judgement.goal.text}"
    return Question(
        *_sentences(around, "meets", "misses"),
        lambda result: [{"met": True, "missed": False}.get(result.goals[place].status)],
    )


def _narrows_spread(as_written: Result, place: int) -> Question:
    judgement = as_written.goals[place]
    baseline = [other.goal for other in as_written.goals].index(judgement.goal)

    def narrows(result: Result) -> list[Answer]:
        before, after = (result.goals[at].worst for at in (baseline, place))
        return [_is_above(before.value, after.value) if before and after else None]

    around = _variant_as_subject(judgement.variant), f"the {judgement.goal.shown_as.label}"
    return Question(*_sentences(around, "narrows", "widens"), narrows)


def _variant_as_subject(variant: str) -> str:
    return "The baseline" if variant == BASELINE else f"Variant {variant}"
