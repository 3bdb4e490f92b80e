import pytest

import fairfang
from fairfang import InputError
from fairfang.execution import tasks
from fairfang.reports import output
from fairfang.stats.intervals import margin
from helpers import at_least, covers, figures, tilt

pytestmark = pytest.mark.usefixtures("no_quick_check")

LOPSIDED = tilt(players=[2, 4], precision=0.005, rules={"left": 52}, variants={"even": {"left": 7}})


def test_it_stops_soon_after_every_win_rate_is_close_enough_and_rivals_stop_together():
    result = fairfang.run(LOPSIDED)
    alone = fairfang.run(LOPSIDED | {"variants": {}}, players=2).cells[0]
    assert all(margin(cell.win_rate) <= 0.005 for cell in [*result.cells, alone])
    assert result.cells[0].games == result.cells[1].games
    for cell, variance in (result.cells[0], 0.25), (alone, 0.95 * 0.05):
        assert cell.games < 1.25 * variance * (1.96 / 0.005) ** 2
    assert (result.precision, result.capped, result.partial) == (0.005, [], False)


def test_threads_and_job_sizes_change_nothing(monkeypatch):
    one = figures(fairfang.run(LOPSIDED, threads=1))
    monkeypatch.setattr(tasks, "MAX_ROWS", 777)
    assert figures(fairfang.run(LOPSIDED, threads=5)) == one


def test_the_cap_is_kept_and_reported():
    result = fairfang.run(LOPSIDED | {"max_games": 5000})
    assert ({cell.games for cell in result.cells}, result.capped) == ({5000}, [1, 2, 3, 4])
    assert "was not reached in all 4 parts" in output.render(result, "md")


def test_either_size_overrides_the_other():
    assert fairfang.run(LOPSIDED, games=70).cells[0].games == 70
    assert fairfang.run(tilt(games=70), precision=0.02).cells[0].games > 2000


@pytest.mark.parametrize(("left", "precision"), [(7, 0.02), (47, 0.01), (56, 0.003)])
def test_stopping_early_keeps_the_coverage(left, precision):
    variants = {"v": {"left": left + (left < 56)}}
    scenario = tilt(precision=precision, rules={"left": left}, variants=variants)
    trials, hits = 150, [0, 0, 0]
    for seed in range(trials):
        base, cell = fairfang.run(scenario, seed=seed).cells
        hits[0] += covers(base.win_rate[0], 0.5 + 0.01 * (left - 7))
        hits[1] += covers(base.seat_gap, 0.02 * (left - 7))
        hits[2] += covers(cell.versus_baseline.win_rate[0], 0.01 * (left < 56))
    assert min(hits) >= at_least(0.95, trials)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"precision": 0.01, "games": 5}, "takes the place of games"),
        ({"precision": 1}, "between 0 and 1"),
        ({"precision": 0}, "between 0 and 1"),
        ({"precision": "1%"}, "write it as in precision = 0.001"),
        ({"precision": 1e-9}, "out of reach in 10,000,000 games"),
        ({"max_games": 500}, "caps a precision"),
    ],
)
def test_bad_precisions(keys, message):
    with pytest.raises(InputError, match=message):
        fairfang.run(tilt(**keys))
