"""What games with scores, and games that name their cards or moves, get in their reports."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from statistics import fmean

import numpy as np
import pytest

import fair
import fairfang
from fairfang import Metric, Usage
from fairfang.reports.output import render
from fairfang_kernels.model.table import blank
from fairfang_kernels.play.standings import NOBODY, Leaders
from helpers import EXAMPLES, at_least, covers, figures


def exact():
    """For two players, from all 729 games."""
    games = [(rolls[0::2], rolls[1::2]) for rolls in product(range(3), repeat=6)]
    leads = [[sum(a[:n]) - sum(b[:n]) for n in (1, 2, 3)] for a, b in games]
    truth = {"mean_score": 3, "winning_margin": fmean(abs(lead[2]) for lead in leads)}
    truth["score_spread"] = truth["winning_margin"]
    for stage in 1, 2:
        led = [lead for lead in leads if lead[stage - 1]]
        truth[f"has_leader_{stage}"] = len(led) / len(leads)
        truth[f"leader_wins_{stage}"] = fmean(lead[stage - 1] * lead[2] >= 0 for lead in led)
    shares = [Fraction(1 + (lead[2] > 0) - (lead[2] < 0), 2) for lead in leads]
    bears = [a.count(2) for a, _ in games]
    wins = sum(share * n for share, n in zip(shares, bears, strict=True)) / sum(bears)
    return truth, {"times": 1, "takers": 1 - (2 / 3) ** 3, "win_rate": float(wins), "gain": 4}


@pytest.mark.parametrize("games", [30, 1000])
def test_each_figures_interval_covers_its_truth(games):
    standings, bear = exact()
    seeds, hits = 150, dict.fromkeys([*standings, *bear], 0)
    for seed in range(seeds):
        (cell,) = fairfang.run(fair.GAME, players=2, games=games, seed=seed, threads=1).cells
        for name, truth in standings.items():
            hits[name] += covers(cell.metrics[name], truth)
        for name, truth in bear.items():
            hits[name] += covers(getattr(cell.usage["prizes"]["bear"], name), truth)
    assert min(hits.values()) >= at_least(0.95, seeds), hits


def test_many_games_pin_the_figures_down():
    (cell,), (standings, bear) = fairfang.run(fair.GAME, players=2, games=200_000).cells, exact()
    found = {**cell.metrics, **dict(cell.usage["prizes"]["bear"])}
    for name, truth in (standings | bear).items():
        width = found[name].high - found[name].low  # about four standard errors
        assert abs(found[name].mean - truth) <= width < 0.02, name


def test_python_and_any_number_of_threads_agree():
    ways = {"interpreted": True}, {"threads": 1}, {"threads": 3}
    first, *others = (figures(fairfang.run(fair.GAME, games=60, **way)) for way in ways)
    assert others == [first, first]


def test_the_report_has_both_and_says_that_usage_is_no_cause():
    rules = {"prizes": ["dud", "doll", "doll", "kite"]}
    result = fairfang.run(fair.GAME, players=[2, 3], games=500, rules=rules)
    report = render(result, "md")
    for words in "| Winning margin |", "leader after round 2, % |", "association, not cause":
        assert words in report
    assert "| doll (2) |" in report and "| kite | never |" in report
    assert report.count("## Usage") == 1 and render(result, "md", full=True).count("## Usage") == 2
    assert "usage.prizes.dud.win_rate.mean" in render(result, "csv")
    assert "Standings" not in render(fairfang.run(fair.GAME, players=1, games=9), "md")


def test_standings_are_figures_for_goals_and_variants():
    scenario = {
        "game": fair.GAME,
        "players": 2,
        "games": 3000,
        "variants": {"long": {"rounds": 20}},
    }
    result = fairfang.run(scenario | {"goals": {"leader_wins_1": {"max": 0.75}}})
    assert [each.status for each in result.goals] == ["missed", "met"]
    assert result.cells[1].versus_baseline.differs.metrics["winning_margin"]


def test_a_game_with_no_stages_has_quarters():
    scenario = {"players": 2, "games": 2000, "rules": {"rounds": 4}}
    (staged,) = fairfang.run(fair.GAME, **scenario).cells
    result = fairfang.run(replace(fair.GAME, stages=()), **scenario)
    assert all(result.cells[0].metrics[name] == value for name, value in staged.metrics.items())
    assert "three quarters of the turns" in result.figures["leader_wins_3"].label


@pytest.mark.parametrize("turns", [3, 255, 256, 257, 1100])
def test_in_a_long_game_a_quarter_is_found_to_within_a_hundredth_of_its_length(turns):
    state, leaders = blank(fair.State, 3), Leaders()
    for state.turns in range(1, turns + 1):
        state.points[0] = state.turns - 1 <= turns // 2
        state.points[1] = not state.points[0] or state.turns < turns // 2 - turns // 100
        leaders.note_turn(state, state.points)
    assert [leaders.quarter(state, n) for n in (1, 2, 3)] == [NOBODY, 0, 0 if turns == 3 else 1]


def test_a_seat_that_is_out_does_not_lead():
    state, leaders = blank(fair.State, 3), Leaders()
    state.points[0], state.points[2] = 9, 1
    state.knock_out(0)
    leaders.note(state, state.points)
    assert leaders.after(1) == 2 and leaders.after(2) == NOBODY


def test_named_moves_are_counted_unasked():
    game = str(EXAMPLES / "tic_tac_toe.py")
    (cell,), (raw,) = fairfang.run(game, games=5000).cells, fairfang.raw_games(game, games=5000)
    moves = cell.usage["moves"]
    assert sum(use.times.mean for use in moves.values()) * 2 == pytest.approx(np.mean(raw.turns))
    assert moves["b2"].win_rate.low > moves["a1"].win_rate.high > moves["b1"].win_rate.high


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"usage": [Usage("points", "prizes")]}, "a Bag or an Array as its field; `points` is not"),
        ({"usage": [Usage("won", "prizes", gains="points")]}, "as its gains; `points` is not"),
        ({"usage": [Usage("wno", "prizes")]}, 'not `wno`; did you mean "won"'),
        ({"usage": [Usage("won", "rounds")]}, 'a setting that has them, not "rounds"'),
        ({"usage": [Usage("won", list("abcde"))]}, "that `won` has room for"),
        ({"usage": [Usage("won", "prizes")] * 2}, "is there twice"),
        ({"usage": ["won"]}, r'as in \[Usage\("bought"'),
        ({"score": None}, "`stages` need rivals who each have a score"),
    ],
)
def test_a_slip_in_declaring_them_is_named(change, message):
    with pytest.raises(TypeError, match=message):
        replace(fair.GAME, **change)


def test_a_stage_that_never_ends_is_pointed_out():
    game = replace(fair.GAME, stages=["one", "two", "three", "four"])
    (notice,) = fairfang.run(game, players=2, games=50).notices
    assert notice.startswith("No game had a leader after four.")
    assert "no game ended more than 3" in fairfang.check(game, games=50).notices[0]
    assert "3 times, but `stages` names fewer" in fairfang.check(fair.GAME, games=50).notices[0]


def test_a_metric_cannot_take_the_name_of_a_standing():
    class State(fair.State):
        winning_margin: int

    with pytest.raises(TypeError, match='another name than "winning_margin"'):
        replace(fair.GAME, state=State, metrics=[Metric("winning_margin")])
