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
from ...results.base import Estimate, Round
from ...results.skill import Tuned
from ...stats.intervals import extreme
from .skill_runner import ShareMeasurement, SkillCell, SkillRunner, score_among, win_rate_among
from .win_shares import CombinedShare, mean

STRATEGY = "strategy"  # the key of [tournament.tune] that says where to start
ROUND_SIZES = 81, 27, 9, 3  # candidates; those of the last round play the scenario's games
FEWEST_GAMES = 100  # for each line-up in a round
MEASUREMENTS_AT_ONCE = 500  # which bounds the memory
GENERATIONS = 4  # of new candidates near the leaders in each round, if there are too many to list

Candidate = tuple[int, ...]  # a place among each parameter's values
# By strategy: its win rate against the field and then any score, as an average over the cells
Records = dict[str, list[Estimate]]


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

    def aims(self, skill_cell: SkillCell, label: str) -> list[CombinedShare]:
        """A strategy's win rate against the field, and then its score if it has one.

        If none of the field suits the cell, it plays against itself.
        """
        opponents = skill_cell.suited(self.field) or [label]
        kinds = [win_rate_among, score_among] if skill_cell.has_scores else [win_rate_among]
        return [mean(kind(skill_cell, label, other) for other in opponents) for kind in kinds]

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
            records = self._records([self.start, *map(self._label_of, candidates)], deals, seed)
            for generation in range(0 if is_listed else GENERATIONS):
                reach = 2 ** -(2 + number + generation / 2)
                parents = self._ranked(candidates, records)
                children = [
                    self._near(parents[n % min(3, len(parents))], reach)
                    for n in range(max(size // 3, 3))
                ]
                new = [label for label in map(self._label_of, children) if label not in records]
                records |= self._records(new, deals, seed)
                candidates += children
            candidates = self._ranked(candidates, records)
            self.best = max(records, key=self._merits(records).__getitem__)
            self.rounds.append(Round(candidates=len(records), games_per_cell=deals))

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

    def _records(self, labels: Iterable[str], deals: int, seed: int) -> Records:
        """Play these strategies, and give how each one does against the field, over all cells."""
        listed = list(dict.fromkeys(labels))
        by_cell: dict[str, list[list[Estimate]]] = {label: [] for label in listed}
        todo = [(label, skill_cell) for label in listed for skill_cell in self.skill_cells]
        for start in range(0, len(todo), MEASUREMENTS_AT_ONCE):
            batch = todo[start : start + MEASUREMENTS_AT_ONCE]
            aims = [(skill_cell.cell, self.aims(skill_cell, label)) for label, skill_cell in batch]
            measurements = [
                ShareMeasurement(self.skill_runner, cell, shares, deals) for cell, shares in aims
            ]
            groups = [measurement.progress for measurement in measurements]
            self.skill_runner.play(f"Tuning, round {len(self.rounds) + 1}", groups, seed)
            for (label, _), (_, shares), measurement in zip(batch, aims, measurements, strict=True):
                by_cell[label].append(list(map(measurement.estimate, shares)))
        self.tried.update(listed)
        return {
            label: [extreme(fmean, list(values)) for values in zip(*cells, strict=False)]
            for label, cells in by_cell.items()
        }

    def _merits(self, records: Records) -> dict[str, tuple[float, ...]]:
        """What to put strategies in order by, highest first: their win rate, and then their score.

        But those that clearly outscore the one that wins most, with wins level with its own, go
        before it by their scores.
        """
        merits = {label: (0, *(value.mean for value in own)) for label, own in records.items()}
        top_wins, *top_scores = records[max(merits, key=merits.__getitem__)]
        has_rivals = any(skill_cell.has_rivals for skill_cell in self.skill_cells)
        for label, (wins, *scores) in records.items():
            if scores and scores[0].low > top_scores[0].high:
                ends = wins.low - top_wins.high, wins.high - top_wins.low
                if self.skill_runner.is_level(
                    Estimate(wins.mean - top_wins.mean, *ends), has_rivals
                ):
                    merits[label] = 1, scores[0].mean
        return merits

    def _ranked(self, candidates: list[Candidate], records: Records) -> list[Candidate]:
        merits = self._merits(records)
        return sorted(
            dict.fromkeys(candidates), key=lambda c: merits[self._label_of(c)], reverse=True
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
