"""A strategy's best parameters against a field, in rounds of fewer candidates and more games."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from statistics import fmean
from typing import Any

from fairfang_kernels.model.strategies import choose_strategy
from fairfang_kernels.primitives.dice import Dice, mix
from fairfang_kernels.support.inputs import InputError, errors_in

from ...planning.value_ranges import flatten_keeping_ranges, values_in
from ...results.base import Round
from ...results.skill import Tuned
from .skill_runner import ShareMeasurement, SkillCell, SkillRunner, win_rate_among
from .win_shares import CombinedShare, mean

STRATEGY = "strategy"  # the key of [tournament.tune] that says where to start
ROUND_SIZES = 81, 27, 9, 3  # candidates; those of the last round play the scenario's games
FEWEST_GAMES = 100  # for each line-up in a round
MEASUREMENTS_AT_ONCE = 500  # which bounds the memory
GENERATIONS = 4  # of new candidates near the leaders in each round, if there are too many to list

Candidate = tuple[int, ...]  # a place among each parameter's values


class ParameterSearch:
    """The search that [tournament.tune] asks for: a strategy's best values against a field.

    The field is the tournament's other entrants. `start` and `best` are strategies' labels.
    """

    def __init__(
        self, skill_runner: SkillRunner, table: Mapping[str, Any], field: Sequence[str]
    ) -> None:
        self.skill_runner, self.field = skill_runner, field
        written = flatten_keeping_ranges(table)
        if not isinstance(name := written.pop(STRATEGY, None), str):
            raise InputError(f'needs a line such as {STRATEGY} = "NAME"')
        if not written:
            raise InputError("needs a parameter's values to try, as in at = {min = 10, max = 40}")
        with errors_in(STRATEGY):
            self.start = self.best = skill_runner.parse_strategy(name).label
        self.skill_cells = [
            skill_cell for skill_cell in skill_runner.skill_cells if skill_cell.suited([self.start])
        ]
        if not self.skill_cells:
            raise InputError(f"{self.start} plays only some roles, so it cannot take every seat")
        self.values = {}  # to try, by parameter
        for key, listed in written.items():
            with errors_in(key):
                self.values[key] = values_in(listed)
            for value in self.values[key]:
                self._label_with({key: value})  # refuses a bad value before any play
        self.sizes = list(map(len, self.values.values()))
        self.rounds: list[Round] = []
        self.tried: set[str] = set()
        self.dice = Dice()
        self.dice.start(skill_runner.seed, 0, 0)

    def win_rate(self, skill_cell: SkillCell, label: str) -> CombinedShare:
        """A strategy's win rate against the field, or against itself if none of that suits."""
        opponents = skill_cell.suited(self.field) or [label]
        return mean(win_rate_among(skill_cell, label, other) for other in opponents)

    def run(self, games: int) -> None:
        """Play the rounds, the last with `games`. `best` is the leader of the last whole round."""
        seed = self.skill_runner.seed
        is_listed = math.prod(self.sizes) <= ROUND_SIZES[0]  # so that every candidate is tried
        if is_listed:
            candidates = list(product(*map(range, self.sizes)))
        else:
            candidates = [self._random_candidate() for _ in range(ROUND_SIZES[0])]
        for number, size in enumerate(ROUND_SIZES):
            if is_listed and size > ROUND_SIZES[-1] and len(candidates) <= ROUND_SIZES[number + 1]:
                continue
            seed = mix(seed)  # never the scenario's own, which the tournament will meet
            candidates = candidates[:size]
            deals = min(max(games * ROUND_SIZES[-1] // size, FEWEST_GAMES), games)
            scores = self._scores([self.start, *map(self._label_of, candidates)], deals, seed)
            for generation in range(0 if is_listed else GENERATIONS):
                reach = 2 ** -(2 + number + generation / 2)
                parents = self._ranked(candidates, scores)
                children = [
                    self._near(parents[n % min(3, len(parents))], reach)
                    for n in range(max(size // 3, 3))
                ]
                new = [label for label in map(self._label_of, children) if label not in scores]
                scores |= self._scores(new, deals, seed)
                candidates += children
            candidates = self._ranked(candidates, scores)
            self.best = max(scores, key=scores.__getitem__)
            self.rounds.append(Round(candidates=len(scores), games_per_cell=deals))

    def tuned(self) -> Tuned:
        """How the search went, for the tournament's result."""
        met = [label for skill_cell in self.skill_cells for label in skill_cell.suited(self.field)]
        return Tuned(
            start=self.start,
            best=self.best,
            field=list(dict.fromkeys(met)),
            opened=dict(zip(self.values, self.sizes, strict=True)),
            candidates=math.prod(self.sizes),
            tried=len(self.tried),
            rounds=self.rounds,
        )

    def _scores(self, labels: Iterable[str], deals: int, seed: int) -> dict[str, float]:
        """Play these strategies, and give each one's win rate against the field, over all cells."""
        listed = list(dict.fromkeys(labels))
        rates: dict[str, list[float]] = {label: [] for label in listed}
        todo = [(label, skill_cell) for label in listed for skill_cell in self.skill_cells]
        for start in range(0, len(todo), MEASUREMENTS_AT_ONCE):
            batch = todo[start : start + MEASUREMENTS_AT_ONCE]
            shares = [
                (skill_cell.cell, self.win_rate(skill_cell, label)) for label, skill_cell in batch
            ]
            measurements = [
                ShareMeasurement(self.skill_runner, cell, [share], deals) for cell, share in shares
            ]
            groups = [measurement.progress for measurement in measurements]
            self.skill_runner.play(f"Tuning, round {len(self.rounds) + 1}", groups, seed)
            played = zip(batch, shares, measurements, strict=True)
            for (label, _), (_, share), measurement in played:
                rates[label].append(measurement.estimate(share).mean)
        self.tried.update(listed)
        return {label: fmean(by_cell) for label, by_cell in rates.items()}

    def _ranked(self, candidates: list[Candidate], scores: Mapping[str, float]) -> list[Candidate]:
        return sorted(
            dict.fromkeys(candidates), key=lambda candidate: -scores[self._label_of(candidate)]
        )

    def _random_candidate(self) -> Candidate:
        return tuple(map(self.dice.below, self.sizes))

    def _near(self, parent: Candidate, reach: float) -> Candidate:
        """A random candidate near this one. `reach` is a share of each parameter's values."""
        spans = [math.ceil(size * reach) for size in self.sizes]
        return tuple(
            min(max(place - span + self.dice.below(2 * span + 1), 0), size - 1)
            for place, span, size in zip(parent, spans, self.sizes, strict=True)
        )

    def _label_of(self, candidate: Candidate) -> str:
        places = zip(self.values.items(), candidate, strict=True)
        return self._label_with({key: values[place] for (key, values), place in places})

    def _label_with(self, changes: dict[str, Any]) -> str:
        return choose_strategy(self.start, self.skill_runner.plan.game.strategies, changes).label
