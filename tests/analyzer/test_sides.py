"""Sides, hidden roles and strategies by role, on a toy whose odds are exact."""

from dataclasses import replace

import pytest

import fairfang
import plot as toy
from fairfang.reports.output import render
from fairfang_kernels import InputError
from fairfang_kernels.engine.crosscheck import CrossCheck
from fairfang_kernels.engine.match import compiled
from helpers import TOY_GAMES, at_least, covers, edited, match, near

PLOT = TOY_GAMES / "plot.py"


def plot(**scenario):
    return {"game": str(PLOT), "players": 4, "games": 20_000, **scenario}


def caught(leak):
    return leak + (1 - leak) / 3


def test_sides_are_counted_and_compared():
    result = fairfang.run(plot(variants={"even": {"leak": 0.25}}, games=100_000))
    cell, even = result.cells
    assert cell.sides == {"palace": cell.endings["caught"], "plotters": cell.endings["escaped"]}
    assert near(cell.side_rate["palace"].mean, 1 / 3, 2 / 9, cell.games)
    assert near(cell.seat_gap.mean, 1 / 3, 8 / 9, cell.games)
    assert (cell.verdict, cell.best_side, cell.best_seat, cell.shared) == (
        "unfair",
        "plotters",
        None,
        0,
    )
    assert cell.win_rate[0] == cell.side_rate["palace"]  # partners do not split a win
    assert (even.verdict, result.ranking[0].variant) == ("fair", "even")
    assert near(even.versus_baseline.side_rate["palace"].mean, 1 / 6, 5 / 36, cell.games)
    report = render(result, "md")
    assert report.index("the balance of sides is unfair") < report.index("games won by palace:")
    assert "Bribes are not modelled." in report and "Seat" not in report


def test_a_sides_intervals_cover_the_truth():
    runs = [
        fairfang.run(plot(variants={"leaky": {"leak": 0.1}}, games=150, seed=seed)).cells[1]
        for seed in range(150)
    ]
    truths = [
        (lambda cell: cell.side_rate["palace"], caught(0.1)),
        (lambda cell: cell.seat_gap, 1 - 2 * caught(0.1)),
        (lambda cell: cell.versus_baseline.side_rate["palace"], caught(0.1) - caught(0)),
    ]
    for figure, truth in truths:
        assert sum(covers(figure(cell), truth) for cell in runs) >= at_least(0.95, len(runs))


def test_a_strategy_takes_the_roles_that_it_suits():
    def cast(strategies):
        labels = fairfang.run(plot(strategies=strategies, games=1)).cells[0].strategies
        return {role: label.partition("(")[0] for role, label in labels.items()}

    assert cast(None) == {"guard": "keen", "clerk": "random", "spy": "random"}
    assert cast("deaf") == cast({"guard": "deaf"}) == cast(None) | {"guard": "deaf"}
    assert set(cast("random").values()) == {"random"}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"strategies": {"spy": "keen"}}, "keen plays only the role guard; choose from random"),
        ({"strategies": ["keen"] * 4}, 'by role, as in {guard = "keen"}'),
        ({"strategies": {"guards": "keen"}}, 'did you mean "guard"'),
        ({"roles": "all"}, "deals its own"),
        ({"goals": {"sides.palace": {"min": 0.6}, "win_rate.plotters": {"min": 0.5}}}, "add up"),
    ],
)
def test_what_cannot_be_seated_or_met(keys, cause):
    with pytest.raises(InputError, match=cause):
        fairfang.run(plot(**keys))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"sides": {"all": ["guard", "clerk", "spy"]}}, "2 to 8"),
        ({"sides": {"a": ["guard", "clerk"], "b": ["spy", "clerk"]}, "roles": ()}, "twice"),
        ({"role_strategies": {"gaurd": [toy.keen]}}, 'under guard or clerk or spy, not "gaurd"'),
        ({"cooperative": True}, "not both"),
    ],
)
def test_sides_that_are_declared_wrongly(change, cause):
    with pytest.raises(TypeError, match=cause):
        replace(toy.GAME, **change)


def test_a_seat_with_no_role_is_a_fault_of_setup(here):
    game = edited(here, PLOT, ('state.role[seat] = "clerk"', "pass"))
    with pytest.raises(fairfang.GameError, match='`setup` leaves "" in state'):
        fairfang.run(str(game), interpreted=True)


def test_a_game_that_calls_itself_off_is_unfinished_and_no_fault():
    scenario = plot(strategies="keen(patience=0.9)", goals={"turns.median": {"max": 3}})
    result = fairfang.run(scenario)
    (cell,) = result.cells
    assert near(cell.unfinished_rate.mean, 0.729, 0.2, cell.games)
    assert (cell.draws, cell.losses, cell.verdict) == (0, 0, "undecided")
    assert sum(cell.sides.values()) + cell.unfinished == cell.games
    assert result.goals[0].status == "undecided"  # those games could have gone on
    assert "Unfinished at max_turns or max_rounds" in render(result, "md")
    own = match(scenario)
    trial = CrossCheck(own, compiled(own), seed=1)
    trial.play(200)
    assert (trial.played, trial.endless()) == (200, None)


def test_raw_games_and_replays_give_the_roles_dealt():
    (games,) = fairfang.raw_games(plot(games=200))
    assert ((games.roles == "spy") == games.won)[games.ending == "escaped"].all()
    assert not games.drawn.any()
    said, spy = [], list(games.roles[0]).index("spy") + 1
    fairfang.replay(plot(), say=said.append)
    assert f"Seat {spy} plays random as spy." in said
    assert said[-1].startswith("The win goes to " + ("plotters" if spy != 2 else "palace"))


def test_a_tournament_compares_strategies_within_a_role():
    scenario = plot(rules={"leak": 0.5}, sweep={"strategies.guard": ["keen", "deaf"]})
    found = fairfang.tournament(scenario)
    (contest,) = found.contests  # the other roles have only random
    assert (contest.role, contest.sweep) == ("guard", {})
    rates = {each.strategy.partition(",")[0]: each.win_rate.mean for each in contest.standings}
    assert near(rates["keen(heed=1"], caught(0.5), 0.25, contest.games)
    assert near(rates["deaf(heed=0"], caught(0), 0.25, contest.games)
    assert "As guard, the best strategy is keen(heed=1, patience=0)" in render(found, "md")
    with pytest.raises(InputError, match="needs a rival"):
        fairfang.tournament(plot(), ["keen"])
    with pytest.raises(InputError, match="no two of hasty, schemer play the same role"):
        fairfang.tournament("nosferatu", ["hasty", "schemer"])


def test_a_strategy_is_tuned_in_its_role():
    table = {"strategies": "deaf", "tune": {"strategy": "deaf", "heed": [0, 0.5, 1]}}
    found = fairfang.tournament(plot(rules={"leak": 0.5}, tournament=table))
    assert found.tuned.best == "deaf(heed=1, patience=0)"
    assert near(found.contests[0].tuned_gain.mean, 1 / 3, 0.25, found.contests[0].games)


def test_search_plays_for_its_side_and_knows_only_what_it_was_told():
    found = fairfang.ladder(plot(rules={"leak": 0.5}, games=1500), iterations=[64])
    guard, clerk, spy = found.climbs
    assert [climb.role for climb in found.climbs] == ["guard", "clerk", "spy"]
    assert (len(guard.rungs), len(spy.rungs), clerk.others["guard"][:4]) == (4, 2, "keen")
    top = guard.rungs[-1].table
    assert near(top.side_rate["palace"].mean, caught(0.5), 0.25, top.games)
    assert "Role guard playing" in render(found, "md")


@pytest.mark.parametrize(
    "strategies", [{"spy": "search(iterations=4)"}, "search(iterations=4, rollout=deaf)"]
)
def test_an_agent_may_play_some_roles_only(strategies, monkeypatch):
    """The quick check, which has no agents, must take them out of every role."""
    monkeypatch.setattr("fairfang.execution.preflight.PASSED", str(hash(repr(strategies))))
    assert fairfang.run(plot(strategies=strategies, games=5)).cells[0].games == 5


def test_check_says_when_no_redeal_hides_a_role(here):
    assert not fairfang.check(str(PLOT), games=20).open_roles
    game = edited(here, PLOT, ("    redeal=redeal,\n", ""))
    assert fairfang.check(str(game), games=20).open_roles


def test_sensitivity_varies_each_roles_strategy_unless_it_is_named():
    scenario = plot(variants={"leaky": {"leak": 0.5}}, sensitivity={"max_rounds": [3, 4]})
    study = fairfang.sensitivity(scenario, games=2000)
    assert study.varied["strategies.guard"] == ["keen", "deaf"]
    holds = {each.text: each.holds for each in study.conclusions}
    assert holds["With 4 players, the side that wins most is plotters"] == 4
    assert holds["Variant leaky raises the share of games won by palace"] == 2
    named = fairfang.sensitivity(scenario | {"strategies": {"guard": "keen"}}, games=10)
    assert named.held["strategies.guard"] == "the scenario names it"
