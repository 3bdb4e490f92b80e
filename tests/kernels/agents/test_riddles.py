"""Chance, secrets, teams and co-operation, each where the best play is known."""

import pytest

import fairfang
from helpers import TOY_GAMES, edited, near, riddles

pytestmark = pytest.mark.usefixtures("no_quick_check")

GAMES = 2000
RIDDLES = TOY_GAMES / "riddles.py"


def played(strategy="search", players=1, game=RIDDLES, **rules):
    scenario = riddles(game=str(game), players=players, strategies=strategy, rules=rules)
    (cell,) = fairfang.run(scenario, games=GAMES).cells
    return cell.wins[0] / GAMES, cell.metrics["risks"].mean


def is_half(rate):
    return near(rate, 0.5, 0.25, GAMES)


@pytest.mark.parametrize("answer", ["rolled", "shown"])
def test_search_counts_on_what_it_will_have_seen_and_flat_does_not(answer):
    assert played(answer=answer) == (1, 1)
    wins, risks = played("flat", answer=answer)
    assert is_half(wins)
    assert risks == 0


@pytest.mark.parametrize("agent", ["search", "flat", "search(rollout=bold)"])
@pytest.mark.parametrize("answer", ["secret", "shuffled", "to come"])
def test_agents_neither_see_nor_count_on_what_is_hidden(agent, answer):
    wins, risks = played(agent, answer=answer)
    assert is_half(wins)
    assert risks < 0.01


@pytest.mark.parametrize("answer", ["secret", "shuffled", "to come"])
def test_made_to_guess_they_do_no_better_than_chance(answer):
    wins, risks = played(["bold", "random", "search"], players=3, named_by=2, answer=answer)
    assert risks == 1
    assert near(wins, 1 / 4, 3 / 16, GAMES)


@pytest.mark.parametrize("players", [3, 4, 8])
def test_it_trusts_a_partner_and_not_a_rival(players):
    assert played(players=players, named_by=2) == (1, 1)
    wins, risks = played(players=players, named_by=1)
    assert is_half(wins)
    assert risks == 0


def test_a_cooperative_table_plays_for_one_result(here):
    together = 'title="Riddles",', 'title="Riddles", cooperative=True,'
    game = edited(
        here,
        RIDDLES,
        together,
        (
            "state.players == 1 and not is_right:\n        state.lose()",
            "not is_right:\n        return state.lose()",
        ),
    )
    assert played(players=2, game=game, named_by=1) == (1, 1)


def test_with_nothing_to_lose_it_plays_for_the_score(here):
    always = "def finish(state, is_right):", "def finish(state, _):\n    is_right = True"
    game = edited(here, RIDDLES, always, ("metrics=", 'score="risks", metrics='))
    assert played("flat(iterations=8)", game=game) == (1, 1)


def test_a_fault_that_only_an_imagined_game_meets_is_told_at_its_line():
    with pytest.raises(fairfang.GameError) as error:
        played("search(iterations=20000)", answer="secret", trap=True)
    for words in "the trap", "riddles.py, line", "while thinking ahead on turn 1", "replay":
        assert words in str(error.value)
