"""Metrics and scores as a game unfolds, on a game whose course is known exactly."""

import pytest

import fairfang
from fairfang import Game, InputError, Metric, PerSeat, Table
from helpers import TOY_GAMES, near


class State(Table):
    coins: PerSeat[int]
    first_roll: PerSeat[int]


def turn(rules, state, dice):
    """Each seat rolls a d4 once, and gains that much in each of five rounds."""
    seat = state.seat
    state.first_roll[seat] = state.first_roll[seat] or dice.roll(4)
    state.coins[seat] += state.first_roll[seat]
    if state.turns == 10:
        state.win_highest(state.coins)


GAME = Game(
    title="Income",
    players=[2],
    state=State,
    turn=turn,
    score="coins",
    metrics=[Metric("first_roll")],
)
# A roll of n wins, alone or not, n times in 4. So winners roll 3 on average, and the rest 10/6.
WINNERS, OTHERS = 3, 10 / 6


def test_the_course_and_the_spread_are_those_of_the_rules(here, capsys):
    result = fairfang.run(GAME, games=50_000, unfold=True)
    coins, roll = result.cells[0].unfolding.values()
    assert (coins.games, coins.rounds) == (2000, [0, 1, 2, 3, 4, 5])
    for rounds, winners, others in zip(
        [*coins.rounds, 5], coins.winners, coins.others, strict=True
    ):
        assert near(winners.mean, WINNERS * rounds, rounds**2, 2000 * 10 / 16)
        assert near(others.mean, OTHERS * rounds, rounds**2, 2000 * 6 / 16)
    assert [roll.percentiles[percent].mean for percent in ("5", "95")] == [1, 4]
    assert all(near(games / 2000, 1 / 4, 3 / 16, 2000) for games in roll.histogram.games)
    fairfang.save(result, here / "result.json")
    assert fairfang.load(here / "result.json") == result
    fairfang.show(result)
    assert "Score per player by round" in capsys.readouterr().out


def test_a_percentile_of_a_metric_is_a_goal():
    goals = {"first_roll.p90": {"max": 3}, "mean_score.p40": {"min": 10, "max": 10}}
    result = fairfang.run({"game": GAME, "games": 50_000, "goals": goals})
    assert [judgement.status for judgement in result.goals] == ["missed", "met"]


def test_a_game_with_no_numbers_to_follow_is_refused():
    with pytest.raises(InputError, match="has no `score`, and no `metrics`"):
        fairfang.run(TOY_GAMES / "parlour.py", unfold=True)
