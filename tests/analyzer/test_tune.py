import csv
import json
import tomllib

import pytest

import fairfang
from fairfang import InputError
from fairfang.execution.runner import Runner
from fairfang.reports import output
from helpers import tilt, vampire, write

pytestmark = pytest.mark.usefixtures("no_quick_check")

FAIR = {"seat_gap": {"max": 0.015}}
PLANTED = tilt(
    players=[2, 3],
    games=60_000,
    rules={"left": 2, "right": 30},
    goals=FAIR,
    tune={"left": {"min": 0, "max": 11}, "right": {"min": 28, "max": 35}, "shuffle": [0, 1, 2]},
)


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_a_planted_optimum_on_a_fraction_of_the_games(seed):
    found = fairfang.tune(PLANTED, seed=seed)
    best = found.finalists[0]
    assert (best.changes, best.status) == ({"left": 7, "right": 32}, "met")
    assert (found.candidates, found.grid_games) == (288, 288 * 2 * 60_000)
    assert found.games < found.grid_games / 8
    assert found.rounds[0].candidates > found.rounds[1].candidates > found.rounds[2].candidates


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_one_in_a_space_too_large_to_list(seed):
    space = {key: {"min": 0, "max": 60} for key in ("left", "right")}
    space |= {"shuffle": [1, 2], "prize": {"min": 1, "max": 9}, "colour": {"min": 0.0, "max": 1}}
    found = fairfang.tune(PLANTED | {"tune": space, "rules": {"left": 20, "right": 21}}, seed=seed)
    assert found.finalists[0].changes == {"left": 7, "right": 32}
    assert found.tried < 2000 < found.candidates / 5000


def test_the_fewest_changes_win_and_then_the_smallest():
    space = {"rounds": {"min": 1, "max": 20}, "shuffle": [1], "prize": [2]}
    found = fairfang.tune(tilt(games=3000, goals={"turns": {"min": 9}}, tune=space))
    assert found.finalists[0].changes == {"rounds": 5}
    assert {key for finalist in found.finalists for key in finalist.changes} == {"rounds"}
    assert [each.name for each in found.finalists[:2]] == ["tuned-a", "tuned-b"]


@pytest.mark.parametrize("values", [[1.0], {"min": 1, "max": 50}, {"min": 1, "max": 2000}])
def test_a_change_that_does_nothing_is_never_offered(values):
    found = fairfang.tune(tilt(games=300, goals={"turns": {"min": 9}}, tune={"colour": values}))
    assert [each.name for each in found.finalists] == ["baseline"]
    assert "No change is shown to do better" in output.render(found, "md")


def test_goals_must_hold_everywhere_in_the_sweep():
    scenario = tilt(games=3000, goals={"turns": {"min": 11, "max": 13}}, players=[2, 3])
    space = {"rounds": {"min": 1, "max": 8}}
    assert fairfang.tune(scenario | {"tune": space}).finalists[0].status == "missed"
    space = {"for_players": {"3": space}} | space
    found = fairfang.tune(scenario | {"tune": space, "sweep": {"slope": [0, 1]}})
    assert found.finalists[0].changes == {"rounds": 6, "for_players.3.rounds": 4}


def test_finalists_are_measured_on_fresh_games_that_the_pasted_toml_repeats(monkeypatch):
    seeds, play = [], Runner.play

    def spy(self, tracks, seed, keep=None):
        seeds.append(seed)
        play(self, tracks, seed, keep)

    monkeypatch.setattr(Runner, "play", spy)
    space = {"head_start.2": {"min": 0, "max": 5}, "vampire_die": ["d4", [1, 1, 9]]}
    scenario = vampire(players=2, games=2000, goals=FAIR, tune=space, seed=8)
    found = fairfang.tune(scenario)
    assert seeds[-1] == 8 not in seeds[:-1]
    pasted = tomllib.loads("".join(finalist.toml for finalist in found.finalists))
    again = {cell.variant: cell for cell in fairfang.run(scenario | pasted).cells}
    assert len(again) == len(found.finalists) > 2
    assert all(again[cell.variant].win_rate == cell.win_rate for cell in found.result.cells)


def test_threads_change_nothing():
    one, many = (fairfang.tune(PLANTED, games=3000, threads=threads) for threads in (1, 3))
    assert (one.finalists, one.rounds, one.result.cells) == (
        many.finalists,
        many.rounds,
        many.result.cells,
    )


def test_when_nothing_meets_the_goals_it_shows_the_nearest():
    found = fairfang.tune(PLANTED | {"tune": {"left": {"min": 0, "max": 11}}})
    assert (found.finalists[0].changes, found.meets_goals) == ({"left": 7}, False)
    assert (
        "left = 7: it narrows the gap from 14.2 to 4.3 points, but still misses"
        in output.render(found, "md")
    )


def test_a_baseline_that_meets_the_goals_is_left_alone():
    found = fairfang.tune(tilt(goals=FAIR, tune={"shuffle": [1, 2], "left": [8]}))
    assert found.finalists[0].name == "baseline"
    assert "Nothing needs to change" in output.render(found, "md")


def test_rules_under_which_games_do_not_end_are_no_cure():
    found = fairfang.tune(tilt(games=2000, rules={"left": 20}, goals=FAIR, tune={"max_turns": [1]}))
    assert not found.meets_goals
    assert found.finalists[0].name == "baseline"


def test_combinations_that_the_game_refuses_are_skipped_and_counted():
    found = fairfang.tune(tilt(games=500, goals=FAIR, tune={"left": [13], "paint": [True]}))
    assert (found.refused, found.tried) == (1, 3)
    assert "13 cannot be painted" in output.render(found, "md")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"goals": {}}, "tune needs some"),
        ({"tune": {}}, "opens no change"),
        ({"tune": {"left": [7]}}, "opens no change"),
        ({"tune": {"lefts": [1]}}, 'did you mean "left"'),
        ({"tune": {"left": 3}}, "should be a list of values to try, or a range"),
        ({"tune": {"left": []}}, "should be a list"),
        ({"tune": {"left": {"min": 5}}}, "left: max: is missing"),
        ({"tune": {"left": {"min": 5, "max": 1}}}, "min is over max"),
        ({"tune": {"left": {"min": 1, "max": 5, "step": 0}}}, "step: should be greater than 0"),
        ({"tune": {"left": {"min": -1, "max": 5}}}, "left: should be greater than or equal to 0"),
        ({"tune": {"left": {"min": 0, "max": 10**30}}}, "take a larger step"),
        ({"tune": {"strategies": ["wait"]}}, "is not a rule"),
        ({"sweep": {"left": [1, 2]}}, r"is also in \[sweep\]"),
        ({"rules": {"paint": True}, "tune": {"left": [13]}}, "refuses every change"),
    ],
)
def test_an_impossible_search_is_refused_before_play(keys, message):
    class Untouched(fairfang.Progress):
        def expecting(self, games):
            pytest.fail("it began to play")

    with pytest.raises(InputError, match=message):
        fairfang.tune(tilt(goals=FAIR, tune={"left": [1]}) | keys, progress=Untouched())


@pytest.mark.parametrize("jobs", [1, 150])
def test_an_interrupted_search_gives_the_leaders_so_far_and_claims_nothing(jobs):
    class Impatient(fairfang.Progress):
        seen = 0

        def played(self, games):
            self.seen += games
            if self.seen > jobs * 10_000:
                raise KeyboardInterrupt

    with pytest.raises(fairfang.Interrupted) as stop:
        fairfang.tune(PLANTED, progress=Impatient())
    found = stop.value.result
    assert (found.partial, found.meets_goals, len(found.finalists)) == (
        True,
        False,
        1 if jobs == 1 else 6,
    )
    assert "PARTIAL" in output.render(found, "md")


def test_the_command(cli, here):
    name = write(here / "s.toml", PLANTED)
    done = cli("tune", name, "--strict", "--out", "r.json", "--out", "r.csv")
    assert done.returncode == 0
    assert "\n  left = 7\n  right = 32\n" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80
    saved = fairfang.Tuning.model_validate_json((here / "r.json").read_text())
    rows = list(csv.DictReader((here / "r.csv").read_text().splitlines()))
    own = [row for row in rows if row["variant"] == saved.finalists[0].name]
    assert [(row["changes.left"], row["goals"]) for row in own] == [("7", "met")] * 2
    done = cli("tune", name, "--strict", "--json", "--set", "right=30")
    assert (done.returncode, list(json.loads(done.stdout)["opened"])) == (1, ["left", "shuffle"])
