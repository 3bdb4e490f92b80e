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
from ...stats.cell_stats import CellStats
from ...stats.goals import distance, judge, outlook
from ...utils import grouped
from ..run import play
from .space import Candidate, RuleSpace

FINALISTS = 5
MOST_LISTED = 1000  # candidates; a larger space is explored by differential evolution
FEWEST_GAMES = 200  # in each cell of a round
CELLS_AT_ONCE = 1000
CHANGE_COST = 0.01  # what the optimiser counts for each change, against a shortfall of 1
MET = -1.0  # the shortfall once every goal is shown to be met: more to spare earns nothing
PATIENCE = 10  # evolution stops after so many generations with no gain


@dataclass(frozen=True)
class RoundPlan:
    """How large one round of the search is."""

    one_in: int  # it plays one in this many of the scenario's games
    skipped_up_to: int  # a listed space with no more candidates left than this skips it
    most_survivors: int
    generations: int  # of evolution, if the space is too large to list


ROUND_PLANS = (
    RoundPlan(27, 45, 81, 40),
    RoundPlan(9, 15, 18, 8),
    RoundPlan(3, FINALISTS, FINALISTS, 0),
)


@dataclass(frozen=True, order=True)
class CandidateScore:
    """How one candidate did in a round. The lowest score is the best."""

    shortfall: float  # over all goals
    changes: int
    size: float  # of the changes
    status: Status
    games_digest: int = field(compare=False)  # equal for candidates whose games went the same


class RuleSearch:
    """The search of a space for the rules that best meet the goals with the fewest changes."""

    def __init__(self, space: RuleSpace, runner: Runner) -> None:
        self.space, self.runner, self.plan = space, runner, space.plan
        self.full_games = self.plan.scenario.usual_games
        self.is_listed = space.size <= MOST_LISTED  # so that every candidate is tried
        self.seed = self.plan.scenario.file.seed
        self.games = 0  # in each cell of this round
        self.one_in = 1  # as this round's plan has it
        self.scores: dict[Candidate, CandidateScore] = {}  # in this round
        self.tried: set[Candidate] = set()
        self.rounds: list[Round] = []
        first = space.everything() if self.is_listed else space.single_changes()
        self.candidates = self._playable(first)  # those still in; after a round, best first

    def run(self) -> None:
        """Play all the rounds. The `candidates` that are then left are the finalists."""
        for index, round_plan in enumerate(ROUND_PLANS):
            if len(self.candidates) <= (round_plan.skipped_up_to if self.is_listed else 0):
                continue
            self.games = self._games_in(round_plan)
            self.one_in = round_plan.one_in
            self.scores = {}
            self.seed = mix(self.seed)  # never the scenario's own, which the finalists will meet
            self.runner.forecast(self._still_to_play(index))
            self._assess(self.candidates)
            if not self.is_listed:
                self._evolve(round_plan.generations)
                self._simplify()
            self.rounds.append(Round(candidates=len(self.scores), games_per_cell=self.games))
            self.candidates = self.survivors(round_plan.most_survivors)
        self.runner.forecast(0)

    def survivors(self, most: int) -> list[Candidate]:
        """The best of this round's candidates, at most so many, without the baseline.

        Those still in with a chance come first. Among them, fewer changes earn a few places.
        """
        scores = self._without_redundant()
        # Nothing can win with more changes than a candidate that is shown to meet the goals.
        enough = min((s.changes for s in scores.values() if s.status == "met"), default=math.inf)
        hopeful = {c for c, s in scores.items() if s.status != "missed" and s.changes <= enough}
        by_merit = sorted(scores, key=scores.__getitem__)
        ahead: list[int] = []  # how many changes each better candidate makes
        frugal = set()  # those that are among the best for their number of changes
        for candidate in by_merit:
            if sum(changes <= scores[candidate].changes for changes in ahead) <= most // 10:
                frugal.add(candidate)
            ahead.append(scores[candidate].changes)
        ranked = sorted(by_merit, key=lambda c: (c not in hopeful, c not in frugal))
        wanted = min(max(len(hopeful), len(ranked) // 3, FINALISTS), most)
        return [c for c in ranked if c != self.space.baseline][:wanted]

    def _without_redundant(self) -> dict[Candidate, CandidateScore]:
        """This round's scores, less those of candidates with a change that they do not need.

        Such a candidate adds to one that meets the goals already, or to one that played the same.
        """
        met = [candidate for candidate, score in self.scores.items() if score.status == "met"]
        alike = grouped(self.scores, lambda candidate: self.scores[candidate].games_digest)
        return {
            candidate: score
            for candidate, score in self.scores.items()
            if not any(
                self.space.adds_to(candidate, other) for other in met + alike[score.games_digest]
            )
        }

    def _games_in(self, round_plan: RoundPlan) -> int:
        return min(max(self.full_games // round_plan.one_in, FEWEST_GAMES), self.full_games)

    def _still_to_play(self, index: int) -> int:
        """Roughly how many games the search will play, from the start of the round at `index`."""
        games = (FINALISTS + 1) * self.full_games
        entrants = len(self.candidates)
        for round_plan in ROUND_PLANS[index:]:
            entrants += 0 if self.is_listed else round_plan.generations * self._population // 2
            games += entrants * self._games_in(round_plan)
            entrants = min(entrants // 2, round_plan.most_survivors)
        return games * len(self.plan.cases)

    def _playable(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Those that the game can play, once each, and without the baseline."""
        others = (c for c in dict.fromkeys(candidates) if c != self.space.baseline)
        return list(filter(self._is_playable, others))

    def _is_playable(self, candidate: Candidate) -> bool:
        self.runner.progress.checked()
        return self.space.is_playable(candidate)

    def _assess(self, candidates: Iterable[Candidate]) -> None:
        """Play and score any of these that have no score in this round."""
        new = [c for c in self._playable(candidates) if c not in self.scores]
        scenario = self.plan.scenario.with_keys(games=self.games, seed=self.seed)
        at_once = max(1, CELLS_AT_ONCE // len(self.plan.cases))
        for start in range(0, len(new), at_once):
            batch = new[start : start + at_once]
            variants = {str(c): self.space.layers(c) for c in batch}
            plan = replace(self.plan, scenario=scenario, shape_divisor=self.one_in).with_variants(
                variants
            )
            played = grouped(play(plan, self.runner), lambda stats: stats.cell.variant).values()
            for candidate, cells in zip([self.space.baseline, *batch], played, strict=True):
                self.scores[candidate] = self._score(candidate, cells)
            self.tried.update(batch)

    def _score(self, candidate: Candidate, cells: list[CellStats]) -> CandidateScore:
        judgements = [judge(goal, cells, whole=True) for goal in self.plan.goals]
        status = outlook(judgements)
        changes = len(self.space.changes(candidate))
        shortfall = MET if status == "met" else max(distance(judgements), MET / 2)
        tallies = [cell.tally for cell in cells]
        counts = [(*t.outcomes.items(), *t.sums.items(), *t.scores.items()) for t in tallies]
        shapes = [tally.shape.values.tobytes() for tally in tallies if tally.shape]
        digest = hash((*map(frozenset, counts), *shapes))
        size = self.space.size_of_change(candidate)
        return CandidateScore(shortfall, changes, size, status, digest)

    @property
    def _population(self) -> int:
        return min(max(6 * len(self.space.axes), 18), 48)

    def _evolve(self, generations: int) -> None:
        """Score further candidates, which differential evolution proposes.

        It starts from the best so far and, in the first round, as many that are random.
        """
        from scipy.optimize import differential_evolution  # slow to import, and rarely needed

        rng = np.random.default_rng(self.seed)
        ends = [len(axis.values) - 1 for axis in self.space.axes]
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
        """A candidate's score as one number, for the optimiser to make small."""
        if not (score := self.scores.get(candidate)):
            return math.inf
        return score.shortfall + CHANGE_COST * (score.changes + score.size / len(candidate))

    def _simplify(self) -> None:
        """Undo the best candidate's changes one by one, dropping the least missed each time."""
        options = list(self.scores)
        while options:
            options = list(self.space.simpler(min(options, key=self._cost)))
            self._assess(options)
