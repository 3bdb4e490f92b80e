"""Every kind of interval covers a known truth 95% of the time, within sampling error."""

import math
from collections import Counter
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from scipy.stats import binom, binomtest, multinomial

from fairfang.analyses.sensitivity.ranges import move
from fairfang.results.base import critical
from fairfang.stats.extremes import Reading, highest, lowest, spread
from fairfang.stats.intervals import (
    average,
    average_change,
    likely_bounds,
    percentile,
    rate,
    rate_change,
)
from fairfang.stats.rivals import Wins
from plain_sums import products_of, sums_of

TRIALS = 600
FLOOR = 0.95 - 3 * math.sqrt(0.95 * 0.05 / TRIALS)


def coverage(truth, measure):
    rng = np.random.default_rng(1)
    estimates = [measure(rng) for _ in range(TRIALS)]
    return np.mean([found.low - 1e-12 <= truth <= found.high + 1e-12 for found in estimates])


def sample(rng, chances, games, players):
    """`chances` maps (winners, the baseline's winners), as bits, to a probability."""
    counts = rng.multinomial(games, list(chances.values()))
    return Wins(+Counter(dict(zip(chances, counts.tolist(), strict=True))), players)


def sole_winners(rates):
    return {(1 << seat, 1 << seat): chance for seat, chance in enumerate(rates)}


@pytest.mark.parametrize(("count", "games"), [(81, 263), (0, 20), (1, 29), (4, 4), (0, 1)])
def test_a_rate_is_wilsons_interval_corrected_for_continuity(count, games):
    found = rate(count, games)
    expected = binomtest(count, games).proportion_ci(method="wilsoncc")
    assert (found.low, found.high) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("first", [0.5, 0.51])
def test_fair_seats_are_called_unfair_at_most_once_in_twenty_on_any_number_of_games(first):
    for games in range(1, 65):
        outcomes = (+Counter({(1, 1): won, (2, 2): games - won}) for won in range(games + 1))
        is_unfair = [Wins(outcome, 2).verdict(0.02) == "unfair" for outcome in outcomes]
        assert binom.pmf(range(games + 1), games, first) @ is_unfair <= 0.05, games


@pytest.mark.parametrize("players", [3, 4, 8])
def test_the_same_holds_for_more_seats(players):
    even = sole_winners([1 / players] * players)
    for games in range(1, 9 if players < 8 else 6):
        chance = 0
        for winners in combinations_with_replacement(even, games):
            if Wins(outcomes := Counter(winners), players).verdict(0.02) == "unfair":
                counts = [outcomes[kind] for kind in even]
                chance += multinomial.pmf(counts, games, list(even.values()))
        assert chance <= 0.05, games


def test_a_rare_event_misses_its_goal_falsely_about_once_in_twenty_at_worst():
    """The worst is 5.1%, where one event is just enough. With no correction it is 16%."""
    for games, chance in product(range(1, 41), (0.002, 0.01, 0.05, 0.2)):
        is_missed = [rate(count, games).low > chance for count in range(games + 1)]
        assert binom.pmf(range(games + 1), games, chance) @ is_missed < 0.051, (games, chance)


@pytest.mark.parametrize(("chance", "games"), [(0.5, 1), (0.5, 50), (0.003, 1000), (0.27, 10**5)])
def test_rate(chance, games):
    assert coverage(chance, lambda rng: rate(int(rng.binomial(games, chance)), games)) >= FLOOR


@pytest.mark.parametrize("games", [5, 2000])
def test_win_rate_with_shared_wins(games):
    chances = {(1, 1): 0.2, (3, 3): 0.3, (7, 7): 0.3, (4, 4): 0.1, (0, 0): 0.1}
    assert coverage(0.45, lambda rng: sample(rng, chances, games, 3).rate(0)) >= FLOOR


@pytest.mark.parametrize("games", [3, 100, 50_000])
@pytest.mark.parametrize("rates", [[0.5] * 2, [0.6, 0.4], [0.25] * 4, [0.27, 0.27, 0.23, 0.23]])
def test_seat_gap(rates, games):
    def gap(rng):
        return sample(rng, sole_winners(rates), games, len(rates)).gap()

    assert coverage(max(rates) - min(rates), gap) >= FLOOR


@pytest.mark.parametrize("switched", [0.001, 0.004, 0.01, 0.2])
def test_paired_changes_even_when_rare(switched):
    chances = {(1, 1): 0.6 - switched, (2, 2): 0.4, (2, 1): switched}
    assert coverage(-switched, lambda r: sample(r, chances, 1000, 2).rate_change(0)) >= FLOOR
    change = abs(0.2 - 2 * switched) - 0.2
    assert coverage(change, lambda r: sample(r, chances, 1000, 2).gap_change()) >= FLOOR


@pytest.mark.parametrize(
    ("here", "there"),
    [
        ([1 / 3] * 3, [1 / 3] * 3),
        ([0.4, 0.3, 0.3], [1 / 3] * 3),
        ([0.3, 0.3, 0.4], [0.4, 0.3, 0.3]),
    ],
)
def test_gap_change_with_ties_and_a_new_leader(here, there):
    chances = {(1 << a, 1 << b): p * q for a, p in enumerate(here) for b, q in enumerate(there)}
    truth = np.ptp(here) - np.ptp(there)
    assert coverage(truth, lambda rng: sample(rng, chances, 20_000, 3).gap_change()) >= FLOOR
    found = sample(np.random.default_rng(1), chances, 10**6, 3).gap_change()
    assert found.high - found.low < 0.01


@pytest.mark.parametrize("players", [2, 4, 8])
def test_a_gap_changes_as_little_as_a_lead_can_if_every_winner_stays(players):
    """A lead has twice the range of a win rate."""
    wins = sample(np.random.default_rng(1), sole_winners([1 / players] * players), 10**5, players)
    gap, own = wins.gap_change(), wins.rate_change(0)
    assert gap.low < 0 == gap.mean < gap.high
    assert max(gap.high, -gap.low) < 2.5 * own.high < 0.00015


@pytest.mark.parametrize("switched", [0.002, 0.05])
@pytest.mark.parametrize("rates", [[0.25] * 4, [0.28, 0.27, 0.23, 0.22]])
def test_gap_change_when_few_games_change_among_close_seats(rates, switched):
    chances = sole_winners([rates[0] - switched, *rates[1:]]) | {(8, 1): switched}
    truth = np.ptp(np.add(rates, [-switched, 0, 0, switched])) - np.ptp(rates)
    assert coverage(truth, lambda rng: sample(rng, chances, 2000, 4).gap_change()) >= FLOOR


def test_the_gap_among_many_winners_and_its_change_from_a_sole_winner():
    loses = [0.35, 0.3, 0.2, 0.15]
    chances = {(15 - (1 << seat), 1 << seat): chance for seat, chance in enumerate(loses)}
    assert coverage(0.2, lambda rng: sample(rng, chances, 2000, 4).gap()) >= FLOOR
    assert coverage(0, lambda rng: sample(rng, chances, 2000, 4).gap_change()) >= FLOOR


def test_a_tie_now_and_then_is_split():
    wins = Wins(Counter({(1, 1): 30, (2, 2): 20, (4, 4): 20, (3, 3): 30}), 3)
    assert wins.gap().mean == pytest.approx(0.45 - 0.2)


def mean_of(values, counted=None):
    sums = sums_of(values, counted)
    return average(sums, likely_bounds(sums.least, sums.most, sums.games))


@pytest.mark.parametrize("games", [1, 2, 10, 40, 1000])
def test_mean_length_with_a_long_tail(games):
    assert coverage(40, lambda rng: mean_of(10 + rng.geometric(1 / 30, (1, games)))) >= FLOOR


@pytest.mark.parametrize("mean", [0.002, 1.5])
def test_a_metric_whose_seats_move_together(mean):
    assert coverage(mean, lambda rng: mean_of(rng.poisson(mean, (1, 500)).repeat(4, 0))) >= FLOOR


def test_a_metric_among_some_seats():
    def measure(rng):
        harsh = rng.random(300) < 0.5
        counted = rng.random((4, 300)) < np.where(harsh, 0.6, 0.2)
        return mean_of(rng.poisson(np.where(harsh, 20, 60), (4, 300)), counted)

    assert coverage(0.75 * 20 + 0.25 * 60, measure) >= FLOOR


@pytest.mark.parametrize("games", [3, 60, 2000])
@pytest.mark.parametrize("percent", [5, 50, 95])
def test_percentile(percent, games):
    def measure(rng):
        return percentile(Counter(rng.integers(1, 10_001, games).tolist()), percent, (0, 20_000))

    assert coverage(percent * 100, measure) >= FLOOR


def change_in(own, baseline):
    ours, theirs = sums_of(*own), sums_of(*baseline)
    (least, most), (base_least, base_most) = (
        likely_bounds(ours.least, ours.most, ours.games),
        likely_bounds(theirs.least, theirs.most, theirs.games),
    )
    bounds = least - base_most, most - base_least
    return average_change(ours, theirs, products_of(own, baseline), bounds)


@pytest.mark.parametrize(("extra", "games"), [(0.002, 500), (0.5, 5), (0.5, 2000)])
def test_change_in_a_metric(extra, games):
    def measure(rng):
        before = rng.poisson(3, (4, games))
        return change_in((before + rng.poisson(extra, games), None), (before, None))

    assert coverage(extra, measure) >= FLOOR


def test_change_in_a_metric_among_some_seats():
    def measure(rng, games=400):
        harsh, luck = rng.random(games) < 0.5, rng.random((4, games))
        values = rng.poisson(np.where(harsh, 20, 60), (4, games))
        return change_in((values, luck < np.where(harsh, 0.6, 0.2)), (values, luck < 0.4))

    assert coverage(30 - 40, measure) >= FLOOR
    found = [measure(np.random.default_rng(seed), 20_000) for seed in range(200)]
    error = np.std([each.mean for each in found])
    assert found[0].high - found[0].mean == pytest.approx(1.96 * error, rel=3 / math.sqrt(2 * 200))


@pytest.mark.parametrize(("gained", "lost"), [(0.003, 0), (0.2, 0.1)])
def test_change_in_a_rate(gained, lost):
    def measure(rng):
        return rate_change(*rng.multinomial(800, [gained, lost, 1 - gained - lost])[:2], 800)

    assert coverage(gained - lost, measure) >= FLOOR


@pytest.mark.parametrize("chances", [[0.3] * 30, [0.3] + [0.2] * 29, [0.3, 0.29, 0.2]])
def test_the_highest_the_lowest_and_the_spread_of_many(chances):
    def readings(rng):
        counts = rng.binomial(1000, chances).tolist()
        return [Reading(rate(n, 1000), rate(n, 1000, critical(len(counts))), 2, {}) for n in counts]

    assert coverage(max(chances), lambda rng: highest(readings(rng)).value) >= FLOOR
    assert coverage(min(chances), lambda rng: lowest(readings(rng)).value) >= FLOOR

    def apart(rng):
        return spread([each.among_all for each in readings(rng)[:3]], lambda a, b: a - b)

    assert coverage(np.ptp(chances[:3]), apart) >= FLOOR


@pytest.mark.parametrize("size", [0, 0.003, 0.05])
def test_the_average_move(size):
    def measure(rng):
        counts = rng.binomial(5000, 0.2 + np.outer(rng.exponential(size, 20), [0, 1])).tolist()
        return move(
            [(rate(a, 5000, critical(20)), rate(b, 5000, critical(20))) for a, b in counts],
            is_rate=True,
        )

    assert coverage(size, measure) >= FLOOR


def test_intervals_are_no_wider_than_theory_for_many_games():
    values = np.random.default_rng(1).poisson(50, (1, 10**6))
    found = mean_of(values)
    assert found.high - found.low == pytest.approx(2 * 1.96 * values.std() / 1000, rel=0.01)
    gap = Wins(Counter({(1, 1): 550_000, (2, 2): 450_000}), 2).gap()
    assert gap.high - gap.low == pytest.approx(2 * 1.96 * (0.99 / 10**6) ** 0.5, rel=0.01)


@pytest.mark.parametrize(
    ("first", "second", "unfinished", "verdict"),
    [
        (1, 0, 0, "undecided"),
        (50_100, 49_900, 0, "fair"),
        (51_000, 49_000, 0, "undecided"),
        (52_000, 48_000, 0, "unfair"),
        (49_000, 49_000, 2000, "undecided"),
        (51_000, 47_000, 2000, "undecided"),
        (55_000, 43_000, 2000, "unfair"),
        (49_950, 49_950, 100, "fair"),
        (0, 0, 100_000, "undecided"),
    ],
)
def test_verdict(first, second, unfinished, verdict):
    wins = Wins(
        +Counter({(1, 1): first, (2, 2): second, (0, 0): unfinished}), 2, unfinished=unfinished
    )
    assert wins.verdict(0.02) == verdict
