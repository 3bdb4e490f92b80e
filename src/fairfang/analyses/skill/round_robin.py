"""Every strategy against every other, through all the seats of one cell."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, permutations
from typing import Any

from ...results.base import Estimate
from ...results.skill import Contest, Duel, DuelVerdict, Entrant
from ...stats.intervals import gap_among
from ...stats.rivals import has_many_winners
from ...utils import added_up
from .skill_runner import (
    ShareMeasurement,
    SkillCell,
    SkillRunner,
    score_among,
    score_edge_over,
    share_in_seat,
    win_rate_among,
)
from .win_shares import CombinedShare, PartyShare, mean


class RoundRobin:
    """The duels between some strategies in one cell, and the `Contest` that they make."""

    def __init__(
        self,
        skill_runner: SkillRunner,
        skill_cell: SkillCell,
        labels: Sequence[str],
        gains: Sequence[CombinedShare] = (),
    ) -> None:
        """`gains` are further shares to measure: what tuning has won, in wins and in any score."""
        self.skill_cell, self.labels, self.gains = skill_cell, labels, gains
        seats = range(skill_cell.cell.players if skill_cell.has_rivals else 0)
        pairs = list(permutations(labels, 2))
        # Each of these two has the win rate over all seats, and then in each seat.
        self.duels: dict[tuple[str, str], list[CombinedShare]] = {}
        self.overall: dict[str, list[CombinedShare]] = {}
        for one, other in pairs:
            by_seat = [share_in_seat(skill_cell, one, other, seat) for seat in seats]
            self.duels[one, other] = [win_rate_among(skill_cell, one, other), *by_seat]
        for label in labels:
            its_duels = [self.duels[one, other] for one, other in pairs if one == label]
            self.overall[label] = list(map(mean, zip(*its_duels, strict=True)))
        self.leads = {(a, b): self.duels[a, b][0] - self.duels[b, a][0] for a, b in pairs}
        self.scores: dict[str, CombinedShare] = {}
        self.score_leads: dict[tuple[str, str], CombinedShare] = {}
        if skill_cell.has_scores:
            for one in labels:
                others = [other for other in labels if other != one]
                self.scores[one] = mean(score_among(skill_cell, one, other) for other in others)
            edges = {pair: score_edge_over(skill_cell, *pair) for pair in pairs}
            self.score_leads = {(a, b): mean([edges[a, b], -edges[b, a]]) for a, b in pairs}
        line_ups = dict.fromkeys(
            part.line_up for rates in self.duels.values() for part, _ in rates[0].terms
        )
        self.seats = [  # each seat's win rate, over all those line-ups
            mean(CombinedShare.of(PartyShare(line_up, seat)) for line_up in line_ups)
            for seat in seats
        ]
        self.whole_seats = [seat.counted_as("whole") for seat in self.seats]
        overall = (shares[0] for shares in chain(self.duels.values(), self.overall.values()))
        shares = chain(
            *self.duels.values(),
            *self.overall.values(),
            self.seats,
            (share.counted_as("whole") for share in overall if self.seats),
            self.whole_seats,
            _leads_among(self.seats),
            _leads_among(self.whole_seats),
            self.leads.values(),
            self.scores.values(),
            self.score_leads.values(),
            gains,
        )
        self.measurement = ShareMeasurement(skill_runner, skill_cell.cell, shares)

    def _judged(self, contests: int) -> dict[tuple[str, str], tuple[DuelVerdict, bool]]:
        """Each duel's verdict among so many `contests`, and whether the score decided it."""
        statements = len(self.leads) // 2 * contests
        return {
            pair: self.measurement.judge(lead, self.score_leads.get(pair), statements)
            for pair, lead in self.leads.items()
        }

    def _by_win_rate(self) -> list[str]:
        """The strategies by their win rate over all seats and opponents, best first."""
        estimate = self.measurement.estimate
        return sorted(self.labels, key=lambda label: -estimate(self.overall[label][0]).mean)

    def weakest_first(self) -> list[str]:
        """The strategies by duels won, since an average favours whoever best punishes the weak."""
        duels_won = Counter[str]()
        for pair, (verdict, by_score) in self._judged(1).items():
            is_ahead = self.measurement.estimate(self.leads[pair]).mean > 0
            if verdict == "better" if by_score else is_ahead:
                duels_won[pair[0]] += 1
        return sorted(self._by_win_rate(), key=lambda label: -duels_won[label])[::-1]

    def contest(self, contests: int) -> Contest:
        """What the games show. It shares the risk of a false finding among so many `contests`."""
        measurement, judged = self.measurement, self._judged(contests)
        wins = {pair for pair, (verdict, _) in judged.items() if verdict == "better"}
        order = self._by_win_rate()
        if any(by_score for _, by_score in judged.values()):  # so win rates cannot give the order
            order.sort(key=lambda label: -sum(one == label for one, _ in wins))
        beaten = {one: [other for other in order if (one, other) in wins] for one in order}
        scores = {label: measurement.estimate(share) for label, share in self.scores.items()}
        score_leads = {pair: measurement.estimate(lead) for pair, lead in self.score_leads.items()}
        gain, score_gain, *_ = *map(measurement.estimate, self.gains), None, None
        is_whole = self._has_many_winners()

        def rates(shares: list[CombinedShare]) -> dict[str, Any]:
            overall, *by_seat = map(measurement.estimate, shares)
            whole = measurement.estimate(shares[0].counted_as("whole")) if is_whole else None
            return {"win_rate": overall, "by_seat": by_seat, "whole_win_rate": whole}

        return Contest(
            **self.skill_cell.conditions(),
            line_ups=len(measurement.line_ups),
            games=measurement.tally.games,
            unfinished=sum(measurement.tally.unfinished),
            standings=[
                Entrant(strategy=label, **rates(self.overall[label]), score=scores.get(label))
                for label in order
            ],
            duels=[
                Duel(
                    strategy=pair[0],
                    against=pair[1],
                    **rates(self.duels[pair]),
                    lead=measurement.estimate(self.leads[pair]),
                    beats=pair in wins,
                    score_lead=score_leads.get(pair),
                    by_score=judged[pair][1],
                )
                for pair in permutations(order, 2)
            ],
            dominant=next((one for one in order if len(beaten[one]) == len(order) - 1), None),
            circle=circle_in(beaten),
            seat_win_rate=list(map(measurement.estimate, self.seats)),
            seat_gap=self._seat_gap() if self.seats else None,
            tuned_gain=gain,
            tuned_score_gain=score_gain,
            same_game=all(measurement.is_exact(rates[0]) for rates in self.duels.values()),
        )

    def _has_many_winners(self) -> bool:
        whole, split = (
            added_up(self.measurement.estimate(seat).mean for seat in seats)
            for seats in (self.whole_seats, self.seats)
        )
        return has_many_winners(whole, split)

    def _seat_gap(self) -> Estimate:
        leads = _leads_among(self.whole_seats if self._has_many_winners() else self.seats)
        return gap_among([self.measurement.estimate(lead, len(leads) // 2) for lead in leads])


def _leads_among(rates: list[CombinedShare]) -> list[CombinedShare]:
    return [one - other for one, other in permutations(rates, 2)]


def circle_in(beaten: dict[str, list[str]]) -> list[str]:
    """Strategies of which each beats the next, and the last beats the first; empty if none do.

    `beaten` has those that each one beats. It gives the shortest circle through the first strategy
    that is in any.
    """
    for start in beaten:
        paths, seen = [[start]], {start}
        for path in paths:
            if start in beaten[path[-1]]:
                return path
            paths += [[*path, other] for other in beaten[path[-1]] if other not in seen]
            seen.update(beaten[path[-1]])
    return []
