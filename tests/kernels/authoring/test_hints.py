import pytest

import fairfang
from helpers import PIG_IN_MOVES, edited, figures

PIG = PIG_IN_MOVES
IMPORTS = "random, rule", "out_of_line, random, rule, seldom"


def test_they_change_no_figure(here):
    hints = ("if roll > 1", "if seldom(roll - 1)"), ("def apply", "@out_of_line\ndef apply")
    hinted, plain = (
        fairfang.run(str(g), games=500) for g in (edited(here, PIG, IMPORTS, *hints), PIG)
    )
    assert figures(hinted)["cells"] == figures(plain)["cells"]


@pytest.mark.parametrize("interpreted", [False, True])
def test_seldom_is_not_a_chance(here, interpreted):
    game = edited(here, PIG, IMPORTS, ("if roll > 1", "if seldom(0.05)"))
    with pytest.raises(
        fairfang.GameError,
        match=r"(?s)`seldom` (takes a condition|cannot be used on a fraction).*if seldom\(0.05\)",
    ):
        fairfang.run(str(game), games=5, interpreted=interpreted)
