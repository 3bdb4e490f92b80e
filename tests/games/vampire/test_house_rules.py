"""The fixes that a scenario can try, and the generated boards. The board is drawn in scene.py."""

import hashlib
import json
from functools import partial

import pytest
from scene import BOARD, Scene, write_board

import fairfang
from fairfang_kernels.games.vampire_game.board import FAR, VampireBoard
from fairfang_kernels.games.vampire_game.generator import generate
from fairfang_kernels.games.vampire_game.strategies import cautious, garlic, runner
from helpers import cells, vampire


@pytest.fixture
def scene(here):
    return partial(Scene, write_board(here / "board.toml", BOARD))


def test_a_head_start_adds_to_each_seats_first_roll_only(scene):
    game, rolls = scene("red", "green", head_start=[1, 9]), []
    for _ in range(4):
        game.roll(6)
        rolls.append(game.state.roll)
        game.pick()
    assert rolls == [7, 15, 6, 6]


def test_starting_garlic_comes_from_the_board_and_returns_to_it(scene):
    game = scene("red", "b", "blue", "yellow", starting_garlic=[0, 1, 1, 1])
    assert [game.state.garlic[seat] for seat in range(4)] == [0, 1, 2, 1]
    assert (game.state.stock[1], game.state.stock[2]) == (0, 1)
    game.roll(1, 1)
    assert (game.state.saves[1], game.state.bites[1], game.state.stock[1]) == (1, 0, 1)


def test_a_dotted_key_changes_one_seat():
    scenario = vampire(rules={"head_start": [1, 2, 3, 4]}, variants={"v": {"head_start.2": 9}})
    assert cells(scenario)[1].match.settings.head_start == [1, 9, 3, 4]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"head_start": [0, 1]}, "head_start: lists 2 seats, too few for 3 players"),
        ({"head_start": 2}, r"write it as in head_start = \[0, 1, 2, 3\]"),
        ({"head_start.0": 2}, 'head_start: has entries 1 to 4, not "0"'),
        ({"starting_garlic": [0, 2, 0, 0]}, "less than or equal to 1"),
        ({"starting_garlic": [1] * 4, "garlic_per_space": 1}, "takes 3 .* and there are 2"),
    ],
)
def test_bad_house_rules(rules, message):
    with pytest.raises(fairfang.InputError, match=message):
        cells(vampire(rules=rules))


def test_a_list_by_seat_where_lists_to_try_belong():
    with pytest.raises(
        fairfang.InputError, match=r"as in \[\[0, 0, 0, 0\], ...\]; .* head_start.2"
    ):
        cells(vampire(sweep={"head_start": [0, 1, 2, 3]}))


@pytest.mark.parametrize(
    ("first", "home", "turns", "winners"),
    [(0, [0, 2], 3, 0b101), (0, [0], 3, 0b001), (1, [0, 1], 2, 0b010), (2, [0, 1, 2], 1, 0b100)],
)
def test_the_last_round_is_played_out(scene, first, home, turns, winners):
    game = scene("i", "h", "s", finish_round=True, princesses_to_win=1)
    game.state.seat = first
    while not game.state.over:
        seat = game.state.seat
        if seat in home:
            game.put(seat, "v")
            game.state.carrying[seat] = True
        game.roll(1)
        game.pick(BOARD["homes"][seat] if seat in home else None)
    assert (game.state.turns, game.state.winners, game.state.ending) == (turns, winners, "rescue")


def test_a_player_who_has_finished_takes_no_extra_go(scene):
    game = scene("v", "b", finish_round=True, princesses_to_win=1)
    game.state.carrying[0] = True
    game.roll(1, 1)
    game.pick("red")
    assert (game.state.bites[1], game.state.seat, game.state.over) == (1, 1, False)


@pytest.mark.parametrize(
    ("pick", "stop", "bites"), [("fly 3", "d", 0), ("fly 3 backwards", "e", 1)]
)
def test_the_vampire_may_fly_either_way(scene, pick, stop, bites):
    game = scene("f", "e", steer_vampire="either_direction")
    assert game.roll(1, 3) == {"fly 3", "fly 3 backwards"}
    game.pick(pick)
    assert (game.vampire, game.state.bites[1], game.state.seat) == (stop, bites, 0)
    assert "h" in game.offered()


def test_a_choice_of_two_dice(scene):
    game = scene("red", "green", steer_vampire="two_dice")
    assert game.roll(1, 2, 8) == {"fly 2", "fly 8"}
    game.pick("fly 8")
    assert game.vampire == "c"
    game.offered()
    game.pick()
    assert game.roll(1, 1, 1) == {"a"}  # doubles leave nothing to choose, and v is taken
    assert game.vampire == "d"


@pytest.mark.parametrize("strategy", [runner, garlic, cautious])
@pytest.mark.parametrize(("leader", "pick"), [(1, "fly 2"), (2, "fly 2 backwards")])
def test_strategies_steer_onto_the_leader(scene, strategy, leader, pick):
    game = scene("red", "c", "f", steer_vampire="either_direction")
    game.state.carrying[leader] = True
    game.roll(1, 2)
    assert game.choice(strategy) == pick


@pytest.mark.parametrize(
    ("steering", "chances"),
    [
        ("no", [1, 0.5, 0, 0, 0]),
        ("two_dice", [1, 0.75, 0, 0, 0]),
        ("either_direction", [1, 0.5, 0, 0.5, 1]),
    ],
)
def test_cautious_knows_how_far_a_steered_vampire_reaches(scene, steering, chances):
    reach = scene("red", "green", steer_vampire=steering, vampire_die="d2").rules.reach[2]
    assert [reach[ahead] for ahead in range(1, 6)] == chances


def test_turning_back(scene):
    assert scene("e", "green", may_turn_back=True).roll(2) == {"c", "g1+g1", "e", "h"}


def test_the_turn_of_the_first_bite(scene):
    game = scene("red", "b")
    for _ in range(2):
        game.put(1, {"a": "b", "b": "c"}[game.vampire])
        game.roll(1, 1)
        game.pick()
    assert (game.state.bites[1], game.state.first_bite_turn[1]) == (2, 1)


def test_replays_tell_the_house_rules():
    rules = {"head_start": [2, 0], "starting_garlic": [0, 1], "steer_vampire": "either_direction"}
    lines = []
    for game in range(1, 5):
        scenario = vampire(players=2, rules=rules | {"finish_round": True})
        fairfang.replay(scenario, game, say=lines.append)
    for part in "head start of 2", "2 starts with garlic", "backwards.", "attacks", "played out":
        assert part in "\n".join(lines)


def test_generated_boards_fit_the_rulebook_and_vary():
    boards = [VampireBoard.read(f"generated-{number}") for number in range(1, 201)]
    for board in boards:
        to_castle, from_home = board.distances(board.castle), board.distances(board.homes[0])
        (trip,) = {to_castle[home] for home in board.homes}
        assert (len(board.homes), len(board.garlic), len(board.neighbours[board.castle])) == (
            4,
            2,
            1,
        )
        assert all(to_castle[g] < 10 and to_castle[g] + from_home[g] > trip for g in board.garlic)
        assert board.steps_from(board.castle, board.circuit)[board.homes[0]] == FAR
        bats = board.circuit
        assert all(bats[i - 1] in board.neighbours[bats[i]] for i in range(len(bats)))
        assert board.stand_in
        assert not board.notices
    assert len({board.neighbours for board in boards}) == 200
    assert {16, 48} <= {len(board.circuit) for board in boards}


def test_a_generated_board_never_changes():
    """Saved scenarios name them by number."""
    text = json.dumps([generate(number) for number in range(1, 201)])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "0c430379d2f8c59b"
