import csv
import json
from collections import Counter
from pathlib import Path

import pytest

import fairfang
from fairfang import InputError
from fairfang.reports import output
from fairfang.reports.output import render
from fairfang_kernels.model.catalog import bundled_games, load_game
from fairfang_kernels.model.settings import changed_settings, default_settings, guesses_in, mark_of
from helpers import covers, high_roll, tilt, vampire, write

pytestmark = pytest.mark.usefixtures("no_quick_check")


def counts(study):
    return {each.text: (each.holds, each.fails, each.undecided) for each in study.conclusions}


def test_it_counts_the_sets_in_which_each_conclusion_holds():
    """The gap is 0, 2, 6, 10 or 14 points by slope, and 6 more in variant v."""
    scenario = tilt(
        variants={"v": {"left": 10}, "w": {"left": 20}}, goals={"seat_gap": {"max": 0.12}}
    )
    study = fairfang.sensitivity(scenario)
    assert study.varied == {"slope": [0, 1, 3, 5, 7], "paint": [False, True]}
    assert len({repr(each.values) for each in study.sets}) == len(study.sets) == 10
    found = counts(study)
    assert found["Seat order is fair with 2 players"] == (2, 6, 2)
    assert found["Variant v widens the worst seat gap"] == (10, 0, 0)
    assert found["The baseline has the smallest worst seat gap"] == (10, 0, 0)
    assert found["The baseline meets the goal: seat gap at most 12 points"] == (8, 2, 0)
    assert found["Variant v meets the goal: seat gap at most 12 points"] == (4, 4, 2)
    assert not study.meets_goals


def test_no_conclusion_is_drawn_where_the_scenario_is_undecided():
    scenario = tilt(
        games=300, rules={"left": 8}, goals={"seat_gap": {"max": 0.02}, "turns": {"max": 3}}
    )
    study = fairfang.sensitivity(scenario)
    assert (list(counts(study)), study.left_open) == (
        ["The baseline meets the goal: turns at most 3"],
        2,
    )


def test_it_gives_each_figures_range_and_the_guess_that_moves_it_most():
    scenario = tilt(sensitivity={"rounds": [1, 4], "shuffle": [0, 1, 2], "sets": 20})
    study = fairfang.sensitivity(scenario)
    ranges = {each.figure: each for each in study.ranges}
    assert covers(ranges["seat_gap"].lowest, 0)
    assert covers(ranges["seat_gap"].highest, 0.14)
    assert (ranges["turns"].lowest.mean, ranges["turns"].highest.mean) == (2, 8)
    movers = {name: ranges[name].moved_most_by for name in ("seat_gap", "turns", "won")}
    assert movers == {"seat_gap": "slope", "turns": "rounds", "won": None}
    assert (
        ranges["seat_gap"].moved_by["shuffle"].low == ranges["seat_gap"].moved_by["paint"].mean == 0
    )
    assert set(Counter(each.values["slope"] for each in study.sets).values()) == {4}


def test_what_is_varied_and_what_is_held():
    scenario = vampire(
        players=2,
        games=20,
        rules={"bitten_player": "stays", "vampire_start": "random"},
        sweep={"board": ["lanes", "gauntlet"], "bites_to_lose": [2, 3]},
        sensitivity={"exact_home": [True]},
    )
    study = fairfang.sensitivity(scenario, sets=3, rules={"extra_turn": "never"})
    assert study.held == {"bitten_player": "[rules] settles it", "extra_turn": "--set fixes it"}
    assert set(study.varied) == {
        "board",
        "vampire_start",
        "exact_home",
        "may_turn_back",
        "strategies",
    }
    assert study.varied["exact_home"] == [True]
    assert {repr(each.sweep) for each in study.ranges} == {
        "{'bites_to_lose': 2}",
        "{'bites_to_lose': 3}",
    }


def test_a_real_board_and_strategies_by_seat_are_no_guesses(cli, here):
    cli("new", "mine")
    board = here / "mine-board.toml"
    board.write_text(board.read_text().replace("stand_in = true", ""))
    scenario = vampire(players=2, strategies=["runner", "random"], rules={"board": board})
    study = fairfang.sensitivity(scenario, sets=2, games=20)
    assert set(study.held) == {"board", "vampire_start", "strategies"}
    assert not set(study.held) & set(study.varied)


@pytest.mark.parametrize("name", bundled_games())
def test_every_guess_declares_alternatives_that_work(name):
    settings = default_settings(load_game(name).settings)
    for key in guesses_in(settings):
        values = mark_of(settings, key).plausible(Path())
        assert len({repr(changed_settings(settings, {key: value})) for value in values}) > 1


def test_sets_that_the_game_refuses_are_drawn_again_and_counted():
    study = fairfang.sensitivity(tilt(games=50, sensitivity={"left": [7, 13]}), sets=12)
    assert len(study.sets) == 12
    assert study.refused
    assert not any(each.values["left"] == 13 and each.values["paint"] for each in study.sets)


def test_with_no_twins_each_set_is_played_once_and_no_guess_is_blamed():
    study = fairfang.sensitivity(tilt(games=50, sensitivity={"twins": 0}), sets=4)
    assert study.games == 50 * (1 + 4) and not any(each.moved_by for each in study.ranges)
    report = render(study, "md")
    assert "| Case | Lowest | Highest |\n" in report and "clearly moves" not in report


def test_threads_change_nothing():
    one, many = (fairfang.sensitivity(tilt(games=3000), sets=4, threads=n) for n in (1, 3))
    assert (one.conclusions, one.ranges, one.sets) == (many.conclusions, many.ranges, many.sets)


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        (high_roll(), "no guess to vary"),
        (tilt(sensitivity={"slopes": [1]}), 'did you mean "slope"'),
        (tilt(sensitivity={"slope": 1}), "should be a list"),
        (tilt(sensitivity={"slope": ["steep"]}), "slope: should be a valid integer"),
        (tilt(sensitivity={"sets": 0}), "sets: should be greater than or equal to 1"),
        (tilt(sensitivity={"left": [13], "paint": [True]}), "13 cannot be painted"),
        (vampire(sensitivity={"sets": 10_000}), "over the limit of 20,000"),
    ],
)
def test_bad_input_is_refused(scenario, message):
    with pytest.raises(InputError, match=message):
        fairfang.sensitivity(scenario)


@pytest.mark.parametrize(("games", "sets"), [(1, 0), (7500, 2)])
def test_an_interrupted_study_holds_the_sets_so_far(games, sets):
    class Impatient(fairfang.Progress):
        seen = 0

        def played(self, more):
            self.seen += more
            if self.seen > games:
                raise KeyboardInterrupt

    with pytest.raises(fairfang.Interrupted) as stop:
        fairfang.sensitivity(tilt(games=1000), progress=Impatient())
    study = stop.value.result
    assert (study.partial, len(study.sets), study.meets_goals) == (True, sets, False)
    assert "PARTIAL" in output.render(study, "md")


def test_the_command_and_its_way_to_play_a_set_again(cli, here):
    name = write(here / "s.toml", vampire(players=[2, 3], rules={"finish_round": True}))
    done = cli(
        "sensitivity", name, "--sets", 3, "--games", 300, "--out", "r.json", "--out", "r.csv"
    )
    assert all(len(line) <= 80 for line in done.stdout.splitlines() if "fairfang run" not in line)
    study = fairfang.Sensitivity.model_validate_json((here / "r.json").read_text())
    again = json.loads(cli("run", name, *study.sets[2].overrides, "--json").stdout)
    rows = list(csv.DictReader((here / "r.csv").read_text().splitlines()))
    assert [row["set"] for row in rows] == list("112233")
    assert rows[-1]["guessed.board"] == again["cells"][1]["settings"]["board"]
    assert float(rows[-1]["turns.mean"]) == again["cells"][1]["turns"]["mean"]
