import json

import pytest

import fairfang
from fairfang import InputError
from fairfang.reports import output
from helpers import at_least, cells, covers, tilt, vampire, write

pytestmark = pytest.mark.usefixtures("no_quick_check")


def judged(goals, **scenario):
    scenario = {"players": [2, 3], "games": 20_000, "rules": {"left": 12, "prize": 3}} | scenario
    return fairfang.run(tilt(goals=goals, **scenario)).goals


@pytest.mark.parametrize(
    ("goals", "status"),
    [
        ({"seat_gap": {"max": 0.15}}, "met"),
        ({"seat_gap": {"max": 0.1}}, "undecided"),
        ({"seat_gap": {"max": 0.05}}, "missed"),
        ({"seat_gap.min": 0.05}, "met"),
        ({"turns.median": {"min": 2, "max": 3}}, "met"),
        ({"turns": {"median": {"min": 3}}}, "missed"),
        ({"lengths.percentiles.95": {"max": 2}}, "missed"),
        ({"for_players": {"2": {"turns.p90": {"max": 2}}}}, "met"),
        ({"win_rate": {"min": 0.25}}, "met"),
        ({"win_rate": {"min": 0.3}}, "missed"),
        ({"win_rate.1": {"min": 0.36}}, "met"),
        ({"win_rate.3": {"max": 0.3}}, "met"),
        ({"metrics.score.mean": {"min": 0.6, "max": 1.1}}, "met"),
        ({"score.1": {"max": 1}}, "missed"),
        ({"drawn_lots": {"min": 0.99}}, "met"),
        ({"shared": {"max": 0.001}}, "met"),
        ({"winning_score": {"spread": 0.1}}, "met"),
        ({"score": {"spread": 0.3}}, "missed"),
        ({"score": {"relative_spread": 0.4}}, "met"),
        ({"score": {"relative_spread": 0.3}}, "missed"),
        ({"versus_baseline.turns": {"max": 1}}, "met"),
    ],
)
def test_status(goals, status):
    """Seat 1 wins 5 points over its share. A game lasts a turn a seat, and its winner scores 2."""
    assert [each.status for each in judged(goals)] == [status]


def test_the_worst_case_is_named_for_each_variant():
    goals = {"seat_gap": {"max": 0.2}, "versus_baseline.turns": {"max": 2.5}}
    found = judged(goals, variants={"long": {"rounds": 2}}, sweep={"slope": [0, 10]})
    assert [(each.variant, each.status) for each in found[1::2]] == [
        ("baseline", "met"),
        ("long", "missed"),
    ]
    assert (found[0].status, found[0].worst.sweep) == ("missed", {"slope": 10})
    assert (found[3].worst.players, found[3].worst.value.mean) == (3, 3)


def test_a_goal_on_the_edge_is_rarely_decided_and_spreads_keep_their_coverage():
    goals = {"win_rate.1": {"max": 0.55}, "for_players.2.win_rate.2": {"min": 0.45}}
    goals["score"] = {"spread": 1 / 3, "relative_spread": 1 / 3}
    trials, undecided, covered = 60, [0] * 4, [0, 0]
    for seed in range(trials):
        found = judged(goals, games=1000, seed=seed, sweep={"shuffle": [0, 1, 2, 3]})
        undecided = [
            n + (each.status == "undecided") for n, each in zip(undecided, found, strict=True)
        ]
        covered = [
            n + covers(each.worst.value, 1 / 3) for n, each in zip(covered, found[2:], strict=True)
        ]
    assert min(undecided + covered) >= at_least(0.95, trials)


def test_unfinished_games_leave_open_what_they_could_change():
    goals = {"turns": {"max": 200}, "turns.median": {"max": 200}, "turns.p99": {"max": 200}}
    goals |= {"seat_gap": {"max": 0.09}, "rescue": {"min": 0.5}, "unfinished": {"max": 0.01}}
    result = fairfang.run(vampire(players=2, games=20_000, rules={"max_turns": 55}, goals=goals))
    assert 0.05 < result.cells[0].unfinished_rate.mean < 0.3
    statuses = ["undecided", "met", "undecided", "undecided", "met", "missed"]
    assert [each.status for each in result.goals] == statuses


def test_a_run_that_stopped_before_some_cells_meets_no_goal():
    class Impatient(fairfang.Progress):
        def played(self, games):
            raise KeyboardInterrupt

    with pytest.raises(fairfang.Interrupted) as stop:
        fairfang.run(tilt(players=[2, 3], goals={"turns.median": {"min": 1}}), progress=Impatient())
    assert [each.status for each in stop.value.result.goals] == ["undecided"]
    assert "1 of its 2 parts never begun" in output.render(stop.value.result, "md")


def test_a_narrowed_run_leaves_goals_on_other_counts_undecided():
    result = fairfang.run(tilt(players=[2, 3], goals={"score": {"spread": 9}}), players=2, games=99)
    assert [(each.status, each.worst) for each in result.goals] == [("undecided", None)]
    assert "not seen" in output.render(result, "md")


@pytest.mark.parametrize(
    ("goals", "message"),
    [
        ({"seat_gaps": {"max": 0.1}}, 'did you mean "seat_gap"'),
        ({"turns.medain": {"max": 9}}, 'did you mean "turns.median"'),
        ({"seat_gap": {"maximum": 0.1}}, 'unknown bound "maximum"; choose from min, max'),
        ({"seat_gap": 0.02}, "give its bounds, as in {max = 0.02}"),
        ({"seat_gap": {}}, "give its bounds"),
        ({"seat_gap": {"max": "2%"}}, "max: should be a valid number"),
        ({"seat_gap": {"max": True}}, "max: should be a valid number"),
        ({"seat_gap": {"max": 2}}, "write 0.02 for 2 points"),
        ({"seat_gap": {"max": 1}}, "write 0.02 for 2 points"),
        ({"score": {"relative_spread": 20}}, "write 0.02 for 2 points"),
        ({"seat_gap": {"max": -0.1}}, "is never under 0"),
        ({"unfinished": {"max": 0}}, "exactly 0"),
        ({"turns": {"min": 70, "max": 40}}, "min is over max"),
        ({"turns": {"min": 40, "max": 40}}, "exactly 40"),
        ({"turns.median": {"min": 2.2, "max": 2.8}}, "whole number"),
        ({"turns": {"min": 10_001}}, "over max_turns"),
        ({"turns.p5": {"min": 9}, "turns.median": {"max": 8}}, "min of turns.p5 is over the max"),
        ({"win_rate": {"min": 0.4}}, "with 3 players, the mins of the win rates add up"),
        ({"win_rate.4": {"min": 0.1}}, "applies to none of the player counts"),
        ({"win_rate": {"spread": 0.1}}, "name a seat"),
        ({"for_players": {"2": {"score": {"spread": 1}}}}, "compares player counts"),
        (
            {"for_players": {"9": {"score": {"max": 1}}}},
            "put a number of players from 1 to 4 first",
        ),
    ],
)
def test_impossible_goals_are_refused_before_play(goals, message):
    with pytest.raises(InputError, match=f"^goals: .*{message}"):
        cells(tilt(players=[2, 3], goals=goals))


@pytest.mark.parametrize(("left", "code"), [(7, 0), (8, 1), (20, 1)])
def test_strict_exits_with_1_unless_every_goal_is_met(cli, here, left, code):
    name = write(here / "s.toml", tilt(rules={"left": left}, goals={"seat_gap": {"max": 0.02}}))
    done = cli("run", name, "--strict", "--json", "--out", "r.md")
    assert done.returncode == code
    status = json.loads(done.stdout)["goals"][0]["status"]
    assert status == {7: "met", 8: "undecided", 20: "missed"}[left]
    assert f" {status} |" in (here / "r.md").read_text("utf-8")


def test_goals_alone_do_not_change_the_exit_code_and_strict_needs_some(cli, here):
    assert cli("run", write(here / "s.toml", tilt(goals={"turns": {"max": 1}}))).returncode == 0
    done = cli("run", write(here / "s.toml", tilt()), "--strict")
    assert (done.returncode, "has no [goals]" in done.stderr) == (2, True)
