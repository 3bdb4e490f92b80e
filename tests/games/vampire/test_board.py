import pytest
from scene import BOARD, write_board

import fairfang
from fairfang import InputError
from fairfang_kernels.games.vampire_game.board import VampireBoard
from helpers import cells, vampire

PATHS = BOARD["paths"]
WHEEL = [f"x{a} x{(a + step) % 300}" for a in range(300) for step in range(1, 15)]


@pytest.mark.parametrize(
    "change",
    [
        {"circuit": ["a", "b", "c", "d", "e", "f"]},
        {"circuit": " a, b,c\n d\te f ", "homes": "red green blue yellow", "castle": " castle"},
        {"paths": [path.split() for path in PATHS]},
        {"paths": [*PATHS, "a v", ""]},
    ],
)
def test_other_ways_to_type_the_same_board(here, change):
    clean = VampireBoard.read(write_board(here / "b.toml", BOARD))
    assert VampireBoard.read(write_board(here / "b.toml", BOARD | change)) == clean


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"garlik": []}, 'unknown key "garlik"; did you mean "garlic"?'),
        ({"one_way": ["a c"]}, 'unknown key "one_way"'),
        ({"castle": "castel"}, 'castle: "castel" is on no path; did you mean "castle"?'),
        ({"castle": "x", "paths": [*PATHS, "x y"]}, 'the castle cannot be reached from "red"'),
        ({"paths": ["red green v", *PATHS[1:]]}, 'the castle cannot be reached from "red"'),
        ({"garlic": ["x"], "paths": [*PATHS, "x y"]}, 'nobody can reach "x"'),
        ({"castle": "red"}, "castle: it is also a home"),
        ({"circuit": "a castle"}, 'circuit: "castle" is a home or the castle'),
        ({"garlic": "red"}, 'garlic: "red" is a home or the castle'),
        ({"circuit": "a b a"}, 'circuit: "a" is listed twice'),
        ({"circuit": ""}, "circuit: it is empty"),
        ({"vampire_start": "v"}, 'vampire_start: "v" is not a bat square'),
        ({"homes": ["red"]}, "homes: list 2 to 4"),
        ({"paths": [*PATHS, "A e"]}, '"a" and "A" differ only in case'),
        ({"paths": [*PATHS, "a -> e"]}, '"->" is not a square\'s name'),
        ({"paths": [*PATHS, "a-b-e"]}, "alone is no path"),
        ({"paths": [*PATHS, "a a"]}, "next to itself"),
        ({"paths": [" ".join(f"x{n}" for n in range(1001))]}, "over the limit of 1,000"),
        ({"paths": [f"v x{n}" for n in range(33)]}, "more neighbours than the limit of 32"),
        ({"paths": WHEEL}, "over the limit of 4,000"),
        ({"garlic": "a b c d e f h i n"}, "over the limit of 8"),
    ],
)
def test_bad_boards(here, change, message):
    with pytest.raises(InputError) as error:
        VampireBoard.read(write_board(here / "b.toml", BOARD | change))
    assert "b.toml: " in str(error.value)
    assert message in str(error.value)


def test_a_board_needs_a_home_for_each_player(here):
    board = write_board(here / "b.toml", BOARD | {"homes": "red green"})
    assert len(cells(vampire(players=2, rules={"board": board}))) == 1
    with pytest.raises(InputError, match="2 homes, too few for 3 players"):
        cells(vampire(rules={"board": board}))


def test_only_a_stand_in_board_is_reported_as_a_guess(here):
    sweep = {"board": ["lanes", write_board(here / "b.toml", BOARD)]}
    ours, real = fairfang.run(vampire(players=2, games=1, sweep=sweep)).cells
    assert ours.guesses.keys() - real.guesses.keys() == {"board", "vampire_start"}


def test_an_edited_board_is_read_again(here):
    scenario = vampire(players=2, games=200, rules={"board": write_board(here / "b.toml", BOARD)})
    before = fairfang.run(scenario).cells[0].turns
    write_board(here / "b.toml", BOARD | {"paths": [*PATHS, "v castle"]})
    assert fairfang.run(scenario).cells[0].turns.high < before.low


def test_a_dead_end_is_pointed_out(here):
    sweep = {"board": ["lanes", "gauntlet", write_board(here / "b.toml", BOARD)]}
    (notice,) = fairfang.run(vampire(games=1, sweep=sweep)).notices
    assert notice.endswith("b.toml for misspelt names: it has dead ends at end.")


@pytest.mark.parametrize("name", ["lanes", "generated-7"])
def test_a_scenario_changes_one_entry_of_a_board(name):
    (cell,) = cells(vampire(players=2, rules={"board": name, "board.garlic": "west-garlic"}))
    board = cell.match.settings.board
    assert [board.names[space] for space in board.garlic] == ["west-garlic"]
    assert (cell.match.rules.spaces, board.source) == (1, f'{name} (garlic = "west-garlic")')
