"""Agents and `learned` in games with `turn`: they use what they have seen, and nothing else."""

import pytest

import fairfang
from helpers import EXAMPLES, TOY_GAMES, figures, near

GAMES, SEARCH = 2000, "search(iterations=200, rollout=steady)"
# A guesser's chance, which is 1 in 3 where it holds one of the four cards itself
ODDS = {
    "card": 1 / 4,
    "burnt": 1 / 4,
    "rolled": 1 / 4,
    "number": 1 / 4,
    "cards": 1 / 3,
    "shells": 1 / 2,  # two cards that it has seen may have been swapped
    "cups": 1 / 2,  # likewise, by choice
    "shown": 1,
    "swapped": 1,
    "signs": 1,  # against one who always shows rock
}

pytestmark = pytest.mark.usefixtures("no_quick_check")


def parlour(kind, *strategies, games=GAMES):
    game = str(TOY_GAMES / "parlour.py")
    return {"game": game, "rules": {"kind": kind}, "strategies": list(strategies), "games": games}


def wins(scenario, seat=1):
    return fairfang.run(scenario).cells[0].win_rate[seat].mean


@pytest.mark.parametrize(("kind", "odds"), ODDS.items())
def test_search_wins_as_often_as_what_it_has_seen_allows(kind, odds):
    assert near(wins(parlour(kind, "steady", SEARCH)), odds, odds * (1 - odds), GAMES)


@pytest.mark.parametrize("kind", ["card", "shown"])
def test_learned_does_too(kind):
    rate, odds = wins(parlour(kind, "steady", "learned(effort=0.02)")), ODDS[kind]
    assert rate > 0.95 if odds == 1 else near(rate, odds, odds * (1 - odds), GAMES)


def test_choices_made_at_once_are_even():
    scenario = parlour("signs", *["search(iterations=60)"] * 2)
    assert all(near(wins(scenario, seat), 1 / 3, 2 / 9, GAMES) for seat in (0, 1))


@pytest.mark.parametrize("kind", ["swapped", "number", "cards"])
def test_an_agent_plays_the_same_in_python(kind):
    scenario = parlour(kind, *["search(iterations=12, rollout=steady)"] * 2, games=5)
    compiled, plain = (
        figures(fairfang.run(scenario, interpreted=i))["cells"] for i in (False, True)
    )
    assert compiled == plain


@pytest.mark.parametrize(("kind", "real_choices"), [("card", 0), ("shown", 1)])
def test_the_shape_judges_a_choice_on_what_its_player_knows(kind, real_choices):
    scenario = parlour(kind, "steady", "steady", games=100)
    shape = fairfang.run(scenario, shape=True).cells[0].shape
    assert shape["real_choices"].mean == pytest.approx(real_choices, abs=0.05)


def test_the_examples_run_in_python():
    for name in "orchard", "masquerade":
        cell = fairfang.run(EXAMPLES / f"{name}.py", players=3, games=3, interpreted=True).cells[0]
        assert cell.unfinished == 0
