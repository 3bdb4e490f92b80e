"""The counting kernel, against the obvious way, on rows that no game need have made."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from fairfang.execution.rows import GameColumns, tally
from fairfang.stats.tally import GameOutcome, RoleTally
from fairfang_kernels import Metric, native
from fairfang_kernels.engine.cpu import COUNT_TAKES, Processor
from fairfang_kernels.engine.line_ups import LineUps
from fairfang_kernels.model.parties import STOPPED, TIED, WHOLE_WIN
from fairfang_kernels.play.game_row import ENDING, RESULT, SCORE, TURNS, UNFINISHED
from fairfang_kernels.play.reduce_rows import count
from helpers import match, vampire
from plain_sums import products_of, sums_of

LARGEST = 2**31 - 1


class Crowd(Processor):
    """Many lanes at once, as on a GPU."""

    def count(self, *records):
        kernel = native.load(count, COUNT_TAKES)
        with ThreadPoolExecutor(7) as lanes:
            list(lanes.map(lambda lane: kernel(*records, lane, 7), range(7)))


def table(players, roles=0):
    real = match(vampire(players=4))
    metrics = Metric("saves", among="bites"), Metric("bites"), Metric("lost", among="saves")
    names = [f"role{number}" for number in range(roles)]
    game = replace(real.game, metrics=metrics, score="rescued", roles=names, repeat_roles=roles > 0)
    line_ups = LineUps(roles, players, True, None) if roles else None
    return replace(real, game=game, players=players, line_ups=line_ups)


def random_rows(rng, own, games, largest):
    rows = rng.integers(-largest, largest, (games, own.width), endpoint=True)
    rows *= rng.random(rows.shape) < 0.7
    rows[:, RESULT] = rng.integers(2**own.players, size=games) + TIED * (rng.random(games) < 0.1)
    rows[:, ENDING] = rng.integers(UNFINISHED, 2, games)
    rows[:, TURNS] = rng.integers(min(largest, 10**6) + 1, size=games)
    return rows.astype(np.int32)


def figures_in(games):
    both = {"turns": (games.turns[None], None), "score": (games.scores[None], None)} | games.metrics
    return {name: (values.astype(object), counted) for name, (values, counted) in both.items()}


def outcomes_in(games):
    return map(GameOutcome, (games.winners + TIED * games.tied).tolist(), games.endings.tolist())


def four_digits(score):
    return score - score % 10 ** max(len(str(abs(score))) - 4, 0)


@pytest.mark.parametrize("device", [Processor, Crowd])
@pytest.mark.parametrize(
    ("players", "games", "largest"), [(1, 1, 3), (3, 513, 0), (4, 1500, 20_000), (8, 6000, LARGEST)]
)
def test_it_gives_what_the_obvious_way_does(device, players, games, largest):
    rng, own, numbers = np.random.default_rng(games), table(players), range(40, 40 + games)
    rows, base = (random_rows(rng, own, games, largest) for _ in range(2))
    found = tally(device(None), own, 1, numbers, rows, base)

    ours, theirs = GameColumns(own, rows, 1, numbers), GameColumns(own, base, 1, numbers)
    figures, baseline = figures_in(ours), figures_in(theirs)
    sums = {(name, None): sums_of(*figure) for name, figure in figures.items()}
    for name in ours.metrics:
        for seat in range(players):
            sums[name, seat] = sums_of(*(e if e is None else e[None, seat] for e in figures[name]))
    assert found.sums == {name: each for name, each in sums.items() if each}
    assert found.products == {name: products_of(figures[name], baseline[name]) for name in figures}
    assert found.outcomes == Counter(zip(outcomes_in(ours), outcomes_in(theirs), strict=True))
    assert found.lengths == Counter(ours.turns.tolist())
    assert found.scores == Counter(map(four_digits, ours.scores.tolist()))
    firsts = {False: {}, True: {}}
    for number, ending, turns in zip(numbers, ours.endings, ours.turns, strict=True):
        firsts[ending == UNFINISHED].setdefault(turns, number)
    assert (found.first_finished, found.first_unfinished) == (firsts[False], firsts[True])


@pytest.mark.parametrize("value", [LARGEST, -LARGEST - 1])
def test_huge_values_do_not_overflow(value):
    own, games = table(8), 5000
    rows = np.full((games, own.width), value, np.int32)
    rows[:, :SCORE] = 1
    found = tally(Processor(None), own, 1, range(1, games + 1), rows, rows.copy())
    squares = games * (8 * value) ** 2
    assert found.sums["bites", None].total_squares == found.products["bites"].totals == squares


@pytest.mark.parametrize(("players", "roles"), [(2, 3), (8, 64)])
def test_roles_count_as_they_would_game_by_game(players, roles):
    rng, own, numbers = np.random.default_rng(roles), table(players, roles), range(1, 3001)
    rows, base = (random_rows(rng, own, len(numbers), 9) for _ in range(2))
    won = [GameColumns(own, each, 1, numbers).won() for each in (rows, base)]
    shares = [each * WHOLE_WIN // np.maximum(each.sum(axis=1, keepdims=True), 1) for each in won]
    cast, once = own.line_ups.deal(1, numbers).astype(int), np.ones(len(numbers), int)
    found = tally(Processor(None), own, 1, numbers, rows, base)
    assert found.roles == RoleTally.of(roles, cast, *shares, once)


def test_games_that_are_called_off_count_beside_those_that_reach_max_turns():
    own, games = table(2), 10
    rows = np.zeros((games, own.width), np.int32)
    rows[:, ENDING], rows[:4, RESULT] = UNFINISHED, STOPPED
    found = tally(Processor(None), own, 1, range(1, games + 1), rows, rows)
    assert sum(n for (outcome, _), n in found.outcomes.items() if outcome.is_unfinished) == games
