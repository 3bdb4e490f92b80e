"""Every strategy against every other, through all the seats of one cell."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import Any

from ...results.base import Estimate
from ...results.skill import Contest, Duel, Entrant
from ...stats.intervals import gap_among
from .arena import Arena, Bout, Venue, alone, in_seat
from .win_shares import PartyShare, Share, mean


class RoundRobin:
    def __init__(
        self, arena: Arena, venue: Venue, labels: Sequence[str], gain: Share | None = None
    ) -> None:
        self.venue, self.labels, self.gain = venue, labels, gain
        seats, pairs = range(venue.cell.players * venue.has_rivals), list(permutations(labels, 2))
        # Each of these two has the win rate over all seats, and then in each seat.
        self.duels = {p: [alone(venue, *p), *(in_seat(venue, *p, s) for s in seats)] for p in pairs}
        self.overall = {
            label: list(
                map(mean, zip(*(self.duels[p] for p in pairs if p[0] == label), strict=True))
            )
            for label in labels
        }
        self.leads = {(a, b): self.duels[a, b][0] - self.duels[b, a][0] for a, b in pairs}
        line_ups = dict.fromkeys(p.line_up for own in self.duels.values() for p, _ in own[0].terms)
        self.seats = [
            mean(Share.of(PartyShare(line_up, seat)) for line_up in line_ups) for seat in seats
        ]
        self.seat_leads = [one - other for one, other in permutations(self.seats, 2)]
        lists = [*self.duels.values(), *self.overall.values(), self.seats, self.seat_leads]
        shares = [*(share for own in lists for share in own), *self.leads.values()]
        self.bout = Bout(arena, venue.cell, shares + ([gain] if gain else []))

    def ranked(self) -> list[str]:
        return sorted(self.labels, key=lambda each: -self.bout.measure(self.overall[each][0]).mean)

    def weakest_first(self) -> list[str]:
        """By duels won, since an average favours whoever best punishes the weak."""
        ahead = Counter(
            one for (one, _), lead in self.leads.items() if self.bout.measure(lead).mean > 0
        )
        return sorted(self.ranked(), key=lambda each: -ahead[each])[::-1]

    def contest(self, contests: int) -> Contest:
        """It shares the risk of a false finding with so many others."""
        bout, order, statements = self.bout, self.ranked(), len(self.leads) // 2 * contests
        wins = {
            pair for pair, lead in self.leads.items() if bout.verdict(lead, statements) == "better"
        }
        beaten = {one: [other for other in order if (one, other) in wins] for one in order}

        def rates(shares: list[Share]) -> dict[str, Any]:
            whole, *by_seat = map(bout.measure, shares)
            return {"win_rate": whole, "by_seat": by_seat}

        return Contest(
            **self.venue.conditions(),
            line_ups=len(bout.line_ups),
            games=bout.moments.games,
            unfinished=sum(bout.moments.unfinished),
            standings=[Entrant(strategy=each, **rates(self.overall[each])) for each in order],
            duels=[
                Duel(
                    strategy=pair[0],
                    against=pair[1],
                    **rates(self.duels[pair]),
                    lead=bout.measure(self.leads[pair]),
                    beats=pair in wins,
                )
                for pair in permutations(order, 2)
            ],
            dominant=next((one for one in order if len(beaten[one]) == len(order) - 1), None),
            circle=circle_in(beaten),
            seat_win_rate=list(map(bout.measure, self.seats)),
            seat_gap=self._seat_gap() if self.seats else None,
            tuned_gain=bout.measure(self.gain) if self.gain else None,
        )

    def _seat_gap(self) -> Estimate:
        pairs = len(self.seat_leads) // 2
        return gap_among([self.bout.measure(lead, pairs) for lead in self.seat_leads])


def circle_in(beaten: dict[str, list[str]]) -> list[str]:
    """The shortest through the first strategy that is in any."""
    for start in beaten:
        paths, seen = [[start]], {start}
        for path in paths:
            if start in beaten[path[-1]]:
                return path
            paths += [[*path, other] for other in beaten[path[-1]] if other not in seen]
            seen.update(beaten[path[-1]])
    return []
