import random

import pytest

import fairfang
from fairfang_kernels import PerSeat, Table
from fairfang_kernels.model.table import HOW_TO_BREAK_A_TIE, blank
from helpers import TOY_GAMES, edited


class Scored(Table):
    points: PerSeat[int]
    coins: PerSeat[int]
    rank: PerSeat[int]


@pytest.mark.parametrize("players", range(1, 9))
def test_the_next_seat_after_any_knock_outs_and_reversals(players):
    rng = random.Random(players)
    for _ in range(20):
        table, out, way = Table(players=players), set(), 1
        for _ in range(12):
            for seat in range(players):
                ahead = [(seat + way * step) % players for step in range(1, players + 1)]
                assert table.seat_after(seat) == next((s for s in ahead if s not in out), seat)
            if rng.random() < 0.4:
                table.reverse_order()
                way = -way
            else:
                table.knock_out(loser := rng.randrange(players))
                out.add(loser)


@pytest.mark.parametrize("interpreted", [True, False])
def test_a_second_score_for_win_highest_is_told_how_to_break_a_tie(here, interpreted):
    game = edited(here, TOY_GAMES / "fair.py", ("(state.points)", "(state.points, state.points)"))
    with pytest.raises(fairfang.GameError, match="to break a tie, give `win_highest` one") as fault:
        fairfang.run(game, games=1, interpreted=interpreted)
    assert "win_highest" in fault.value.line.text()


def test_the_way_to_break_a_tie_that_the_error_shows_works():
    state = blank(Scored, 3)
    state.points, state.coins = [5, 5, 4], [1, 2, 999]
    exec(HOW_TO_BREAK_A_TIE.partition("as in ")[2], {"state": state})
    assert state.winners == 0b010
