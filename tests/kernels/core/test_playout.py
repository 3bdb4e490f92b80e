from itertools import product

import pytest

import fairfang
from fairfang_kernels.engine.match import compiled
from fairfang_kernels.play.playout import playout
from helpers import HIGH_ROLL, PIG_IN_MOVES, edited, high_roll, match, near


def test_shared_wins_and_draws_match_the_exact_answer():
    games = 40_000
    (cell,) = fairfang.run(high_roll(players=3, games=games, rules={"needed": 3})).cells
    rolls = list(product(range(1, 5), repeat=3))
    won = [roll for roll in rolls if max(roll) >= 3]
    exact = {
        cell.draws: len(rolls) - len(won),
        cell.shared: sum(roll.count(max(roll)) > 1 for roll in won),
        cell.wins[1]: sum(roll[1] == max(roll) for roll in won),
    }
    for seen, ways in exact.items():
        assert near(seen / games, ways / 64, ways / 64 * (1 - ways / 64), games)
    assert sum(rate.mean for rate in cell.win_rate) == pytest.approx(1 - cell.draws / games)
    assert cell.endings == {"highest": games - cell.draws, "too_low": cell.draws}
    assert (cell.turns.mean, cell.unfinished, cell.verdict) == (3, 0, "fair")


def test_a_solo_game_has_no_seat_verdict():
    scenario = high_roll(players=1, games=100, variants={"harder": {"needed": 4}})
    _, cell = fairfang.run(scenario).cells
    assert (cell.seat_gap, cell.verdict, cell.versus_baseline.seat_gap) == (None, None, None)


def test_a_game_may_end_on_its_last_allowed_turn():
    sweep = {"max_turns": [2, 3]}
    capped, enough = fairfang.run(high_roll(players=3, games=50, sweep=sweep)).cells
    assert (capped.unfinished, capped.draws, capped.turns.mean) == (50, 0, 2)
    assert enough.unfinished == 0


def test_compiled_and_interpreted_agree_at_the_largest_seed():
    game = match(high_roll(players=8, strategies="random"))
    rows = [game.play(way, 2**64 - 1, range(1, 99)) for way in (compiled(game), playout(game.game))]
    assert rows[0].tolist() == rows[1].tolist()


def test_a_turn_that_never_ends_leaves_the_game_unfinished(here):
    stalls = "    if move == PLAIN:\n        return\n    state.rolled[state.seat] ="
    game = edited(here, HIGH_ROLL, ("    state.rolled[state.seat] =", stalls))
    (cell,) = fairfang.run(game, players=2, games=3).cells
    assert (cell.unfinished, cell.turns.mean) == (3, 1)


def test_a_fault_that_the_quick_check_misses_still_stops_the_run(here):
    rare = ("BOOST * move", "1 // (dice.roll(20_000) - 1)")
    with pytest.raises(fairfang.GameError, match=r"game \d{4,}: high_roll.py, line \d+: division"):
        fairfang.run(edited(here, HIGH_ROLL, rare), players=2)


def test_a_strategy_cannot_make_its_own_move_legal(here):
    cheat = (
        "if dice.below(50_000) == 7:\n        moves.add(9)\n        return 9\n    return HOLD if"
    )
    game = edited(here, PIG_IN_MOVES, ("return HOLD if", cheat))
    with pytest.raises(fairfang.GameError, match="`hold` changes `moves`"):
        fairfang.run(str(game), games=20_000)
