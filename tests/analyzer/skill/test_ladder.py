import csv
import re

import numpy as np
import pytest

import fairfang
from fairfang import Estimate, InputError
from fairfang.analyses.skill.rungs import direction
from fairfang.analyses.skill.win_shares import edges_of
from fairfang.reports.output import render
from fairfang_kernels.model.parties import WHOLE_WIN
from helpers import EXAMPLES, TOY_GAMES, at_least, covers, near, riddles, vampire

pytestmark = pytest.mark.usefixtures("no_quick_check")

PIG = str(EXAMPLES / "pig.py")


def names(climb):
    return [rung.strategy for rung in climb.rungs]


def test_tic_tac_toe_is_skill_and_good_play_draws_it():
    scenario = {"game": str(EXAMPLES / "tic_tac_toe.py"), "games": 20_000}
    found = fairfang.ladder(scenario, iterations=[1200, 300])
    (climb,) = found.climbs
    searches = [f"search(iterations={n}, rollout=alert)" for n in (300, 1200)]
    assert names(climb) == ["random", "alert", *searches]
    bottom, *_, top = climb.rungs
    assert (bottom.table.games, top.table.games) == (20_000, 1000)
    assert near(bottom.table.seat_gap.mean, 737 / 1260 - 121 / 420, 1, 20_000)
    assert top.skill["random"].low > 0.9 > top.skill["alert"].high
    assert top.verdict_on_yardstick == "better"
    assert top.table.draw_rate.low > 0.95
    assert top.table.versus_baseline.draw_rate.low > 0
    assert (climb.trends["seat_gap"], climb.trends["turns"]) == ("falls", "rises")
    assert "the seat gap falls" in render(found, "md")


def test_a_game_with_no_choices_is_all_luck():
    scenario = {"game": str(EXAMPLES / "chutes_and_ladders.py"), "players": 3, "games": 900}
    (climb,) = fairfang.ladder(scenario).climbs
    assert all(
        rung.skill["random"].mean == 0 and rung.verdict_on_below != "better" for rung in climb.rungs
    )
    assert names(climb)[1:] == [f"search(iterations={n})" for n in (32, 64, 128, 256)]
    assert set(climb.trends.values()) == {"unclear"}


def test_skill_is_the_share_of_games_that_it_decides():
    """Alone, random wins 3/8 and search always. Among two, seat 2 never has a choice."""
    scenario, trials, hits = riddles(players=[1, 2], ladder={"strategies": "random"}), 100, 0
    for seed in range(trials):
        alone, two = fairfang.ladder(scenario, iterations=[500], games=200, seed=seed).climbs
        hits += covers(alone.rungs[-1].skill["random"], 5 / 8)
        hits += covers(two.rungs[-1].skill["random"], 5 / 8)
    assert hits >= 2 * at_least(0.95, trials)


def test_a_team_that_always_wins_has_all_the_skill_and_one_that_wins_by_lot_has_none():
    for players in range(2, 9):
        edges = edges_of(np.arange(2**players), players)
        assert not edges.sum(axis=1).any()
        assert set(edges[1:-1:2, 0]) == {WHOLE_WIN}
    (climb,) = fairfang.ladder(riddles(players=4, games=20_000), ["bold"], iterations=[]).climbs
    # Only seat 1 chooses. Its side wins 1/4 if it is bold, and 3/8 if it is random.
    assert near(climb.rungs[1].skill["random"].mean, (-1 / 2 + 1 / 4 - 1 / 4 + 1 / 4) / 4, 1, 5000)
    assert climb.rungs[1].verdict_on_below == "worse"


def test_the_yardstick_is_the_one_that_wins_its_duels():
    own = ["runner", "garlic", "cautious(caution=0.5)", "cautious(caution=1)", "random"]
    scenario = vampire(players=4, games=10_000, rules={"board": "gauntlet"})
    (contest,) = fairfang.tournament(scenario, own).contests
    (climb,) = fairfang.ladder(scenario, own, iterations=[]).climbs
    assert (contest.standings[0].strategy, contest.dominant) == (own[3], own[2])
    assert climb.yardstick == own[2]


def test_the_games_strategies_go_in_order_and_the_best_advises_search():
    table = {
        "strategies": ["hold(at=22)", "hold(at=4)", "hold(at=9)"],
        "iterations": [2],
        "games": 10,
    }
    (climb,) = fairfang.ladder({"game": PIG, "players": 2, "games": 2000, "ladder": table}).climbs
    top = "search(iterations=2, rollout=hold(at=22))"
    assert names(climb) == ["random", "hold(at=4)", "hold(at=9)", "hold(at=22)", top]
    assert [rung.verdict_on_below for rung in climb.rungs] == [None, *["better"] * 3, "undecided"]
    (cell,) = fairfang.run(
        {"game": PIG, "players": 2, "strategies": "hold(at=9)"}, games=2000
    ).cells
    assert climb.rungs[2].table == cell


@pytest.mark.parametrize(
    ("values", "changes", "way"),
    [
        ([(0, 1), (0.5, 2), (1.5, 3)], [], "rises"),
        ([(0, 1), (2, 3), (0, 1)], [], "varies"),
        ([(0, 2), (1, 3)], [(-1, 1)], "unclear"),
        ([(0, 2), (1, 3)], [(-1, -0.5)], "falls"),
    ],
)
def test_a_trend_needs_intervals_that_part(values, changes, way):
    assert direction(*([Estimate(0, *ends) for ends in own] for own in (values, changes))) == way


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ({"strategies": ["search"]}, {}, "ladder: strategies: leave out search"),
        ({"rollout": "hodl"}, {}, 'did you mean "hold"'),
        ({"iterations": "lots"}, {}, "ladder: iterations: should be a valid integer"),
        ({}, {"iterations": 10**7}, "--iterations: should be less than or equal to 1000000"),
        ({}, {"iterations": 0}, "--iterations: should be greater"),
    ],
)
def test_bad_input_is_named(table, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        fairfang.ladder({"game": PIG, "ladder": table}, **options)


@pytest.mark.parametrize("rungs", [0, 1, 3])
def test_an_interrupted_one_keeps_its_whole_rungs(rungs):
    class Stopper(fairfang.Progress):
        def beginning(self, stage):
            if stage.startswith(f"Rung {rungs + 1} "):
                raise KeyboardInterrupt

    with pytest.raises(fairfang.Interrupted) as stop:
        fairfang.ladder(str(TOY_GAMES / "riddles.py"), players=2, games=50, progress=Stopper())
    assert sum(len(climb.rungs) for climb in stop.value.result.climbs) == rungs
    assert "PARTIAL" in render(stop.value.result, "md")


@pytest.mark.parametrize("game", ["clans", "wildfire"])
def test_the_command_suits_factions_and_cooperation(game, here, cli):
    words = "--games", 60, "--iterations", 4, "--out", "l.csv", "--out", "l.json"
    done = cli("ladder", EXAMPLES / f"{game}.py", *words)
    assert "Yes: skill counts" in done.stdout, done.stderr
    assert max(map(len, done.stdout.splitlines())) <= 80
    found = fairfang.Ladder.model_validate_json((here / "l.json").read_text())
    rows = list(csv.DictReader((here / "l.csv").read_text().splitlines()))
    assert [row["strategy"] for row in rows] == [n for each in found.climbs for n in names(each)]
