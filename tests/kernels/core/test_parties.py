"""Who can win, and what each gets of a win."""

import numpy as np
import pytest

from fairfang_kernels.model.parties import FIRST_SIDE, STOPPED, TIED, WHOLE_WIN, Parties

SIDES = {"village": ["seer", "farmer"], "wolves": ["wolf"]}


@pytest.mark.parametrize(
    ("parties", "result", "by_party", "by_seat"),
    [
        (Parties("seat", 3), 0b010, [0, 1, 0], [0, 1, 0]),
        (Parties("seat", 3), 0b101, [0.5, 0, 0.5], [0.5, 0, 0.5]),
        (Parties("seat", 3), TIED, [0, 0, 0], [0, 0, 0]),
        (Parties("side", 3, SIDES), 0b011 + FIRST_SIDE, [1, 0], [1, 1, 0]),
        (Parties("side", 3, SIDES), 0b111 + 3 * FIRST_SIDE, [0.5, 0.5], [1, 1, 1]),
        (Parties("side", 3, SIDES), STOPPED, [0, 0], [0, 0, 0]),
        (Parties("table", 3), 0b111, [1], [1, 1, 1]),
        (Parties("table", 1), 0, [0], [0]),
    ],
)
def test_rivals_split_a_win_and_partners_do_not(parties, result, by_party, by_seat):
    results = np.array([result])
    assert (parties.shares(results) / WHOLE_WIN).tolist() == [by_party]
    assert (parties.seat_shares(results) / WHOLE_WIN).tolist() == [by_seat]


def test_each_seat_belongs_to_one_party():
    kinds = Parties("seat", 3), Parties("side", 3, SIDES), Parties("table", 3)
    assert [each.place_of(2, "wolf") for each in kinds] == [2, 1, 0]
    assert [each.names for each in kinds] == [["1", "2", "3"], ["village", "wolves"], []]
