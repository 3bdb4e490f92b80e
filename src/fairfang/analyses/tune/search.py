"""Narrowing a space to a few finalists, in rounds of fewer candidates and more games."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from fairfang_kernels.primitives.dice import mix
from fairfang_kernels.primitives.records import Numbers

from ...execution.runner import Runner
from ...results.base import Round, Status
from ...results.run import overall
from ...stats.cell_stats import CellStats
from ...stats.goals import distance, judge
from ...utils import grouped
from ..run import play
from .space import Candidate, Space

FINALISTS = 5
MOST_LISTED = 1000  # a larger space is explored by differential evolution
FEWEST_GAMES = 200
CELLS_AT_ONCE = 1000
CHANGE_COST = 0.01  # to the optimiser, against a shortfall of 1
MET = -1.0  # the shortfall once every goal is shown to be met: more to spare earns nothing
PATIENCE = 10  # generations with no gain


@dataclass(frozen=True)
class Stage:
    share: int  # it plays one in this many of the scenario's games
    entrants: int  # with no more than this, it is skipped
    survivors: int  # at most
    generations: int


STAGES = Stage(27, 45, 81, 40), Stage(9, 15, 18, 8), Stage(3, FINALISTS, FINALISTS, 0)


@dataclass(frozen=True, order=True)
class Score:
    shortfall: float
    changes: int
    size: float  # of the changes
    status: Status
    games_digest: int = field(compare=False)


class RuleSearch:
    def __init__(self, space: Space, runner: Runner) -> None:
        self.space, self.runner, self.plan = space, runner, space.plan
        self.full_games, self.is_listed = self.plan.scenario.usual_games, space.size <= MOST_LISTED
        self.seed = self.plan.scenario.file.seed
        self.games, self.share = 0, 1  # in each cell, this round; and as in its stage
        self.scores: dict[Candidate, Score] = {}  # this round's
        self.tried: set[Candidate] = set()
        self.rounds: list[Round] = []
        first = space.everything() if self.is_listed else space.single_changes()
        self.field = self._playable(first)  # best first, once any round is over

    def run(self) -> None:
        for index, stage in enumerate(STAGES):
            if len(self.field) <= (stage.entrants if self.is_listed else 0):
                continue
            self.games, self.share, self.scores = self._games(stage), stage.share, {}
            self.seed = mix(self.seed)  # never the scenario's own, which the finalists will meet
            self.runner.forecast(self._still_to_play(index))
            self._assess(self.field)
            if not self.is_listed:
                self._evolve(stage.generations)
                self._simplify()
            self.rounds.append(Round(candidates=len(self.scores), games_per_cell=self.games))
            self.field = self.survivors(stage.survivors)
        self.runner.forecast(0)

    def survivors(self, most: int) -> list[Candidate]:
        """Those still in with a chance come first. Among them, fewer changes earn a few places."""
        scores = self._needed()
        enough = min((s.changes for s in scores.values() if s.status == "met"), default=math.inf)
        hopeful = {c for c, s in scores.items() if s.status != "missed" and s.changes <= enough}
        by_merit, ahead, frugal = sorted(scores, key=scores.__getitem__), list[int](), set()
        for candidate in by_merit:
            if sum(changes <= scores[candidate].changes for changes in ahead) <= most // 10:
                frugal.add(candidate)
            ahead.append(scores[candidate].changes)
        ranked = sorted(by_merit, key=lambda each: (each not in hopeful, each not in frugal))
        wanted = min(max(len(hopeful), len(ranked) // 3, FINALISTS), most)
        return [each for each in ranked if each != self.space.baseline][:wanted]

    def _needed(self) -> dict[Candidate, Score]:
        """Less each that adds to one that meets the goals already, or that played the same."""
        met = [each for each, score in self.scores.items() if score.status == "met"]
        alike = grouped(self.scores, lambda each: self.scores[each].games_digest)
        return {
            each: score
            for each, score in self.scores.items()
            if not any(self.space.adds_to(each, other) for other in met + alike[score.games_digest])
        }

    def _games(self, stage: Stage) -> int:
        return min(max(self.full_games // stage.share, FEWEST_GAMES), self.full_games)

    def _still_to_play(self, index: int) -> int:
        """Roughly, from the start of this stage."""
        games, entrants = (FINALISTS + 1) * self.full_games, len(self.field)
        for stage in STAGES[index:]:
            entrants += 0 if self.is_listed else stage.generations * self._population // 2
            games += entrants * self._games(stage)
            entrants = min(entrants // 2, stage.survivors)
        return games * len(self.plan.cases)

    def _playable(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        others = (each for each in dict.fromkeys(candidates) if each != self.space.baseline)
        return list(filter(self._is_playable, others))

    def _is_playable(self, candidate: Candidate) -> bool:
        self.runner.progress.checked()
        return self.space.is_playable(candidate)

    def _assess(self, candidates: Iterable[Candidate]) -> None:
        new = [each for each in self._playable(candidates) if each not in self.scores]
        scenario = self.plan.scenario.but(games=self.games, seed=self.seed)
        at_once = max(1, CELLS_AT_ONCE // len(self.plan.cases))
        for start in range(0, len(new), at_once):
            lot = new[start : start + at_once]
            variants = {str(each): self.space.layers(each) for each in lot}
            plan = replace(self.plan, scenario=scenario, part=self.share).with_variants(variants)
            played = grouped(play(plan, self.runner), lambda sample: sample.cell.variant).values()
            for candidate, samples in zip([self.space.baseline, *lot], played, strict=True):
                self.scores[candidate] = self._score(candidate, samples)
            self.tried.update(lot)

    def _score(self, candidate: Candidate, samples: list[CellStats]) -> Score:
        judgements = [judge(goal, samples, whole=True) for goal in self.plan.goals]
        status, changes = overall(judgements), len(self.space.changes(candidate))
        shortfall = MET if status == "met" else max(distance(judgements), MET / 2)
        tallies = [
            (*s.tally.outcomes.items(), *s.tally.sums.items(), *s.tally.scores.items())
            for s in samples
        ]
        shapes = [s.tally.shape.values.tobytes() for s in samples if s.tally.shape]
        digest = hash((*map(frozenset, tallies), *shapes))
        return Score(shortfall, changes, self.space.size_of_change(candidate), status, digest)

    @property
    def _population(self) -> int:
        return min(max(6 * len(self.space.axes), 18), 48)

    def _evolve(self, generations: int) -> None:
        """From the best so far and, in the first round, as many strangers."""
        from scipy.optimize import differential_evolution  # slow to import, and rarely needed

        rng, ends = np.random.default_rng(self.seed), [len(a.values) - 1 for a in self.space.axes]
        start = rng.integers(0, ends, (self._population, len(ends)), endpoint=True)
        known = sorted(self.scores, key=self._cost)[: len(start) // (1 if self.rounds else 2)]
        start[: len(known)] = np.reshape(known, (-1, len(ends)))
        bests: list[float] = []

        def costs(places: Numbers) -> list[float]:
            candidates = list(map(tuple, places.T.round().astype(int).tolist()))
            self._assess(candidates)
            return list(map(self._cost, candidates))

        def is_stuck(intermediate_result: Any) -> bool:
            bests.append(intermediate_result.fun)
            return len(bests) > PATIENCE and bests[-1] == bests[-1 - PATIENCE]

        differential_evolution(
            costs,
            [(0, end) for end in ends],
            init=start,
            maxiter=generations,
            callback=is_stuck,
            tol=0,
            rng=rng,
            polish=False,
            integrality=[True] * len(ends),
            vectorized=True,
            updating="deferred",
        )

    def _cost(self, candidate: Candidate) -> float:
        if not (score := self.scores.get(candidate)):
            return math.inf
        return score.shortfall + CHANGE_COST * (score.changes + score.size / len(candidate))

    def _simplify(self) -> None:
        """Undo the best candidate's changes one by one, dropping the least missed each time."""
        options = list(self.scores)
        while options:
            options = list(self.space.simpler(min(options, key=self._cost)))
            self._assess(options)
