"""The conclusions that a result suggests, each as a test for other results."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ..result import BASELINE, Cell, Estimate, Judgement, Result, Standing, grouped

Finding = bool | None  # None is undecided


@dataclass(frozen=True)
class Claim:
    text: str
    test: Callable[[Result], Finding]


def claims(result: Result) -> Iterator[Claim]:
    variants = grouped(result.cells, lambda cell: cell.variant)
    counts = grouped(variants[BASELINE], lambda cell: cell.players)
    rivals = {players: cells for players, cells in counts.items() if players > 1}
    twins = [standing.variant for standing in result.ranking if standing.unchanged]
    if len(rivals) > 1:
        yield _fair_everywhere(result, BASELINE, "Seat order")
    for players, cells in rivals.items():
        yield _fairness(players, cells, result.tolerance)
    for players, cells in rivals.items():
        if leaders := Counter(cell.best_seat for cell in cells if cell.best_seat):
            yield _leader(players, leaders.most_common(1)[0][0])
    if len(counts) > 1:
        yield from (_trend(result, name, min(counts), max(counts)) for name in result.watch)
    if rivals and result.ranking:
        yield _best(result.ranking[0].variant)
        for standing in result.ranking:
            if standing.variant not in (BASELINE, *twins):
                yield _gap_change(standing)
                yield _fair_everywhere(
                    result, standing.variant, f"In {standing.variant}, seat order"
                )
    for place, judgement in enumerate(result.goals):
        if judgement.variant in twins:
            continue
        yield _goal(place, judgement)
        if judgement.goal.measure != "value" and judgement.variant != BASELINE:
            yield _evenness(result, place)


def _all(findings: Iterable[Finding]) -> Finding:
    seen = set(findings)
    return False if False in seen else True if seen == {True} else None


def _as(claimed: bool, finding: Finding) -> Finding:
    return None if finding is None else finding == claimed


def _above(first: Estimate | None, second: Estimate | None) -> Finding:
    if not first or not second:
        return None
    return True if first.low > second.high else False if first.high < second.low else None


def _cells(result: Result, variant: str = BASELINE, players: int | None = None) -> list[Cell]:
    return [c for c in result.cells if c.variant == variant and players in (None, c.players)]


def _is_fair(cell: Cell) -> Finding:
    return {"fair": True, "unfair": False}.get(str(cell.verdict))


def _fair_everywhere(result: Result, variant: str, subject: str) -> Claim:
    def everywhere(other: Result) -> Finding:
        return _all(_is_fair(cell) for cell in _cells(other, variant) if cell.verdict)

    fair = all(c.seat_gap.mean < result.tolerance for c in _cells(result, variant) if c.seat_gap)
    text = f"{subject} is {'fair in every case' if fair else 'unfair in at least one case'}"
    return Claim(text, lambda other: _as(fair, everywhere(other)))


def _fairness(players: int, cells: list[Cell], tolerance: float) -> Claim:
    fair = sum(c.seat_gap.mean < tolerance for c in cells if c.seat_gap) > len(cells) / 2
    return Claim(
        f"Seat order is {'fair' if fair else 'unfair'} with {players} players",
        lambda other: _all(_as(fair, _is_fair(cell)) for cell in _cells(other, BASELINE, players)),
    )


def _leader(players: int, seat: int) -> Claim:
    def leads(cell: Cell) -> Finding:
        if cell.best_seat:
            return cell.best_seat == seat
        beaten = any(_above(rate, cell.win_rate[seat - 1]) for rate in cell.win_rate)
        return False if beaten else None

    return Claim(
        f"Seat {seat} wins most with {players} players",
        lambda other: _all(map(leads, _cells(other, BASELINE, players))),
    )


def _trend(result: Result, name: str, fewest: int, most: int) -> Claim:
    def rises(other: Result) -> list[Finding]:
        ends = zip(_cells(other, BASELINE, most), _cells(other, BASELINE, fewest), strict=True)
        return [_above(more.figure(name), fewer.figure(name)) for more, fewer in ends]

    figure, up = result.figures[name], rises(result).count(True) >= rises(result).count(False)
    return Claim(
        f"The {'share' if figure.is_rate else 'average'} of {figure.label} is "
        f"{'higher' if up else 'lower'} with {most} players than with {fewest}",
        lambda other: _all(_as(up, finding) for finding in rises(other)),
    )


def _best(variant: str) -> Claim:
    def is_best(other: Result) -> Finding:
        gaps = {each.variant: each.worst_gap.value for each in other.ranking if each.worst_gap}
        return _all(_above(gap, gaps[variant]) for name, gap in gaps.items() if name != variant)

    return Claim(f"{_subject(variant)} has the smallest worst seat gap", is_best)


def _gap_change(standing: Standing) -> Claim:
    narrows = not standing.worst_gap_change or standing.worst_gap_change.value.mean <= 0

    def test(other: Result) -> Finding:
        (change,) = [s.worst_gap_change for s in other.ranking if s.variant == standing.variant]
        return _as(narrows, {"better": True, "worse": False}.get(change.verdict if change else ""))

    way = "narrows" if narrows else "widens"
    return Claim(f"{_subject(standing.variant)} {way} the worst seat gap", test)


def _goal(place: int, judgement: Judgement) -> Claim:
    goal, worst = judgement.goal, judgement.worst
    met = not worst or goal.allows(worst.value.mean, worst.value.mean)
    return Claim(
        f"{_subject(judgement.variant)} {'meets' if met else 'misses'} the goal: {goal.text}",
        lambda other: _as(met, {"met": True, "missed": False}.get(other.goals[place].status)),
    )


def _evenness(result: Result, place: int) -> Claim:
    judgement = result.goals[place]
    baseline = [each.goal for each in result.goals].index(judgement.goal)

    def spreads(other: Result) -> list[Estimate | None]:
        return [end.value if (end := other.goals[at].worst) else None for at in (place, baseline)]

    ours, theirs = spreads(result)
    widens = bool(ours and theirs and ours.mean > theirs.mean)
    return Claim(
        f"{_subject(judgement.variant)} {'widens' if widens else 'narrows'} the "
        f"{judgement.goal.shown_as.label}",
        lambda other: _as(widens, _above(*spreads(other))),
    )


def _subject(variant: str) -> str:
    return "The baseline" if variant == BASELINE else f"Variant {variant}"
