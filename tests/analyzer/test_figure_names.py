import pytest

import fairfang
from fairfang.results.figures import FigureName
from helpers import TOY_GAMES, edited


@pytest.mark.parametrize(
    ("text", "seat", "percent", "is_shape"),
    [
        ("turns", None, None, False),
        ("turns.median", None, 50, False),
        ("score.p95", None, 95, False),
        ("win_rate.2", 2, None, False),
        ("win_rate.p1", None, None, False),  # a side
        ("shape.comebacks", None, None, True),
        ("shape.3", 3, None, False),  # a game's own metric
    ],
)
@pytest.mark.parametrize("prefix", ["", "versus_baseline."])
def test_a_name_comes_apart_and_together_again(prefix, text, seat, percent, is_shape):
    name = FigureName.parse(prefix + text)
    assert (name.seat, name.percent, name.is_shape) == (seat, percent, is_shape)
    assert (name.plain, name.is_change, str(name)) == (text, bool(prefix), prefix + text)


def test_a_faction_that_is_named_like_a_percentile_can_have_a_goal(here):
    source = TOY_GAMES / "clash.py"
    first = fairfang.run(source, games=1, players=2).cells[0].factions.each
    game = edited(here, source, (f'"{next(iter(first))}"', '"p1"'))
    goals = {"win_rate.p1": {"min": 0.01, "max": 0.99}}
    result = fairfang.run({"game": game, "players": 2, "games": 900, "goals": goals})
    assert result.goals[0].worst.value == result.cells[0].figure("win_rate.p1")
    assert result.meets_goals
