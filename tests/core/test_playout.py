from itertools import product

import pytest

import fairfang
from fairfang_kernels.engine import compiled
from fairfang_kernels.playout import playout
from helpers import HIGH_ROLL, high_roll, match, near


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


def edited(folder, old, new):
    assert old in HIGH_ROLL.read_text()
    (folder / "game.py").write_text(HIGH_ROLL.read_text().replace(old, new))
    return {"game": str(folder / "game.py"), "players": 2, "games": 3}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rolled[state.seat] =", "rolled[state.seat - 1] =", r"game.py, line \d+: index -1"),
        ("moves.add(PLAIN)\n    moves.add(BOOSTED)", "pass", "no legal move"),
        ("return move", "return 7", "not legal"),
        ("end_turn(state.seat + 1)", "end_turn(5)", "not at the table"),
        ("best = 0", "best = [0].pop()", "does not compile"),
    ],
)
def test_a_faulty_game_stops_the_run(here, old, new, message):
    with pytest.raises(fairfang.GameError, match=message):
        fairfang.run(edited(here, old, new))


def test_a_turn_that_never_ends_leaves_the_game_unfinished(here):
    (cell,) = fairfang.run(edited(here, "state.end_turn(state.seat + 1)", "pass")).cells
    assert (cell.unfinished, cell.turns.mean) == (3, 1)
