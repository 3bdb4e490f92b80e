"""Where a verdict would mislead there is none, and the report says what the games do show."""

import json
import re

import pytest

import fairfang
from fairfang import Estimate, GameError, InputError
from fairfang.reports.output import render
from helpers import TOY_GAMES, market

FIRST_WINS = {"winner": "first"}
FAIR = {"seat_gap": {"max": 0.2}}
MIXED = ["buy", "thrifty"]
BUY = "buy(good=2)"  # its label


def told(result):
    return " ".join(render(result, "md").replace("\\", "").split())


def test_copies_of_one_game_get_no_verdict_and_no_interval():
    """Its dice are drawn, but change nothing."""
    goals = FAIR | {"turns": {"max": 9}}
    result = fairfang.run(market(rules=FIRST_WINS | {"worth": 61_729}, goals=goals))
    (cell,) = result.cells
    assert (cell.verdict, cell.no_verdict, cell.best_seat) == (None, "same game", None)
    assert cell.seat_gap == cell.win_rate[0] == Estimate(1, 1, 1)
    assert cell.score == cell.score_percentiles["50"] == Estimate(123_458, 123_458, 123_458)
    assert cell.usage["bought"]["silk"].times == Estimate(1, 1, 1)
    assert [judged.status for judged in result.goals] == ["undecided", "undecided"]
    assert "Every game was the same, so there is no verdict" in told(result)
    assert "unfair" not in told(result) and "four times the games" not in told(result)
    assert fairfang.Result.model_validate_json(render(result, "json")) == result


@pytest.mark.parametrize("how", [{"threads": 1}, {"threads": 3}, {"interpreted": True}])
def test_the_same_game_is_found_however_it_is_played(how):
    (cell,) = fairfang.run(market(rules=FIRST_WINS, games=50), **how).cells
    assert cell.no_verdict == "same game"


@pytest.mark.parametrize(
    "rules",
    [
        {"luck": 6},
        {"luck": 6, "forgets": True},  # so every game ends in the same state
        {"strategies": "random", "worth": 0, "amount": 0},  # only the moves differ
    ],
)
def test_real_dice_or_choices_that_always_give_one_winner_are_unfair(rules):
    result = fairfang.run(market(rules=FIRST_WINS | rules))
    assert result.cells[0].verdict == "unfair"
    assert "no_verdict" not in json.loads(render(result, "json"))["cells"][0]


def test_an_ordinary_run_replays_nothing(monkeypatch):
    monkeypatch.setattr("fairfang.execution.same_games.plays_one_game", None)
    assert fairfang.run(market(games=40_000)).cells[0].verdict == "fair"


def test_a_variant_cannot_lead_by_drawing_one_game_over_and_over():
    variants = {"stuck": {"winner": "nobody", "luck": 1}, "lot": {"winner": "lot"}}
    result = fairfang.run(market(rules=FIRST_WINS | {"luck": 6}, variants=variants, goals=FAIR))
    assert [standing.variant for standing in result.ranking] == ["lot", "baseline", "stuck"]
    stuck = result.ranking[-1]
    assert (stuck.worst_gap, stuck.fair, stuck.effects["seat_gap"].verdict) == (None, 0, "lower")
    assert [judged.status for judged in result.goals] == ["missed", "undecided", "met"]
    assert "Every game was the same in stuck" in told(result)


def test_tune_does_not_offer_one_game_over_and_over():
    rules = FIRST_WINS | {"luck": 6}
    tuning = fairfang.tune(market(rules=rules, goals=FAIR, tune={"luck": [1]}))
    assert tuning.finalists[0].name == "baseline" and not tuning.meets_goals


def test_every_analysis_says_that_every_game_was_the_same():
    scenario = market(rules=FIRST_WINS, strategies="buy", games=50)
    study = fairfang.sensitivity(scenario, sets=2)
    assert not study.conclusions and "Every game was the same" in told(study)
    ladder = fairfang.ladder(scenario, ["buy"], iterations=[])
    assert [rung.table.verdict for rung in ladder.climbs[0].rungs] == ["unfair", None]
    assert "Every game was the same at a table of buy" in told(ladder)
    assert fairfang.tournament(scenario, MIXED).contests[0].same_game
    changes = fairfang.compare(fairfang.run(scenario), fairfang.run(market(games=50)))
    assert ("same game", "none") in [(edit.before, edit.after) for edit in changes.verdicts]


def test_check_points_out_the_same_game(monkeypatch):
    monkeypatch.setattr("fairfang.analyses.check.played_by", lambda plan, names: [])
    stuck, sound = (fairfang.check(market(rules=r), games=20) for r in (FIRST_WINS, {}))
    assert stuck.passed and stuck.notices[0].startswith("Every game is the same, so")
    assert not sound.notices


@pytest.mark.parametrize("strategies", [MIXED, ["buy", "buy(good=0)"]])
def test_seats_with_different_strategies_are_compared_and_not_judged(strategies):
    rules, variants = {"winner": "poorest", "luck": 6}, {"lot": {"winner": "lot"}}
    result = fairfang.run(market(strategies=strategies, rules=rules, variants=variants, goals=FAIR))
    for cell in result.cells:
        assert (cell.verdict, cell.no_verdict) == (None, "different strategies")
    assert not any(standing.worst_gap for standing in result.ranking)
    assert {judged.status for judged in result.goals} == {"undecided"}
    text = told(result)
    assert "no verdict on seat order" in text and f"Seat 2 ({strategies[1]})" in text
    assert f"baseline: {strategies[1]} wins 100% in seat 2; {BUY} wins" in text
    assert "unfair" not in text and "better" not in text


def test_one_seat_with_other_parameters_at_a_large_table_is_not_judged_either():
    strategies = ["buy", "buy(good=0)", "buy", "buy"]
    (cell,) = fairfang.run(market(players=4, strategies=strategies, rules={"luck": 6})).cells
    assert (cell.verdict, cell.no_verdict) == (None, "different strategies")


def test_with_one_loser_the_gap_is_in_how_often_each_seat_loses():
    """Split three ways, a gap of 5 points would pass as fair."""
    scenario = market(players=4, rules={"winner": "most"}, games=100_000)
    result = fairfang.run(scenario)
    (cell,), (contest,) = result.cells, fairfang.tournament(scenario, MIXED, games=20_000).contests
    assert cell.verdict == "unfair"
    for gap in cell.seat_gap, contest.seat_gap:
        assert gap.low < 0.05 < gap.high < 0.07
    rates = [rate.mean for rate in cell.rivalry("seat_gap").rates.values()]
    assert rates == [wins / cell.games for wins in cell.wins]
    assert "a gap counts each win in full" in told(result) and "seat 1 wins 71." in told(result)


def test_with_one_loser_a_strategy_is_said_to_win_the_games_that_it_wins():
    scenario = market(players=4, rules={"winner": "most", "worth": 0}, games=2000)
    found = fairfang.tournament(scenario, MIXED)
    for entry in found.contests[0].standings[0], found.contests[0].duels[0]:
        assert entry.whole_win_rate.mean == pytest.approx(3 * entry.win_rate.mean)
    assert "one such player wins 75" in told(found).lower()
    assert "wins 75" in told(fairfang.ladder(scenario, ["thrifty"], iterations=[]))
    assert "thrifty wins 7" in told(fairfang.run(scenario | {"strategies": MIXED * 2}))
    said = []
    fairfang.replay(scenario, say=said.append)
    assert re.match(r"Seat \d loses, and the others win", said[-1])


def test_with_one_loser_the_same_holds_for_factions():
    rules = {"drawn_loses": True, "weight": {"ant": 20}, "strategies": "idle"}
    scenario = {"game": str(TOY_GAMES / "clash.py"), "players": 3, "rules": rules}
    (cell,) = fairfang.run(scenario, games=48_000).cells
    loses = 1 / 2, (1 / 4 + 1 / 4 + 1 / 3) / 3  # the ant, and any other
    assert cell.faction_gap.low < loses[0] - loses[1] < cell.faction_gap.high
    assert cell.whole_win_rate["ant"].low < 1 - loses[0] < cell.whole_win_rate["ant"].high
    assert cell.factions.weakest == "ant"


def test_different_strategies_leave_other_goals_and_cases_judged():
    goals = FAIR | {"win_rate.1": {"min": 0.3}}
    result = fairfang.run(market(sweep={"strategies": ["buy", MIXED]}, goals=goals))
    assert [cell.no_verdict for cell in result.cells] == [None, "different strategies"]
    assert result.meets_goals


def test_no_search_or_conclusion_rests_on_a_gap_between_strategies():
    scenario = market(strategies=MIXED, rules={"winner": "poorest", "luck": 6})
    with pytest.raises(InputError, match="seat_gap: gets no verdict"):
        fairfang.tune(scenario | {"goals": FAIR, "tune": {"luck": [2]}})
    assert not fairfang.sensitivity(scenario, sets=2).conclusions


def test_only_the_gap_that_strategies_follow_goes_unjudged():
    clash = {"game": str(TOY_GAMES / "clash.py"), "players": 2, "games": 240}
    by_role = fairfang.run(clash | {"strategies": {"cat": "keen"}}, interpreted=True)
    assert by_role.cells[0].verdict and by_role.cells[0].factions.verdict is None
    assert "no verdict on their strength" in told(by_role) and "% as cat" in told(by_role)
    (by_seat,) = fairfang.run(clash | {"strategies": ["keen", "idle"]}, interpreted=True).cells
    assert by_seat.verdict is None and by_seat.factions.verdict
    fixed = {"roles": ["dog", "ant"], "rules": {"weight.dog": 1}}
    text = told(fairfang.run(clash | fixed, interpreted=True))
    assert "No: this line-up of roles is unfair" in text and "Seat order is" not in text


def test_a_variant_says_that_nobody_took_what_it_changed():
    variants = {"dear": {"cost.silk": 6}, "cheap": {"cost.silk": 1}, "rich": {"worth": 20}}
    result = fairfang.run(market(variants=variants))
    assert [cell.untaken for cell in result.cells] == [[], ["silk"], [], []]
    assert {s.variant: s.untaken for s in result.ranking if s.untaken} == {"dear": ["silk"]}
    assert "Variant dear changes silk, which nobody took" in told(result)
    assert ". dear (nobody took silk) |" in told(result)


def test_usage_is_counted_in_full_or_refused():
    (cell,) = fairfang.run(market(rules={"amount": 1_000_000})).cells
    assert cell.usage["bought"]["silk"].times.mean == 1_000_000
    with pytest.raises(GameError, match="`usage` counts at most 2500000 of one kind"):
        fairfang.run(market(rules={"amount": 1_250_001}))


@pytest.mark.parametrize(
    ("players", "rules"),
    [(1, {}), (1, {"luck": 6}), (2, {"winner": "nobody", "luck": 6}), (3, {"luck": 6})],
)
def test_the_score_decides_where_wins_cannot(players, rules):
    result = fairfang.tournament(market(players=players, rules=rules), ["thrifty", "buy"])
    (contest,) = result.contests
    duel = contest.duels[0]
    assert contest.dominant == contest.standings[0].strategy == duel.strategy == BUY
    assert duel.by_score and duel.score_lead.low <= 20 <= duel.score_lead.high < 21
    assert re.search(
        r"cannot tell it from .*, but it scores (19|20)", told(result)
    ) and "too close" not in told(result)


def test_wins_come_before_the_score():
    (contest,) = fairfang.tournament(market(rules={"winner": "poorest"}), MIXED).contests
    assert contest.dominant == "thrifty" and not contest.duels[0].by_score


def test_equal_scores_decide_nothing_and_large_ones_add_up_exactly():
    scenario = market(players=1, rules={"worth": 0, "luck": 2**30})
    (contest,) = fairfang.tournament(scenario, MIXED).contests
    assert not any(duel.beats for duel in contest.duels)
    score = contest.standings[0].score
    margin = 1.96 / (12 * 400) ** 0.5 + 0.5 / 400  # with the correction for continuity
    assert score.high - score.mean == pytest.approx(margin * 2**30, rel=0.1)


def test_a_ladder_and_a_tuning_climb_by_score():
    scenario = market(players=1, rules={"luck": 6})
    ladder = fairfang.ladder(scenario, ["buy", "buy(good=0)"], iterations=[])
    (climb,) = ladder.climbs
    assert climb.yardstick == BUY
    assert [rung.verdict_on_below for rung in climb.rungs] == [None, "worse", "better"]
    assert f"the score does: for {BUY}, it is +" in told(ladder)
    tune = {"strategy": "buy(good=0)", "good": [0, 2, 1]}
    result = fairfang.tournament(scenario | {"tournament": {"strategies": "thrifty", "tune": tune}})
    assert result.tuned.best == BUY and result.contests[0].tuned_score_gain.mean == 20
    assert "gains +20 in score" in told(result)
