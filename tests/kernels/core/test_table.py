import random

import pytest

from fairfang_kernels import Table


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
