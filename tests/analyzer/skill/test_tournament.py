import csv
import json
import re
import shlex

import numpy as np
import pytest

import fairfang
from fairfang import InputError
from fairfang.analyses.skill.round_robin import circle_in
from fairfang.reports.output import render
from helpers import (
    EXAMPLES,
    TOY_GAMES,
    at_least,
    covers,
    edited,
    figures,
    high_roll,
    near,
    write,
)

pytestmark = pytest.mark.usefixtures("no_quick_check")

PIG, HANDS = EXAMPLES / "pig.py", str(TOY_GAMES / "hands.py")
AT_20, AT_25 = "hold(at=20)", "hold(at=25)"


def pig(**scenario):
    return {"game": str(PIG), "players": 2, **scenario}


def duels(contest):
    return {(each.strategy, each.against): each for each in contest.duels}


def test_hold_at_25_is_better_although_seat_1_wins_in_both_orders():
    games = 300_000
    found = fairfang.tournament(pig(strategies=[AT_20, AT_25], games=games))
    (contest,) = found.contests
    ours, theirs = duels(contest)[AT_25, AT_20], duels(contest)[AT_20, AT_25]
    exact = (ours.win_rate, 0.511724), (ours.by_seat[0], 0.543482), (theirs.by_seat[0], 0.520034)
    for seen, truth in *exact, (contest.seat_win_rate[0], (0.543482 + 0.520034) / 2):
        assert near(seen.mean, truth, 0.25, games)
    assert min(ours.by_seat[0].low, theirs.by_seat[0].low) > 0.5
    assert (contest.dominant, contest.circle, ours.beats, theirs.beats) == (AT_25, [], True, False)
    assert (contest.line_ups, found.games) == (2, 2 * games)
    assert f"Yes: the best strategy is {AT_25}" in render(found, "md")


@pytest.mark.parametrize("games", [20, 2000])
def test_intervals_cover_the_truth(games):
    scenario, trials, hits = pig(games=games), 200, np.zeros(3)
    for seed in range(trials):
        (contest,) = fairfang.tournament(scenario, [AT_25, AT_20], seed=seed, threads=1).contests
        duel = duels(contest)[AT_25, AT_20]
        seen = duel.win_rate, duel.lead, contest.seat_gap
        hits += list(map(covers, seen, (0.511724, 0.023448, 0.063516)))
    assert hits.min() >= at_least(0.95, trials)


def test_equal_strategies_are_seldom_told_apart():
    equals = ["random", "hold(mistakes=1)", "random(mistakes=0.5)"]
    scenario, trials = pig(players=[2, 3], games=200, rules={"goal": 15}), 100
    runs = [fairfang.tournament(scenario, equals, seed=seed) for seed in range(trials)]
    clean = sum(not any(d.beats for c in run.contests for d in c.duels) for run in runs)
    assert clean >= at_least(0.95, trials)


def test_a_deal_is_one_observation_of_the_games_that_run_would_play():
    line_ups = {
        str(seat): {"strategies": ["hold"] * seat + ["hold(at=9)"] + ["hold"] * 2}
        for seat in range(3)
    }
    _, *cells = fairfang.raw_games(pig(players=3, games=20_000, variants=line_ups))
    deals = np.mean([cell.won[:, seat] for seat, cell in enumerate(cells)], axis=0)
    (contest,) = fairfang.tournament(pig(players=3, games=20_000), ["hold", "hold(at=9)"]).contests
    rate = duels(contest)["hold(at=9)", AT_20].win_rate
    assert rate.mean == pytest.approx(deals.mean())
    margin = 1.96 * deals.std() / 20_000**0.5 + 0.5 / 20_000  # with the correction for continuity
    assert rate.high - rate.low == pytest.approx(2 * margin, rel=0.01)


def test_a_circle_is_named():
    found = fairfang.tournament({"game": HANDS, "games": 500}, ["rock", "paper", "scissors"])
    assert (found.contests[0].dominant, found.contests[0].circle) == (
        None,
        ["rock", "scissors", "paper"],
    )
    assert "rock beats scissors, which beats paper, which beats rock" in render(found, "md")


def test_circles_below_the_leader_and_none():
    assert circle_in({"a": ["b", "c", "d"], "b": ["c"], "c": ["d"], "d": ["b"]}) == ["b", "c", "d"]
    assert circle_in({"a": ["b", "c"], "b": ["c"], "c": []}) == []


def test_no_verdict_rests_on_games_that_did_not_end():
    scenario = {"game": HANDS, "games": 3000, "rules": {"stalls": True, "max_turns": 5}}
    found = fairfang.tournament(scenario, ["scissors(mistakes=0.6)", "rock"])
    duel = duels(found.contests[0])["scissors(mistakes=0.6)", "rock"]
    assert (duel.lead.low > 0.1, duel.beats) == (True, False)
    assert "Unfinished at max_turns" in render(found, "md")


def test_with_no_rivals_tables_are_compared():
    scenario = {"game": str(EXAMPLES / "wildfire.py"), "players": [1, 3], "games": 3000}
    for contest, cell in zip(
        fairfang.tournament(scenario).contests, fairfang.run(scenario).cells, strict=True
    ):
        assert (contest.dominant, contest.seat_gap, contest.line_ups) == ("nearest", None, 2)
        assert contest.standings[0].win_rate.mean == cell.table_win_rate.mean


def test_shared_wins_are_split():
    found = fairfang.tournament(
        high_roll(players=4, games=2000, rules={"needed": 1}), ["random", "random(mistakes=0.5)"]
    )
    assert sum(rate.mean for rate in found.contests[0].seat_win_rate) == pytest.approx(1)


@pytest.mark.parametrize(
    ("scenario", "options", "entrants"),
    [
        ({}, {}, [AT_20, "random"]),
        ({"strategies": AT_25}, {}, [AT_25, AT_20, "random"]),
        ({"strategies": [AT_25, "hold"], "players": 4}, {}, [AT_25, AT_20]),
        ({"sweep": {"strategies": [AT_25, "random"]}}, {}, [AT_25, "random"]),
        (
            {"strategies": ["hold", "random"], "tournament": {"strategies": [AT_25, "hold"]}},
            {},
            [AT_25, AT_20],
        ),
        (
            {"tournament": {"strategies": [AT_25, "hold"]}},
            {"rules": {"strategies": ["random", AT_25]}},
            ["random", AT_25],
        ),
    ],
)
def test_who_takes_part(scenario, options, entrants):
    found = fairfang.tournament(pig(games=10) | scenario, **options)
    assert (found.strategies, len(found.contests)) == (entrants, 1)


def test_variants_and_sweeps_each_get_a_contest():
    variants = {"bots": {"strategies": "random"}, "short": {"goal": 10}}
    found = fairfang.tournament(pig(games=10, variants=variants, sweep={"head_start": [0, 5]}))
    seen = [(c.variant, c.settings["goal"], c.settings["head_start"]) for c in found.contests]
    assert seen == [("baseline", 100, 0), ("short", 10, 0), ("baseline", 100, 5), ("short", 10, 5)]
    assert "bots sets strategies" in found.notices[0]


def test_threads_change_nothing():
    scenario = {"game": str(EXAMPLES / "clans.py"), "games": 20_000}
    assert figures(fairfang.tournament(scenario, threads=1)) == figures(
        fairfang.tournament(scenario, threads=3)
    )


def tuning(values, **scenario):
    table = {"strategies": AT_20, "tune": {"strategy": "hold(at=8)", **values}}
    return pig(games=30_000, tournament=table, **scenario)


@pytest.mark.parametrize(
    "values",
    [
        {"at": {"min": 2, "max": 60}},
        {"at": {"min": 1, "max": 300}, "mistakes": {"min": 0.0, "max": 1.0}},
    ],
)
def test_tuning_finds_a_good_value_and_measures_it_on_fresh_games(values):
    found = fairfang.tournament(tuning(values))
    at, mistakes = re.fullmatch(r"hold\(at=(\d+)(?:, mistakes=(.*))?\)", found.tuned.best).groups()
    assert 20 <= int(at) <= 30
    assert float(mistakes or 0) <= 0.02
    (contest,) = found.contests
    rates = [duels(contest)[each, AT_20].win_rate.mean for each in (found.tuned.best, "hold(at=8)")]
    assert contest.tuned_gain.mean == pytest.approx(rates[0] - rates[1])
    (plain,) = fairfang.tournament(pig(games=30_000), found.strategies).contests
    assert plain.duels == contest.duels


def test_tuning_among_equals_claims_no_gain():
    table = {
        "strategies": ["hold"],
        "tune": {"strategy": "random", "mistakes": {"min": 0.1, "max": 0.9, "step": 0.1}},
    }
    scenario, trials = pig(games=300, tournament=table, rules={"goal": 10}), 60
    gains = [
        fairfang.tournament(scenario, seed=seed).contests[0].tuned_gain for seed in range(trials)
    ]
    assert sum(covers(gain, 0) for gain in gains) >= at_least(0.95, trials)


def test_tuning_that_keeps_the_start_says_so():
    table = {"strategies": [AT_25], "tune": {"strategy": AT_25, "at": [2, 3]}}
    assert "found nothing better" in render(
        fairfang.tournament(pig(games=500, tournament=table)), "md"
    )


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"strategies": ["hold", AT_20]}, "tournament: strategies: hold(at=20) needs a rival"),
        ({"strategies": [f"hold(at={n})" for n in range(17)]}, "over the limit of 16"),
        ({"strategy": "hold"}, 'did you mean "strategies"'),
        ({"tune": {"at": [1, 2]}}, 'tournament.tune: needs a line such as strategy = "NAME"'),
        ({"tune": {"strategy": "hold", "att": [1]}}, 'unknown parameter "att"'),
        ({"tune": {"strategy": "hold", "at": 3}}, "at: should be a list"),
        ({"tune": {"strategy": "search", "iterations": [10, 10**7]}}, "less than or equal to"),
    ],
)
def test_bad_input_is_named(table, message):
    with pytest.raises(InputError, match=re.escape(message)):
        fairfang.tournament(pig(tournament=table))


@pytest.mark.parametrize("stage", ["Tuning, round 2", "Tournament"])
def test_an_interrupted_one_reports_what_it_has(stage):
    class Stopper(fairfang.Progress):
        def beginning(self, name):
            self.is_time = name == stage

        def played(self, games):
            if self.is_time:
                raise KeyboardInterrupt

    with pytest.raises(fairfang.Interrupted) as stop:
        fairfang.tournament(tuning({"at": {"min": 2, "max": 60}}), progress=Stopper())
    assert len(stop.value.result.contests) == (stage == "Tournament")
    assert "PARTIAL" in render(stop.value.result, "md")


def test_a_fault_comes_with_a_replay_that_shows_it(here, cli):
    rare = (
        "    return state.pot",
        "    assert at == 20 or dice.below(200_000)\n    return state.pot",
    )
    scenario = write(
        here / "s.toml",
        pig(
            game=edited(here, PIG, rare).name,
            sweep={"strategies": [AT_20, AT_25], "goal": [5, 100]},
        ),
    )
    told = cli("tournament", scenario).stderr
    command = shlex.split(told.partition("To watch it: fairfang")[2])
    assert told.splitlines()[-3] in cli(*command).stderr


def test_the_command_writes_every_format(here, cli):
    words = "--strategy", AT_20, "--strategy", AT_25, "--games", 100, "--players", "2-3"
    done = cli("tournament", PIG, *words, "--json", "--out", "t.csv", "--out", "t.md")
    found = fairfang.Tournament.model_validate(json.loads(done.stdout))
    rows = list(csv.DictReader((here / "t.csv").read_text().splitlines()))
    assert [float(row["win_rate.mean"]) for row in rows] == [
        d.win_rate.mean for c in found.contests for d in c.duels
    ]
    assert set(render(found, "md").splitlines()) < set((here / "t.md").read_text().splitlines())
