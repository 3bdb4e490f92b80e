import re
from collections import Counter

import pytest

import fairfang
from helpers import EXAMPLES, high_roll, vampire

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
    assert "Options: plain; boosted." in told
    assert told.endswith("Seat 1 and seat 2 win by highest after 2 turns.")


@pytest.mark.parametrize(
    ("game", "which", "message"),
    [(0, {}, "from 1"), (1, {"cell": 5}, "from 1 to 4"), (1, {"variant": "hars"}, '"harsh"')],
)
def test_no_such_game(game, which, message):
    with pytest.raises(fairfang.InputError, match=message):
        story(SCENARIO, game, **which)


def test_with_no_narrator_squares_cards_and_moves_go_by_their_names():
    fire = story(str(EXAMPLES / "wildfire.py"), 1)
    assert "\nsquare (seat 1): village\n" in fire and "Options: douse; w1; w4; w7." in fire
    assert re.search(r"flames \(w\d\): 0 -> 1", fire) and not re.search(r"move \d|\[|_", fire)
    clans = story(str(EXAMPLES / "clans.py"), 1)
    assert "Options: Jab; Slash; Maul." in clans and "hand (seat 1): loses Maul; gains" in clans
    assert "#" not in clans


LOOKALIKES = """
from fairfang import Array, Board, Game, PerSeat, Pile, Settings, Table, rule

class Rules(Settings):
    board: Board = rule("board.toml")

class State(Table):
    pawn: PerSeat[int]
    coins: Array[int, 3]  # by square
    stock: Array[int, 3]  # by good, though as long as the board
    rolls: Pile[9]

def legal(rules, state, moves):
    moves.add(0)
    for goal in rules.board.neighbours[state.pawn[state.seat]]:
        moves.add(goal + 10)

def apply(rules, state, move, dice):
    for i in range(rules.board.size):
        state.coins[i] += 1
    for j in range(3):
        state.stock[j] += 1
    state.rolls.add(1)
    state.pawn[state.seat] = 1
    state.win(0)

GAME = Game(title="T", players=[2], settings=Rules, state=State, legal=legal, apply=apply)
"""


def test_a_number_that_is_no_square_stays_a_number(here):
    (here / "board.toml").write_text('paths = ["gate hall tower"]')
    (here / "game.py").write_text(LOOKALIKES)
    told = story("game.py", 1)
    for part in (
        "move 0; hall.",
        "pawn (seat 1): hall",
        "coins (tower): 0",
        "stock[2]: 0",
        "holds #1",
    ):
        assert part in told


def test_a_story_has_the_standing_and_marks_the_start_that_is_played():
    told = fairfang.story(vampire(players=2))
    assert (
        told.steps[0].standing["princesses"] == ["0", "0"] != told.steps[-1].standing["princesses"]
    )

    def start(setting):
        board = fairfang.story(vampire(players=2, rules={"vampire_start": setting})).board
        return [board.names[square] for square in board.groups.get("the Vampire's start", [])]

    assert [start(setting) for setting in ("board", "b3", "random")] == [["b17"], ["b3"], []]
