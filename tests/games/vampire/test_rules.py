"""One scripted case for each rule, ruling and strategy. The board is drawn in scene.py."""

from functools import partial

import pytest
from scene import BOARD, Loaded, Scene, write_board

from fairfang_kernels.games.vampire_game import GAME
from fairfang_kernels.games.vampire_game.rules import add_garlic
from fairfang_kernels.games.vampire_game.state import NOWHERE
from fairfang_kernels.games.vampire_game.strategies import cautious, garlic, runner


@pytest.fixture
def scene(here):
    return partial(Scene, write_board(here / "board.toml", BOARD))


def give_garlic(game, seat, space):
    game.state.garlic[seat] = space
    add_garlic(game.state, space, -1)


# Setting up


def test_pieces_start_at_home_and_garlic_is_stocked(scene):
    game = scene("a", "b", "c", garlic_per_space=5)
    game.state = GAME.state(players=3)
    GAME.setup(game.rules, game.state, Loaded(4))
    assert [game.at(seat) for seat in range(3)] == ["red", "green", "blue"]
    assert (game.state.seat, game.state.stock[1], game.state.stock[2]) == (0, 5, 5)


@pytest.mark.parametrize(
    ("start", "square"), [("board", "a"), ("c", "c"), ("random", "e"), ("0%", "a"), ("99%", "f")]
)
def test_the_vampires_start(scene, start, square):
    game = scene("red", "green", vampire_start=start)
    GAME.setup(game.rules, game.state, Loaded(4))
    assert game.vampire == square


# The flight


@pytest.mark.parametrize(("flight", "square"), [(0, "e"), (1, "f"), (3, "b"), (12, "e")])
def test_the_vampire_flies_round_the_circuit(scene, flight, square):
    game = scene("red", "green", vampire="e")
    game.roll(1, flight)
    assert game.vampire == square


def test_it_stops_on_the_first_opponent_and_passes_over_the_player(scene):
    game = scene("b", "e", "c")
    game.roll(1, 5)
    assert game.vampire == "c"
    assert [game.state.bites[seat] for seat in range(3)] == [0, 0, 1]


@pytest.mark.parametrize(("flight", "bites"), [(2, 0), (3, 1)])
def test_it_attacks_on_its_last_square_and_no_further(scene, flight, bites):
    game = scene("red", "d")
    game.roll(1, flight)
    assert game.state.bites[1] == bites


@pytest.mark.parametrize(("flight", "bites"), [(0, 0), (5, 0), (6, 1)])
def test_its_starting_square_is_checked_only_after_a_full_lap(scene, flight, bites):
    game = scene("red", "a")
    game.roll(1, flight)
    assert game.state.bites[1] == bites


@pytest.mark.parametrize(("players", "faces"), [(2, 8), (3, 6), (4, 4)])
def test_the_rulebooks_dice(players, faces):
    rules = GAME.prepare(GAME.settings(), players)
    assert (len(rules.vampire_die[players].faces), len(rules.player_die.faces)) == (faces, 6)


# The attack


@pytest.mark.parametrize(("ruling", "square"), [("home", "green"), ("stays", "b")])
def test_a_bite_costs_the_princess(scene, ruling, square):
    game = scene("red", "b", bitten_player=ruling)
    game.state.carrying[1] = True
    game.roll(1, 1)
    state = game.state
    assert (game.at(1), state.bites[1], state.lost[1], state.carrying[1]) == (square, 1, 1, False)


def test_garlic_saves_the_player_but_not_the_princess(scene):
    game = scene("red", "b", bitten_player="stays")
    game.state.carrying[1] = True
    give_garlic(game, 1, 2)
    game.roll(1, 1)
    state = game.state
    assert (game.at(1), state.bites[1], state.saves[1], state.lost[1]) == ("green", 0, 1, 1)
    assert (state.garlic[1], state.stock[1], state.stock[2]) == (0, 2, 2)


def test_the_last_bite_removes_a_player_and_changes_the_die(scene):
    game = scene("red", "b", "blue", vampire_die={"3": [1], "2": [2]}, extra_turn="never")
    game.state.bites[1] = 2
    game.roll(1)
    game.pick()
    state = game.state
    assert (state.square[1], state.eliminated[1], state.eliminated_turn[1]) == (NOWHERE, True, 1)
    assert (state.over, state.seat) == (False, 2)
    game.roll(1)
    assert game.vampire == "d"


def test_the_last_player_in_wins_at_once(scene):
    game = scene("red", "b", bites_to_lose=1)
    game.roll(1, 1)
    assert (game.state.over, game.state.winners, game.state.ending) == (True, 0b01, "survival")


# The walk


def test_a_piece_walks_the_whole_roll_down_any_fork_and_never_straight_back(scene):
    assert scene("c", "green", vampire="f").roll(2) == {"a", "n", "e", "g1+g1"}


def test_a_dead_end_turns_it_round(scene):
    assert scene("n", "green", vampire="f").roll(3) == {"b", "v", "d"}


def test_it_never_enters_another_home_used_or_not(scene):
    assert scene("v", "h", vampire="f").roll(1) == {"red", "a"}


def test_the_castle_and_its_own_home_end_the_walk(scene):
    assert "castle" in scene("h", "green").roll(6)
    assert "red" in scene("a", "green", vampire="f").roll(6)


@pytest.mark.parametrize(("walk", "gets_home"), [(2, True), (3, False)])
def test_exact_home(scene, walk, gets_home):
    assert ("red" in scene("a", "green", vampire="f", exact_home=True).roll(walk)) == gets_home


def test_it_passes_through_pieces_and_the_vampire(scene):
    assert scene("red", "v", vampire="a").roll(3) == {"b"}


def test_it_slides_on_to_every_next_free_square(scene):
    assert scene("red", "v", "b", vampire="a").roll(1) == {"c", "n"}


def test_a_slide_may_not_cross_a_square_twice(scene):
    assert scene("b", "n", "end", vampire="f").roll(1) == {"a", "c"}


def test_the_castle_is_never_full(scene):
    assert "castle" in scene("i", "castle", "castle").roll(1)


def test_garlic_comes_from_the_first_stocked_space_entered(scene):
    game = scene("d", "green", garlic_per_space=1)
    assert "i+g1" in game.roll(4)
    give_garlic(game, 1, 1)
    assert {"i+g2", "i"} & game.roll(4) == {"i+g2", "i"}  # the second goes by the main road
    game.pick("i+g2")
    assert (game.state.garlic[0], game.state.stock[2]) == (2, 0)


def test_garlic_is_always_taken_but_never_a_second_card(scene):
    game = scene("s", "green")
    assert game.roll(1) == {"g1+g1", "g2+g2"}
    give_garlic(game, 0, 1)
    assert game.roll(1) == {"g1", "g2"}


def test_a_slide_takes_garlic_too(scene):
    assert "g2+g2" in scene("g1", "s").roll(1)


def test_the_castle_always_has_a_princess(scene):
    game = scene("i", "green", princesses_to_win=99)
    game.state.rescued[0] = 50
    game.roll(1)
    game.pick("castle")
    assert game.state.carrying[0]


@pytest.mark.parametrize(
    ("carrying", "before", "after"), [(False, 1, 1), (True, 0, 1), (True, 1, 2)]
)
def test_the_second_rescue_wins(scene, carrying, before, after):
    game = scene("v", "green")
    state = game.state
    state.carrying[0], state.rescued[0] = carrying, before
    game.roll(1)
    game.pick("red")
    assert (state.rescued[0], state.carrying[0], state.over) == (after, False, after == 2)
    assert (state.winners, state.ending) == ((1, "rescue") if after == 2 else (0, ""))


# The options


def test_the_vampires_old_square_gives_a_landing_and_a_slide(scene):
    assert scene("red", "green", vampire="a").roll(2, 3) == {"a", "b"}


def test_nobody_ends_on_the_vampires_new_square(scene):
    assert scene("red", "green", vampire="f").roll(2, 1) == {"b"}


def test_going_first_the_piece_slides_over_the_victim(scene):
    # Vampire first: a is free. Piece first: it slides from a, and over b.
    assert scene("red", "b", vampire="a").roll(2, 1) == {"a", "c", "n"}


def test_only_moving_second_sees_the_returned_garlic(scene):
    game = scene("s", "b", garlic_per_space=1)
    give_garlic(game, 1, 1)
    assert game.roll(1, 1) == {"g1+g1", "g1", "g2+g2"}


@pytest.mark.parametrize(
    ("may_stay", "flight", "stays"), [(True, 1, True), (False, 1, False), (True, 2, False)]
)
def test_staying_needs_the_rule_and_a_square_free_of_the_vampire(scene, may_stay, flight, stays):
    assert ("c" in scene("c", "green", may_stay=may_stay).roll(1, flight)) == stays


def test_with_no_option_the_piece_stays_even_under_the_vampire(here):
    island = BOARD | {"circuit": "a x", "paths": [*BOARD["paths"], "x y"]}
    game = Scene(write_board(here / "board.toml", island), "x", "y")
    assert (game.roll(1, 1), game.vampire) == ({"x"}, "x")


# Who goes next


@pytest.mark.parametrize(
    ("ruling", "saved", "again"),
    [("bite", 0, 1), ("bite", 1, 0), ("attack", 0, 1), ("attack", 1, 1), ("never", 0, 0)],
)
def test_another_go(scene, ruling, saved, again):
    game = scene("red", "b", extra_turn=ruling)
    if saved:
        give_garlic(game, 1, 1)
    game.roll(1, 1)
    game.pick()
    assert game.state.seat == (0 if again else 1)


def test_no_more_than_three_goes_in_a_row(scene):
    game, seats = scene("castle", "b", "c", "d"), []
    for _ in range(3):
        game.roll(1, 1)
        game.pick()
        seats.append(game.state.seat)
    assert seats == [0, 0, 1]


def test_the_dice_pass_round_the_table(scene):
    game, seats = scene("red", "green", "blue"), []
    for _ in range(3):
        game.roll(1)
        game.pick()
        seats.append(game.state.seat)
    assert seats == [1, 2, 0]


# Strategies


@pytest.mark.parametrize(("carrying", "square"), [(False, "f"), (True, "d")])
def test_runner_heads_for_its_goal(scene, carrying, square):
    game = scene("e", "green")
    game.state.carrying[0] = carrying
    game.roll(1)
    assert game.choice(runner) == square


@pytest.mark.parametrize(
    ("max_detour", "cards", "square"), [(2, 2, "g1+g1"), (1, 2, "c"), (9, 0, "c")]
)
def test_garlic_makes_only_a_short_detour_to_a_stocked_space(scene, max_detour, cards, square):
    game = scene("d", "green", garlic_per_space=cards)
    game.state.carrying[0] = True
    game.roll(1)
    assert game.choice(garlic, max_detour=max_detour) == square


def test_garlic_never_passes_up_the_win(scene):
    game = scene("v", "green", princesses_to_win=1)
    game.state.carrying[0] = True
    game.roll(1)
    assert game.choice(garlic, max_detour=1000) == "red"


@pytest.mark.parametrize(
    ("caution", "walk", "flight", "square"),
    [(1, 2, 0, "v"), (1, 3, 0, "n"), (0, 3, 0, "c"), (1, 3, 3, "c")],
)
def test_cautious_holds_back_only_while_the_vampire_can_reach(scene, caution, walk, flight, square):
    game = scene("v", "green", may_stay=True, vampire_die=[0, 1, 2, 3])
    game.roll(walk, flight)
    assert game.choice(cautious, caution=caution) == square
