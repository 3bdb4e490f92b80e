"""A strategy's best parameters against a field, in rounds of fewer candidates and more games."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from statistics import fmean
from typing import Any

from fairfang_kernels.model.strategies import choose_strategy
from fairfang_kernels.primitives.dice import Dice, mix
from fairfang_kernels.support.inputs import InputError, within

from ...planning.value_ranges import gathered, values_in
from ...results.base import Round
from ...results.skill import Tuned
from .arena import Arena, Bout, Venue, alone
from .win_shares import Share, mean

STRATEGY = "strategy"
FIELDS = 81, 27, 9, 3  # the candidates in each round; the last three play the scenario's games
FEWEST_GAMES = 100
AT_ONCE = 500  # bouts, which bounds the memory
BROODS = 4  # in each round, if the space is too large to list

Candidate = tuple[int, ...]  # a place among each parameter's values


class Fitting:
    def __init__(self, arena: Arena, table: Mapping[str, Any], field: Sequence[str]) -> None:
        self.arena, self.field, written = arena, field, gathered(table)
        if not isinstance(name := written.pop(STRATEGY, None), str):
            raise InputError(f'needs a line such as {STRATEGY} = "NAME"')
        if not written:
            raise InputError("needs a parameter's values to try, as in at = {min = 10, max = 40}")
        with within(STRATEGY):
            self.start = self.best = arena.choice(name).label
        self.venues = [venue for venue in arena.venues if venue.suited([self.start])]
        if not self.venues:
            raise InputError(f"{self.start} plays only some roles, so it cannot take every seat")
        self.values = {}
        for key, listed in written.items():
            with within(key):
                self.values[key] = values_in(listed)
            for value in self.values[key]:
                self._label({key: value})
        self.sizes = list(map(len, self.values.values()))
        self.rounds, self.tried, self.dice = list[Round](), set[str](), Dice()
        self.dice.start(arena.seed, 0, 0)

    def rate(self, venue: Venue, label: str) -> Share:
        """Against the field."""
        return mean(alone(venue, label, other) for other in venue.suited(self.field) or [label])

    def run(self, games: int) -> None:
        """`best` is always the leader of the last whole round."""
        is_listed, seed = math.prod(self.sizes) <= FIELDS[0], self.arena.seed
        everything, strangers = product(*map(range, self.sizes)), range(FIELDS[0])
        hopefuls = list(everything) if is_listed else [self._stranger() for _ in strangers]
        for number, size in enumerate(FIELDS):
            if is_listed and size > FIELDS[-1] and len(hopefuls) <= FIELDS[number + 1]:
                continue
            seed, hopefuls = mix(seed), hopefuls[:size]  # never the scenario's own seed
            deals = min(max(games * FIELDS[-1] // size, FEWEST_GAMES), games)
            scores = self._scores([self.start, *map(self._named, hopefuls)], deals, seed)
            for brood in range(0 if is_listed else BROODS):
                reach, parents = 2 ** -(2 + number + brood / 2), self._ranked(hopefuls, scores)
                young = [
                    self._near(parents[n % min(3, len(parents))], reach)
                    for n in range(max(size // 3, 3))
                ]
                new = [label for label in map(self._named, young) if label not in scores]
                scores, hopefuls = scores | self._scores(new, deals, seed), hopefuls + young
            hopefuls, self.best = (
                self._ranked(hopefuls, scores),
                max(scores, key=scores.__getitem__),
            )
            self.rounds.append(Round(candidates=len(scores), games_per_cell=deals))

    def tuned(self) -> Tuned:
        return Tuned(
            start=self.start,
            best=self.best,
            field=list(dict.fromkeys(e for venue in self.venues for e in venue.suited(self.field))),
            opened=dict(zip(self.values, self.sizes, strict=True)),
            candidates=math.prod(self.sizes),
            tried=len(self.tried),
            rounds=self.rounds,
        )

    def _scores(self, labels: Iterable[str], deals: int, seed: int) -> dict[str, float]:
        """Each one's win rate against the field, over all cells."""
        arena, listed = self.arena, list(dict.fromkeys(labels))
        rates: dict[str, list[float]] = {label: [] for label in listed}
        todo = [(label, venue) for label in listed for venue in self.venues]
        for start in range(0, len(todo), AT_ONCE):
            lot = todo[start : start + AT_ONCE]
            shares = [(venue.cell, self.rate(venue, label)) for label, venue in lot]
            bouts = [Bout(arena, cell, [share], deals) for cell, share in shares]
            arena.play(f"Tuning, round {len(self.rounds) + 1}", [b.track for b in bouts], seed)
            for (label, _), (_, share), bout in zip(lot, shares, bouts, strict=True):
                rates[label].append(bout.measure(share).mean)
        self.tried.update(listed)
        return {label: fmean(own) for label, own in rates.items()}

    def _ranked(self, hopefuls: list[Candidate], scores: Mapping[str, float]) -> list[Candidate]:
        return sorted(dict.fromkeys(hopefuls), key=lambda each: -scores[self._named(each)])

    def _stranger(self) -> Candidate:
        return tuple(map(self.dice.below, self.sizes))

    def _near(self, parent: Candidate, reach: float) -> Candidate:
        spans = [math.ceil(size * reach) for size in self.sizes]
        return tuple(
            min(max(place - span + self.dice.below(2 * span + 1), 0), size - 1)
            for place, span, size in zip(parent, spans, self.sizes, strict=True)
        )

    def _named(self, candidate: Candidate) -> str:
        places = zip(self.values.items(), candidate, strict=True)
        return self._label({key: values[place] for (key, values), place in places})

    def _label(self, changes: dict[str, Any]) -> str:
        return choose_strategy(self.start, self.arena.plan.game.strategies, changes).label
