import re
from collections import Counter

import pytest

import fairfang
from helpers import high_roll, vampire

SCENARIO = vampire(
    players=[2, 4],
    games=400,
    seed=9,
    strategies=["garlic", "random", "cautious", "runner"],
    rules={"vampire_start": "random", "max_turns": 90},
    variants={"harsh": {"board": "gauntlet", "bitten_player": "stays"}},
)


def story(scenario, game, **which):
    lines = []
    fairfang.replay(scenario, game, say=lines.append, **which)
    return "\n".join(lines)


def test_the_games_that_a_report_names_replay_exactly():
    kinds = set()
    for cell in fairfang.run(SCENARIO).cells:
        for kind, example in cell.examples.items():
            told = story(SCENARIO, example.game, cell=cell.number)
            assert told.count("\nTurn ") == example.turns
            assert told.endswith(f"after {example.turns} turns.")
            assert ("is unfinished" in told) == (kind == "unfinished")
            kinds.add(kind)
    assert kinds == {"typical", "shortest", "longest", "unfinished"}


def test_the_stories_add_up_to_the_run():
    cell = fairfang.run(SCENARIO, games=25, players=4).cells[1]
    told = "\n".join(story(SCENARIO, game, players=4, variant="harsh") for game in range(1, 26))
    winners = Counter(re.findall(r"Seat (\d) \(\w+\) wins by", told))
    assert [winners[seat] for seat in "1234"] == cell.wins
    phrases = {
        "bites": "takes bite",
        "saves": "saved by garlic",
        "lost": "princess returns",
        "eliminated": "out of the game",
    }
    for metric, phrase in phrases.items():
        assert told.count(phrase) == round(cell.metrics[metric].mean * 100) > 0


def test_a_turn_shows_dice_options_and_choice():
    turn = story(vampire(players=2), 1).split("\n\n")[1]
    assert re.fullmatch(
        r"Turn 1: seat 1 \(red\)\n  On red, rolls \d to walk and \d on the Vampire's d8.\n"
        r"  The Vampire flies from b17 to b\d+.\n  Options: .*; stay on red.\n  Picks: \w+.",
        turn,
    )


def test_a_game_with_no_narrator_still_replays():
    told = story(high_roll(players=2, rules={"sides": 1, "needed": 1}), 1)
    assert "Options: move 0; move 1." in told
    assert told.endswith("Seat 1 and seat 2 win by highest after 2 turns.")


@pytest.mark.parametrize(
    ("game", "which", "message"),
    [(0, {}, "from 1"), (1, {"cell": 5}, "from 1 to 4"), (1, {"variant": "hars"}, '"harsh"')],
)
def test_no_such_game(game, which, message):
    with pytest.raises(fairfang.InputError, match=message):
        story(SCENARIO, game, **which)
