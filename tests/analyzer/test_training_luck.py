"""Intervals under `learned` cover the average over all trainings, and not just these learners'."""

import math
from collections import Counter

import numpy as np

from fairfang.stats.rivals import Wins
from fairfang_kernels.play.network import LEARNERS

TRIALS, GAMES = 600, 5000
LEAST_COVERAGE = 0.95 - 3 * math.sqrt(0.05 * 0.95 / TRIALS)


def seats_of(first_seats_wins):
    counts = [Counter({(1, 1): wins, (2, 2): GAMES - wins}) for wins in first_seats_wins]
    pooled = Wins(sum(counts, Counter()), 2)
    return pooled, [Wins(own, 2) for own in counts]


def test_a_win_rate_and_a_gap_keep_their_coverage_however_much_the_learners_differ():
    luck = np.random.default_rng(1)
    for spread in 0, 0.005, 0.05:
        covered = Counter()
        for _ in range(TRIALS):
            wins = luck.binomial(GAMES, luck.normal(0.53, spread, LEARNERS)).tolist()
            pooled, learners = seats_of(wins)
            covered["by games alone"] += pooled.rate(0).low <= 0.53 <= pooled.rate(0).high
            pooled.allow_for(learners, here=True, in_baseline=True)
            covered["rate"] += pooled.rate(0).low <= 0.53 <= pooled.rate(0).high
            covered["gap"] += pooled.gap().low <= 0.06 <= pooled.gap().high
        assert min(covered["rate"], covered["gap"]) / TRIALS > LEAST_COVERAGE
    assert covered["by games alone"] / TRIALS < 0.5


def test_a_cell_of_other_strategies_keeps_its_own_interval_beside_a_learned_baseline():
    pooled, learners = seats_of([2000, 2500, 3000, 3500])
    alone = pooled.rate(0)
    pooled.allow_for(learners, here=False, in_baseline=True)
    assert pooled.rate(0) == alone
